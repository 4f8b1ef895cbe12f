//! A small built game: a gun on a firing range.

use std::fs;

use cartwright_art::sample;
use cartwright_compile::Rom;
use cartwright_script::prelude::*;
use tempfile::TempDir;

pub const WHITE: u8 = 0x30;
pub const RED: u8 = 0x16;

/// What the tests change.
pub struct Range {
    /// The colour of the pixel at 3,2 of the gun.
    pub dot: u8,
    pub damage: i32,
    pub third_note: &'static str,
}

impl Default for Range {
    fn default() -> Range {
        Range {
            dot: WHITE,
            damage: 3,
            third_note: "e4",
        }
    }
}

impl Range {
    /// Start leaves the title. Right moves the gun from 40,100 a pixel a tick, A hurts the target,
    /// which has 10 hit points, B makes one tick take several video frames, and Select hangs.
    pub fn build(&self) -> (Game, Rom) {
        let art = TempDir::new().unwrap();
        let mut pixels = [WHITE; 64];
        pixels[63] = RED;
        pixels[2 * 8 + 3] = self.dot;
        fs::write(art.path().join("gun.png"), sample::png(&pixels, 8)).unwrap();

        let mut game = GameBuilder::new();
        let (title, field) = (game.scene("title"), game.scene("field"));
        let shots = game.state::<u8>("shots", 0);
        let chores = game.var::<u16>("chores", 0);
        let marks = game.array::<u8>("marks", 3, 7);
        let notes = format!("@plain c4:8 d4 {} f4 g4:2 |", self.third_note);
        let tune = game.music(
            "tune",
            Song::new(150)
                .instrument("plain", Instrument::new())
                .pulse1(&notes),
        );
        let usher = game.kind("usher").max(1).declare();
        let gun = game.kind("gun").max(1).image("gun.png").declare();
        let target = game.kind("target").max(2).declare();
        let hp = game.attr::<u8>(target, "hp", 10);
        let aim = game.ref_var("aim", target);

        let admit = [wait_until(pressed(Buttons::START)), enter_scene(field)];
        game.define_scene(title).fade().place(usher, (0, 0), admit);
        let fire = [
            hp.of(aim).sub(self.damage),
            marks.at(1).add(1),
            trigger_state_change(shots.add(1)),
        ];
        let controls = every_frame([
            when(held(Buttons::RIGHT), X.add(1)),
            when(pressed(Buttons::A), fire),
            when(pressed(Buttons::B), repeat(3000, chores.add(1))),
            repeat_while(held(Buttons::SELECT), chores.add(1)),
        ]);
        let mut scene = game.define_scene(field);
        scene.place(gun, (40, 100), [play_music(tune), controls]);
        scene
            .place(target, (200, 100), [wait_until(hp.eq(0)), win()])
            .remember_in(aim);

        let mut game = game.build();
        game.base = art.path().to_owned();
        let rom = cartwright_compile::build(&game, &Default::default()).unwrap();
        (game, rom)
    }
}
