; move_body, instantiated for each kind that has a body.
;
; Walls are looked at only when the hitbox's leading edge enters a new line of cells, which it can do once
; on each axis. world/walls.s reads them.

TOP_PIXELS = 8                  ; a frame
TOUCHING_LEFT   = 1
TOUCHING_RIGHT  = 2
TOUCHING_TOP    = 4
TOUCHING_BOTTOM = 8

body_step = t1

; Stores a limit in a velocity, and goes on at one of move_one_way's labels.
.macro set_velocity velocity, stride, limit, add_fraction, take_step
    lda #<limit
    sta velocity,x
    lda #>limit
    sta velocity + stride,x
    clc
    .if <limit = 0 && limit <> 0
        jmp take_step
    .else
        tay
        jmp add_fraction
    .endif
.endmacro

; Takes back the part of a step that entered a wall. `flush` is where in a cell the position then is.
; Out:      A = the position's low byte
.macro stop_flush is_back, low, high, flush
    .local done
    lda low,x
    .if is_back && flush < TOP_PIXELS
        clc
        adc #CELL_SIDE - flush
        bcc done
        inc high,x
    .elseif (!is_back) && flush + TOP_PIXELS >= CELL_SIDE
        sec
        sbc #flush + 1
        bcs done
        dec high,x
    .endif
done:
    and #CELL_CORNER
    .if flush > 0
        ora #flush
    .endif
.endmacro

; Ends a step that took the position below 0: there, or at a wall that came first.
; In:       A = the position's low byte, body_step; the high byte is 0
; Out:      at `stop`, A = the low byte
.macro stop_at_zero side, low, edge, flush, start, breadth, stop
    .local at_zero
    .if flush > 0 && flush < TOP_PIXELS
        sec
        sbc body_step
        cmp #flush
        jcc at_zero
        lda #0
        sta low,x
        test_walls side, edge, 1, start, breadth, at_zero
        lda #flush
        jmp stop
    .endif
at_zero:
    lda #0
    jmp stop
.endmacro

; Moves toward `side`. It goes to `open` if nothing is in the way, and otherwise stops the body and goes on.
; `low` and `high` are the position on this axis, and `edge` the hitbox's leading column or row. `start` and
; `breadth` give its extent along that.
; In:       at add_fraction, Y = the velocity's high byte; at take_step, A = the step; C clear
; Out:      A = 0 if it goes on
.macro move_one_way side, add_fraction, take_step, open, velocity, stride, fraction, low, high, edge, start, breadth
    .local is_back, cells, flush, below_zero, moved, leave, stop
    is_back = side = TOUCHING_LEFT || side = TOUCHING_TOP
    flush = (is_back - 1 - edge) & (CELL_SIDE - 1)
    most_cells cells, breadth
    .if is_back
below_zero:
        stop_at_zero side, low, edge, flush, start, breadth, stop
    .endif
add_fraction:
    lda fraction,x
    adc velocity,x
    sta fraction,x
    tya
    adc #0
    .if cells <= LINE_CELLS
        beq open
    .else                       ; `open` is too far for a branch
        beq leave
    .endif
take_step:
    sta body_step
    adc low,x
    sta low,x
    .if is_back
        bcs moved
        ldy high,x
        jeq below_zero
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
    .else
        and #CELL_SIDE - 1
    .endif
    cmp body_step
    .if cells <= LINE_CELLS
        .if is_back
            bcc open
        .else
            bcs open
        .endif
    .else
        .if is_back
            bcs :+
        .else
            bcc :+
        .endif
leave:
        jmp open
    :
    .endif
    test_walls side, edge, is_back, start, breadth, open
    stop_flush is_back, low, high, flush
stop:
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
.endmacro

; In:       X = slot, A = gravity
; Clobbers: A, Y, scratch, probe
; Cycles:   about 140 if it enters no new cells; docs/benchmarks.md has the rest
.macro body_routine vx, vy, sub_x, sub_y, touching, stride, left, top, width, height, max_fall
    .local pulled, right_fraction, right_step, right_open
    .local too_far_left, left_fraction, left_step, left_open, touch_side
    .local not_slowly_down, down_fraction, down_step, down_open, too_high, up_fraction, up_step, up_open
    clc
    adc vy,x
    sta vy,x
    bcc pulled
    lda vy + stride,x
    adc #0
    bvs pulled                  ; it stays the largest, and will be clamped
    sta vy + stride,x
pulled:
    ldy vx + stride,x
    cpy #TOP_PIXELS
    bcc right_fraction
    cpy #<-TOP_PIXELS
    bcc :+
    clc
    jmp left_fraction
:   tya
    jmi too_far_left
    set_velocity vx, stride, (256 * TOP_PIXELS), right_fraction, right_step
    move_one_way TOUCHING_RIGHT, right_fraction, right_step, right_open, vx, stride, sub_x, object_x, object_x_hi, (left + width - 1), top, height
    lda #TOUCHING_RIGHT
    bne touch_side              ; always
right_open:
    lda #0
touch_side:
    sta touching,x

    ldy vy + stride,x
    cpy #>max_fall
    bcc down_fraction
    .if <max_fall <> 0
        bne not_slowly_down
        lda vy,x
        cmp #<max_fall
        bcc down_fraction
    .endif
not_slowly_down:
    cpy #<-TOP_PIXELS
    bcc :+
    clc
    jmp up_fraction
:   tya
    jmi too_high
    set_velocity vy, stride, max_fall, down_fraction, down_step
    move_one_way TOUCHING_BOTTOM, down_fraction, down_step, down_open, vy, stride, sub_y, object_y, object_y_hi, (top + height - 1), left, width
    lda touching,x
    ora #TOUCHING_BOTTOM
    sta touching,x
down_open:
    rts

too_far_left:
    set_velocity vx, stride, (-256 * TOP_PIXELS), left_fraction, left_step
    move_one_way TOUCHING_LEFT, left_fraction, left_step, left_open, vx, stride, sub_x, object_x, object_x_hi, left, top, height
    lda #TOUCHING_LEFT
    jmp touch_side
left_open:
    lda #0
    jmp touch_side

too_high:
    set_velocity vy, stride, (-256 * TOP_PIXELS), up_fraction, up_step
    move_one_way TOUCHING_TOP, up_fraction, up_step, up_open, vy, stride, sub_y, object_y, object_y_hi, top, left, width
    lda touching,x
    ora #TOUCHING_TOP
    sta touching,x
up_open:
    rts
.endmacro
