//! Numbers the converted tiles in the way that the board holds them, and puts the result together.

use super::metasprites::Sprites;
use super::pages::Refusal;
use super::scenery::{Scenery, TileNumbers};
use super::types::{Art, Chr, Request, SceneArt};
use super::{banks, pages};
use crate::error::Problem;
use crate::palette;
use crate::tile::TABLE_TILES;

pub(super) fn arrange(
    request: &Request,
    sceneries: &[Scenery],
    mut sprites: Sprites,
) -> Result<Art, Vec<Problem>> {
    let mut excess = std::mem::take(&mut sprites.excess);
    let converted = Converted {
        request,
        sceneries,
        sprites: &sprites,
    };
    let has_excess = excess.iter().any(Option::is_some);
    match request.chr {
        Chr::Banks if has_excess => return Err(excess.into_iter().flatten().collect()),
        Chr::Banks => return converted.in_banks().map_err(|problem| vec![problem]),
        Chr::BanksOrPages if !has_excess => {
            banks::fewest(request).map_err(|problem| vec![problem])?;
            if let Ok(art) = converted.in_banks() {
                return Ok(art);
            }
        }
        Chr::BanksOrPages | Chr::Pages | Chr::Copied => {}
    }
    converted.in_pages().map_err(|refusal| match refusal {
        Refusal::Other(problem) => vec![problem],
        Refusal::Crowded(scenes) => (scenes.into_iter())
            .map(|scene| converted.crowded(scene, excess[scene].take()))
            .collect(),
    })
}

struct Converted<'a> {
    request: &'a Request,
    sceneries: &'a [Scenery],
    sprites: &'a Sprites,
}

impl Converted<'_> {
    fn in_banks(&self) -> Result<Art, Problem> {
        let layout = banks::lay_out(self.request, self.sceneries, self.sprites)?;
        let scenes = layout
            .homes
            .iter()
            .enumerate()
            .map(|(scene, &home)| SceneArt {
                bank: home.bank as u8,
                background_table: home.background_table as u8,
                sprite_table: home.sprite_table as u8,
                ..self.scene(scene, &layout.background_numbers(home))
            });
        Ok(Art {
            chr: layout.chr(),
            sheets: (self.sprites)
                .metasprites(|sheet, _, pattern| layout.sprite_numbers[sheet][&pattern]),
            scenes: scenes.collect(),
            ..Art::default()
        })
    }

    fn in_pages(&self) -> Result<Art, Refusal> {
        let layout = pages::lay_out(self.request, self.sceneries, self.sprites)?;
        let scenes = layout
            .pages
            .iter()
            .enumerate()
            .map(|(scene, pages)| SceneArt {
                pages: Some(pages.clone()),
                bank: pages.background[0].pages[0] / 8,
                sprite_table: 1,
                sprite_tiles: layout.sprite_tiles[scene],
                ..self.scene(scene, &layout.background_numbers[scene])
            });
        Ok(Art {
            scenes: scenes.collect(),
            sheets: (self.sprites)
                .metasprites(|sheet, frame, pattern| layout.sprite_number(sheet, frame, pattern)),
            chr: layout.chr,
            sprite_pages: layout.sprite_pages,
            ..Art::default()
        })
    }

    /// All but where its tiles are.
    fn scene(&self, index: usize, numbers: &TileNumbers) -> SceneArt {
        let scenery = &self.sceneries[index];
        let (pins, palettes) = &self.sprites.palettes[index];
        let mut palette = [0; 32];
        palette[..16].copy_from_slice(&scenery.palette);
        palette[16..].copy_from_slice(&pins.bytes(scenery.palette[0], palettes));
        SceneArt {
            nametable: scenery.nametable(numbers),
            world: (scenery.world.as_ref()).map(|world| world.numbered(|tile| numbers[tile])),
            palette,
            tilesets: scenery.stamps(numbers),
            background_tiles: scenery.tiles.len(),
            sprite_tiles: self.sprites.tiles_in(&self.request.scenes[index]),
            background_palettes: palette::count_used(&scenery.palettes),
            sprite_palettes: palette::count_used(palettes),
            ..SceneArt::default()
        }
    }

    fn crowded(&self, index: usize, excess: Option<Problem>) -> Problem {
        let scene = &self.request.scenes[index];
        let (background, sprites) = (
            self.sceneries[index].tiles.len(),
            self.sprites.tiles_in(scene),
        );
        let (needed, limit) = (background + sprites, 2 * TABLE_TILES);
        let problem = excess.unwrap_or_else(|| {
            Problem::new(match needed.checked_sub(limit) {
                Some(over @ 1..) => format!(
                    "scene `{}` needs {needed} tiles, {over} more than the {limit} that the PPU can show",
                    scene.name
                ),
                _ if scene.has_status_bar() && sprites > TABLE_TILES => format!(
                    "scene `{}` has a status bar, so it can have only {TABLE_TILES} sprite tiles",
                    scene.name
                ),
                _ => format!(
                    "the sprites of scene `{}` do not fit beside sheets that other scenes need switched",
                    scene.name
                ),
            })
            .detail(format!("{background} background + {sprites} sprite tiles"))
        });
        problem.note(
            "on MMC3 a sheet takes just 64 tiles if it is animated, or shown only by one kind with \
             a `max` of 1, and no more than 64 of its tiles can be seen at once",
        )
    }
}
