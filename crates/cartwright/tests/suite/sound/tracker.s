; The bones of a tracker's player, for an NSF whose init is at $8000 and whose play follows it.
; A row passes each time that adding TEMPO to a 16-bit clock carries. The first pattern is an intro.

clock   = 0
row     = 2
place   = 3                     ; in the order
pattern = 4

ROWS = 8

init:
    rts
play:
    lda clock
    clc
    adc #<TEMPO
    sta clock
    lda clock + 1
    adc #>TEMPO
    sta clock + 1
    bcc done
    ldy row
    bne note
    ldx place
    cpx #order_end - order
    bne open
    ldx #3
open:
    lda order,x
    sta pattern
    lda order + 1,x
    sta pattern + 1
    lda order + 2,x
    sta $4000
    inx
    inx
    inx
    stx place
note:
    lda (pattern),y
    sta $4002
    lda #0
    sta $4003
    iny
    tya
    and #ROWS - 1
    sta row
done:
    rts

order:                          ; a pattern, and its duty and volume
    .byte <intro, >intro, $3F
    .byte <verse, >verse, $BF
    .byte <verse, >verse, $B8
    .byte <refrain, >refrain, $7F
order_end:

intro:   .byte 250, 200, 250, 200, 250, 200, 250, 190
verse:   .byte 100, 130, 160, 130, 100, 160, 190, 220
refrain: .byte 60, 80, 60, 110, 60, 140, 60, 170
