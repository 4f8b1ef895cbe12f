; Changed cells: a list in RAM of each one's corner and stamp, numbered from 1. The entries are also
; chained by the low bits of their block's place in its chunk, so that a look-up passes few others.

.if CHANGED_CELLS > 0

; Clobbers: X, and A = 0
forget_changes:
    lda #0
    sta change_count
    sta dropped_changes
    ldx #CHANGE_CHAINS
@chain:
    sta change_heads - 1,x
    dex
    bne @chain
.if WALL_PAGES
    sta wall_changes
    ldx #WALL_MARKS
@mark:
    sta column_marks - 1,x
    sta row_marks - 1,x
    dex
    bne @mark
.endif
    rts

; In:       A = the first entry of the probe's chain, not 0
; Out:      Z set, and Y = the entry, if the probe's cell is in it
; Clobbers: A
; Cycles:   20 for each entry of another row, and at most 47 for any
find_change:
    tay
    lda probe_y
    and #CELL_CORNER
    cmp change_y_lo,y
    bne @next
    lda probe_x + 1
    cmp change_x_hi,y
    bne @next
    lda probe_y + 1
    cmp change_y_hi,y
    bne @next
    lda probe_x
    and #CELL_CORNER
    cmp change_x_lo,y
    beq @done
@next:
    lda change_link,y
    bne find_change
    lda #1
@done:
    rts

; Comes before a change that is not dropped.
; Clobbers: A
.macro tell_bodies
    .if WALL_PAGES
        keeping_registers mark_changed_wall
    .endif
.endmacro

; In:       A = the stamp's offset, point_x, point_y
; Clobbers: A, X, Y, scratch, probe
set_cell_at_point:
    sta new_stamp
    ldx #2
@axis:
    lda point_x,x
    and #CELL_CORNER
    sta probe_x,x
    cmp world_right,x
    lda point_x + 1,x
    sta probe_x + 1,x
    sbc world_right + 1,x
    jcs @done
    dex
    dex
    bpl @axis

    block_index
    and #CHANGE_CHAINS - 1
    tax
    lda change_heads,x
    beq @new
    jsr find_change
    bne @new
    tell_bodies
    jmp @listed
@new:
    ldy change_count
    cpy #CHANGED_CELLS
    bcs @full
    tell_bodies
    iny
    sty change_count
    lda change_heads,x
    sta change_link,y
    tya
    sta change_heads,x
    lda probe_x
    sta change_x_lo,y
    lda probe_x + 1
    sta change_x_hi,y
    lda probe_y
    sta change_y_lo,y
    lda probe_y + 1
    sta change_y_hi,y
@listed:
    lda new_stamp
    sta change_stamp,y
    jmp show_change
@full:
    inc dropped_changes
    bne @done
    dec dropped_changes
@done:
    rts

last_drawn_pixel = t0           ; the low byte of the last in the view's first block

; Queues as much of the probe's cell as the nametables hold. Strips bring in the rest.
; In:       new_stamp, and the probe at the cell's corner
; Clobbers: A, X, Y, scratch, probe
show_change:
    lda drawn_x
    ora #$0F
    sta last_drawn_pixel
    lda probe_x
    ora #$0F
    sec
    sbc last_drawn_pixel
    tay
    lda probe_x + 1
    sbc drawn_x + 1
    beq @in_columns
    cmp #1
    bne @done
    tya
    bne @done
@in_columns:
.if CELL_SIDE = 16
    lda colour_slack
    ldy #$F0
    jsr probe_ring_line
    bcs @coloured
    jsr locate_colour
    lda new_stamp
    adc #5                      ; locate_colour left C clear
    tay
    lda (world_stamps),y
    paint_area colour_mask
    jsr queue_colour
@coloured:
    jsr @tile_row
    inc new_stamp
    inc new_stamp
    lda probe_y
    ora #8
    sta probe_y
.endif
@tile_row:
    lda tile_slack
    ldy #$F8
    jsr probe_ring_line
    bcs @done
    jsr locate_tile
    lda #ROW_HEADER_BYTES + CELL_SIDE / 8
    jsr reserve_queue
    lda tile_address + 1
    sta queue,x
    lda tile_address
    sta queue + 1,x
    lda #CELL_SIDE / 8
    sta queue + 2,x
    ldy new_stamp
    .repeat CELL_SIDE / 8, i
        iny
        lda (world_stamps),y
        sta queue + 3 + i,x
    .endrepeat
@done:
    rts

ring_top   = t0                 ; two bytes: the first line of the world that the ring holds
ring_slack = t2
row_mask   = t3

; In:       A = a slack, Y = the mask that rounds a line down to a tile, or to a block
; Out:      C set if the ring does not hold the probe's row; else A = its line in the ring
; Clobbers: Y, ring_top, ring_slack, row_mask
probe_ring_line:
    sta ring_slack
    sty row_mask
    add_to_word drawn_y, ring_top
    lda ring_top
    and row_mask
    sta ring_top
    lda probe_y
    sec
    sbc ring_top
    tay
    lda probe_y + 1
    sbc ring_top + 1
    cmp #1
    bcs @done
    cpy ring_lines
    bcs @done
    tya
    adc ring_slack
    jsr wrap_ring
    and row_mask
    clc
@done:
    rts

.if CELL_SIDE = 16
colour_place = t0

; In:       X = a place in `colours`
; Clobbers: A, X, Y, colour_place
queue_colour:
    txa
    tay
    lda #ROW_HEADER_BYTES + 1
    jsr reserve_queue
    lda colours,y
    sta queue + 3,x
    lda #1
    sta queue + 2,x
    tya
    and #8
    lsr a
    ora #>ATTRIBUTES
    sta queue,x
    sty colour_place
    tya
    lsr a
    eor colour_place
    and #$38
    eor colour_place
    ora #<ATTRIBUTES
    sta queue + 1,x
    rts
.endif

change_offset = t0              ; along the strip
stamp_start   = t0
strip_start   = t1
change_number = t2

; Puts the changed cells into a strip that has just been read from the map.
; `across` is the probe's axis that the strip does not run along, and `step` how far apart in a stamp
; the two tiles are that the strip takes from it.
; In:       strip_corner = the first of those, from 0
; Clobbers: A, X, Y, change_offset, strip_start, change_number
; Cycles:   11 for each change that the low byte of `across` rules out
.macro overlay_changes tiles, count, across, across_lo, across_hi, along, along_lo, along_hi, step
    .local resume, change, in_line, next, done
    lda along
    and #$F0
    sta strip_start
    ldx change_count
    beq done
resume:
    lda across
    and #CELL_CORNER
change:
    cmp across_lo,x
    beq in_line
    dex
    bne change
    beq done                    ; always
in_line:
    lda across + 1
    cmp across_hi,x
    bne next
    lda along_lo,x
    sbc strip_start
    sta change_offset
    lda along_hi,x
    sbc along + 1
    lsr a
    bne next
    lda change_offset
    ror a
    lsr a
    lsr a
    cmp #count
    bcs next
    stx change_number
    ldy change_stamp,x
    tax
    .if CELL_SIDE = 16
        sty stamp_start
        tya
        adc #5
        tay
        lda (world_stamps),y
        sta strip_colours,x
        lda stamp_start
        adc strip_corner
        tay
    .endif
    iny
    lda (world_stamps),y
    sta tiles,x
    .if CELL_SIDE = 16
        .repeat step
            iny
        .endrepeat
        lda (world_stamps),y
        sta tiles + 1,x
    .endif
    ldx change_number
next:
    dex
    bne resume
done:
.endmacro

.endif
