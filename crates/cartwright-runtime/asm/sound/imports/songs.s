; Starts and follows an imported song.

; Starts a song, whose first frame is the next. The old one falls silent now.
; In:       Y = song, A = the high byte of its list of streams
; Clobbers: A, X, Y, sound_pointer
.proc sound_start_import
    sta sound_pointer + 1
    lda sound_import_song_low,y
    sta sound_pointer
    tya
    asl
    ora sound_fifty_hertz
    sta sound_tempo_row
    lda #1
    sta sound_streaming

    ldx #SOUND_CHANNELS - 1
voice:
    lda #0
    sta sound_track_high,x
    sta sound_instrument,x
    sta sound_voice_low + SOUND_SONG_VOICES,x
    sta sound_voice_high + SOUND_SONG_VOICES,x
    sta sound_voice_strikes + SOUND_SONG_VOICES,x
    ldy sound_part,x
    bne borrowed
    sta sound_step,x
    sta sound_envelope_high,x
    lda sound_silent_control,x
    ldy sound_register_offset,x
    sta SOUND_APU_PULSE_CONTROL,y
borrowed:
    lda #STREAM_NO_SWEEP
    sta sound_voice_sweep + SOUND_SONG_VOICES,x
    lda sound_silent_control,x
    sta sound_voice_control + SOUND_SONG_VOICES,x
    dex
    bpl voice
    sta sound_voice_control + SOUND_SONG_VOLUMES
    sta sound_voice_control + SOUND_SONG_VOLUMES + 1

    inx
    stx sound_song_request
    stx sound_fraction
    ldy #0
stream:
    lda (sound_pointer),y
    iny
    sta sound_stream_low + SOUND_SONG_VOICES,x
    lda (sound_pointer),y
    iny
    sta sound_stream_high + SOUND_SONG_VOICES,x
.if ::SOUND_SPLIT_SONGS
    lda (sound_pointer),y
    iny
    sta sound_stream_bank + SOUND_SONG_VOICES,x
.endif
    lda #1
    sta sound_stream_wait + SOUND_SONG_VOICES,x
    txa
    sta sound_stream_top + SOUND_SONG_VOICES,x
    inx
    cpx #STREAM_SONG_STREAMS
    bne stream
    rts
.endproc

; Runs the next event of a song's stream.
; In:       sound_pointer's low byte = 0
; Clobbers: A, X, Y, sound_pointer's high byte, sound_period
.macro sound_read_song_stream stream
    ldx #SOUND_SONG_VOICES + stream
    .if ::SOUND_SPLIT_SONGS && ::SOUND_IN_BANKS
    jsr sound_read_from_its_bank
    .else
    jsr sound_read_event
    .endif
.endmacro

; The rest of sound_tick, while an imported song is heard. It plays as many of the song's frames as
; have passed: one, or now and then two or none if the song was not made for this console.
; In:       sound_elapsed = how many
; Clobbers: A, X, Y, sound_pointer, sound_period, sound_elapsed
; Cycles:   about 250, and its events and voices
.proc sound_tick_import
    lda sound_elapsed
    beq effects
    lda #0
    sta sound_pointer
step:
    .repeat ::STREAM_SONG_STREAMS, stream
    dec sound_stream_wait + SOUND_SONG_VOICES + stream
    bne :+
    sound_read_song_stream stream
:
    .endrepeat
    dec sound_elapsed
    bne step

    lda sound_voice_control + SOUND_SONG_VOLUMES
    sta sound_voice_control + SOUND_SONG_VOICES
    lda sound_voice_control + SOUND_SONG_VOLUMES + 1
    sta sound_voice_control + SOUND_SONG_VOICES + 1

effects:
    .repeat ::SOUND_PART_CHANNELS, channel
    ldy sound_part_request + channel
    beq :+
    ldx #channel
    jsr sound_start_part
:
    .endrepeat
    .repeat ::SOUND_CHANNELS, channel
    lda sound_envelope_high + channel
    beq :+
    ldx #channel
    jsr sound_step_envelope
:
    .endrepeat
.if ::SOUND_IMPORTED_EFFECTS
    jsr sound_step_import_parts
.endif
    jsr sound_write_voices
    ; falls through
.endproc

; Reads some of the events of the song's next frame into their voices, where they wait unheard. Most
; streams are busy in the same frames, and this shares that work between two. As a frame of two
; steps comes near, more streams get ahead, so that it has little more to read than any other.
; Clobbers: A, X, Y, sound_pointer, sound_period
; Cycles:   about 60, and its events
.proc sound_read_import_ahead
    .macro read_if_next stream
    .local later
    lda sound_stream_wait + SOUND_SONG_VOICES + stream
    lsr
    bne later
    sound_read_song_stream stream
    inc sound_stream_wait + SOUND_SONG_VOICES + stream
later:
    .endmacro

    ldy sound_tempo_row
    lda sound_tempo_high,y
    beq done                        ; the next frame may have no step
    lda #0
    sta sound_pointer
    .repeat ::STREAM_EARLY_STREAMS, stream
    read_if_next stream
    .endrepeat
    ; The last stream, of samples, writes to the chip at once and so cannot be early.
    .repeat ::STREAM_SONG_STREAMS - 1 - ::STREAM_EARLY_STREAMS, index
    lda sound_fraction
    cmp #$100 * (index + 1) / (STREAM_SONG_STREAMS - STREAM_EARLY_STREAMS)
    bcc done
    read_if_next STREAM_EARLY_STREAMS + index
    .endrepeat
done:
    rts
.endproc

.if SOUND_SPLIT_SONGS && SOUND_IN_BANKS
; As sound_read_event, for a song whose streams are in several banks.
.proc sound_read_from_its_bank
    stx sound_period
    lda sound_stream_bank,x
    map_in_interrupt
    ldx sound_period
    jmp sound_read_event
.endproc
.endif
