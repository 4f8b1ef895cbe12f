//! The themes of the assaults, and the boss's. They are built as those of `themes` are.

use super::band::band;
use cartwright_script::sound::Song;

/// A gallop in A minor, with a lull between its charges.
pub fn gallop() -> Song {
    let song = band(144)
        .intro_bars(2)
        .pattern("gallop", "a2:8 a2 a3 a2 e3 a2 a3 e3 |")
        .pattern("stride", "a2:4. e3:8 a3:4 e3 |")
        .pattern("minor", "r:8 c4 e4 c4 r c4:16 e4 a4:8 e4 |")
        .pattern("major", "r:8 c#4 e4 c#4 r c#4:16 e4 a4:8 e4 |")
        .pattern("drive", "kick:8 hat snare hat kick kick snare hat |")
        .pattern("tick", "kick:4 hat hat hat:8 hat |")
        .pattern(
            "fill",
            "kick:8 hat snare kick snare:16 snare snare:8 snare:16 snare snare snare |",
        )
        .pulse1("r:1 | r:2. @horn e4:8 g4 |")
        .pulse2("@lute $minor*2")
        .triangle("@short_bass $gallop*2")
        .noise("$tick $fill");
    [sally, charge, rally, lull, charge, rally]
        .iter()
        .fold(song.pattern("hook", HOOK), |song, section| section(song))
}

/// Am Am F G
const HOOK: &str = "a4:4 e5:8 a4 c5:4 b4:8 a4 | e5:4. d5:8 c5 b4 a4:4 |
                    a4:8 c5 f5:4 e5:8 d5 c5:4 | d5:4. b4:8 g4:4 a4:8 b4 |";

/// The hook, then Am Am F E.
fn sally(song: Song) -> Song {
    song.pulse1(
        "@horn $hook a4:4 e5:8 a4 c5:4 b4:8 a4 | e5:4. g5:8 a5:4 e5 |
         f5:4. e5:8 c5:4 a4 | b4:2 g#4:4 e4 |",
    )
    .pulse2("@lute $minor*2 $major-4 $major-2 $minor*2 $major-4 $major-5")
    .triangle("@short_bass $gallop*2 $gallop-4 $gallop-2 $gallop*2 $gallop-4 $gallop-5")
    .noise("$drive*7 $fill")
}

/// The hook, then C Dm E Am.
fn charge(song: Song) -> Song {
    song.pulse1(
        "@horn $hook c5:4 g5:8 c5 e5:4 d5:8 c5 | f5:4. e5:8 d5 e5 f5:4 |
         e5:4. d5:8 b4:4 g#4 | a4:2. r:4 |",
    )
    .pulse2("@lute $minor*2 $major-4 $major-2 $major+3 $minor+5 $major-5 $minor")
    .triangle("@short_bass $gallop*2 $gallop-4 $gallop-2 $gallop+3 $gallop+5 $gallop-5 $gallop")
    .noise("$drive*7 $fill")
}

/// F G Em Am, Dm G C E
fn rally(song: Song) -> Song {
    song.pulse1(
        "@horn c5:4. f5:8 - g5 a5:4 | g5:4. d5:8 - c5 b4:4 | b4:4. e5:8 - f5 g5:4 | e5:2 c5:4 a4 |
         d5:4. f5:8 - g5 a5:4 | b5:4. g5:8 - f5 d5:4 | e5:4 g5 c6 g5 | g#5:2 e5:4 b4 |",
    )
    .pulse2("@harp $major-4 $major-2 $minor-5 $minor $minor+5 $major-2 $major+3 $major-5")
    .triangle("@short_bass $gallop-4 $gallop-2 $gallop-5 $gallop")
    .triangle("$gallop+5 $gallop-2 $gallop+3 $gallop-5")
    .noise("$drive*7 $fill")
}

/// Dm Am Bb Am, Dm Am F E
fn lull(song: Song) -> Song {
    song.pulse1(
        "@flute a4:2. f4:4 | e4:2 a4:4 c5 | d5:2. bb4:4 | c5:2 a4:4 r |
         f5:2. d5:4 | c5:2 e5:4 c5 | a4:2 c5:4 a4 | b4:2. r:4 |",
    )
    .pulse2("@harp $minor-7 $minor $major+1 $minor $minor+5 $minor $major-4 $major-5")
    .triangle("@bass $stride+5 $stride $stride+1 $stride $stride+5 $stride $stride-4 $stride-5")
    .noise("$tick*7 $fill")
}

/// A whirling dance in D Dorian, in six-eight.
pub fn reel() -> Song {
    band(186)
        .beats_per_bar(3)
        .intro_bars(2)
        .pattern("turn", "d5:8 e5 f5 a5:4 f5:8 | g5:4 e5:8 c5:4 e5:8 | d5:8 e5 f5 a5:4 c6:8 | b5:4 g5:8 d5:4. |")
        .pattern("leap", "a5:4. c6:8 a5 f5 | g5:4. e5:8 g5 c6 | bb5:4 f5:8 d5:4 f5:8 | a5:4. e5:4. |")
        .pulse1("r:2. | r:4. @horn a4:8 b4 c5 |")
        // Dm C Dm G, Bb C Dm A, and again to Dm
        .pulse1("$turn f5:8 d5 bb4 f5:4 d5:8 | g5:8 e5 c5 g5:4 e5:8 | a5:4 f5:8 d5 e5 f5 | e5:4. a4:8 b4 c#5 |")
        .pulse1("$turn f5:8 d5 bb4 f5:4 d5:8 | g5:8 e5 c5 g5:4 bb5:8 | a5:4 g5:8 e5:4 c#5:8 | d5:4. r |")
        // F C Bb A, twice, and Gm Dm Bb A
        .pulse1("@flute $leap $leap")
        .pulse1("@horn g4:8 bb4 d5 g5:4. | a4:8 d5 f5 a5:4. | bb4:8 d5 f5 bb5:4 g5:8 | a5:8 g5 e5 c#5 a4 c#5 |")
        .pattern("minor", "r:8 f4 a4 r f4 a4 |")
        .pattern("major", "r:8 f#4 a4 r f#4 a4 |")
        .pattern("ring", "$minor $major-2 $minor $major-7 $major-4 $major-2")
        .pattern("rise", "$major+3 $major-2 $major-4 $major-5")
        .pulse2("@lute $minor*2 $ring $minor $major-5 $ring $major-5 $minor")
        .pulse2("@harp $rise*2 @lute $minor-7 $minor $major-4 $major-5")
        .pattern("skip", "d3:4 d3:8 a2:4 a2:8 |")
        .pattern("round", "$skip $skip-2 $skip $skip+5 $skip-4 $skip-2")
        .pattern("climb", "$skip+3 $skip-2 $skip-4 $skip-5")
        .triangle("@short_bass $skip*2 $round $skip $skip-5 $round $skip-5 $skip")
        .triangle("$climb*2 $skip+5 $skip $skip-4 $skip-5")
        .pattern("jig", "kick:8 hat hat snare hat hat |")
        .pattern("fill", "kick:8 snare snare kick snare:16 snare snare snare |")
        .pattern("phrase", "$jig*3 $fill")
        .noise("$jig $fill $phrase*7")
}

/// A heavy march in C minor, over a bass that never rests.
pub fn siege() -> Song {
    band(132)
        .intro_bars(1)
        .pattern("oath", "c5:8. c5:16 g4:8 c5 eb5:4 d5:8 c5 | g5:4. f5:8 eb5:8. d5:16 c5:4 |
                          ab4:8. ab4:16 c5:8 eb5 ab5:4 g5:8 f5 |")
        .pulse1("r:2. @horn g4:8. g4:16 |")
        // Cm Cm Ab G, Cm Cm Ab Bb
        .pulse1("$oath g5:2 d5:8. b4:16 g4:4 | $oath f5:4 bb5 f5:8. g5:16 ab5:4 |")
        // Eb Bb Fm Cm, Ab Eb Fm G
        .pulse1(
            "g5:2 bb5:4. g5:8 | f5:2 d5:4 bb4 | ab5:4. g5:8 f5:4 c5 | eb5:4. f5:8 g5:2 |
             c6:4. bb5:8 ab5:4 eb5 | bb5:4. ab5:8 g5:4 eb5 | f5:8 g5 ab5 c6 ab5 g5 f5 eb5 | d5:4 g5 b4 g4:8. g4:16 |",
        )
        .pattern("minor", "g4:16 g4 eb4:8 c4 eb4 g4:16 g4 eb4:8 c4 eb4 |")
        .pattern("major", "g4:16 g4 e4:8 c4 e4 g4:16 g4 e4:8 c4 e4 |")
        .pulse2("@lute $minor $minor*2 $major-4 $major-5 $minor*2 $major-4 $major-2")
        .pulse2("@harp $major+3 $major-2 $minor+5 $minor $major-4 $major+3 $minor+5 $major-5")
        .pattern("boots", "c3:8 c3:16 c3 c3:8 g2 c3 c3:16 c3 g3:8 g2 |")
        .triangle("@clipped_bass $boots $boots*2 $boots-4 $boots-5 $boots*2 $boots-4 $boots-2")
        .triangle("$boots+3 $boots-2 $boots-7 $boots $boots-4 $boots+3 $boots-7 $boots-5")
        .pattern("march", "kick:8 snare:16 snare snare:8 hat kick kick snare hat |")
        .pattern("roll", "kick:8 snare:16 snare snare:8 snare:16 snare snare:8t snare snare snare snare snare |")
        .pattern("phrase", "$march*3 $roll")
        .noise("$roll $phrase*4")
}

/// Fast and lopsided, in E minor with a flattened second.
pub fn boss() -> Song {
    band(168)
        .intro_bars(2)
        .pattern("threat", "e4:4. g4:8 - f#4 e4:4 | b4:4. bb4:8 b4:2 | c5:4. a4:8 - g4 f4:4 |")
        .pulse1("r:1 | r |")
        // Em Em F Em, Em Em F B, and the same an octave up
        .pulse1("@horn $threat e4:2. r:4 | $threat f#4:2 b4:4 d#5 |")
        .pulse1("$threat+12 e5:2. r:4 | $threat+12 f#5:2 d#5:4 b4 |")
        // C B C B, Am F B B
        .pulse1(
            "g5:8 e5 c5 g5 - e5 g5:4 | f#5:8 d#5 b4 f#5 - d#5 f#5:4 |
             g5:8 e5 c5 g5 - e5 g5:4 | b5:2. r:4 |
             c6:4. b5:8 a5:4 e5 | a5:4. g5:8 f5:4 c5 | b4:4 d#5 f#5 a5 | b5:8 a5 f#5 d#5 b4 a4 f#4 d#4 |",
        )
        .pattern("minor", "e4:16 b3 g3 b3 e4 b3 g3 b3 e4 b3 g3 b3 g4 e4 b3 e4 |")
        .pattern("major", "e4:16 b3 g#3 b3 e4 b3 g#3 b3 e4 b3 g#3 b3 g#4 e4 b3 e4 |")
        .pattern("swirl", "$minor*2 $major+1 $minor*3 $major+1 $major-5")
        .pulse2("@lute $minor*2 $swirl*2")
        .pulse2("$major-4 $major-5 $major-4 $major-5 $minor+5 $major+1 $major+7*2")
        .pattern("riff", "e2:8 e2 e3 e2 e2 e3 b2 e3 |")
        .pattern("prowl", "$riff*2 $riff+1 $riff*3 $riff+1 $riff+7")
        .triangle("@short_bass $riff*2 $prowl*2")
        .triangle("$riff+8 $riff+7 $riff+8 $riff+7 $riff+5 $riff+1 $riff+7*2")
        .pattern("pound", "kick:8 hat snare kick hat snare kick snare |")
        .pattern("fill", "snare:8 kick kick snare kick kick snare:16 snare snare snare |")
        .pattern("phrase", "$pound*3 $fill")
        .noise("$fill*2 $phrase*6")
}
