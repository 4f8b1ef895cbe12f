; Drawing objects whose positions are in a world, for picture/sprites.s.
;
; An object whose position is just off the screen is drawn as if it were at the edge, and its sprites
; are then shifted to where they belong. So the code that draws pieces never sees more than a byte.

; Draws the kinds that follow from the camera.
; Clobbers: A
.macro view_from_camera
    copy_word camera_x, view_corner
    lda camera_y
    sec
    sbc view_top
    sta view_corner + 2
    lda camera_y + 1
    sbc #0
    sta view_corner + 3
.endmacro

; Draws the kinds that follow at their own positions.
; Clobbers: A
.macro view_from_screen
    lda #0
    .repeat 4, i
        sta view_corner + i
    .endrepeat
.endmacro

; Sets draw_x and draw_y for object X, or goes to `hidden`.
; Clobbers: A
; Cycles:   about 54 on the screen; else 7 more and place_at_edge's
.macro place_in_view hidden
    lda object_x,x
    sec
    sbc view_corner
    eor #$80
    sta draw_x
    lda object_x_hi,x
    sbc view_corner + 1
    sta edge_shift + 1
    lda object_y,x
    sec
    sbc view_corner + 2
    eor #$80
    sta draw_y
    lda object_y_hi,x
    sbc view_corner + 3
    ora edge_shift + 1
    beq :+
    jsr place_at_edge
    jcs hidden
:
.endmacro

; Follows the last piece of each object.
; Clobbers: A, Y
; Cycles:   7 on the screen; else 12 and shift_from_edge's
.macro leave_view
    bit is_at_edge
    bpl :+
    jsr shift_from_edge
:
.endmacro
