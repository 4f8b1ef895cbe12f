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

; Plays as many of the song's frames as have passed: one, or now and then two or none if the song
; was not made for this console.
; In:       sound_elapsed = how many
; Out:      sound_elapsed = 0
; Clobbers: A, X, Y, sound_pointer, sound_period
; Cycles:   100 for each, and its events
.proc sound_step_import
    lda sound_elapsed
    bne start
    rts
start:
    lda #0
    sta sound_pointer
step:
    .repeat ::STREAM_SONG_STREAMS, stream
    dec sound_stream_wait + SOUND_SONG_VOICES + stream
    bne :+
    ldx #SOUND_SONG_VOICES + stream
    .if ::SOUND_SPLIT_SONGS && ::SOUND_IN_BANKS
    jsr read_from_its_bank
    .else
    jsr sound_read_event
    .endif
:
    .endrepeat
    dec sound_elapsed
    bne step

    lda sound_voice_control + SOUND_SONG_VOLUMES
    sta sound_voice_control + SOUND_SONG_VOICES
    lda sound_voice_control + SOUND_SONG_VOLUMES + 1
    sta sound_voice_control + SOUND_SONG_VOICES + 1
    rts

.if ::SOUND_SPLIT_SONGS && ::SOUND_IN_BANKS
read_from_its_bank:
    stx sound_period
    lda sound_stream_bank,x
    map_in_interrupt
    ldx sound_period
    jmp sound_read_event
.endif
.endproc
