; Travel at a speed, as activities (see objects/threads.inc). X is the slot, and is kept; A, Y, the
; scratch bytes and `plan` are clobbered.

; Works out this frame's steps. `add_speed` is the instruction that adds the speed to A.
; Cycles:   31, and `add_speed`
.macro take_steps leftover, add_speed
    lda leftover,x
    clc
    add_speed
    tay
    ror a
    lsr a
    lsr a
    lsr a
    sta steps
    sta steps_given
    tya
    and #15
    sta leftover,x
.endmacro

; Each of these three leaves C set if the journey is over.
; Cycles:   17, and the routine
.macro travel_path point, routine
    ldy point,x
    jsr routine
    tya
    sta point,x
.endmacro

; Cycles:   20, and travel
.macro travel_to_point point_x, point_y
    lda point_x,x
    sta goal_x
    lda point_y,x
    sta goal_y
    jsr travel
.endmacro

; Moves along one axis, unless that would reach the goal.
; In:       A = the goal's place on that axis, C set
; Out:      C clear
.macro step_short position, reached
    .local backward, moved
    sbc position,x
    bcc backward
    cmp steps
    beq reached
    bcc reached
    lda position,x
    clc
    adc steps
    bcc moved                   ; always
backward:
    adc steps
    bcs reached
    lda position,x
    sec
    sbc steps
    clc
moved:
    sta position,x
.endmacro

; Most frames of a journey to a point in the same row or column, after take_steps. It goes to `next`,
; or to `whole` for what it leaves to travel_to_point. `low` and `high` are as for end_travel.
; Cycles:   at most 73, and 20 if there is no step to take
.macro stride_to_point point_x, point_y, whole, next, low, high
    .local across, moved, counted, resting, in_full
    lda point_x,x
    ldy steps
    beq resting
    cmp object_x,x
    bne across
    lda point_y,x
    step_short object_y, in_full
    bcc moved                   ; always
resting:
    cmp object_x,x
    bne counted
    lda point_y,x
    cmp object_y,x
    bne counted
in_full:
    jmp whole
across:
    lda point_y,x
    cmp object_y,x
    bne in_full
    lda point_x,x
    step_short object_x, in_full
moved:
    .ifnblank low
        lda steps
        adc low,x
        sta low,x
        .ifnblank high
            bcc counted
            inc high,x
        .endif
    .endif
counted:
    jmp next
.endmacro

; Cycles:   10, and travel_home
.macro travel_to_object target
    ldy target,x
    jsr travel_home
.endmacro

; Ends the activity if C is set, and counts the steps taken in `low` and `high`, where given.
; Cycles:   3 while it travels, 19 more with `low`, and 3 more with `high`
.macro end_travel threads, low, high
    .local travelling, counted
    bcc travelling
    end_activity threads
travelling:
    .ifnblank low
        lda steps_given
        sec
        sbc steps
        clc
        adc low,x
        sta low,x
        .ifnblank high
            bcc counted
            inc high,x
        counted:
        .endif
    .endif
.endmacro

; Returns as follow_path does if the steps end short of the point, which lies along one axis.
; In:       A = the point's place on that axis, C set
.macro stop_short_of_point position, reached
    step_short position, reached
    lda #0
    sta steps
    rts
.endmacro

; The routine for one group of paths, whose points are numbered from 1.
; In:       X = slot, Y = the point being headed for, steps
; Out:      Y = the point now being headed for, steps = those left, C set if the path is over
; Clobbers: A, scratch, goal_x, goal_y
; Cycles:   at most 68 if it stops short of a point in its row or column;
;           otherwise about 50, and travel, for each point that it heads for
.macro follow_path path_x, path_y, path_next
    .local next_point, off_the_row, head_for_point, done
next_point:
    lda path_y - 1,y
    cmp object_y,x
    bne off_the_row
    lda path_x - 1,y
    stop_short_of_point object_x, head_for_point
off_the_row:
    lda path_x - 1,y
    cmp object_x,x
    bne head_for_point
    lda path_y - 1,y
    stop_short_of_point object_y, head_for_point
head_for_point:
    lda path_x - 1,y
    sta goal_x
    lda path_y - 1,y
    sta goal_y
    jsr travel
    bcc done
    lda path_next - 1,y
    tay
    bne next_point
done:
    rts
.endmacro
