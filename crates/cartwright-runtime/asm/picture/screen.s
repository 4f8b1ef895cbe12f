; Unpacks a screen: 960 tiles and 64 attribute bytes, as a series of commands.
;
;   $00           the end
;   $01 to $3F    that many bytes follow
;   $40 + n, b    n bytes that count up from b
;   $80 + n, p    n bytes copied from position p of the last 256 written

BLOCK_SCREEN = $80              ; a copy of nothing, which no packed screen starts with

run_left = t0

; Rendering must be off. The shadow OAM serves as the window.
; In:       ptr = the packed screen
; Clobbers: A, X, Y, ptr, run_left, oam
unpack_screen:
    lda #>NAMETABLE
    sta PPUADDR
; The same for any bytes, to the page whose number has just been written to PPUADDR.
unpack:
    ldx #0
    stx PPUADDR
@command:
    jsr @read
    beq @done
    bmi @copy
    cmp #$40
    bcs @count_up
    sta run_left
@literal:
    jsr @read
    jsr @write
    bne @literal
    beq @command                ; always
@count_up:
    and #$3F
    sta run_left
    jsr @read
    tay
@counting:
    tya
    iny
    jsr @write
    bne @counting
    beq @command                ; always
@copy:
    and #$7F
    sta run_left
    jsr @read
    tay
@copying:
    lda oam,y
    iny
    jsr @write
    bne @copying
    beq @command                ; always

@read:
    ldy #0
    lda (ptr),y
    inc ptr
    bne @flags
    inc ptr + 1
@flags:
    ora #0
@done:
    rts

@write:
    sta PPUDATA
    sta oam,x
    inx
    dec run_left
    rts
