; Moves, tweens and long waits, as activities (see objects/threads.inc). X is the slot, and is kept;
; A is clobbered.
;
; `stride` is the size of the kind's pool, so `columns + stride` is the next column. An axis changes a
; field `width` bytes wide, with `precision` bytes of fraction: 0 if the compiler found every step
; whole, 1 for up to 256 frames, and 2 for more. Its columns are the step, then the fraction.

; Cycles:   8 * (precision + width), and with a fraction 3 + 5 * precision more
.macro start_axis from, columns, stride, precision, width
    .repeat precision + width, i
        lda from + 2 - precision + i
        sta columns + stride * i,x
    .endrepeat
    .if precision > 0
        ; Starting a negative step from all ones makes it round toward the start, as a positive does.
        lda from + PLAN_SIGN
        .repeat precision, i
            sta columns + stride * (precision + width + i),x
        .endrepeat
    .endif
.endmacro

; `high` is where the field's second byte is, if it has one.
; Cycles:   2 + 13 * (precision + width)
.macro step_axis field, high, columns, stride, precision, width
    clc
    .repeat precision, i
        lda columns + stride * (precision + width + i),x
        adc columns + stride * i,x
        sta columns + stride * (precision + width + i),x
    .endrepeat
    lda field,x
    adc columns + stride * precision,x
    sta field,x
    .if width > 1
        lda high,x
        adc columns + stride * (precision + 1),x
        sta high,x
    .endif
.endmacro

; Steps the one axis that changes, for a class whose moves are all along x or along y. `along_y` is
; the arguments of step_axis for y, in braces; the others are those for x.
; Cycles:   with whole steps of a byte, 19 along x and 24 along y
.macro step_either_axis field, high, columns, stride, precision, width, along_y
    .local moving, done
    lda columns,x
    .repeat precision + width - 1, i
        ora columns + stride * (i + 1),x
    .endrepeat
    bne moving
    step_axis along_y
    jmp done
moving:
    .if precision + width = 1
        clc
        adc field,x
        sta field,x
    .else
        step_axis field, high, columns, stride, precision, width
    .endif
done:
.endmacro

; A two-byte count runs out when `low` reaches 0 with `high` at 0, so `high` is one less for a
; multiple of 256.
.macro start_count low, high
    lda plan_frames
    sta low,x
    .ifnblank high
        cmp #1
        lda plan_frames + 1
        sbc #0
        sta high,x
    .endif
.endmacro

; Cycles:   9 while it counts; with `high` 10, and 22 once in 256 frames
.macro count_down wake, low, high
    .local counting
    dec low,x
    .ifblank high
        beq wake
    .else
        bne counting
        lda high,x
        beq wake
        dec high,x
    counting:
    .endif
.endmacro

; Goes to `timed` unless the plan has no frames, in which case its one step is the whole distance.
.macro unless_instant timed
    lda plan_frames
    ora plan_frames + 1
    jne timed
.endmacro
