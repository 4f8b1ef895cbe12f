; Starts and ends the parts of imported effects. sound/effects.s decides who gets a channel.

; In:       X = channel, which may be SOUND_SAMPLE, Y = part
; Clobbers: A, Y, sound_pointer
.proc sound_start_import_part
    lda sound_part_low,y
    sta sound_pointer
    lda sound_part_high,y
.if ::SOUND_SAMPLE_EFFECTS
    cpx #SOUND_SAMPLE
    bne voice
    sta sound_stream_high + SOUND_EFFECT_SAMPLES
    lda sound_pointer
    sta sound_stream_low + SOUND_EFFECT_SAMPLES
    lda #1
    sta sound_stream_wait + SOUND_EFFECT_SAMPLES
    rts
voice:
.endif
    ; The first frame is five plain bytes.
    sta sound_pointer + 1
    ldy #0
    tya
    sta sound_step,x
    sta sound_envelope_high,x
    lda (sound_pointer),y
    sta sound_voice_control + SOUND_EFFECT_VOICES,x
    iny
    lda (sound_pointer),y
    sta sound_voice_low + SOUND_EFFECT_VOICES,x
    iny
    lda (sound_pointer),y
    sta sound_voice_high + SOUND_EFFECT_VOICES,x
    iny
    lda (sound_pointer),y
    sta sound_voice_sweep + SOUND_EFFECT_VOICES,x
    iny
    lda (sound_pointer),y
    sta sound_voice_strikes + SOUND_EFFECT_VOICES,x
    tya
    clc
    adc sound_pointer
    sta sound_stream_low + SOUND_EFFECT_VOICES,x
    lda sound_pointer + 1
    adc #0
    sta sound_stream_high + SOUND_EFFECT_VOICES,x
    lda #2                          ; this frame's step is still to come
    sta sound_stream_wait + SOUND_EFFECT_VOICES,x
    rts
.endproc

; Advances every imported effect by a sixtieth of a second.
; Clobbers: A, X, Y, sound_pointer, sound_period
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
    jmp sound_read_event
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
