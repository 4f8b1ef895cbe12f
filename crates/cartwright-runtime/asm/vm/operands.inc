; What every bytecode handler shares. docs/bytecode.md lists each instruction's operands and effect.
;
; A handler op_NAME is entered and left with `ip + 1` holding the bytecode's page and Y the offset of
; the last byte read. `self` is the object's slot. It ends by jumping to next_op, or yields.
; It may clobber A, X, ptr, source, pc and the scratch bytes; it changes acc, arg and left only as
; its instruction says. The compiler never lets an instruction or a branch cross a page.

; Out:      A = the next operand byte, with N and Z set by it
.macro operand
    iny
    lda (ip),y
.endmacro

; Reads an address operand into `pointer`.
; Clobbers: A
.macro address_operand pointer
    operand
    sta pointer
    operand
    sta pointer + 1
.endmacro

; Goes to the target in the last operand.
.macro take_branch
    operand
    tay
    jmp fetch_op
.endmacro

; Ends a branch handler. `staying` is the 6502 branch that is taken when the bytecode's is not.
.macro branch_unless staying
    .local stay
    staying stay
    take_branch
stay:
    iny
    jmp next_op
.endmacro

; In:       A = slot, X = column
; Out:      (ptr,x) is that object's byte of the column
; Clobbers: A
.macro point_at_field
    clc
    adc column_lo,x
    sta ptr
    lda column_hi,x
    adc #0
    sta ptr + 1
    ldx #0
.endmacro

; Reads a column operand.
; Out:      (ptr,x) is the running object's byte of it
; Clobbers: A
.macro point_at_own
    operand
    tax
    lda self
    point_at_field
.endmacro

; Moves the previous byte result to `arg`, ahead of a load.
; Clobbers: A
.macro keep_arg
    lda acc
    sta arg
.endmacro

; Ends a handler with its result in A.
.macro result
    sta acc
    jmp next_op
.endmacro

; Jumps to entry Y of a pair of tables that hold addresses less one.
; Clobbers: A
.macro jump_by_table low, high
    lda high,y
    pha
    lda low,y
    pha
    rts
.endmacro

; Clobbers: A
.macro copy_wide from, to
    .repeat 3, i
        lda from + i
        sta to + i
    .endrepeat
.endmacro

; Clobbers: A
.macro pull_wide to
    .repeat 3, i
        pla
        sta to + 2 - i
    .endrepeat
.endmacro

; Sets `count` bytes, 1 to 256, to `value`.
; Clobbers: A, X
.macro fill_array items, count, value
    .local item
    lda #value
    ldx #0
item:
    sta items,x
    inx
    cpx #<count
    bne item
.endmacro

; Copies `count` bytes, 1 to 256.
; Clobbers: A, X
.macro copy_array items, count, values
    .local item
    ldx #0
item:
    lda values,x
    sta items,x
    inx
    cpx #<count
    bne item
.endmacro
