; Entering a world, and the rest of this folder.

; Takes up the scene's world, if it is one, and draws the view. Rendering is off.
; Clobbers: A, X, Y, ptr, source, scratch, plan
enter_world:
    ldx scene
    lda world_records_lo,x
    sta ptr
    lda world_records_hi,x
    sta ptr + 1
    ldy #WORLD_TABLE_BYTES + WORLD_RECORD_BYTES - 1
@field:
    lda (ptr),y
    sta a:world - WORLD_TABLE_BYTES,y
    dey
    cpy #WORLD_TABLE_BYTES
    bcs @field
@table:
    lda (ptr),y
    sta a:world_tables,y
    dey
    bpl @table
    lda #0
    ldy #3
@corner:
    sta a:camera,y
    sta a:drawn,y
    sta a:probe,y
    dey
    bpl @corner
    sta scroll_x
    sta scroll_y
    sta slide_speed
.if WALL_PAGES && BANKED && MMC3
    prepare_to_peek
.endif
.if CHANGED_CELLS > 0
    jsr forget_changes
.endif
.if SLEEPERS > 0
    jsr put_all_to_bed
.endif
.if STATUS_BARS
    jsr load_bar
.endif
    lda ring_lines
    beq @done
    sta chunk_y                 ; no row of chunks has this number
    push_bank
    jsr open_chunk
.if !MANY_SETS
    jsr open_set
.endif
    pop_bank
    jmp redraw_view
@done:
    rts

; Runs a routine of the runtime for a script. vm/operands.inc states the contract of a handler.
; The routine is given X = self and A = acc, and keeps pc.
.ifdef OP_CALL_ROUTINE
op_call_routine:
    address_operand ptr
    sty pc
    ldx self
    lda acc
    jsr @routine
    ldy pc
    jmp next_op
@routine:
    jmp (ptr)
.endif

.include "world/camera.s"
.include "world/waking.s"
.include "world/walls.s"
.include "world/wall_changes.s"
.include "world/changes.s"
.include "world/scroll.s"
.include "world/strips.s"
.include "world/colours.s"
.include "world/cells.s"
.include "world/vblank.s"
.include "world/bar.s"
.include "world/sprites.s"
.include "world/objects.s"

.ifref single_bits
single_bits:
    .byte 1, 2, 4, 8, 16, 32, 64, 128
.endif
