//! The sound driver: its sources, and what it needs from the RAM layout.

/// The size of `sound_zp`, in zero page.
pub const SOUND_ZP_BYTES: usize = 6;

/// The parts of the driver that a game has only if it uses them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    pub pauses: bool,
    pub imported_songs: bool,
    pub imported_effects: bool,
    pub samples: bool,
    /// Whether an effect borrows the sample channel.
    pub sample_effects: bool,
    /// Whether an imported song is too large for one bank.
    pub split_songs: bool,
}

impl Features {
    pub fn imports(self) -> bool {
        self.imported_songs || self.imported_effects
    }

    /// The size of `sound_ram`. The driver's `state.s` checks it.
    pub fn ram_bytes(self) -> usize {
        let optional = [
            (self.pauses, 2),
            (self.imports(), 1),
            (self.imported_songs, 128),
            (self.imported_effects, 40),
            (self.imported_songs && self.imported_effects, 5),
            (self.sample_effects, 2),
            (self.split_songs, 7),
        ];
        let used = optional.into_iter().filter(|&(is_used, _)| is_used);
        77 + used.map(|(_, bytes)| bytes).sum::<usize>()
    }

    /// The deepest stack use of any entry point, its own return address included.
    pub fn stack_bytes(self) -> usize {
        if self.imports() { 8 } else { 6 }
    }

    /// What the assembler must know before it reads any of the runtime.
    pub fn constants(self) -> [(&'static str, usize); 8] {
        [
            ("SOUND_ZP_BYTES", SOUND_ZP_BYTES),
            ("SOUND_RAM_BYTES", self.ram_bytes()),
            ("SOUND_PAUSES", self.pauses.into()),
            ("SOUND_IMPORTED_SONGS", self.imported_songs.into()),
            ("SOUND_IMPORTED_EFFECTS", self.imported_effects.into()),
            ("SOUND_SAMPLE_EFFECTS", self.sample_effects.into()),
            ("SOUND_SPLIT_SONGS", self.split_songs.into()),
            ("USES_SAMPLES", self.samples.into()),
        ]
    }
}

macro_rules! sources {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../asm/", $name))),)*] };
}

/// Each source by the name it is included under. `sound/driver.s` includes all the others but
/// `sound/nsf.s`, which is the root of an exported NSF.
pub const SOURCES: &[(&str, &str)] = sources![
    "sound/driver.s",
    "sound/effects.s",
    "sound/envelope.s",
    "sound/imports/effects.s",
    "sound/imports/samples.s",
    "sound/imports/songs.s",
    "sound/imports/state.s",
    "sound/imports/streams.s",
    "sound/imports/voices.s",
    "sound/music.s",
    "sound/nsf.s",
    "sound/pause.s",
    "sound/state.s",
];
