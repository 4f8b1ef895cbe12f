; Writes voices to the chip: on each channel the effect's if there is one, else the song's.

; Clobbers: A, X, Y, sound_pointer, sound_period
; Cycles:   about 65 for each channel that an imported piece has, 110 if it starts a note, and 70 more on PAL
.proc sound_write_voices
    .repeat ::SOUND_CHANNELS, channel
    .scope
    .if ::SOUND_IMPORTED_SONGS
    ldx #SOUND_SONG_VOICES + channel
    lda sound_part + channel
    cmp sound_song_heard
    bcc write
    .if ::SOUND_PAUSES
    cmp #1                          ; a pause misses no strike, and may hold one that was read ahead
    lda sound_voice_strikes + SOUND_SONG_VOICES + channel
    bcc stale
    .else
    lda sound_voice_strikes + SOUND_SONG_VOICES + channel
    .endif
    and #STREAM_STRIKE_GLIDES
stale:
    ora #STREAM_STRIKE_STALE
    sta sound_voice_strikes + SOUND_SONG_VOICES + channel
    .endif
    .if ::SOUND_IMPORTED_EFFECTS
    lda sound_stream_high + SOUND_EFFECT_VOICES + channel
    beq next
    ldx #SOUND_EFFECT_VOICES + channel
    .else
    bne next                        ; always
    .endif
write:
    ldy #4 * channel
    .if channel = ::SOUND_TRIANGLE
    jsr sound_write_triangle
    .else
    jsr sound_write_voice
    .endif
next:
    .endscope
    .endrepeat
    rts
.endproc

; Writes a pulse or the noise.
; In:       X = voice, Y = its channel's offset among the registers
; Clobbers: A, sound_pointer, sound_period
.proc sound_write_voice
    low     = ::sound_period
    high    = ::sound_period + 1
    strikes = ::sound_pointer

    lda sound_voice_control,x
    sta SOUND_APU_PULSE_CONTROL,y
    lda sound_voice_strikes,x
    cmp sound_plain_strikes
    bcs not_plain
    lda sound_voice_low,x
    sta SOUND_APU_PULSE_PERIOD,y
    lda sound_voice_high,x
    cmp sound_voice_written,x
    bne plain_high
    rts
plain_high:
    sta high
    lda sound_voice_strikes,x
    beq write_high
    lda sound_voice_low,x
    sta low
    jmp new_high

not_plain:
    cmp #STREAM_STRIKE_GLIDES + 1
    bcs struck
    jsr sound_voice_period
steady:
    lda high
    cmp sound_voice_written,x
    bne new_high
write_low:
    lda low
    sta SOUND_APU_PULSE_PERIOD,y
done:
    rts

    ; Writing the high byte restarts the wave, with a click. One clock of the sweep unit moves it
    ; by one without. PAL always needs that, as its periods cross from byte to byte elsewhere.
new_high:
    cpy #4 * SOUND_TRIANGLE
    bcs restart
    lda sound_voice_strikes,x
    ora sound_period_base
    beq restart
    lda high
    sbc sound_voice_written,x       ; less one, as carry is clear
    beq rise
    cmp #<-2
    bne restart
    dec sound_voice_written,x
    lda #$00
    sta SOUND_APU_PULSE_PERIOD,y
    lda #$8F
    bne glide                       ; always
rise:
    inc sound_voice_written,x
    lda #$FF
    sta SOUND_APU_PULSE_PERIOD,y
    lda #$87
glide:
    sta SOUND_APU_PULSE_SWEEP,y
    jsr sound_clock_sweeps
    lda #STREAM_NO_SWEEP
    sta SOUND_APU_PULSE_SWEEP,y
    bne write_low                   ; always

restart:
    lda low
    sta SOUND_APU_PULSE_PERIOD,y
write_high:
    lda high
    sta sound_voice_written,x
    sta SOUND_APU_PULSE_PERIOD + 1,y
    rts

struck:
    cmp #STREAM_STRIKE_SWEEPING
    beq done
    sta strikes
    and #STREAM_STRIKE_CLOCK
    bne unusual
    lda sound_voice_sweep,x
    cmp #STREAM_NO_SWEEP
    bne unusual
    lda strikes
    bmi plain_start
    and #STREAM_STRIKE_STALE
    beq fresh
    ; A note that the chip itself fades cannot be joined halfway.
    lda sound_voice_control,x
    and #STREAM_STEADY
    cmp #STREAM_STEADY
    bne stay_silent
    lda strikes
plain_start:
    and #STREAM_STRIKE_GLIDES
    sta sound_voice_strikes,x
    lda #STREAM_NO_SWEEP
    sta SOUND_APU_PULSE_SWEEP,y
    lda sound_period_base
    bne corrected_start
    lda sound_voice_low,x
    sta SOUND_APU_PULSE_PERIOD,y
    lda sound_voice_high,x
    sta sound_voice_written,x
    sta SOUND_APU_PULSE_PERIOD + 1,y
    rts
corrected_start:
    jsr sound_voice_period
    jmp restart

stay_silent:
    lda #STREAM_STEADY
    sta SOUND_APU_PULSE_CONTROL,y
    rts

unusual:
    lda strikes
    and #STREAM_STRIKE_STALE
    beq fresh
    lda strikes
    bmi take_over
    ; Nor can one that it sweeps.
    lda sound_voice_sweep,x
    cmp #STREAM_NO_SWEEP
    bne stay_silent
    lda sound_voice_control,x
    and #STREAM_STEADY
    cmp #STREAM_STEADY
    bne stay_silent
take_over:
    lda strikes
    ora #STREAM_STRIKE_RESTART | STREAM_STRIKE_SWEEP | STREAM_STRIKE_RETUNE
    sta strikes
fresh:
    lda strikes
    and #STREAM_STRIKE_GLIDES
    sta sound_voice_strikes,x
    bit strikes
    bvc swept
    lda sound_voice_sweep,x
    sta SOUND_APU_PULSE_SWEEP,y
    lda strikes
    and #STREAM_STRIKE_CLOCK
    beq swept
    jsr sound_clock_sweeps
swept:
    jsr sound_voice_period
    lda sound_voice_sweep,x
    cmp #STREAM_NO_SWEEP
    bne sweeping
    bit strikes
    jmi restart
    jmp steady
sweeping:
    lda sound_voice_strikes,x
    ora #STREAM_STRIKE_SWEEPING
    sta sound_voice_strikes,x
    lda strikes
    and #STREAM_STRIKE_RETUNE
    beq retuned
    lda low
    sta SOUND_APU_PULSE_PERIOD,y
retuned:
    bit strikes
    jmi write_high
    rts
.endproc

.assert STREAM_STRIKE_RESTART = $80 && STREAM_STRIKE_SWEEP = $40, error, "`bit` tests these"

; Clocks the sweep units at once, and starts the frame counter again in its usual mode.
; Clobbers: A
.proc sound_clock_sweeps
    lda #$C0
    sta SOUND_APU_FRAME_COUNTER
    lda #$40
    sta SOUND_APU_FRAME_COUNTER
    rts
.endproc

; In:       X = voice, Y = the triangle's offset among the registers
; Clobbers: A, sound_pointer, sound_period
.proc sound_write_triangle
    high = ::sound_period + 1

    lda sound_plain_strikes
    beq tune
    lda sound_voice_control,x
    bpl tune
    sta SOUND_APU_TRIANGLE_CONTROL
    lda sound_voice_low,x
    sta SOUND_APU_TRIANGLE_PERIOD
    lda sound_voice_high,x
    sta SOUND_APU_TRIANGLE_PERIOD + 1
    sta sound_voice_written,x
    lda #0
    sta sound_voice_strikes,x
    rts

tune:
    lda sound_voice_low,x
    sta sound_period
    lda sound_voice_high,x
    sta high
    lda sound_plain_strikes
    bne tuned
    jsr sound_voice_period
tuned:
    lda sound_voice_control,x
    bmi restart                     ; which does nothing to a held note
    beq restart
    ; The chip times this note, and starts again on a write to the high byte.
    lda sound_voice_strikes,x
    bmi restart
    bne stale
    lda high
    cmp sound_voice_written,x
    beq write_rest
restart:
    lda #0
    sta sound_voice_strikes,x
    lda high
    sta sound_voice_written,x
    sta SOUND_APU_TRIANGLE_PERIOD + 1
write_rest:
    lda sound_period
    sta SOUND_APU_TRIANGLE_PERIOD
    lda sound_voice_control,x
    sta SOUND_APU_TRIANGLE_CONTROL
    rts
stale:
    lda #$80
    sta SOUND_APU_TRIANGLE_CONTROL
    rts
.endproc

; Works out a voice's period for this console. PAL's clock is 7% slower, but its noise is in tune.
; In:       X = voice, Y = its channel's offset among the registers
; Out:      sound_period
; Clobbers: A, sound_pointer + 1
.proc sound_voice_period
    offset     = ::sound_pointer + 1
    correction = ::sound_period

    lda sound_period_base
    beq correct
    lda #0
    cpy #4 * SOUND_NOISE
    beq correct
    sty offset
    lda sound_voice_low,x
    lsr
    lsr
    tay
    lda sound_pal_by_low,y
    sta correction
    lda sound_voice_high,x
    and #$07
    tay
    lda sound_pal_by_high,y
    clc
    adc correction
    ldy offset
correct:
    eor #$FF
    sec
    adc sound_voice_low,x
    sta sound_period
    lda sound_voice_high,x
    sbc #0
    sta sound_period + 1
    rts
.endproc

; Puts a channel back as written pieces expect it: no sweep, and a length that never runs out.
; In:       X = channel
; Clobbers: A
.proc sound_reclaim_channel
    cpx #SOUND_TRIANGLE
    beq done                        ; every step writes all of its registers
    bcs noise
    lda #$80                        ; matches no period, so the next note writes it
    sta sound_period_high,x
    txa
    bne second
    lda #STREAM_NO_SWEEP
    sta SOUND_APU_PULSE_SWEEP
    rts
second:
    lda #STREAM_NO_SWEEP
    sta SOUND_APU_PULSE_SWEEP + 4
done:
    rts
noise:
    lda #STREAM_STEADY
    sta SOUND_APU_NOISE_CONTROL
    sta SOUND_APU_NOISE_LENGTH
    rts
.endproc
