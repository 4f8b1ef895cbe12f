; What reads packed text (see picture/strings.s), and the typewriter as an activity.

; A typewriter's state. It is in `plan` while it works, and in its thread's columns meanwhile.
text_next      = plan + 0
text_pending   = plan + 2       ; what is left of a pair, or TEXT_NOTHING
typing_column  = plan + 3
typing_row     = plan + 4
typing_left    = plan + 5
typing_delay   = plan + 6
typing_cleared = plan + 7       ; lines of the box
typing_timer   = plan + 8
.assert typing_timer + 1 - plan = TYPING_BYTES, error, "the compiler reserves TYPING_BYTES columns"

text_bank    = plan + 9
box_width    = t1
box_lines    = t2
box_blank    = t3               ; the font's frame for a space
box_saved_pc = t5
typing_slot  = t6

; One frame of a typewriter. X is the slot. Goes to `due` when it has something to do.
.macro wait_to_type columns, stride, due
    dec columns + stride * (typing_timer - plan),x
    jeq due
.endmacro

; `due` is where wait_to_type goes, and `begun` is for a state that is in `plan` already.
; Keeps X. Clobbers all else that type_on does, and the scratch bytes.
.macro run_typewriter columns, stride, strings_bank, font, width, lines, blank, due, begun, wake, next
due:
    .repeat TYPING_BYTES - 1, i
        lda columns + stride * i,x
        sta plan + i
    .endrepeat
begun:
    stx typing_slot
    lda #width
    sta box_width
    lda #lines
    sta box_lines
    lda #blank
    sta box_blank
    .if BANKED
        lda #strings_bank
        sta text_bank
    .endif
    lda #font
    jsr type_on
    ldx typing_slot
    jcs wake
    .repeat TYPING_BYTES, i
        lda plan + i
        sta columns + stride * i,x
    .endrepeat
    jmp next
.endmacro
