; Waking, yielding, and the branches of `parallel` and `race`. objects/threads.inc describes threads,
; and vm/operands.inc states the contract of every handler.
;
; Classes are numbered in the order that branches run, and a first branch keeps its parent's thread.
; So a fork only has to mark threads as due, and after a join the loop carries on from the parent.

; Runs a thread's bytecode until it yields, then returns to its kind's loop.
; In:       X = slot, Y = class
; Cycles:   39 up to fetch_op, 11 more in a game with calls that yield, and any change of bank
wake_thread:
    stx self
    sty class
    txa
    clc
    adc class_threads,y
    sta thread
    tax
.if CALLING_THREADS > 0
    cpx #CALLING_THREADS
    bcs @has_no_locals
    lda thread_locals,x
    sta locals
@has_no_locals:
.endif
    lda thread_page,x
    cmp #THREAD_DESPAWNED
    bcs resume_object           ; a finished thread's timer still runs out now and then
    ora #$80
    sta ip + 1
    use_thread_bank
    ldy thread_offset,x
    jmp fetch_op

op_end:
    lda #THREAD_DONE
; In:       A = THREAD_DONE or THREAD_DESPAWNED
stop_thread:
    ldx thread
    sta thread_page,x
    bne resume_object           ; always

.ifdef OP_RETRY
op_retry:
    operand
    tay
    dey
    lda #1
    bne sleep                   ; always
.endif

.ifdef OP_WAIT_ACC
op_wait_acc:
    lda acc
    bne sleep
    jmp next_op
.endif

op_wait:
    operand
; Yields, to go on with the next instruction.
; In:       A = frames, 0 for 256
; Cycles:   51 until the loop goes on, and any change of bank
sleep:
    ldx thread
    sta thread_timer,x
    iny
    tya
    sta thread_offset,x
    lda ip + 1
    sta thread_page,x
    set_thread_bank {lda bank}
resume_object:
    ldx self
    ldy class
    use_class_bank
    jump_by_table class_next_lo, class_next_hi

.if ACTIVITIES > 0
op_begin:
    operand
; Yields to an activity, which wakes the next instruction when it is over.
; In:       A = activity, with its arguments in `plan`
begin_activity:
    ldx thread
    sta thread_timer,x
    iny
    tya
    sta thread_offset,x
    lda ip + 1
    and #$7F
    sta thread_page,x
    set_thread_bank {lda bank}
    ldx self
    ldy class
    use_class_bank
    jump_by_table class_begin_lo, class_begin_hi
.endif

.ifdef OP_FORK
op_fork:
    operand
    clc
    adc class
    jsr thread_of_class
    operand
    sta thread_offset,x
    operand
    sta thread_page,x
    set_thread_bank operand
    lda #1
    sta thread_timer,x
    jsr pass_locals
    jmp next_op
.endif

first_branch  = t0
branch_class  = t1
branches_left = t2

.ifdef OP_JOIN
op_join:
    ldx thread
    lda #THREAD_DONE
    sta thread_page,x
    jsr read_branches
@branch:
    jsr next_branch
    lda thread_page,x
    cmp #THREAD_DONE
    jne resume_object
    dec branches_left
    bne @branch
    jmp continue_parent
.endif

.ifdef OP_WIN
op_win:
    jsr read_branches
@check:
    jsr next_branch
    lda thread_page,x
    cmp #THREAD_DESPAWNED
    jeq op_end
    dec branches_left
    bne @check
    dey
    dey
    jsr read_branches
@stop:
    jsr next_branch
    lda #THREAD_DONE
    sta thread_page,x
    dec branches_left
    bne @stop
    jmp continue_parent
.endif

; Becomes the thread of class first_branch, at the target in the last operand.
.ifref continue_parent
continue_parent:
    lda first_branch
    sta class
    jsr thread_of_class
    stx thread
    jsr pass_locals
    take_branch

; Reads two operands: how many classes back the branches start, and how many they span.
; Out:      first_branch = branch_class = the first class, branches_left = the count
; Clobbers: A
read_branches:
    iny
    lda class
    sec
    sbc (ip),y
    sta first_branch
    sta branch_class
    operand
    sta branches_left
    rts

; Out:      X = the object's thread of class branch_class, which then moves on
; Clobbers: A
next_branch:
    lda branch_class
    inc branch_class
    jmp thread_of_class
.endif

; In:       A = class
; Out:      X = the running object's thread of that class
; Clobbers: A
.ifref thread_of_class
thread_of_class:
    tax
    lda class_threads,x
    clc
    adc self
    tax
    rts

; Gives thread X the running thread's locals.
; Clobbers: A
pass_locals:
.if CALLING_THREADS > 0
    cpx #CALLING_THREADS
    bcs @has_none
    lda locals
    sta thread_locals,x
@has_none:
.endif
    rts
.endif
