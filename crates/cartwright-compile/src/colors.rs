//! What became of the colours of a game's art.

use cartwright_art::game::ColourChoice;
use serde::Serialize;

/// A colour of the art, and the NES colour that shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Color {
    /// As `#rrggbb`.
    pub rgb: String,
    pub nes: u8,
    /// The palette that it was recognised in, or `pinned`; `None` if it was guessed.
    pub from: Option<String>,
    /// The images that use it.
    pub images: Vec<String>,
}

impl Color {
    pub(crate) fn new(choice: &ColourChoice) -> Color {
        let [r, g, b] = choice.rgb;
        Color {
            rgb: format!("#{r:02x}{g:02x}{b:02x}"),
            nes: choice.code,
            from: choice.basis.map(str::to_owned),
            images: choice.images.clone(),
        }
    }
}
