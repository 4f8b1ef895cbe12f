//! The sound effects.

use cartwright_script::sound::{Duty, Instrument, Sound};

// The more the player needs to hear it, the higher its priority.
const HIT: u8 = 1;
const SHOT: u8 = 2;
const KILL: u8 = 3;
const CURSOR: u8 = 4;
const ORDER: u8 = 5;
const ALARM: u8 = 6;

/// An effect whose instrument `fade` dies away from `volume` in `frames` frames.
fn fading(priority: u8, duty: Duty, volume: u8, frames: u8) -> Sound {
    let fade = Instrument::new()
        .duty([duty])
        .volume([volume])
        .fade_to(0, frames);
    Sound::new().priority(priority).instrument("fade", fade)
}

/// A thin, falling twang.
pub fn arrow_shot() -> Sound {
    fading(SHOT, Duty::Eighth, 9, 7).pulse2("@fade e6>e5:5f")
}

/// A thump and a puff of smoke.
pub fn cannon_shot() -> Sound {
    fading(SHOT, Duty::Half, 13, 10)
        .triangle("a3>a1:6f")
        .noise("@fade n7>n3:3f -:6f")
}

/// A rising tinkle.
pub fn frost_shot() -> Sound {
    fading(SHOT, Duty::Half, 7, 6).pulse2("@fade e6:2f b6 g6 e7:5f")
}

/// A buzz that climbs.
pub fn beam_shot() -> Sound {
    let buzz = Instrument::new()
        .duty([Duty::Quarter])
        .volume([9])
        .fade_to(3, 9)
        .arpeggio([0, 12]);
    Sound::new()
        .priority(SHOT)
        .instrument("buzz", buzz)
        .pulse2("@buzz a3>e4:10f")
}

/// A dry tick.
pub fn hit() -> Sound {
    fading(HIT, Duty::Half, 9, 4).noise("@fade n12>n8:3f")
}

/// Steel on steel.
pub fn clink() -> Sound {
    fading(SHOT, Duty::Quarter, 10, 8).pulse2("@fade f#7:1f c7:2f f#7:5f")
}

/// Three soft notes, rising.
pub fn cure() -> Sound {
    fading(KILL, Duty::Half, 7, 6).pulse2("@fade c5:3f g5 c6:6f")
}

/// A growl that sinks.
pub fn roar() -> Sound {
    fading(ORDER, Duty::Eighth, 13, 26)
        .pulse2("@fade a2>e3:6f e3>a1:20f")
        .noise("@fade n5>n1:26f")
}

/// A whistle from on high.
pub fn meteor() -> Sound {
    fading(ORDER, Duty::Half, 11, 24).pulse2("@fade e7>e4:22f")
}

/// A gust, and falling ice.
pub fn winter() -> Sound {
    fading(ALARM, Duty::Half, 11, 40)
        .pulse2("@fade b6:3f f#6 d6 a6 e6 c#6 g6 d6 b5:24f")
        .noise("@fade n9>n14:40f")
}

/// A bell.
pub fn star() -> Sound {
    fading(ALARM, Duty::Half, 12, 18).pulse2("@fade a6:3f d7:18f")
}

/// A long rumble.
pub fn explosion() -> Sound {
    fading(KILL, Duty::Half, 14, 22).noise("@fade n8>n2:7f -:14f")
}

/// A squeal that drops.
pub fn foe_death() -> Sound {
    fading(KILL, Duty::Quarter, 11, 12).pulse2("@fade g4:2f d5>d3:9f")
}

/// Three blows of a hammer, each higher.
pub fn build() -> Sound {
    fading(ORDER, Duty::Quarter, 13, 6)
        .pulse2("@fade d3:6f a3 d4")
        .noise("@fade n6:6f n7 n9")
}

/// A major chord, climbing.
pub fn upgrade() -> Sound {
    fading(ORDER, Duty::Quarter, 12, 14).pulse2("@fade d5:3f f#5 a5 d6 f#6 a6:13f")
}

/// Coins dropping into a purse.
pub fn sale() -> Sound {
    fading(ORDER, Duty::Half, 11, 9).pulse2("@fade a6:3f e6 g6 d6:8f v6 d6")
}

/// Two low buzzes.
pub fn refusal() -> Sound {
    let buzz = Instrument::new().duty([Duty::Eighth]).volume([13]);
    Sound::new()
        .priority(ORDER)
        .instrument("buzz", buzz)
        .pulse2("@buzz eb2:6f r:3f a1:12f")
}

/// A crash at the gate and a falling alarm.
pub fn leak() -> Sound {
    fading(ALARM, Duty::Quarter, 15, 20)
        .pulse2("@fade bb4:4f e4 bb4 e4>bb3:7f -:12f")
        .noise("@fade n4:19f")
}

/// A soft pip.
pub fn cursor() -> Sound {
    fading(CURSOR, Duty::Half, 6, 3).pulse2("@fade a5:3f")
}

/// Two notes, rising.
pub fn confirm() -> Sound {
    fading(ORDER, Duty::Half, 11, 10).pulse2("@fade d5:4f a5:9f")
}

/// Two horns sound the title's rising fifth.
pub fn wave_start() -> Sound {
    fading(ALARM, Duty::Quarter, 12, 27)
        .pulse1("@fade a4:6f a4 e5:26f")
        .pulse2("@fade e4:6f e4 a4:26f")
}

/// A chime that steps down.
pub fn pause() -> Sound {
    fading(ALARM, Duty::Half, 10, 12).pulse2("@fade d6:5f a5 f5:11f")
}
