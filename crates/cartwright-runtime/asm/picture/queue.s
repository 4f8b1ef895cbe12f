; The queue of writes for the next vblank, which can always send all of it.
;
; An entry is a PPU address (high byte first), a count and that many bytes. One that starts with
; ATTRIBUTE_ENTRY is the low byte of an attribute's address, the bits to keep, the bits to set, and a
; spare byte that pays for the time it takes.

ATTRIBUTE_ENTRY = $80

; Makes room, waiting for a vblank if the queue is full. That slows the game, and loses nothing.
; In:       A = bytes
; Out:      X = where they go
; Clobbers: A
reserve_queue:
    await_upload
    pha
    clc
    adc queue_length
    cmp #QUEUE_BYTES + 1
    bcc @room
    jsr upload_queue
@room:
    pla
    ldx queue_length
    clc
    adc queue_length
    sta queue_length
    rts

; Waits for a vblank to send the queue, but not the unfinished sprites.
; Clobbers: A
upload_queue:
    await_upload
    lda #UPLOAD_QUEUE
    sta upload
@wait:
    lda upload
    bne @wait
    rts
