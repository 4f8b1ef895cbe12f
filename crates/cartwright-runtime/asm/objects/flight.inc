; Flight at an angle, as an activity (see objects/threads.inc). X is the slot, and is kept; A and Y
; are clobbered.
;
; `stride` is the size of the kind's pool. The columns are the fractions of x and y and then, unless
; the flight is steered, its velocity as objects/flight.s leaves it in `plan`.

BOTTOM_ROW = 239

velocity_x = plan + 0           ; signed 8.8, low byte first
velocity_y = plan + 2
flown_x    = t0

.macro start_flight columns, stride, steered
    lda #$80                    ; the middle of the pixel
    sta columns,x
    sta columns + stride,x
    .if !steered
        .repeat 4, i
            lda velocity_x + i
            sta columns + stride * (2 + i),x
        .endrepeat
    .endif
.endmacro

; Takes a step, or goes to `wake` without moving if that would leave the screen. The velocity is
; four operands. A sum has left 0 to 255 if its carry differs from the step's sign.
; Cycles:   82 with the velocity in columns
.macro fly_by wake, columns, stride, x_low, x_high, y_low, y_high
    .local across, leave, flown
.if wide_positions
    fly_far wake, columns, stride, {x_low}, {x_high}, {y_low}, {y_high}
    .exitmacro
.endif
    clc
    lda columns + stride,x
    adc y_low
    sta columns + stride,x
    lda object_y,x
    adc y_high
    tay
    ror a
    eor y_high
    bmi leave
    cpy #BOTTOM_ROW + 1
    bcc across
    lda y_high                  ; what starts below the screen may still rise into it
    bpl leave
    clc
across:
    lda columns,x
    adc x_low
    sta columns,x
    lda object_x,x
    adc x_high
    sta flown_x
    ror a
    eor x_high
    bpl flown
leave:
    jmp wake
flown:
    lda flown_x
    sta object_x,x
    tya
    sta object_y,x
.endmacro

.macro fly_straight wake, columns, stride
    fly_by wake, columns, stride, {columns + stride * 2,x}, {columns + stride * 3,x}, {columns + stride * 4,x}, {columns + stride * 5,x}
.endmacro

; `angle` and `speed` are operands. Also clobbers the scratch bytes and `plan`.
.macro fly_steered wake, columns, stride, angle, speed
    lda angle
    ldy speed
    jsr find_velocity
    fly_by wake, columns, stride, velocity_x, velocity_x + 1, velocity_y, velocity_y + 1
.endmacro
