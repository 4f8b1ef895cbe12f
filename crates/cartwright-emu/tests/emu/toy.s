; The NMI of `roms::toy`.
    lda #2
    sta $4014
    inc $10
    lda #1
    sta $4016
    lsr
    sta $4016
    ldx #8
:   lda $4016
    lsr
    rol $11
    lda $4017
    lsr
    rol $12
    dex
    bne :-
    lda $11
    and #$01
    clc
    adc $13
    sta $13
    sta $0203
    lda #99
    sta $0200
    lda #1
    sta $0201
    sta $4015
    lda #0
    sta $0202
    lda $11
    and #$10
    beq :+
    lda $10
    clc
    adc $14
    sta $14
:   ldx #$B0
    bit $11
    bpl :+
    ldx #$BC
    lda #PERIOD
    sta $4002
    lda $15
    bne :+
    sta $4003                   ; only the first press starts the wave
    inc $15
:   stx $4000
