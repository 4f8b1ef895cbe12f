; The pads. Each has a byte in every pad_ array; A is bit 7 and Right is bit 0.

REPEAT_DELAY  = 16
REPEAT_PERIOD = 4

pad_buttons = t0

; Out:      X = 0
.macro latch_pads
    ldx #1
    stx JOY1
    dex
    stx JOY1
.endmacro

; In:       X = pad
; Out:      pad_buttons = its buttons
; Clobbers: A
.macro shift_buttons
    lda #1                      ; reaches the carry after eight buttons
    sta pad_buttons
:   lda JOY1,x
    and #%11                    ; bit 1 is a Famicom's plug-in pad
    cmp #1
    rol pad_buttons
    bcc :-
.endmacro

.if PADS > 0
; Out:      pad_held, pad_pressed, pad_repeated
; Clobbers: A, X, Y, pad_buttons
read_pads:
.if USES_SAMPLES
    ; A sample's fetch can make a pad skip a button. Fetches are over 400 cycles apart, and two
    ; readings take 300, so two that agree are right.
    ldx #0
@pad:
    jsr read_pad
@again:
    ldy pad_buttons
    jsr read_pad
    cpy pad_buttons
    bne @again
.else
    latch_pads
@pad:
    shift_buttons
.endif

    lda pad_buttons
    eor pad_held,x
    beq @unchanged
    and pad_buttons
    sta pad_pressed,x
    ldy pad_buttons
    sty pad_held,x
    ldy #REPEAT_DELAY
    bne @restart                ; always
@unchanged:
    sta pad_pressed,x
    dec pad_timer,x
    bne @repeated
    lda pad_buttons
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

.if USES_SAMPLES
; In:       X = pad
; Out:      pad_buttons = its buttons
; Clobbers: A
read_pad:
    lda #1
    sta JOY1
    lsr
    sta JOY1
    shift_buttons
    rts
.endif
.endif
