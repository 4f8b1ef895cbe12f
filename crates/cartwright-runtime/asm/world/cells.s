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

; Native code calls this in the middle of a statement, so it keeps the scratch bytes.
; Out:      A = the value of the probe's cell
; Clobbers: Y
; Cycles:   14 and cell_byte's; with banks, at least 55 more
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
; Clobbers: Y
; Cycles:   53 in the open chunk with 16-pixel cells, 15 more if scripts change cells, and open_chunk's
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
    sta probe_block
    and #CHANGE_CHAINS - 1
    tay
    lda change_heads,y
    bne @may_differ
@as_mapped:
    ldy probe_block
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
; chunk, high byte first, and that of its set's first table.
; Out:      C set, with nothing changed, if the world has no such chunk
; Clobbers: A, Y
; Cycles:   41, and 31 more for another row; more with banks, and open_set's if some world has several sets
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
    sta chunk_blocks + 1
.if MANY_SETS
    jmp open_set
.endif
@done:
    rts

; Where no world has more than one set, entering the world does this once.
; In:       Y = the open chunk's entry in its row, C clear
; Out:      C clear
; Clobbers: A, Y
; Cycles:   36, and 87 more with 8-pixel cells
open_set:
    iny
    lda (chunk_row),y
    sta chunk_blocks
    iny
    lda (chunk_row),y
    sta chunk_values
    iny
    lda (chunk_row),y
    sta chunk_values + 1
.if VALUE_TABLES = 1
    rts
.else
last_block = probe_block        ; which cell_byte has yet to find
    dec chunk_values + 1
    ldy #<SET_LAST_BLOCK
    lda (chunk_values),y
    inc chunk_values + 1
    sta last_block
    .repeat 3, i
        lda chunk_values + 2 * i
        sec
        adc last_block
        sta chunk_values + 2 * i + 2
        lda chunk_values + 2 * i + 1
        adc #0
        sta chunk_values + 2 * i + 3
    .endrepeat
    rts
.endif
