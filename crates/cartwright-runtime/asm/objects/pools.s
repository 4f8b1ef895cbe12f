; Spawning and despawning. vm/operands.inc states the contract of every handler.
;
; next_object and prev_object link the living in creation order, in a ring through slot 0. The same
; two columns serve the other slots: next_object chains a kind's free slots and the frame's newborns,
; while prev_object holds a newborn's kind and chains a kind's dying.
; The first LISTED_KINDS kinds, which are searched or collide, are also linked oldest first by next_kin.

; Leaves no object, and no slot to take.
; Clobbers: A, X
empty_pools:
    lda #0
    sta next_object
    sta prev_object
.if KINDS > 0
    ldx #KINDS
@pool:
    sta pool_free - 1,x
    dex
    bne @pool
.endif
.if LISTED_KINDS > 0
    ldx #LISTED_KINDS
@list:
    sta kin_head - 1,x
    sta kin_tail - 1,x
    dex
    bne @list
.endif
    ldx #SLOTS - 1
    beq @done
@slot:
    sta object_y,x              ; a free slot is drawn too: at y = 0, or with no look, it is not seen
    dex
    bne @slot
.if LOOK_SLOTS > 0
    ldx #LOOK_SLOTS
@look:
    sta object_look,x
    dex
    bne @look
.endif
@done:
    rts

.ifdef OP_OPEN_POOL
op_open_pool:
    operand
    tax
    operand
    sta pool_free,x
    tax
@chain:
    txa
    iny
    cmp (ip),y
    beq @last
    dey
    adc #1
    sta next_object,x
    tax
    bne @chain                  ; always
@last:
    lda #0
    sta next_object,x
    jmp next_op
.endif

spawn_x    = t0
spawn_y    = t1
spawn_bank = t2
spawn_x_hi = t3
spawn_y_hi = t4

.if .defined(OP_SPAWN) || .defined(OP_SPAWN_AT)
op_spawn_at:
    address_operand spawn_x
.if HAS_WORLD
    lda #0
    sta spawn_x_hi
    sta spawn_y_hi
.endif
    jmp spawn

op_spawn:
    ldx self
    lda object_x,x
    sta spawn_x
    lda object_y,x
    sta spawn_y
.if HAS_WORLD
    lda object_x_hi,x
    sta spawn_x_hi
    lda object_y_hi,x
    sta spawn_y_hi
.endif
spawn:
    address_operand ptr
.if FAR_SCRIPTS
    operand
    sta spawn_bank
.endif
    operand
    sty pc
    tay
    ldx pool_free,y
    stx child
    beq @dropped
    inc spawn_count
    sta prev_object,x
    lda next_object,x
    sta pool_free,y
    lda #0
    sta next_object,x
    lda spawn_x
    sta object_x,x
    lda spawn_y
    sta object_y,x
.if HAS_WORLD
    lda spawn_x_hi
    sta object_x_hi,x
    lda spawn_y_hi
    sta object_y_hi,x
    .if SLEEPERS > 0
        lda #0
        sta object_origin,x
    .endif
.endif

    txa
    clc
    adc kind_threads,y
    tax
    lda ptr
    sta thread_offset,x
    lda ptr + 1
    sta thread_page,x
    set_thread_bank {lda spawn_bank}
    lda #1
    sta thread_timer,x

    lda child
    ldx born_tail
    sta born_tail
    bne @follow
    sta born_head
    beq @linked                 ; always
@follow:
    sta next_object,x
@linked:
    tax
    jump_by_table kind_init_lo, kind_init_hi

@dropped:
    inc dropped_spawns
    bne spawned
    inc dropped_spawns + 1
    bne spawned
    dec dropped_spawns
    dec dropped_spawns + 1
; Where a kind's code returns to, after giving object X its first values.
spawned:
    ldy pc
    jmp next_op
.endif

; Adds the frame's newborns to the lists of the living.
; Clobbers: A, X, Y
; Cycles:   31 for each, and 45 more if its kind is listed
join_newborns:
    ldx born_head
    beq @done
@newborn:
.if LISTED_KINDS > 0
    ldy prev_object,x
    cpy #LISTED_KINDS
    bcs @in_order
    lda #0
    sta next_kin,x
    lda kin_tail,y
    pha
    txa
    sta kin_tail,y
    pla
    bne @younger
    txa
    sta kin_head,y
    bne @in_order               ; always
@younger:
    tay
    txa
    sta next_kin,y
@in_order:
.endif
    lda prev_object
    sta prev_object,x
    tay
    txa
    sta next_object,y
    sta prev_object
    lda next_object,x
    tax
    bne @newborn
    stx born_head
    stx born_tail
@done:
    rts

.ifdef OP_DESPAWN
op_despawn:
    ldx #<stack_top             ; it may be inside instant scripts
    txs
    ldx class
    ldy class_kind,x
    ldx self
    jsr despawn
    lda #THREAD_DESPAWNED
    jmp stop_thread
.endif

next_dying  = t0
dying_slot  = t1
younger_kin = t2

; Takes an object out of the lists. Its own links still lead on, and its slot stays taken for now.
; In:       X = slot, Y = kind
; Clobbers: A, Y, scratch
.if .referenced(despawn) || SLEEPERS > 0
despawn:
    txa
    cmp pool_dying,y
    beq @done                   ; another of its branches has just done this
    lda pool_dying,y
    sta next_dying
    txa
    sta pool_dying,y
.if LISTED_KINDS > 0
    cpy #LISTED_KINDS
    bcs @in_order
    cmp kin_head,y
    bne @not_oldest
    lda next_kin,x
    sta kin_head,y
    bne @in_order
    sta kin_tail,y
    beq @in_order               ; always
@not_oldest:
    sta dying_slot
    lda next_kin,x
    sta younger_kin
    lda kin_head,y
@older:
    tax
    lda next_kin,x
    cmp dying_slot
    bne @older
    lda younger_kin
    sta next_kin,x
    bne @unlinked
    txa
    sta kin_tail,y
@unlinked:
    ldx dying_slot
@in_order:
.endif
    ldy prev_object,x
    lda next_object,x
    sta next_object,y
    tay
    lda prev_object,x
    sta prev_object,y
    lda next_dying
    sta prev_object,x
@done:
    rts
.endif

; Frees the slot at the head of a kind's dying.
; In:       X = slot, Y = kind
; Out:      X = the next, with Z set if there is none
; Clobbers: A
; Cycles:   40
.ifref release_slot
release_slot:
    lda #0
    sta object_y,x
    lda pool_free,y
    sta next_object,x
    txa
    sta pool_free,y
    lda prev_object,x
    sta pool_dying,y
    tax
    rts
.endif
