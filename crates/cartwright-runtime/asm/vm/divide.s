; Division. vm/operands.inc states the contract of every handler.

remainder = t4                  ; three bytes

.ifdef OP_DIV_WIDE
op_div_wide:
    lda left + 2
    eor acc + 2
    pha
    jsr divide_magnitudes
    copy_wide dividend, acc
    jmp give_sign
.endif

.ifdef OP_REM_WIDE
op_rem_wide:
    lda left + 2
    pha
    jsr divide_magnitudes
    copy_wide remainder, acc
    jmp give_sign
.endif

; Ends a handler, negating acc if the byte on the stack is negative.
.ifref give_sign
give_sign:
    pla
    bpl @done
    ldx #acc
    jsr negate_wide
@done:
    jmp next_op
.endif

; Out:      dividend = |left| / |acc|, and remainder; both 0 if acc is 0
; Clobbers: A, X, acc, left, pc, source
.ifref divide_magnitudes
divide_magnitudes:
    ldx #left
    jsr @magnitude
    ldx #acc
    jsr @magnitude
    ldx #2
@copy:
    lda acc
    ora acc + 1
    ora acc + 2
    beq @store                  ; a dividend of 0 leaves both results 0
    lda left,x
@store:
    sta dividend,x
    dex
    bpl @copy
    inx
    stx dividend + 3
    jmp divide
@magnitude:
    lda 2,x
    jmi negate_wide
    rts
.endif

; Long division, a byte at a time so that leading zeros cost little.
; In:       dividend, acc = divisor, under 2^23
; Out:      dividend = quotient, remainder
; Clobbers: A, X, pc, source
.ifref divide
divide:
    sty pc
    lda #0
    sta remainder
    sta remainder + 1
    sta remainder + 2
    ldx #3
@skip:
    ldy dividend,x
    bne @start
    dex
    bpl @skip
    bmi @done                   ; always
@start:
    ldy acc + 1
    bne @long_byte
    ldy acc + 2
    bne @long_byte
    ldy dividend,x
    cpy acc
    bcs @short_byte
    sta dividend,x              ; a first byte under the divisor is all remainder
    tya
    bcc @short_end              ; always

@short_byte:                    ; the divisor is a byte, so the remainder stays in A
    ldy #8
@short_bit:
    asl dividend,x
    rol a
    bcs @subtract
    cmp acc
    bcc @short_next
@subtract:
    sbc acc
    inc dividend,x
@short_next:
    dey
    bne @short_bit
@short_end:
    dex
    bpl @short_byte
    sta remainder
@done:
    ldy pc
    rts

@long_byte:
    ldy #8
@long_bit:
    asl dividend,x
    rol remainder
    rol remainder + 1
    rol remainder + 2
    sec
    lda remainder
    sbc acc
    sta source
    lda remainder + 1
    sbc acc + 1
    sta source + 1
    lda remainder + 2
    sbc acc + 2
    bcc @long_next
    sta remainder + 2
    lda source + 1
    sta remainder + 1
    lda source
    sta remainder
    inc dividend,x
@long_next:
    dey
    bne @long_bit
    dex
    bpl @long_byte
    bmi @done                   ; always
.endif

; In:       X = the zero-page address of a wide number
; Out:      C set if the number is 0
; Clobbers: A
.ifref negate_wide
negate_wide:
    sec
    .repeat 3, i
        lda #0
        sbc i,x
        sta i,x
    .endrepeat
    rts
.endif
