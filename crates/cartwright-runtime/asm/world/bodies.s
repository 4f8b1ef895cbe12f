; The lines of cells that world/bodies.inc tests.

sweep_left = t2

; Tests the cells under A + 1 pixels from the probe, which moves along `axis`.
; Out:      C set if one of them has `bit`
; Clobbers: A, Y, t0, t2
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
    .if BANKED
        end_reading_cells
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
    end_reading_cells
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
