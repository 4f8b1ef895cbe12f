; Collision rules for hitboxes that lie off their objects' positions, or that scripts change.
; objects/collisions.inc has the conventions.

; How far X's hitbox is offset, less Y's, in the rule being assembled.
box_shift_x .set 0
box_shift_y .set 0

; Goes to `outside` unless A is from `least` to `most`, which may lie beyond a byte.
; Clobbers: A
.macro require_between least, most, outside
    .if least > 255 || most < 0
        jmp outside
    .else
        .if least > 0
            cmp #least
            bcc outside
        .endif
        .if most < 255
            cmp #most + 1
            bcs outside
        .endif
    .endif
.endmacro

; As overlap_on, with X's box `shift` further along the axis.
.macro shifted_overlap_on position, size_x, size_y, shift, miss
    .local x_is_after, overlaps
    lda position,x
    sec
    sbc position,y
    bcs x_is_after
    require_between (257 - size_x - shift), (255 + size_y - shift), miss
    jmp overlaps
x_is_after:
    require_between (1 - size_x - shift), (size_y - 1 - shift), miss
overlaps:
.endmacro

; In the macros below, each part of a box is an operand: a column, or else an immediate. An immediate
; size is one less than the size; a column that holds 0 is no box.

probe_left   = plan + 0         ; X's edges, in two bytes, plus 128 so that no offset is negative
probe_top    = plan + 2
probe_across = plan + 4         ; its size, less one
probe_down   = plan + 5
box_right    = plan + 6         ; the low byte of its last column, less any constant offset of Y's
probe_reach  = plan + 7         ; how far left of that a Y can be and still touch it
other_edge   = plan + 8
other_last   = plan + 10

.macro find_edge edge, position, index, offset
    lda offset
    eor #$80
    clc
    adc position,index
    sta edge
    .if !wide_positions
        lda #0
        rol a
    .elseif .xmatch(position, object_x)
        lda object_x_hi,index
        adc #0
    .else
        lda object_y_hi,index
        adc #0
    .endif
    sta edge + 1
.endmacro

.macro find_last last, size, empty
    lda size
    .if !.match(.left(1, {size}), #)
        jeq empty
        sec
        sbc #1
    .endif
    sta last
.endmacro

; Goes to `miss` unless Y's box meets the probe's on one axis.
.macro box_overlap_on position, offset, size, edge, last, miss
    .local before, overlaps, apart
    find_edge other_edge, position, y, {offset}
    lda other_edge
    sec
    sbc edge
    sta other_edge
    lda other_edge + 1
    sbc edge + 1
    bne before
    find_last other_last, {size}, miss
    lda last
    cmp other_edge
    bcs overlaps
apart:
    jmp miss
before:
    cmp #$FF
    bne apart
    find_last other_last, {size}, miss
    clc
    adc other_edge
    bcc apart
overlaps:
.endmacro

; Tests every pair. With `hit` it does the work of name_who_was_hit, for the X that mark_x singles out.
; Cycles:   25 for a pair whose columns do not meet, if Y's box is constant
.macro collide_boxes kind_x, kind_y, left_x, top_x, wx, hx, left_y, top_y, wy, hy, mark_x, mark_y, hit
    .local probe, test, near, miss, next, done, reached
    lda kin_head + kind_x
    jeq done
probe:
    tax
    .ifnblank hit
        lda mark_x,x
        jeq next
    .endif
    find_last probe_across, {wx}, next
    find_last probe_down, {hx}, next
    find_edge probe_left, object_x, x, {left_x}
    find_edge probe_top, object_y, x, {top_x}
    lda probe_left
    eor #$80
    clc
    adc probe_across
    .if .match(.left(1, {left_y}), #)
        sec
        sbc left_y
    .endif
    sta box_right
    .if .match(.left(1, {wy}), #)
        lda probe_across
        clc
        adc wy
        bcc reached
    .endif
    lda #255
reached:
    sta probe_reach
    lda kin_head + kind_y
    beq next
test:                           ; this arithmetic wraps, so it only rules objects out
    tay
    lda box_right
    sec
    sbc object_x,y
    .if !.match(.left(1, {left_y}), #)
        sec
        sbc left_y
    .endif
    cmp probe_reach
    bcc near
    beq near
miss:
    lda next_kin,y
    bne test
next:
    lda next_kin,x
    jne probe
    jmp done
near:
    box_overlap_on object_y, {top_y}, {hy}, probe_top, probe_down, miss
    box_overlap_on object_x, {left_y}, {wy}, probe_left, probe_across, miss
    .if kind_x = kind_y
        sty other_slot
        cpx other_slot
        jeq miss
    .endif
    .ifnblank hit
        tya
        sta hit,x
        jmp next
    .else
        txa
        .ifnblank mark_x
            sta mark_x,x
        .endif
        .ifnblank mark_y
            sta mark_y,y
        .endif
        jmp miss
    .endif
done:
.endmacro
