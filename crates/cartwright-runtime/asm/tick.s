; One frame of the game, in the order that docs/actions.md gives.

.include "fast_forward.inc"

; The main loop. It is all jumps, so the stack is empty whenever an object starts its turn.
tick_begin:
.if PADS > 0
    jsr read_pads
.endif
    inc frame
    bne @counted
    inc frame + 1
@counted:
    ldx next_object
    dispatch_object

objects_done:
.if HAS_WORLD
    jmp tend_world
world_tended:
.endif
    use_scene_bank
.if FINISHES_FRAMES
    jsr finish_frame
.endif
    lda born_head
    beq @joined
    jsr join_newborns
@joined:
    commit_changes
.if USES_SAVES
    lda save_request
    beq @saved
    jsr serve_save_request
@saved:
.endif
    run_clocks
.if USES_GAME_OVER
    lda outcome
    .if USES_FAST_FORWARD
        jne game_over           ; its hooks can put it out of a branch's reach
    .else
        bne game_over
    .endif
.endif
.if USES_ENTER_SCENE
    ldx next_scene
    beq draw_tick
    dex
    lda #0
    sta status
    txa
    jmp change_scene
.endif

draw_tick:
    skip_picture_if_ahead
    jsr draw_sprites
.if ANIMATES_TILES
    jsr animate_tiles
.endif
.if USES_FADES
    jsr fade_in
.endif
    lda palette_dirty
    beq @drawn
    jsr queue_palette
@drawn:
.if HAS_WORLD
    jsr scroll_world
.endif
    lda frame
    sta finished
    lda #UPLOAD_TICK
    sta upload
    allow_ticks_ahead
tick_done:
    nop                         ; sets the label apart from the loop, for tools that watch it
    run_ahead
idle:
    lda upload
    bne idle
    draw_skipped_picture
    sta loading
.if USES_GAME_OVER
    lda outcome
    bne halted
.endif
    jmp tick_begin

.if USES_GAME_OVER
halted:
    jmp halted

; Enters the outcome's scene, or else draws the last picture.
; In:       A = outcome
game_over:
    ldx #SCENE_ON_WON
    cmp #LOST
    bcc @decided
    ldx #SCENE_ON_LOST
    lda #LOST
@decided:
    sta status
    txa
    cmp #NO_SCENE
    jne change_scene
.if USES_FADES
    jsr end_fade
.endif
    jmp draw_tick
.endif

; Finds collisions, and frees the slots of the objects that despawned.
; Clobbers: A, X, Y, scratch
finish_frame:
    jmp (scene_finish)

; Fills the shadow OAM.
; Clobbers: A, X, Y, scratch, plan, ptr
draw_sprites:
    jmp (scene_draw)
