; Searches, distances and directions. vm/operands.inc states the contract of every handler.
; square_lo and square_hi reach as far as the largest distance that the game can ask about.

.if USES_SEARCHES
op_search_all:
    lda #255
    sta search_radius
    lda #0
    beq start_search            ; always

op_search_within:
    lda acc
    sta search_radius
    lda #$80
start_search:
    sta search_is_round
    ldx self
    lda object_x,x
    sta search_x
    lda object_y,x
    sta search_y
.if HAS_WORLD
    lda object_x_hi,x
    sta search_x + 1
    lda object_y_hi,x
    sta search_y + 1
.endif
    lda #0
    sta found
    operand
    tax
    lda kin_head,x
    sta search_next
    take_branch

.if .defined(OP_SEARCH_NEXT) || .defined(OP_OFFER_HIGHEST) || .defined(OP_OFFER_LOWEST)
op_search_next:
    sty pc
    ldx search_next
    bne search_test
    beq search_exhausted              ; always
search_skip:
    lda next_kin,x
    tax
    beq search_exhausted
search_test:
    skip_outside_square search_skip
    skip_outside_circle search_skip
    stx candidate
    lda next_kin,x
    sta search_next
    ldy pc
    take_branch
search_exhausted:
    stx search_next
    ldy pc
    iny
    jmp next_op
.endif
.endif

.ifdef OP_DISTANCE
op_distance:
.if HAS_WORLD
    lda search_dx + 1
    ora search_dy + 1
    beq @within_bytes
    lda search_dx               ; farther than any square of two bytes
    clc
    adc search_dy
    sta acc
    lda search_dx + 1
    adc search_dy + 1
    sta acc + 1
    lda #1
    rol a
    sta acc + 2
    jmp next_op
@within_bytes:
.endif
    sty pc
    ldx search_dx
    ldy search_dy
    lda square_lo,x
    clc
    adc square_lo,y
    sta acc
    lda square_hi,x
    adc square_hi,y
    sta acc + 1
    lda #0
    rol a
    sta acc + 2
    ldy pc
    jmp next_op
.endif

; Keeps the candidate if it is the first, or if `lesser` < `greater`.
.macro offer_handler lesser, greater
    .local signed, better, worse
    lda found
    beq better
    lda lesser
    cmp greater
    lda lesser + 1
    sbc greater + 1
    lda lesser + 2
    sbc greater + 2
    bvc signed
    eor #$80
signed:
    bpl worse
better:
    copy_wide acc, best_rank
    lda candidate
    sta found
worse:
    jmp op_search_next
.endmacro

.ifdef OP_OFFER_HIGHEST
op_offer_highest:
    offer_handler best_rank, acc
.endif

.ifdef OP_OFFER_LOWEST
op_offer_lowest:
    offer_handler acc, best_rank
.endif

.ifdef OP_NEAR
op_near:
    sty pc
    ldy arg
    beq @answer
    jsr measure_offset
.if HAS_WORLD
    clc
    bne @far
.endif
    lda acc
    cmp distance_x
    bcc @far
    cmp distance_y
    bcc @far
    ldx distance_x
    ldy distance_y
    jsr within_radius
@far:
    ldy #0
    bcc @answer
    iny
@answer:
    sty acc
    ldy pc
    jmp next_op
.endif

lesser_distance = t4
distance_excess = t5

.ifdef OP_ANGLE_TO
op_angle_to:
    sty pc
    lda acc
    beq @done
    tay
    jsr measure_offset
    ldx distance_x              ; X the greater distance, lesser_distance the lesser
    lda distance_y
    cpx distance_y
    bcs @sorted
    tax
    lda distance_x
@sorted:
    sta lesser_distance
    txa
    beq @done
    sec
    sbc lesser_distance
    sta distance_excess
    ldx #32
    asl a                       ; 3 * lesser < 2 * greater
    bcs @under_two_thirds
    cmp lesser_distance
    bcc @turned
    beq @turned
@under_two_thirds:
    ldx #16
    lda lesser_distance         ; 5 * lesser < greater
    cmp #64
    bcs @turned
    asl a
    asl a
    cmp distance_excess
    bcs @turned
    ldx #0
@turned:
    txa
    ldx distance_x
    cpx distance_y
    bcs @in_quadrant
    eor #$FF
    adc #64 + 1
@in_quadrant:
    bit forward_x
    bmi @in_half
    eor #$FF
    clc
    adc #128 + 1
@in_half:
    bit forward_y
    bmi @done
    eor #$FF
    clc
    adc #1
@done:
    ldy pc
    result
.endif

; In:       Y = another object's slot
; Out:      distance_x, distance_y = its distance along x and y; bit 7 of forward_x, forward_y set unless it is left of, or above, us
; Clobbers: A, X
.ifref measure_offset
measure_offset:
.if HAS_WORLD
    jmp measure_far_offset
.else
    ldx self
    measure_axis object_x, {object_x,y}, distance_x, forward_x
    measure_axis object_y, {object_y,y}, distance_y, forward_y
    rts
.endif
.endif

circle_x    = t4
circle_room = t5                ; two bytes

; In:       X, Y = distances along each axis, A = radius, no less than either
; Out:      C set if the point is within the radius
; Clobbers: A, X, circle_x, circle_room
; Cycles:   52
.ifref within_radius
within_radius:
    stx circle_x
    tax
    lda square_lo,x
    sec
    sbc square_lo,y
    sta circle_room
    lda square_hi,x
    sbc square_hi,y
    ldx circle_x
    sta circle_room + 1
    lda circle_room
    cmp square_lo,x
    lda circle_room + 1
    sbc square_hi,x
    rts
.endif
