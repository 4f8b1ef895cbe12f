; Starts and ends the parts of imported effects. sound/effects.s decides who gets a channel.

; In:       X = channel, which may be SOUND_SAMPLE, Y = part
; Clobbers: A
; Cycles:   83
.proc sound_start_import_part
.if ::SOUND_SAMPLE_EFFECTS
    cpx #SOUND_SAMPLE
    bne voice
    lda sound_part_low,y
    sta sound_stream_low + SOUND_EFFECT_SAMPLES
    lda sound_part_high,y
    sta sound_stream_high + SOUND_EFFECT_SAMPLES
    lda #1
    sta sound_stream_wait + SOUND_EFFECT_SAMPLES
    rts
voice:
.endif
    lda sound_part_low,y
    sta sound_stream_low + SOUND_EFFECT_VOICES,x
    lda sound_part_high,y
    sta sound_stream_high + SOUND_EFFECT_VOICES,x
    lda sound_opening_control,y
    sta sound_voice_control + SOUND_EFFECT_VOICES,x
    lda sound_opening_low,y
    sta sound_voice_low + SOUND_EFFECT_VOICES,x
    lda sound_opening_high,y
    sta sound_voice_high + SOUND_EFFECT_VOICES,x
    lda sound_opening_sweep,y
    sta sound_voice_sweep + SOUND_EFFECT_VOICES,x
    lda sound_opening_strikes,y
    sta sound_voice_strikes + SOUND_EFFECT_VOICES,x
    lda #0
    sta sound_envelope_high,x
    lda #2                          ; this frame's step is still to come
    sta sound_stream_wait + SOUND_EFFECT_VOICES,x
    rts
.endproc

; Advances every imported effect by a sixtieth of a second.
; Clobbers: A, X, Y, sound_pointer, sound_period
; Cycles:   about 35, and 120 for each channel whose pitch and volume change
.proc sound_step_import_parts
    .repeat ::SOUND_PART_CHANNELS, index
    lda sound_stream_high + SOUND_SONG_VOICES - 1 - index
    beq :+
    ldx #SOUND_SONG_VOICES - 1 - index
    jsr step
:
    .endrepeat
done:
    rts
step:
    dec sound_stream_wait,x
    bne done
    lda #0
    sta sound_pointer
    ldy sound_stream_low,x
    lda sound_stream_high,x
    sta sound_pointer + 1
    stream_byte
    eor #STREAM_VOICE
    cmp #8
    bcs other_code
    stream_period
    stream_byte
    sta sound_voice_control,x
    inc sound_stream_wait,x
    tya
    sta sound_stream_low,x
    rts
other_code:
    eor #STREAM_VOICE
    jmp sound_read_event::decode
.endproc

; Gives an effect's channel back to the music.
; In:       X = its stream
; Clobbers: A, X, Y, sound_pointer, sound_period
.proc sound_end_import_part
    lda #0
    sta sound_stream_high,x
    dex
.if ::SOUND_SAMPLE_EFFECTS
    bmi samples
.endif
    jmp sound_hand_back
.if ::SOUND_SAMPLE_EFFECTS
samples:
    sta sound_part + SOUND_SAMPLE
    jmp sound_resume_sample
.endif
.endproc
