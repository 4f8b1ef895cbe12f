//! The random games' art, whose every pixel follows from a formula, and the check of a picture
//! against the simulator.

use crate::both::write_png;
use cartwright_emu::Picture;
use cartwright_script::Game;
use cartwright_sim::{Object, PaletteLayer, Simulator};
use std::collections::BTreeMap;
use std::path::Path;

pub const FONT: &str = " 0123456789ABC";
/// The backdrop first.
pub const BACKGROUND_COLORS: [u8; 4] = [0x0F, 0x11, 0x16, 0x2A];
pub const SPRITE_COLORS: [u8; 3] = [0x14, 0x27, 0x30];
pub const PINNED_SPRITE_COLORS: [[u8; 3]; 4] = [
    SPRITE_COLORS,
    [0x01, 0x02, 0x03],
    [0x04, 0x05, 0x06],
    [0x07, 0x08, 0x09],
];

/// One row of frames.
#[derive(Clone, Copy)]
pub struct Strip {
    pub name: &'static str,
    pub frame: [usize; 2],
    pub frames: usize,
}

const fn strip(name: &'static str, frame: [usize; 2], frames: usize) -> Strip {
    Strip {
        name,
        frame,
        frames,
    }
}

pub const SHEETS: [Strip; 4] = [
    strip("dot", [8, 8], 1),
    strip("small", [8, 8], 6),
    strip("tall", [8, 16], 4),
    strip("big", [16, 16], 3),
];
pub const TILESETS: [Strip; 4] = [
    strip("font", [8, 8], FONT.len()),
    strip("block", [16, 16], 3),
    strip("plank", [24, 8], 2),
    strip("gate", [32, 16], 2),
];

pub const TALL_FONT: Strip = strip("letters", [8, 16], FONT.len());

impl Strip {
    pub fn file(&self) -> String {
        format!("{}.png", self.name)
    }

    fn sprites(&self) -> usize {
        self.frame[0] * self.frame[1] / 64
    }

    /// 0 to 3, with no symmetry, and different for every frame.
    fn shade(&self, frame: usize, x: usize, y: usize) -> usize {
        let key = (self.name.as_bytes()[0] as usize * 64 + frame) * 1024 + y * 32 + x;
        let mixed = (key as u32).wrapping_mul(0x9E37_79B9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 30) as usize
    }

    fn write(&self, folder: &Path, color: impl Fn(usize) -> Option<u8>) {
        let [width, height] = self.frame;
        write_png(
            &folder.join(self.file()),
            [width * self.frames, height],
            |x, y| color(self.shade(x / width, x % width, y)),
        );
    }
}

fn sprite_color(shade: usize) -> Option<u8> {
    shade.checked_sub(1).map(|index| SPRITE_COLORS[index])
}

/// Mostly backdrop, with all three other colours in every tile.
fn scenery(x: usize, y: usize) -> u8 {
    BACKGROUND_COLORS[if y % 8 == x / 8 % 8 { x % 4 } else { 0 }]
}

pub fn write_all(folder: &Path) {
    write_png(&folder.join("background.png"), [256, 240], |x, y| {
        Some(scenery(x, y))
    });
    for sheet in SHEETS {
        sheet.write(folder, sprite_color);
    }
    for tileset in TILESETS.iter().chain([&TALL_FONT]) {
        tileset.write(folder, |shade| Some(BACKGROUND_COLORS[shade]));
    }
}

/// The colours that each pixel may have, one bit for each NES colour.
struct Allowed {
    by_sprites: Vec<u64>,
    /// The layer of the first sprite that is certain to be there, and the colours of that layer and those over it.
    covered: Vec<Option<i16>>,
    in_front: Vec<u64>,
    /// A sprite that is behind the background may be there, and so hide the others.
    veiled: Vec<bool>,
}

/// Describes the first pixel that the simulator's state does not allow.
///
/// Which of two sprites of one layer is in front, which frame a shared clock shows, and which sprites
/// a crowded line or layer drops are left open.
pub fn check(
    picture: &Picture,
    sprites_per_line: &[u8],
    game: &Game,
    simulator: &Simulator,
) -> Option<String> {
    let pixels = Picture::WIDTH * Picture::HEIGHT;
    let mut allowed = Allowed {
        by_sprites: vec![0; pixels],
        covered: vec![None; pixels],
        in_front: vec![0; pixels],
        veiled: vec![false; pixels],
    };
    let mut objects: Vec<Object> = simulator.objects().collect();
    objects.sort_by_key(|object| std::cmp::Reverse(game.kinds[object.kind()].drawing.layer));
    let mut sprites = 0;
    let layer_of = |object: &Object| game.kinds[object.kind()].drawing.layer;
    for layer in objects.chunk_by(|a, b| layer_of(a) == layer_of(b)) {
        let shown = layer.iter().map(most_sprites).sum();
        let is_all_drawn = has_room(game, layer_of(&layer[0]), shown);
        for &object in layer {
            allowed.add(object, is_all_drawn, game, simulator);
        }
        sprites += shown;
    }
    let scene = game
        .scenes
        .iter()
        .find(|scene| scene.name == simulator.scene())?;
    // Without the scenery, which palette a tile lands in is the converter's choice.
    scene.background.as_ref()?;
    for (index, &shown) in picture.indices().iter().enumerate() {
        let (x, y) = (index % Picture::WIDTH, index / Picture::WIDTH);
        let behind = simulator.shown_color(PaletteLayer::Background, background(simulator, x, y));
        let is_covered = allowed.covered[index].is_some() && !allowed.veiled[index];
        let certain = is_covered && sprites_per_line[y] <= 8 && sprites <= 64;
        let colors = if certain {
            &allowed.in_front
        } else {
            &allowed.by_sprites
        };
        if colors[index] >> shown & 1 == 0 && (certain || shown != behind) {
            let wanted = if certain {
                "a sprite".into()
            } else {
                format!("${behind:02X}")
            };
            return Some(format!(
                "the pixel at {x}, {y} is ${shown:02X}, not {wanted}"
            ));
        }
    }
    None
}

/// The most hardware sprites that an object takes.
fn most_sprites(object: &Object) -> usize {
    let sheet = object.look().map(|(name, _)| name);
    let strip = SHEETS.iter().find(|strip| Some(strip.name) == sheet);
    strip.map_or(0, Strip::sprites)
}

/// Whether a layer's part of the 64 is sure to hold so many sprites. Where they take turns, `docs/limits.md`
/// gives every other layer as many, if it can need them.
fn has_room(game: &Game, layer: i16, sprites: usize) -> bool {
    let largest = SHEETS.iter().map(Strip::sprites).max().unwrap();
    let mut needs = BTreeMap::new();
    for kind in game.kinds.values().filter(|it| it.drawing.layer != layer) {
        *needs.entry(kind.drawing.layer).or_default() += usize::from(kind.max) * largest;
    }
    let others: usize = needs.into_values().map(|need| sprites.min(need)).sum();
    !game.settings.rotate_excess_sprites || sprites + others <= 64
}

fn background(simulator: &Simulator, x: usize, y: usize) -> u8 {
    let Some(tile) = simulator.tile([(x / 8) as u8, (y / 8) as u8]) else {
        return scenery(x, y);
    };
    let tileset = TILESETS
        .iter()
        .chain([&TALL_FONT])
        .find(|strip| strip.name == tile.tileset)
        .unwrap();
    let [column, row] = tile.part.map(usize::from);
    BACKGROUND_COLORS[tileset.shade(tile.frame.into(), column * 8 + x % 8, row * 8 + y % 8)]
}

impl Allowed {
    fn add(&mut self, object: Object, is_drawn: bool, game: &Game, simulator: &Simulator) {
        let Some((name, look)) = object.look() else {
            return;
        };
        let (sheet, strip) = (
            &game.sheets[name],
            SHEETS.iter().find(|strip| strip.name == name).unwrap(),
        );
        let [width, height] = strip.frame;
        let cycle = sheet
            .animation
            .map_or(1, |animation| usize::from(animation.frames));
        let first = usize::from(look) * cycle;
        let frames = match object.played_frame().map(usize::from) {
            Some(frame) => first + frame..first + frame + 1,
            None => first..first + cycle,
        };
        let drawing = &game.kinds[object.kind()].drawing;
        let option =
            |attr: &Option<String>| attr.as_ref().map_or(0, |attr| object.attr(attr).unwrap());
        let is_turned = option(&drawing.facing) != 0;
        let palette = PINNED_SPRITE_COLORS[(option(&drawing.palette).max(1) - 1) as usize % 4];
        let [mut left, top] = [0, 1]
            .map(|axis| isize::from(object.position()[axis]) - isize::from(sheet.origin[axis]));
        if is_turned {
            let usual = if sheet.origin[0] == 0 {
                width as u16 / 2
            } else {
                sheet.origin[0].into()
            };
            left += 2 * sheet.pivot.unwrap_or(usual) as isize - width as isize;
        }
        // The hardware cannot start a sprite left of the screen, or above its second line.
        let whole = left >= 0 && top >= if game.settings.tall_sprites { 16 } else { 8 };
        for (dx, dy) in (0..width * height).map(|index| (index % width, index / width)) {
            let (x, y) = (left + dx as isize, top + dy as isize);
            if !(0..256).contains(&x) || !(0..240).contains(&y) {
                continue;
            }
            let index = y as usize * Picture::WIDTH + x as usize;
            let from_x = if sheet.flip_x != is_turned {
                width - 1 - dx
            } else {
                dx
            };
            let from_y = if sheet.flip_y { height - 1 - dy } else { dy };
            let colors = frames.clone().map(|frame| {
                strip
                    .shade(frame, from_x, from_y)
                    .checked_sub(1)
                    .map(|index| palette[index])
            });
            let is_hidden = self.covered[index].is_some_and(|layer| layer > drawing.layer);
            if is_drawn && whole && colors.clone().all(|color| color.is_some()) {
                self.covered[index].get_or_insert(drawing.layer);
            }
            for color in colors.flatten() {
                let bit = 1 << simulator.shown_color(PaletteLayer::Sprites, color);
                self.by_sprites[index] |= bit;
                self.in_front[index] |= if is_hidden { 0 } else { bit };
                self.veiled[index] |= drawing.behind && !is_hidden;
            }
        }
    }
}
