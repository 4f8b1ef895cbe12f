; Fast-forward: while a picture waits for vblank, more ticks run instead of the idle loop. They draw no
; sprites, and the last of them is drawn once the picture before it has gone. So `upload` can be set
; while scripts run, and whatever the NMI reads must change only in draw_tick or after await_upload.
;
; These are the main loop's hooks, in the order that it reaches them. Each clobbers A, X, Y and ptr.

REDRAWING = $FF                 ; in ticks_left: the tick being drawn has already passed tick_done

.macro skip_picture_if_ahead
.if USES_FAST_FORWARD
    lda upload
    beq draw_picture
    .if ANIMATES_TILES
        jsr animate_tiles       ; they count ticks, seen or not
    .endif
    .if USES_FADES
        jsr fade_in             ; so does this
    .endif
    jmp tick_done
draw_picture:
.endif
.endmacro

.macro allow_ticks_ahead
.if USES_FAST_FORWARD
    lda ticks_left
    ldx ticks_a_picture
    stx ticks_left
    cmp #REDRAWING
    beq consider_running_ahead
.endif
.endmacro

.macro run_ahead
.if USES_FAST_FORWARD
consider_running_ahead:
    lda outcome
    bne idle
    lda ticks_a_picture
compare_threshold:              ; a tool that needs one tick to a picture raises the operand
    cmp #2
    bcc idle
    lda ticks_left
    beq idle
    lda upload
    beq idle
    .if HAS_WORLD
        require_camera_near idle
    .endif
    dec ticks_left
    jmp tick_begin
.endif
.endmacro

; Out:      A = 0, if it falls through
.macro draw_skipped_picture
.if USES_FAST_FORWARD
    lda frame
    eor finished
    beq :+
    lda #REDRAWING
    sta ticks_left
    .if ANIMATES_TILES
        inc tile_timer          ; this tick has been counted once already
    .endif
    .if USES_FADES
        inc fade_timer
    .endif
    jmp draw_picture
:
.endif
.endmacro

; Waits until the NMI has taken the last picture, and with it the queue.
; Clobbers: flags
.macro await_upload
.if USES_FAST_FORWARD
:   bit upload
    bmi :-
.endif
.endmacro
