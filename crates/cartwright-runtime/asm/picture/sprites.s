; Metasprites, and the ring of picture/sprites.inc.
;
; A look is one frame of a sheet; 0 is nothing. Looks up to SINGLE_LOOKS are one sprite, held in the
; look_ tables. Each later one points at a count and then that many pieces: x, y, tile, flags.
; The offsets are signed, with y already one less. With WIDE_LOOKS they take two bytes each.
; With SWITCHED_LOOKS the count follows a CHR register, or 0, and the page that the look needs there.

; Sets the OAM cursor for this frame.
; In:       A (low) and X (high) = a ring's table: the first offset for each of eight frames, then
;           its start and end
; Clobbers: A, Y, ptr
.ifref begin_ring
begin_ring:
    sta ptr
    stx ptr + 1
    lda frame
    and #7
    tay
    lda (ptr),y
    sta oam_cursor
    ldy #8
    lda frame
    lsr a
    lda (ptr),y
    iny
    bcs @backward
    sta oam_restart
    lda (ptr),y
    sta oam_limit
    lda #4
    sta oam_step
    rts
@backward:
    sbc #4
    sta oam_limit
    lda (ptr),y
    sec
    sbc #4
    sta oam_restart
    lda #<-4
    sta oam_step
    rts
.endif

; Adds the offset in A to a coordinate whose top bit is flipped, so that leaving 0 to 255 overflows.
.macro place_piece coordinate, destination, clipped
    adc coordinate
    bvs clipped
    eor #$80
    sta destination,x
.endmacro

.macro place_wide_piece coordinate, destination, clipped
    lda coordinate
    eor #$80
    clc
    adc (ptr),y
    sta destination,x
    iny
    lda #0
    adc (ptr),y
    bne clipped
.endmacro

; Keeps the entry just written, unless it is not that sprite's turn.
; Out:      Z set if no entry is left
.macro finish_piece passed_over
    .if ROTATES_EXCESS
        lda turn_skip
        bne passed_over
    .endif
    txa
    advance_cursor oam_step
    tax
    dec entries_left
.endmacro

; Runs the rest of its routine with the metasprites mapped.
; Clobbers: A
.macro map_look_lists
    .if BANKED && LOOKS > SINGLE_LOOKS && LOOKS_OVERLAP = 0
        .if BANK_look_lists <> ALWAYS_MAPPED
            push_bank
            lda #BANK_look_lists
            use_bank
            jsr :+
            pla
            jmp switch_bank
        :
        .endif
    .endif
.endmacro

; Draws a slot as a look that its caller has worked out.
; In:       X = slot, Y = look or 0, entries_each
; Out:      X = the next slot
; Clobbers: A, Y, ptr, plan
.ifref draw_one_look
draw_one_look:
    map_look_lists
    stx draw_slot
    inx
    stx draw_end
    dex
.if !ROTATES_EXCESS
    lda entries_each
    sta entries_left
.endif
    tya
    bne draw_look
    jmp draw_nothing
.endif

; In:       X = first slot, Y = one past the last, A = OAM entries for each
; Clobbers: A, X, Y, ptr, plan
; Cycles:   about 110 for each slot, 95 for each of its sprites, and 27 for each entry left over
.if .referenced(draw_slots) || .referenced(draw_one_look)
draw_slots:
    sta entries_each
    map_look_lists
    sty draw_end
.if TINTED_LOOKS
    reset_sprite_flags 0
.endif
draw_object:
.if ROTATES_EXCESS
    ldy object_look,x
    bne @shown
    inx
    cpx draw_end
    bne draw_object
    rts
@shown:
    stx draw_slot
.else
    stx draw_slot
    lda entries_each
    sta entries_left
    ldy object_look,x
    .if HAS_WORLD
        jeq draw_nothing
    .else
        beq draw_nothing
    .endif
.endif
.if CLOCKS > 0
    look_byte LOOK_CLOCK, look_clock - 1
    beq draw_look
    tax
    tya
    clc
    adc clock_phases,x
    tay
    ldx draw_slot
.endif
draw_look:
.if ROTATES_EXCESS
    lda entries_left
    jeq draw_nothing
.endif
.if HAS_WORLD
    place_in_view draw_nothing
.else
    lda object_x,x
    eor #$80
    sta draw_x
    lda object_y,x
    eor #$80
    sta draw_y
.endif
    ldx oam_cursor
.if LOOKS > SINGLE_LOOKS
    cpy #SINGLE_LOOKS + 1
    bcs draw_pieces
.endif
.if SINGLE_LOOKS > 0
    .if BLANK_LOOKS
        lda look_flags - 1,y
        cmp #BLANK_FLAGS
        beq draw_rest
    .endif
    .if LOOKS = SINGLE_LOOKS
        clc
    .endif
    lda look_x - 1,y
    place_piece draw_x, OAM_X, draw_rest
    lda look_y - 1,y
    clc
    place_piece draw_y, OAM_Y, draw_rest
    lda look_tile - 1,y
    sta OAM_TILE,x
    lda look_flags - 1,y
    style_flags
    sta OAM_FLAGS,x
    finish_piece pass_over_single
    .if !ROTATES_EXCESS
        beq draw_next
    .endif
.endif
draw_rest:
.if !ROTATES_EXCESS
    jsr hide_entries
.endif
draw_next:
.if HAS_WORLD
    leave_view
.endif
    stx oam_cursor
    ldx draw_slot
    inx
    cpx draw_end
    jne draw_object
    rts
draw_nothing:
    ldx oam_cursor
    jmp draw_rest
.if ROTATES_EXCESS && SINGLE_LOOKS > 0
pass_over_single:
    dec turn_skip
    jmp draw_rest
.endif

.if LOOKS > SINGLE_LOOKS
draw_pieces:
    look_byte LOOK_PIECES_LO, look_pieces_lo - SINGLE_LOOKS - 1
    sta ptr
    look_byte LOOK_PIECES_HI, look_pieces_hi - SINGLE_LOOKS - 1
    sta ptr + 1
    .if SWITCHED_LOOKS
        ldy #0
        lda (ptr),y
        beq @still
        tax
        iny
        lda (ptr),y
        sta tile_pages,x
        ldx oam_cursor
    @still:
        lda ptr
        clc
        adc #2
        sta ptr
        bcc @list
        inc ptr + 1
    @list:
    .endif
    ldy #0
    lda (ptr),y
    beq draw_rest
    sta pieces_left
    inc ptr
    bne @piece
    inc ptr + 1
@piece:
    .if WIDE_LOOKS
        place_wide_piece draw_x, OAM_X, @skip
        iny
        place_wide_piece draw_y, OAM_Y, @skip
    .else
        lda (ptr),y
        clc
        place_piece draw_x, OAM_X, @skip
        iny
        lda (ptr),y
        clc
        place_piece draw_y, OAM_Y, @skip
    .endif
    iny
    lda (ptr),y
    sta OAM_TILE,x
    iny
    lda (ptr),y
    style_flags
    sta OAM_FLAGS,x
    finish_piece @pass_over
    .if ROTATES_EXCESS
        beq @done
    .endif
    .if !WIDE_LOOKS
        iny
        dec pieces_left
        bne @piece
        jmp draw_rest
    .elseif ROTATES_EXCESS
        bne @skip               ; always
    .endif
    .if ROTATES_EXCESS
    @pass_over:
        dec turn_skip
    .endif
@skip:
    .if WIDE_LOOKS
        ldy #0
        lda ptr
        clc
        adc #6
        sta ptr
        bcc @counted
        inc ptr + 1
    .else
        tya
        ora #3
        tay
        iny
    .endif
@counted:
    dec pieces_left
    bne @piece
@done:
    jmp draw_rest
.endif

.if !ROTATES_EXCESS
; Hides `entries_left` entries from OAM offset X.
; Out:      X = the offset after them
; Clobbers: A, Y
hide_entries:
    ldy entries_left
    beq @done
@entry:
    lda #OFF_SCREEN
    sta OAM_Y,x
    txa
    advance_cursor oam_step
    tax
    dey
    bne @entry
@done:
    rts
.endif
.endif

.if ROTATES_EXCESS
; Clobbers: A, X
; Cycles:   370
hide_all_entries:
    ldx #12
@quarter:
    lda #OFF_SCREEN
    .repeat 16, i
        sta OAM_Y + 16 * i,x
    .endrepeat
    txa
    sec
    sbc #4
    tax
    bcs @quarter
    rts

; Starts the pass that draws the sprites which the first passed over, as far as there are entries.
; In:       A = how many those were
; Out:      turn_quota = entries_left = how many it may draw, turn_spare = the entries past those
; Clobbers: A
open_second_pass:
    cmp entries_left
    bcc @fewer
    lda entries_left
@fewer:
    sta turn_quota
    lda entries_left
    sec
    sbc turn_quota
    sta turn_spare
    lda turn_quota
    sta entries_left
    lda #0
    sta turn_skip
    rts

; Hides what a sprite that was not kept has left in the next entry.
; In:       oam_cursor = an entry that is free
; Clobbers: A, X
close_turn:
    ldx oam_cursor
    lda #OFF_SCREEN
    sta OAM_Y,x
    rts
.endif
