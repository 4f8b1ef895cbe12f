; A game's music and effects as an NSF: the songs first, then the effects. The compiler writes the
; files under game/.

.include "console/branches.inc"
.include "game/constants.inc"

NSF_WINDOW = $5FF8                  ; the registers of the four 4 KB banks from $8000

.segment "ZEROPAGE"
sound_zp:    .res SOUND_ZP_BYTES
region:      .res 1
frames_left: .res 2                 ; until the song's loop is next rounded; 0 if it never is
.segment "BSS"
sound_ram:   .res SOUND_RAM_BYTES

; Maps a song's part as a cartridge's driver would.
; In:       A = the first of its banks
; Clobbers: A
.macro map_in_interrupt
    .if ::SOUND_IN_BANKS
    jsr map_window
    .endif
.endmacro

.segment "HEADER"
    .byte "NESM", $1A, 1, NSF_TRACKS, 1
    .addr NSF_LOAD, init, play
    .incbin "game/names.bin"        ; the title, the artist and the copyright
    .word 16639                     ; microseconds in an NTSC frame
    .repeat 8, bank
        .byte bank * SOUND_IN_BANKS
    .endrepeat
    .word 19997                     ; and in a PAL frame
    .byte 2, 0, 0, 0, 0, 0          ; for both consoles, with no expansion chip

.include "sound/driver.s"
.include "game/sound.s"

.segment "SOUND"

; In:       A = track, from 0, X = 1 on PAL
; Clobbers: A, X, Y
.proc init
    tay
    lda #0                          ; some players keep RAM from one track to the next
    stx region
    tax
clear:
    .repeat (::SOUND_RAM_BYTES + $FF) / $100, page
    sta sound_ram + $100 * page,x
    .endrepeat
    inx
    bne clear
    sta sound_unread
    sta frames_left
    sta frames_left + 1
    lda region
    jsr sound_init
    tya
    cmp #<sound_silent_song
    bcs effect
    asl
    ora sound_fifty_hertz
    tax
    lda nsf_first_pass_low,x
    sta frames_left
    lda nsf_first_pass_high,x
    sta frames_left + 1
    tya
    jmp sound_play_music
effect:
    sbc #<sound_silent_song
    jmp sound_play_effect
.endproc

; A written song's loop is seldom a whole number of frames, so each pass would fall on the frames a
; little differently. Waiting out the part of a frame makes them all alike, and players that look
; for a loop find it.
; Clobbers: A, X, Y
.proc play
    jsr sound_tick
    lda frames_left
    bne count
    lda frames_left + 1
    beq done
    dec frames_left + 1
count:
    dec frames_left
    bne done
    lda frames_left + 1
    bne done
    ldy sound_tempo_row
    lda nsf_pass_low,y
    sta frames_left
    lda nsf_pass_high,y
    sta frames_left + 1
    lda sound_fraction
    sec
    sbc nsf_delay_low,y
    sta sound_fraction
    lda nsf_delay_high,y
    bcs delay
    adc #1
delay:
    tay
    ldx #SOUND_CHANNELS - 1
channel:
    tya
    clc
    adc sound_wait,x
    sta sound_wait,x
    dex
    bpl channel
done:
    rts
.endproc

.if SOUND_IN_BANKS
; In:       A = the first of four banks
; Clobbers: A
.proc map_window
    clc
    .repeat 4, bank
    sta NSF_WINDOW + bank
    adc #1
    .endrepeat
    rts
.endproc
.endif
