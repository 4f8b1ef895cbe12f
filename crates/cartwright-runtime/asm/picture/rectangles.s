; Rectangles of 8x8 frames whose numbers lie in RAM or ROM. vm/operands.inc states the contract of
; every handler.

rectangle_from   = plan + 0
rectangle_width  = plan + 2
rectangle_rows   = plan + 3
rectangle_stride = plan + 4
rectangle_last   = plan + 5     ; the tileset's last frame
rectangle_mask   = plan + 6     ; the bits of a value that are the frame
rectangle_page   = plan + 7     ; in a long table, which 256 entries are being read
rectangle_entry  = plan + 8     ; and where in them
entries_bank     = plan + 9
entries_high     = plan + 10

.macro read_rectangle
    jsr read_tileset
    address_operand rectangle_from
    address_operand rectangle_width
    address_operand rectangle_stride
    operand
    sta rectangle_mask
    sty pc
.endmacro

; Adds the value in A to the open row.
.macro put_value
    and rectangle_mask
    cmp rectangle_last
    bcc :+
    lda rectangle_last
:   sta queue + 3,x
    inx
.endmacro

; Moves `first` on by a row, and goes to `again` unless that was the last.
.macro finish_rectangle_row first, again
    jsr look_up_row
    lda first
    clc
    adc rectangle_stride
    sta first
    bcc :+
    inc first + 1
:   inc pen_y
    dec rectangle_rows
    bne again
    ldy pc
    jmp next_op
.endmacro

.ifdef OP_DRAW_TILES
; Cycles:   52 a tile and about 130 a row, besides the waits for vblank
op_draw_tiles:
    read_rectangle
    lda rectangle_from
    clc
    adc acc
    sta ptr
    lda rectangle_from + 1
    adc acc + 1
    sta ptr + 1
@row:
    lda rectangle_width
    jsr open_row
    ldy #0
@tile:
    lda (ptr),y
    put_value
    iny
    cpy rectangle_width
    bne @tile
    finish_rectangle_row ptr, @row
.endif

.ifdef OP_DRAW_LONG_TILES
; The operand lists an address and a bank for each 256 entries, as board/tables.s describes.
op_draw_long_tiles:
    read_rectangle
@row:
    lda rectangle_width
    jsr open_row
    lda acc + 1
    sta rectangle_page
    lda acc
    sta rectangle_entry
@page:
    jsr find_entries
    push_bank
    tya
    use_bank
    ldy rectangle_entry
@tile:
    lda (ptr),y
    put_value
    dec tiles_left
    beq @read
    iny
    bne @tile
@read:
    pop_bank
    sty rectangle_entry
    inc rectangle_page
    lda tiles_left
    bne @page
    finish_rectangle_row acc, @row

; Out:      ptr = the entries of rectangle_page, Y = their bank
; Clobbers: A
find_entries:
    lda rectangle_from
    ldy rectangle_from + 1
    .repeat 3
        clc
        adc rectangle_page
        bcc :+
        iny
    :
    .endrepeat
    sta ptr
    sty ptr + 1
    ldy #2
    lda (ptr),y
    sta entries_bank
    dey
    lda (ptr),y
    sta entries_high
    dey
    lda (ptr),y
    sta ptr
    lda entries_high
    sta ptr + 1
    ldy entries_bank
    rts
.endif
