; Gives channels to effects. An effect has one part for each channel it uses; part 0, of the
; lowest priority, stands for none. Of two equal priorities the later wins.

; Asks for an effect. Safe to interrupt: all its parts start in the same frame.
; In:       A = effect
; Clobbers: A, X
.proc sound_play_effect
    tax
    tya
    pha
    inc sound_requesting
    ldy sound_effect_first_part,x
part:
    lda sound_part_channel,y
    and #SOUND_PART_CHANNEL
    tax
    lda sound_part_request,x
    tax
    lda sound_part_priority,y
    cmp sound_part_priority,x
    bcc next
    lda sound_part_channel,y
    and #SOUND_PART_CHANNEL
    tax
    tya
    sta sound_part_request,x
next:
    iny
    lda sound_part_channel - 1,y
    bpl part                        ; bit 7 marks an effect's last part
    dec sound_requesting
    pla
    tay
    rts
.endproc

; Grants a request, or drops it if a higher priority has the channel.
; In:       X = channel, Y = the part asked for
; Clobbers: A, Y, sound_pointer
.proc sound_start_part
    lda sound_requesting
    bne done
    lda sound_part_priority,y
    ldy sound_part,x
    cmp sound_part_priority,y
    ldy sound_part_request,x
    lda #0
    sta sound_part_request,x
    bcc done
    tya
    sta sound_part,x
.if ::SOUND_IMPORTED_EFFECTS
    lda sound_part_channel,y
    asl                             ; bit 6 marks an imported part
    bpl written
    jmp sound_start_import_part
written:
    lda #0
    sta sound_stream_high + SOUND_EFFECT_VOICES,x
.endif
.if ::SOUND_IMPORTS
    jsr sound_reclaim_channel
.endif
    lda sound_part_low,y
    sta sound_envelope_low,x
    lda sound_part_high,y
    sta sound_envelope_high,x
    lda sound_part_pitch,y
    sta sound_pitch,x
    lda #0
    sta sound_step,x
    sta sound_detune,x
done:
    rts
.endproc

; Returns a channel to the music, whose note comes back past its attack, and plays a step of it.
; In:       X = channel
; Clobbers: A, Y, sound_pointer, sound_period
.proc sound_hand_back
    lda #0
    sta sound_part,x
    sta sound_detune,x
.if ::SOUND_IMPORTED_SONGS
    ldy sound_song_heard
    beq written
    sta sound_step,x                ; sound_write_voices does the rest
    sta sound_envelope_high,x
    rts
written:
.endif
.if ::SOUND_IMPORTS
    jsr sound_reclaim_channel
.endif
    ldy sound_instrument,x
.if ::SOUND_PAUSES
    lda sound_paused
    beq playing
    ldy #0
playing:
.endif
    lda sound_note,x
    clc
    adc sound_sustain_pitch,y
    sta sound_pitch,x
    lda sound_sustain_low,y
    sta sound_pointer
    lda sound_sustain_high,y
    jmp sound_read_envelope
.endproc
