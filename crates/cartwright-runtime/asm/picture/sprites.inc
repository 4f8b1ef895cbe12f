; Drawing, instantiated for each kind. All of these clobber A, X, Y and the scratch bytes.
;
; Every slot of a kind owns as many OAM entries as its largest look needs, whether it is in use or
; not, so an object's place in the order never depends on the others. Higher layers come first, and
; in each layer the kinds that never flicker. The rest of a layer form a ring, which is cut in one of
; four places and walked both ways from each, over eight frames: whoever is late in one frame is early
; in the next.

OAM_Y     = oam + 0
OAM_TILE  = oam + 1
OAM_FLAGS = oam + 2
OAM_X     = oam + 3

entries_left = plan + 0
entries_each = plan + 1
draw_slot    = plan + 2
draw_end     = plan + 3
draw_x       = plan + 4
draw_y       = plan + 5
pieces_left  = plan + 6
turn_skip    = plan + 7         ; with ROTATES_EXCESS, sprites to pass over before one is kept
turn_quota   = plan + 8
turn_spare   = plan + 9

; With LOOKS_OVERLAP, what a look past the singles means depends on the kind, and look_tables points
; at that kind's tables.
LOOK_PIECES_LO = 0
LOOK_PIECES_HI = 2
LOOK_CLOCK     = 4
LOOK_MIRRORED  = 6

; `tables` is those four for `count` looks from `first`; the last only if the kind `turns`.
.macro use_looks tables, first, count, turns
    .repeat 3 + turns, table
        .if table <> LOOK_CLOCK / 2 || CLOCKS > 0
            lda #<(tables + count * table - first)
            sta look_tables + 2 * table
            lda #>(tables + count * table - first)
            sta look_tables + 2 * table + 1
        .endif
    .endrepeat
.endmacro

; Out:      A = look Y's byte of a table; `common` is its address if numbers do not overlap
.macro look_byte table, common
    .if LOOKS_OVERLAP
        lda (look_tables + table),y
    .else
        lda common,y
    .endif
.endmacro

; Moves the OAM offset in A on by `step`, round the ring.
; Cycles:   11, and 13 where the ring closes
.macro advance_cursor step
    clc
    adc step
    cmp oam_limit
    bne :+
    lda oam_restart
:
.endmacro

.macro begin_steady_sprites first_offset
    ldx #first_offset
    stx oam_cursor
    ldx #1
    stx oam_limit               ; never met
    ldx #4
    stx oam_step
.endmacro

.macro place_sprite left, top, offset
    lda top
    sec
    sbc #1                      ; the PPU draws a sprite one line below its y
    sta OAM_Y + offset,y
    lda left
    sta OAM_X + offset,y
.endmacro

.macro fill_entries field, value, count, spacing
    .ifnblank value
        lda #value
        .repeat count, i
            sta field + spacing * i,y
        .endrepeat
    .endif
.endmacro

; Slots that are always one and the same sprite. `tile` and `flags` are left blank if every entry of
; the ring has them already.
; Cycles:   44 for each slot, and 7 more for each of `tile` and `flags`
.macro draw_plain first, count, tile, flags
    .local slot
    ldx #first
    ldy oam_cursor
slot:
    place_sprite {object_x,x}, {object_y,x}, 0
    fill_entries OAM_TILE, tile, 1, 0
    fill_entries OAM_FLAGS, flags, 1, 0
    tya
    advance_cursor oam_step
    tay
    inx
    cpx #first + count
    bne slot
    sty oam_cursor
.endmacro

; As draw_plain with no loop, at `spacing` bytes apart from OAM offset Y, which moves on.
; No cut of the ring may fall between the slots.
; Cycles:   22 for each slot, and 5 more for each of `tile` and `flags`
.macro draw_stretch first, count, spacing, tile, flags
    .repeat count, i
        place_sprite object_x + first + i, object_y + first + i, spacing * i
    .endrepeat
    fill_entries OAM_TILE, tile, count, spacing
    fill_entries OAM_FLAGS, flags, count, spacing
    tya
    advance_cursor #<(spacing * count)
    tay
.endmacro

; Adds a constant to A, and goes to `clipped` if that leaves 0 to 255.
.macro shift_by offset, clipped
    .if offset < 0
        sec
        sbc #-offset
        bcc clipped
    .elseif offset > 0
        clc
        adc #offset
        bcs clipped
    .endif
.endmacro

single_slot = t0
single_look = t1

; Writes a look that is one sprite, or goes to `hidden`. If only one of the sheets is animated, the last
; three say which clock it has, and which looks.
; In:       A = the look, X = slot, Y = OAM offset
; Out:      A = the entry's y, which is not yet written
.macro write_single left, top, animated, hidden, clock, first_look, looks
    .local still
    stx single_slot
    .ifnblank clock
        .if first_look > 1
            cmp #first_look
            bcc still
        .endif
        .if first_look + looks < 256
            cmp #first_look + looks
            bcs still
        .else
            clc
        .endif
        adc clock_phases + clock
    still:
    .endif
    tax
    .if animated && .blank(clock)
        sta single_look
        lda look_clock - 1,x
        tax
        beq :+
        lda clock_phases,x
    :   clc
        adc single_look
        tax
    .endif
    lda look_tile - 1,x
    sta OAM_TILE,y
    lda look_flags - 1,x
    sta OAM_FLAGS,y
    ldx single_slot
    .if BLANK_LOOKS
        cmp #BLANK_FLAGS
        beq hidden
    .endif
    lda object_x,x
    shift_by left, hidden
    sta OAM_X,y
    lda object_y,x
    shift_by top, hidden
.endmacro

; Slots whose looks are all one sprite, at the same offsets from the object.
; Cycles:   at most 92 for each slot, 12 more with one animated sheet or 22 with several; 35 with no look
.macro draw_singles first, count, left, top, animated, clock, first_look, looks
    .local slot, shown, hide, placed
    ldx #first
    ldy oam_cursor
    jmp slot
shown:
    write_single left, top, animated, hide, clock, first_look, looks
    jmp placed
slot:
    lda object_look,x
    bne shown
hide:
    lda #OFF_SCREEN
placed:
    sta OAM_Y,y
    tya
    advance_cursor oam_step
    tay
    inx
    cpx #first + count
    bne slot
    sty oam_cursor
.endmacro

; The same where slots own no entries.
; Cycles:   at most 98 for each slot, and as much more if animated; 14 with no look
.macro draw_singles_in_turn first, count, left, top, animated, clock, first_look, looks
    .local pass_over, shown, next, slot, done
    ldx #first
    ldy oam_cursor
    lda entries_left
    bne slot
    beq done                    ; always
pass_over:
    dec turn_skip
    jmp next
shown:
    write_single left, top, animated, next, clock, first_look, looks
    sta OAM_Y,y
    lda turn_skip
    bne pass_over
    tya
    advance_cursor oam_step
    tay
    dec entries_left
    beq done
next:
    inx
    cpx #first + count
    beq done
slot:
    lda object_look,x
    bne shown
    inx
    cpx #first + count
    bne slot
done:
    sty oam_cursor
.endmacro

; Slots whose object_look says what to draw, with `size` entries each.
.macro draw_looks first, count, size
    ldx #first
    ldy #first + count
    lda #size
    jsr draw_slots
.endmacro

; With more sprites than entries, slots own none, and every entry starts hidden. A sprite is written
; to the next entry, which it keeps if it is on the screen and its turn has come.
.macro open_turn entries, skip
    lda #entries
    sta entries_left
    lda skip
    sta turn_skip
.endmacro

.macro end_steady_turn
    lda entries_left
    beq :+
    jsr close_turn
:
.endmacro

; `pass` draws the kinds of a ring. It runs for the sprites from where the last frame stopped, which
; `start` holds, and then for those before.
.macro draw_in_turns entries, pass, start
    .local roomy, all_drawn, stopped
    open_turn entries, start
    jsr pass
    lda start
    ldx entries_left
    bne roomy
    clc
    adc #entries
    bne stopped                 ; always
roomy:
    tax
    beq all_drawn
    jsr open_second_pass
    jsr pass
    lda entries_left
    ora turn_spare
    bne all_drawn
    lda turn_quota
    bne stopped                 ; always
all_drawn:
    jsr close_turn
    lda #0
stopped:
    sta start
.endmacro

; Advances an animation's clock.
.macro run_clock clock, frames, ticks
    .local store, done
    inc clock_ticks + clock - 1
    lda clock_ticks + clock - 1
    eor #ticks
    bne done
    sta clock_ticks + clock - 1
    ldx clock_phases + clock
    inx
    cpx #frames
    bne store
    tax
store:
    stx clock_phases + clock
done:
.endmacro
