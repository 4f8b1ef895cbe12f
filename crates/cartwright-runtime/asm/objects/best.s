; Searches for the best object that need no bytecode for each candidate. They follow search_all or
; search_within. vm/operands.inc states the contract of every handler.

; The SIEVE_ bits of the `passes` operand say how the sieve's field may compare with the key in `acc`.
.assert SIEVE_GREATER = SIEVE_LESS + 1, error, "the carry picks between them"

rank_high    = t0               ; a pointer; `source` points at the low byte's column
sieve_passes = t2
rank_flip    = t3               ; $FF turns the lowest rank into the highest

; In:       X = column
; Clobbers: A
.macro point_at_column pointer
    lda column_lo,x
    sta pointer
    lda column_hi,x
    sta pointer + 1
.endmacro

; Reads the operands that both instructions start with.
; Clobbers: A, X
.macro read_sieve
    operand
    tax
    point_at_column ptr
    operand
    sta sieve_passes
    operand
    sta rank_flip
.endmacro

; Walks the kind and ends the handler with the best object. The cheapest tests come first.
; `load_low` and `load_high` are macros that put a byte of the rank in A, in that order, given the
; slot in X; they may clobber Y.
; Cycles:   about 100 for each object that ranks below the best so far
.macro best_handler load_low, load_high
    .local next, consider, higher, done
    sty pc
    lda #0
    sta best_rank
    sta best_rank + 1
    ldx search_next
    bne consider
done:
    ldy pc
    lda found
    result
next:
    lda next_kin,x
    tax
    beq done
consider:
    skip_outside_square next
    load_low
    eor rank_flip
    sta arg
    load_high
    eor rank_flip
    cmp best_rank + 1
    bcc next
    sta best_rank + 2
    bne higher
    lda arg
    cmp best_rank
    bcc next
    bne higher
    lda found                   ; the oldest wins a tie
    bne next
higher:
    jsr admit_candidate
    jmp next
.endmacro

; Makes an object `found` if it passes the sieve and is in range.
; In:       X = slot, its rank in arg and best_rank + 2
; Clobbers: A, Y, candidate, circle_x, circle_room
.if .defined(OP_BEST_FIELD) || .defined(OP_BEST_DISTANCE)
admit_candidate:
    txa
    tay
    lda (ptr),y
    cmp acc
    bne @unequal
    lda #SIEVE_EQUAL
    bne @compared               ; always
@unequal:
    lda #0
    adc #SIEVE_LESS
@compared:
    and sieve_passes
    beq candidate_judged
    lda search_dy
    skip_outside_circle candidate_judged
    stx found
    lda arg
    sta best_rank
    lda best_rank + 2
    sta best_rank + 1
candidate_judged:
    rts
.endif

.ifdef OP_BEST_FIELD
.macro load_field_low
    txa
    tay
    lda (source),y
.endmacro

.macro load_field_high
    lda (rank_high),y
.endmacro

op_best_field:
    read_sieve
    operand
    tax
    point_at_column source
    operand
    beq @narrow                 ; a one-byte rank stands for both bytes, which keeps its order
    inx
@narrow:
    point_at_column rank_high
    best_handler load_field_low, load_field_high
.endif

.ifdef OP_BEST_DISTANCE
; A sum past 65,535 is beyond any radius, so it does not matter how that ranks.
.macro load_distance_low
    tay                         ; skip_outside_square left search_dy in A
    lda square_lo,y
    ldy search_dx
    clc
    adc square_lo,y
.endmacro

.macro load_distance_high
    lda square_hi,y
    ldy search_dy
    adc square_hi,y
.endmacro

op_best_distance:
    read_sieve
    best_handler load_distance_low, load_distance_high
.endif
