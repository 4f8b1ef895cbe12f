; Power-on and the reset button.

; Clears RAM, waits out the PPU's warm-up, and enters the first scene.
; Never returns.
reset:
    sei
    cld
    ldx #$40
    stx APU_FRAME
    ldx #<stack_top
    txs
    lda #0
    sta PPUCTRL
    sta PPUMASK
.if UNROM
    sta bank_numbers
.endif
    sta DMC_FREQ
    sta APU_CHANNELS
    bit PPUSTATUS
@first_vblank:
    bit PPUSTATUS
    bpl @first_vblank

    tax
@clear:
    .repeat 8, page
        sta $100 * page,x
    .endrepeat
    inx
    bne @clear
    inc loading
    inc random
    jsr set_initial_values
.if USES_SAVES
    jsr load_save
    commit_changes
.endif

    ldx #FETCH_LOOP_BYTES - 1
@install:
    lda fetch_loop,x
    sta next_op,x
    dex
    bpl @install

    ; Clearing RAM outlasts the warm-up. Polling again could miss a vblank in one emulator and not
    ; in another, and then their movies would disagree, so an NMI ends the second wait.
    lda #NMI_ON
    sta ppu_ctrl
    inc upload
@second_vblank:
    sta PPUCTRL
    ldx upload
    bne @second_vblank

.if STATUS_BARS
    jsr start_interrupts
.endif
.if USES_SOUND
    jsr measure_region
    jsr sound_init
    .if WALL_PAGES && BANKED
        dec peeked_bank         ; to ALWAYS_MAPPED, before the NMI can play a sound
    .endif
    inc sound_started
.endif
    lda #0
    jmp load_scene

.if USES_SOUND
.pushseg
.segment "TIMED"
; Times a frame by its NMIs: polling PPUSTATUS can miss a vblank.
; Out:      A = 0 on NTSC, 1 on PAL, 2 on Dendy
; Clobbers: X, Y
measure_region:
    jsr upload_queue
    inc upload
    ldx #0
    ldy #0
@count:
    inx
    bne @test
    iny
@test:
    lda upload
    bne @count
    ; A round takes 11 cycles and a frame 29,781, 33,248 or 35,464, which makes Y 10, 11 or 12.
    tya
    sec
    sbc #10
    cmp #3
    bcc @known
    lda #0
@known:
    rts
.assert >@count = >@known, lderror, "the timed loop crosses a page"
.popseg
.endif
