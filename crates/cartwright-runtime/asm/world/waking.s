; Objects that wake as the camera nears, and sleep when it is far.
;
; A scene's table has, for each column of chunks, the number of the first sleeper there or beyond. The
; sleepers' records lie before it, the first nearest. A sleeper has two bits of RAM: `woken` from when
; it wakes until it goes back to sleep, and `due` while it waits for room in its pool.

; Runs after the objects' turns. It is all jumps, because it may run bytecode.
; Cycles:   about 135 while the camera stays in its block. Else 33 more for each sleeper in the three columns
;           of chunks round it, and 70 to 260 more for each of those that is in the three rows too
tend_world:
.ifdef SLIDES
    lda slide_speed
    beq @still
    jsr step_slide
@still:
.endif
.if SLEEPERS = 0
    jmp world_tended
.else

SLEEPER_X       = 0             ; the fields of a record
SLEEPER_Y       = 2
SLEEPER_KIND    = 4
SLEEPER_VARIANT = 5             ; which case of the scene's set-up spawns it, times 2, plus 1 if it comes back
SLEEPER_BYTES   = 6

WAKING_MARGIN   = 32
SLEEPING_MARGIN = 96
ZONE_WIDTH      = 256 + 16 + 2 * WAKING_MARGIN
ZONE_HEIGHT     = 240 + 16 + 2 * WAKING_MARGIN
SLEEP_EVERY     = 8
ZONE_PAGES      = 3             ; how many values the high byte of a y in the zone can have

SEVERAL_KINDS = $FF             ; in `any_due`, which is otherwise 0, or 1 more than the kind that waits for room

zone_offset   = t0
sleeper_bit   = t1
record_offset = t0              ; two bytes
sleepy_slot   = t3

; Goes to `outside` unless a pixel is within `length` of `start`. `low` and `high` load its bytes.
; Clobbers: A, zone_offset
.macro require_within low, high, start, length, outside
    .local inside
    low
    sec
    sbc start
    sta zone_offset
    high
    sbc start + 1
    beq inside
    cmp #1
    bne outside
    lda zone_offset
    cmp #<length
    bcs outside
inside:
.endmacro

.macro load_field field
    ldy #field
    lda (sleeper_record),y
.endmacro

.macro require_in_zone corner, outside
    require_within {load_field SLEEPER_X}, {load_field SLEEPER_X + 1}, corner, ZONE_WIDTH, outside
    require_within {load_field SLEEPER_Y}, {load_field SLEEPER_Y + 1}, corner + 2, ZONE_HEIGHT, outside
.endmacro

; Stores the camera, rounded down to a block, less a margin.
; Clobbers: A
.macro corner_of_zone margin, corner
    .repeat 2, axis
        lda camera + 2 * axis
        and #$F0
        sec
        sbc #margin
        sta corner + 2 * axis
        lda camera + 2 * axis + 1
        sbc #0
        sta corner + 2 * axis + 1
    .endrepeat
.endmacro

; Maps what the rest of the tick expects.
; Clobbers: A
.macro leave_sleeper_bank
    .if ROAMS
        use_scene_bank
    .elseif BANKED
        lda #0
        use_bank
    .endif
.endmacro

    lda sleeper_table + 1
    beq none_to_wake
    lda frame
    and #SLEEP_EVERY - 1
    bne :+
    jsr put_far_objects_to_sleep
:   corner_of_zone WAKING_MARGIN, zone
    ldx #3
:   lda zone,x
    cmp last_zone,x
    bne wake_sleepers
    dex
    bpl :-
    ldx any_due
    beq none_to_wake
    cpx #SEVERAL_KINDS
    beq wake_sleepers
    dex
    lda pool_free,x
    bne wake_sleepers
none_to_wake:
    leave_sleeper_bank
    jmp world_tended

wake_sleepers:
    lda sleeper_table + 2
    use_bank
    copy_word sleeper_table, ptr
    ldy zone + 1
    iny
    iny
    iny
    lda (ptr),y
    sta last_sleeper
    ldy zone + 1
    bpl :+
    iny
:   lda (ptr),y
    sta sleeper
    jsr point_at_sleeper
    lda #0
    sta any_due
    beq next_sleeper            ; always
all_judged:
    ldx #3
:   lda zone,x
    sta last_zone,x
    dex
    bpl :-
    bmi none_to_wake            ; always

; In a tall world nearly all are far above or below, so those are passed over first.
next_sleeper:
    ldx sleeper
    ldy #SLEEPER_Y + 1
pass_over_sleeper:
    cpx last_sleeper
    beq all_judged
    inx
    lda sleeper_record
    sbc #SLEEPER_BYTES - 1      ; the carry is clear
    sta sleeper_record
    bcs :+
    dec sleeper_record + 1
    sec
:   lda (sleeper_record),y
    sbc zone + 3
    cmp #ZONE_PAGES
    bcs pass_over_sleeper
    stx sleeper
    require_in_zone zone, next_sleeper
    jsr judge_sleeper
    jeq next_sleeper
    load_field SLEEPER_KIND
    tay
    lda pool_free,y
    bne has_room
    iny
    lda any_due
    beq :+
    cpy any_due
    beq :+
    ldy #SEVERAL_KINDS
:   sty any_due
    jmp next_sleeper
has_room:
    jsr locate_bits
    eor sleepers_due,x
    sta sleepers_due,x
    lda sleeper_bit
    ora sleepers_woken,x
    sta sleepers_woken,x
    load_field SLEEPER_VARIANT
    lsr a
    sta waking
    leave_sleeper_bank
    jmp run_setup

; Where the scene's set-up goes when it has spawned the sleeper.
op_woken:
    lda sleeper_table + 2
    use_bank
    ldx child
    lda sleeper
    sta object_origin,x
    ldy #0
    sty waking
    lda (sleeper_record),y
    sta object_x,x
    iny
    lda (sleeper_record),y
    sta object_x_hi,x
    iny
    lda (sleeper_record),y
    sta object_y,x
    iny
    lda (sleeper_record),y
    sta object_y_hi,x
    jmp next_sleeper

; Decides anew whether a sleeper in the zone is due, if it has just come into it.
; Out:      Z clear if it is due
; Clobbers: A, X, Y, zone_offset, sleeper_bit
judge_sleeper:
    jsr locate_bits
    require_in_zone last_zone, has_entered
    lda sleeper_bit
    and sleepers_due,x
    rts
has_entered:
    lda sleeper_bit
    and sleepers_woken,x
    beq @due
    load_field SLEEPER_VARIANT
    lsr a
    bcc @not_due
    ldy #0
@living:
    lda next_object,y
    beq @due
    tay
    lda object_origin,y
    cmp sleeper
    bne @living
@not_due:
    lda sleeper_bit
    eor #$FF
    and sleepers_due,x
    sta sleepers_due,x
    lda #0
    rts
@due:
    lda sleeper_bit
    ora sleepers_due,x
    sta sleepers_due,x
    rts

; Out:      X = the byte that has `sleeper`'s bits, and A = sleeper_bit = their mask
locate_bits:
    lda sleeper
    and #7
    tax
    lda single_bits,x
    sta sleeper_bit
    lda sleeper
    lsr a
    lsr a
    lsr a
    tax
    lda sleeper_bit
    rts

; Out:      sleeper_record = the record of `sleeper`
; Clobbers: A, record_offset
point_at_sleeper:
    lda #0
    sta record_offset + 1
    lda sleeper
    asl a
    rol record_offset + 1
    adc sleeper
    bcc @tripled
    inc record_offset + 1
@tripled:
    asl a
    rol record_offset + 1
    sta record_offset
    lda sleeper_table
    sec
    sbc record_offset
    sta sleeper_record
    lda sleeper_table + 1
    sbc record_offset + 1
    sta sleeper_record + 1
    rts

; Clobbers: A, X, Y, scratch, plan, sleeper
; Cycles:   about 70, then 15 for each object and 50 more for each that woke
put_far_objects_to_sleep:
    lda sleeper_table + 2
    use_bank
    corner_of_zone SLEEPING_MARGIN, plan
    ldx #0
next_to_sleep:
    lda next_object,x
    bne :+
    rts
:   tax
    lda object_origin,x
    beq next_to_sleep
    FARTHER = 2 * (SLEEPING_MARGIN - WAKING_MARGIN)
    require_within {lda object_x,x}, {lda object_x_hi,x}, plan, (ZONE_WIDTH + FARTHER), put_to_sleep
    require_within {lda object_y,x}, {lda object_y_hi,x}, plan + 2, (ZONE_HEIGHT + FARTHER), put_to_sleep
    jmp next_to_sleep
put_to_sleep:
    lda object_origin,x
    sta sleeper
    stx sleepy_slot
    jsr locate_bits
    eor sleepers_woken,x
    sta sleepers_woken,x
    jsr point_at_sleeper
    load_field SLEEPER_KIND
    tay
    ldx sleepy_slot
    jsr despawn
    jmp next_to_sleep

; Clobbers: X, and A = 0
put_all_to_bed:
    lda #$80
    sta last_zone + 1           ; nothing is in a zone there
    lda #0
    ldx #SLEEPERS / 8
@byte:
    sta sleepers_woken,x
    dex
    bpl @byte
    rts

.endif
