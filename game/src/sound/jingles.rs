//! The two jingles, both made from the title's call.

use super::band::band;
use cartwright_script::sound::Song;

/// The call turned to D major: D, G A, Bb C, D.
pub fn victory() -> Song {
    band(144)
        .once()
        .pulse1(
            "@horn d5:4. a5:8 a5:4 f#5:8 a5 | b5:4 g5:8 b5 a5:4 e5 |
             f5:4t d5 f5 g5 e5 g5 | a5:8 f#5 d6:2. |",
        )
        .pulse2(
            "@flute f#4:4. f#5:8 f#5:4 d5:8 f#5 | g5:4 d5:8 g5 e5:4 c#5 |
             d5:4t bb4 d5 e5 c5 e5 | f#5:8 d5 f#5:2. |",
        )
        .triangle("d3:2 a2 | g2 a2 | bb2 c3 | d3:8 a2 d2:2. |")
        .noise(
            "kick:4. snare:8 snare:2 | kick:4. snare:8 snare:2 |
             snare:4t snare snare snare snare snare | kick:8 kick snare:4",
        )
}

/// The call sinks: Dm, Gm A, Dm.
pub fn defeat() -> Song {
    band(96)
        .once()
        .pulse1("@flute d5:4. a4:8 a4:4 g4:8 f4 | bb4:4 g4 e4 c#4 | d4:2.")
        .pulse2("@flute f4:2 d4 | d4:4 bb3 a3 g3 | f3:2.")
        .triangle("d3:2 f2 | g2 a2 | d2:2.")
        .noise("kick:1 | kick:2 kick | kick")
}
