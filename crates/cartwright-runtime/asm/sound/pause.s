; Holds the music where it is. Effects play on.

; Acts on a change of sound_pause_request. Each channel that the music has is handed back to it,
; as after an effect, which gives silence or its note.
; In:       A = the request
; Clobbers: A, X, Y
.proc sound_change_pause
    sta sound_paused
    ldx #SOUND_CHANNELS - 1
channel:
    lda sound_part,x
    bne borrowed
    sta sound_step,x
    lda #<hand_back
    sta sound_envelope_low,x
    lda #>hand_back
    sta sound_envelope_high,x
borrowed:
    dex
    bpl channel
.if ::SOUND_IMPORTED_SONGS && ::USES_SAMPLES
    sound_note_if_heard
    jmp sound_resume_sample
.else
    rts
.endif

hand_back:
    .byte SOUND_HAND_BACK
.endproc
