; Sends the strips that world/strips.s has readied.

DOWNWARD = %00000100            ; a bit of PPUCTRL

; Clobbers: A, X, Y
; Cycles:   at most 17 for each of the bytes that world/vblank.inc counts: 1,190 for all four strips
send_strips:
    bit strips_due
    jpl @no_column
    lda ppu_ctrl
    ora #DOWNWARD
    sta PPUCTRL
    ldy #0
    jsr send_run
    iny
    jsr send_run
    lda strips_due
    lsr a
    bcc @column_sent
    ldx colour_column
    ldy #>ATTRIBUTES
    cpx #8
    bcc @left
    ldy #>(ATTRIBUTES + $400)
@left:
    .repeat 4, row              ; going down 32 bytes skips four rows
        sty PPUADDR
        txa
        and #7
        ora #<ATTRIBUTES + 8 * row
        sta PPUADDR
        lda colours + 16 * row,x
        sta PPUDATA
        lda colours + 16 * (row + 4),x
        sta PPUDATA
    .endrepeat
@column_sent:
    lda ppu_ctrl
    sta PPUCTRL
@no_column:
    bit strips_due
    bvc @no_row
    ldy #2
    jsr send_run
    iny
    jsr send_run
@no_row:
    lda strips_due
    ldx #0
    stx strips_due
    and #STRIP_COLOUR_ROW
    bne send_colour_row
    rts

; In:       colour_row
; Clobbers: A, X, Y
; Cycles:   166
send_colour_row:
    lda colour_row
    tax
    lsr a
    ora #<ATTRIBUTES
    tay
    .repeat 2, table
        lda #>(ATTRIBUTES + $400 * table)
        sta PPUADDR
        sty PPUADDR
        .repeat 8, i
            lda colours + 8 * table + i,x
            sta PPUDATA
        .endrepeat
    .endrepeat
    rts

; Enters a row of 32 copies as far from its end as the run is long.
; In:       Y = the run's number
; Clobbers: A, X
; Cycles:   46, and 8 a tile
send_run:
    lda run_address_hi,y
    sta PPUADDR
    lda run_address_lo,y
    sta PPUADDR
    ldx run_end,y
    jump_by_table run_entry_lo, run_entry_hi
    .repeat 32, i
        lda a:strip_tiles - 32 + i,x
        sta PPUDATA
    .endrepeat
run_sent:
    rts
