; Fills `plan` for the activities of objects/motion.inc, and starts them.
; vm/operands.inc states the contract of every handler.

; A class that needs more precision than an instruction carries reads zeros for the rest.
.macro clear_fractions precision
    .if MOVE_PRECISION > precision
        lda #0
        .repeat MOVE_PRECISION - precision, i
            sta plan_x + 1 - precision - i
            sta plan_y + 1 - precision - i
        .endrepeat
    .endif
.endmacro

; Reads a frame count of 1 to 256 and starts a move.
.macro begin_short_move
    operand
    sta plan_frames
    .if FULL_MOVE_COUNTS
        cmp #1
        lda #1
        sbc #1
        and #1                  ; 0 stands for 256
        sta plan_frames + 1
    .endif
    lda #ACTIVITY_MOVE
    jmp begin_activity
.endmacro

.ifdef OP_MOVE_WHOLE
op_move_whole:
    clear_fractions 0
    operand
    sta plan_x + 2
    operand
    sta plan_y + 2
    begin_short_move
.endif

.ifdef OP_MOVE_FINE
op_move_fine:
    clear_fractions 1
    address_operand plan_x + 1
    address_operand plan_y + 1
    operand                     ; bit 0 is x's sign and bit 1 y's
    tax
    lda @x_signs,x
    sta plan_x + PLAN_SIGN
    lda @y_signs,x
    sta plan_y + PLAN_SIGN
    begin_short_move
@x_signs:
    .byte 0, $FF, 0, $FF
@y_signs:
    .byte 0, 0, $FF, $FF
.endif

.ifdef OP_PLAN
op_plan:
    operand
    tax
    .repeat 5, i
        operand
        sta plan + i,x
    .endrepeat
    jmp next_op
.endif

.ifdef OP_BEGIN_FOR
op_begin_for:
    address_operand plan_frames
    jmp op_begin
.endif

.ifdef OP_WAIT_LONG
op_wait_long:
    jsr take_frames
    jne op_begin
    iny
    jmp next_op
.endif

.ifdef OP_TWEEN
op_tween:
    jsr take_frames
    pull_wide left
    ldx #plan_x
    jsr plan_axis
    jmp op_begin
.endif

.ifdef OP_MOVE_BY
op_move_by:
    jsr take_frames
    pull_wide left
    ldx #plan_y
    jsr plan_axis
    pull_wide left
    ldx #plan_x
    jsr plan_axis
    lda #ACTIVITY_MOVE
    jmp begin_activity
.endif

.ifdef OP_MOVE_TO
op_move_to:
    jsr take_frames
    pla
    ldx self
    sec
    sbc object_y,x
    ldx #plan_y
    jsr @plan_difference
    pla
    ldx self
    sec
    sbc object_x,x
    ldx #plan_x
    jsr @plan_difference
    lda #ACTIVITY_MOVE
    jmp begin_activity
@plan_difference:
    sta left
    lda #0
    sbc #0
    sta left + 1
    sta left + 2
    jmp plan_axis
.endif

; In:       acc = frames, wide
; Out:      plan_frames, with Z set if it is 0
; Clobbers: A
.ifref take_frames
take_frames:
    lda acc
    sta plan_frames
    lda acc + 1
    sta plan_frames + 1
    ora acc
    rts
.endif

; Works out one axis's step: the distance over the frames, rounded away from zero.
; In:       left = distance, acc = frames, X = plan_x or plan_y
; Out:      acc = 1 if it was 0
; Clobbers: A, X, left, scratch, ptr, pc, source
.ifref plan_axis
plan_axis:
    stx ptr
    lda left + 2
    sta PLAN_SIGN,x
    bpl @positive
    ldx #left
    jsr negate_wide
@positive:
    lda acc
    ora acc + 1
    bne @timed
    inc acc
@timed:
    ; Adding frames - 1 makes the division round up. It fits in the fraction's own bytes.
    lda acc
    sec
    sbc #1
    sta dividend
    lda acc + 1
    sbc #0
    bne @long
    sta dividend + 3
    lda left
    sta dividend + 1
    lda left + 1
    sta dividend + 2
    jsr divide
    lda dividend + 2
    sta dividend + 3
    lda dividend + 1
    sta dividend + 2
    lda dividend
    sta dividend + 1
    lda #0
    sta dividend
    beq @sign                   ; always
@long:
    sta dividend + 1
    lda left
    sta dividend + 2
    lda left + 1
    sta dividend + 3
    jsr divide
@sign:
    ldx ptr
    lda PLAN_SIGN,x
    cmp #$80                    ; negates by flipping the bits and adding this carry
    .repeat 4, i
        lda dividend + i
        eor PLAN_SIGN,x
        adc #0
        sta i,x
    .endrepeat
    rts
.endif
