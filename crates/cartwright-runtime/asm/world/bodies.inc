; move_body, instantiated for each kind that has a body.

TOP_PIXELS = 8                  ; a frame
TOUCHING_LEFT   = 1
TOUCHING_RIGHT  = 2
TOUCHING_TOP    = 4
TOUCHING_BOTTOM = 8

body_step = t1

; Stores a position plus a constant.
; Clobbers: A
.macro aim_probe low, high, offset, probe
    lda low,x
    .if offset <> 0
        clc
        adc #<offset
    .endif
    sta probe
    lda high,x
    .if offset <> 0
        adc #>offset
    .endif
    sta probe + 1
.endmacro

; Stores a constant in a velocity, and leaves its high byte in A.
.macro set_velocity velocity, stride, value
    lda #<value
    sta velocity,x
    lda #>value
    sta velocity + stride,x
.endmacro

; Moves along one axis. Cells are looked at only when the hitbox's leading edge enters a new line of
; them, which it can do once at most. `sweep` and `sweep_back` test that line, `breadth` pixels of it.
; In:       C clear
.macro move_on_axis velocity, stride, fraction, touching, low, high, offset, size, probe, aim_across, breadth, sweep, sweep_back, side
    .local forward, moved, moved_back, stop, stopped, done, backward, clear
    lda fraction,x
    adc velocity,x
    sta fraction,x
    lda velocity + stride,x
    adc #0
    bmi backward
    jne forward
clear:
    jmp done
backward:
    sta body_step
    clc
    adc low,x
    sta low,x
    bcs moved_back
    dec high,x
moved_back:
    add_constant (offset & (CELL_SIDE - 1))
    ora #CELL_CORNER
    cmp body_step
    bcc clear
    aim_probe low, high, offset, probe
    aim_across
    lda #breadth - 1
    jsr sweep_back
    bcc clear
    lda probe
    eor #$FF
    and #CELL_SIDE - 1
    adc low,x                   ; and the carry
    sta low,x
    bcc :+
    inc high,x
:   lda #0
    sta fraction,x
    ldy #side
    bne stopped                 ; always
forward:
    sta body_step
    clc
    adc low,x
    sta low,x
    bcc moved
    inc high,x
moved:
    add_constant ((offset + size - 1) & (CELL_SIDE - 1))
    and #CELL_SIDE - 1
    cmp body_step
    bcs done
    aim_probe low, high, (offset + size - 1), probe
    aim_across
    lda #breadth - 1
    jsr sweep
    bcc done
    lda probe
    and #CELL_SIDE - 1
    eor #$FF
    clc
    adc low,x
    sta low,x
    bcs :+
    dec high,x
:   lda #$FF
    sta fraction,x
    ldy #2 * side
    lda #0
stopped:
    sta velocity,x
    sta velocity + stride,x
    tya
    ora touching,x
    sta touching,x
done:
.endmacro

; In:       X = slot, A = gravity
; Clobbers: A, Y, t0 to t2, probe
; Cycles:   docs/benchmarks.md has them
.macro body_routine name, vx, vy, sub_x, sub_y, touching, stride, left, top, width, height, max_fall
    .local near_limit, too_fast, too_high, limited, sideways, too_far_right, across
near_limit:
    lda vy + stride,x
    bmi too_high
    cmp #>max_fall
    bne too_fast
    lda vy,x
    cmp #<max_fall
    bcc limited
too_fast:
    set_velocity vy, stride, max_fall
    bpl limited                 ; always
too_high:
    set_velocity vy, stride, (-256 * TOP_PIXELS)
    bmi limited                 ; always
sideways:
    lda vx + stride,x
    bpl too_far_right
    set_velocity vx, stride, (-256 * TOP_PIXELS)
    clc
    bmi across                  ; always
too_far_right:
    set_velocity vx, stride, (256 * TOP_PIXELS)
    clc
    bpl across                  ; always
name:
    clc
    adc vy,x
    sta vy,x
    lda vy + stride,x
    adc #0
    bvs too_fast
    sta vy + stride,x
    clc
    adc #TOP_PIXELS
    cmp #TOP_PIXELS + >max_fall
    bcs near_limit
limited:
    lda #0
    sta touching,x
    lda vx + stride,x
    clc
    adc #TOP_PIXELS
    cmp #2 * TOP_PIXELS
    bcs sideways
across:
    move_on_axis vx, stride, sub_x, touching, object_x, object_x_hi, left, width, probe_x, {aim_probe object_y, object_y_hi, top, probe_y}, height, sweep_column, sweep_column, TOUCHING_LEFT
    clc
    move_on_axis vy, stride, sub_y, touching, object_y, object_y_hi, top, height, probe_y, {aim_probe object_x, object_x_hi, left, probe_x}, width, sweep_floor, sweep_ceiling, TOUCHING_TOP
    rts
.endmacro
