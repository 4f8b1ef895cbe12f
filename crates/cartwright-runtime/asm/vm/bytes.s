; Arithmetic on unsigned bytes: `acc` with `arg`, or with a constant.
; vm/operands.inc states the contract of every handler.

.ifdef OP_CONST
op_const:
    keep_arg
    operand
    result
.endif

.ifdef OP_PUSH
op_push:
    lda acc
    pha
    jmp next_op
.endif

.ifdef OP_POP_ARG
op_pop_arg:
    pla
    sta arg
    jmp next_op
.endif

.ifdef OP_ADD
op_add:
    lda arg
    clc
    adc acc
    result
.endif

.ifdef OP_ADD_CONST
op_add_const:
    operand
    clc
    adc acc
    result
.endif

.ifdef OP_SUB
op_sub:
    lda arg
    sec
    sbc acc
    result
.endif

.ifdef OP_ADD_CLAMPED
op_add_clamped:
    lda arg
    clc
    adc acc
    bcc @fits
    lda #255
@fits:
    result
.endif

.macro clamped_difference first, second
    .local fits
    lda first
    sec
    sbc second
    bcs fits
    lda #0
fits:
    result
.endmacro

.ifdef OP_SUB_CLAMPED
op_sub_clamped:
    clamped_difference arg, acc
.endif

.ifdef OP_REDUCE_CLAMPED
op_reduce_clamped:
    clamped_difference acc, arg
.endif

.ifdef OP_MIN_CONST
op_min_const:
    operand
    cmp acc
    bcs @keep
    sta acc
@keep:
    jmp next_op
.endif

.ifdef OP_MIN
op_min:
    lda arg
    cmp acc
    bcs @keep
    sta acc
@keep:
    jmp next_op
.endif

.ifdef OP_MAX
op_max:
    lda arg
    cmp acc
    bcc @keep
    sta acc
@keep:
    jmp next_op
.endif

.ifdef OP_AND_CONST
op_and_const:
    operand
    and acc
    result
.endif

.ifdef OP_AND
op_and:
    lda arg
    and acc
    result
.endif

.ifdef OP_OR
op_or:
    lda arg
    ora acc
    result
.endif

.ifdef OP_XOR
op_xor:
    lda arg
    eor acc
    result
.endif

.macro shift_handler shift
    .local again
    operand
    tax
    lda acc
again:
    shift a
    dex
    bne again
    result
.endmacro

.ifdef OP_SHL_CONST
op_shl_const:
    shift_handler asl
.endif

.ifdef OP_SHR_CONST
op_shr_const:
    shift_handler lsr
.endif

.ifdef OP_SHR
op_shr:
    lda arg
    ldx acc
    beq @shifted
@again:
    lsr a
    dex
    bne @again
@shifted:
    result
.endif

.ifdef OP_FOLD_WORD
op_fold_word:
    lda acc
    ora acc + 1
    result
.endif

multiplicand = t1

.ifdef OP_MUL
op_mul:
    lda #0
    ldx arg
    stx multiplicand
@bit:
    lsr acc
    bcc @shift
    clc
    adc multiplicand
@shift:
    asl multiplicand
    ldx acc
    bne @bit
    result
.endif

.ifdef OP_DIV
op_div:
    jsr divide_bytes
    lda arg
    result
.endif

.ifdef OP_REM
op_rem:
    jsr divide_bytes
    result
.endif

; Out:      arg = arg / acc, A = the remainder; both 0 if acc is 0
; Clobbers: X
.ifref divide_bytes
divide_bytes:
    lda acc
    beq @by_zero
    lda #0
    ldx #8
@bit:
    asl arg
    rol a
    cmp acc
    bcc @next
    sbc acc
    inc arg
@next:
    dex
    bne @bit
    rts
@by_zero:
    sta arg
    rts
.endif

random_fraction = t0

.ifdef OP_RANDOM
op_random:
    lda random + 1              ; the three xorshifts, a byte at a time
    lsr a
    lda random
    ror a
    eor random + 1
    sta random + 1
    ror a
    eor random
    sta random
    eor random + 1
    sta random + 1
    ldx acc
    beq @scaled                 ; 0 stands for 256
    lda #0
    sta random_fraction
    ldx #8
@bit:
    lsr acc
    bcc @shift
    pha
    lda random_fraction
    clc
    adc random
    sta random_fraction
    pla
    adc random + 1
@shift:
    ror a
    ror random_fraction
    dex
    bne @bit
@scaled:
    result
.endif
