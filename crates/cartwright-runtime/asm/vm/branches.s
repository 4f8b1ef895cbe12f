; Conditional branches. vm/operands.inc states the contract of every handler.

; Reads `low` and `count` operands and branches if A is one of the `count` values from `low`,
; wrapping at 256. One test so covers equal, unequal, less and greater.
.macro branch_if_in_range
    iny
    sec
    sbc (ip),y
    iny
    cmp (ip),y
    branch_unless bcs
.endmacro

.ifdef OP_IF_IN
op_if_in:
    lda acc
    branch_if_in_range
.endif

.ifdef OP_IF_OWN_IN
op_if_own_in:
    point_at_own
    lda (ptr,x)
    branch_if_in_range
.endif

.ifdef OP_IF_GLOBAL_IN
op_if_global_in:
    operand
    tax
    lda 0,x
    branch_if_in_range
.endif

.macro bits_handler staying
    operand
    tax
    operand
    and 0,x
    branch_unless staying
.endmacro

.ifdef OP_IF_BITS
op_if_bits:
    bits_handler beq
.endif

.ifdef OP_IF_NO_BITS
op_if_no_bits:
    bits_handler bne
.endif

.macro compare_handler first, second, staying
    lda first
    cmp second
    branch_unless staying
.endmacro

.ifdef OP_IF_LT
op_if_lt:
    compare_handler arg, acc, bcs
.endif

.ifdef OP_IF_GE
op_if_ge:
    compare_handler arg, acc, bcc
.endif

.ifdef OP_IF_GT
op_if_gt:
    compare_handler acc, arg, bcs
.endif

.ifdef OP_IF_LE
op_if_le:
    compare_handler acc, arg, bcc
.endif

.ifdef OP_IF_EQ
op_if_eq:
    compare_handler arg, acc, bne
.endif

.ifdef OP_IF_NE
op_if_ne:
    compare_handler arg, acc, beq
.endif

.ifdef OP_COUNT_OWN
op_count_own:
    point_at_own
    lda (ptr,x)
    sec
    sbc #1
    sta (ptr,x)
    branch_unless beq
.endif

.ifdef OP_COUNT_GLOBAL
op_count_global:
    operand
    tax
    dec 0,x
    branch_unless beq
.endif
