; Freeing slots at the end of a frame, instantiated for each kind that can despawn.
; Between the two release_ macros X is a slot being freed, and must be kept.

; Clobbers: A, X, Y
.macro release_begin kind, again, done
    ldx pool_dying + kind
    jeq done
again:
.endmacro

.macro release_end kind, again, done
    ldy #kind
    jsr release_slot
    jne again
done:
.endmacro

; Empties each reference to slot X among the `count` bytes at `references`.
; Clobbers: A, Y
; Cycles:   4, and 12 for each byte that refers to another
.macro forget references, count
    .local test, next
    txa
    .if count = 1
        eor references
        bne next
        sta references
    next:
    .else
        ldy #count
    test:
        cmp a:references - 1,y
        bne next
        lda #0
        sta a:references - 1,y
        txa
    next:
        dey
        bne test
    .endif
.endmacro
