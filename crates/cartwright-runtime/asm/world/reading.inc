; Reading a strip's blocks from the chunks, for world/strips.s and world/colours.s.

READ_TILES   = 1
READ_COLOURS = 2

first_tiles   = plan + 4        ; the tables of the two tiles that a strip takes from each block
second_tiles  = plan + 6
block_colours = plan + 8
block_place   = t1              ; in its chunk
chunk_end     = t2              ; where the open chunk ends in the buffer
first_block   = t3              ; two bytes: its address

; Points `table` at the table of the open set whose offset is at Y. chunk_values is a page short.
; In:       C clear, which it keeps
.macro point_at table
    lda (chunk_values),y
    adc chunk_values
    sta table
    iny
    lda (chunk_values),y
    adc chunk_values + 1
    sta table + 1
.endmacro

; Points at the tables that `parts` needs. `step` is as in overlay_changes.
; In:       strip_corner
; Clobbers: A, Y
; Cycles:   at most 110
.macro point_at_tables parts, step
    dec chunk_values + 1
    .if parts & READ_TILES
        lda strip_corner
        asl a
        adc #<SET_OFFSETS
        tay
        point_at first_tiles
        .repeat 2 * step - 1
            iny
        .endrepeat
        point_at second_tiles
    .else
        clc
    .endif
    .if parts & READ_COLOURS
        ldy #<(SET_OFFSETS + 8)
        point_at block_colours
    .endif
    inc chunk_values + 1
.endmacro

; In:       A = a block's number, X + `offset` = its place in the buffers
.macro read_block parts, tiles, offset
    tay
    .if parts & READ_TILES
        lda (first_tiles),y
        sta tiles + offset,x
        lda (second_tiles),y
        sta tiles + offset + 1,x
    .endif
    .if parts & READ_COLOURS
        lda (block_colours),y
        sta strip_colours + offset,x
    .endif
.endmacro

; Reads from block_place on, into the buffers from X to chunk_end.
; In:       C clear
; Cycles:   28 a block, and 20 for its tiles, 10 for its palette and 3 in a column
.macro read_in_loop parts, tiles, step
    .local block
block:
    ldy block_place
    lda (chunk_blocks),y
    read_block parts, tiles, 0
    .if step = 1
        inc block_place
    .else
        lda block_place
        adc #16
        sta block_place
    .endif
    inx
    inx
    cpx chunk_end
    bcc block
.endmacro

; The same, by entering 16 copies as far from their end as there are blocks.
; Cycles:   54, then 9 a block, and 20 for its tiles and 10 for its palette
.macro read_unrolled parts, tiles, step
    .local entries, first, last
    lda chunk_blocks
    adc block_place
    sta first_block
    lda chunk_blocks + 1
    adc #0
    sta first_block + 1
    txa
    eor #$FF
    adc chunk_end
    tay
    jump_by_table entries - 1, entries
entries:
    .repeat 16, count
        .addr last - 1 - (count + 1) * (last - first) / 16
    .endrepeat
first:
    .repeat 16, i
        ldy #(15 - i) * (1 + 15 * (step - 1))
        lda (first_block),y
        read_block parts, tiles, 2 * (15 - i)
    .endrepeat
last:
    ldx chunk_end
.endmacro

; Reads `parts` of the blocks from the probe on, into `tiles` and strip_colours. They lie in two chunks
; at most. `along` is the probe's axis that the strip runs along, and `step` as in overlay_changes.
; Clobbers: A, X, Y, block_place, chunk_end, first_block
.macro read_blocks parts, tiles, count, along, step
    .local chunk, blocks, done
    push_bank
    lda along + 1
    pha
    block_index
    sta block_place
    lda along
    eor #$FF
    ora #$0F
    lsr a
    lsr a
    lsr a
    tax
    inx
    stx chunk_end
    ldx #0
    jsr open_chunk
    jcs done
chunk:
    point_at_tables parts, step
blocks:
    .if UNROLLED_STRIPS && (parts & READ_TILES)
        read_unrolled parts, tiles, step
    .else
        read_in_loop parts, tiles, step
    .endif
    cpx #count
    beq done
    .if step = 1
        lda probe_y
        and #$F0
    .else
        lda block_place
        and #$0F
    .endif
    sta block_place
    lda #count
    sta chunk_end
    inc along + 1
    jsr open_chunk
    .if MANY_SETS
        jcc chunk
    .else
        jcc blocks
    .endif
done:
    pla
    sta along + 1
    pop_bank
.endmacro
