//! War's music and sound effects.

use cartwright_script::sound::{Duty, Instrument, Song, Sound};

/// An empty song with a marching band's instruments.
fn band(tempo: u16) -> Song {
    let cornet = Instrument::new()
        .duty([Duty::Eighth, Duty::Quarter])
        .volume([9, 12])
        .fade_to(9, 9)
        .vibrato(18, 1, 12);
    let fife = Instrument::new().volume([6, 10]).fade_to(8, 9);
    let horn = Instrument::new().volume([7]).fade_to(0, 12);
    let tuba = Instrument::new().volume([15; 15].into_iter().chain([0]));
    Song::new(tempo)
        .instrument("cornet", cornet)
        .instrument("fife", fife)
        .instrument("horn", horn)
        .instrument("tuba", tuba)
        .instrument("kick", Instrument::kick())
        .instrument("snare", Instrument::snare())
}

/// A quick march in 6/8: a strain in B flat, played twice, and a trio in E flat.
pub fn march() -> Song {
    band(180)
        .beats_per_bar(3)
        .intro_bars(2)
        // Bb Bb Eb Bb
        .pattern("strain", "bb4:4 f4:8 bb4:4 c5:8 | d5:4. f5 | g5:4 f5:8 eb5:4 g5:8 | f5:4. d5:4 r:8 |")
        .pulse1("r:2. | r:4. @cornet f4:8 g4 a4 |")
        // then F Bb C F, and Eb Bb F Bb
        .pulse1("$strain c5:4 d5:8 eb5:4 c5:8 | d5:8 c5 bb4 f4:4. | g4:4 c5:8 e5:4 c5:8 | f5:4. f4:8 g4 a4 |")
        .pulse1("$strain eb5:8 f5 g5 bb5:4 g5:8 | f5:4 d5:8 bb4:4 d5:8 | c5:4 f5:8 a4:4 c5:8 | bb4:4. bb4:4 r:8 |")
        // Eb Eb Ab Eb
        .pattern("trio", "g5:2. | bb5:4. g5:4 eb5:8 | c6:4. ab5:4 c6:8 | bb5:2. |")
        // then Bb Eb F Bb, and Ab Eb F F
        .pulse1("@fife $trio f5:4 g5:8 ab5:4 f5:8 | g5:4. eb5 | c5:4 f5:8 a5:4 f5:8 | bb5:4. r |")
        .pulse1("$trio ab5:4 bb5:8 c6:4 ab5:8 | g5:4 bb5:8 eb5:4 g5:8 | f5:4. a5 | c6:4 r:8 @cornet f4 g4 a4 |")
        // One bar on B flat, which `+N` moves to each chord.
        .pattern("pah", "r:8 d4 f4 r d4 f4 |")
        .pulse2("@horn r:2. | r |")
        .pulse2(chords("$pah"))
        .pattern("oom", "bb2:4. f2 |")
        .triangle("@tuba r:2. | f2:4. f2 |")
        .triangle(chords("$oom"))
        .pattern("step", "kick:4 snare:8 kick:4 snare:8 |")
        .pattern("roll", "snare:8 snare:16 snare snare:8 snare snare snare |")
        .pattern("drums", "$step*3 $roll")
        .noise("$roll*2 $drums*8")
}

/// Plays a one-bar pattern on each chord of the march.
fn chords(pattern: &str) -> String {
    const ROOTS: [[i8; 8]; 4] = [
        [0, 0, 5, 0, -5, 0, 2, -5],
        [0, 0, 5, 0, 5, 0, -5, 0],
        [5, 5, -2, 5, 0, 5, -5, 0],
        [5, 5, -2, 5, -2, 5, -5, -5],
    ];
    let bars = ROOTS.as_flattened().iter();
    bars.map(|root| format!("{pattern}{root:+} ")).collect()
}

/// The winner's fanfare: Bb, Eb F, Bb.
pub fn fanfare() -> Song {
    band(132)
        .once()
        .pulse1("@cornet f4:8t bb4 d5 f5:4 d5:8. f5:16 bb5:4 | g5:8t eb5 g5 bb5:4 a5:8t f5 a5 c6:4 | bb5:2.")
        .pulse2("@fife d4:8t f4 bb4 d5:4 bb4:8. d5:16 f5:4 | eb5:8t bb4 eb5 g5:4 f5:8t c5 f5 a5:4 | d5:2.")
        .triangle("bb2:4 f2 bb2 d3 | eb3:2 f3:4 f2 | bb2:2.")
        .pattern("ruff", "snare:8t snare snare kick:4")
        .noise("$ruff*4 snare")
}

/// An effect whose instrument `fade` dies away in `frames` frames.
fn fading(priority: u8, duty: Duty, frames: u8) -> Sound {
    let fade = Instrument::new()
        .duty([duty])
        .volume([12])
        .fade_to(0, frames);
    Sound::new().priority(priority).instrument("fade", fade)
}

/// A card snaps face up.
pub fn flip() -> Sound {
    fading(1, Duty::Half, 5).noise("@fade v7 n10>n14:3f v15 n12:5f")
}

/// A card skims off the deck.
pub fn deal() -> Sound {
    fading(0, Duty::Half, 4).noise("@fade v8 n14>n11:3f")
}

/// A bright chord, climbing.
pub fn first_player_wins() -> Sound {
    fading(2, Duty::Quarter, 14).pulse2("@fade bb4:4f d5 f5 bb5:13f")
}

/// A round chord, stepping down.
pub fn second_player_wins() -> Sound {
    fading(2, Duty::Half, 14).pulse2("@fade f5:4f c5 a4 f4:13f")
}

/// A bugle call over a roll of drums.
pub fn war() -> Sound {
    fading(3, Duty::Quarter, 24)
        .pulse1("@fade bb4:6f bb4 bb4 db5:12f bb4:6f e5:23f")
        .pulse2("@fade f4:6f f4 f4 bb4:12f f4:6f bb4:23f")
        .pattern("tap", "@fade v9 n9:3f")
        .noise("$tap*12 @fade n6:23f")
}

/// A card thuds face down.
pub fn burial() -> Sound {
    fading(2, Duty::Half, 8)
        .triangle("f3>f2:7f")
        .noise("@fade n4>n2:7f")
}

/// A pip for the menu.
pub fn select() -> Sound {
    fading(1, Duty::Half, 6).pulse2("@fade f5:2f bb5:5f")
}
