; Follows a song's four tracks. Song time is in 48ths of a quarter note.

; Stops the music; effects play on. Safe to interrupt.
; Clobbers: A, X
.proc sound_stop_music
    lda #<sound_silent_song
    ; falls through
.endproc

; Plays a song from its start, and ends a pause. Safe to interrupt.
; In:       A = song
; Clobbers: X
.proc sound_play_music
    tax
    inx
    stx sound_song_request
.if ::SOUND_PAUSES
    ldx #0
    stx sound_pause_request
.endif
    rts
.endproc

; In:       Y = song + 1
; Clobbers: A, X, Y, sound_pointer
.proc sound_start_song
    dey
.if ::SOUND_IMPORTED_SONGS
    sty sound_pointer
    jsr sound_leave_import
    ldy sound_pointer
    lda sound_import_song_high,y
    beq written
    jmp sound_start_import
written:
.endif
    lda sound_lead_in,y             ; time for every track to read ahead once
    sta sound_elapsed
    tya
    asl
    ora sound_fifty_hertz
    sta sound_tempo_row
    tya
    asl
    asl
    tay
    ldx #SOUND_CHANNELS + 1
    stx sound_unread
    ldx #0
    stx sound_song_request
    stx sound_fraction
channel:
    lda sound_song_track_low,y
    sta sound_track_low,x
    lda sound_song_track_high,y
    sta sound_track_high,x
    lda sound_elapsed
    sta sound_wait,x
    lda #0
    sta sound_shift,x
    sta sound_instrument,x
    lda sound_part,x
    bne borrowed
    sta sound_step,x
    lda #<sound_silence
    sta sound_envelope_low,x
    lda #>sound_silence
    sta sound_envelope_high,x
.if ::SOUND_IMPORTED_SONGS
    jsr sound_reclaim_channel
.endif
borrowed:
    iny
    inx
    cpx #SOUND_CHANNELS
    bne channel
    rts
.endproc

; Runs a track's commands up to its next note, rest, tie or stop, and leaves the track there.
; In:       X = channel, A = the high byte of its track
; Out:      A = the byte it stopped at
; Clobbers: Y, sound_pointer, sound_period
.proc sound_read_ahead
    sta sound_pointer + 1
    lda sound_track_low,x
    sta sound_pointer
    ldy #0
    lda (sound_pointer),y
    cmp #SOUND_RETURN
    bcs command
    rts

far_instrument:
    lda (sound_pointer),y
    iny
    bne set_instrument              ; always
instrument:
    sbc #SOUND_INSTRUMENT
set_instrument:
    sta sound_next_instrument,x
read:
    lda (sound_pointer),y
    cmp #SOUND_RETURN
    bcc arrived
command:
    iny
    cmp #SOUND_PHRASE
    bcs phrase
    cmp #SOUND_INSTRUMENT
    bcs instrument
    cmp #SOUND_LENGTH
    bcc flow
    sta sound_next_length,x
    bcs read                        ; always

flow:
    cmp #SOUND_JUMP
    beq jump
    bcs far_instrument
    lda #0
    sta sound_shift,x
    ldy sound_return_low,x
    lda sound_return_high,x
    bne go                          ; always
jump:
    lda (sound_pointer),y
    sta sound_period
    iny
    lda (sound_pointer),y
    ldy sound_period
go:
    sty sound_pointer
go_high:
    sta sound_pointer + 1
    ldy #0
    beq read                        ; always

arrived:
    sta sound_period
    tya
    adc sound_pointer
    sta sound_track_low,x
    lda sound_pointer + 1
    adc #0
    sta sound_track_high,x
    lda sound_period
    rts

phrase:
    sta sound_period
    sbc #SOUND_SHIFTED_PHRASE
    bcc save_return
    adc #SOUND_PHRASE - 1
    sta sound_period
    lda (sound_pointer),y
    iny
    sta sound_shift,x
save_return:
    tya                             ; carry is clear on both paths
    adc sound_pointer
    sta sound_return_low,x
    lda sound_pointer + 1
    adc #0
    sta sound_return_high,x
    ldy sound_tempo_row
    lda sound_period
    adc sound_phrase_base,y         ; wraps to an index into the game's phrases
    tay
    lda sound_phrase_low,y
    sta sound_pointer
    lda sound_phrase_high,y
    jmp go_high
.endproc

; Starts a track's next note, which is heard unless an effect has the channel, and steps the
; channel's envelope.
; In:       X = channel
; Clobbers: A, Y, sound_pointer, sound_period
.proc sound_next_note
    lda #SOUND_CHANNELS + 1
    sta sound_unread
    lda sound_track_high,x
    sta sound_pointer + 1
    lda sound_track_low,x
    sta sound_pointer
    ldy #0
    lda (sound_pointer),y
    cmp #SOUND_RETURN
    bcc ready                       ; as it nearly always is
    lda sound_pointer + 1
    jsr sound_read_ahead
ready:
    sta sound_period
    inc sound_track_low,x
    bne length
    inc sound_track_high,x
length:
    ldy sound_next_length,x
    lda sound_wait,x                ; zero, or negative by as much as this note is late
    clc
    adc sound_lengths - SOUND_LENGTH,y
    sta sound_wait,x

    lda sound_period
    cmp #SOUND_REST
    bcs not_a_note
    adc sound_shift,x
    sta sound_note,x
    lda sound_next_instrument,x
strike:
    sta sound_instrument,x
    ldy sound_part,x
    bne carry_on
    tay
    lda sound_note,x
    sta sound_pitch,x
    lda #0
    sta sound_detune,x
    lda sound_attack_low,y
    sta sound_pointer
    lda sound_attack_high,y
    jmp sound_read_envelope

not_a_note:
    cmp #SOUND_TIE
    beq carry_on
    lda #0
    bcc strike
    sta sound_track_high,x
    bcs strike                      ; always
carry_on:
    jmp sound_step_envelope
.endproc
