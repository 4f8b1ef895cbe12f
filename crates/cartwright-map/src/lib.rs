//! Reads a game's worlds from their files, for the simulator and the compiler alike. Internal to their crates.

mod drawing;
mod header;
mod level;
mod reach;
mod text_map;
mod tiled_map;

use cartwright_script::model::{Appears, Placed, SCREEN, Scene, StatusBar, World, Worlds};
use cartwright_script::{Error, Game};
pub use header::ImageHeader;
use level::Level;
use std::{borrow::Cow, ops::Range, path::PathBuf, sync::Arc};

/// The console numbers them by a byte, from 1.
const MOST_SLEEPERS: usize = 255;

/// Checks a game, and gives it with its worlds read and their objects among those of their scenes.
pub fn load(game: &Game) -> Result<Cow<'_, Game>, Error> {
    if game.has_world() {
        return game.check_loaded().map(|()| Cow::Borrowed(game));
    }
    if !game.scenes.iter().any(|scene| is_world(game, scene)) {
        return check_with_worlds(game, game).map(|()| Cow::Borrowed(game));
    }
    game.check()?;
    let mut loaded = game.clone();
    let (mut levels, mut errors) = (Vec::new(), Vec::new());
    for (index, scene) in game.scenes.iter().enumerate() {
        match is_world(game, scene).then(|| read(game, scene)) {
            Some(Ok(level)) => levels.push((index, level)),
            Some(Err(error)) => errors.push(error),
            None => {}
        }
    }
    Error::gather(errors)?;
    let mut worlds = Worlds {
        cell: cell_size(game, &levels)?,
        ..Worlds::default()
    };
    for (index, level) in levels {
        let scene = &mut loaded.scenes[index];
        let [columns, rows] = level.size.map(|side| side.div_ceil(worlds.cell));
        let mut cells = level.cells;
        cells.resize(columns * rows, 0);
        let bar = scene.world.status_bar.as_ref();
        let world = World {
            size: level.size,
            columns,
            cells,
            bar: bar.map(|bar| bar_lines(game, scene, bar)).transpose()?,
            tiles: level.tiles,
        };
        worlds.scenes.insert(index, Arc::new(world));
        add_objects(scene, level.objects, level.size)?;
    }
    loaded.worlds = worlds;
    loaded.worlds.wide_kinds = reach::wide_kinds(&loaded);
    check_with_worlds(game, &loaded)?;
    Ok(Cow::Owned(loaded))
}

/// A background that cannot be read counts as one screen. If the game then fails a check that depends on which
/// scenes are worlds, that file is the likely cause.
fn check_with_worlds(game: &Game, loaded: &Game) -> Result<(), Error> {
    let Err(refusal) = (loaded.check_loaded()).and_then(|()| reach::check_scenes(loaded)) else {
        return Ok(());
    };
    if game.check().is_ok() {
        let pictures = game.scenes.iter().filter(|it| tiled_file(it).is_none());
        Error::gather(pictures.filter_map(|scene| {
            let error = ImageHeader::of(game, scene.background.as_ref()?).err()?;
            Some(error.at(&scene.source))
        }))?;
    }
    Err(refusal)
}

/// The files that the game's Tiled maps name, as far as those can be read: tilesets, templates and images.
pub fn named_files(game: &Game) -> Vec<PathBuf> {
    let maps = game.scenes.iter().filter_map(tiled_file);
    maps.flat_map(|map| tiled_map::named_files(&game.base.join(map)))
        .collect()
}

fn tiled_file(scene: &Scene) -> Option<&str> {
    // Tiled's other files are refused as maps, and not as pictures.
    let is_tiled = |path: &&str| {
        [".tmx", ".tmj", ".json", ".tsx", ".world"]
            .iter()
            .any(|end| path.to_ascii_lowercase().ends_with(end))
    };
    scene.background.as_deref().filter(is_tiled)
}

/// A background that cannot be read is left for the art pipeline to explain.
fn is_world(game: &Game, scene: &Scene) -> bool {
    let is_large = |image: &String| {
        ImageHeader::of(game, image)
            .is_ok_and(|it| it.size[0] > SCREEN[0] || it.size[1] > SCREEN[1])
    };
    scene.world != Default::default()
        || tiled_file(scene).is_some()
        || scene.background.as_ref().is_some_and(is_large)
}

fn read(game: &Game, scene: &Scene) -> Result<Level, Error> {
    if let Some(file) = tiled_file(scene) {
        return tiled_map::read(game, file, &scene.source).map_err(|error| {
            error.note(format!(
                "it is the background of the scene `{}`",
                scene.name
            ))
        });
    }
    let level = match (&scene.world.map, &scene.background) {
        (Some(map), _) => text_map::read(game, scene, map),
        (None, Some(image)) => Level::of_picture(game, image),
        (None, None) => unreachable!("the check refuses a status bar with no picture"),
    };
    level.map_err(|error| error.at(&scene.source))
}

/// The engine is built for one size of cell.
fn cell_size(game: &Game, levels: &[(usize, Level)]) -> Result<usize, Error> {
    let mut maps = (levels.iter()).filter_map(|(index, level)| Some((*index, level.cell?)));
    let Some((first, size)) = maps.next() else {
        return Ok(16);
    };
    let Some((other, other_size)) = maps.find(|&(_, other)| other != size) else {
        return Ok(size);
    };
    let (first, other) = (&game.scenes[first], &game.scenes[other]);
    let message = format!(
        "the map of `{}` has tiles of {other_size} pixels, and that of `{}` tiles of {size}",
        other.name, first.name
    );
    Err(Error::new(message)
        .at(&other.source)
        .help("give all of a game's maps the same size of tile"))
}

fn bar_lines(game: &Game, scene: &Scene, bar: &StatusBar) -> Result<Range<usize>, Error> {
    let header = ImageHeader::of(game, &bar.image).map_err(|error| error.at(&scene.source))?;
    let [width, height] = header.size;
    if width != SCREEN[0] || !(24..=64).contains(&height) || height % 8 != 0 {
        let message = format!("the status bar {} is {width}x{height} pixels", bar.image);
        return Err(Error::new(message)
            .at(&scene.source)
            .help("make it 256 wide, and 24, 32, 40, 48, 56 or 64 high"));
    }
    let top = if bar.bottom { SCREEN[1] - height } else { 0 };
    Ok(top..top + height)
}

/// Those that wait for the camera go last, in the order in which they wake.
fn add_objects(scene: &mut Scene, objects: Vec<Placed>, size: [usize; 2]) -> Result<(), Error> {
    let sleeps = |object: &Placed| object.appears != Appears::AtStart;
    scene.objects.extend(objects);
    (scene.objects).sort_by_key(|object| sleeps(object).then_some(object.at));
    let is_outside =
        |object: &&Placed| (0..2).any(|axis| usize::from(object.at[axis]) >= size[axis]);
    if let Some(object) = (scene.objects.iter().filter(is_outside)).find(|object| sleeps(object)) {
        let message = "this object waits for the camera, but is outside the world";
        return Err(Error::new(message).at(&object.source));
    }
    let sleepers = scene.objects.iter().filter(|object| sleeps(object)).count();
    if sleepers > MOST_SLEEPERS {
        let message = format!(
            "the scene `{}` has {sleepers} objects that wait for the camera; the most is {MOST_SLEEPERS}",
            scene.name
        );
        return Err(Error::new(message)
            .at(&scene.source)
            .help("make coins and the like cells, of which a map can have any number"));
    }
    Ok(())
}
