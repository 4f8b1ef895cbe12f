; Kinds that turn, change palette, go behind the background or play cycles on their own clocks.
; All of these clobber A, X, Y and the scratch bytes.
;
; While an object plays a cycle, play_timer counts the ticks left of its frame, and play_phase is
; that frame, from 1, plus PLAYS_ONCE. Otherwise both are 0.

PALETTE_BITS = %00000011        ; of a sprite's flags
BEHIND       = %00100000

cycle_start = t0                ; a cycle's first look

; As draw_looks. `facing` and `tint` are the attributes' columns, where the kind has them.
; Cycles:   about 35 an object, 12 more for each of its options, and then as draw_slots
.macro draw_styled first, count, size, behind, plays, facing, tint
    .local slot, mirrored, tinted, shared, drawn
    lda #size
    sta entries_each
    .if TINTED_LOOKS
        reset_sprite_flags behind * BEHIND
    .endif
    ldx #first
slot:
    ldy object_look,x
    beq drawn
    .ifnblank facing
        lda facing,x
        beq mirrored
        look_byte LOOK_MIRRORED, look_mirrored - 1
        tay
    mirrored:
    .endif
    .ifnblank tint
        reset_sprite_flags behind * BEHIND
        lda tint,x
        beq tinted
        sec
        sbc #1
        and #PALETTE_BITS
        ora #behind * BEHIND
        sta sprite_flags_set
        lda #<~PALETTE_BITS
        sta sprite_flags_kept
    tinted:
    .endif
    .if CLOCKS > 0
        look_byte LOOK_CLOCK, look_clock - 1
        beq drawn
        sty cycle_start
        tay
        .if plays
            lda play_phase,x
            and #<~PLAYS_ONCE
            beq shared
            sec
            sbc #1
            bcs :+              ; always
        .endif
    shared:
        lda clock_phases,y
    :   clc
        adc cycle_start
        tay
    .endif
drawn:
    jsr draw_one_look
    cpx #first + count
    bne slot
.endmacro

.macro reset_sprite_flags set
    lda #$FF
    sta sprite_flags_kept
    lda #set
    sta sprite_flags_set
.endmacro

; Gives the flags in A the palette and the priority of the object being drawn.
.macro style_flags
    .if TINTED_LOOKS
        and sprite_flags_kept
        ora sprite_flags_set
    .endif
.endmacro

; Moves each object's own clock on by a tick.
; Cycles:   14 a slot, and 7 more if it is playing
.macro advance_plays first, count
    .local slot, next
    ldx #first
slot:
    lda play_timer,x
    beq next
    dec play_timer,x
    bne next
    jsr next_played_frame
next:
    inx
    cpx #first + count
    bne slot
.endmacro
