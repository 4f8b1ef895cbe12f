; Objects at the screen's edges, as world/sprites.inc describes. No piece is more than LOOK_REACH
; pixels from its object's position.

.ifref place_at_edge

; In:       A = the high byte of the position on the screen; `coordinate` its low byte, top bit flipped
.macro clamp_to_edge coordinate, shift, too_far
    .local before, within, done
    beq within
    cmp #$FF
    beq before
    cmp #1
    bne too_far
    lda coordinate
    eor #$80
    cmp #LOOK_REACH
    bcs too_far
    adc #1
    sta shift
    lda #$FF ^ $80
    sta coordinate
    lda #0
    beq done                    ; always
before:
    lda coordinate
    eor #$80
    cmp #256 - LOOK_REACH
    bcc too_far
    sta shift
    lda #0 ^ $80
    sta coordinate
    lda #$FF
    bne done                    ; always
within:
    sta shift
done:
    sta shift + 1
.endmacro

out_of_sight:
    sec
    rts

; In:       X = slot, draw_x, draw_y and edge_shift + 1 as place_in_view leaves them
; Out:      C set if no piece can be seen
; Clobbers: A
; Cycles:   at most 120
place_at_edge:
    lda edge_shift + 1
    clamp_to_edge draw_x, edge_shift, out_of_sight
    lda object_y,x
    cmp view_corner + 2
    lda object_y_hi,x
    sbc view_corner + 3
    clamp_to_edge draw_y, edge_shift + 2, out_of_sight
    lda entries_left
    sta edge_entries
    dec is_at_edge
    clc
    rts

.macro shift_entry field, shift, outside
    lda field,y
    clc
    adc shift
    sta field,y
    lda #0
    adc shift + 1
    bne outside
.endmacro

; Shifts the entries that the object has filled since oam_cursor, and hides those that leave the screen.
; Clobbers: A, Y
; Cycles:   about 30, and 85 for each entry
shift_from_edge:
    inc is_at_edge
    ldy oam_cursor
shift_next_entry:
    lda edge_entries
    cmp entries_left
    beq @done
    dec edge_entries
    shift_entry OAM_X, edge_shift, @outside
    shift_entry OAM_Y, edge_shift + 2, @outside
@shifted:
    tya
    advance_cursor oam_step
    tay
    jmp shift_next_entry
@outside:
    lda #OFF_SCREEN
    sta OAM_Y,y
    bne @shifted                ; always
@done:
    rts
.endif
