; Reads the wall bytes that world/walls.inc describes.
;
; A game with ROM to spare stores them, in pages of 16x16 cells. The table at wall_pages has where each row
; of chunks starts in it, and then each chunk's page, or its four. Any other wall byte is made up from cells.

.if WALL_CELLS > 0

; Maps page Y's bank, which is all that the window is good for until end_peek. The NMI maps it again.
; Clobbers: A, Y
.macro peek_at_walls
    .if BANKED
        lda (wall_banks),y
        .if USES_SOUND
            sta peeked_bank
        .endif
        .if MMC3
            sta MAPPER_BANK
        .else
            tay
            sta bank_numbers,y
        .endif
    .endif
.endmacro

; Clobbers: Y, line_walls
.macro end_peek
    .if BANKED && USES_SOUND
        ldy #ALWAYS_MAPPED
        sty peeked_bank
    .endif
    .if BANKED && MMC3
        ldy bank_spare
        sty MAPPER_BANK
    .elseif BANKED
        sta line_walls
        lda bank
        tay
        sta bank_numbers,y
        lda line_walls
    .endif
.endmacro

; Sets the probe from the inputs of column_walls or row_walls.
; Clobbers: Y
.macro probe_at_line
    sta probe_x + 1
    sty probe_y + 1
    ldy wall_page
    sty probe_y
.endmacro

; Clobbers: A
.macro probe_next_cell axis
    .local moved
    lda axis
    clc
    adc #CELL_SIDE
    sta axis
    bcc moved
    inc axis + 1
moved:
.endmacro

; Moves the wall bits of the cell byte in A to those of cell `number` of a line, and clears the rest.
.macro to_line_bits number, bits
    .if bits < CELL_FLOOR >> (2 * number)
        asl a
        lda #0
        .repeat 1 + (bits > 1)
            rol a
        .endrepeat
    .else
        .repeat 2 * number
            lsr a
        .endrepeat
        and #bits
    .endif
.endmacro

; Makes up a wall byte for the line along `axis` from the probe.
; A solid first cell settles the matter, so the others are then left as open.
; Cycles:   about 30 for each cell, and cell_byte's
.macro read_line_of_cells axis, line
    .local done
    begin_reading_cells
    .repeat WALL_CELLS, number
        .if number > 0
            sta line_walls
            probe_next_cell axis
        .endif
        jsr cell_byte
        to_line_bits number, <(line >> (8 * number))
        .if number > 0
            ora line_walls
        .elseif WALL_CELLS > 1
            bmi done
        .endif
    .endrepeat
done:
    .if BANKED
        tay
        end_reading_cells
        tya
    .endif
    rts
.endmacro

; In:       A = the low byte of a pixel
; Out:      Y = the number of its column or row in a page
; Clobbers: A
.macro number_in_page
    .repeat 3 + (CELL_SIDE = 16)
        lsr a
    .endrepeat
    .if CELL_SIDE = 8
        and #15
    .endif
    tay
.endmacro

; In:       A, Y = the chunk's column and row, C clear; probe_x and wall_page
; Out:      A = the wall byte
.macro read_stored_walls
    adc (wall_pages),y
    .if CELL_SIDE = 8
        ldy probe_x
        cpy #$80
        rol a
        asl wall_page
        rol a
    .endif
    tay
    lda (wall_pages),y
    sta wall_page + 1
    peek_at_walls
    lda probe_x
    number_in_page
    lda (wall_page),y
    end_peek
.endmacro

; Returns the stored wall byte if there is one, by way of `changed` if a script has changed any wall.
.macro try_stored_walls changed
    .local unstored
    cpy wall_rows
    bcs unstored
    cmp chunks_wide
    bcs unstored
    .if CHANGED_CELLS > 0
        bit wall_changes
        jmi changed
    .endif
    read_stored_walls
    rts
unstored:
.endmacro

; Each gives the walls of the line that starts at a pixel, as far as WALL_CELLS cells.
; In:       A and probe_x = its x; Y and wall_page = its y, rounded down to a cell
; Out:      A = a wall byte, of which only that line's bits count
; Clobbers: Y, wall_page, line_walls, line_marks, probe
; Cycles:   with the call, 55 if it is stored; 14 more with 8-pixel cells; 24 more for a bank on MMC3, 36 on UNROM
column_walls:
.if WALL_PAGES
    try_stored_walls changed_column
.endif
    probe_at_line
.if WALL_PAGES
    cmp chunks_wide
    bcc @cells
    lda world_bottom            ; beside the world all is wall, down to its bottom
    sbc probe_y
    tay
    lda world_bottom + 1
    sbc probe_y + 1
    bcc @cells
    bne all_walls
    cpy #WALL_CELLS * CELL_SIDE
    bcs all_walls
@cells:
.endif
    read_line_of_cells probe_y, COLUMN_BITS

.if WALL_PAGES
all_walls:
    lda #$FF
    rts
.endif

row_walls:
.if WALL_PAGES
    try_stored_walls changed_row
    cpy chunks_tall
    bcc @cells
    tya
    jmi all_walls               ; above the world
    lda #0
    rts
@cells:
.endif
    probe_at_line
    read_line_of_cells probe_x, ROW_BITS

.endif
