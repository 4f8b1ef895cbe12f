; The mapper's start-up, and the routines behind board/banks.inc.

.if MMC3
.pushseg
.segment "START"
; Only the last 8 KB is sure to be mapped at power-on, so this lies there. It maps the first 16 KB
; at $8000, and leaves no register unset. Never returns.
start_mmc3:
    sei
    ldx #7
@register:
    stx MAPPER_SELECT
    txa
    and #1
    sta MAPPER_BANK
    dex
    bpl @register
    sta MAPPER_MIRRORING        ; A is 0: vertical, no cartridge RAM and no IRQ
    sta MAPPER_RAM
    sta MAPPER_IRQ_OFF
    jmp reset
.assert * - start_mmc3 = START_BYTES, error
.popseg
.endif

.if CNROM || UNROM
; These boards take a bank's number only where the ROM holds the same value.
bank_numbers:
    .repeat PRG_BANKS * UNROM + CHR_BANKS, number
        .byte number
    .endrepeat
.endif

.if BANKED
; `bank` changes first, so an interrupt that comes later puts back the new one.
; In:       A = a bank, or ALWAYS_MAPPED to change nothing
; Clobbers: A
; Cycles:   with the call, 18 if the bank is mapped already; else 66 on MMC3 and 37 on UNROM
switch_bank:
    cmp bank
    beq @done
    cmp #ALWAYS_MAPPED
    beq @done
    sta bank
.if MMC3
    asl a                       ; MMC3 counts in 8 KB
    sta bank_spare
    mapper_write #6, {lda bank_spare}
    inc bank_spare
    mapper_write #7, {lda bank_spare}
.else
    stx bank_spare
    tax
    sta bank_numbers,x
    ldx bank_spare
.endif
@done:
    rts

.if USES_SOUND
; In:       A = a bank, or ALWAYS_MAPPED
; Clobbers: A, X
map_unrecorded:
    tax
    bmi @done
.if MMC3
    asl a
    ldx #6
    stx MAPPER_SELECT
    sta MAPPER_BANK
    inx
    stx MAPPER_SELECT
    ora #1
    sta MAPPER_BANK
    restore_mapper_select
.else
    sta bank_numbers,x
.endif
@done:
    rts
.endif

.if FAR_DISPATCH
; Goes to the turn of the object in X.
dispatch_in_bank:
    use_scene_bank
    jmp (scene_dispatch)
.endif
.endif
