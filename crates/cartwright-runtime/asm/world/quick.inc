; A body's short way to the blocks that it enters, which opens no chunk.
;
; A set lists its solid blocks first, then those that stop something, so a block's number tells what it
; does. The chunks of a set lie a page apart, so one byte finds each. The table at quick_pages has where
; each row of chunks starts in it, and then those bytes, with a 0 after each row. An index there is a place.
;
; What this cannot answer goes to world/bodies.s: a chunk of another set or past the 256 bytes of the table,
; a line in which a wall has been made or broken, a block of four cells that differ, and a chunk in another
; bank if the fixed one had no room for the body's routine.

FIXED_BANK = $C000

quick_place = t3
quick_index = t4                ; a block's place in its chunk
line_marks  = t5

; Goes to `slow` unless the chunk at place Y is of the set at hand, and the probe's column or row there has
; its walls as the map does.
; Clobbers: A, Y, line_marks
; Cycles:   10 if some world has several sets; 13 if scripts change cells, or 53 in a chunk with a changed wall
.macro require_quick_place is_column, slow
    .local unmarked
    .if MANY_SETS
        lda (quick_sets),y
        cmp quick_set
        jne slow
    .endif
    .if CHANGED_CELLS > 0
        tya
        and #WALL_MARKS - 1
        tay
        .if is_column
            lda column_marks,y
            beq unmarked
            ldy probe_x
        .else
            lda row_marks,y
            beq unmarked
            ldy probe_y
        .endif
        jsr pick_line_mark
        jne slow
    .endif
unmarked:
.endmacro

; Goes to `blocked`, with C clear, if block Y stops a move toward `side`. Otherwise C is set.
; Clobbers: A
.macro test_block side, blocked, slow
    .local open
    lda (quick_blocks),y
    .if CELL_SIDE = 8
        cmp first_open
        bcs open
        cmp first_not_solid
        bcc blocked
        jmp slow
    .elseif side = TOUCHING_BOTTOM
        cmp first_open
        bcc blocked
    .else
        cmp first_not_solid
        bcc blocked
    .endif
open:
.endmacro

; In:       C set
.macro test_next_block side, blocked, slow
    .local found
    .if side < TOUCHING_TOP
        tya
        adc #16 - 1
        tay
        bcc found
        jsr enter_chunk_below
    .else
        iny
        tya
        and #15
        bne found
        jsr enter_chunk_to_right
    .endif
    jcs slow
found:
    test_block side, blocked, slow
.endmacro

; Leaves in A the high byte of where the hitbox's side starts. `first` is an operand for the low byte.
.macro find_start low, high, start, first
    .if start = 0
        lda high,x
    .else
        clc
        offset_position low, high, start, 0, first
    .endif
.endmacro

; Tests the line of blocks that the hitbox has entered. The parameters are move_one_way's.
; In:       C = `carry`
; Out:      `probe` = the low byte of the leading edge
; Clobbers: A, Y, sweep_left, quick_place, quick_index
; Cycles:   about 75 for the first block, and 30 for each other
.macro sweep_quickly side, low, high, edge, carry, probe, other_low, other_high, start, first, breadth, blocked, slow
    .local whole_blocks, spare_pixels, mapped, block, done
    whole_blocks = (breadth - 1) / 16
    spare_pixels = (breadth - 1) .mod 16
    .if side >= TOUCHING_TOP
        offset_position low, high, edge, carry, probe
        tay
        find_start other_low, other_high, start, {first}
    .elseif start = 0
        offset_position low, high, edge, carry, probe
        ldy other_high,x
    .else
        find_start other_low, other_high, start, {first}
        tay
        clc
        offset_position low, high, edge, 0, probe
    .endif
    cpy quick_rows
    jcs slow
    cmp chunks_wide
    jcs slow
    adc (quick_pages),y
    tay
    lda (quick_pages),y
    sta quick_blocks + 1
    sty quick_place
    require_quick_place (side < TOUCHING_TOP), slow
    .if BANKED
        lda quick_bank
        bmi mapped
        cmp bank
        beq mapped
        lda #>mapped            ; code in the window cannot map another bank
        cmp #>FIXED_BANK
        jcc slow
        lda quick_bank
        jsr switch_bank
    .endif
mapped:
    .if side < TOUCHING_TOP
        index_of_block probe, {first}
    .else
        index_of_block {first}, probe
    .endif
    tay
    test_block side, blocked, slow
    .if whole_blocks > 1
        lda #whole_blocks
        sta sweep_left
    .endif
    .if whole_blocks > 0
block:
        test_next_block side, blocked, slow
    .endif
    .if whole_blocks > 1
        dec sweep_left
        bne block
    .endif
    .if spare_pixels > 0
        lda first
        and #15
        cmp #16 - spare_pixels
        bcc done
        test_next_block side, blocked, slow
    .endif
done:
.endmacro
