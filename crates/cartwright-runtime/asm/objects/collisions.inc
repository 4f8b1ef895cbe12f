; Collision rules, instantiated for each pair of kinds. X runs over the first kind and Y over the
; second; `wx` and `hx` are the size of X's hitbox, `wy` and `hy` of Y's. A mark is a column in which
; an overlapping object's byte is made nonzero. All of these clobber A, X, Y and the scratch bytes.

other_slot   = t1
probe_right  = t2
probe_bottom = t3

; Whether the rule or the flight being assembled has positions of 16 bits.
wide_positions .set 0

; Goes to `miss` unless the two overlap on one axis.
; Cycles:   at most 19
.macro overlap_on position, size_x, size_y, miss
    .local x_is_after, overlaps
    lda position,x
    sec
    sbc position,y
    .if size_x = 1
        bcc miss
    .else
        bcs x_is_after
        cmp #257 - size_x
        bcs overlaps
        bcc miss                ; always
    .endif
x_is_after:
    .if size_y < 256
        cmp #size_y
        bcs miss
    .endif
overlaps:
.endmacro

; Goes to `miss` unless X and Y are two objects that overlap.
; Cycles:   at most 36, and 9 more for the same kind
.macro overlap wx, hx, wy, hy, same_kind, miss
.if wide_positions
    overlap_far object_x, subtract_far_x, wx, wy, box_shift_x, miss
    overlap_far object_y, subtract_far_y, hx, hy, box_shift_y, miss
.else
    .if box_shift_x = 0
        overlap_on object_x, wx, wy, miss
    .else
        shifted_overlap_on object_x, wx, wy, box_shift_x, miss
    .endif
    .if box_shift_y = 0
        overlap_on object_y, hx, hy, miss
    .else
        shifted_overlap_on object_y, hx, hy, box_shift_y, miss
    .endif
.endif
    .if same_kind
        sty other_slot
        cpx other_slot
        beq miss
    .endif
.endmacro

.macro mark_overlap wx, hx, wy, hy, same_kind, mark_x, mark_y
    .local miss
    overlap wx, hx, wy, hy, same_kind, miss
    txa
    .ifnblank mark_x
        sta mark_x,x
    .endif
    .ifnblank mark_y
        sta mark_y,y
    .endif
miss:
.endmacro

.macro add_constant amount
    .if amount > 0
        clc
        adc #amount
    .endif
.endmacro

; Cycles:   at most 28 for each pair that is apart along x, and 63 for any other
.macro collide_all_pairs kind_x, kind_y, wx, hx, wy, hy, mark_x, mark_y
    .local probe, test, done
    lda kin_head + kind_x
    beq done
probe:
    tax
    lda kin_head + kind_y
    beq done
test:
    tay
    mark_overlap wx, hx, wy, hy, (kind_x = kind_y), mark_x, mark_y
    lda next_kin,y
    bne test
    lda next_kin,x
    bne probe
done:
.endmacro

; Tests X against the chain through `links` that starts at A, with Z reflecting A, and goes to `near`
; for each object whose rows may meet X's. probe_bottom is one or two past the last row of X's hitbox: the
; arithmetic wraps and takes any carry, so it only rules objects out.
; Cycles:   20 for each object that it rules out
.macro test_strip links, reach, near, resume
    .local test, done
    beq done
test:
    tay
    .if reach < 254
        lda probe_bottom
        sbc object_y,y
        cmp #reach + 2
        .if wide_positions
            jcc near
        .else
            bcc near
        .endif
    .else
        jmp near
    .endif
resume:
    lda links,y
    bne test
done:
.endmacro

; Files the second kind by vertical strips of `width` pixels, a power of two no less than the reach of
; the two hitboxes less one, so that each of the first kind tests one strip or two.
; Cycles:   4 for each strip, 31 for each of the second kind, and at most 63 for each of the
;           first, besides the objects that test_strip meets
.macro collide_by_strips kind_x, kind_y, wx, hx, wy, hy, width, links, mark_x, mark_y
    .local file, filed, probe, next, done, near_right, near_left, right, left
    lda kin_head + kind_x
    jeq done
    ldx kin_head + kind_y
    jeq done
    lda #0
    .repeat 256 / width, strip
        sta strips + width * strip
    .endrepeat
file:                           ; two at a time, the registers swapping roles
    lda object_x,x
    and #<-width
    tay
    lda strips,y
    sta links,x
    txa
    sta strips,y
    ldy next_kin,x
    beq filed
    lda object_x,y
    and #<-width
    tax
    lda strips,x
    sta links,y
    tya
    sta strips,x
    ldx next_kin,y
    bne file

filed:
    lda kin_head + kind_x
probe:
    tax
    lda object_y,x
    adc #<(hx + box_shift_y)
    sta probe_bottom
    lda object_x,x
    add_constant <(wx - 1 + box_shift_x)
    sta probe_right
    and #<-width
    tay
    lda strips,y
    test_strip links, (hx + hy - 1), near_right, right
    lda probe_right
    and #width - 1
    cmp #wx + wy - 2
    bcs next
    eor probe_right
    sbc #width - 1
    tay
    lda strips,y
    test_strip links, (hx + hy - 1), near_left, left
next:
    lda next_kin,x
    bne probe
    jmp done
near_right:
    mark_overlap wx, hx, wy, hy, (kind_x = kind_y), mark_x, mark_y
    jmp right
near_left:
    mark_overlap wx, hx, wy, hy, (kind_x = kind_y), mark_x, mark_y
    jmp left
done:
.endmacro

; Makes `hit` refer to the oldest overlapping object, for each X that `marked` singles out.
.macro name_who_was_hit kind_x, kind_y, wx, hx, wy, hy, marked, hit
    .local probe, test, miss, next, done
    lda kin_head + kind_x
    beq done
probe:
    tax
    lda marked,x
    beq next
    lda kin_head + kind_y
    beq done
test:
    tay
    overlap wx, hx, wy, hy, (kind_x = kind_y), miss
    tya
    sta hit,x
    bne next                    ; always
miss:
    lda next_kin,y
    bne test
next:
    lda next_kin,x
    bne probe
done:
.endmacro

.macro clear_marks marks, count
    .local clear
    lda #0
    .if count <= 32
        .repeat count, i
            sta marks + i
        .endrepeat
    .else
        ; Eight runs that cover the column; the last overlaps its neighbour if it must.
        ldx #(count + 7) / 8
    clear:
        .repeat 8, i
            sta a:marks + .min(i * ((count + 7) / 8), count - (count + 7) / 8) - 1,x
        .endrepeat
        dex
        bne clear
    .endif
.endmacro

; Cycles:   16 for each object that is not marked
.macro despawn_marked kind, marked
    .local test, next, done
    lda kin_head + kind
    beq done
test:
    tax
    lda marked,x
    beq next
    ldy #kind
    jsr despawn
next:
    lda next_kin,x
    bne test
done:
.endmacro
