; The ways between the interpreter and native code, which keeps the object's slot in X.
; vm/operands.inc states the contract of every handler.

.ifdef OP_NATIVE
op_native:
    address_operand ptr
    ldx self
    jmp (ptr)
.endif

.ifdef OP_NATIVE_IN_TURN
op_native_in_turn:
    address_operand ptr
.if FAR_KINDS
    ldy class
    use_class_bank
.endif
    ldx self
    jmp (ptr)
.endif

; Goes on with the bytecode at an address. Never returns.
; In:       A = its page, Y = its offset, X = its bank if FAR_SCRIPTS;
;           self, class, thread and locals as enter_thread leaves them
.ifref run_bytecode
run_bytecode:
    sta ip + 1
.if FAR_SCRIPTS
    return_to_bank txa
.else
    return_to_bank {lda #0}
.endif
    jmp fetch_op
.endif

; Ends a native script that pushed the bank of its caller, since its escapes may have mapped another.
; Clobbers: A
.ifref return_to_caller_bank
return_to_caller_bank:
    pop_bank
    rts
.endif

; Tells the interpreter which thread is running, as wake_thread does.
; In:       X = slot, Y = class
; Clobbers: A, Y
; Cycles:   at most 37, counting the rts
.ifref enter_thread
enter_thread:
    stx self
    sty class
    txa
    clc
    adc class_threads,y
    sta thread
.if CALLING_THREADS > 0
    tay
    cpy #CALLING_THREADS
    bcs @has_no_locals
    lda thread_locals,y
    sta locals
@has_no_locals:
.endif
    rts
.endif
