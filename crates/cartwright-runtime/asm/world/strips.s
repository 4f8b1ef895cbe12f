; Strips: a column or a row of tiles, read from the world for the next vblank to send. world/colours.s
; does their palettes.

first_line  = t1                ; of a column, in the ring
run_start   = t2                ; in strip_tiles
row_depth   = t6                ; lines below drawn_y

COLUMN_TILES = 32
ROW_TILES    = 34
column_tiles = strip_tiles
row_tiles    = strip_tiles + COLUMN_TILES

; Out:      A = strips_built
.macro note_strip strip, bytes
    lda strip_bytes
    clc
    adc #bytes
    sta strip_bytes
    lda strips_built
    ora #strip
    sta strips_built
.endmacro

; Readies the column of tiles at probe_x, for the ring as it is now.
; Clobbers: A, X, Y, scratch, probe_y
add_column:
    lda tile_slack
    add_to_word drawn_y, probe_y
    lda probe_x
    and #8
    beq :+
    lda #1
:   sta strip_corner
    read_blocks (READ_TILES | READ_COLOURS), column_tiles, COLUMN_TILES, probe_y, 2
.if CHANGED_CELLS > 0
    overlay_changes column_tiles, COLUMN_TILES, probe_x, change_x_lo, change_x_hi, probe_y, change_y_lo, change_y_hi, 2
.endif
    lda probe_y
    ldx #0
    jsr start_runs
    lda tile_slack
    jsr wrap_ring
    and #$F8
    sta first_line
    jsr locate_tile
    lda ring_lines
    sec
    sbc first_line
    ldy #0
    jsr add_run
    lda #0
    jsr locate_tile
    lda first_line
    iny
    jsr add_run
    note_strip STRIP_COLUMN, COLUMN_BYTES
    rts

; Aims the probe at the start of a row.
; In:       A = lines below drawn_y
; Out:      row_depth, strip_corner
; Clobbers: A
aim_at_row:
    sta row_depth
    add_to_word drawn_y, probe_y
    copy_word drawn_x, probe_x
    lda probe_y
    and #8
    lsr a
    lsr a
    sta strip_corner
    rts

; Follows reading a row's tiles or its palettes, and writes the changed cells over both.
; Out:      A = the row's line in the ring
; Clobbers: as overlay_changes
finish_row:
.if CHANGED_CELLS > 0
    overlay_changes row_tiles, ROW_TILES, probe_y, change_y_lo, change_y_hi, probe_x, change_x_lo, change_x_hi, 1
.endif
    lda row_depth
    jmp wrap_ring

; Readies a row of tiles.
; In:       A = lines below drawn_y
; Clobbers: A, X, Y, scratch, probe
add_row:
    jsr aim_at_row
    read_blocks READ_TILES, row_tiles, ROW_TILES, probe_x, 1
    jsr finish_row
    and #$F8
    jsr locate_tile
    lda probe_x
    ldx #COLUMN_TILES
    jsr start_runs
    lda probe_x
    eor #$FF
    ldy #2
    jsr add_run_and_one
    lda tile_address
    and #$E0
    sta tile_address
    lda tile_address + 1
    eor #4
    sta tile_address + 1
    lda probe_x
    iny
    jsr add_run_and_one
    note_strip STRIP_ROW, ROW_BYTES
    rts

; A strip starts at the second tile of its first block if its first pixel is there.
; In:       A = that pixel, X = where the buffer starts in strip_tiles
; Out:      run_start = where the first run starts there
start_runs:
    and #8
    beq @first
    inx
@first:
    stx run_start
    rts

; As add_run, with one tile more.
add_run_and_one:
    lsr a
    lsr a
    lsr a
    clc
    adc #1
    bne set_run                 ; always

; Readies tiles that go to consecutive places. world/vblank.s sends them.
; In:       A = their length in pixels, Y = the run's number, run_start = the first, tile_address
; Out:      run_start = the one after the last
; Clobbers: A, X
add_run:
    lsr a
    lsr a
    lsr a
set_run:
    tax
    clc
    adc run_start
    sta run_start
    sta run_end,y
    lda @entries_lo,x
    sta run_entry_lo,y
    lda @entries_hi,x
    sta run_entry_hi,y
    lda tile_address
    sta run_address_lo,y
    lda tile_address + 1
    sta run_address_hi,y
    rts
@entries_lo:
    .repeat 33, tiles
        .lobytes run_sent - 1 - 6 * tiles
    .endrepeat
@entries_hi:
    .repeat 33, tiles
        .hibytes run_sent - 1 - 6 * tiles
    .endrepeat

; In:       A = a line of the ring, a multiple of 8; probe_x
; Out:      tile_address
; Clobbers: A
locate_tile:
    sta tile_address
    lda probe_x + 1
    and #1
    ora #(>NAMETABLE) >> 2
    .repeat 2
        asl tile_address
        rol a
    .endrepeat
    sta tile_address + 1
    lda probe_x
    lsr a
    lsr a
    lsr a
    ora tile_address
    sta tile_address
    rts
