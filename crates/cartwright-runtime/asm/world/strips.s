; Strips: a column or a row of tiles, or of palettes, read from the world for the next vblank to send.
;
; `colours` is a copy of both attribute tables, as 8 rows of 16 bytes.

first_tiles  = plan + 4         ; the tables of the two tiles that a strip takes from each block
second_tiles = plan + 6
block_colours = plan + 8

COLUMN_TILES = 32
ROW_TILES    = 34
column_tiles = strip_tiles
row_tiles    = strip_tiles + COLUMN_TILES

; Out:      A = strips_built
.macro note_strip strip, bytes
    lda strip_bytes
    clc
    adc #bytes
    sta strip_bytes
    lda strips_built
    ora #strip
    sta strips_built
.endmacro

; Reads blocks from the probe on, into `tiles` and strip_colours. They lie in two chunks at most.
; `along` is the probe's axis that the strip runs along, and `step` as in overlay_changes.
; Clobbers: A, X, Y, t0 to t2
.macro read_blocks tiles, count, along, step
    .local chunk, block, next_chunk, done
    push_bank
    lda along + 1
    pha
    block_index
    sta t1
    lda along
    eor #$FF
    ora #$0F
    lsr a
    lsr a
    lsr a
    tax
    inx
    stx t2                      ; where the first chunk ends in the buffer
    ldx #0
chunk:
    jsr open_chunk
    bcs done
    ldy #step
    jsr point_at_tiles
    clc
block:
    ldy t1
    lda (chunk_blocks),y
    tay
    lda (first_tiles),y
    sta tiles,x
    lda (second_tiles),y
    sta tiles + 1,x
    lda (block_colours),y
    sta strip_colours,x
    .if step = 1
        inc t1
    .else
        lda t1
        adc #16
        sta t1
    .endif
    inx
    inx
    cpx t2
    bcc block
    cpx #count
    beq done
    .if step = 1
        lda t1
        sec
        sbc #16
        sta t1
    .endif
    lda #count
    sta t2
    inc along + 1
    bne chunk                   ; always
done:
    pla
    sta along + 1
    pop_bank
.endmacro

.macro next_table
    sec
    adc t0
    bcc :+
    inc block_colours + 1
:
.endmacro

; In:       Y = how many tables after the first the second is, strip_corner
; Clobbers: A, Y, t0
point_at_tiles:
    sty second_tiles
    jsr measure_set
    lda chunk_values + 2 * VALUE_TABLES - 1
    sta block_colours + 1
    lda chunk_values + 2 * VALUE_TABLES - 2
    ldy strip_corner
@to_first:
    next_table
    dey
    bpl @to_first
    sta first_tiles
    ldy block_colours + 1
    sty first_tiles + 1
    lda #4
    sec
    sbc strip_corner
    sbc second_tiles
    pha
    lda first_tiles
    ldy second_tiles
@to_second:
    next_table
    dey
    bne @to_second
    sta second_tiles
    ldy block_colours + 1
    sty second_tiles + 1
    pla
    tay
    lda second_tiles
@to_colours:
    next_table
    dey
    bne @to_colours
    sta block_colours
    rts

; Readies the column of tiles at probe_x, for the ring as it is now.
; Clobbers: A, X, Y, scratch, probe_y
add_column:
    lda tile_slack
    add_to_word drawn_y, probe_y
    lda probe_x
    and #8
    beq :+
    lda #1
:   sta strip_corner
    read_blocks column_tiles, COLUMN_TILES, probe_y, 2
.if CHANGED_CELLS > 0
    overlay_changes column_tiles, COLUMN_TILES, probe_x, change_x_lo, change_x_hi, probe_y, change_y_lo, change_y_hi, 2
.endif
    lda probe_y
    ldx #0
    jsr start_runs
    lda tile_slack
    jsr wrap_ring
    and #$F8
    sta t1
    jsr locate_tile
    lda ring_lines
    sec
    sbc t1
    ldy #0
    jsr add_run
    lda #0
    jsr locate_tile
    lda t1
    iny
    jsr add_run
    note_strip STRIP_COLUMN, COLUMN_BYTES
    rts

; In:       A = lines below drawn_y
; Out:      A = that row's line in the ring
; Clobbers: X, Y, scratch, probe
read_row:
    sta t6
    add_to_word drawn_y, probe_y
    copy_word drawn_x, probe_x
    lda probe_y
    and #8
    lsr a
    lsr a
    sta strip_corner
    read_blocks row_tiles, ROW_TILES, probe_x, 1
.if CHANGED_CELLS > 0
    overlay_changes row_tiles, ROW_TILES, probe_y, change_y_lo, change_y_hi, probe_x, change_x_lo, change_x_hi, 1
.endif
    lda t6
    jmp wrap_ring

; Readies a row of tiles.
; In:       A = lines below drawn_y
; Clobbers: A, X, Y, scratch, probe
add_row:
    jsr read_row
    and #$F8
    jsr locate_tile
    lda probe_x
    ldx #COLUMN_TILES
    jsr start_runs
    lda probe_x
    eor #$FF
    ldy #2
    jsr add_run_and_one
    lda tile_address
    and #$E0
    sta tile_address
    lda tile_address + 1
    eor #4
    sta tile_address + 1
    lda probe_x
    iny
    jsr add_run_and_one
    note_strip STRIP_ROW, ROW_BYTES
    rts

; A strip starts at the second tile of its first block if its first pixel is there.
; In:       A = that pixel, X = where the buffer starts in strip_tiles
; Out:      t2 = where the first run starts there
start_runs:
    and #8
    beq @first
    inx
@first:
    stx t2
    rts

; As add_run, with one tile more.
add_run_and_one:
    lsr a
    lsr a
    lsr a
    clc
    adc #1
    bne set_run                 ; always

; Readies tiles that go to consecutive places. world/vblank.s sends them.
; In:       A = their length in pixels, Y = the run's number, t2 = the first, tile_address
; Out:      t2 = the one after the last
; Clobbers: A, t0
add_run:
    lsr a
    lsr a
    lsr a
set_run:
    sta t0
    clc
    adc t2
    sta t2
    sta run_end,y
    lda t0
    asl a
    adc t0
    asl a
    sta t0
    lda #<(run_sent - 1)
    sec
    sbc t0
    sta run_entry_lo,y
    lda #>(run_sent - 1)
    sbc #0
    sta run_entry_hi,y
    lda tile_address
    sta run_address_lo,y
    lda tile_address + 1
    sta run_address_hi,y
    rts

; In:       A = a line of the ring, a multiple of 8; probe_x
; Out:      tile_address
; Clobbers: A
locate_tile:
    sta tile_address
    lda probe_x + 1
    and #1
    ora #(>NAMETABLE) >> 2
    .repeat 2
        asl tile_address
        rol a
    .endrepeat
    sta tile_address + 1
    lda probe_x
    lsr a
    lsr a
    lsr a
    ora tile_address
    sta tile_address
    rts

; In:       A = a line of the ring; probe_x
; Out:      X = that block's place in `colours`, colour_mask = its bits there, C clear
; Clobbers: A, t0
locate_colour:
    sta t0
    and #16
    lsr a
    lsr a
    lsr a
    tax
    lda probe_x
    and #16
    beq @left
    inx
@left:
    lda @masks,x
    sta colour_mask
    lda probe_x + 1
    lsr a
    lda probe_x
    ror a
    .repeat 3
        lsr a
    .endrepeat
    eor t0
    and #$1F
    eor t0
    lsr a
    tax
    clc
    rts
@masks:
    .byte $03, $0C, $30, $C0

; Readies the palettes of the blocks that add_column has just read.
; Clobbers: A, X, Y, scratch
add_colour_column:
    lda colour_slack
    clc
    adc drawn_y
    eor probe_y
    and #16
    lsr a
    lsr a
    lsr a
    tay
    lda colour_slack
    jsr wrap_ring
    and #$F0
    sta t5
    jsr locate_colour
    lda ring_lines
    sec
    sbc t5
    jsr @paint
    lda #0
    jsr locate_colour
    stx colour_column
    lda t5
    beq @painted
    jsr @paint
@painted:
    note_strip STRIP_COLOUR_COLUMN, COLOUR_COLUMN_BYTES
    rts

; Paints A lines' worth of blocks, downward.
@paint:
    .repeat 4
        lsr a
    .endrepeat
    sta t1
    lda colour_mask
    and #$33
    beq @right
    lda #$33 ^ $CC
@right:
    eor #$CC
    sta t2                      ; swaps the upper block's mask and the lower's
@block:
    lda strip_colours,y
    paint_area
    iny
    iny
    lda colour_mask
    eor t2
    sta colour_mask
    cmp #$10
    bcs @same_byte
    txa
    adc #16
    tax
@same_byte:
    dec t1
    bne @block
    rts

; Readies a row of palettes.
; In:       A = lines below drawn_y
; Clobbers: A, X, Y, scratch, probe
add_colour_row:
    jsr read_row
    jsr locate_colour
    txa
    and #$70
    sta colour_row
    lda #$0F
    cmp colour_mask
    bcs @upper
    lda #$F0
@upper:
    sta t2                      ; swaps the left block's mask and the right's
    ldy #0
@block:
    lda strip_colours,y
    paint_area
    lda colour_mask
    eor t2
    sta colour_mask
    and #$33
    beq @same_byte
    inx
    txa
    and #15
    ora colour_row
    tax
@same_byte:
    iny
    iny
    cpy #ROW_TILES
    bne @block
    note_strip STRIP_COLOUR_ROW, COLOUR_ROW_BYTES
    rts
