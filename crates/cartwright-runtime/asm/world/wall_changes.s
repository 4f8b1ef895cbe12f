; Corrects stored wall bytes for the walls that scripts have made and broken.
;
; column_marks and row_marks have a byte for each line of a page, and in it a bit for each chunk where a wall
; of that line has changed. Chunks share bits, which only makes some lines look at their cells needlessly.

.if WALL_PAGES && CHANGED_CELLS > 0

; The bits of wall_changes.
WALLS_CHANGED = $80
WALLS_MADE    = $40             ; until then, a cell that is stored as open is open

line_marks   = t5
change_entry = t5
change_place = t6               ; its pixels from the line's start, and then its bits

; Out:      Y = the number in its page of the probe's column or row
; Clobbers: A
.macro number_line axis
    lda axis
    number_in_page
.endmacro

; Out:      A = the mark of the probe's chunk
; Clobbers: Y
.macro find_chunk_mark
    lda probe_y + 1
    asl a
    adc probe_x + 1
    and #7
    tay
    lda single_bits,y
.endmacro

; Goes to `elsewhere` unless change Y's low byte on an axis fits the probe's line.
; Clobbers: A, change_place
.macro require_low_byte low, axis, is_along, elsewhere
    lda low,y
    .if is_along
        sec
        sbc axis
        cmp #WALL_CELLS * CELL_SIDE
        bcs elsewhere
        sta change_place
    .else
        cmp axis
        bne elsewhere
    .endif
.endmacro

; The same for its high byte.
.macro require_high_byte low, high, axis, is_along, elsewhere
    .if is_along
        lda low,y
        cmp axis
        lda high,y
        sbc axis + 1
    .else
        lda high,y
        cmp axis + 1
    .endif
    bne elsewhere
.endmacro

; Copies to line_walls those changes of a chain that are in the probe's line.
; In:       A = the chain's first entry, and the probe at a cell's corner
; Clobbers: A, Y, change_entry, change_place
; Cycles:   about 20 for a change that is elsewhere, and 120 for one in the line
.macro correct_from_chain is_column, line
    .local entry, merge, next, cell_bits
entry:
    tay
    require_low_byte change_y_lo, probe_y, is_column, next
    require_low_byte change_x_lo, probe_x, !is_column, next
    require_high_byte change_x_lo, change_x_hi, probe_x, !is_column, next
    require_high_byte change_y_lo, change_y_hi, probe_y, is_column, next
    sty change_entry
    lda change_place
    number_in_page
    lda cell_bits,y
    sta change_place
    ldy change_entry
    lda change_stamp,y
    tay
    lda (world_stamps),y
    asl a
    lda #$FF
    bcs merge
    lda (world_stamps),y
    and #CELL_FLOOR
    beq merge
    lda #<FLOOR_BITS | >FLOOR_BITS | ^FLOOR_BITS
merge:
    eor line_walls
    and change_place
    eor line_walls
    sta line_walls
    ldy change_entry
next:
    lda change_link,y
    bne entry
    rts
cell_bits:
    .faraddr line
.endmacro

; In:       A = the place of a block in its chunk
.macro correct_from_block correct
    .local unchanged
    and #CHANGE_CHAINS - 1
    sta probe_block
    tay
    lda change_heads,y
    beq unchanged
    jsr correct
unchanged:
.endmacro

.macro read_changed_line is_column, across, marks, line
    .local bits, blocks, may_differ, unmarked, correct
    first_cells bits, line, WALL_CELLS
    blocks = ((WALL_CELLS - 1) * CELL_SIDE + 15) / 16 + 1
    probe_at_line
    ldy probe_y + 1
    read_stored_walls
    and #bits
    bne may_differ
    bit wall_changes
    bvs may_differ
    rts
unmarked:
    lda line_walls
    rts
may_differ:
    sta line_walls
    number_line across
    lda marks,y
    beq unmarked
    sta line_marks
    find_chunk_mark
    and line_marks
    beq unmarked
    lda probe_x
    and #CELL_CORNER
    sta probe_x
    block_index
    correct_from_block correct
    .if is_column
        .assert CHANGE_CHAINS = 32, error, "a column's blocks are in two chains"
        lda probe_block
        eor #16
        correct_from_block correct
    .else
        .repeat blocks - 1
            ldy probe_block
            iny
            tya
            eor probe_block
            and #15
            eor probe_block
            correct_from_block correct
        .endrepeat
    .endif
    lda line_walls
    rts
correct:
    correct_from_chain is_column, line
.endmacro

; column_walls and row_walls go on here with C clear, once a wall has changed.
; Cycles:   25 more than they take for a line with no wall, 40 to 65 for one that is not marked, and else about 140
;           and correct_from_chain's
changed_column:
    read_changed_line 1, probe_x, column_marks, COLUMN_BITS
changed_row:
    read_changed_line 0, probe_y, row_marks, ROW_BITS

; A line that starts near the end of the chunk before has this cell too.
.macro mark_line marks, across, along
    .local alone
    find_chunk_mark
    ldy along
    cpy #(LINE_CELLS - 1) * CELL_SIDE
    bcs alone
    sta line_marks
    dec along + 1
    find_chunk_mark
    inc along + 1
    ora line_marks
alone:
    tax
    number_line across
    txa
    ora marks,y
    sta marks,y
.endmacro

; Marks the probe's column and row, if new_stamp stops bodies differently from the cell that is there.
; Clobbers: A, X, Y, line_marks
mark_changed_wall:
    begin_reading_cells
    jsr cell_byte
    tax
    end_reading_cells
    txa
    ldy new_stamp
    eor (world_stamps),y
    and #CELL_SOLID | CELL_FLOOR
    bne @differs
    rts
@differs:
    and (world_stamps),y
    beq @broken
    lda #WALLS_MADE
@broken:
    ora #WALLS_CHANGED
    ora wall_changes
    sta wall_changes
    mark_line column_marks, probe_x, probe_y
    mark_line row_marks, probe_y, probe_x
    rts

.endif
