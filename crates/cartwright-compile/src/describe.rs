//! Tells tools about a finished build: its budget, its RAM, and where the game's state lies.

use crate::{
    banks::Ledger,
    board::{self, Board, CHR_BANK_BYTES},
    budget::{Budget, SceneBudget, Usage},
    emit::Emitter,
    layout::{Key, Layout, OAM, PAGE, queue_bytes},
    reader::{GridMap, KindMap, LookMap, StateMap, Stored},
    rom::{Pool, RamBlock},
    staged::Build,
    worlds::WorldMap,
};
use cartwright_script::model::{Named, Scalar};
use std::collections::HashMap;

const TILES: usize = 256;
const PALETTES: usize = 4;

pub(crate) fn budget(build: &Build, layout: &Layout, ledger: &Ledger) -> Budget {
    let scenes = build
        .game
        .scenes
        .iter()
        .zip(&build.art.scenes)
        .zip(ledger.scenes())
        .enumerate()
        .map(|(number, ((scene, art), rom))| {
            // Tall sprites can take tiles from both tables.
            let spare = if build.game.settings.tall_sprites {
                TILES - art.background_tiles
            } else {
                0
            };
            SceneBudget {
                name: scene.name.clone(),
                rom,
                chr_bank: art.bank,
                ram: layout.ram_in(build, number),
                sprites: build.looks.usage[number].clone(),
                background_tiles: Usage::plain(art.background_tiles, TILES),
                sprite_tiles: Usage::plain(art.sprite_tiles, TILES + spare / 2 * 2),
                background_palettes: Usage::plain(art.background_palettes, PALETTES),
                sprite_palettes: Usage::plain(art.sprite_palettes, PALETTES),
                vblank: Usage::plain(
                    build.cast.scenes[number].facts.largest_drawing,
                    queue_bytes(build),
                ),
            }
        });
    let capacity = board::capacity(build.cartridge.board);
    // A game that names no board grows from NROM to CNROM by itself.
    let most_chr_banks = match build.game.settings.board {
        None => capacity
            .chr_banks
            .max(board::capacity(Board::Cnrom).chr_banks),
        Some(_) => capacity.chr_banks,
    };
    let chr_banks = build.art.chr.len().div_ceil(CHR_BANK_BYTES);
    Budget {
        board: capacity.name.to_owned(),
        prg: ledger.prg(),
        banks: ledger.banks(),
        chr_banks: Usage::plain(chr_banks.min(most_chr_banks), most_chr_banks),
        ram: layout.ram(build).1,
        scenes: scenes.collect(),
    }
}

pub(crate) fn ram_blocks(build: &Build, layout: &Layout) -> Vec<RamBlock> {
    let (declared, engine): (Vec<_>, Vec<_>) = layout
        .blocks
        .iter()
        .partition(|block| block.key != Key::Engine);
    let mut names = crate::names::Namespace::default();
    let mut block =
        |name: &str, address: usize, len: usize, about: &str, scenes: Vec<usize>| RamBlock {
            name: names.claim(name),
            address: address as u16,
            len: len as u16,
            about: about.to_owned(),
            scenes,
        };
    let mut blocks: Vec<RamBlock> = (declared
        .into_iter()
        .chain(engine)
        .filter(|block| block.len > 0))
    .map(|it| {
        block(
            &it.name,
            it.address,
            it.len,
            it.about,
            it.scenes.iter().copied().collect(),
        )
    })
    .collect();
    let always = || (0..build.game.scenes.len()).collect();
    blocks.push(block(
        "stack",
        PAGE,
        layout.stack,
        "the stack, at its deepest under an NMI",
        always(),
    ));
    blocks.push(block(
        "oam",
        OAM,
        PAGE,
        "the sprites of the next picture",
        always(),
    ));
    blocks.sort_by_key(|block| block.address);
    blocks
}

pub(crate) fn pools(build: &Build, layout: &Layout, emitter: &Emitter) -> Vec<Pool> {
    let pools = layout.pools.all.iter().map(|pool| Pool {
        kind: build.kind_name(pool.kind).to_owned(),
        slots: pool.slots.start as u8..pool.slots.end as u8,
        scenes: build.cast.kinds[pool.kind].scenes.iter().copied().collect(),
        tick_label: emitter.turn_label(pool.kind),
    });
    pools.collect()
}

pub(crate) fn state_map(build: &Build, layout: &Layout) -> StateMap {
    let Build { game, names, .. } = build;
    let origins = layout.blocks.iter().map(|block| {
        (
            (block.key == Key::Engine, block.name.as_str()),
            (block.address - block.bias) as u16,
        )
    });
    let origins: HashMap<_, _> = origins.collect();
    let (engine, declared) = (
        |name| origins[&(true, name)],
        |name| origins[&(false, name)],
    );
    let scalars = |scalars: &Named<Scalar>, identifiers: &[String], stride: usize| -> Vec<Stored> {
        let stored = scalars
            .iter()
            .zip(identifiers)
            .map(|((name, scalar), identifier)| {
                let low = origins[&(false, identifier.as_str())];
                Stored {
                    name: name.clone(),
                    ty: scalar.ty.clone(),
                    low,
                    high: low + stride as u16,
                }
            });
        stored.collect()
    };
    let arrays = game
        .arrays
        .iter()
        .zip(&names.arrays)
        .map(|((name, array), identifier)| {
            let low = declared(identifier);
            (
                Stored {
                    name: name.clone(),
                    ty: array.ty.clone(),
                    low,
                    high: low + array.len,
                },
                array.len.into(),
            )
        });
    let grids = game
        .grids
        .iter()
        .zip(&names.grids)
        .map(|((name, grid), identifier)| GridMap {
            name: name.clone(),
            cells: declared(identifier),
            stride: crate::ir::grid_stride(grid),
            width: grid.width.into(),
            height: grid.height.into(),
        });
    let mut runs = HashMap::new();
    for (at, look) in build.looks.all.iter().enumerate() {
        let (numbers, _) = runs.entry(look.sheet).or_insert((look.number..0, at));
        numbers.end = look.number + 1;
    }
    let scenes = game
        .scenes
        .iter()
        .zip(&build.cast.scenes)
        .map(|(scene, cast)| {
            let kinds = cast
                .kinds
                .keys()
                .filter_map(|&kind| layout.pools.of(kind))
                .map(|pool| KindMap {
                    name: build.kind_name(pool.kind).to_owned(),
                    slots: pool.slots.clone(),
                    attrs: scalars(
                        &game.kinds[pool.kind].attrs,
                        &names.attrs[pool.kind],
                        pool.slots.len(),
                    ),
                    sheets: (cast.kinds[&pool.kind].iter())
                        .filter_map(|sheet| runs.get(sheet).cloned())
                        .collect(),
                    look: match pool.has_looks {
                        true => LookMap::Column(engine("object_look")),
                        false => LookMap::Fixed(
                            build.sheets.first_shown[pool.kind]
                                .map_or(0, |sheet| build.looks.first[&sheet] as u8),
                        ),
                    },
                });
            (scene.name.clone(), kinds.collect())
        });
    let looks = build.looks.all.iter().map(|look| {
        let (name, sheet) = game.sheets.get_index(look.sheet)?;
        let cycle = sheet
            .animation
            .map_or(1, |animation| animation.frames.into());
        Some((name.clone(), (look.frame / cycle) as u8))
    });
    StateMap {
        world: game
            .has_world()
            .then(|| WorldMap::new(game, |name| origins.get(&(true, name)).copied())),
        frame: engine("frame"),
        status: engine("status"),
        scene: engine("scene"),
        scene_entries: engine("scene_entries"),
        spawn_count: engine("spawn_count"),
        dropped_spawns: engine("dropped_spawns"),
        next_object: engine("next_object"),
        object_x: engine("object_x"),
        object_y: engine("object_y"),
        state: scalars(&game.state, &names.globals, 1),
        vars: scalars(&game.vars, &names.globals[game.state.len()..], 1),
        arrays: arrays.collect(),
        grids: grids.collect(),
        scenes: scenes.collect(),
        looks: looks.collect(),
    }
}
