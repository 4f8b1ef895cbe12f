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

; Works out one axis's 8.8 step, rounded away from zero.
; In:       A = the distance's low byte, C clear if it is negative; acc = frames; X = plan_x or plan_y
; Clobbers: A, t0
; Cycles:   about 220, or 390 for a step of a pixel or more
plan_short_axis:
@fraction  = 1                  ; bytes of the axis
@whole     = 2
@bits_left = t0
    bcs @forward
    eor #$FF
    adc #1
    jsr @forward
    dec PLAN_SIGN,x
    sec
    lda #0
    sbc @fraction,x
    sta @fraction,x
    lda #0
    sbc @whole,x
    sta @whole,x
    rts
@forward:
    sta @whole,x
    lda #0
    sta PLAN_SIGN,x
    sta @fraction,x
    lda @whole,x
    beq @done
    cmp acc
    bcs @pixels
    pha
    lda #0
    sta @whole,x
    pla
    bcc @remainder              ; always
@pixels:
    lda #8
    sta @bits_left
    lda #0
@whole_bit:
    asl @whole,x
    rol a
    cmp acc
    bcc @next_whole_bit
    sbc acc
    inc @whole,x
@next_whole_bit:
    dec @bits_left
    bne @whole_bit
@remainder:
    inc @fraction,x             ; this bit reaches the carry after eight others
@fraction_bit:
    asl a
    bcs @subtract
    cmp acc
    bcc @next_fraction_bit
@subtract:
    sbc acc
    sec
@next_fraction_bit:
    rol @fraction,x
    bcc @fraction_bit
    cmp #0
    beq @done
    inc @fraction,x             ; it cannot be 255 already, as the frames are under 256
@done:
    rts
.endif
