//! Background tiles that move. Each row of a strip is one thing, and its frames run along the row.
//!
//! Wherever a picture shows a row's first frame, its tiles are replaced by stand-ins, which the rest
//! of the pipeline numbers like any tile. Only the CHR pages tell the frames apart.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::library::Library;
use super::types::AnimationRequest;
use crate::background::{Area, Role, Solution};
use crate::colour::CLEAR;
use crate::error::Problem;
use crate::explain::{self, Region};
use crate::frames;
use crate::paint::{Painted, Painter};
use crate::palette::{ColourSet, Palette};
use crate::picture::Rect;
use crate::tile::Tile;

/// What one tile number shows over time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Moving {
    pub frames: Vec<Tile>,
    pub ticks: u8,
}

/// By stand-in.
pub(super) type MovingTiles = BTreeMap<Tile, Moving>;

impl Moving {
    pub fn at(&self, tick: usize) -> Tile {
        self.frames[tick / usize::from(self.ticks) % self.frames.len()]
    }

    /// Equal in every scene that has these frames, so that they can share its number.
    fn stand_in(&self) -> Tile {
        let half = |salt: u8| {
            let mut hasher = DefaultHasher::new();
            (salt, self).hash(&mut hasher);
            u128::from(hasher.finish())
        };
        Tile((half(0) << 64 | half(1)).to_le_bytes())
    }
}

pub(super) struct Strip {
    painted: Painted,
    rows: Vec<Vec<Rect>>,
    ticks: u8,
}

/// One tile of a strip's row.
#[derive(Clone, Copy)]
struct Place<'a> {
    strip: &'a Strip,
    frames: &'a [Rect],
    /// From the corner of a frame.
    offset: (usize, usize),
}

fn cell(x: usize, y: usize) -> Rect {
    Rect {
        x,
        y,
        width: 8,
        height: 8,
    }
}

impl Place<'_> {
    fn cells(&self) -> impl Iterator<Item = Rect> {
        let (x, y) = self.offset;
        (self.frames.iter()).map(move |frame| cell(frame.x + x, frame.y + y))
    }

    fn colours(&self) -> ColourSet {
        let colours = self.cells().map(|rect| self.strip.painted.colours(rect));
        colours.fold(ColourSet::default(), |all, more| all | more)
    }
}

impl Strip {
    pub fn load(
        request: &AnimationRequest,
        library: &mut Library,
        painter: &mut Painter,
    ) -> Result<Self, Problem> {
        let picture = library.picture(&request.image)?;
        let frames = frames::cut(&picture, Some(request.frame))?;
        let size = (frames[0].width, frames[0].height);
        let rows: Vec<_> = (frames.chunk_by(|a, b| a.y == b.y).map(<[_]>::to_vec)).collect();
        if rows[0].len() < 2 {
            return Err(Problem::new("an animation needs two frames or more")
                .place(&picture.name)
                .help("draw its frames side by side; each row of the image is another animation"));
        }
        let painted = painter
            .paint(&picture)
            .ok_or_else(|| explain::too_colourful(&picture, size))?;
        Ok(Self {
            painted,
            rows,
            ticks: request.ticks,
        })
    }

    /// Adds the tiles of `picture` that show a first frame, by their corners.
    fn find<'a>(
        &'a self,
        picture: &Painted,
        backdrop: u8,
        found: &mut HashMap<(usize, usize), Place<'a>>,
    ) {
        let shown = move |&code: &u8| if code == CLEAR { backdrop } else { code };
        let bounds = picture.picture.bounds();
        for frames in &self.rows {
            let first = frames[0];
            for Rect { x, y, .. } in bounds.grid(8, 8) {
                let here = Rect { x, y, ..first };
                let is_match = x + here.width <= bounds.width
                    && y + here.height <= bounds.height
                    && (picture.rows(here).flatten().map(shown)).eq(self
                        .painted
                        .rows(first)
                        .flatten()
                        .map(shown))
                    && (here.grid(8, 8)).all(|tile| !found.contains_key(&(tile.x, tile.y)));
                if is_match {
                    found.extend(here.grid(8, 8).map(|tile| {
                        let place = Place {
                            strip: self,
                            frames,
                            offset: (tile.x - x, tile.y - y),
                        };
                        ((tile.x, tile.y), place)
                    }));
                }
            }
        }
    }
}

/// Puts stand-ins in `solution` wherever `areas` show the first frame of one of the strips' rows.
pub(super) fn animate(
    strips: &[Strip],
    areas: &[Area],
    solution: &mut Solution,
    owner: &str,
) -> Result<MovingTiles, Problem> {
    let mut moving = MovingTiles::new();
    if strips.is_empty() {
        return Ok(moving);
    }
    let mut unseen: Vec<&Strip> = strips.iter().collect();
    let mut found_in = HashMap::<*const Painted, _>::new();
    for (index, area) in areas.iter().enumerate() {
        let Region { source, rect } = area.region;
        let found = found_in.entry(source).or_insert_with(|| {
            let mut found = HashMap::new();
            (strips.iter()).for_each(|strip| strip.find(source, solution.backdrop, &mut found));
            found
        });
        let places: Vec<Option<Place>> = (rect.grid(8, 8))
            .map(|tile| found.get(&(tile.x, tile.y)).copied())
            .collect();
        if places.iter().all(Option::is_none) {
            continue;
        }
        let palette = make_room(area, &places, index, solution)?;
        for (place, tile) in places.iter().zip(&mut solution.areas[index].1) {
            let Some(place) = place else { continue };
            unseen.retain(|&strip| !std::ptr::eq(strip, place.strip));
            let frames = (place.cells()).map(|rect| draw(&place.strip.painted, rect, palette));
            let motion = Moving {
                frames: frames.collect(),
                ticks: place.strip.ticks,
            };
            if motion.frames.iter().any(|frame| frame != tile) {
                *tile = motion.stand_in();
                moving.insert(*tile, motion);
            }
        }
    }
    match unseen.first() {
        None => Ok(moving),
        Some(strip) => Err(Problem::new(format!(
            "{owner} does not show the first frame of this animation"
        ))
        .place(&strip.painted.picture.name)
        .help("paint the frame at the left of a row into the background or a tileset, on the 8-pixel grid")),
    }
}

fn draw(painted: &Painted, rect: Rect, palette: Palette) -> Tile {
    Tile::from_values(painted.cell(rect).map(|code| palette.value_of(code)))
}

/// Gives an area a palette that also has the colours of its later frames.
fn make_room(
    area: &Area,
    places: &[Option<Place>],
    index: usize,
    solution: &mut Solution,
) -> Result<Palette, Problem> {
    let later = places.iter().flatten().map(Place::colours);
    let colours = later
        .fold(area.region.colours(), |all, more| all | more)
        .besides(solution.backdrop);
    let (slot, tiles) = &mut solution.areas[index];
    let others = (0..4).filter(|_| area.role != Role::Text);
    let fitting = ([*slot].into_iter().chain(others))
        .find_map(|slot| Some((slot, solution.palettes[usize::from(slot)].with(colours)?)));
    let Some((chosen, palette)) = fitting else {
        let strip = places.iter().flatten().map(|place| place.strip).next();
        let name = strip.map_or("", |strip| &strip.painted.picture.name);
        return Err(Problem::new(format!(
            "no background palette has room for all {} colours of an animated area",
            colours.len()
        ))
        .place(area.region.place())
        .help(format!(
            "draw the later frames of {name} in the colours of the first"
        )));
    };
    solution.palettes[usize::from(chosen)] = palette;
    if chosen != *slot {
        let Region { source, rect } = area.region;
        *slot = chosen;
        *tiles = (rect.grid(8, 8).map(|tile| draw(source, tile, palette))).collect();
    }
    Ok(palette)
}
