//! What happened in a frame.

use cartwright_script::Status;
use std::sync::Arc;

/// Something that happened in a frame. Names are as the game declares them, and `at` is
/// `[column, row]` after clamping.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// `by` is the spawner's id, or `None` for an object placed by a scene.
    Spawned {
        id: u64,
        kind: Arc<str>,
        by: Option<u64>,
    },
    /// The kind's pool was full.
    SpawnDropped {
        kind: Arc<str>,
        by: u64,
    },
    /// By its script, a collision or the end of its scene.
    Despawned {
        id: u64,
        kind: Arc<str>,
    },
    /// A change emitted by the object `by` was applied, even if it changed nothing.
    StateChanged {
        state: Arc<str>,
        from: i32,
        to: i32,
        by: u64,
    },
    Paused {
        kind: Arc<str>,
    },
    Resumed {
        kind: Arc<str>,
    },
    Saved,
    SaveErased,
    /// The console may now run this many ticks to a picture.
    FastForward {
        ticks: u8,
    },
    GameOver {
        status: Status,
    },
    SceneEntered {
        scene: Arc<str>,
    },
    Drew {
        tileset: Arc<str>,
        frame: u8,
        at: [u8; 2],
        count: u8,
    },
    /// `size` is in tiles.
    DrewTiles {
        tileset: Arc<str>,
        at: [u8; 2],
        size: [u8; 2],
    },
    /// A `text`, a `number`, a line of a `print`, or a line or character of a `typewrite`.
    Wrote {
        font: Arc<str>,
        text: Arc<str>,
        at: [u8; 2],
    },
    Recolored {
        layer: PaletteLayer,
        from: u8,
        to: u8,
    },
    MusicStarted {
        music: Arc<str>,
    },
    MusicStopped,
    SoundPlayed {
        sound: Arc<str>,
    },
    /// Music that was playing was paused.
    MusicPaused,
    /// Music that was paused went on.
    MusicResumed,
}

/// One of the console's two sets of palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteLayer {
    Background,
    Sprites,
}
