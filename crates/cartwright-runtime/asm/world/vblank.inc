; What the NMI does for a world.

STRIP_COLUMN        = $80       ; bits of strips_built and strips_due
STRIP_ROW           = $40
STRIP_COLOUR_COLUMN = $01
STRIP_COLOUR_ROW    = $02

; What each part takes of a vblank, as bytes of the queue at 17 cycles each.
SCROLL_BYTES        = 2 + BAND_BYTES * STATUS_BARS
COLUMN_BYTES        = 25
ROW_BYTES           = 24
COLOUR_COLUMN_BYTES = 10
COLOUR_ROW_BYTES    = 11

MAPPER_LATCH  = $C000
MAPPER_RELOAD = $C001
MAPPER_IRQ_ON = $E001

; Makes the bands that the main thread last planned the ones to show, unless the picture is off.
; Clobbers: A
; Cycles:   at most 14
.macro take_up_bands
    lda ppu_mask
    beq :+
    lda planned_bands
:   sta shown_bands
.endmacro

; Starts the first band of the picture, and lets the others interrupt the rest of the NMI.
; It runs in every vblank, so the bar stands still when the game lags.
; Clobbers: A
; Cycles:   at most 87
.macro start_bands
    sta MAPPER_IRQ_OFF
    lda shown_bands
    beq :+
    stx band
    tax
    lda band_nametable,x
    sta PPUADDR
    lda band_y,x
    sta PPUSCROLL
    lda band_x,x
    sta PPUSCROLL
    lda band_address,x
    sta PPUADDR
    lda band_mask,x
    sta PPUMASK
    lda band_latch,x
    sta MAPPER_LATCH
    sta MAPPER_RELOAD
    sta MAPPER_IRQ_ON
    inx
    txa
    ldx band
    sta band
    cli
:
.endmacro
