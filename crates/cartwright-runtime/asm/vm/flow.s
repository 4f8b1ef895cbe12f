; Fetching, jumps and shared scripts. vm/operands.inc states the contract of every handler.

; Copied to next_op in zero page, where it changes its own operands: 14 cycles an instruction.
; Opcodes are even, and index opcode_table directly.
fetch_loop:
    iny
    lda a:opcode_table,y
    sta z:next_op + 7
    jmp (opcode_table)
.assert * - fetch_loop = FETCH_LOOP_BYTES, error
.assert <opcode_table = 0, lderror, "the opcode table must start a page"

op_branch:
    take_branch

.ifdef OP_EXTEND
op_extend:
    operand
    tax
    lda extended_hi,x
    pha
    lda extended_lo,x
    pha
    rts
.endif

op_next_page:
    inc ip + 1
    ldy #0
    jmp fetch_op

jump_page = t0

.ifdef OP_CALL_INSTANT
op_call_instant:
.if FAR_SCRIPTS
    push_bank
.endif
    tya
    pha
    lda ip + 1
    pha
    ; falls through
.endif
op_jump:
    operand
    tax
    operand
.if FAR_SCRIPTS
    sta jump_page
    iny
    return_to_bank {lda (ip),y}
    lda jump_page
.endif
    sta ip + 1
    txa
    tay
    jmp fetch_op

.ifdef OP_RETURN_INSTANT
op_return_instant:
    pla
    sta ip + 1
    pla
    tay
.if FAR_SCRIPTS
    return_to_bank pla
    iny
.endif
    iny
    iny
    jmp next_op
.endif

; A script that may yield keeps its return address, arguments and counters in columns of the calling
; object. `locals` is the first of those columns, and is kept for each thread.
.if .defined(OP_CALL) || .defined(OP_CALL_NESTED) || .defined(OP_RETURN)
op_call:
    lda #0
    sta locals
op_call_nested:
    operand
    clc
    adc locals
    jsr set_locals
    lda self
    point_at_field
    tya
    sta (ptr,x)
    jsr point_at_return_page
    lda ip + 1
    sta (ptr,x)
.if FAR_SCRIPTS
    jsr point_at_return_bank
    lda bank
    sta (ptr,x)
.endif
    jmp op_jump

op_return:
.if FAR_SCRIPTS
    jsr point_at_return_bank
    return_to_bank {lda (ptr,x)}
.endif
    jsr point_at_return_page
    lda (ptr,x)
    sta ip + 1
    ldx locals
    lda self
    point_at_field
    lda (ptr,x)
    tay                         ; the call's first operand
    lda locals
    sec
    sbc (ip),y
    jsr set_locals
.if FAR_SCRIPTS
    iny
.endif
    iny
    iny
    jmp next_op

; In:       A = the new value of `locals`
; Out:      X = A
set_locals:
    sta locals
    ldx thread
    sta thread_locals,x
    tax
    rts

; Out:      (ptr,x) is the second local
; Clobbers: A
point_at_return_page:
    ldx locals
    inx
point_at_local_x:
    lda self
    point_at_field
    rts

.if FAR_SCRIPTS
; The same for the third.
point_at_return_bank:
    ldx locals
    inx
    inx
    jmp point_at_local_x
.endif
.endif
