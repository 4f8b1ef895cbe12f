; How a body asks world/walls.s what is in its way.
;
; A cell's wall byte tells of the line of three cells that starts with it, both downward and to the right.
; So one byte answers for most hitboxes, wherever they lie. worlds/walls.rs in the compiler writes them.

; The bits of a line's cells: a byte for each, with the first cell's lowest.
COLUMN_BITS  = $010280
CEILING_BITS = $082080
FLOOR_BITS   = $041040
ROW_BITS     = CEILING_BITS | FLOOR_BITS

wall_page  = t2                 ; two bytes, of which the low one is a row of cells
line_walls = t4

; Gives column_walls or row_walls the pixel that is `across` and `down` from the object in X.
; In:       C = `carry`
.macro aim_at_walls across, down, carry
    lda object_y,x
    .if down <> 0
        adc #<(down - carry)
    .endif
    and #CELL_CORNER
    sta wall_page
    .if down <> 0
        lda object_y_hi,x
        adc #>(down - carry)
        tay
    .else
        ldy object_y_hi,x
    .endif
    lda object_x,x
    .if across <> 0 && down <> 0
        clc
    .endif
    .if across <> 0
        adc #<(across - carry * (down = 0))
    .endif
    sta probe_x
    lda object_x_hi,x
    .if across <> 0
        adc #>(across - carry * (down = 0))
    .endif
.endmacro

; Defines `name` as how many cells so many pixels can lie on.
.macro most_cells name, pixels
    name = (pixels + 2 * CELL_SIDE - 2) / CELL_SIDE
.endmacro

; Defines `name` as the bits of a line's first `count` cells.
.macro first_cells name, line, count
    name = <line * (count > 0) | >line * (count > 1) | ^line * (count > 2)
.endmacro

; Tests the cells of a side from number `from` on, a line at a time.
.macro test_lines side, edge, carry, start, breadth, from, open, blocked, low, line
    .local offset, cells, sure_bits, all_bits, spare_pixels
    offset = start + from * CELL_SIDE
    spare_pixels = (breadth - 1) .mod CELL_SIDE
    most_cells cells, breadth
    first_cells sure_bits, line, ((breadth - 1) / CELL_SIDE + 1 - from)
    first_cells all_bits, line, (cells - from)
    .if side < TOUCHING_TOP
        aim_at_walls edge, offset, carry
        jsr column_walls
    .else
        aim_at_walls offset, edge, carry
        jsr row_walls
    .endif
    and #all_bits
    .if cells - from > LINE_CELLS
        jne blocked
        clc
        test_lines side, edge, 0, start, breadth, (from + LINE_CELLS), open, blocked, low, line
        .exitmacro
    .endif
    beq open
    .if spare_pixels > 0        ; the hitbox may or may not reach the last cell
        and #sure_bits
        bne blocked
        lda low,x
        .if start & (CELL_SIDE - 1)
            clc
            adc #<start
        .endif
        and #CELL_SIDE - 1
        .if spare_pixels = CELL_SIDE - 1
            beq open
        .else
            cmp #CELL_SIDE - spare_pixels
            bcc open
        .endif
    .endif
.endmacro

; Goes to `open` unless a wall stops the hitbox's `side`. The parameters are move_one_way's.
; In:       X = slot, C = `carry`
; Clobbers: A, Y, scratch, probe
.macro test_walls side, edge, carry, start, breadth, open
    .local blocked
    .if side < TOUCHING_TOP
        test_lines side, edge, carry, start, breadth, 0, open, blocked, object_y, COLUMN_BITS
    .elseif side = TOUCHING_TOP
        test_lines side, edge, carry, start, breadth, 0, open, blocked, object_x, CEILING_BITS
    .else
        test_lines side, edge, carry, start, breadth, 0, open, blocked, object_x, FLOOR_BITS
    .endif
blocked:
.endmacro

; How the tables at wall_pages and wall_banks list a page. MMC3 maps only the 8 KB at $A000 for it.
.macro list_wall_page page
    .assert <page = 0, error
    .if BANKED && MMC3
        .byte >page & $1F | $A0
    .else
        .byte >page
    .endif
.endmacro

.macro list_wall_bank page, bank
    .if MMC3
        .byte 2 * bank + (>page >> 5 & 1)
    .else
        .byte bank
    .endif
.endmacro

; Puts MMC3 as switch_bank leaves it, which peek_at_walls counts on. Loading tiles chooses other registers.
; Clobbers: A
.macro prepare_to_peek
    lda bank
    sec
    rol a
    sta bank_spare
    mapper_write #7, {lda bank_spare}
.endmacro
