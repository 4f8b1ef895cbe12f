; The camera as scripts see it. world/scroll.s makes the picture follow it.

; In:       point_x, point_y
; Clobbers: A, Y
.ifref place_camera
place_camera:
    lda #0
    sta slide_speed
    jsr clamp_point
    copy_word point_x, camera_x
    copy_word point_y, camera_y
    rts
.endif

; In:       A = speed, point_x, point_y
; Clobbers: A, Y
.ifref start_slide
start_slide:
    sta slide_speed
    jsr clamp_point
    copy_word point_x, slide_goal
    copy_word point_y, slide_goal + 2
    rts

has_arrived = t0

; Moves the camera one frame of its slide.
; Clobbers: A, X, Y, has_arrived
step_slide:
    ldx #2
    stx has_arrived             ; stays nonzero if both axes arrive
@axis:
    lda slide_goal,x
    sec
    sbc camera,x
    tay
    lda slide_goal + 1,x
    sbc camera + 1,x
    bmi @back
    bne @forward
    cpy slide_speed
    beq @arrive
    bcs @forward
@arrive:
    lda slide_goal,x
    sta camera,x
    lda slide_goal + 1,x
    sta camera + 1,x
    bpl @next                   ; always
@forward:
    lda camera,x
    clc
    adc slide_speed
    sta camera,x
    bcc @on_the_way
    inc camera + 1,x
    bcs @on_the_way             ; always
@back:
    cmp #$FF
    bne @far_back
    tya
    clc
    adc slide_speed
    bcs @arrive
@far_back:
    lda camera,x
    sec
    sbc slide_speed
    sta camera,x
    bcs @on_the_way
    dec camera + 1,x
@on_the_way:
    lda #0
    sta has_arrived
@next:
    dex
    dex
    bpl @axis
    lda has_arrived
    beq @done
    lda #0
    sta slide_speed
@done:
    rts
SLIDES = 1
.endif

; Brings point_x and point_y within the camera's range.
; Clobbers: A, Y
.ifref clamp_point
clamp_point:
    ldy #2
@axis:
    lda camera_limit,y
    cmp point_x,y
    lda camera_limit + 1,y
    sbc point_x + 1,y
    bcs @next
    lda camera_limit,y
    sta point_x,y
    lda camera_limit + 1,y
    sta point_x + 1,y
@next:
    dey
    dey
    bpl @axis
    rts
.endif

zone_edge = t0

; `zone` holds the first and the last pixel of the view at which the position may be.
.macro follow_on_axis low, high, corner, zone, limit
    .local behind, beyond, move, positive, at_limit, store, done
    lda low,x
    sec
    sbc corner
    tay
    lda high,x
    sbc corner + 1
    bcc behind
    bne beyond
    cpy zone
    bcc behind
    cpy zone + 1
    bcc done
beyond:
    lda zone + 1
    bcs move                    ; always
behind:
    lda zone
move:
    sta zone_edge
    lda low,x
    sec
    sbc zone_edge
    tay
    lda high,x
    sbc #0
    bcs positive
    lda #0
    tay
positive:
    cmp limit + 1
    bcc store
    bne at_limit
    cpy limit
    bcc store
at_limit:
    ldy limit
    lda limit + 1
store:
    sty corner
    sta corner + 1
done:
.endmacro

; In:       X = slot, point_x and point_y = the dead zone
; Clobbers: A, Y, zone_edge
; Cycles:   about 80 inside the dead zone, and at most 175
.ifref follow_with_camera
follow_with_camera:
    lda slide_speed
    beq @free
    rts
@free:
    follow_on_axis object_x, object_x_hi, camera_x, point_x, camera_limit
    follow_on_axis object_y, object_y_hi, camera_y, point_y, camera_limit + 2
    rts
.endif
