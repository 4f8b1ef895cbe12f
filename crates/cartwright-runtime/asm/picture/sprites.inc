; Drawing, instantiated for each kind. All of these clobber A, X, Y and the scratch bytes.
;
; Every slot of a kind owns as many OAM entries as its largest look needs, whether it is in use or
; not, so an object's place in the order never depends on the others. Kinds that never flicker come
; first. The rest form a ring, which is cut in one of four places and walked both ways from each, over
; eight frames: whoever is late in one frame is early in the next.

OAM_Y     = oam + 0
OAM_TILE  = oam + 1
OAM_FLAGS = oam + 2
OAM_X     = oam + 3

; Moves the OAM offset in A on by `step`, round the ring.
.macro advance_cursor step
    clc
    adc step
    cmp oam_limit
    bne :+
    lda oam_restart
:
.endmacro

.macro begin_steady_sprites
    ldx #0
    stx oam_cursor
    inx
    stx oam_limit               ; never met
    ldx #4
    stx oam_step
.endmacro

; Draws `size` slots from X as one sprite each, at `spacing` bytes apart from OAM offset Y.
.macro draw_run size, spacing, tile, flags
    .repeat size, i
        lda object_y + i,x
        sec
        sbc #1                  ; the PPU draws a sprite one line below its y
        sta OAM_Y + spacing * i,y
        lda object_x + i,x
        sta OAM_X + spacing * i,y
    .endrepeat
    lda #tile
    .repeat size, i
        sta OAM_TILE + spacing * i,y
    .endrepeat
    .if flags <> tile
        lda #flags
    .endif
    .repeat size, i
        sta OAM_FLAGS + spacing * i,y
    .endrepeat
.endmacro

; Slots that are always one and the same sprite.
.macro draw_plain first, count, tile, flags
    .local slot
    ldx #first
    ldy oam_cursor
slot:
    draw_run 1, 0, tile, flags
    tya
    advance_cursor oam_step
    tay
    inx
    cpx #first + count
    bne slot
    sty oam_cursor
.endmacro

.macro draw_groups_one_way first, count, size, spacing, tile, flags
    .local group
group:
    draw_run size, spacing, tile, flags
    tya
    advance_cursor #<(spacing * size)
    tay
    txa
    clc
    adc #size
    tax
    cpx #first + count
    jne group
.endmacro

; As draw_plain, `size` at a time. No cut of the ring may fall inside a group.
.macro draw_groups first, count, size, tile, flags
    .local backward, done
    ldx #first
    ldy oam_cursor
    bit oam_step
    jmi backward
    draw_groups_one_way first, count, size, 4, tile, flags
    jmp done
backward:
    draw_groups_one_way first, count, size, (-4), tile, flags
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

; With more sprites than entries, slots own none. `pass` draws every flickering kind; it runs for the
; sprites from where the last frame stopped, and then for those before.
.macro draw_in_turns entries, pass
    lda #entries
    ldx turn_start
    jsr open_turn
    jsr pass
    lda turn_start
    sta turn_end
    lda #0
    sta turn_from
    sta turn_count
    jsr pass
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
