; Starts a move of 1 to 255 frames whose ends are known only now. Its steps are quotients of bytes,
; which spares it the long division of objects/motion.s. vm/operands.inc states the contract of
; every handler.

.ifdef OP_MOVE_TO_SHORT
op_move_to_short:
    ldx self
    pla
    sec
    sbc object_y,x
    ldx #plan_y
    jsr plan_short_axis
    ldx self
    pla
    sec
    sbc object_x,x
    jmp begin_planned_move
.endif

; Pulls a wide distance of -255 to 255.
; Out:      A = its low byte, C clear if it is negative
.macro pull_distance
    pla
    pla
    eor #$80
    asl a
    pla
.endmacro

.ifdef OP_MOVE_BY_SHORT
op_move_by_short:
    pull_distance
    ldx #plan_y
    jsr plan_short_axis
    pull_distance
    jmp begin_planned_move
.endif

; In:       A and C = the distance along x, as plan_short_axis takes it; acc = frames
.ifref begin_planned_move
begin_planned_move:
    ldx #plan_x
    jsr plan_short_axis
    clear_fractions 1
    lda acc
    sta plan_frames
    lda #0
    sta plan_frames + 1
    lda #ACTIVITY_MOVE
    jmp begin_activity

FEW_FRAMES = 16

; Works out one axis's 8.8 step, rounded away from zero.
; In:       A = the distance's low byte, C clear if it is negative; acc = frames; X = plan_x or plan_y
; Clobbers: A, and the three bytes named below
; Cycles:   about 230, or 400 for a move of under FEW_FRAMES
plan_short_axis:
@fraction  = t0
@whole     = t1
@bits_left = t2
    bcs @forward
    eor #$FF
    adc #1
    jsr @divide
    sec
    lda #0
    sbc @fraction
    sta 1,x
    lda #0
    sbc @whole
    sta 2,x
    lda #$FF
    sta PLAN_SIGN,x
    rts
@forward:
    jsr @divide
    lda @fraction
    sta 1,x
    lda @whole
    sta 2,x
    lda #0
    sta PLAN_SIGN,x
    rts

@by_bits:
    sta @whole
    lda #8
    sta @bits_left
    lda #0
@whole_bit:
    asl @whole
    rol a
    cmp acc
    bcc @next_whole_bit
    sbc acc
    inc @whole
@next_whole_bit:
    dec @bits_left
    bne @whole_bit
    beq @remainder              ; always

@divide:
    sta @bits_left
    lda #0
    sta @fraction
    sta @whole
    lda acc
    cmp #FEW_FRAMES
    lda @bits_left
    bcc @by_bits
@by_subtraction:                ; a longer move takes few pixels a frame
    cmp acc
    bcc @remainder
    sbc acc
    inc @whole
    bcs @by_subtraction         ; always
@remainder:
    cmp #0
    beq @done
    inc @fraction               ; this bit reaches the carry after eight others
@fraction_bit:
    asl a
    bcs @subtract
    cmp acc
    bcc @next_fraction_bit
@subtract:
    sbc acc
    sec
@next_fraction_bit:
    rol @fraction
    bcc @fraction_bit
    cmp #0
    beq @done
    inc @fraction               ; it cannot be 255 already, as the frames are under 256
@done:
    rts
.endif
