; Reading constant tables that may be in any bank. vm/operands.inc states the contract of every handler.

entry_bank    = t0
high_distance = t1

.ifdef OP_ENTRY_WORD
op_entry_word:
    point_at_item acc
    operand
    sta entry_bank
    operand                     ; how far the high bytes are from the low, 0 for 256
    sta high_distance
    push_bank
    lda entry_bank
    use_bank
    lda (ptr,x)
    sta acc
    sty pc
    ldy high_distance
    bne @high
    inc ptr + 1
@high:
    lda (ptr),y
    sta acc + 1
    stx acc + 2
    ldy pc
    pop_bank
    jmp next_op
.endif

.ifdef OP_ENTRY
op_entry:
    point_at_item acc
    operand
    bpl @banked
    lda (ptr,x)
    result
@banked:
    sta entry_bank
    push_bank
    lda entry_bank
    use_bank
    lda (ptr,x)
    sta acc
    pop_bank
    jmp next_op
.endif

.ifdef OP_LONG_ENTRY
; The operand lists an address and a bank for each 256 entries. An entry's bytes are together.
op_long_entry:
    address_operand source
    operand
    sty pc
    tax                         ; 1 or 2 bytes
    lda #0
    sta acc + 2
    .repeat 3
        lda source
        clc
        adc acc + 1
        sta source
        bcc :+
        inc source + 1
    :
    .endrepeat
    ldy #0
    sty acc + 1
    lda (source),y
    sta ptr
    iny
    lda (source),y
    sta ptr + 1
    push_bank
.if BANKED
    iny
    lda (source),y
    use_bank
.endif
    lda acc
    dex
    beq @low
    asl a
    bcc @word
    inc ptr + 1
@word:
    tay
    iny
    lda (ptr),y
    sta acc + 1
    dey
    tya
@low:
    tay
    lda (ptr),y
    sta acc
    pop_bank
    ldy pc
    jmp next_op
.endif
