; Palettes and fades. `darkness` is taken from each colour: $10 is one level.

DARKEST = $40
FADE_STEP = $10
FADE_FRAMES = 3                 ; for each level

; Takes up the scene's palettes, dark if it fades in.
; Clobbers: A, Y, ptr
load_palette:
    ldy #SCENE_PALETTE
    jsr scene_pointer
.ifdef OP_RECOLOR
    ldy #31
@copy:
    lda (ptr),y
    sta palette,y
    dey
    bpl @copy
.else
    lda ptr
    sta palette
    lda ptr + 1
    sta palette + 1
.endif
.if USES_FADES
    ldy #SCENE_FADE
    lda (scene_record),y
    sta darkness
    lda #FADE_FRAMES + 1        ; the picture of the frame that enters the scene counts once too
    sta fade_timer
.endif
    lda #1
    sta palette_dirty
    rts

colour_index = t0

; Clobbers: A, X, Y, colour_index
queue_palette:
    lda #3 + 32
    jsr reserve_queue
    lda #>PALETTES
    sta queue,x
    lda #32
    sta queue + 2,x
    ldy #0
    sty palette_dirty
    tya
    sta queue + 1,x
@colour:
    sty colour_index
    tya
    and #3
    bne @own
    tay                         ; the backdrop is mirrored in the first of every four
@own:
.ifdef OP_RECOLOR
    lda palette,y
.else
    lda (palette),y
.endif
    sec
    sbc darkness
    bcc @black
    cmp #FORBIDDEN_BLACK
    bne @store
@black:
    lda #BLACK
@store:
    sta queue + 3,x
    inx
    ldy colour_index
    iny
    cpy #32
    bne @colour
    rts

.if USES_FADES
; Darkens the picture to black, over several video frames.
; Clobbers: A, X, Y, colour_index
fade_out:
    lda darkness
    cmp #DARKEST
    bcs @done
    adc #FADE_STEP
    sta darkness
    jsr queue_palette
    .repeat FADE_FRAMES
        jsr upload_queue
    .endrepeat
    jmp fade_out
@done:
    rts

; One frame of fading in, if the picture is still dark.
; Clobbers: A
fade_in:
    lda darkness
    beq faded
    dec fade_timer
    bne faded
    sec
    sbc #FADE_STEP
    bcs set_darkness            ; always
; Shows the picture at full brightness.
; Clobbers: A
end_fade:
    lda #0
set_darkness:
    sta darkness
    lda #FADE_FRAMES
    sta fade_timer
    sta palette_dirty
faded:
    rts
.endif

last_entry = t0
art_colour = t1

.ifdef OP_RECOLOR
; vm/operands.inc states the contract of a handler.
op_recolor:
    address_operand last_entry  ; the layer's last entry, and the art's colour
    sty pc
    visit_scene
    ldy #SCENE_PALETTE
    jsr scene_pointer
    ldy last_entry
    ldx #16
    stx palette_dirty
@entry:
    lda (ptr),y
    cmp art_colour
    bne @next
    lda acc
    sta palette,y
@next:
    dey
    dex
    bne @entry
    end_visit
    ldy pc
    jmp next_op
.endif
