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

; Slots whose looks are all one sprite, at the same offsets from the object.
; Cycles:   at most 92 for each slot, 22 more if animated; 35 for one with no look
.macro draw_singles first, count, left, top, animated
    .local slot, shown, hide, placed
    ldx #first
    ldy oam_cursor
    jmp slot
shown:
    stx single_slot
    tax
    .if animated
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
        beq hide
    .endif
    lda object_x,x
    shift_by left, hide
    sta OAM_X,y
    lda object_y,x
    shift_by top, hide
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

; Slots whose object_look says what to draw, with `size` entries each.
.macro draw_looks first, count, size
    ldx #first
    ldy #first + count
    lda #size
    jsr draw_slots
.endmacro

; With more sprites than entries, slots own none. `pass` draws the kinds of a ring; it runs for the
; sprites from where the last frame stopped, which `start` holds, and then for those before.
.macro draw_in_turns entries, pass, start
    lda #entries
    ldx start
    jsr open_turn
    jsr pass
    lda start
    beq :+                      ; the first pass began at the first sprite, and left none out
    sta turn_end
    lda #0
    sta turn_from
    sta turn_count
    jsr pass
:   lda turn_last
    ldx entries_left
    beq :+
    lda #0
:   sta start
    jsr close_turn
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
