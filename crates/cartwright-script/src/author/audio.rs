//! Declares and plays music and sound effects.

use super::{GameBuilder, Music, SoundEffect, action, declare};
use crate::audio::{Song, Sound};
use crate::model::{Action, Game, Step};

impl GameBuilder {
    /// A song for [`play_music`].
    #[track_caller]
    pub fn music(&mut self, name: &str, song: Song) -> Music {
        let Game {
            music, mistakes, ..
        } = &mut self.game;
        Music(declare(music, mistakes, "music", name, song))
    }

    /// An effect for [`play_sound`].
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let jump = game.sound("jump", Sound::new().pulse2("c4>c6:10f"));
    /// let hop = when(pressed(Buttons::A), play_sound(jump));
    /// ```
    #[track_caller]
    pub fn sound(&mut self, name: &str, sound: Sound) -> SoundEffect {
        let Game {
            sounds, mistakes, ..
        } = &mut self.game;
        SoundEffect(declare(sounds, mistakes, "sound", name, sound))
    }
}

/// Starts a song from its beginning. It carries on across scenes.
#[track_caller]
pub fn play_music(music: Music) -> Action {
    action(Step::PlayMusic(music.0.into()))
}

/// Silences the music, but not the effects.
#[track_caller]
pub fn stop_music() -> Action {
    action(Step::StopMusic)
}

/// Plays an effect over the music.
#[track_caller]
pub fn play_sound(sound: SoundEffect) -> Action {
    action(Step::PlaySound(sound.0.into()))
}
