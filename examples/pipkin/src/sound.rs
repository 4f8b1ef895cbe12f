//! Music and effects. The tunes keep to the first pulse, so that effects on the second never hide them.

use cartwright_script::prelude::*;

pub struct Sounds {
    pub title: Music,
    pub levels: [Music; 3],
    pub battle: Music,
    pub fanfare: Music,
    pub lament: Music,
    pub jump: SoundEffect,
    pub coin: SoundEffect,
    pub stamp: SoundEffect,
    pub crunch: SoundEffect,
    pub boing: SoundEffect,
    pub ouch: SoundEffect,
    pub flag: SoundEffect,
    pub life: SoundEffect,
}

impl Sounds {
    pub fn declare(game: &mut GameBuilder) -> Sounds {
        let ping = Instrument::new()
            .duty([Duty::Quarter])
            .volume([11])
            .fade_to(2, 14);
        let effect = |priority| {
            Sound::new()
                .priority(priority)
                .instrument("ping", ping.clone())
        };
        let thud = Sound::new()
            .priority(2)
            .instrument("thud", Instrument::new().volume([12]).fade_to(0, 10));
        Sounds {
            title: game.music("title", title()),
            levels: [
                ("meadow", meadow()),
                ("hollow", hollow()),
                ("canopy", canopy()),
            ]
            .map(|(name, song)| game.music(name, song)),
            battle: game.music("battle", battle()),
            fanfare: game.music("fanfare", fanfare()),
            lament: game.music("lament", lament()),
            jump: game.sound("jump", effect(0).pulse2("v8 g4>g5:9f")),
            coin: game.sound("coin", effect(1).pulse2("@ping g6:3f c7 e7:9f")),
            stamp: game.sound("stamp", effect(2).pulse2("c5>c4:5f g4>e5:5f")),
            crunch: game.sound("crunch", thud.noise("@thud n4:10f")),
            boing: game.sound("boing", effect(2).pulse2("c3>g3:4f e3>c6:16f")),
            ouch: game.sound("ouch", effect(3).pulse2("a5>a4:6f f5>c4:12f")),
            flag: game.sound("flag", effect(3).pulse2("@ping c6:4f e6 g6 c7:14f")),
            life: game.sound(
                "life",
                effect(4).pulse2("@ping g5:5f c6 e6 g6 e6 g6 c7:18f"),
            ),
        }
    }
}

fn band(tempo: u16) -> Song {
    let pipe = Instrument::new()
        .duty([Duty::Quarter])
        .volume([10])
        .fade_to(5, 18);
    let bell = Instrument::new().volume([10]).fade_to(1, 30);
    Song::new(tempo)
        .instrument("pipe", pipe.vibrato(14, 1, 10))
        .instrument("bell", bell)
        .instrument(
            "strum",
            Instrument::new()
                .duty([Duty::Eighth])
                .volume([5])
                .fade_to(0, 10),
        )
        .instrument(
            "pluck",
            Instrument::new().volume([15, 15, 15, 15, 15, 15, 15, 15, 0]),
        )
        .instrument("kick", Instrument::kick())
        .instrument("snare", Instrument::snare())
        .instrument("hat", Instrument::hat())
        .pattern("oompah", "c3:8 g3 g2 g3 c3 g3 g2 g3 |")
        .pattern("major", "r:8 e4 r g4 r e4 r g4 |")
        .pattern("minor", "r:8 eb4 r g4 r eb4 r g4 |")
        .pattern("beat", "kick:8 hat snare hat kick kick snare hat |")
}

fn title() -> Song {
    band(104)
        .pulse1("@bell g5:4. e5:8 c5:4 e5 | a5:4. f5:8 c5:2 | g5:4 e5 d5:8 c5 d5 e5 | d5:2 g4 |")
        .pulse1("g5:4. e5:8 c5:4 e5 | a5:4. b5:8 c6:2 | g5:4 e5 f5:8 e5 d5:4 | c5:1 |")
        .pulse2("@strum $major $major+5 $major $major-5 $major $major+5 $major-5 $major")
        .triangle("c3:2 g3 | f3 c3 | c3 e3 | g3 g2 | c3 g3 | f3 a3 | g3 g2 | c3:1 |")
}

fn meadow() -> Song {
    band(150)
        .pattern("call", "c5:8 e5 g5:4 a5:8 g5 e5:4 | f5:8 a5 c6:4 a5:4. r:8 |")
        .pulse1("@pipe $call g5:8 e5 c5 e5 g5:4 e5 | d5:8 e5 d5 b4 g4:4 r |")
        .pulse1("$call b5:8 a5 g5 f5 d5:4 g5 | c5:4. e5:8 c5:4 r |")
        .pulse1("a5:4 a5:8 c6 b5 a5 e5:4 | f5:4 f5:8 a5 g5 f5 c5:4 | d5:8 f5 a5:4 d6 c6 | b5:8 g5 a5 b5 g5:2 |")
        .pulse2("@strum $major $major+5 $major $major-5 $major $major+5 $major-5 $major")
        .pulse2("$minor-3 $major+5 $minor+2 $major-5")
        .triangle("@pluck $oompah $oompah+5 $oompah $oompah-5 $oompah $oompah+5 $oompah-5 $oompah")
        .triangle("$oompah-3 $oompah+5 $oompah+2 $oompah-5")
        .noise("v9 $beat*12")
}

fn hollow() -> Song {
    band(108)
        .pattern("creep", "d3:8 r a2 r d3 d3 a2 r |")
        .pulse1("@bell d5:4 f5:8 a5 g#5:4 a5 | f5:4. e5:8 d5:2 | bb4:4 d5:8 g5 f#5:4 g5 | e5:4. c#5:8 a4:2 |")
        .pulse1("d5:4 f5:8 a5 d6:4 c6 | bb5:4. a5:8 g5:2 | f5:8 e5 d5:4 e5 c#5 | d5:2 r |")
        .pulse2("@strum $minor+2*2 $minor-5 $major-3 $minor+2 $minor-5 $major-3 $minor+2")
        .triangle("@pluck $creep*2 $creep+5 $creep-5 $creep $creep+5 $creep-5 $creep")
        .pattern("drip", "r:4 hat r hat:8 hat |")
        .noise("v6 $drip*8")
}

fn canopy() -> Song {
    band(164)
        .pulse1("@pipe e5:4. g5:8 b5:4 a5:8 g5 | e5:4 g5 c6:2 | b5:4. a5:8 g5:4 d5 | f#5:8 g5 a5:4 d5:2 |")
        .pulse1("e5:4. g5:8 b5:4 e6 | e6:8 d6 c6:4 g5:2 | a5:4 c6 b5:8 a5 g5 f#5 | d#5:4 f#5 b5:2 |")
        .pulse2("@strum $minor+4 $major $major-5 $major+2 $minor+4 $major $minor-3 $major-1")
        .triangle("@pluck $oompah+4 $oompah $oompah-5 $oompah+2 $oompah+4 $oompah $oompah-3 $oompah-1")
        .noise("v9 $beat*8")
}

fn battle() -> Song {
    band(184)
        .pattern("drive", "a2:8 a2 a3 a2 a2 a3 g3 e3 |")
        .pattern(
            "threat",
            "a4:8 c5 e5 d#5 e5:4 a5 | g5:8 e5 d#5 d5 c5:4 a4 |",
        )
        .pulse1("@pipe $threat $threat+1 $threat+3 e5:8 f5 g#5 b5 e6:4 b5 | g#5:8 e5 f5 g#5 e5:2 |")
        .triangle("@pluck $drive*2 $drive+1*2 $drive+3*2 $drive+7*2")
        .noise("v11 $beat*8")
}

fn fanfare() -> Song {
    band(240)
        .once()
        .pulse1("@pipe g4:8 c5 e5 g5:4 e5:8 f5 a5 | c6:2. r:4 |")
        .triangle("c3:2 f3 | c3:2. r:4 |")
}

fn lament() -> Song {
    band(240)
        .once()
        .pulse1("@bell e5:4 eb5 d5 db5 | c5:8 g4 c4:2. |")
        .triangle("g3:2 g2 | c3:2. r:4 |")
}
