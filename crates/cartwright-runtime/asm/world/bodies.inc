; move_body, instantiated for each kind that has a body.
;
; Cells are looked at only when the hitbox's leading edge enters a new line of them, which it can do once
; on each axis. A kind that native code moves first tries world/quick.inc; world/bodies.s always answers.

TOP_PIXELS = 8                  ; a frame
TOUCHING_LEFT   = 1
TOUCHING_RIGHT  = 2
TOUCHING_TOP    = 4
TOUCHING_BOTTOM = 8

body_gravity = t0
body_step    = t1
sweep_left   = t2               ; pixels or blocks

; Stores the low byte of a position plus a constant, and leaves the high byte in A.
; In:       C = `carry`
.macro offset_position low, high, offset, carry, to
    lda low,x
    .if offset <> 0
        adc #<(offset - carry)
    .endif
    sta to
    lda high,x
    .if offset <> 0
        adc #>(offset - carry)
    .endif
.endmacro

; Stores a position plus a constant.
; Clobbers: A
.macro aim_probe low, high, offset, probe
    .if offset <> 0
        clc
    .endif
    offset_position low, high, offset, 0, probe
    sta probe + 1
.endmacro

; Stores a limit in a velocity, and goes on at one of move_one_way's labels.
.macro set_velocity velocity, stride, limit, add_fraction, take_step
    lda #<limit
    sta velocity,x
    lda #>limit
    sta velocity + stride,x
    clc
    .if <limit = 0 && limit <> 0
        bcc take_step           ; always
    .else
        bcc add_fraction        ; always
    .endif
.endmacro

; Moves toward `side`. `edge` is the hitbox's leading column or row, and `start` and `breadth` give its
; extent along that. `low` and `high` are the position on this axis, and `other_` on the other.
; In:       C clear
.macro move_one_way side, add_fraction, take_step, velocity, stride, fraction, touching, low, high, edge, probe, other_low, other_high, start, other_probe, breadth, sweep, is_quick, go_on
    .local is_back, moved, entered, unhindered, slow, blocked, flush
    is_back = side = TOUCHING_LEFT || side = TOUCHING_TOP
add_fraction:
    lda fraction,x
    adc velocity,x
    sta fraction,x
    lda velocity + stride,x
    adc #0
    beq unhindered
take_step:
    sta body_step
    adc low,x
    sta low,x
    .if is_back
        bcs moved
        dec high,x
        sec
    .else
        bcc moved
        inc high,x
        clc
    .endif
moved:
    .if edge & (CELL_SIDE - 1)
        adc #<(edge - is_back)
    .endif
    .if is_back
        ora #CELL_CORNER
        cmp body_step
        bcs entered
    .else
        and #CELL_SIDE - 1
        cmp body_step
        bcc entered
    .endif
unhindered:
    go_on
    .if !is_quick
entered:
    .endif
slow:
    aim_probe low, high, edge, probe
    aim_probe other_low, other_high, start, other_probe
    lda #breadth - 1
    jsr sweep
    bcc unhindered
    clc
    .if is_quick
        jmp blocked
entered:
        .if start = 0
            sweep_quickly side, low, high, edge, is_back, probe, other_low, other_high, start, {other_low,x}, breadth, blocked, slow
        .else
            sweep_quickly side, low, high, edge, is_back, probe, other_low, other_high, start, other_probe, breadth, blocked, slow
        .endif
        go_on
    .endif
blocked:                        ; with C clear
    lda probe
    .if is_back
        ora #CELL_SIDE - 1
        sbc #<(edge - 2)
        cmp low,x
        bcs flush
        inc high,x
    .else
        and #CELL_CORNER
        sbc #<edge
        cmp low,x
        bcc flush
        dec high,x
    .endif
flush:
    sta low,x
    .if !is_back
        lda #$FF
        sta fraction,x
    .endif
    lda #0
    .if is_back
        sta fraction,x
    .endif
    sta velocity,x
    sta velocity + stride,x
    lda #side
    .if side >= TOUCHING_TOP
        ora touching,x
    .endif
    sta touching,x
.endmacro

; A quick sweep maps its chunk's bank, and leaves it mapped for the next.
.macro return_from_body is_quick
    .if BANKED && is_quick
        jmp leave_quick_bank
    .else
        rts
    .endif
.endmacro

; In:       X = slot, A = gravity
; Clobbers: A, Y, scratch, probe
; Cycles:   about 150 if it enters no new cells; docs/benchmarks.md has the rest
.macro body_routine vx, vy, sub_x, sub_y, touching, stride, left, top, width, height, max_fall, is_quick
    .local leftward, too_far_left, left_fraction, left_step, right_fraction, right_step
    .local fall, too_fast, down_fraction, down_step, upward, too_high, up_fraction, up_step
    sta body_gravity
    .if is_quick
        push_bank
    .endif
    lda #0
    sta touching,x
    lda vx + stride,x
    jmi leftward
    cmp #TOP_PIXELS
    bcc right_fraction
    set_velocity vx, stride, (256 * TOP_PIXELS), right_fraction, right_step
    move_one_way TOUCHING_RIGHT, right_fraction, right_step, vx, stride, sub_x, touching, object_x, object_x_hi, (left + width - 1), probe_x, object_y, object_y_hi, top, probe_y, height, sweep_column, is_quick, {jmp fall}

fall:
    lda body_gravity
    clc
    adc vy,x
    sta vy,x
    lda vy + stride,x
    adc #0
    sta vy + stride,x
    bmi :+
    cmp #>max_fall
    bcc down_fraction
    .if <max_fall <> 0
        bne too_fast
        lda vy,x
        cmp #<max_fall
        bcc down_fraction
    .endif
too_fast:
    set_velocity vy, stride, max_fall, down_fraction, down_step
:   bvs too_fast
    jmp upward
    move_one_way TOUCHING_BOTTOM, down_fraction, down_step, vy, stride, sub_y, touching, object_y, object_y_hi, (top + height - 1), probe_y, object_x, object_x_hi, left, probe_x, width, sweep_floor, is_quick, {return_from_body is_quick}
    return_from_body is_quick

too_far_left:
    set_velocity vx, stride, (-256 * TOP_PIXELS), left_fraction, left_step
leftward:
    cmp #<-TOP_PIXELS
    bcc too_far_left
    clc
    move_one_way TOUCHING_LEFT, left_fraction, left_step, vx, stride, sub_x, touching, object_x, object_x_hi, left, probe_x, object_y, object_y_hi, top, probe_y, height, sweep_column, is_quick, {jmp fall}
    jmp fall

too_high:
    set_velocity vy, stride, (-256 * TOP_PIXELS), up_fraction, up_step
upward:
    cmp #<-TOP_PIXELS
    bcc too_high
    clc
    move_one_way TOUCHING_TOP, up_fraction, up_step, vy, stride, sub_y, touching, object_y, object_y_hi, top, probe_y, object_x, object_x_hi, left, probe_x, width, sweep_ceiling, is_quick, {return_from_body is_quick}
    return_from_body is_quick
.endmacro
