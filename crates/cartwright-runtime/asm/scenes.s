; Changing scene. The compiler writes one record for each scene, with these fields.

SCENE_VECTORS  = 0              ; copied to scene_dispatch, scene_finish and scene_draw
SCENE_SETUP    = 6              ; bytecode that opens the pools and places the objects
SCENE_SCREEN   = 8
SCENE_PALETTE  = 10
SCENE_TILESETS = 12
SCENE_PPUCTRL  = 14
SCENE_BANK     = 15
SCENE_FADE     = 16             ; DARKEST to enter it through black, else 0
SCENE_OAM      = 17             ; what every OAM entry starts as
SCENE_TILES    = 21             ; on MMC3 and UNROM; see board/tiles.s
SCENE_SETUP_BANK  = 23          ; if BANKED
SCENE_SCREEN_BANK = 24

scene_dispatch = scene_vectors + 0
scene_finish   = scene_vectors + 2
scene_draw     = scene_vectors + 4

; Turns the picture off, loads a scene and ends the tick. Never returns.
; In:       A = scene
change_scene:
    sta scene
    inc loading
.if USES_FADES
    tax
    lda scene_records_lo,x
    sta ptr
    lda scene_records_hi,x
    sta ptr + 1
    ldy #SCENE_FADE
    return_to_bank {lda scene_banks,x}
    lda (ptr),y
    beq @cut
    use_scene_bank
    jsr fade_out
@cut:
.endif
    lda #0
    sta ppu_mask
    jsr upload_queue
    lda scene

; As change_scene, with the picture already off.
load_scene:
    tax
    lda scene_records_lo,x
    sta scene_record
    lda scene_records_hi,x
    sta scene_record + 1
    inc scene_entries
.if ROAMS
    lda scene_banks,x
    sta scene_bank
    use_bank
.endif

    ldy #SCENE_VECTORS + 5
@vector:
    lda (scene_record),y
    sta scene_vectors,y
    dey
    bpl @vector

.if CNROM || UNROM || MMC3
    jsr load_tiles
.endif
    ldy #SCENE_PPUCTRL
    lda (scene_record),y
    sta ppu_ctrl
    ldy #SCENE_SCREEN
    jsr scene_pointer
    push_bank
.if BANKED
    ldy #SCENE_SCREEN_BANK
    lda (scene_record),y
    use_bank
.endif
.if BLOCK_SCREENS
    jsr load_screen
.else
    jsr unpack_screen
.endif
    pop_bank
    jsr load_palette
.if HAS_WORLD
    jsr enter_world
.endif

    ldx #0
@hide:
    txa
    and #3
    clc
    adc #SCENE_OAM
    tay
    lda (scene_record),y
    sta oam,x
    inx
    bne @hide
    stx next_scene
.if USES_FAST_FORWARD
    stx ticks_a_picture
.endif
    stx outcome
    stx self
    jsr empty_pools

run_setup:
    ldy #SCENE_SETUP
    jsr scene_pointer
    lda ptr + 1
    sta ip + 1
.if ROAMS
    ldy #SCENE_SETUP_BANK
    lda (scene_record),y
    use_bank
.endif
    ldy ptr
    jmp fetch_op

; Ends a scene's set-up bytecode.
op_scene_ready:
    use_scene_bank
    jsr join_newborns
    ; Only the NMI that carries the first picture may turn rendering on.
    lda #RENDERING_ON
    sta ppu_mask
    jmp draw_tick

; In:       Y = a field of the scene's record that holds an address
; Out:      ptr = that address
; Clobbers: A, Y
scene_pointer:
    lda (scene_record),y
    sta ptr
    iny
    lda (scene_record),y
    sta ptr + 1
    rts
