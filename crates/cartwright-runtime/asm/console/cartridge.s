; The NES 2.0 header, the vectors and the tiles.

.segment "HEADER"
    .byte "NES", $1A
    .byte PRG_BANKS, CHR_BANKS
    .if MMC3
        .byte $41 | USES_SAVES << 1, $08, $00
    .elseif UNROM
        .byte $21, $08, $20     ; submapper 2: with bus conflicts
    .elseif CNROM
        .byte $31, $08, $20     ; likewise
    .else
        .byte $01, $08, $00
    .endif
    .byte 0
    .byte $70 * USES_SAVES      ; 8 KB of battery RAM
    .byte $07 * UNROM           ; 8 KB of CHR RAM
    .byte 2                     ; for NTSC and PAL alike
    .byte 0, 0
    .byte 1                     ; standard pads

.segment "VECTORS"
.if MMC3
    .addr nmi, start_mmc3, irq
.else
    .addr nmi, reset, irq
.endif

.if CHR_BANKS > 0
.segment "CHR"
    .incbin "game/tiles.chr"
.endif
