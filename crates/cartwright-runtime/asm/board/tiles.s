; Gives the PPU a scene's tiles. SCENE_TILES points at:
;
;   on MMC3   the four sprite pages; then steps, each its ticks and two background pages; then 0
;   on UNROM  for each of the six pages a number that is not 0, its address and its bank

FIRST_STEP = 4

page_register = t0
page_number   = t1

; Rendering must be off, and the scene's bank mapped.
; Clobbers: A, X, Y, ptr, source, scratch, oam
.if MMC3
load_tiles:
    ldy #SCENE_TILES
    jsr scene_pointer
    ldx #5
@page:
    ldy @places,x
    stx page_register
    mapper_write page_register, {lda (ptr),y}
.if SWITCHED_PAGES
    sta tile_pages,x
.endif
    dex
    bpl @page
.if ANIMATES_TILES
    lda #1
    sta tile_timer
    lda #FIRST_STEP
    sta tile_step
.endif
    rts
@places:
    .byte FIRST_STEP + 1, FIRST_STEP + 2, 0, 1, 2, 3

.elseif UNROM
load_tiles:
    ldy #SCENE_TILES
    jsr scene_pointer
    lda ptr
    sta source
    lda ptr + 1
    sta source + 1
    ldx #5
@page:
    stx page_number
    txa
    asl a
    asl a
    tay
    lda (source),y
    cmp tile_pages,x
    beq @loaded
    sta tile_pages,x
    lda @starts,x
    sta PPUADDR
    iny
    lda (source),y
    sta ptr
    iny
    lda (source),y
    sta ptr + 1
    iny
    push_bank
    lda (source),y
    use_bank
    jsr unpack
    pop_bank
@loaded:
    ldx page_number
    dex
    bpl @page
    rts
@starts:
    .hibytes $0000, $0800, $1000, $1400, $1800, $1C00

.elseif CNROM
load_tiles:
    ldy #SCENE_BANK
    lda (scene_record),y
    tax
    sta bank_numbers,x
    rts
.endif

.if ANIMATES_TILES
; Chooses the background's pages for this tick's picture. The scene's bank must be mapped.
; Clobbers: A, Y, ptr
animate_tiles:
    dec tile_timer
    bne @done
    ldy #SCENE_TILES
    jsr scene_pointer
    ldy tile_step
    lda (ptr),y
    bne @step
    ldy #FIRST_STEP
    lda (ptr),y
@step:
    sta tile_timer
    .repeat 2, page
        iny
        lda (ptr),y
        sta tile_pages + page
    .endrepeat
    iny
    sty tile_step
@done:
    rts
.endif
