//! What a game uses of each of the console's limits.

use serde::Serialize;

/// A game's use of the cartridge and the console, worked out at build time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Budget {
    /// `"NROM"`, `"CNROM"`, `"UNROM"` or `"MMC3"`.
    pub board: String,
    /// In bytes.
    pub prg: Usage,
    pub chr_banks: Usage,
    /// In bytes. Scenes share what they can, so this is at least the figure of any scene.
    pub ram: Usage,
    pub scenes: Vec<SceneBudget>,
    /// The PRG's banks of 16 KB that are in use; none if the game never switches them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub banks: Vec<BankBudget>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BankBudget {
    pub number: usize,
    /// It is always mapped, at $C000.
    pub is_fixed: bool,
    pub bytes: Usage,
}

/// The bytes of PRG that a scene can reach, besides the engine, the metasprites and the sound.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SceneRom {
    /// What no other scene uses, and so what removing the scene would save.
    pub own: usize,
    pub shared: usize,
    /// Of `own`, largest first.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SceneBudget {
    pub name: String,
    /// On MMC3 and UNROM, the 8 KB of tiles that its background starts in.
    pub chr_bank: u8,
    /// In bytes.
    pub ram: Usage,
    /// Hardware sprites with every pool full and every object at its largest.
    pub sprites: Usage,
    pub background_tiles: Usage,
    pub sprite_tiles: Usage,
    pub background_palettes: Usage,
    pub sprite_palettes: Usage,
    /// The bytes of drawing that one vblank carries, against the scene's largest single action.
    /// A frame that draws more in all takes longer.
    pub vblank: Usage,
    pub rom: SceneRom,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    pub used: usize,
    pub limit: usize,
    /// Who uses it, largest first; may be empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    pub name: String,
    pub used: usize,
    /// How the figure comes about, such as `24 x 23`; may be empty.
    pub detail: String,
}

impl Part {
    pub(crate) fn new(name: impl Into<String>, used: usize, detail: impl Into<String>) -> Part {
        Part {
            name: name.into(),
            used,
            detail: detail.into(),
        }
    }
}

impl Usage {
    pub(crate) fn plain(used: usize, limit: usize) -> Usage {
        Usage {
            used,
            limit,
            parts: Vec::new(),
        }
    }

    pub(crate) fn of_parts(mut parts: Vec<Part>, limit: usize) -> Usage {
        parts.retain(|part| part.used > 0);
        parts.sort_by_key(|part| std::cmp::Reverse(part.used));
        Usage {
            used: parts.iter().map(|part| part.used).sum(),
            limit,
            parts,
        }
    }
}
