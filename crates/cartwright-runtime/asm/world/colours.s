; The palettes of the strips. `colours` is a copy of both attribute tables, as 8 rows of 16 bytes.

ring_line   = t0
blocks_left = t1
upper_mask  = t2                ; of the blocks of a column
lower_mask  = t4
lines_above = t5                ; those of the ring before the column's first block

; In:       A = a line of the ring; probe_x
; Out:      X = that block's place in `colours`, colour_mask = its bits there, C clear
; Clobbers: A, ring_line
locate_colour:
    sta ring_line
    and #16
    lsr a
    lsr a
    lsr a
    tax
    lda probe_x
    and #16
    beq @left
    inx
@left:
    lda @masks,x
    sta colour_mask
    lda probe_x + 1
    lsr a
    lda probe_x
    ror a
    .repeat 3
        lsr a
    .endrepeat
    eor ring_line
    and #$1F
    eor ring_line
    lsr a
    tax
    clc
    rts
@masks:
    .byte $03, $0C, $30, $C0

; Readies the palettes of the blocks that add_column has just read.
; Clobbers: A, X, Y, scratch
; Cycles:   about 200, and 35 a block
add_colour_column:
    lda probe_x
    and #16
    beq @left
    lda #$03 ^ $0C
@left:
    eor #$03
    sta upper_mask
    .repeat 4
        asl a
    .endrepeat
    sta lower_mask
    lda colour_slack
    clc
    adc drawn_y
    eor probe_y
    and #16
    lsr a
    lsr a
    lsr a
    tay
    lda colour_slack
    jsr wrap_ring
    and #$F0
    sta lines_above
    jsr locate_colour
    lda ring_lines
    sec
    sbc lines_above
    jsr @paint
    txa
    and #15
    tax
    stx colour_column
    lda upper_mask
    sta colour_mask
    lda lines_above
    beq @painted
    jsr @paint
@painted:
    note_strip STRIP_COLOUR_COLUMN, COLOUR_COLUMN_BYTES
    rts

; Paints A lines' worth of blocks, downward from the one at X and colour_mask.
@paint:
    .repeat 4
        lsr a                   ; leaves C clear
    .endrepeat
    sta blocks_left
    lda colour_mask
    and #$0F
    beq @lower
@upper:
    lda strip_colours,y
    paint_area upper_mask
    iny
    iny
    dec blocks_left
    beq @done
@lower:
    lda strip_colours,y
    paint_area lower_mask
    iny
    iny
    txa
    adc #16
    tax
    dec blocks_left
    bne @upper
@done:
    rts

; Readies a row of palettes. It paints whole pairs of blocks, so one block outside the view gets any
; palette; that is painted again before it is seen.
; In:       A = lines below drawn_y
; Clobbers: A, X, Y, scratch, probe
add_colour_row:
    jsr aim_at_row
    read_blocks READ_COLOURS, row_tiles, ROW_TILES, probe_x, 1
    jsr finish_row
    jsr locate_colour
    txa
    and #$70
    sta colour_row
    ldy #0
    lda colour_mask
    and #$33
    beq @starts_on_right
    ldy #2
@starts_on_right:
    lda #$0F
    cmp colour_mask
    bcs @upper
    lda #$F0
@upper:
    sta colour_mask
@pair:
    lda strip_colours - 2,y
    eor strip_colours,y
    and #$33
    eor strip_colours,y
    paint_area colour_mask
    inx
    txa
    and #15
    ora colour_row
    tax
    .repeat 4
        iny
    .endrepeat
    cpy #ROW_TILES + 2
    bcc @pair
    note_strip STRIP_COLOUR_ROW, COLOUR_ROW_BYTES
    rts
