//! Sets up the one chart of colours that all of a game's pictures are painted by.

use super::library::Library;
use super::types::Request;
use super::{sheet, tileset};
use crate::colour::{Rgb, canonical};
use crate::error::Problem;
use crate::paint::{self, ColourChoice, Painter, Reference, Rules};

/// A library whose painter has seen every picture that is shown. Those that cannot be read are left
/// for their users to report.
pub(super) fn library(request: &Request) -> Result<Library<'_>, Problem> {
    let reference = request.reference_palette.as_ref();
    let pinned = request.scenes.iter().flat_map(|scene| {
        let sprites = scene.sprite_palettes.as_flattened();
        scene
            .background_palettes
            .as_flattened()
            .iter()
            .chain(sprites)
    });
    let rules = Rules {
        reference: (reference.map(|path| Reference::load(&request.base.join(path)))).transpose()?,
        chosen: request.colours.clone(),
        pinned: pinned.map(|&code| canonical(code & 0x3f)).collect(),
        keep_apart: false,
    };
    let painter = Painter::new(rules, "the game")?;
    let mut library = Library::new(&request.base, painter.clone());
    for scene in &request.scenes {
        let strips = scene.animations.iter().map(|strip| &strip.image);
        for image in scene.background.iter().chain(strips) {
            library
                .picture(image)
                .iter()
                .for_each(|it| painter.survey(it));
        }
        if let Some(world) = &scene.world {
            world.survey(&mut library, &painter);
        }
        for asked in &scene.tilesets {
            tileset::cut_out(asked, &mut library)
                .iter()
                .for_each(|it| painter.survey(&it.0));
        }
        for &index in &scene.sheets {
            let cut_out = sheet::cut_out(&request.sheets[index], &mut library);
            cut_out.iter().for_each(|it| painter.survey(&it.0));
        }
    }
    Ok(library)
}

pub(super) fn warn_of_guesses(choices: &[ColourChoice]) -> Option<Problem> {
    paint::warn_of_guesses(choices, |pins| {
        let pin = |(colour, code): &(Rgb, u8)| format!("\"{colour}\": {code}");
        let (Rgb([r, g, b]), code) = pins[0];
        format!(
            "to keep or change a choice, pin it in `settings`: \"colors\": {{{}}}\n\
             help: in Rust, each is a call such as `game.color([{r}, {g}, {b}], {code:#04x})`",
            pins.iter().map(pin).collect::<Vec<_>>().join(", ")
        )
    })
}
