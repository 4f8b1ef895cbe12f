; What all drawing on the background shares: finding a tileset, and starting a row of its tiles.
;
; A tileset's number has TALL_FONT set where it is drawn as 8x16 characters. A row of those is two
; entries of the queue.

row_start = t0                  ; where the open row is in the queue

; Adds a frame of the tileset at `source` to the open row.
; In:       A = frame, X = the row's position in the queue
; Out:      Z set if the row is full; if not, X moved on
; Clobbers: A, pc
.ifref put_glyph
put_glyph:
.if ROAMS || TALL_FONTS
    sta queue + 3,x
    inx
    dec tiles_left
    bne @done
    sty pc
    jsr look_up_row
    ldy pc
    lda #0
@done:
    rts
.else
    sty pc
    tay
    lda (source),y
    sta queue + 3,x
    ldy pc
    inx
    dec tiles_left
    rts
.endif
.endif

; Turns a row that is full of frames into their tiles. Done at the end, it switches banks just once.
; In:       X = one past the row's last position in the queue, source = the tileset
; Clobbers: A, X, Y
; Cycles:   23 a tile
.ifref look_up_row
look_up_row:
    visit_scene
.if TALL_FONTS
    bit font_is_tall
    bpl @frame
@character:
    dex
    lda queue + 3,x
    asl a
    tay
    lda (source),y
    sta queue + 3,x
    iny
    lda (source),y
    dec lower_end
    ldy lower_end
    sta queue + 3,y
    cpx row_start
    bne @character
    beq @done                   ; always
.endif
@frame:
    dex
    ldy queue + 3,x
    lda (source),y
    sta queue + 3,x
    cpx row_start
    bne @frame
@done:
    end_visit
    rts
.endif

; Reads a tileset operand.
; Out:      source = the scene's table for it, which only visit_scene is sure to map
; Clobbers: A, X, ptr, pc
.ifref read_tileset
read_tileset:
    operand
.endif
; The same for the tileset in A.
.if .referenced(read_tileset) || .referenced(find_tileset)
find_tileset:
    sty pc
.if TALL_FONTS
    sta font_is_tall
.endif
    asl a
    tax
.if OWN_PALETTES
    ldy scene
    lda tileset_palettes_lo,y
    sta ptr
    lda tileset_palettes_hi,y
    sta ptr + 1
    txa
    lsr a
    tay
    lda (ptr),y
    sta row_palette
    lda #$FF
    sta painted_row
.endif
    visit_scene
    ldy #SCENE_TILESETS
    jsr scene_pointer
    txa
    tay
    lda (ptr),y
    sta source
    iny
    lda (ptr),y
    sta source + 1
    end_visit
    ldy pc
    rts

; Starts a queue entry at the pen.
; In:       A = tiles
; Out:      the tiles go from queue + 3,x; tiles_left = A
; Clobbers: A
open_row:
    sta tiles_left
.if OWN_PALETTES
    jsr paint_row
    .if TALL_FONTS
        bit font_is_tall
        bpl @painted
        inc pen_y
        jsr paint_row
        dec pen_y
    @painted:
    .endif
    lda tiles_left
.endif
    clc
    adc #ROW_HEADER_BYTES
.if TALL_FONTS
    bit font_is_tall
    bpl @one_entry
    sta lower_end
    asl a
    jsr reserve_queue
    stx row_start
    txa
    clc
    adc lower_end
    tax
    adc tiles_left
    sta lower_end
    inc pen_y
    jsr @address
    dec pen_y
    ldx row_start
    jmp @address
@one_entry:
.endif
    jsr reserve_queue
.ifref look_up_row
    stx row_start
.endif
@address:
    lda tiles_left
    sta queue + 2,x
    lda pen_y
    lsr a
    lsr a
    lsr a
    ora #>NAMETABLE
    sta queue,x
    lda pen_y
    .repeat 5
        asl a
    .endrepeat
    ora pen_x
    sta queue + 1,x
.if STATUS_BARS
    jmp move_row_to_bar
.else
    rts
.endif
.endif

; Gives row_palette to the 16x16 areas under `tiles_left` tiles from the pen, unless the tileset has
; no palette of its own or the row above has just done so.
; Clobbers: A, X
.ifref paint_row
paint_row:
    lda row_palette
    cmp #NO_OWN_PALETTE
    beq @done
    lda pen_y
    lsr a
    cmp painted_row
    beq @done
    sta painted_row
    lda pen_x
    sec
    adc tiles_left
    lsr a
    sta paint_end
    lda pen_x
    lsr a
    sta paint_column
@byte:
    lda #ATTRIBUTE_ENTRY_BYTES + ATTRIBUTE_REREAD_BYTES
    jsr reserve_queue
    lda #ATTRIBUTE_ENTRY
    sta queue,x
    lda painted_row
    and #%00001110
    asl a
    asl a
    ora #<ATTRIBUTES
    sta queue + 1,x
    lda paint_column
    inc paint_column
    lsr a
    ora queue + 1,x
    sta queue + 1,x
    lda #%11001100              ; the areas on the right of a byte
    bcs @columns
    lda paint_column
    cmp paint_end
    lda #%00110011
    bcs @columns
    inc paint_column
    lda #%11111111
@columns:
    sta queue + 2,x
    lda painted_row
    lsr a
    lda #%00001111              ; the upper areas
    bcc @rows
    lda #%11110000
@rows:
    and queue + 2,x
    sta queue + 2,x
    and row_palette
    sta queue + 3,x
    lda queue + 2,x
    eor #$FF
    sta queue + 2,x
    lda paint_column
    cmp paint_end
    bcc @byte
@done:
    rts
.endif
