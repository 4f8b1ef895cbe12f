; The pads. Each has a byte in every pad_ array; A is bit 7 and Right is bit 0.

REPEAT_DELAY  = 16
REPEAT_PERIOD = 4

.if PADS > 0
; Out:      pad_held, pad_pressed, pad_repeated
; Clobbers: A, X, Y, t0
read_pads:
    ldx #1
    stx JOY1
    dex
    stx JOY1
@pad:
    lda #1                      ; reaches the carry after eight buttons
    sta t0
@button:
    lda JOY1,x
    and #%11                    ; bit 1 is a Famicom's plug-in pad
    cmp #1
    rol t0
    bcc @button

    lda t0
    eor pad_held,x
    beq @unchanged
    and t0
    sta pad_pressed,x
    ldy t0
    sty pad_held,x
    ldy #REPEAT_DELAY
    bne @restart                ; always
@unchanged:
    sta pad_pressed,x
    dec pad_timer,x
    bne @repeated
    lda t0
    ldy #REPEAT_PERIOD
@restart:
    sty pad_timer,x
@repeated:
    sta pad_repeated,x
.if PADS > 1
    inx
    cpx #PADS
    bne @pad
.endif
    rts
.endif
