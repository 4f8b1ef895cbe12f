; The lines of cells that world/bodies.inc tests.

; Ends a sweep. The next body is likely to be in the same set.
.macro finish_sweep
    .if QUICK_BODIES && MANY_SETS
        jsr take_up_set
    .endif
    end_reading_cells
.endmacro

; Tests the cells under A + 1 pixels from the probe, which moves along `axis`.
; Out:      C set if one of them has `bit`
; Clobbers: A, Y, sweep_left
; Cycles:   about 80 for each cell, and cell_byte's for another chunk
.macro sweep_cells axis, bit
    .local cell, next, blocked
    sta sweep_left
    begin_reading_cells
cell:
    jsr cell_byte
    .if bit = CELL_SOLID
        bmi blocked
    .else
        and #bit
        bne blocked
    .endif
    lda axis
    ora #CELL_CORNER
    clc
    adc sweep_left
    bcs next
    finish_sweep
    .if BANKED
        clc
    .endif
    rts
next:
    sta sweep_left
    lda axis
    ora #CELL_SIDE - 1
    sta axis
    inc axis
    bne cell
    inc axis + 1
    jmp cell
blocked:
    finish_sweep
    sec
    rts
.endmacro

.ifref sweep_column
sweep_column:
    sweep_cells probe_y, CELL_SOLID
sweep_floor:
    sweep_cells probe_x, CELL_FLOOR
sweep_ceiling:
    sweep_cells probe_x, CELL_SOLID
.endif
