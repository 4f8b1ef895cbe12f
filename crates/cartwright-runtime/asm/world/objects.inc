; What objects/ does differently for positions of 16 bits.

far_gap = t0                    ; two bytes

; As shifted_overlap_on. Most pairs fail on the low bytes alone.
; Clobbers: A, far_gap
; Cycles:   19 for a pair that fails there, and at most 100
.macro overlap_far position, subtract, size_x, size_y, shift, miss
    .if size_x + size_y <= 256
        lda position,x
        sec
        sbc position,y
        add_constant <(size_x - 1 + shift)
        cmp #size_x + size_y - 1
        bcs miss
    .endif
    lda #<(size_x - 1 + shift)
    sta far_gap
    lda #>(size_x - 1 + shift)
    jsr subtract
    .if size_x + size_y <= 256
        bne miss
    .else
        lda far_gap
        cmp #<(size_x + size_y - 1)
        lda far_gap + 1
        sbc #>(size_x + size_y - 1)
        bcs miss
    .endif
.endmacro

; Adds a step's low byte to a fraction, and calls a routine with its high byte and the carry.
.macro fly_far_on_axis fraction, step_low, step_high, routine
    clc
    lda fraction,x
    adc step_low
    sta fraction,x
    lda step_high
    jsr routine
.endmacro

; As fly_by, to the edge of the world. It is as short, because a turn's branches must reach over it.
; Clobbers: A, landing_x, landing_y
; Cycles:   at most 185
.macro fly_far wake, columns, stride, x_low, x_high, y_low, y_high
    .local leave, flown
    fly_far_on_axis columns, {x_low}, {x_high}, aim_flight
    bcc leave
    fly_far_on_axis columns + stride, {y_low}, {y_high}, finish_flight
    bcs flown
leave:
    jmp wake
flown:
.endmacro

; As the macros of objects/travel.inc.
.macro follow_far_path x_low, x_high, y_low, y_high, next
    .local next_point, done
next_point:
    lda x_low - 1,y
    sta point_x
    lda x_high - 1,y
    sta point_x + 1
    lda y_low - 1,y
    sta point_y
    lda y_high - 1,y
    sta point_y + 1
    jsr travel_far
    bcc done
    lda next - 1,y
    tay
    bne next_point
done:
    rts
.endmacro

.macro travel_far_to_point columns, stride
    .repeat 4, i
        lda columns + stride * i,x
        sta point_x + i
    .endrepeat
    jsr travel_far
.endmacro

.macro travel_far_to_object target
    ldy target,x
    jsr travel_far_home
.endmacro

; Stores how far a word is from another, and sets bit 7 of `forward` unless it is the lesser.
; Clobbers: A
.macro measure_far to_low, to_high, from_low, from_high, distance, forward
    .local ahead
    lda to_low
    sec
    sbc from_low
    sta distance
    lda to_high
    sbc from_high
    ror forward
    bmi ahead
    lda from_low
    sec
    sbc to_low
    sta distance
    lda from_high
    sbc to_high
ahead:
    sta distance + 1
.endmacro
