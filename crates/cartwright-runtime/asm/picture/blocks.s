; Screens that are stored as 16x16 blocks. Such a screen starts with BLOCK_SCREEN, the address of its
; set of blocks and their count (0 for 256); its 240 block numbers follow, packed as picture/screen.s
; describes. The set is five arrays: the four corners' tiles, row by row, then the palettes.

block_arrays = plan + 0         ; five pointers
block_row    = t2

; Rendering must be off.
; In:       ptr = a screen of either form
; Clobbers: A, X, Y, ptr, plan, run_left, block_row, oam
load_screen:
    ldy #0
    lda (ptr),y
    cmp #BLOCK_SCREEN
    jne unpack_screen
    iny
    lda (ptr),y
    sta block_arrays
    iny
    lda (ptr),y
    sta block_arrays + 1
    iny
    ldx #0
@array:
    lda (ptr),y
    sec
    sbc #1
    sec
    adc block_arrays,x
    sta block_arrays + 2,x
    lda block_arrays + 1,x
    adc #0
    sta block_arrays + 3,x
    inx
    inx
    cpx #8
    bne @array
    lda ptr
    adc #3                      ; the comparison set C
    sta ptr
    bcc @numbers
    inc ptr + 1
@numbers:
    jsr unpack_screen           ; leaves them in oam; what it wrote to the PPU is drawn over
    lda #>NAMETABLE
    sta PPUADDR
    ldx #0
    stx PPUADDR

@row:
    stx block_row
    .repeat 2, half
        ldx block_row
    :   ldy oam,x
        .repeat 2, side
            lda (block_arrays + 4 * half + 2 * side),y
            sta PPUDATA
        .endrepeat
        inx
        txa
        and #15
        bne :-
    .endrepeat
    cpx #240
    bne @row

    ldx #0
@attribute:
    lda #0
    cpx #224                    ; the last row of attributes has no lower half
    bcs @upper
    ldy oam + 17,x
    jsr @shift_in
    ldy oam + 16,x
    jsr @shift_in
@upper:
    ldy oam + 1,x
    jsr @shift_in
    ldy oam,x
    jsr @shift_in
    sta PPUDATA
    inx
    inx
    txa
    and #15
    bne @attribute
    txa
    clc
    adc #16
    tax
    bne @attribute
    rts
@shift_in:
    asl a
    asl a
    ora (block_arrays + 8),y
    rts
