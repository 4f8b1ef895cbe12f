; Makes the nametables follow the camera.
;
; They lie side by side. Across, the view takes 33 of their 64 columns, and so has room to spare. Down,
; their `ring_lines` are a ring that is barely taller than the view: a row is replaced in the very vblank
; in which it goes, but for the `slack` lines that a television hides.

LONGEST_GLIDE = 32              ; a longer jump cuts, which is quicker

step_x      = plan + 0
step_y      = plan + 1
crossed_x   = plan + 2          ; the bits of the low byte that the step changed
last_y      = plan + 3
strip_bytes = plan + 11         ; what the strips cost, in bytes of the vblank queue

; Stores how far to go on one axis, or goes to `too_far`.
.macro plan_step goal, now, step, too_far
    .local forward, short, planned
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
    bne short                   ; always
forward:
    cpy #LONGEST_STEP + 1
    bcc planned
    cpy #LONGEST_GLIDE + 1
    bcs too_far
    ldy #LONGEST_STEP
short:
    sty is_gliding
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

; In:       A = lines below drawn_y, up to ring_lines
; Out:      A = that line's place in the ring
.macro wrap_in_ring
    clc
    adc drawn_ring
    bcs :+
    cmp ring_lines
    bcc :++
:   sbc ring_lines
:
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
    sta is_gliding
    jsr upload_queue
    jsr redraw_view
    lda #RENDERING_ON
    sta ppu_mask
scrolled:
    rts

too_far_to_glide:
    jmp cut_to_camera

; Readies the next vblank to show the camera's view, and waits for as many before it as that takes.
; Clobbers: A, X, Y, scratch, plan, probe
; Cycles:   docs/benchmarks.md has them
scroll_world:
    compare_with_camera
    beq scrolled
scroll_one_step:
    plan_step camera_x, drawn_x, step_x, too_far_to_glide
    plan_step camera_y, drawn_y, step_y, too_far_to_glide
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
    lda is_gliding
    beq :+
    lda #0
    sta is_gliding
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

last_line = t0

; If a row of this height has entered the ring, calls `routine` with A = how far below drawn_y it is.
.macro add_row_if_entering slack, height, routine
    lda slack
    clc
    adc last_y
    sta last_line
    lda slack
    clc
    adc drawn_y
    eor last_line
    and #height
    beq :++
    lda slack
    bit step_y
    bmi :+
    clc
    adc ring_lines
    sec
    sbc #height
:   jsr routine
:
.endmacro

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
    wrap_in_ring
    sta drawn_ring
    lda last_y
    eor drawn_y
    cmp #4                      ; each slack is a multiple of this
    bcc @done
    add_row_if_entering colour_slack, 16, add_colour_row
    add_row_if_entering tile_slack, 8, add_row
@done:
    rts

wrap_ring:
    wrap_in_ring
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
