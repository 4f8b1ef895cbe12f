//! The instruments that all the music shares.

use cartwright_script::sound::{Duty, Instrument, Song};

/// An empty song with the band's instruments.
pub fn band(tempo: u16) -> Song {
    let horn = Instrument::new()
        .duty([Duty::Eighth, Duty::Quarter])
        .volume([9, 12])
        .fade_to(9, 10)
        .vibrato(18, 1, 12);
    let flute = Instrument::new()
        .volume([4, 8, 10])
        .fade_to(8, 9)
        .vibrato(15, 1, 12);
    let harp = Instrument::new().volume([7]).fade_to(1, 14);
    let lute = Instrument::new()
        .duty([Duty::Quarter, Duty::Eighth])
        .volume([8, 6])
        .fade_to(0, 11);
    Song::new(tempo)
        .instrument("horn", horn)
        .instrument("flute", flute)
        .instrument("harp", harp)
        .instrument("lute", lute)
        .instrument("bass", triangle_for(24))
        .instrument("short_bass", triangle_for(8))
        .instrument("clipped_bass", triangle_for(5))
        .instrument("kick", Instrument::kick())
        .instrument("snare", Instrument::snare())
        .instrument("hat", Instrument::hat())
}

/// The triangle has no volume, so only a gap parts two equal notes.
fn triangle_for(frames: usize) -> Instrument {
    Instrument::new().volume(std::iter::repeat_n(15, frames).chain([0]))
}
