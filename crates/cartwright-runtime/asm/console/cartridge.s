; The NES 2.0 header, the vectors and the tiles.

.segment "HEADER"
    .byte "NES", $1A
    .byte 2, CHR_BANKS          ; 32 KB of PRG
    .if CHR_BANKS > 1
        .byte $31, $08, $20     ; CNROM, submapper 2: with bus conflicts
    .else
        .byte $01, $08, $00     ; NROM
    .endif
    .byte 0, 0, 0               ; no cartridge RAM
    .byte 0                     ; made for NTSC
    .byte 0, 0
    .byte 1                     ; standard pads

.segment "VECTORS"
    .addr nmi, reset, irq

.segment "CHR"
    .incbin "game/tiles.chr"
