; Loads and stores. A column holds one byte of one field for every object of a kind; a word's high
; bytes are the next column. Slot 0 is nobody. vm/operands.inc states the contract of every handler.

.ifdef OP_OWN
op_own:
    keep_arg
    point_at_own
    lda (ptr,x)
    result
.endif

.ifdef OP_SET_OWN
op_set_own:
    point_at_own
    lda acc
    sta (ptr,x)
    jmp next_op
.endif

.ifdef OP_SET_OWN_CONST
op_set_own_const:
    point_at_own
    operand
    sta (ptr,x)
    jmp next_op
.endif

; Adds the operand to a byte, stopping at 255.
.macro raise_handler load, store
    .local fits
    load
    iny
    clc
    adc (ip),y
    bcc fits
    lda #255
fits:
    store
    jmp next_op
.endmacro

; Takes the operand from a byte, stopping at 0.
.macro lower_handler load, store
    .local fits
    load
    iny
    sec
    sbc (ip),y
    bcs fits
    lda #0
fits:
    store
    jmp next_op
.endmacro

.ifdef OP_RAISE_OWN
op_raise_own:
    point_at_own
    raise_handler {lda (ptr,x)}, {sta (ptr,x)}
.endif

.ifdef OP_LOWER_OWN
op_lower_own:
    point_at_own
    lower_handler {lda (ptr,x)}, {sta (ptr,x)}
.endif

.ifdef OP_RAISE_GLOBAL
op_raise_global:
    operand
    tax
    raise_handler {lda 0,x}, {sta 0,x}
.endif

.ifdef OP_LOWER_GLOBAL
op_lower_global:
    operand
    tax
    lower_handler {lda 0,x}, {sta 0,x}
.endif

.ifdef OP_GLOBAL
op_global:
    keep_arg
    operand
    tax
    lda 0,x
    result
.endif

.ifdef OP_GLOBAL_WORD
op_global_word:
    operand
    tax
    lda 1,x
    sta acc + 1
    lda #0
    sta acc + 2
    lda 0,x
    result
.endif

.ifdef OP_SET_GLOBAL
op_set_global:
    operand
    tax
    lda acc
    sta 0,x
    jmp next_op
.endif

.ifdef OP_SET_GLOBAL_WORD
op_set_global_word:
    operand
    tax
    lda acc
    sta 0,x
    lda acc + 1
    sta 1,x
    jmp next_op
.endif

.ifdef OP_SET_GLOBAL_CONST
op_set_global_const:
    operand
    tax
    operand
    sta 0,x
    jmp next_op
.endif

.ifdef OP_CHANGE_BITS
op_change_bits:
    operand
    tax
    operand
    and 0,x
    iny
    ora (ip),y
    sta 0,x
    jmp next_op
.endif

.ifdef OP_FIELD
op_field:
    keep_arg
    jsr point_at_named
    beq @nobody
    lda (ptr,x)
@nobody:
    result
.endif

.ifdef OP_OF
op_of:
    operand
    tax
    lda acc
    beq @nobody
    point_at_field
    lda (ptr,x)
@nobody:
    result
.endif

.ifdef OP_FIELD_WORD
op_field_word:
    jsr point_at_named
    stx acc + 2
    beq @nobody
    lda (ptr,x)
    sta acc
    jsr point_at_high_byte
    lda (ptr,x)
    sta acc + 1
    jmp next_op
@nobody:
    sta acc + 1
    result
.endif

.ifdef OP_SET_FIELD
op_set_field:
    jsr point_at_named
    beq @nobody
    lda acc
    sta (ptr,x)
@nobody:
    jmp next_op
.endif

.ifdef OP_SET_FIELD_WORD
op_set_field_word:
    jsr point_at_named
    beq @nobody
    lda acc
    sta (ptr,x)
    jsr point_at_high_byte
    lda acc + 1
    sta (ptr,x)
@nobody:
    jmp next_op
.endif

.ifdef OP_LOWER_FIELD_WORD
op_lower_field_word:
    jsr point_at_named
    beq @done
    lda (ptr,x)
    sec
    sbc acc
    sta (ptr,x)
    bcs @done
    lda ptr
    sta source
    lda ptr + 1
    sta source + 1
    jsr point_at_high_byte
    lda (ptr,x)
    beq @spent
    sec
    sbc #1
    sta (ptr,x)
@done:
    jmp next_op
@spent:
    sta (source,x)
    jmp next_op
.endif

.ifdef OP_RAISE_GLOBAL_WORD
op_raise_global_word:
    operand
    tax
    lda 0,x
    clc
    adc acc
    sta 0,x
    bcc @done
    inc 1,x
    bne @done
    lda #$FF
    sta 0,x
    sta 1,x
@done:
    jmp next_op
.endif

named_slot = t0

; Reads two operands: a zero-page byte that holds a slot, and a column.
; Out:      A = named_slot = the slot, with Z set if it is nobody; X = 0; (ptr,x) is the field
.ifref point_at_named
point_at_named:
    operand
    tax
    lda 0,x
    sta named_slot
    operand
    tax
    lda named_slot
    point_at_field
    lda named_slot
    rts
.endif

; After point_at_named, moves on to the next column.
; Clobbers: A
.ifref point_at_high_byte
point_at_high_byte:
    lda (ip),y
    tax
    inx
    lda named_slot
    point_at_field
    rts
.endif

.ifdef OP_LOCAL
op_local:
    keep_arg
    jsr point_at_local
    lda (ptr,x)
    result
.endif

.ifdef OP_SET_LOCAL
op_set_local:
    jsr point_at_local
    lda acc
    sta (ptr,x)
    jmp next_op
.endif

; Reads an operand that counts columns from `locals`.
; Out:      (ptr,x) is the running object's byte of that column
; Clobbers: A
.ifref point_at_local
point_at_local:
    operand
    clc
    adc locals
    tax
    lda self
    point_at_field
    rts
.endif

; Reads an address operand.
; Out:      (ptr,x) is the byte `offset` bytes past it
; Clobbers: A
.macro point_at_item offset
    operand
    clc
    adc offset
    sta ptr
    operand
    adc #0
    sta ptr + 1
    ldx #0
.endmacro

.ifdef OP_PEEK
op_peek:
    keep_arg
    address_operand ptr
    ldx #0
    lda (ptr,x)
    result
.endif

.ifdef OP_POKE
op_poke:
    address_operand ptr
    ldx #0
    lda acc
    sta (ptr,x)
    jmp next_op
.endif

.ifdef OP_ITEM_WORD
op_item_word:
    point_at_item acc
    stx acc + 2
    lda (ptr,x)
    sta acc + 1
    ; falls through
.endif
.if .defined(OP_ITEM) || .defined(OP_ITEM_WORD)
op_item:
    point_at_item acc
    lda (ptr,x)
    result
.endif

.ifdef OP_SET_ITEM
op_set_item:
    point_at_item index
    lda acc
    sta (ptr,x)
    jmp next_op
.endif
