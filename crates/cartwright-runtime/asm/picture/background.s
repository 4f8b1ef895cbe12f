; Drawing on the background at pen_x, pen_y. vm/operands.inc states the contract of every handler.
;
; A scene has a table for each tileset that it uses: for each frame its tiles, row by row, and for a
; block (a frame whose sides are multiples of 16) its palette, repeated in all four bit pairs.

piece_width  = t1
piece_height = t2
rows_left    = t3
tiles_left   = t4
block_palette = t5

.ifdef OP_PEN
op_pen:
    address_operand pen_x
    jmp next_op
.endif

.ifdef OP_DRAW_RUN
op_draw_run:
    jsr read_tileset
    lda #32
    sec
    sbc pen_x
    cmp index
    bcc @clipped
    lda index
@clipped:
    cmp #0
    beq @done
    jsr open_row
    sty pc
    ldy acc
.if ROAMS
    visit_scene
    lda (source),y
    tay
    end_visit
    tya
.else
    lda (source),y
.endif
    ldy pc
@tile:
    sta queue + 3,x
    inx
    dec tiles_left
    bne @tile
@done:
    jmp next_op
.endif

.ifdef OP_TEXT
op_text:
    jsr read_tileset
    operand
    jsr open_row
@glyph:
    operand
.if ROAMS || TALL_FONTS
    sta queue + 3,x
    inx
    dec tiles_left
    bne @glyph
    sty pc
    jsr look_up_row
    ldy pc
.else
    jsr put_glyph
    bne @glyph
.endif
    jmp next_op
.endif

zero_glyph    = t1
number_pc     = t2
digit_value   = t3
low_remainder = t5

.ifdef OP_NUMBER
op_number:
    jsr read_tileset
    address_operand ptr         ; the font's frames for 0 to 9, then for a space
    operand
    sta zero_glyph              ; the glyph for a 0: SPACE_GLYPH until a digit has been drawn
    operand
    jsr open_row
    sty number_pc
@digit:
    ldy tiles_left
    lda #0
    sta digit_value
@subtract:
    lda acc
    sec
    sbc @powers_lo - 1,y
    sta low_remainder
    lda acc + 1
    sbc @powers_hi - 1,y
    bcc @counted
    sta acc + 1
    lda low_remainder
    sta acc
    inc digit_value
    bne @subtract               ; always
@counted:
    lda digit_value
    bne @significant
    dey
    bne @padding
@significant:
    ldy #0
    sty zero_glyph
@padding:
    ora zero_glyph
    tay
    lda (ptr),y
    jsr put_glyph
    bne @digit
    ldy number_pc
    jmp next_op
@powers_lo:
    .lobytes 1, 10, 100, 1000, 10000
@powers_hi:
    .hibytes 1, 10, 100, 1000, 10000
.endif

.ifdef OP_DRAW
op_draw:
    jsr draw_tiles
    ldy pc
    jmp next_op
.endif

attribute_column = t0
attribute_mask   = t3

.ifdef OP_DRAW_BLOCK
op_draw_block:
    jsr draw_tiles
    lsr piece_width
    lsr piece_height
    lsr pen_x
    lsr pen_y                   ; now in 16-pixel cells, and below the block
@row:
    dec pen_y
    ldy piece_width
@cell:
    dey
    lda #ATTRIBUTE_ENTRY_BYTES + ATTRIBUTE_REREAD_BYTES
    jsr reserve_queue
    lda #ATTRIBUTE_ENTRY
    sta queue,x
    tya
    clc
    adc pen_x
    lsr a
    sta attribute_column
    lda #%00000011
    bcc @left
    lda #%00001100
@left:
    sta attribute_mask
    lda pen_y
    lsr a
    bcc @upper
    .repeat 4
        asl attribute_mask
    .endrepeat
@upper:
    asl a
    asl a
    asl a
    ora attribute_column
    ora #<ATTRIBUTES
    sta queue + 1,x
    lda attribute_mask
    eor #$FF
    sta queue + 2,x
    lda attribute_mask
    and block_palette
    sta queue + 3,x
    tya
    bne @cell
    dec piece_height
    bne @row
    ldy pc
    jmp next_op
.endif

; Reads a tileset, its frames' width and height, and their size in bytes; then draws frame `acc`.
; Out:      block_palette = the byte after its tiles, pen_y = the row below it, pc = the bytecode's offset
; Clobbers: A, X, Y, acc, ptr, scratch
.ifref draw_tiles
draw_tiles:
    jsr read_tileset
    address_operand piece_width
    sta rows_left
    address_operand ptr
    sty pc
    visit_scene
@multiply:
    lsr acc
    bcc @double
    lda source
    clc
    adc ptr
    sta source
    lda source + 1
    adc ptr + 1
    sta source + 1
@double:
    asl ptr
    rol ptr + 1
    lda acc
    bne @multiply
@row:
    lda piece_width
    jsr open_row
    ldy #0
@tile:
    lda (source),y
    sta queue + 3,x
    inx
    iny
    cpy piece_width
    bne @tile
    tya
    clc
    adc source
    sta source
    bcc @next_row
    inc source + 1
@next_row:
    inc pen_y
    dec rows_left
    bne @row
    ldy #0
    lda (source),y
    sta block_palette
    end_visit
    rts
.endif
