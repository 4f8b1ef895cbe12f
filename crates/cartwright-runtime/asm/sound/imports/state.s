; The variables of imported pieces. The compiler gives the byte codes, as STREAM_ constants.
;
; A stream is a list of changes. A voice holds one channel's registers as a piece wants them, heard
; or not. A voice has the number of the stream that keeps it.

SOUND_APU_SAMPLE_RATE    = $4010
SOUND_APU_SAMPLE_LEVEL   = $4011
SOUND_APU_SAMPLE_START   = $4012
SOUND_APU_SAMPLE_LENGTH  = $4013

SOUND_SAMPLE = 4                    ; the fifth channel

SOUND_EFFECT_SAMPLES = 0            ; the streams
SOUND_EFFECT_VOICES  = 1            ; + a channel
SOUND_SONG_VOICES    = 5            ; + a channel
SOUND_SONG_VOLUMES   = 9            ; + a pulse
SOUND_SONG_SAMPLES   = 11

; The driver's own bits among a voice's strikes.
STREAM_STRIKE_STALE    = $02        ; the chip holds another piece's registers
STREAM_STRIKE_SWEEPING = $04        ; stays set while the sweep unit has the period

; A game has variables only for the streams that it can use.
SOUND_FIRST_STREAM = SOUND_SONG_VOICES * (1 - SOUND_IMPORTED_EFFECTS)
SOUND_FIRST_VOICE  = SOUND_FIRST_STREAM + SOUND_IMPORTED_EFFECTS
SOUND_STREAMS      = SOUND_SONG_VOICES * SOUND_IMPORTED_EFFECTS + STREAM_SONG_STREAMS * SOUND_IMPORTED_SONGS
SOUND_VOICES       = SOUND_CHANNELS * (SOUND_IMPORTED_EFFECTS + SOUND_IMPORTED_SONGS)

sound_import_bytes .set 0

; Declares `count` bytes, of which the first has the index `first`.
.macro sound_array name, first, count
    name = ::sound_ram + .sizeof(sound_ram_layout) + sound_import_bytes - (first)
    sound_import_bytes .set sound_import_bytes + (count)
.endmacro

sound_array sound_stream_low,    SOUND_FIRST_STREAM, SOUND_STREAMS  ; the byte last read
sound_array sound_stream_high,   SOUND_FIRST_STREAM, SOUND_STREAMS  ; 0 when an effect is over
sound_array sound_stream_wait,   SOUND_FIRST_STREAM, SOUND_STREAMS
sound_array sound_voice_control, SOUND_FIRST_STREAM, SOUND_STREAMS
sound_array sound_voice_low,     SOUND_FIRST_VOICE,  SOUND_VOICES   ; the period, for NTSC
sound_array sound_voice_high,    SOUND_FIRST_VOICE,  SOUND_VOICES
sound_array sound_voice_sweep,   SOUND_FIRST_VOICE,  SOUND_VOICES
sound_array sound_voice_strikes, SOUND_FIRST_VOICE,  SOUND_VOICES   ; writes that are owed
sound_array sound_voice_written, SOUND_FIRST_VOICE,  SOUND_VOICES   ; the high byte in the chip
sound_array sound_plain_strikes, 0, 1   ; a voice with less is quick to write; 0 on PAL

.if SOUND_IMPORTED_SONGS
sound_array sound_stream_left, SOUND_FIRST_STREAM, SOUND_STREAMS    ; events until a return
sound_array sound_stream_top,  SOUND_SONG_VOICES, STREAM_SONG_STREAMS ; its next free call
sound_array sound_stream_bank, SOUND_SONG_VOICES, STREAM_SONG_STREAMS * SOUND_SPLIT_SONGS
sound_array sound_call_low,    0, STREAM_SONG_STREAMS * STREAM_DEPTH
sound_array sound_call_high,   0, STREAM_SONG_STREAMS * STREAM_DEPTH
sound_array sound_call_left,   0, STREAM_SONG_STREAMS * STREAM_DEPTH
sound_array sound_streaming,   0, 1     ; 1 if the song is imported
sound_array sound_song_heard,  0, 1     ; 1 if it also plays in this frame
sound_array sound_song_sample, 0, 1     ; the last that it started, or 0
.endif
