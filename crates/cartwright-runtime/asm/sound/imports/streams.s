; Reads the streams of imported pieces into their voices. crates/cartwright-nsf packs them.

; Moves on to a stream's next byte.
; In, out:  X = stream, sound_pointer + Y = the byte last read; sound_pointer's low byte is 0
; Out:      A = the byte, with its flags
.macro stream_byte
    iny
    bne :+
    inc sound_pointer + 1
    inc sound_stream_high,x
:   lda (sound_pointer),y
.endmacro

; Sets a voice's period from a code's low three bits and the stream's next byte.
; In:       X = voice, A = the code; the rest as for stream_byte
.macro stream_period
    eor sound_voice_high,x
    and #$07
    eor sound_voice_high,x
    sta sound_voice_high,x
    stream_byte
    sta sound_voice_low,x
.endmacro

; Adds a signed amount to a voice's period.
; In:       X = voice, A = the amount, with its flags
.macro stream_bend
    .local down, done
    clc
    bmi down
    adc sound_voice_low,x
    bcc done
    inc sound_voice_high,x
    bcs done                        ; always
down:
    adc sound_voice_low,x
    bcs done
    dec sound_voice_high,x
done:
    sta sound_voice_low,x
.endmacro

; Runs a stream's next event: its codes up to one that waits.
; In:       X = stream, sound_pointer's low byte = 0
; Clobbers: A, Y, sound_pointer's high byte, sound_period
; Cycles:   pack/codes.rs has each code's
.proc sound_read_event
    code    = ::sound_period
    argument = ::sound_period + 1

    ldy sound_stream_low,x
    lda sound_stream_high,x
    sta sound_pointer + 1
read:
    stream_byte
decode:
    bmi high_code
    cmp #STREAM_BEND
    bcs bend
    eor sound_voice_control,x
    and #$0F
    eor sound_voice_control,x
    sta sound_voice_control,x
    lda (sound_pointer),y
own_wait:
    lsr
    lsr
    lsr
    lsr
    beq read
wait:
    sta sound_stream_wait,x
    tya
    sta sound_stream_low,x
.if ::SOUND_IMPORTED_SONGS
    dec sound_stream_left,x
    beq return
.endif
    rts

.if ::SOUND_IMPORTED_SONGS
return:
    jmp sound_return
.endif

bend:
    and #$0F
    sbc #8                          ; carry is set
    stream_bend
    lda (sound_pointer),y
    and #$30
    bpl own_wait                    ; always

high_code:
    cmp #STREAM_WAIT
    bcs not_a_note
    sty argument
    tay
    lda sound_import_period_low - STREAM_NOTE,y
    sta sound_voice_low,x
    lda sound_import_period_high - STREAM_NOTE,y
    sta sound_voice_high,x
    ldy argument
one_frame:
    lda #1
    bne wait                        ; always

    ; The codes of a note's start are tested for first, as they come in the busiest frames.
not_a_note:
    cmp #STREAM_DUTY
    bcs last_sixteen
    cmp #STREAM_CALL
    bcs not_a_wait
    sbc #STREAM_WAIT - 2            ; carry is clear
    bne wait                        ; always
not_a_wait:
.if ::SOUND_IMPORTED_SONGS
    cmp #STREAM_PERIOD
    bcc a_call
.endif
    stream_period
    jmp one_frame

duty:
    ror
    ror
    ror
    eor sound_voice_control,x
    and #$C0
    eor sound_voice_control,x
    sta sound_voice_control,x
    jmp read

last_sixteen:
    cmp #STREAM_LONG_CALL
    bcc duty
    cmp #STREAM_STRIKE
    bne not_a_strike
    stream_byte
    ora sound_voice_strikes,x
    sta sound_voice_strikes,x
    jmp read
not_a_strike:
    cmp #STREAM_FAR_BEND
    jne with_operand
    stream_byte
    stream_bend
    jmp one_frame

.if ::SOUND_IMPORTED_SONGS
a_call:
    cmp #STREAM_NEAR_CALL
    bcc far_call
    sbc #STREAM_NEAR_CALL - 2
    pha
    stream_byte
    sta code
    lda #$FF
    bne call                        ; always
far_call:
    sbc #STREAM_CALL - 3            ; carry is clear
counted_call:
    pha
    stream_byte
    sta code
    stream_byte
    ; The distance is in `code` and A, and the number of events on the stack.
call:
    sta argument
    tya
    ldy sound_stream_top,x
    sta sound_call_low,y
    clc
    adc code
    sta code
    lda sound_pointer + 1
    sta sound_call_high,y
    adc argument
    sta sound_stream_high,x
    sta sound_pointer + 1
    lda sound_stream_left,x
    sta sound_call_left,y
    pla
    sta sound_stream_left,x
    tya
    adc #STREAM_SONG_STREAMS - 1    ; carry is set, as every call goes back
    sta sound_stream_top,x
    ldy code
    jmp read
.endif

with_operand:
    sta code
    stream_byte
    sta argument
    lda code
    cmp #STREAM_SAMPLE
    bcs not_a_register
    cmp #STREAM_CONTROL
    bcs register
.if ::SOUND_IMPORTED_SONGS
    cmp #STREAM_JUMP
    beq jump
    lsr                             ; tells STREAM_LONG_WAIT from STREAM_LONG_CALL
    lda argument
    bcc counted_call
.else
    lda argument
.endif
    jmp wait

.if ::SOUND_IMPORTED_SONGS
jump:
    stream_byte
    sta code
    tya
    clc
    adc argument
    tay
    lda sound_pointer + 1
    adc code
    sta sound_stream_high,x
    sta sound_pointer + 1
    jmp read
.endif

register:
    cmp #STREAM_HIGH
    beq high
    lsr                             ; tells STREAM_SWEEP from STREAM_CONTROL
    lda argument
    bcs sweep
    sta sound_voice_control,x
    jmp read
sweep:
    sta sound_voice_sweep,x
    jmp read
high:
    lda argument
    sta sound_voice_high,x
    jmp read

not_a_register:
.if ::USES_SAMPLES
    beq sample
.endif
    cmp #STREAM_POKE
    beq poke
.if ::SOUND_IMPORTED_EFFECTS
    jcs sound_end_import_part
.endif
    unless_samples_lent level_set
    lda argument
    sta SOUND_APU_SAMPLE_LEVEL
level_set:
    jmp read

poke:
    stream_byte
    unless_samples_lent poked
    sty code
    lda (sound_pointer),y
    ldy argument
    sta SOUND_APU_PULSE_CONTROL,y
    ldy code
poked:
    jmp read

.if ::USES_SAMPLES
sample:
    .if ::SOUND_IMPORTED_SONGS
    txa
    beq effects_sample
    lda argument
    sta sound_song_sample
effects_sample:
    .endif
    unless_samples_lent started
    sty code
    ldy argument
    jsr sound_start_sample
    ldy code
started:
    jmp one_frame
.endif
.endproc

.assert STREAM_LONG_CALL & 1 = 0 && STREAM_LONG_WAIT = STREAM_LONG_CALL + 1, error, "codes moved"
.assert STREAM_CONTROL & 1 = 0 && STREAM_SWEEP = STREAM_CONTROL + 1, error, "codes moved"

.if SOUND_IMPORTED_SONGS
; Leaves a call whose events are used up, and so on outward. Outside any call it does nothing.
; In:       X = stream
; Clobbers: A, Y
.proc sound_return
.if ::SOUND_IMPORTED_EFFECTS
    cpx #SOUND_SONG_VOICES
    bcc done
.endif
again:
    lda sound_stream_top,x
    sec
    sbc #STREAM_SONG_STREAMS
    bcc done
    sta sound_stream_top,x
    tay
    lda sound_call_low,y
    sta sound_stream_low,x
    lda sound_call_high,y
    sta sound_stream_high,x
    lda sound_call_left,y
    sbc #1                          ; carry is set
    sta sound_stream_left,x
    beq again
done:
    rts
.endproc
.endif
