; Stepping toward a goal, for the activities of objects/travel.inc.

; In:       X = slot, Y = the target's slot or 0, steps
; Out:      steps = those left, C set if it has arrived or has no target
; Clobbers: A, scratch, goal_x, goal_y
; Cycles:   21, and travel
.ifref travel_home
travel_home:
    cpy #0
    beq @lost
    lda object_x,y
    sta goal_x
    lda object_y,y
    sta goal_y
    jmp travel
@lost:
    rts                         ; the comparison set C
.endif

; Travels along one axis, the other being right already.
; In:       A = goal - position, with C as that subtraction left it
.macro travel_straight position, goal
    .local backward, stop_short, reached_backward, arrive
    bcc backward
    cmp steps
    beq arrive
    bcc arrive
    lda position,x
    clc
    adc steps
    jmp stop_short
backward:
    eor #$FF
    cmp steps                   ; A is the distance less one
    bcc reached_backward
    lda position,x
    sbc steps
stop_short:
    sta position,x
    lda #0
    sta steps
    clc
    rts
reached_backward:
    adc #1
arrive:
    eor #$FF
    sec
    adc steps
    sta steps
    lda goal
    sta position,x
    sec
    rts
.endmacro

; Out:      distance = |goal - position|, and bit 7 of `forward` set if the goal is not behind
.macro measure_axis position, goal, distance, forward
    .local ahead
    lda goal
    sec
    sbc position,x
    ror forward
    bmi ahead
    eor #$FF
    clc
    adc #1
ahead:
    sta distance
.endmacro

; Puts the object `distance` short of its goal.
.macro place_on_axis position, goal, distance, forward
    .local behind, placed
    lda goal
    bit forward
    bpl behind
    sec
    sbc distance
    bcs placed                  ; always
behind:
    clc
    adc distance
placed:
    sta position,x
.endmacro

traveller = t4

; Takes the steps off the distances. The greater never becomes the lesser.
; In:       X = the greater, which is not 0; steps, which is not 0
; Clobbers: A, X
.macro close_in greater, lesser
    .local step, straight, arrived, spent
step:
    txa
    lsr a                       ; twice the lesser exceeds the greater if it exceeds half of it
    cmp lesser
    bcs straight
    dec lesser
straight:
    dex
    beq arrived
    dec steps
    bne step
    beq spent                   ; always
arrived:
    dec steps
spent:
    stx greater
.endmacro

; In:       X = slot, goal_x, goal_y, steps
; Out:      steps = those left, C set if it stands on the goal
; Clobbers: A, scratch
; Cycles:   at most 67 along one axis; otherwise 150, and 26 for each step
.ifref travel
travel:
    lda goal_x
    sec
    sbc object_x,x
    bne travel_across
    lda goal_y
    sbc object_y,x
    travel_straight object_y, goal_y
travel_across:
    lda goal_y
    cmp object_y,x
    bne travel_oblique
    lda goal_x
    sbc object_x,x
    travel_straight object_x, goal_x

travel_oblique:
    measure_axis object_x, goal_x, distance_x, forward_x
    measure_axis object_y, goal_y, distance_y, forward_y
    lda steps
    beq oblique_stopped
    stx traveller
    ldx distance_x
    cpx distance_y
    bcc oblique_steep
    close_in distance_x, distance_y
    jmp oblique_stepped
oblique_steep:
    ldx distance_y
    close_in distance_y, distance_x
oblique_stepped:
    ldx traveller
oblique_stopped:
    place_on_axis object_x, goal_x, distance_x, forward_x
    place_on_axis object_y, goal_y, distance_y, forward_y
    lda #0
    cmp distance_x
    bcc @done
    cmp distance_y
@done:
    rts
.endif
