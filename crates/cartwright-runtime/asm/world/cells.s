; Finding a cell. world/names.inc describes chunks and sets.

.ifdef OP_CELL_AT
; vm/operands.inc states the contract of a handler.
op_cell_at:
    copy_word acc, probe_y
    pla
    pla
    sta probe_x + 1
    pla
    sta probe_x
    sty pc
    jsr read_cell
    ldy pc
    result
.endif

; Out:      A = the value of the probe's cell
; Clobbers: Y, t0
.ifref read_cell
read_cell:
    begin_reading_cells
    jsr cell_byte
    .if BANKED
        tay
        end_reading_cells
        tya
    .endif
    and #<~(CELL_SOLID | CELL_FLOOR)
    rts
.endif

; A world has walls and a ceiling, but no floor. Its chunks are padded to say the same.
.ifref cell_byte
outside_chunks:
    lda probe_y
    cmp world_bottom
    lda probe_y + 1
    bmi @wall
    sbc world_bottom + 1
    bcc @wall
    lda #0
    rts
@wall:
    lda #CELL_SOLID | CELL_FLOOR
    rts

another_chunk:
    jsr open_chunk
    bcc in_open_chunk
    bcs outside_chunks          ; always

; Only between begin_reading_cells and end_reading_cells.
; Out:      A = the probe's cell byte, with N set if it is solid
; Clobbers: Y, t0
cell_byte:
    lda probe_x + 1
    cmp chunk_x
    bne another_chunk
    lda probe_y + 1
    cmp chunk_y
    bne another_chunk
in_open_chunk:
    block_index
.if CHANGED_CELLS > 0
    sta t0
    and #CHANGE_CHAINS - 1
    tay
    lda change_heads,y
    bne @may_differ
@as_mapped:
    ldy t0
.else
    tay
.endif
    lda (chunk_blocks),y
    tay
.if VALUE_TABLES > 1
    lda probe_y
    and #8
    bne @lower
    lda probe_x
    and #8
    bne @upper_right
.endif
    lda (chunk_values),y
    rts
.if VALUE_TABLES > 1
@upper_right:
    lda (chunk_values + 2),y
    rts
@lower:
    lda probe_x
    and #8
    bne @lower_right
    lda (chunk_values + 4),y
    rts
@lower_right:
    lda (chunk_values + 6),y
    rts
.endif
.if CHANGED_CELLS > 0
@may_differ:
    jsr find_change
    bne @as_mapped
    lda change_stamp,y
    tay
    lda (world_stamps),y
    rts
.endif
.endif

; Makes the probe's chunk the open one, and maps its bank. An entry of a row is the address of a
; chunk and that of its set's first table.
; Out:      C set, with nothing changed, if the world has no such chunk
; Clobbers: A, Y, t0
open_chunk:
    lda probe_x + 1
    cmp chunks_wide
    bcs @done
    lda probe_y + 1
    cmp chunk_y
    beq @in_row
    cmp chunks_tall
    bcs @done
    sta chunk_y
    asl a
    asl a
    tay
    .repeat 2 + 2 * BANKED, i
        .if i > 0
            iny
        .endif
        lda (world_rows),y
        sta chunk_row + i
    .endrepeat
@in_row:
.if BANKED
    ldy probe_x + 1
    lda (chunk_row + 2),y
    sta chunk_bank
    use_bank
.endif
    lda probe_x + 1
    sta chunk_x
    asl a
    asl a                       ; leaves C clear
    tay
    lda (chunk_row),y
    sta chunk_blocks
    iny
    lda (chunk_row),y
    sta chunk_blocks + 1
    iny
    lda (chunk_row),y
    sta chunk_values
    iny
    lda (chunk_row),y
    sta chunk_values + 1
.if VALUE_TABLES > 1
    jmp point_at_quarters
.endif
@done:
    rts

; Out:      t0 = the size of the open set, less one
; Clobbers: A, Y
measure_set:
    dec chunk_values + 1
    ldy #$FF
    lda (chunk_values),y
    inc chunk_values + 1
    sta t0
    rts

.if VALUE_TABLES > 1
; Out:      C clear
point_at_quarters:
    jsr measure_set
    .repeat 3, i
        lda chunk_values + 2 * i
        sec
        adc t0
        sta chunk_values + 2 * i + 2
        lda chunk_values + 2 * i + 1
        adc #0
        sta chunk_values + 2 * i + 3
    .endrepeat
    rts
.endif
