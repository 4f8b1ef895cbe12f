; Requests to the sound driver. vm/operands.inc states the contract of every handler.

.ifdef OP_PLAY_MUSIC
op_play_music:
    operand
    jsr sound_play_music
    jmp next_op
.endif

.ifdef OP_STOP_MUSIC
op_stop_music:
    jsr sound_stop_music
    jmp next_op
.endif

.ifdef OP_PAUSE_MUSIC
op_pause_music:
    lda #1
    sta sound_pause_request
    jmp next_op
.endif

.ifdef OP_RESUME_MUSIC
op_resume_music:
    lda #0
    sta sound_pause_request
    jmp next_op
.endif

.ifdef OP_PLAY_SOUND
op_play_sound:
    operand
    jsr sound_play_effect
    jmp next_op
.endif
