; The routines behind world/quick.inc.

.if QUICK_BODIES

.macro enter_quick_place is_column
    lda (quick_pages),y
    beq is_not_quick
    sta quick_blocks + 1
    sty quick_place
    require_quick_place is_column, is_not_quick
    ldy quick_index
    clc
    rts
.endmacro

; Goes on from the last column of a chunk to the next chunk.
; In:       Y = the block's place, plus 1; quick_place; C set
; Out:      C set if that chunk must be swept slowly; else Y = the next block's place in it
; Clobbers: A, quick_index
; Cycles:   36, and require_quick_place
enter_chunk_to_right:
    tya
    sbc #16
    sta quick_index
    ldy quick_place
    iny
    enter_quick_place 0

is_not_quick:
    sec
    rts

; The same from the last row. Y is the next block's place already.
; Cycles:   42, and require_quick_place
enter_chunk_below:
    sty quick_index
    lda quick_place
    adc chunks_wide
    bcs is_not_quick
    tay
    cpy quick_end
    bcs is_not_quick
    enter_quick_place 1

.if BANKED
; Ends a body's routine, which pushed its caller's bank.
; Cycles:   15 if the bank is mapped still
leave_quick_bank:
    pla
    cmp bank
    jne switch_bank
    rts
.endif

; Makes the open chunk's set the one at hand. Its bank is mapped.
; Clobbers: A, Y
; Cycles:   at most 65
take_up_set:
    dec chunk_values + 1
    ldy #<SET_FIRST_NOT_SOLID
    lda (chunk_values),y
    sta first_not_solid
    iny
    lda (chunk_values),y
    sta first_open
.if MANY_SETS
    iny
    lda (chunk_values),y
    sta quick_set
.endif
    inc chunk_values + 1
    lda chunk_blocks
    sta quick_blocks
.if BANKED
    lda chunk_bank
    sta quick_bank
.endif
    rts

.if CHANGED_CELLS > 0
; In:       A = a byte of marks, Y = the low byte of a pixel
; Out:      A = the mark of that pixel's line, with Z set if it has none
; Clobbers: Y, line_marks
; Cycles:   30
pick_line_mark:
    sta line_marks
    tya
    .repeat 4
        lsr a
    .endrepeat
    and #7
    tay
    lda single_bits,y
    and line_marks
    rts

.macro mark_line marks, pixel
    lda #$FF
    ldy pixel
    jsr pick_line_mark
    ora marks,x
    sta marks,x
.endmacro

; Marks the probe's column and row in its chunk, if new_stamp stops bodies differently from the cell that is
; there. Chunks share bytes and lines share bits, which only sends some sweeps the slow way needlessly.
; Clobbers: A, X, Y, line_marks
mark_changed_wall:
    begin_reading_cells
    jsr cell_byte
    ldy new_stamp
    eor (world_stamps),y
    and #CELL_SOLID | CELL_FLOOR
    beq @done
    ldy probe_y + 1
    cpy quick_rows
    bcs @done
    lda probe_x + 1
    adc (quick_pages),y
    and #WALL_MARKS - 1
    tax
    mark_line column_marks, probe_x
    mark_line row_marks, probe_y
@done:
    end_reading_cells
    rts
.endif

.endif
