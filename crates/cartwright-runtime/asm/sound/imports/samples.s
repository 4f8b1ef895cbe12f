; The sample channel. Its streams write to the chip themselves, as a sample needs no upkeep.

SOUND_SAMPLE_LOOPS = $40            ; in the rate

; Goes to `skip` if stream X is the song's and an effect has the sample channel.
; Clobbers: A
.macro unless_samples_lent skip
    .local own
    .if ::SOUND_SAMPLE_EFFECTS && ::SOUND_IMPORTED_SONGS
    txa
    beq own
    lda sound_part + SOUND_SAMPLE
    bne skip
own:
    .endif
.endmacro

.if USES_SAMPLES
; Gives the channel what the song wants of it now. A sample that loops is like a held note, and
; starts again; any other stays silent.
; Clobbers: A, Y
.proc sound_resume_sample
.if ::SOUND_SAMPLE_EFFECTS
    lda sound_part + SOUND_SAMPLE
    bne sound_sample_started
.endif
.if ::SOUND_IMPORTED_SONGS
    ldy sound_song_heard
    beq sound_start_sample
    ldy sound_song_sample
    beq sound_start_sample
    lda sound_sample_rate - 1,y
    and #SOUND_SAMPLE_LOOPS
    bne sound_start_sample
.endif
    ldy #0
    ; falls through
.endproc

; Stops the sample that is playing, and starts another.
; In:       Y = the sample, or 0 for none
; Clobbers: A
.proc sound_start_sample
    lda #$0F
    sta SOUND_APU_ENABLE
    tya
    beq sound_sample_started
    lda sound_sample_level - 1,y
    bmi levelled
    sta SOUND_APU_SAMPLE_LEVEL
levelled:
    lda sound_sample_rate - 1,y
    sta SOUND_APU_SAMPLE_RATE
    lda sound_sample_start - 1,y
    sta SOUND_APU_SAMPLE_START
    lda sound_sample_length - 1,y
    sta SOUND_APU_SAMPLE_LENGTH
    lda #$1F
    sta SOUND_APU_ENABLE
.endproc
sound_sample_started:
    rts
.endif

.if SOUND_IMPORTED_SONGS
; Undoes what an imported song may have left in the chip, before any other song starts.
; Clobbers: A, Y
.proc sound_leave_import
    lda #$40
    sta SOUND_APU_FRAME_COUNTER
    lda #0
    sta sound_streaming
    sta sound_song_heard
    sta sound_song_sample
.if ::SOUND_SAMPLE_EFFECTS
    ldy sound_part + SOUND_SAMPLE
    bne sound_sample_started
.endif
    sta SOUND_APU_SAMPLE_LEVEL      ; a high level makes the triangle and the noise quieter
.if ::USES_SAMPLES
    tay
    beq sound_start_sample          ; always
.else
    rts
.endif
.endproc
.endif
