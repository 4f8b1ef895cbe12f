; Arithmetic on signed 24-bit numbers: `left` with `acc`. The compiler has shown that no result
; overflows. vm/operands.inc states the contract of every handler.

.ifdef OP_HOLD
op_hold:
    copy_wide acc, left
    jmp next_op
.endif

.ifdef OP_HOLD_CONST
op_hold_const:
    copy_wide acc, left
    ; falls through
.endif
.if .defined(OP_CONST_WIDE) || .defined(OP_HOLD_CONST)
op_const_wide:
    .repeat 3, i
        operand
        sta acc + i
    .endrepeat
    jmp next_op
.endif

.ifdef OP_PUSH_WIDE
op_push_wide:
    .repeat 3, i
        lda acc + i
        pha
    .endrepeat
    jmp next_op
.endif

.ifdef OP_POP_WIDE
op_pop_wide:
    pull_wide acc
    jmp next_op
.endif

.ifdef OP_POP_LEFT
op_pop_left:
    pull_wide left
    jmp next_op
.endif

.ifdef OP_WIDEN
op_widen:
    lda #0
    sta acc + 1
    sta acc + 2
    jmp next_op
.endif

.ifdef OP_PAIR
op_pair:
    lda arg
    sta acc + 1
    lda #0
    sta acc + 2
    jmp next_op
.endif

.ifdef OP_SIGN_EXTEND
op_sign_extend:
    operand
    tax
    lda acc - 1,x
    ora #$7F
    bmi @fill
    lda #0
@fill:
    sta acc,x
    sta acc + 2
    jmp next_op
.endif

.ifdef OP_CLAMP_BYTE
op_clamp_byte:
    lda acc + 2
    bmi @negative
    ora acc + 1
    beq @done
    lda #255
    result
@negative:
    lda #0
    sta acc
@done:
    jmp next_op
.endif

.ifdef OP_CLAMP_WORD
op_clamp_word:
    lda acc + 2
    beq @done
    cmp #$80
    lda #0
    sta acc + 2
    adc #$FF                    ; 0 if it was negative, else $FF
    sta acc + 1
    sta acc
@done:
    jmp next_op
.endif

.macro bytewise_handler operation
    .repeat 3, i
        lda left + i
        operation acc + i
        sta acc + i
    .endrepeat
    jmp next_op
.endmacro

.ifdef OP_ADD_WIDE
op_add_wide:
    clc
    bytewise_handler adc
.endif

.ifdef OP_SUB_WIDE
op_sub_wide:
    sec
    bytewise_handler sbc
.endif

.ifdef OP_AND_WIDE
op_and_wide:
    bytewise_handler and
.endif

.ifdef OP_OR_WIDE
op_or_wide:
    bytewise_handler ora
.endif

.ifdef OP_XOR_WIDE
op_xor_wide:
    bytewise_handler eor
.endif

multiplier = t0                 ; three bytes

.ifdef OP_MUL_WIDE
op_mul_wide:
    .repeat 3, i
        lda acc + i
        sta multiplier + i
    .endrepeat
    lda #0
    sta acc
    sta acc + 1
    sta acc + 2
@bit:
    lsr multiplier + 2
    ror multiplier + 1
    ror multiplier
    bcc @shift
    clc
    .repeat 3, i
        lda acc + i
        adc left + i
        sta acc + i
    .endrepeat
@shift:
    asl left
    rol left + 1
    rol left + 2
    lda multiplier
    ora multiplier + 1
    ora multiplier + 2
    bne @bit
    jmp next_op
.endif

.ifdef OP_SHL_WIDE
op_shl_wide:
    ldx acc
    beq @done
@again:
    asl left
    rol left + 1
    rol left + 2
    dex
    bne @again
@done:
    jmp take_left
.endif

.ifdef OP_SHR_WIDE
op_shr_wide:
    ldx acc
    beq @done
@again:
    lda left + 2
    cmp #$80
    ror left + 2
    ror left + 1
    ror left
    dex
    bne @again
@done:
    jmp take_left
.endif

.ifdef OP_MIN_WIDE
op_min_wide:
    jsr compare_wide
    jpl next_op
    jmp take_left
.endif

.ifdef OP_MAX_WIDE
op_max_wide:
    jsr compare_wide
    jmi next_op
    jmp take_left
.endif

low_difference = t0

.ifdef OP_COMPARE_WIDE
op_compare_wide:
    ldx #0
    jsr compare_wide
    bmi @ranked
    inx
    ora low_difference
    beq @ranked
    inx
@ranked:
    stx acc
    jmp next_op
.endif

.ifdef OP_ABS
op_abs:
    lda acc + 2
    bpl @done
    ldx #acc
    jsr negate_wide
@done:
    jmp next_op
.endif

.ifref take_left
take_left:
    copy_wide left, acc
    jmp next_op
.endif

; Out:      N set if left < acc; A and low_difference both 0 if they are equal
.ifref compare_wide
compare_wide:
    sec
    lda left
    sbc acc
    sta low_difference
    lda left + 1
    sbc acc + 1
    ora low_difference
    sta low_difference
    lda left + 2
    sbc acc + 2
    bvc @signed
    eor #$80
    ora #1
@signed:
    rts
.endif
