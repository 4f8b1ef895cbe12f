; The sound driver. Each channel has a track, which follows the song, and one envelope player,
; which alone writes to the APU. The player runs the track's instrument unless an effect has
; borrowed it. The main thread only leaves requests; sound_tick acts on them.

.include "sound/state.s"

.segment "SOUND"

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
    jsr sound_step_envelope
    dex
    bpl catch_up

song:
    ldy sound_song_request
    beq keep_time
    jsr sound_start_song
keep_time:
    ldy sound_tempo_row
    lda sound_fraction
    clc
    adc sound_tempo_low,y
    sta sound_fraction
    lda sound_tempo_high,y
    adc #0
    sta sound_elapsed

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
    jsr sound_step_envelope
next:
    dex
    bpl channel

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
