; Packed text. vm/operands.inc states the contract of every handler.
;
; A table of strings lists the address of each one's first page. A page starts with the address of
; the next, high byte first, or with one 0 if it is the last. Then come its codes: a font's frame,
; TEXT_NEW_LINE, TEXT_END, or a pair. A pair stands for the code in pair_first, which is never a pair,
; and then for whatever the code in pair_rest stands for. So reading needs no stack.

; Out:      A = the next code
; Clobbers: Y
.macro next_code
    ldy #0
    lda (text_next),y
    inc text_next
    bne :+
    inc text_next + 1
:
.endmacro

; Out:      A = the next frame or mark
; Clobbers: Y
; Cycles:   at most 46
.macro next_character
    lda text_pending
    cmp #TEXT_NOTHING
    bne :+
    next_code
    cmp #TEXT_FIRST_PAIR
    bcc :+
    tay
    lda pair_rest - TEXT_FIRST_PAIR,y
    sta text_pending
    lda pair_first - TEXT_FIRST_PAIR,y
    bcs :++                     ; always
:   ldy #TEXT_NOTHING
    sty text_pending
:
.endmacro

; Maps the text until pop_bank.
; Clobbers: A
.macro visit_text
    .if BANKED
        push_bank
        lda text_bank
        use_bank
    .endif
.endmacro

; Reads a table's address and bank, and pulls a page's number and then a string's.
; Out:      text_next and text_pending are at the start of that page, or of the string's last
.macro open_page
    address_operand ptr
    operand
    sta text_bank
    sty pc
    pla
    tax
    pla
    tay
    visit_text
    tya
    jsr find_page
    pop_bank
    ldy pc
.endmacro

.ifdef OP_PRINT
op_print:
    open_page
    jsr read_tileset
    address_operand box_width
    operand
    sta box_blank
    sty box_saved_pc
@line:
    lda box_width
    jsr open_row
    visit_text
    lda text_pending
    cmp #TEXT_NOTHING
    bne @code
@next:
    next_code
@code:
    cmp #TEXT_NEW_LINE
    bcs @pair_or_mark
    sta queue + 3,x
    inx
    bne @next                   ; always
@pair_or_mark:
    ldy #TEXT_NOTHING
    cmp #TEXT_FIRST_PAIR
    bcc @line_ends
    tay
    lda pair_first - TEXT_FIRST_PAIR,y
    cmp #TEXT_NEW_LINE
    bcs @ends_in_pair
    sta queue + 3,x
    inx
    lda pair_rest - TEXT_FIRST_PAIR,y
    bcc @code                   ; always
@ends_in_pair:
    pha
    lda pair_rest - TEXT_FIRST_PAIR,y
    tay
    pla
@line_ends:
    cmp #TEXT_NEW_LINE
    beq @pad
    tay                         ; the lines that are left end at once too
@pad:
    sty text_pending
    txa
    eor #$FF
    sec
    adc z:row_start
    clc
    adc box_width
    sta tiles_left
    pop_bank
    jsr pad_row
    lda #1
    jsr count_rows
    adc pen_y
    sta pen_y
    dec box_lines
    jne @line
    ldy box_saved_pc
    jmp next_op
.endif

.ifdef OP_TYPEWRITE
op_typewrite:
    open_page
    lda pen_x
    sta typing_column
    sta typing_left
    lda pen_y
    sta typing_row
    lda acc
    sta typing_delay
    lda #0
    sta typing_cleared
    operand
    jmp begin_activity

; Clears a line of the box or, once all are clear, types a character.
; In:       A = font, the box_ bytes, and a typewriter's state in `plan`
; Out:      C set if the page is over, or else typing_timer = the frames until it is to be called again
; Clobbers: A, X, Y, ptr, source, pc, tiles_left
type_on:
    jsr find_tileset
    lda typing_cleared
    cmp box_lines
    bcs @character
    jsr count_rows
    adc typing_row
    sta pen_y
    inc typing_cleared
    lda typing_left
    sta pen_x
    lda box_width
    jsr open_row
    jsr pad_row
    lda #1
    jmp @wait
@new_line:
    lda typing_left
    sta typing_column
    lda #1
    jsr count_rows
    adc typing_row
    sta typing_row
@character:
    visit_text
    next_character
    tay
    pop_bank
    cpy #TEXT_NEW_LINE
    beq @new_line
    bcs @done
    lda typing_column
    inc typing_column
    sta pen_x
    lda typing_row
    sta pen_y
    lda #1
    jsr open_row
    tya
    sta queue + 3,x
    inx
    jsr look_up_row
    lda typing_delay
@wait:
    sta typing_timer
    clc
@done:
    rts
.endif

; In:       ptr = a table, A = a string, X = a page
; Out:      text_next, text_pending
; Clobbers: A, X, Y, ptr
.ifref find_page
find_page:
    asl a
    tay
    bcc @string
    inc ptr + 1
@string:
    lda (ptr),y
    sta text_next
    iny
    lda (ptr),y
    sta text_next + 1
@page:
    ldy #0
    lda (text_next),y
    beq @found
    iny
    cpx #0
    beq @found
    dex
    pha
    lda (text_next),y
    sta text_next
    pla
    sta text_next + 1
    bne @page                   ; always
@found:
    tya
    sec                         ; the header is one byte more than Y
    adc text_next
    sta text_next
    bcc @ready
    inc text_next + 1
@ready:
    lda #TEXT_NOTHING
    sta text_pending
    rts

; Fills the rest of the open row with spaces, and looks it up.
; In:       X = the row's position in the queue
; Clobbers: A, X, Y
pad_row:
    lda box_blank
    ldy tiles_left
    beq @full
@space:
    sta queue + 3,x
    inx
    dey
    bne @space
@full:
    jmp look_up_row

; In:       A = lines of the font last found
; Out:      A = rows of tiles, C clear
count_rows:
    clc
.if TALL_FONTS
    bit font_is_tall
    bpl @short
    asl a
@short:
.endif
    rts
.endif
