; The sound driver. Each channel has a track, which follows the song, and one envelope player,
; which alone writes to the APU. The player runs the track's instrument unless an effect has
; borrowed it. The main thread only leaves requests; sound_tick acts on them.
;
; An imported piece has no tracks or envelopes: imports/ plays it. docs/sound-driver.md tells how.

.include "sound/state.s"

.segment "SOUND"

; Works out whether an imported song plays in this frame.
; Clobbers: A
.macro sound_note_if_heard
    .if ::SOUND_PAUSES
    lda sound_paused
    eor #1
    and sound_streaming
    .else
    lda sound_streaming
    .endif
    sta sound_song_heard
.endmacro

; Sets up the APU. Call it once at reset, before NMI is on.
; In:       A = 0 for NTSC, 1 for PAL, 2 for Dendy
; Clobbers: A
.proc sound_init
    cmp #1
    bcc apu
    inc sound_fifty_hertz
    lsr
    bne apu                         ; a Dendy's clock is within 1% of NTSC's
    lda #<sound_period_count
    sta sound_period_base
apu:
.if ::SOUND_IMPORTS
    lda sound_period_base
    bne corrected
    lda #STREAM_STRIKE_GLIDES + 1
    sta sound_plain_strikes
corrected:
.endif
    lda #$40                        ; no frame interrupt
    sta SOUND_APU_FRAME_COUNTER
    lda #$30                        ; silent, and the length counters never run
    sta SOUND_APU_PULSE_CONTROL
    sta SOUND_APU_PULSE_CONTROL + 4
    sta SOUND_APU_NOISE_CONTROL
    lda #$80
    sta SOUND_APU_TRIANGLE_CONTROL
    sta sound_period_high           ; matches no period, so the first note writes it
    sta sound_period_high + 1
    lda #$0F
    sta SOUND_APU_ENABLE
    lda #$08                        ; even when off, a sweep mutes low notes unless it is negative
    sta SOUND_APU_PULSE_SWEEP
    sta SOUND_APU_PULSE_SWEEP + 4
    sta SOUND_APU_NOISE_LENGTH
    rts
.endproc

; Plays one frame. Call it from NMI.
; Clobbers: A, X, Y
.proc sound_tick
    lda sound_fifty_hertz
    beq song
    dec sound_phase                 ; an extra step every fifth frame makes 60 a second
    bpl song
    ldx #4
    stx sound_phase
    ldx #SOUND_CHANNELS - 1
catch_up:
.if ::SOUND_IMPORTS
    lda sound_envelope_high,x
    beq caught_up
.endif
    jsr sound_step_envelope
caught_up:
    dex
    bpl catch_up
.if ::SOUND_IMPORTED_EFFECTS
    jsr sound_step_import_parts
.endif

song:
.if ::SOUND_PAUSES
    lda sound_pause_request
    cmp sound_paused
    beq pause_known
    jsr sound_change_pause
pause_known:
.endif
.if ::SOUND_IMPORTED_SONGS
    sound_note_if_heard
.endif
    ldy sound_song_request
    beq keep_time
    jsr sound_start_song
keep_time:
    ldy sound_tempo_row
.if ::SOUND_IN_BANKS
    lda sound_song_bank,y
    map_in_interrupt
.endif
.if ::SOUND_PAUSES
    lda sound_paused
    beq tempo_known
    ldy #<(2 * sound_silent_song)
tempo_known:
.endif
    lda sound_fraction
    clc
    adc sound_tempo_low,y
    sta sound_fraction
    lda sound_tempo_high,y
    adc #0
    sta sound_elapsed
.if ::SOUND_IMPORTED_SONGS
    lda sound_song_heard
    jne sound_tick_import
.endif
.if ::SOUND_SAMPLE_EFFECTS
    ldy sound_part_request + SOUND_SAMPLE
    beq channels
    ldx #SOUND_SAMPLE
    jsr sound_start_part
channels:
.endif

    ldx #SOUND_CHANNELS - 1
channel:
    ldy sound_part_request,x
    beq track
    jsr sound_start_part
track:
    lda sound_track_high,x
    beq envelope
    lda sound_wait,x
    sec
    sbc sound_elapsed
    sta sound_wait,x
    beq note_due
    bcc note_due
envelope:
.if ::SOUND_IMPORTS
    lda sound_envelope_high,x
    beq next
.endif
    jsr sound_step_envelope
next:
    dex
    bpl channel
imports:
.if ::SOUND_IMPORTED_EFFECTS
    jsr sound_step_import_parts
.endif
.if ::SOUND_IMPORTS
    jsr sound_write_voices
.endif

    ; In the frames after a note, the tracks read ahead one by one, so that the next chord
    ; does not pay for all four.
    ldx sound_unread
    beq done
    dex
    stx sound_unread
    cpx #SOUND_CHANNELS
    beq done
    lda sound_track_high,x
    beq done
    jmp sound_read_ahead
done:
    rts

note_due:
    jsr sound_next_note
    jmp next
.endproc

.include "sound/music.s"
.include "sound/effects.s"
.include "sound/envelope.s"
.if SOUND_IMPORTS
    .include "sound/imports/samples.s"
    .include "sound/imports/streams.s"
    .include "sound/imports/voices.s"
.endif
.if SOUND_IMPORTED_SONGS
    .include "sound/imports/songs.s"
.endif
.if SOUND_IMPORTED_EFFECTS
    .include "sound/imports/effects.s"
.endif
.if SOUND_PAUSES
    .include "sound/pause.s"
.endif
