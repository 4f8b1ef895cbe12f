; Switching PRG. docs/boards.md describes the window at $8000, and the compiler's game/banks.inc says
; where each chunk is, as BANK_label, and how much switching the game needs:
;
;   BANKED        something must be switched in to be read; if not, all these macros are empty
;   ROAMS         the window changes as objects run; if not, it rests at bank 0
;   FAR_SCRIPTS   bytecode is in several banks, so its addresses have a third byte
;   FAR_KINDS     the loops of some kinds are in banks
;   FAR_DISPATCH  so are the scenes' dispatchers
;
; Unless it says otherwise, each macro keeps X and Y, and clobbers A and the flags.

MAPPER_SELECT    = $8000        ; MMC3's registers
MAPPER_BANK      = $8001
MAPPER_MIRRORING = $A000
MAPPER_RAM       = $A001
MAPPER_IRQ_OFF   = $E000

; Sets one of MMC3's eight bank registers. An interrupt can split the two writes, so the first is
; kept for the interrupt to repeat.
.macro mapper_write register, load
    lda register
    sta mapper_select
    sta MAPPER_SELECT
    load
    sta MAPPER_BANK
.endmacro

; Ends an interrupt's own writes to MMC3's bank registers.
.macro restore_mapper_select
    lda mapper_select
    sta MAPPER_SELECT
.endmacro

; In:       A = a bank, or ALWAYS_MAPPED to change nothing
.macro use_bank
    .if ::BANKED
        jsr switch_bank
    .endif
.endmacro

; As use_bank, for a bank that the window may have left. It is quick if it has not.
.macro return_to_bank load
    .if ::ROAMS
        load
        cmp bank
        beq :+
        jsr switch_bank
    :
    .endif
.endmacro

.macro push_bank
    .if ::BANKED
        lda bank
        pha
    .endif
.endmacro

.macro pop_bank
    .if ::BANKED
        pla
        jsr switch_bank
    .endif
.endmacro

; Maps the running scene's record, routines, palettes and tilesets.
.macro use_scene_bank
    return_to_bank {lda scene_bank}
.endmacro

; The same until end_visit, for code that must go back to the bytecode. It takes a byte of stack.
.macro visit_scene
    .if ::ROAMS
        push_bank
        use_scene_bank
    .endif
.endmacro

.macro end_visit
    return_to_bank pla
.endmacro

; Maps the loop of class Y's kind.
.macro use_class_bank
    .if ::FAR_KINDS
        return_to_bank {lda class_banks,y}
    .endif
.endmacro

; Maps the bytecode of thread X.
.macro use_thread_bank
    .if ::FAR_SCRIPTS
        lda #0
        cpx #FAR_THREADS
        bcs :+
        lda thread_bank,x
    :
        return_to_bank
    .else
        return_to_bank {lda #0}
    .endif
.endmacro

; Notes the bank in which thread X is to go on. From FAR_THREADS on, threads never leave bank 0.
.macro set_thread_bank load
    .if ::FAR_SCRIPTS
        load
        cpx #FAR_THREADS
        bcs :+
        sta thread_bank,x
    :
    .endif
.endmacro

; The fixed bank's way into a loop that is elsewhere.
.macro jump_gate number, target
    lda #number
    jsr switch_bank
    jmp target
.endmacro

; The same for a routine, whose X, Y and returned carry it keeps. It takes five bytes of stack.
.macro call_gate number, target
    push_bank
    lda #number
    jsr switch_bank
    jsr target
    pla
    php
    jsr switch_bank
    plp
    rts
.endmacro

; Maps a bank without the main thread knowing. The NMI maps the old one again after the sound.
; In:       A = a bank, or ALWAYS_MAPPED
; Clobbers: A, X
.macro map_in_interrupt
    .if ::BANKED
        jsr map_unrecorded
    .endif
.endmacro
