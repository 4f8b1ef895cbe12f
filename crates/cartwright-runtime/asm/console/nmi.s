; Vblank: the only time the PPU is touched while it renders.

UPLOAD_QUEUE = $01              ; values of `upload`
UPLOAD_TICK  = $80

; More spare bytes in an attribute's entry, which pay for reading it twice. A short queue has time enough.
ATTRIBUTE_REREAD_BYTES = 2 * (USES_SAMPLES && QUEUE_BYTES > 64)

; Calls a routine, and keeps X and Y.
.macro keeping_registers routine
    txa
    pha
    tya
    pha
    jsr routine
    pla
    tay
    pla
    tax
.endmacro

; Sends what the main thread has finished, if anything, and plays the sound either way.
; Clobbers: nothing
; Cycles:   with the PPU, at most 640 + 17 * QUEUE_BYTES
nmi:
    pha
    lda upload
    beq @uploaded
    bpl @queue
    lda #0
    sta OAMADDR
    lda #>oam
    sta OAMDMA
    lda finished
    sta shown
@queue:
    lda queue_length
    beq @scroll
    keeping_registers send_queue
@scroll:
.if HAS_WORLD
    lda strips_due
    beq @strips_sent
    keeping_registers send_strips
@strips_sent:
.endif
    lda ppu_ctrl
    sta PPUCTRL
    lda ppu_mask
    sta PPUMASK
.if HAS_WORLD
    lda scroll_x
    sta PPUSCROLL
    lda scroll_y
    sta PPUSCROLL
    .if STATUS_BARS
        take_up_bands
    .endif
    lda #0
.else
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
.endif
    sta queue_length
.if STATUS_BARS
@uploaded:
    start_bands
    lda #0
.endif
.if SWITCHED_PAGES
    bit upload                  ; past the end of vblank at worst, but ahead of the first line's tiles
    bpl @switched
    .repeat 6, register
        .if SWITCHED_PAGES >> register & 1
            lda #register
            sta MAPPER_SELECT
            lda tile_pages + register
            sta MAPPER_BANK
        .endif
    .endrepeat
    restore_mapper_select
    lda #0
@switched:
.endif
    sta upload
.if !STATUS_BARS
@uploaded:
.endif
.if USES_SOUND
    lda sound_started
    beq @return
    keeping_registers play_sound
.endif
@return:
    pla
.if !STATUS_BARS
irq:
.endif
    rti

.if USES_SOUND && BANKED
; Clobbers: A, X, Y
play_sound:
    jsr sound_tick
    lda bank
    .if WALL_PAGES
        ldx peeked_bank         ; see peek_at_walls
        bmi @map
        .if MMC3
            jsr map_unrecorded
            lda peeked_bank
            sta MAPPER_BANK
            rts
        .else
            txa
        .endif
@map:
    .endif
    jmp map_unrecorded
.elseif USES_SOUND
    play_sound = sound_tick
.endif

; Writes out the queue, whose entries picture/queue.s describes. The queue is not empty.
; Clobbers: A, X, Y
; Cycles:   33 for each row and 15 for each of its tiles; 72 for each attribute
send_queue:
    ldx #0
@entry:
    lda queue,x
.if .defined(OP_DRAW_BLOCK) || OWN_PALETTES
    bmi @attribute
.endif
    sta PPUADDR
    lda queue + 1,x
    sta PPUADDR
    ldy queue + 2,x
@byte:
    lda queue + 3,x
    sta PPUDATA
    inx
    dey
    bne @byte
@sent:
    inx
    inx
    inx
    cpx queue_length
    bcc @entry
    rts

.if .defined(OP_DRAW_BLOCK) || OWN_PALETTES
; Reading the byte back spares 64 bytes of RAM for a copy of the attribute table.
@attribute:
    ldy #>ATTRIBUTES
    sty PPUADDR
    lda queue + 1,x
    sta PPUADDR
    bit PPUDATA                 ; the first read only fills the PPU's buffer
    lda PPUDATA
.if USES_SAMPLES
    ; A sample's fetch can make the PPU skip a byte, but not twice in so short a time.
    sty PPUADDR
    ldy queue + 1,x
    sty PPUADDR
    bit PPUDATA
    cmp PPUDATA
    bne @attribute
    ldy #>ATTRIBUTES
.endif
    and queue + 2,x
    ora queue + 3,x
    sty PPUADDR
    ldy queue + 1,x
    sty PPUADDR
    sta PPUDATA
    .repeat 2 + ATTRIBUTE_REREAD_BYTES
        inx
    .endrepeat
    bne @sent                   ; always
.endif
