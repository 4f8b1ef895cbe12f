; The range tests that every search shares.

; Out:      A = |A - position|
.macro distance_to position
    sec
    sbc position
    bcs :+
    eor #$FF
    adc #1
:
.endmacro

; Goes to `far` if the object is the searcher, or beyond the radius along an axis.
; In:       X = slot
; Out:      search_dx, and A = search_dy
; Cycles:   at most 55
.macro skip_outside_square far
    .local near_column, near_row
.if HAS_WORLD
    jsr measure_candidate
    bcs far
    lda search_dy
.else
    lda object_x,x
    distance_to search_x
    cmp search_radius
    beq near_column
    bcs far
near_column:
    sta search_dx
    lda object_y,x
    distance_to search_y
    cmp search_radius
    beq near_row
    bcs far
near_row:
    sta search_dy
.endif
    cpx self
    beq far
.endmacro

; After skip_outside_square, goes to `far` if the search has a radius and the object is beyond it.
; In:       X = slot, A = search_dy
; Clobbers: A, Y, candidate, circle_x, circle_room
; Cycles:   16 inside the diamond, and otherwise at most 90
.macro skip_outside_circle far
    .local square, in_range
.ifdef OP_SEARCH_WITHIN
    bit search_is_round
    bpl in_range
    adc search_dx               ; a point of the diamond inside the circle needs no squares
    bcs square
    cmp search_radius
    bcc in_range
square:
    stx candidate
    ldx search_dx
    ldy search_dy
    lda search_radius
    jsr within_radius
    ldx candidate
    bcc far
in_range:
.endif
.endmacro
