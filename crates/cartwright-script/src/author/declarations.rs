//! Declarations that have options: kinds, art and collision rules.

use super::*;
use crate::model::{self, Animation, Collision, Effect, Named};
use crate::{Error, Game};

impl GameBuilder {
    /// Begins a kind of object: `game.kind("shot").max(8).hitbox(4, 4).declare()`.
    #[track_caller]
    pub fn kind(&mut self, name: &str) -> KindBuilder<'_> {
        KindBuilder {
            game: &mut self.game,
            name: intern(name),
            kind: model::Kind {
                max: 1,
                sprite: None,
                hitbox: [1, 1],
                hitbox_offset: [0, 0],
                hitbox_attrs: Default::default(),
                drawing: Default::default(),
                never_flickers: false,
                world: Default::default(),
                attrs: Named::new(),
                source: here(),
            },
        }
    }

    /// Begins a sprite sheet from a PNG or an Aseprite file: `game.sheet("bat", "chr/bat.png").frame(16, 16).declare()`.
    #[track_caller]
    pub fn sheet(&mut self, name: &str, image: &str) -> SheetBuilder<'_> {
        SheetBuilder {
            game: &mut self.game,
            name: intern(name),
            sheet: model::Sheet {
                image: image.into(),
                source: here(),
                ..Default::default()
            },
        }
    }

    /// Background frames of `(width, height)` pixels, both multiples of 8, running along the rows of a PNG.
    #[track_caller]
    pub fn tileset(&mut self, name: &str, image: &str, frame: (u16, u16)) -> Tileset {
        Tileset(self.tiles(name, image, frame.into(), None))
    }

    /// A tileset of 8x8 frames that are the characters of `chars`, in order.
    #[track_caller]
    pub fn font(&mut self, name: &str, image: &str, chars: &str) -> Font {
        Font(self.tiles(name, image, [8, 8], Some(chars.into())))
    }

    /// As [`GameBuilder::font`], with up to 128 frames of 8x16.
    #[track_caller]
    pub fn tall_font(&mut self, name: &str, image: &str, chars: &str) -> Font {
        Font(self.tiles(name, image, [8, 16], Some(chars.into())))
    }

    #[track_caller]
    fn tiles(
        &mut self,
        name: &str,
        image: &str,
        frame: [u16; 2],
        chars: Option<String>,
    ) -> &'static str {
        let tileset = model::Tileset {
            image: image.into(),
            frame,
            chars,
            own_palette: false,
            source: here(),
            ..Default::default()
        };
        let Game {
            tilesets, mistakes, ..
        } = &mut self.game;
        declare(tilesets, mistakes, "tileset", name, tileset)
    }

    /// Makes [`collided`] hold, for the next frame, on objects of two kinds whose hitboxes overlap.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let bee = game.kind("bee").max(8).declare();
    /// # let bird = game.kind("bird").declare();
    /// # let honey = game.attr::<u8>(bee, "honey", 0);
    /// let struck = game.ref_attr(bird, "struck", bee);
    /// game.report_collisions(bird, bee).remember_in(struck);
    /// let peck = every_frame(when(collided(), honey.of(struck).sub(1)));
    /// ```
    #[track_caller]
    pub fn report_collisions(
        &mut self,
        a: impl Into<Kind>,
        b: impl Into<Kind>,
    ) -> CollisionBuilder<'_> {
        self.rule([a.into(), b.into()], Effect::Report);
        CollisionBuilder {
            index: self.game.collisions.len() - 1,
            game: &mut self.game,
        }
    }

    /// Removes objects of two kinds whose hitboxes overlap.
    #[track_caller]
    pub fn despawn_on_collision(&mut self, a: impl Into<Kind>, b: impl Into<Kind>) {
        self.rule([a.into(), b.into()], Effect::DespawnBoth);
    }

    #[track_caller]
    fn rule(&mut self, between: [Kind; 2], effect: Effect) {
        self.game.collisions.push(Collision {
            between: between.map(|kind| kind.0.into()),
            effect,
            hit: [None, None],
            source: here(),
        });
    }
}

/// A kind that is still taking options. Attributes come afterwards, from [`GameBuilder::attr`].
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// let bee = game.kind("bee").max(8).image("chr/bee.png").hitbox(8, 8).declare();
/// let honey = game.attr::<u8>(bee, "honey", 0);
/// ```
#[derive(Debug)]
#[must_use = "finish it with `declare`"]
pub struct KindBuilder<'a> {
    game: &'a mut Game,
    name: &'static str,
    pub(super) kind: model::Kind,
}

impl KindBuilder<'_> {
    /// How many can exist at once; 1 by default. RAM is set aside for them all, and spawns beyond it are dropped.
    pub fn max(mut self, objects: u8) -> Self {
        self.kind.max = objects;
        self
    }

    /// Draws new objects as the first frame of a sheet. Without a sprite they start hidden.
    pub fn sprite(mut self, sheet: Sheet) -> Self {
        self.kind.sprite = Some(sheet.0.into());
        self
    }

    /// Draws new objects as the whole of a PNG, whose sides are multiples of 8.
    pub fn image(mut self, path: &str) -> Self {
        self.kind.sprite = Some(path.into());
        self
    }

    /// The pixels, right and down from its position, with which it collides. 1 by 1 by default.
    pub fn hitbox(mut self, width: u16, height: u16) -> Self {
        self.kind.hitbox = [width, height];
        self
    }

    /// Moves the hitbox's top left corner away from its position.
    pub fn hitbox_offset(mut self, x: i8, y: i8) -> Self {
        self.kind.hitbox_offset = [x, y];
        self
    }

    /// Draws it in front of every kind of a lower layer. 0 by default.
    pub fn layer(mut self, layer: i16) -> Self {
        self.kind.drawing.layer = layer;
        self
    }

    /// Draws it behind the background, so that it shows only where that is the backdrop.
    pub fn behind(mut self) -> Self {
        self.kind.drawing.behind = true;
        self
    }

    /// Draws it ahead of the objects of its layer that take turns on a crowded line.
    pub fn never_flickers(mut self) -> Self {
        self.kind.never_flickers = true;
        self
    }

    /// Finishes it.
    #[track_caller]
    pub fn declare(self) -> Kind {
        let Game {
            kinds, mistakes, ..
        } = self.game;
        Kind(declare(kinds, mistakes, "kind", self.name, self.kind))
    }
}

/// A sprite sheet that is still taking options.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// // Two rows of four frames: a cycle for flying right, and one for flying left.
/// let wings = game.sheet("wings", "chr/bat.png").frame(16, 16).animation(4, 6).declare();
/// let turn_left = show(wings, 1);
/// ```
#[derive(Debug)]
#[must_use = "finish it with `declare`"]
pub struct SheetBuilder<'a> {
    game: &'a mut Game,
    name: &'static str,
    sheet: model::Sheet,
}

impl SheetBuilder<'_> {
    /// The pixels of one frame; the whole image by default. Frames run along the rows.
    pub fn frame(mut self, width: u16, height: u16) -> Self {
        self.sheet.frame = Some([width, height]);
        self
    }

    /// The pixel of a frame that is drawn at the object's position; the top left by default.
    pub fn origin(mut self, x: u8, y: u8) -> Self {
        self.sheet.origin = [x, y];
        self
    }

    /// How many of a frame's columns lie left of the line that an object [turns](GameBuilder::facing) about.
    /// By default it is the origin's x or, if that is 0, half the frame's width.
    pub fn pivot(mut self, columns: u16) -> Self {
        self.sheet.pivot = Some(columns);
        self
    }

    /// Mirrors each frame left to right, which costs no tiles. The origin is not mirrored: it still counts from the
    /// left. To turn an object in place, use [`GameBuilder::facing`].
    pub fn flip_x(mut self) -> Self {
        self.sheet.flip_x = true;
        self
    }

    /// Mirrors each frame top to bottom, which costs no tiles.
    pub fn flip_y(mut self) -> Self {
        self.sheet.flip_y = true;
        self
    }

    /// The red, green and blue that stand for transparent in an opaque image.
    pub fn key(mut self, rgb: [u8; 3]) -> Self {
        self.sheet.key = Some(rgb);
        self
    }

    /// Groups the frames into cycles of `frames` that play by themselves, each frame for `ticks` frames of the game.
    pub fn animation(mut self, frames: u8, ticks: u8) -> Self {
        self.sheet.animation = Some(Animation { frames, ticks });
        self
    }

    /// Takes the frames of a tag of an Aseprite file, which then play by themselves with its timing.
    pub fn tag(mut self, name: &str) -> Self {
        self.sheet.tag = Some(name.into());
        self
    }

    /// The pixels between the frames.
    pub fn spacing(mut self, pixels: u16) -> Self {
        self.sheet.spacing = pixels;
        self
    }

    /// The pixels above and left of the first frame.
    pub fn margin(mut self, pixels: u16) -> Self {
        self.sheet.margin = pixels;
        self
    }

    /// Shows a cell of over three colours by laying one hardware sprite over another.
    pub fn stack(mut self) -> Self {
        self.sheet.stack = true;
        self
    }

    /// Whether hardware sprites leave the 8-pixel grid where that saves some. By default they do
    /// only if nothing on the screen could change.
    pub fn fewest_sprites(mut self, wanted: bool) -> Self {
        self.sheet.fewest_sprites = Some(wanted);
        self
    }

    /// Silences the warnings that it seems to have gaps, to be enlarged, or to be on opaque paper.
    pub fn as_drawn(mut self) -> Self {
        self.sheet.as_drawn = true;
        self
    }

    /// Finishes it.
    #[track_caller]
    pub fn declare(self) -> Sheet {
        let Game {
            sheets, mistakes, ..
        } = self.game;
        Sheet(declare(sheets, mistakes, "sheet", self.name, self.sheet))
    }
}

/// The options of a rule that reports collisions.
#[derive(Debug)]
pub struct CollisionBuilder<'a> {
    game: &'a mut Game,
    index: usize,
}

impl CollisionBuilder<'_> {
    /// Makes an attribute of one of the two kinds refer to the oldest object of the other that overlaps it.
    #[track_caller]
    pub fn remember_in(&mut self, attr: RefAttr) -> &mut Self {
        let rule = &mut self.game.collisions[self.index];
        let Member { owner, name } = attr.0;
        match (0..2).find(|&side| rule.between[side] == owner && rule.hit[side].is_none()) {
            Some(side) => rule.hit[side] = Some(name.into()),
            None => {
                let [a, b] = &rule.between;
                let message = format!(
                    "the rule for `{a}` and `{b}` cannot use the attribute `{name}` of `{owner}`"
                );
                let help =
                    "each of its two kinds can remember the other in one of its own attributes";
                self.game
                    .mistakes
                    .push(Error::new(message).at(&here()).help(help));
            }
        }
        self
    }
}
