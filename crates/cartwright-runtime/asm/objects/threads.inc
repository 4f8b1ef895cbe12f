; The per-object loop, instantiated for each kind.
;
; An object has one thread for each branch that it can run at once. The n-th threads of a kind form
; a class, and sit at a fixed distance from their objects' slots in the thread_ columns.
; A thread whose thread_page has bit 7 set sleeps until thread_timer runs out. Otherwise it is in an
; activity, such as a move, which runs here without the interpreter; if its class has several,
; thread_timer says which. At THREAD_POLLING it is in a native loop, and thread_timer says where.
;
; In all of these macros X is the object's slot, and is kept; A and Y are clobbered.
; `threads` is the class's distance, and `wake` a label placed by wake_point.

THREAD_DESPAWNED = $FE          ; values of thread_page that are not bytecode
THREAD_DONE      = $FF

; Cycles:   5, then wake_thread
.macro wake_point wake, class
wake:
    ldy #class
    jmp wake_thread
.endmacro

; A thread with no activities.
; Cycles:   10 while it sleeps
.macro sleeping_thread threads, class, wake, next
    dec thread_timer + threads,x
    bne next
    wake_point wake, class
.endmacro

; A thread with one activity, whose code follows.
; Cycles:   7 to reach the activity, 16 while it sleeps
.macro simple_thread threads, class, wake, next
    .local active
    lda thread_page + threads,x
    bpl active
    sleeping_thread threads, class, wake, next
active:
.endmacro

; A thread with several activities, which `select` picks between.
; Cycles:   9 to reach `select`, 17 while it sleeps
.macro varied_thread threads, class, wake, next, select
    .local asleep
    lda thread_page + threads,x
    bmi asleep
    jmp select
asleep:
    sleeping_thread threads, class, wake, next
.endmacro

; Makes the thread go on with its bytecode in the next frame.
; Cycles:   18
.macro end_activity threads
    lda thread_page + threads,x
    ora #$80
    sta thread_page + threads,x
    lda #1
    sta thread_timer + threads,x
.endmacro

; Wakes the thread if A is one of the `count` values from `low`. N and Z reflect A.
; Cycles:   at most 8 if it does not
.macro wake_if_in low, count, wake
    .if count = 1 || count = 255
        .if (low + (count = 255) * 255) & 255
            cmp #(low + (count = 255) * 255) & 255
        .endif
        .if count = 1
            beq wake
        .else
            bne wake
        .endif
    .elseif low + count = 256
        cmp #low
        bcs wake
    .else
        .if low > 0
            sec
            sbc #low
        .endif
        cmp #count
        bcc wake
    .endif
.endmacro

; Goes on to the next object in creation order, staying in this kind's loop if it can.
; `above` is 0 if no slot past this kind's can come next.
; Cycles:   at most 17 if it stays
.macro next_turn head, first, above
    .local other
    lda next_object,x
    tax
    .if first > 1
        cpx #first
        .if above
            bcc other
            cpx #above
            jcc head
        .else
            jcs head
        .endif
    .elseif above
        beq other
        cpx #above
        jcc head
    .else
        jne head
    .endif
other:
    dispatch_object
.endmacro

; As next_turn, for a kind whose slots are all taken, in creation order, for as long as a scene lasts.
; Cycles:   at most 9 for all but the last
.macro next_fixture head, first, last
    .if first < last
        inx
        cpx #last + 1
        jne head
    .endif
    ldx next_object + last
    dispatch_object
.endmacro

; The turns of such a kind while all its objects only sleep. The first to wake leaves the rest to the loop.
; Cycles:   9 for each object
.macro sleeping_fixtures first, last, threads, wake
    .repeat last + 1 - first, i
        dec thread_timer + threads + first + i
        bne :+
        ldx #first + i
        jmp wake
    :
    .endrepeat
    ldx next_object + last
    dispatch_object
.endmacro
