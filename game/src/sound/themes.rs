//! The themes of the quiet times: the title, building, and the dawn.
//!
//! Each accompaniment is one bar on the key note, which `$name+N` moves to the chord of the bar.

use super::band::band;
use cartwright_script::sound::Song;

/// A slow call in D minor over a harp: the call, its answer, and a high refrain.
pub fn title() -> Song {
    band(108)
        .pattern("call", "d4:4. a4:8 a4:4 g4:8 a4 | bb4:4. a4:8 f4:4 d4 | c5:4. a4:8 f4:4 g4:8 a4 |")
        // Dm Bb F C, Dm Gm A A
        .pulse1(
            "@horn $call g4:2. e4:4 |
             d4:4. a4:8 a4:4 g4:8 a4 | d5:4. c5:8 bb4:4 g4 | a4:4. g4:8 e4:4 c#4:8 d4 | e4:2. r:4 |",
        )
        // Dm Bb F C, Gm Bb A Dm
        .pulse1(
            "$call g4:2 c5:4 e5 |
             d5:4. bb4:8 g4:4 a4:8 bb4 | f5:4. d5:8 bb4:4 d5 | e5:4. d5:8 c#5:4 a4 | d5:2. r:4 |",
        )
        // Bb C F Dm, Gm Dm Bb A
        .pulse1(
            "@flute f5:2 d5:4 f5 | g5:2 e5:4 g5 | a5:4. g5:8 f5:4 c5 | d5:2. e5:8 f5 |
             g5:4. f5:8 d5:4 bb4 | f5:4. e5:8 d5:4 a4 | bb4:4 d5 f5:4. d5:8 | e5:2 c#5:4 a4 |",
        )
        .pattern("minor", "d3:8 a3 d4 f4 a4 f4 d4 a3 |")
        .pattern("major", "d3:8 a3 d4 f#4 a4 f#4 d4 a3 |")
        .pulse2("@harp $minor $major-4 $major+3 $major-2 $minor $minor-7 $major-5*2")
        .pulse2("$minor $major-4 $major+3 $major-2 $minor+5 $major-4 $major-5 $minor")
        .pulse2("$major+8 $major+10 $major+3 $minor $minor+5 $minor $major-4 $major-5")
        .pattern("tread", "d3:4. a2:8 d3:4 a2 |")
        .triangle("@bass $tread $tread-4 $tread+3 $tread-2 $tread $tread-7 $tread-5*2")
        .triangle("$tread $tread-4 $tread+3 $tread-2 $tread-7 $tread-4 $tread-5 $tread")
        .triangle("$tread-4 $tread-2 $tread+3 $tread $tread-7 $tread $tread-4 $tread-5")
        .pattern("far", "kick:2 hat:4 hat:8 hat |")
        .pattern("near", "kick:4. kick:8 snare:4 hat:8 hat |")
        .pattern("roll", "kick:4 snare:8 snare:16 snare snare:8 snare snare:16 snare snare snare |")
        .noise("$far*7 $roll $near*7 $roll $near*7 $roll")
}

/// A slow waltz in F for the watch between assaults, with no drums.
pub fn calm() -> Song {
    band(92)
        .beats_per_bar(3)
        .pattern(
            "watch",
            "a4:4 c5 f5 | e5:4. d5:8 c5:4 | d5:4 f5 d5 | c5:2. |",
        )
        // F Am Bb F, Gm Dm Bb C
        .pulse1("@flute v11 $watch bb4:4 d5 g5 | f5:4. e5:8 d5:4 | d5:4 bb4:4. a4:8 | g4:2 r:4 |")
        // F Am Bb F, Dm Gm C F
        .pulse1("$watch a5:4. g5:8 f5:4 | g5:4 d5 bb4 | c5:4 e5:4. g5:8 | f5:2 r:4 |")
        .pattern("major", "f3:8 c4 f4 a4 f4 c4 |")
        .pattern("minor", "f3:8 c4 f4 ab4 f4 c4 |")
        .pattern("stroll", "$major $minor+4 $major+5 $major")
        .pulse2("@harp $stroll $minor+2 $minor-3 $major-7 $major-5")
        .pulse2("$stroll $minor-3 $minor+2 $major-5 $major")
        .triangle("f2:2. | a2 | bb2 | f2 | g2 | d3 | bb2 | c3:2 e2:4 |")
        .triangle("f2:2. | a2 | bb2 | f2:2 e2:4 | d2:2. | g2 | c3:2 c2:4 | f2:2 r:4 |")
}

/// The title's call at last in D major, broad and bright.
pub fn dawn() -> Song {
    band(100)
        .pattern("call", "d5:4. a5:8 a5:4 g5:8 a5 | b5:4. a5:8 g5:4 d5 |")
        // D G D A, D G A D
        .pulse1("@flute $call-12 f#4:4. g4:8 a4:4 d5 | e5:2. r:4 |")
        .pulse1("@horn $call c#6:4. b5:8 a5:4 e5 | f#5:2. r:4 |")
        // Bm G D A, G D Bb-C D
        .pulse1(
            "f#5:4 b5 d6:4. c#6:8 | b5:2 g5:4 b5 | a5:4. f#5:8 d5:4 f#5 | e5:2 a5 |
             g5:4. a5:8 b5:4 d6 | a5:4. g5:8 f#5:4 d5 | f5:4t bb5 d6 g5 c6 e6 | d6:2. r:4 |",
        )
        .pattern("minor", "d3:8 a3 d4 f4 a4 f4 d4 a3 |")
        .pattern("major", "d3:8 a3 d4 f#4 a4 f#4 d4 a3 |")
        .pulse2("@harp $major $major+5 $major $major+7 $major $major+5 $major+7 $major")
        .pulse2("$minor+9 $major+5 $major $major+7 $major+5 $major bb3:8 d4 f4 bb4 c4 e4 g4 c5 | $major")
        .pattern("tread", "d3:4. a2:8 d3:4 a2 |")
        .triangle("@bass $tread $tread-7 $tread $tread-5 $tread $tread-7 $tread-5 $tread")
        .triangle("$tread-3 $tread-7 $tread $tread-5 $tread-7 $tread bb2:4 bb2 c3 c3 | $tread")
        .pattern("near", "kick:4. kick:8 snare:4 hat:8 hat |")
        .pattern("roll", "kick:4 snare:8 snare:16 snare snare:8 snare snare:16 snare snare snare |")
        .noise("r:1 | r | r | $roll $near*3 $roll $near*6 $roll $near")
}
