; What the files of world/ share. Only a game with a world includes them.
;
; A world is cut into chunks of 16x16 blocks, and a block is 16x16 pixels. A chunk is a byte for each
; of its blocks, which indexes the tables of the chunk's set. A set is a header, then these
; tables: the blocks' cell bytes (one for each cell of a block), their four tiles and their palette.
; A cell byte is the cell's value, with the bits CELL_SOLID and CELL_FLOOR.

; A set's header, from its first table. The offsets of the last five tables come first, each plus 256.
SET_OFFSETS    = -SET_HEADER_BYTES
SET_LAST_BLOCK = -1

LONGEST_STEP = 8                ; of the picture, in a video frame
CELL_CORNER  = <-CELL_SIDE      ; masks a pixel down to its cell's corner
VALUE_TABLES = (16 / CELL_SIDE) * (16 / CELL_SIDE)

camera_x = camera + 0
camera_y = camera + 2
probe_x  = probe + 0            ; the pixel whose cell is wanted
probe_y  = probe + 2
drawn_x  = drawn + 0            ; the camera that the nametables suit
drawn_y  = drawn + 2
point_x  = plan + 4             ; an argument of an action
point_y  = plan + 6

strip_corner = plan + 10        ; which of a block's tiles a strip takes first, from 0
colour_mask  = t3               ; a block's bits in its byte of `colours`
tile_address = t4               ; two bytes
new_stamp    = t6               ; where in world_stamps the type is that a cell is being given

; The scene's world record, as enter_world copies it. A scene that is not a world has zeros,
; but for last_pixel.
world_rows    = world_tables + 0    ; for each row of chunks, the addresses of its entries and banks
world_stamps  = world_tables + 2    ; for each type of cell: a cell byte, four tiles and a palette
wall_pages    = world_tables + 4    ; these two are only in a game with bodies: see world/walls.s
wall_banks    = world_tables + 6
camera_limit  = world + 0
world_right   = world + 4
world_bottom  = world + 6
chunks_wide   = world + 8
chunks_tall   = world + 9
ring_lines    = world + 10      ; how much of a nametable's height the view may use
colour_slack  = world + 11      ; how many lines at the view's top may have the wrong palette
tile_slack    = world + 12      ; the same for tiles
view_top      = world + 13
view_lines    = world + 14
bar_picture   = world + 15      ; an address and its bank
sleeper_table = world + 18      ; the same
last_pixel    = world + 21      ; of the world or the screen, whichever is larger
wall_rows     = world + 25      ; how many rows of chunks wall_pages has

; Brackets a run of calls that read the open chunk. Each clobbers A.
.macro begin_reading_cells
    .if BANKED
        push_bank
        lda chunk_bank
        use_bank
    .endif
.endmacro

.macro end_reading_cells
    pop_bank
.endmacro

; Clobbers: A
.macro copy_word from, to
    lda from
    sta to
    lda from + 1
    sta to + 1
.endmacro

; Stores A plus a word.
; Clobbers: A
.macro add_to_word word, sum
    clc
    adc word
    sta sum
    lda word + 1
    adc #0
    sta sum + 1
.endmacro

; Goes to `far` if the camera is a whole step from the picture. Fast-forward then waits, or it could get so
; far ahead that the picture would cut to it.
; Clobbers: A
.macro require_camera_near far
    .repeat 2, axis
        lda camera + 2 * axis
        sec
        sbc drawn + 2 * axis
        clc
        adc #LONGEST_STEP - 1
        cmp #2 * LONGEST_STEP - 1
        bcs far
    .endrepeat
.endmacro

; The parameters are operands for a pixel's low bytes.
; Out:      A = the place of its block in its chunk
.macro index_of_block across, down
    lda across
    .repeat 4
        lsr a
    .endrepeat
    eor down
    and #$0F
    eor down
.endmacro

.macro block_index
    index_of_block probe_x, probe_y
.endmacro

; Copies the bits of A that are in `mask` to the byte at X in `colours`.
; Clobbers: A
.macro paint_area mask
    eor colours,x
    and mask
    eor colours,x
    sta colours,x
.endmacro

.include "world/bodies.inc"
.include "world/walls.inc"
.include "world/objects.inc"
.include "world/reading.inc"
.include "world/sprites.inc"
.include "world/vblank.inc"
