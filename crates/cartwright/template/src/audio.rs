//! Music and effects, by note name: `c5:8` is the C above middle C, an eighth long.

use cartwright_script::prelude::*;

pub fn theme() -> Song {
    let bell = Instrument::new().duty([Duty::Quarter]);
    Song::new(112)
        .instrument("bell", bell.volume([9]).fade_to(2, 24))
        .pulse1("@bell e5:8 g5 c6:4 b5 g5 | a5:8 g5 e5:4 d5:2 |")
        .pulse1("f5:8 a5 d6:4 c6 a5 | g5:8 e5 d5:4 c5:2 |")
        .triangle("c3:2 e3 | f3 g3 | d3 f3 | g3 c3 |")
}

pub fn chime() -> Sound {
    Sound::new().pulse2("e6:3f g6 c7:6f")
}
