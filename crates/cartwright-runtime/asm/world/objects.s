; Collisions, travel and distances, for positions of 16 bits.

far_x     = plan + 8            ; distances
far_y     = plan + 10

; Adds X's position to a word, and takes Y's away.
; In:       A = the word's high byte, far_gap = its low byte
; Out:      far_gap = the result, with Z set if its high byte is 0
; Cycles:   55
.macro subtract_far low, high
    sta far_gap + 1
    lda low,x
    clc
    adc far_gap
    sta far_gap
    lda high,x
    adc far_gap + 1
    sta far_gap + 1
    lda far_gap
    sec
    sbc low,y
    sta far_gap
    lda far_gap + 1
    sbc high,y
    sta far_gap + 1
    rts
.endmacro

.ifref subtract_far_x
subtract_far_x:
    subtract_far object_x, object_x_hi
subtract_far_y:
    subtract_far object_y, object_y_hi
.endif

landing_x = t0                  ; two bytes each
landing_y = t2

; In:       A and C = a flight's whole pixels on one axis, with N set by A
; Out:      `to` = where it lands, with C clear if that is outside the world
.macro land_flight low, high, last, to
    .local backward, landed
    bmi backward
    adc low,x
    sta to
    lda high,x
    adc #0
    sta to + 1
    lda last
    bcc :+
    clc
    rts
:   cmp to
    lda last + 1
    sbc to + 1
    jmp landed
backward:
    adc low,x
    sta to
    lda high,x
    adc #$FF
    sta to + 1
landed:
.endmacro

.ifref aim_flight
aim_flight:
    land_flight object_x, object_x_hi, last_pixel, landing_x
    rts

; Moves the object, unless it would leave.
finish_flight:
    land_flight object_y, object_y_hi, last_pixel + 2, landing_y
    bcc :+
    lda landing_x
    sta object_x,x
    lda landing_x + 1
    sta object_x_hi,x
    lda landing_y
    sta object_y,x
    lda landing_y + 1
    sta object_y_hi,x
:   rts
.endif

; As travel_home.
.ifref travel_far_home
travel_far_home:
    cpy #0
    beq @lost
    lda object_x,y
    sta point_x
    lda object_x_hi,y
    sta point_x + 1
    lda object_y,y
    sta point_y
    lda object_y_hi,y
    sta point_y + 1
    jmp travel_far
@lost:
    rts                         ; the comparison set C
.endif

; Clobbers: A
.macro decrement_word word
    lda word
    bne :+
    dec word + 1
:   dec word
.endmacro

half_high  = t0                 ; the high byte of half the greater distance
is_on_way  = t1

; Takes a step along the axis that is farther from the goal, and perhaps the other.
.macro step_far greater, lesser
    .local straight
    lda greater + 1
    lsr a
    sta half_high
    lda greater
    ror a
    cmp lesser
    lda half_high
    sbc lesser + 1
    bcs straight
    decrement_word lesser
straight:
    decrement_word greater
.endmacro

; Puts the object `distance` short of its goal.
.macro place_far low, high, goal, distance, forward
    .local behind, placed
    lda goal
    bit forward
    bpl behind
    sec
    sbc distance
    sta low,x
    lda goal + 1
    sbc distance + 1
    bcs placed                  ; always
behind:
    clc
    adc distance
    sta low,x
    lda goal + 1
    adc distance + 1
placed:
    sta high,x
.endmacro

; In:       X = slot, point_x, point_y, steps
; Out:      steps = those left, C set if it stands on the goal
; Clobbers: A, scratch, far_x, far_y
; Cycles:   about 200, and at most 115 a step
.ifref travel_far
travel_far:
    measure_far point_x, point_x + 1, {object_x,x}, {object_x_hi,x}, far_x, forward_x
    measure_far point_y, point_y + 1, {object_y,x}, {object_y_hi,x}, far_y, forward_y
far_step:
    lda far_x
    ora far_y
    ora far_x + 1
    ora far_y + 1
    sta is_on_way
    beq far_stopped
    lda steps
    beq far_stopped
    dec steps
    lda far_x
    cmp far_y
    lda far_x + 1
    sbc far_y + 1
    bcc far_steep
    step_far far_x, far_y
    jmp far_step
far_steep:
    step_far far_y, far_x
    jmp far_step
far_stopped:
    place_far object_x, object_x_hi, point_x, far_x, forward_x
    place_far object_y, object_y_hi, point_y, far_y, forward_y
    lda #0
    cmp is_on_way
    rts
.endif

unused_direction = t4

; Stands in for the range test of objects/search.inc.
; In:       X = slot
; Out:      C set if the object is beyond a radius along an axis; else search_dx and search_dy
; Clobbers: A, unused_direction
; Cycles:   at most 130
.ifref measure_candidate
measure_candidate:
    measure_far {object_x,x}, {object_x_hi,x}, search_x, search_x + 1, search_dx, unused_direction
    measure_far {object_y,x}, {object_y_hi,x}, search_y, search_y + 1, search_dy, unused_direction
    clc
    bit search_is_round
    bpl @done
    ora search_dx + 1
    bne @far
    lda search_radius
    cmp search_dx
    bcc @far
    cmp search_dy
    bcc @far
    clc
@done:
    rts
@far:
    sec
    rts
.endif

far_across = t4                 ; two bytes each
far_down   = ptr

; As measure_offset. Distances that do not fit a byte are halved until they do.
; Out:      also Z clear if they were
; Clobbers: A, X, far_across, far_down
.ifref measure_far_offset
measure_far_offset:
    ldx self
    measure_far {object_x,y}, {object_x_hi,y}, {object_x,x}, {object_x_hi,x}, far_across, forward_x
    measure_far {object_y,y}, {object_y_hi,y}, {object_y,x}, {object_y_hi,x}, far_down, forward_y
    ora far_across + 1
    tax
    beq @fits
@halve:
    lsr far_across + 1
    ror far_across
    lsr far_down + 1
    ror far_down
    lsr a
    bne @halve
@fits:
    lda far_across
    sta distance_x
    lda far_down
    sta distance_y
    txa
    rts
.endif
