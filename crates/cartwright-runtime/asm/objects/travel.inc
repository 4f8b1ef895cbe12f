; Travel at a speed, as activities (see objects/threads.inc). X is the slot, and is kept; A, Y, the
; scratch bytes and `plan` are clobbered.

; Works out this frame's steps. `add_speed` is the instruction that adds the speed to A.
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
.macro travel_path point
    ldy point,x
    jsr follow_path
    tya
    sta point,x
.endmacro

.macro travel_to_point point_x, point_y
    lda point_x,x
    sta goal_x
    lda point_y,x
    sta goal_y
    jsr travel
.endmacro

.macro travel_to_object target
    ldy target,x
    jsr travel_home
.endmacro

; Ends the activity if C is set, and counts the steps taken in `low` and `high`, where given.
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
