; Cycles on an object's own clock, which picture/styles.inc describes. vm/operands.inc states the
; contract of every handler.

.ifdef OP_PLAY
op_play:
    ldx self
    operand
    clc
    adc acc
    sta cycle_start
    operand
    bne @start
    lda cycle_start
    cmp object_look,x
    bne @start_repeating
    lda play_timer,x
    beq @start_repeating
    lda play_phase,x
    bpl @done
@start_repeating:
    lda #0
@start:
    sta play_phase,x            ; the frame's end moves it on to the first picture
    lda #1
    sta play_timer,x
    lda cycle_start
    sta object_look,x
@done:
    jmp next_op

; In:       X = a slot whose timer has run out
; Clobbers: A, Y
next_played_frame:
    ldy object_look,x
    beq @stop
    look_byte LOOK_CLOCK, look_clock - 1
    beq @stop
    tay
    lda clock_periods - 1,y
    sta play_timer,x
    lda play_phase,x
    and #<~PLAYS_ONCE
    cmp clock_lengths - 1,y
    bcc @step
    lda play_phase,x
    bmi @done
    lda #0
    sta play_phase,x
@step:
    inc play_phase,x
@done:
    rts
@stop:
    lda #0
    sta play_phase,x
    rts
.endif

.ifdef OP_STOP_PLAYING
op_stop_playing:
.if PLAYING_SLOTS > 0
    ldx self
    cpx #PLAYING_SLOTS + 1
    bcs @done
    lda #0
    sta play_phase,x
    sta play_timer,x
@done:
.endif
    jmp next_op
.endif
