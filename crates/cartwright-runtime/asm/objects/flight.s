; Starting a flight, and exact angles. vm/operands.inc states the contract of every handler.

.ifdef OP_FLY
op_fly:
    sty pc
    lda index
    ldy acc
    jsr find_velocity
    ldy pc
    operand
    jmp begin_activity
.endif

.ifdef OP_FLY_FIXED
op_fly_fixed:
    address_operand velocity_x
    address_operand velocity_y
    operand
    jmp begin_activity
.endif

; In:       A = angle, Y = speed in sixteenths of a pixel
; Out:      velocity_x, velocity_y
; Clobbers: A, Y, and the four bytes named below
; Cycles:   at most 450
.ifref find_velocity
flight_angle = t0
flight_speed = t1
product_low  = t2
product_high = t3
find_velocity:
    sty flight_speed
    sta flight_angle
    jsr scale_sine
    sta velocity_y + 1
    sty velocity_y
    lda flight_angle
    clc
    adc #64
    sta flight_angle
    jsr scale_sine
    sta velocity_x + 1
    sty velocity_x
    rts

; In:       A = flight_angle
; Out:      A (high) and Y (low) = flight_speed * sine / 16, rounded toward zero
scale_sine:
    and #127
    cmp #64
    bcc @rising
    eor #127
    adc #0                      ; 128 less the angle
@rising:
    tay
    lda #0
    sta product_low
    lda flight_speed
    cpy #@whole - @sines
    bcs @multiplied
    lda @sines,y
    lsr a
    sta product_low
    lda #0
    .repeat 8
        bcc :+
        clc
        adc flight_speed
    :   ror a
        ror product_low
    .endrepeat
@multiplied:
    .repeat 4
        lsr a
        ror product_low
    .endrepeat
    ldy product_low
    bit flight_angle
    bpl @done
    sta product_high
    lda #0
    sec
    sbc product_low
    tay
    lda #0
    sbc product_high
@done:
    rts
; 256 times the sine of each angle, up to where that rounds to 256.
@sines:
    .byte 0, 6, 13, 19, 25, 31, 38, 44, 50, 56, 62, 68, 74, 80, 86, 92
    .byte 98, 104, 109, 115, 121, 126, 132, 137, 142, 147, 152, 157, 162, 167, 172, 177
    .byte 181, 185, 190, 194, 198, 202, 206, 209, 213, 216, 220, 223, 226, 229, 231, 234
    .byte 237, 239, 241, 243, 245, 247, 248, 250, 251, 252, 253, 254, 255, 255
@whole:
.endif

; What find_direction works on: the distance along each axis, and bit 7 set unless it is leftward, or upward.
size_x    = t0
size_y    = t1
rightward = t2
downward  = t3

.ifdef OP_AIM_AT
op_aim_at:
    sty pc
    lda acc
    beq @done
    tay
    jsr measure_offset
    jsr find_direction
@done:
    ldy pc
    result
.endif

.ifdef OP_ANGLE_OF
.macro take_sign number, sign
    .local positive
    lda number + 2
    eor #$80
    sta sign
    bmi positive
    sec
    .repeat 3, i
        lda #0
        sbc number + i
        sta number + i
    .endrepeat
positive:
.endmacro

op_angle_of:
    sty pc
    take_sign left, rightward
    take_sign acc, downward
@fit:
    lda left + 1
    ora left + 2
    ora acc + 1
    ora acc + 2
    beq @fitted
    lsr left + 2
    ror left + 1
    ror left
    lsr acc + 2
    ror acc + 1
    ror acc
    jmp @fit
@fitted:
    lda left
    sta size_x
    lda acc
    sta size_y
    jsr find_direction
    ldy pc
    result
.endif

; In:       size_x, size_y, rightward, downward
; Out:      A = the nearest of 256 directions
; Clobbers: X, and the three bytes named below
; Cycles:   at most 620
.ifref find_direction
greater    = t4
slope_low  = t5
slope_high = t6
find_direction:
    lda size_y
    ldx size_x
    cpx size_y
    beq @diagonal
    bcs @sorted
    txa
    ldx size_y
@sorted:
    stx greater
    ldx #16
@divide:                        ; the slope is lesser / greater, in 65,536ths
    asl a
    bcs @subtract
    cmp greater
    bcc @shift
@subtract:
    sbc greater
    sec
@shift:
    rol slope_low
    rol slope_high
    dex
    bne @divide
    lda slope_high              ; 32 times the slope is at most 3 short of the answer
    lsr a
    lsr a
    lsr a
    tax
    dex
@steeper:
    inx
    lda slope_low
    cmp @least_low,x
    lda slope_high
    sbc @least_high,x
    bcs @steeper
    txa
    ldx size_x
    cpx size_y
    bcs @in_quadrant
    eor #$FF
    adc #64 + 1
    bne @in_quadrant            ; always
@diagonal:
    txa
    beq @done
    lda #32
@in_quadrant:
    bit rightward
    bmi @in_half
    eor #$FF
    clc
    adc #128 + 1
@in_half:
    bit downward
    bmi @done
    eor #$FF
    clc
    adc #1
@done:
    rts
; For each angle from 1 to 32, the least slope of two bytes that rounds to it; then one that none reaches.
.define LEAST_SLOPES_1 805, 2414, 4027, 5644, 7281, 8904, 10546, 12203, 13874, 15564, 17275, 19005, 20763, 22546, 24361, 26214, 28123
.define LEAST_SLOPES_2 30019, 31987, 34004, 36072, 38195, 40384, 42637, 44964, 47371, 49864, 52481, 55146, 57950, 60880, 63947, 65535
@least_low:
    .lobytes LEAST_SLOPES_1, LEAST_SLOPES_2
@least_high:
    .hibytes LEAST_SLOPES_1, LEAST_SLOPES_2
.endif
