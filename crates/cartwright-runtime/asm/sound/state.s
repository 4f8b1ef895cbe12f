; The sound driver's registers, byte codes and variables. All variables start at zero.

SOUND_APU_PULSE_CONTROL    = $4000
SOUND_APU_PULSE_SWEEP      = $4001
SOUND_APU_PULSE_PERIOD     = $4002
SOUND_APU_TRIANGLE_CONTROL = $4008
SOUND_APU_TRIANGLE_PERIOD  = $400A
SOUND_APU_NOISE_CONTROL    = $400C
SOUND_APU_NOISE_PERIOD     = $400E
SOUND_APU_NOISE_LENGTH     = $400F
SOUND_APU_ENABLE           = $4015
SOUND_APU_FRAME_COUNTER    = $4017

SOUND_TRIANGLE = 2                  ; the pulses are channels 0 and 1
SOUND_NOISE    = 3
SOUND_CHANNELS = 4

SOUND_IMPORTS       = SOUND_IMPORTED_SONGS | SOUND_IMPORTED_EFFECTS
SOUND_PART_CHANNELS = SOUND_CHANNELS + SOUND_SAMPLE_EFFECTS     ; that an effect can borrow
SOUND_PART_CHANNEL  = 3 + 4 * SOUND_IMPORTED_EFFECTS            ; its bits in sound_part_channel

; A track: one channel of a song. A byte below SOUND_REST is a note.
SOUND_REST            = $57
SOUND_TIE             = $58
SOUND_STOP            = $59
SOUND_RETURN          = $5A         ; ends a phrase; this and all above take no time
SOUND_JUMP            = $5B         ; then an address
SOUND_FAR_INSTRUMENT  = $5C         ; then an instrument
SOUND_LENGTH          = $60         ; + an index into sound_lengths
SOUND_INSTRUMENT      = $70         ; + an instrument
SOUND_PHRASE          = $A0         ; + one of the song's phrases, which do not nest
SOUND_SHIFTED_PHRASE  = $D0         ; the same, then semitones to transpose by

; An envelope: an instrument, or one channel of an effect. A byte below SOUND_HOLD is a step,
; %ffttvvvv: frames to stay beyond the first, tone (duty or noise mode), volume.
SOUND_STEP_FRAME = $40
SOUND_HOLD       = $C0              ; keeps the last step until the next note
SOUND_HAND_BACK  = $C1              ; ends an effect
SOUND_LOOP       = $C2              ; then an address
SOUND_DETUNE     = $C3              ; then a signed amount to add to the period
SOUND_BEND       = $E2              ; + semitones to move by, from -30 to 29

.struct sound_zp_layout
    pointer         .addr
    period          .word
    elapsed         .byte           ; song time that passed in this frame
    unread          .byte           ; tracks yet to read ahead, plus one in the frame of a note
.endstruct

.struct sound_ram_layout
    track_low       .res 4
    track_high      .res 4          ; 0 when stopped
    return_low      .res 4
    return_high     .res 4
    shift           .res 4          ; the phrase's transposition
    wait            .res 4          ; song time until the next note
    next_length     .res 4
    next_instrument .res 4
    instrument      .res 4          ; of the music's note, heard or not; 0 is silence
    note            .res 4
    envelope_low    .res 4
    envelope_high   .res 4          ; 0 when holding
    step            .res 4
    pitch           .res 4
    detune          .res 4
    part            .res ::SOUND_PART_CHANNELS ; the part of an effect that has the channel, or 0
    part_request    .res ::SOUND_PART_CHANNELS
    period_high     .res 2          ; as last written to each pulse
    song_request    .byte           ; the song plus one, or 0
    requesting      .byte           ; set while part_request is half written
    tempo_row       .byte
    fraction        .byte           ; of a unit of song time
    fifty_hertz     .byte
    phase           .byte           ; frames until the extra step at 50 Hz
    period_base     .byte           ; where this console's periods start
    .if ::SOUND_PAUSES
    pause_request   .byte           ; 1 or 0
    paused          .byte           ; the same, once it has been acted on
    .endif
.endstruct

.if SOUND_IMPORTS
    .include "sound/imports/state.s"
.else
    sound_import_bytes = 0
.endif

.assert .sizeof(sound_zp_layout) = SOUND_ZP_BYTES, error, "SOUND_ZP_BYTES is out of date"
.assert .sizeof(sound_ram_layout) + sound_import_bytes = SOUND_RAM_BYTES, error, "SOUND_RAM_BYTES is out of date"

sound_pointer         = sound_zp + sound_zp_layout::pointer
sound_period          = sound_zp + sound_zp_layout::period
sound_elapsed         = sound_zp + sound_zp_layout::elapsed
sound_unread          = sound_zp + sound_zp_layout::unread
sound_track_low       = sound_ram + sound_ram_layout::track_low
sound_track_high      = sound_ram + sound_ram_layout::track_high
sound_return_low      = sound_ram + sound_ram_layout::return_low
sound_return_high     = sound_ram + sound_ram_layout::return_high
sound_shift           = sound_ram + sound_ram_layout::shift
sound_wait            = sound_ram + sound_ram_layout::wait
sound_next_length     = sound_ram + sound_ram_layout::next_length
sound_next_instrument = sound_ram + sound_ram_layout::next_instrument
sound_instrument      = sound_ram + sound_ram_layout::instrument
sound_note            = sound_ram + sound_ram_layout::note
sound_envelope_low    = sound_ram + sound_ram_layout::envelope_low
sound_envelope_high   = sound_ram + sound_ram_layout::envelope_high
sound_step            = sound_ram + sound_ram_layout::step
sound_pitch           = sound_ram + sound_ram_layout::pitch
sound_detune          = sound_ram + sound_ram_layout::detune
sound_part            = sound_ram + sound_ram_layout::part
sound_part_request    = sound_ram + sound_ram_layout::part_request
sound_period_high     = sound_ram + sound_ram_layout::period_high
sound_song_request    = sound_ram + sound_ram_layout::song_request
sound_requesting      = sound_ram + sound_ram_layout::requesting
sound_tempo_row       = sound_ram + sound_ram_layout::tempo_row
sound_fraction        = sound_ram + sound_ram_layout::fraction
sound_fifty_hertz     = sound_ram + sound_ram_layout::fifty_hertz
sound_phase           = sound_ram + sound_ram_layout::phase
sound_period_base     = sound_ram + sound_ram_layout::period_base
.if SOUND_PAUSES
sound_pause_request   = sound_ram + sound_ram_layout::pause_request
sound_paused          = sound_ram + sound_ram_layout::paused
.endif
