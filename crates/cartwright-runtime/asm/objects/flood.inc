; The flood, instantiated for each grid that has one. vm/grids.s describes a cell.
;
; A ring is one bit a cell, two bytes a row, so it cannot overflow as a queue could. `state` is:

FLOOD_BELOW  = 0
FLOOD_KEEP   = 1                ; the bits of a cell that survive being reached
FLOOD_RING   = 2                ; where the current ring starts among FLOOD_RINGS
FLOOD_CURSOR = 3                ; no earlier byte of the current ring has a cell
FLOOD_GREW   = 4                ; nonzero if the next ring has a cell
.assert FLOOD_RINGS = FLOOD_GREW + 1, error, "the rings follow the rest"

FLOOD_UNITS = 8

flood_cell      = t0
flood_direction = t1
next_ring       = t2
units_left      = t3
ring_end        = t4

.macro flood_routines start, step, cells, state, width, height
    .local unmark, unit, scan, found, find_bit, no_right, no_left, no_down, no_up, spent
    .local over, visit, reach, closed

; In:       index = the first cell, acc = below, flood_keep = the value for FLOOD_KEEP
; Clobbers: A, X, Y, scratch
start:
    ldx #4 * height
unmark:
    .repeat 4, quarter
        lda a:cells + 4 * height * quarter - 1,x
        and #<~CELL_REACHED
        sta a:cells + 4 * height * quarter - 1,x
    .endrepeat
    lda #0
    sta a:state + FLOOD_RINGS - 1,x
    dex
    bne unmark
    stx state + FLOOD_RING
    stx state + FLOOD_CURSOR
    stx flood_direction
    stx next_ring
    lda acc
    sta state + FLOOD_BELOW
    lda flood_keep
    sta state + FLOOD_KEEP
    ldx index
    jsr reach
    lda #0
    sta state + FLOOD_GREW
    rts

; Reaches cell X if it is open and not yet reached.
; In:       A = its direction, shifted into place; next_ring = where the next ring starts
; Clobbers: A, X, Y, flood_direction
visit:
    sta flood_direction
    lda cells,x
    bmi closed
    and #CELL_VALUE
    cmp state + FLOOD_BELOW
    bcs closed
reach:
    lda cells,x
    eor flood_direction
    and state + FLOOD_KEEP
    eor flood_direction
    ora #CELL_REACHED
    sta cells,x
    txa
    and #7
    tay
    txa
    lsr a
    lsr a
    lsr a
    clc
    adc next_ring
    tax
    lda state + FLOOD_RINGS,x
    ora bit_masks,y
    sta state + FLOOD_RINGS,x
    sta state + FLOOD_GREW
closed:
    rts

; Does one frame's work.
; Out:      C set if the flood is over
; Clobbers: A, X, Y, scratch
step:
    lda #FLOOD_UNITS
    sta units_left
unit:
    lda state + FLOOD_RING
    eor #2 * height
    sta next_ring
    lda state + FLOOD_RING
    clc
    adc #2 * height
    sta ring_end
    ldx state + FLOOD_CURSOR
scan:
    lda state + FLOOD_RINGS,x
    bne found
    inx
    cpx ring_end
    bne scan
    ldx state + FLOOD_GREW
    beq over                    ; the comparison set C
    sta state + FLOOD_GREW
    lda next_ring
    sta state + FLOOD_RING
    sta state + FLOOD_CURSOR
    jmp spent
over:
    rts

found:
    stx state + FLOOD_CURSOR
    ldy #$FF
find_bit:
    iny
    lsr a
    bcc find_bit
    lda state + FLOOD_RINGS,x
    eor bit_masks,y
    sta state + FLOOD_RINGS,x
    sty flood_cell
    txa
    sbc state + FLOOD_RING
    asl a
    asl a
    asl a
    ora flood_cell
    sta flood_cell

    tax
    and #15
    cmp #width - 1
    beq no_right
    inx
    lda #3 << 4
    jsr visit
no_right:
    lda flood_cell
    tax
    and #15
    beq no_left
    dex
    lda #1 << 4
    jsr visit
no_left:
    lda flood_cell
    cmp #16 * (height - 1)
    bcs no_down
    adc #16
    tax
    lda #4 << 4
    jsr visit
no_down:
    lda flood_cell
    sec
    sbc #16
    bcc no_up
    tax
    lda #2 << 4
    jsr visit
no_up:
spent:
    dec units_left
    jne unit
    clc
    rts
.endmacro
