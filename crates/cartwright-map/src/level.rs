//! What every kind of world is read into.

use crate::header::ImageHeader;
use cartwright_script::model::{Appears, Named, Placed, TileLayers};
use cartwright_script::{Error, Game, Source};

const LONGEST_SIDE: usize = 16_384;
/// Of 16x16 pixels.
const MOST_AREAS: usize = 65_536;

#[derive(Default)]
pub struct Level {
    /// In pixels.
    pub size: [usize; 2],
    /// The side of a map's tiles.
    pub cell: Option<usize>,
    /// Empty for a plain picture.
    pub cells: Vec<u8>,
    pub tiles: Option<TileLayers>,
    pub objects: Vec<Placed>,
}

impl Level {
    pub fn of_picture(game: &Game, image: &str) -> Result<Level, Error> {
        let size @ [width, height] = ImageHeader::of(game, image)?.size;
        require_size(&format!("the background {image}"), size)?;
        if width % 8 != 0 || height % 8 != 0 {
            let [wide, high] = size.map(|side| side.next_multiple_of(8));
            let message = format!(
                "the background {image} is {width}x{height} pixels; the sides of a world must be multiples of 8"
            );
            return Err(Error::new(message).help(format!("pad it to {wide}x{high}")));
        }
        Ok(Level {
            size,
            ..Level::default()
        })
    }
}

pub fn require_size(what: &str, size @ [width, height]: [usize; 2]) -> Result<(), Error> {
    let limit = if width.max(height) > LONGEST_SIDE {
        format!("a world's side is at most {LONGEST_SIDE}")
    } else if size.map(|side| side.div_ceil(16)).iter().product::<usize>() > MOST_AREAS {
        format!("a world has at most {MOST_AREAS} areas of 16x16")
    } else {
        return Ok(());
    };
    Err(
        Error::new(format!("{what} is {width}x{height} pixels; {limit}"))
            .help("divide it between scenes"),
    )
}

/// An object of a map, which does what its kind says. The kind exists.
pub fn place(game: &Game, kind: &str, at: [u16; 2], with: Named<i32>, source: Source) -> Placed {
    let role = game.kinds[kind].world.in_maps.as_ref();
    Placed {
        kind: kind.into(),
        at,
        with,
        appears: role.map_or(Appears::Once, |role| role.appears),
        into: role.and_then(|role| role.into.clone()),
        actions: role.map(|role| role.actions.clone()).unwrap_or_default(),
        source,
    }
}
