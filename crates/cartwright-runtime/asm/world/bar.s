; The status bar, on MMC3.
;
; It is kept in the rows of the nametables below the ring: its upper half in the first, and its lower
; half in the second. So the picture is up to four bands, each with its own scroll: the two halves,
; and the view above and below the ring's seam. An interrupt starts each band but the first.
; There are two lists of them, so that one can be planned while the other is shown.

.if STATUS_BARS

BANDS = 4
SPRITES_ON = %00010000          ; a bit of PPUMASK

; Copies the scene's bar to the nametables, if it has one. Rendering is off.
; Clobbers: A, X, Y, ptr
load_bar:
    lda #0
    sta planned_bands
    copy_word bar_picture, ptr
    bne @has_one
    rts
@has_one:
    push_bank
    lda bar_picture + 2
    use_bank
    ldy #31
@colour:
    lda (ptr),y
    sta colours + $60,y
    dey
    bpl @colour
    lda #32
    add_to_word ptr, ptr
    ldy #0
    lda #>ATTRIBUTES
    jsr @half
    lda #>(ATTRIBUTES + $400)
    jsr @half
    pop_bank
    lda #$60
    sta colour_row
    jsr send_colour_row
    lda #$70
    sta colour_row
    jmp send_colour_row
@half:
    sta PPUADDR
    lda ring_lines
    asl a
    asl a
    sta PPUADDR
    tax
@tile:
    lda (ptr),y
    sta PPUDATA
    iny
    inx
    cpx #<ATTRIBUTES
    bne @tile
    rts

lines_left    = t0              ; of the bar or the view
new_x         = t1              ; the next band's scroll across
new_nametable = t2              ; times 4
new_mask      = t3

; Fills the list that is not being shown, for scroll_x, scroll_y and ppu_ctrl.
; Clobbers: A, X, Y, scratch
; Cycles:   at most 500
plan_bands:
    ldx #1
    cpx shown_bands
    bne @chosen
    ldx #1 + BANDS
@chosen:
    stx planned_bands
    lda view_top
    beq @bar_is_below
    lda #240
    sec
    sbc view_lines
    jsr add_bar_bands
    jsr add_view_bands
    jmp @planned
@bar_is_below:
    jsr add_view_bands
    lda #240
    sec
    sbc view_lines
    jsr add_bar_bands
@planned:
    lda #$FF                    ; more lines than a picture has
    sta band_latch - 1,x
    rts

; In:       A = the bar's height, X = the next band
; Out:      X moved on
add_bar_bands:
    sta lines_left
    lda #0
    sta new_x
    sta new_nametable
    lda #RENDERING_ON & ~SPRITES_ON
    sta new_mask
    lda #240
    sec
    sbc ring_lines
    ldy ring_lines
    jsr add_band
    lda #4
    sta new_nametable
    lda lines_left
    ldy ring_lines
    bne add_band                ; always

; In:       X = the next band
; Out:      X moved on
add_view_bands:
    lda view_lines
    sta lines_left
    lda scroll_x
    sta new_x
    lda ppu_ctrl
    and #1
    asl a
    asl a
    sta new_nametable
    lda #RENDERING_ON
    sta new_mask
    ldy scroll_y
    lda ring_lines
    sec
    sbc scroll_y
    cmp lines_left
    bcs @last
    jsr add_band
    ldy #0
@last:
    lda lines_left

; In:       A = its height, Y = its scroll down, new_x, new_nametable, new_mask
; Out:      X moved on, and the height taken from lines_left
; Clobbers: A
add_band:
    sec
    sbc #1
    sta band_latch,x
    eor #$FF
    clc
    adc lines_left
    sta lines_left
    tya
    sta band_y,x
    asl a
    asl a
    sta band_address,x
    lda new_x
    sta band_x,x
    lsr a
    lsr a
    lsr a
    eor band_address,x
    and #$1F
    eor band_address,x
    sta band_address,x
    lda new_nametable
    sta band_nametable,x
    lda new_mask
    sta band_mask,x
    inx
    rts

; Comes a line early, and waits, so that the writes that act at once fall between dots 256 and 320.
; A band of one line leaves no time for another interrupt, so the loop takes just one line.
; Clobbers: nothing
; Cycles:   about 155 with its entry, and a line more for a band of one line
irq:
    pha
    txa
    pha
    tya
    pha
    ldx band
@band:
    sta MAPPER_IRQ_OFF
    lda band_latch,x
    sta MAPPER_LATCH
    sta MAPPER_RELOAD
    sta MAPPER_IRQ_ON
    lda band_nametable,x
    sta PPUADDR
    lda band_y,x
    sta PPUSCROLL
    bit has_short_lines
    bmi @waited
    .repeat 4
        nop
    .endrepeat
@waited:
    .repeat 15
        nop
    .endrepeat
    ldy band_address,x
    lda band_x,x
    sta PPUSCROLL
    sty PPUADDR
    lda band_mask,x
    sta PPUMASK
    inx
    lda band_latch - 1,x
    beq @band
    stx band
    pla
    tay
    pla
    tax
    pla
    rti

; Finds out whether a line takes 107 cycles, as on PAL, or 114, by timing a frame. Sound has not started.
; Clobbers: A, X, Y
start_interrupts:
    sta MAPPER_IRQ_OFF
    cli
    jsr upload_queue
    inc upload
    ldx #0
@count:
    inx
    .repeat 12
        jsr @return
    .endrepeat
    lda upload
    bne @count
    ; A round takes 152 cycles, which makes X 196 on NTSC, 219 on PAL and 233 on Dendy.
    txa
    sec
    sbc #207
    cmp #19
    bcs @return
    dec has_short_lines
@return:
    rts

; Sends a row that open_row has started to the bar, if there is one. Other rows go to its nearest.
; In:       X = the row's place in the queue
; Clobbers: A
.ifref open_row
move_row_to_bar:
    lda bar_picture + 1
    beq @done
    lda pen_y
    asl a
    asl a
    asl a
    pha
    lda view_top
    beq @bar_is_below
    pla
    cmp view_top
    bcc @in_bar
    lda view_top
    sbc #8
    bcs @in_bar                 ; always
@bar_is_below:
    pla
    sec
    sbc view_lines
    bcs @in_bar
    lda #0
@in_bar:
    pha
    lda #>ATTRIBUTES
    sta queue,x
    pla
    clc
    adc ring_lines
    bcs @lower_half
    cmp #240
    bcc @placed
@lower_half:
    pha
    lda #>(ATTRIBUTES + $400)
    sta queue,x
    pla
    sbc #240
    clc
    adc ring_lines
@placed:
    asl a
    asl a
    ora pen_x
    sta queue + 1,x
@done:
    rts
.endif

.endif
