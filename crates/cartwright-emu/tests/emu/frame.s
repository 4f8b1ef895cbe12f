; A correct NES program, with three places for a test's own code.
.segment "HEADER"
    .byte "NES", $1A, 1, 2, $30, $08, $20

.segment "CODE"
reset:
    sei
    ldx #$FF
    txs
    inx
    stx $2000
    stx $2001
    ; EARLY
    bit $2002
:   bit $2002
    bpl :-
    ldx #0
:   lda #0                      ; pages 0 and 2 only: the rest stays unwritten
    sta $00,x
    lda #$FF
    sta $0200,x
    inx
    bne :-
:   bit $2002
    bpl :-
    lda #$20
    sta $2006
    stx $2006
    txa
    ldy #8
:   sta $2007
    inx
    bne :-
    dey
    bne :-
:   bit $2002
    bpl :-
    lda #$3F
    sta $2006
    stx $2006
:   txa                         ; a blue backdrop, and white for every other colour
    and #3
    tay
    lda colours,y
    sta $2007
    inx
    cpx #32
    bne :-
    lda #2
    sta $4014
    lda #0
    sta $2005
    sta $2005
    lda #$80
    sta $2000
    lda #$1E
    sta $2001
    ; MAIN
forever:
    jmp forever

nmi:
    ; NMI
    rti

; Burns about 1,280 cycles for each count in Y.
delay:
    ldx #0
:   dex
    bne :-
    dey
    bne :-
    rts

colours:
    .byte $11, $30, $30, $30
banks:
    .byte 0, 1

.segment "VECTORS"
    .word nmi, reset, reset

.segment "TILES"
    .res 16, 0
    .res 16, $FF
