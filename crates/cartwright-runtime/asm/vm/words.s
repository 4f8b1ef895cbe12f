; The commonest work on two-byte numbers, each as one instruction. vm/operands.inc states the
; contract of every handler.

field_low  = ptr                ; two pointers, each to be indexed by a slot
field_high = source

; Adds the wide acc to a word, which stops at its bounds. `load` and `store` are macros that take
; 0 for its low byte and 1 for its high. X is 0 for an unsigned word and $80 for a signed one.
; Clobbers: A, X, flip, sum
.macro saturating_add load, store
    .local flip, sum, fits
flip = t0                       ; makes a signed word count from its least value
sum  = t1
    stx flip
    load 0
    clc
    adc acc
    sta sum
    load 1
    eor flip
    adc acc + 1
    tax
    lda acc + 2
    adc #0
    beq fits
    cmp #$80
    lda #0
    adc #$FF                    ; 0 if the sum was negative, else $FF
    sta sum
    tax
fits:
    txa
    eor flip
    store 1
    lda sum
    store 0
.endmacro

.macro load_own_byte high
    .if high
        lda (field_high),y
    .else
        lda (field_low),y
    .endif
.endmacro

.macro store_own_byte high
    .if high
        sta (field_high),y
    .else
        sta (field_low),y
    .endif
.endmacro

; Reads a column operand.
; Out:      field_low and field_high, Y = the running object's slot, pc = the old Y
; Clobbers: A, X
.macro point_at_own_word
    operand
    tax
    lda column_lo,x
    sta field_low
    lda column_hi,x
    sta field_low + 1
    lda column_lo + 1,x
    sta field_high
    lda column_hi + 1,x
    sta field_high + 1
    sty pc
    ldy self
.endmacro

.ifdef OP_OWN_WORD
op_own_word:
    point_at_own_word
    lda (field_low),y
    sta acc
    lda (field_high),y
    sta acc + 1
    ldy pc
    iny
    and (ip),y
    beq @extended
    lda #$FF
@extended:
    sta acc + 2
    jmp next_op
.endif

.ifdef OP_SET_OWN_WORD
op_set_own_word:
    point_at_own_word
    lda acc
    sta (field_low),y
    lda acc + 1
    sta (field_high),y
    ldy pc
    jmp next_op
.endif

.ifdef OP_ADD_OWN_WORD
op_add_own_word:
    operand
    pha
    point_at_own_word
    pla
    tax
    saturating_add load_own_byte, store_own_byte
    ldy pc
    jmp next_op
.endif

.macro load_global_byte high
    lda a:high,y
.endmacro

.macro store_global_byte high
    sta a:high,y
.endmacro

.ifdef OP_ADD_GLOBAL_WORD
op_add_global_word:
    operand
    tax
    operand
    sty pc
    tay
    saturating_add load_global_byte, store_global_byte
    ldy pc
    jmp next_op
.endif

.ifdef OP_ADD_WIDE_CONST
op_add_wide_const:
    clc
    .repeat 3, i
        operand
        adc acc + i
        sta acc + i
    .endrepeat
    jmp next_op
.endif

.ifdef OP_ADD_SHR
op_add_shr:
    operand
    clc
    adc acc
    sta acc
    operand
    tax
    lda acc
    ror a                       ; the carry is the sum's ninth bit
    dex
    beq @shifted
@again:
    lsr a
    dex
    bne @again
@shifted:
    result
.endif

.ifdef OP_SHL_BYTE
op_shl_byte:
    lda acc + 1
    sta acc + 2
    lda acc
    sta acc + 1
    lda #0
    result
.endif

.ifdef OP_SHR_BYTE
op_shr_byte:
    lda acc + 1
    sta acc
    lda acc + 2
    sta acc + 1
    ora #$7F
    bmi @extended
    lda #0
@extended:
    sta acc + 2
    jmp next_op
.endif
