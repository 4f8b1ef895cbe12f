; Grids. A cell is the byte at 16 * y + x. vm/operands.inc states the contract of every handler.

.ifdef OP_CELL_INDEX
op_cell_index:
    lda acc
    .repeat 4
        asl a
    .endrepeat
    ora arg
    result
.endif

.ifdef OP_SET_CELL
op_set_cell:
    point_at_item index
    lda (ptr,x)
    and #<~CELL_VALUE
    ora acc
    sta (ptr,x)
    jmp next_op
.endif

.ifdef OP_LOAD_GRID
op_load_grid:
    address_operand ptr
    address_operand source
    operand
    sty pc
    tax
@pair:                          ; two cells to a byte, from the last
    dex
    txa
    tay
    lda (source),y
    pha
    txa
    asl a
    tay
    pla
    pha
    and #CELL_VALUE
    sta (ptr),y
    iny
    pla
    .repeat 4
        lsr a
    .endrepeat
    sta (ptr),y
    txa
    bne @pair
    ldy pc
    jmp next_op
.endif

.ifdef OP_FLOOD_START
op_flood_start:
    operand
    sta flood_keep
    jsr call_flood
    lda #1
    jmp sleep

op_flood_step:
    jsr call_flood
    jcs next_op
    dey                         ; runs this instruction again next frame
    dey
    dey
    lda #1
    jmp sleep

; Calls the routine in the address operand, one of a grid's two from objects/flood.inc.
; Out:      C as the routine left it
; Clobbers: A, X, scratch
call_flood:
    address_operand ptr
    sty pc
    jsr @routine
    ldy pc
    rts
@routine:
    jmp (ptr)
.endif

.ifref bit_masks
bit_masks:
    .byte $01, $02, $04, $08, $10, $20, $40, $80
.endif
