; Collisions, travel and distances, for positions of 16 bits.

far_x     = plan + 8            ; distances
far_y     = plan + 10

; Adds X's position to a word, and takes Y's away.
; In:       A = the word's high byte, t0 = its low byte
; Out:      t0, t1 = the result, with Z set if t1 is 0
.macro subtract_far low, high
    sta t1
    lda low,x
    clc
    adc t0
    sta t0
    lda high,x
    adc t1
    sta t1
    lda t0
    sec
    sbc low,y
    sta t0
    lda t1
    sbc high,y
    sta t1
    rts
.endmacro

.ifref subtract_far_x
subtract_far_x:
    subtract_far object_x, object_x_hi
subtract_far_y:
    subtract_far object_y, object_y_hi
.endif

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
    land_flight object_x, object_x_hi, last_pixel, t0
    rts

; Moves the object, unless it would leave.
finish_flight:
    land_flight object_y, object_y_hi, last_pixel + 2, t2
    bcc :+
    lda t0
    sta object_x,x
    lda t1
    sta object_x_hi,x
    lda t2
    sta object_y,x
    lda t3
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

; Takes a step along the axis that is farther from the goal, and perhaps the other.
.macro step_far greater, lesser
    .local straight
    lda greater + 1
    lsr a
    sta t0
    lda greater
    ror a
    cmp lesser
    lda t0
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
; Clobbers: A, t0 to t3, far_x, far_y
.ifref travel_far
travel_far:
    measure_far point_x, point_x + 1, {object_x,x}, {object_x_hi,x}, far_x, forward_x
    measure_far point_y, point_y + 1, {object_y,x}, {object_y_hi,x}, far_y, forward_y
far_step:
    lda far_x
    ora far_y
    ora far_x + 1
    ora far_y + 1
    sta t1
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
    cmp t1
    rts
.endif

; Stands in for the range test of objects/search.inc.
; In:       X = slot
; Out:      C set if the object is beyond a radius along an axis; else search_dx and search_dy
; Clobbers: A, t4
.ifref measure_candidate
measure_candidate:
    measure_far {object_x,x}, {object_x_hi,x}, search_x, search_x + 1, search_dx, t4
    measure_far {object_y,x}, {object_y_hi,x}, search_y, search_y + 1, search_dy, t4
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

; As measure_offset. Distances that do not fit a byte are halved until they do.
; Out:      also Z clear if they were
; Clobbers: A, X, t4 to t6, ptr
.ifref measure_far_offset
measure_far_offset:
    ldx self
    measure_far {object_x,y}, {object_x_hi,y}, {object_x,x}, {object_x_hi,x}, t4, t2
    measure_far {object_y,y}, {object_y_hi,y}, {object_y,x}, {object_y_hi,x}, ptr, t3
    ora t5
    tax
    beq @fits
@halve:
    lsr t5
    ror t4
    lsr ptr + 1
    ror ptr
    lsr a
    bne @halve
@fits:
    lda t4
    sta t0
    lda ptr
    sta t1
    txa
    rts
.endif
