; Plays envelopes. The APU is written only when a step begins.

; Advances a channel's envelope by a sixtieth of a second.
; In:       X = channel
; Clobbers: A, Y, sound_pointer, sound_period
.proc sound_step_envelope
    lda sound_step,x
    cmp #SOUND_STEP_FRAME
    bcc due
    sbc #SOUND_STEP_FRAME
    sta sound_step,x
holding:
    rts
due:
    lda sound_envelope_low,x
    sta sound_pointer
    lda sound_envelope_high,x
    beq holding
    ; falls through
.endproc

; Runs an envelope's commands up to its next step, and plays that.
; In:       X = channel, sound_pointer = the envelope's low byte, A = its high byte
; Clobbers: A, Y, sound_pointer, sound_period
.proc sound_read_envelope
    sta sound_pointer + 1
    ldy #0
read:
    lda (sound_pointer),y
    iny
    cmp #SOUND_HOLD
    bcc sound_begin_step
    beq hold
    cmp #SOUND_DETUNE
    beq detune
    bcc flow
    sbc #SOUND_BEND
    clc
    adc sound_pitch,x
    sta sound_pitch,x
    jmp read
detune:
    lda (sound_pointer),y
    iny
    sta sound_detune,x
    bcs read                        ; always
flow:
    cmp #SOUND_HAND_BACK
    beq sound_hand_back
    lda (sound_pointer),y
    sta sound_period
    iny
    lda (sound_pointer),y
    ldy sound_period
    sty sound_pointer
    bcs sound_read_envelope         ; always
hold:
    lda #0
    sta sound_envelope_high,x
    rts
.endproc

; Writes a step to the APU.
; In:       X = channel, A = the step, sound_pointer + Y = the byte after it, C clear
; Clobbers: A, Y, sound_period
.proc sound_begin_step
    sta sound_step,x
    tya
    adc sound_pointer
    sta sound_envelope_low,x
    lda sound_pointer + 1
    adc #0
    sta sound_envelope_high,x

    lda sound_step,x
    and #$0F
    beq silence
    cpx #SOUND_NOISE
    beq noise

    lda sound_pitch,x
    adc sound_period_base           ; carry is clear from the cpx
    tay
    lda sound_period_high_table,y
    sta sound_period + 1
    lda sound_detune,x
    bne detuned
    lda sound_period_low_table,y
tuned:
    cpx #SOUND_TRIANGLE
    beq triangle

    ldy sound_register_offset,x
    sta SOUND_APU_PULSE_PERIOD,y
    lda sound_period + 1
    cmp sound_period_high,x
    beq pulse_control               ; writing it restarts the wave, with a click
    sta sound_period_high,x
    sta SOUND_APU_PULSE_PERIOD + 1,y
pulse_control:
    lda sound_step,x
    asl
    asl
    eor sound_step,x                ; the tone from the shifted step, the volume from the step
    and #$C0
    eor sound_step,x
    ora #$30                        ; constant volume, no length counter
    sta SOUND_APU_PULSE_CONTROL,y
    rts

    ; A vibrato never changes the period's high byte, which would click on every sway.
detuned:
    bmi sharpen
    adc sound_period_low_table,y
    bcc tuned
    lda #$FF
    bne tuned                       ; always
sharpen:
    adc sound_period_low_table,y
    bcs tuned
    lda #0
    beq tuned                       ; always

triangle:
    sta SOUND_APU_TRIANGLE_PERIOD
    lda sound_period + 1
    sta SOUND_APU_TRIANGLE_PERIOD + 1
    lda #$FF
    sta SOUND_APU_TRIANGLE_CONTROL
    rts

silence:
    ldy sound_register_offset,x
    lda sound_silent_control,x
    sta SOUND_APU_PULSE_CONTROL,y
    rts

noise:
    ora #$30
    sta SOUND_APU_NOISE_CONTROL
    lda sound_step,x
    and #$30
    asl
    asl
    ora sound_pitch,x
    eor #$0F                        ; the register counts from high to low
    sta SOUND_APU_NOISE_PERIOD
    rts
.endproc

sound_register_offset:
    .byte 0, 4, 8, 12
sound_silent_control:
    .byte $30, $30, $80, $30

; Instrument 0.
sound_silence:
    .byte 0, SOUND_HOLD
