; Makes the nametables follow the camera.
;
; They lie side by side. Across, the view takes 33 of their 64 columns, and so has room to spare. Down,
; their `ring_lines` are a ring that is barely taller than the view: a row is replaced in the very vblank
; in which it goes, but for the `slack` lines that a television hides.

LONGEST_STEP = 8
LONGEST_GLIDE = 32              ; a longer jump cuts, which is quicker

step_x      = plan + 0
step_y      = plan + 1
crossed_x   = plan + 2          ; the bits of the low byte that the step changed
last_y      = plan + 3
strip_bytes = plan + 11         ; what the strips cost, in bytes of the vblank queue

; Stores how far to go on one axis, or goes to `too_far`.
.macro plan_step goal, now, step, too_far
    .local forward, planned
    lda goal
    sec
    sbc now
    tay
    lda goal + 1
    sbc now + 1
    beq forward
    cmp #$FF
    bne too_far
    cpy #<-LONGEST_GLIDE
    bcc too_far
    cpy #<-LONGEST_STEP
    bcs planned
    ldy #<-LONGEST_STEP
    bne planned                 ; always
forward:
    cpy #LONGEST_STEP + 1
    bcc planned
    cpy #LONGEST_GLIDE + 1
    bcs too_far
    ldy #LONGEST_STEP
planned:
    sty step
.endmacro

; In:       A = a signed step, with N set by it
.macro take_step word
    .local forward, done
    clc
    bpl forward
    adc word
    sta word
    bcs done
    dec word + 1
    bcc done                    ; always
forward:
    adc word
    sta word
    bcc done
    inc word + 1
done:
.endmacro

; Out:      Z set if the nametables suit the camera
; Clobbers: A
.macro compare_with_camera
    .local differs
    lda camera_x
    cmp drawn_x
    bne differs
    lda camera_y
    cmp drawn_y
    bne differs
    lda camera_x + 1
    cmp drawn_x + 1
    bne differs
    lda camera_y + 1
    cmp drawn_y + 1
differs:
.endmacro

; Shows only the backdrop while it draws the whole view.
cut_to_camera:
    lda #0
    sta ppu_mask
    jsr upload_queue
    jsr redraw_view
    lda #RENDERING_ON
    sta ppu_mask
scrolled:
    rts

; Readies the next vblank to show the camera's view, and waits for as many before it as that takes.
; Clobbers: A, X, Y, scratch, plan, probe
scroll_world:
    compare_with_camera
    beq scrolled
scroll_one_step:
    plan_step camera_x, drawn_x, step_x, cut_to_camera
    plan_step camera_y, drawn_y, step_y, cut_to_camera
    lda #SCROLL_BYTES
    sta strip_bytes
    ldy drawn_x
    lda step_x
    take_step drawn_x
    tya
    eor drawn_x
    sta crossed_x
    lda step_y
    beq :+
    jsr scroll_rows
:   lda crossed_x
    and #8
    beq :+
    jsr scroll_columns
:   lda strip_bytes
    clc
    adc queue_length
    cmp #VBLANK_BYTES + 1
    bcc :+
    jsr upload_queue
:   jsr aim_ppu
    compare_with_camera
    beq :+
    jsr upload_queue
    jmp scroll_one_step
:   rts

; Clobbers: as scroll_world
scroll_columns:
    copy_word drawn_x, probe_x
    bit step_x
    bmi @aimed
    inc probe_x + 1
@aimed:
    jsr add_column
    lda crossed_x
    and #16
    jne add_colour_column
    rts

; Palettes come first, because reading a row for them spoils the tiles' buffer.
; Clobbers: as scroll_world
scroll_rows:
    lda drawn_y
    sta last_y
    lda step_y
    take_step drawn_y
    lda step_y
    bpl @forward
    clc
    adc ring_lines
@forward:
    jsr wrap_ring
    sta drawn_ring
    lda colour_slack
    ldy #16
    jsr entering_row
    bcs @coloured
    jsr add_colour_row
@coloured:
    lda tile_slack
    ldy #8
    jsr entering_row
    jcc add_row
    rts

; In:       A = a slack, Y = the height of a row
; Out:      C clear if a row has entered the ring, and A = how far below drawn_y it is
; Clobbers: t0 to t2
entering_row:
    sta t0
    sty t1
    clc
    adc last_y
    sta t2
    lda t0
    clc
    adc drawn_y
    eor t2
    and t1
    sec
    beq @done
    lda t0
    bit step_y
    bmi @found
    clc
    adc ring_lines
    sec
    sbc t1
@found:
    clc
@done:
    rts

; In:       A = lines below drawn_y, up to ring_lines
; Out:      A = that line's place in the ring
wrap_ring:
    clc
    adc drawn_ring
    bcs @wrap
    cmp ring_lines
    bcc @done
@wrap:
    sbc ring_lines
@done:
    rts

; Draws the camera's view. Rendering is off.
; Clobbers: as scroll_world
redraw_view:
    copy_word camera_x, drawn_x
    copy_word camera_x, probe_x
    copy_word camera_y, drawn_y
    tax
    lda drawn_y
    sec
@reduce:
    sbc ring_lines
    bcs @reduce
    sec
    dex
    bpl @reduce
    clc
    adc ring_lines
    sta drawn_ring
    lda #33
    sta step_x
@column:
    jsr add_column
    lda step_x
    cmp #33
    beq @colour
    lda probe_x
    and #8
    bne @send
@colour:
    jsr add_colour_column
@send:
    jsr send_strips_now
    lda #8
    add_to_word probe_x, probe_x
    dec step_x
    bne @column

; Hands the strips to the next vblank, with the scroll that suits them.
; Clobbers: A, X, Y, scratch
aim_ppu:
    lda strips_built
    sta strips_due
    lda #0
    sta strips_built
    lda drawn_x
    sta scroll_x
    lda drawn_ring
    sta scroll_y
    lda drawn_x + 1
    eor ppu_ctrl
    and #1
    eor ppu_ctrl
    sta ppu_ctrl
.if STATUS_BARS
    lda bar_picture + 1
    jne plan_bands
.endif
    rts

; Rendering is off.
; Clobbers: A, X, Y
send_strips_now:
    lda strips_built
    sta strips_due
    lda #0
    sta strips_built
    jmp send_strips
