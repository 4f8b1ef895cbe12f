; Saved games, in the two slots of battery RAM that docs/saves.md describes. A save goes into the slot
; that is not the newest, and its mark is written last, so a power cut never harms the old one.
;
; saved_values lists each value's key, address and size, in the order of the keys. save_header
; has the game's id and the length of all that.

SLOT_0 = $60                    ; pages
SLOT_1 = $70

SLOT_MARK     = 0
SLOT_SEQUENCE = 1
SLOT_SUMS     = 2
SLOT_GAME     = 4
SLOT_LENGTH   = 8

SAVED_VALUE_BYTES = SAVE_KEY_BYTES + 4

; The RAM is off between uses, which shields it from a CPU whose power is failing.
BATTERY_OFF   = $00
BATTERY_READ  = $C0
BATTERY_WRITE = $80

in_slot     = plan + 0          ; pointers
in_list     = plan + 2
slot_end    = plan + 4
bytes_left  = plan + 6
sums        = plan + 8
is_loading  = plan + 10

.macro advance pointer
    inc pointer
    bne :+
    inc pointer + 1
:
.endmacro

; Counts bytes_left down, and goes to `more` unless that leaves none. Clobbers A.
.macro count_byte more
    lda bytes_left
    bne :+
    dec bytes_left + 1
:
    dec bytes_left
    bne more
    lda bytes_left + 1
    bne more
.endmacro

; Adds A to the checksum. Clobbers A.
.macro add_to_sums
    clc
    adc sums
    sta sums
    clc
    adc sums + 1
    sta sums + 1
.endmacro

; Gives the saved values what the newest whole slot holds, if that suits this game.
; Out:      save_slot, has_save
; Clobbers: A, X, Y, ptr, plan
load_save:
    lda #BATTERY_READ
    sta MAPPER_RAM
    ldx #SLOT_0
    jsr check_slot
    bne @second
    stx save_slot
@second:
    ldx #SLOT_1
    jsr check_slot
    bne @chosen
    lda save_slot
    beq @is_newest
    lda SLOT_0 * 256 + SLOT_SEQUENCE
    cmp SLOT_1 * 256 + SLOT_SEQUENCE
    bpl @chosen
@is_newest:
    stx save_slot
@chosen:
    ldx save_slot
    beq close_battery
    lda #0
    jsr read_slot               ; once to be sure that all of it suits, and once to copy it
    bne close_battery
    inc has_save
    lda #1
    jsr read_slot
close_battery:
    lda #BATTERY_OFF
    sta MAPPER_RAM
    sta save_request
    rts

; In:       X = a slot's page, which is kept
; Out:      Z set if the slot is whole
; Clobbers: A, Y, plan
check_slot:
    jsr open_slot
    lda (in_slot),y
    cmp #SAVE_COMPLETE
    bne @done
    iny
    lda (in_slot),y
    sta sums
    ldy #SLOT_LENGTH
    lda (in_slot),y
    clc
    adc #SAVE_HEADER_BYTES - SLOT_GAME
    sta bytes_left
    iny
    lda (in_slot),y
    adc #0
    sta bytes_left + 1
    bcs @too_long
    lda bytes_left
    cmp #<(SAVE_SLOT_BYTES - SLOT_GAME + 1)
    lda bytes_left + 1
    sbc #>(SAVE_SLOT_BYTES - SLOT_GAME + 1)
    bcs @too_long
    ldy #SLOT_GAME
@byte:
    lda (in_slot),y
    add_to_sums
    advance in_slot
    count_byte @byte
    stx in_slot + 1
    sta in_slot
    ldy #SLOT_SUMS
    lda (in_slot),y
    cmp sums
    bne @done
    iny
    lda (in_slot),y
    cmp sums + 1
@done:
    rts
@too_long:
    txa
    rts

; In:       X = a slot's page
; Out:      in_slot = its start, in_list = the first saved value, Y = sums + 1 = 0
; Clobbers: A
open_slot:
    stx in_slot + 1
    lda #<saved_values
    sta in_list
    lda #>saved_values
    sta in_list + 1
    ldy #0
    sty in_slot
    sty sums + 1
    rts

; Matches a whole slot's values to the game's. The slot may lack some, but may have no others.
; In:       X = the slot's page, which is kept; A = 1 to copy the values, or 0
; Out:      Z set if the slot suits the game
; Clobbers: A, Y, ptr, plan
read_slot:
    sta is_loading
    jsr open_slot
    ldy #SLOT_LENGTH
    lda (in_slot),y
    clc
    adc #SAVE_HEADER_BYTES
    sta slot_end
    iny
    txa
    adc (in_slot),y
    sta slot_end + 1
    ldy #SLOT_LENGTH - 1
@game:
    lda (in_slot),y
    cmp save_header - SLOT_GAME,y
    bne @done
    dey
    cpy #SLOT_GAME - 1
    bne @game
    lda #SAVE_HEADER_BYTES
    sta in_slot
@value:
    lda in_slot
    cmp slot_end
    lda in_slot + 1
    sbc slot_end + 1
    bcs @ended
    jsr at_end_of_list
    beq @ended
    ldy #SAVE_KEY_BYTES - 1
@key:
    lda (in_slot),y
    cmp (in_list),y
    bne @next
    dey
    bpl @key
    lda in_slot
    adc #SAVE_KEY_BYTES - 1          ; the last comparison set C
    sta in_slot
    bcc @data
    inc in_slot + 1
@data:
    jsr point_at_value
@byte:
    lda is_loading
    beq @skip
    lda (in_slot),y
    sta (ptr),y
@skip:
    advance in_slot
    advance ptr
    count_byte @byte
@next:
    jsr next_value
    jmp @value
@ended:
    lda in_slot
    cmp slot_end
    bne @done
    lda in_slot + 1
    cmp slot_end + 1
@done:
    rts

; Out:      ptr and bytes_left = the address and size of the value at in_list, Y = 0
; Clobbers: A
point_at_value:
    ldy #SAVE_KEY_BYTES
    .repeat 2, i
        lda (in_list),y
        sta ptr + i
        iny
    .endrepeat
    lda (in_list),y
    sta bytes_left
    iny
    lda (in_list),y
    sta bytes_left + 1
    ldy #0
    rts

; Clobbers: A
next_value:
    lda in_list
    clc
    adc #SAVED_VALUE_BYTES
    sta in_list
    bcc at_end_of_list
    inc in_list + 1
; Out:      Z set if in_list is past the last value
; Clobbers: A
at_end_of_list:
    lda in_list
    cmp #<saved_values_end
    bne @done
    lda in_list + 1
    cmp #>saved_values_end
@done:
    rts

; Does what a script asked for in this frame.
; In:       A = SAVE or ERASE_SAVE
; Clobbers: A, X, Y, ptr, plan
; Cycles:   about 500, 310 a value and 70 a byte
serve_save_request:
    ldy #BATTERY_WRITE
    sty MAPPER_RAM
    ldx #SLOT_0
    cpx save_slot
    bne @spare
    ldx #SLOT_1
@spare:
    pha
    jsr open_slot
    tya
    sta (in_slot),y             ; the older slot goes first, or erasing could bring it back
    txa
    eor #SLOT_0 ^ SLOT_1
    sta ptr + 1
    sty ptr
    pla
    cmp #SAVE
    beq @save
    tya
    sta (ptr),y
    sta save_slot
    sta has_save
    jmp close_battery

@save:
    iny
    lda (ptr),y
    adc #0                      ; the comparison set C
    sta (in_slot),y
    sta sums
    stx save_slot
    lda #SLOT_GAME
    sta in_slot
    ldx #0                      ; put_saved_byte wants that
    dey
@header:
    lda save_header,y
    jsr put_saved_byte
    iny
    cpy #SAVE_HEADER_BYTES - SLOT_GAME
    bne @header
    jsr at_end_of_list
    beq @seal
@value:
    ldy #0
@key:
    lda (in_list),y
    jsr put_saved_byte
    iny
    cpy #SAVE_KEY_BYTES
    bne @key
    jsr point_at_value
@byte:
    lda (ptr),y
    jsr put_saved_byte
    advance ptr
    count_byte @byte
    jsr next_value
    bne @value
@seal:
    lda save_slot
    sta in_slot + 1
    stx in_slot
    ldy #SLOT_SUMS + 1
    lda sums + 1
    sta (in_slot),y
    dey
    lda sums
    sta (in_slot),y
    lda #SAVE_COMPLETE
    sta (in_slot,x)
    sta has_save
    jmp close_battery

; In:       A = the slot's next byte, X = 0
; Clobbers: A
put_saved_byte:
    sta (in_slot,x)
    add_to_sums
    advance in_slot
    rts
