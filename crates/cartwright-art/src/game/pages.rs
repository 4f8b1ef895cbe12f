//! Lays tiles out for boards that switch parts of a pattern table: the background at $0000 in two
//! pages of 2 KB, and the sprites at $1000 in four of 1 KB. Scenes share every page that they can.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::animation::Moving;
use super::banks::place_pattern;
use super::metasprites::Sprites;
use super::scenery::{Scenery, TileNumbers};
use super::streams::{self, Stream, WINDOW_TILES};
use super::types::{BackgroundStep, Chr, Pages, Request, SpritePage};
use crate::error::Problem;
use crate::tile::{Numbering, TABLE_TILES, Tile};

const BACKGROUND_PAGE_TILES: usize = 128;
/// In KB. A page's number is a byte.
const MOST_PAGES: usize = 256;
const MOST_STEPS: usize = 64;
/// Keeps a streamed window's numbers from other sprites. It is never stored.
const RESERVED: Tile = Tile(*b"a window's place");

/// Tiles by number; `None` where any will do.
type Table = Vec<Option<Tile>>;

pub(super) struct Layout {
    pub chr: Vec<u8>,
    /// Each of these three is by scene.
    pub pages: Vec<Pages>,
    pub background_numbers: Vec<TileNumbers>,
    pub sprite_tiles: Vec<usize>,
    /// By sheet and frame, for the sheets that are streamed.
    pub sprite_pages: BTreeMap<(usize, usize), SpritePage>,
    still_numbers: Vec<BTreeMap<usize, u8>>,
    streams: Vec<Stream>,
    tall: bool,
}

pub(super) enum Refusal {
    /// These scenes have too many sprite tiles.
    Crowded(Vec<usize>),
    Other(Problem),
}

/// Scenes with one background table.
#[derive(Default)]
struct Group {
    scenes: Vec<usize>,
    tiles: HashSet<Tile>,
    /// The length and pace of each animation.
    rhythms: BTreeSet<(usize, u8)>,
    /// Its 8x16 sprites need what the background leaves.
    is_private: bool,
}

/// Pages of one size. Two that agree wherever both have a tile are stored as one.
#[derive(Default)]
struct Store(Vec<Table>);

impl Store {
    fn add(&mut self, page: &[Option<Tile>]) -> usize {
        let cost = |held: &Table| {
            (held.iter().zip(page)).try_fold(0, |new, pair| match pair {
                (None, Some(_)) => Some(new + 1),
                (Some(held), Some(tile)) if held != tile => None,
                _ => Some(new),
            })
        };
        let options = (self.0.iter().zip(0..)).filter_map(|(held, at)| Some((cost(held)?, at)));
        let Some((_, index)) = options.min() else {
            self.0.push(page.to_vec());
            return self.0.len() - 1;
        };
        for (held, tile) in self.0[index].iter_mut().zip(page) {
            *held = held.or(*tile);
        }
        index
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        (self.0.iter().flatten()).flat_map(|tile| tile.unwrap_or_default().0)
    }
}

impl Layout {
    /// The OAM tile byte of a pattern in one frame of a sheet.
    pub fn sprite_number(&self, sheet: usize, frame: usize, pattern: usize) -> u8 {
        let Some(stream) = self.streams.iter().find(|it| it.sheets.contains(&sheet)) else {
            return self.still_numbers[sheet][&pattern];
        };
        let page = &stream.pages[stream.page_of[&(sheet, frame)]];
        let index = page.iter().take_while(|&&held| held != pattern).count();
        let place = if self.tall { 2 * index + 1 } else { index };
        (stream.window * WINDOW_TILES + place) as u8
    }
}

pub(super) fn lay_out(
    request: &Request,
    sceneries: &[Scenery],
    sprites: &Sprites,
) -> Result<Layout, Refusal> {
    let streams = match request.chr {
        Chr::Copied => Vec::new(),
        Chr::Banks | Chr::Pages | Chr::BanksOrPages => streams::choose(request, sprites),
    };
    let sprite_tiles: Vec<usize> = (request.scenes.iter())
        .map(|scene| streams::tiles_taken(&scene.sheets, &streams, sprites))
        .collect();
    let crowded: Vec<usize> = (0..sceneries.len())
        .filter(|&scene| {
            let spare = TABLE_TILES - sceneries[scene].tiles.len();
            let borrows = request.tall_sprites && !request.scenes[scene].has_status_bar();
            sprite_tiles[scene] > TABLE_TILES + if borrows { spare } else { 0 }
        })
        .collect();
    if !crowded.is_empty() {
        return Err(Refusal::Crowded(crowded));
    }

    let groups = group(sceneries, &sprite_tiles);
    let mut tables: Vec<Table> = vec![vec![None; TABLE_TILES]; 2 * sceneries.len()];
    let mut background_numbers = vec![TileNumbers::new(); sceneries.len()];
    for group in &groups {
        let tiles = number_background(group, sceneries);
        for &scene in &group.scenes {
            background_numbers[scene] = tiles.iter().copied().zip(0..=u8::MAX).collect();
            (tables[2 * scene].iter_mut().zip(&tiles)).for_each(|(at, &tile)| *at = Some(tile));
        }
    }
    let still_numbers = number_sprites(request, sprites, &streams, &mut tables)?;

    let (mut wide, mut narrow) = (Store::default(), Store::default());
    let mut steps = vec![Vec::new(); sceneries.len()];
    for group in &groups {
        let moving: BTreeMap<_, _> = (group.scenes.iter())
            .flat_map(|&scene| &sceneries[scene].moving)
            .collect();
        let name = &request.scenes[group.scenes[0]].name;
        let timeline = timeline(&group.rhythms, name).map_err(Refusal::Other)?;
        for &scene in &group.scenes {
            for &(tick, ticks) in &timeline {
                let at_tick = |tile| moving.get(&tile).map_or(tile, |it: &&Moving| it.at(tick));
                let table: Table = tables[2 * scene].iter().map(|it| it.map(at_tick)).collect();
                let (first, second) = table.split_at(BACKGROUND_PAGE_TILES);
                let pages = [first, second].map(|page| (2 * wide.add(page)) as u8);
                steps[scene].push(BackgroundStep { pages, ticks });
            }
        }
    }
    let first_narrow = 2 * wide.0.len();
    let mut store = |page: &[Option<Tile>]| (first_narrow + narrow.add(page)) as u8;
    let pages = (tables.chunks(2).zip(steps)).map(|(tables, background)| Pages {
        background,
        sprites: std::array::from_fn(|window| {
            let page = tables[1][window * WINDOW_TILES..][..WINDOW_TILES].iter();
            store(
                &page
                    .map(|it| it.filter(|&tile| tile != RESERVED))
                    .collect::<Table>(),
            )
        }),
    });
    let pages = pages.collect();
    let mut sprite_pages = BTreeMap::new();
    for stream in &streams {
        let stored = stream.pages.iter().map(|patterns| {
            let tiles = patterns.iter().flat_map(|&it| &sprites.patterns[it]);
            let mut page: Table = tiles.copied().map(Some).collect();
            page.resize(WINDOW_TILES, None);
            store(&page)
        });
        let (stored, window): (Vec<u8>, _) = (stored.collect(), stream.window as u8);
        sprite_pages.extend(stream.page_of.iter().map(|(&frame, &page)| {
            let page = stored[page];
            (frame, SpritePage { window, page })
        }));
    }
    if first_narrow + narrow.0.len() > MOST_PAGES {
        let problem = too_many_pages(request, &groups, first_narrow, narrow.0.len());
        return Err(Refusal::Other(problem));
    }
    Ok(Layout {
        chr: wide.bytes().chain(narrow.bytes()).collect(),
        pages,
        background_numbers,
        sprite_tiles,
        sprite_pages,
        still_numbers,
        streams,
        tall: request.tall_sprites,
    })
}

/// Takes the scenes with most tiles first. Each joins the group that has most of its tiles already.
fn group(sceneries: &[Scenery], sprite_tiles: &[usize]) -> Vec<Group> {
    let mut waiting: Vec<usize> = (0..sceneries.len()).collect();
    waiting.sort_by_key(|&scene| Reverse(sceneries[scene].tiles.len()));
    let rhythms = |scene: usize| -> BTreeSet<_> {
        let moving = sceneries[scene].moving.values();
        moving.map(|it| (it.frames.len(), it.ticks)).collect()
    };
    let mut groups = Vec::new();
    while !waiting.is_empty() {
        let mut group = Group {
            rhythms: rhythms(waiting[0]),
            is_private: sprite_tiles[waiting[0]] > TABLE_TILES,
            ..Group::default()
        };
        let mut next = Some(0);
        // A group is filled before the next is begun, with the scenes most like it first, so that
        // rooms drawn from one set of tiles end up together.
        while let Some(index) = next {
            let scene = waiting.remove(index);
            group.scenes.push(scene);
            group.tiles.extend(&sceneries[scene].tiles);
            let options = waiting.iter().enumerate().filter_map(|(index, &scene)| {
                let tiles = &sceneries[scene].tiles;
                let new = tiles.iter().filter(|it| !group.tiles.contains(it)).count();
                let may_join = !group.is_private
                    && sprite_tiles[scene] <= TABLE_TILES
                    && group.tiles.len() + new <= TABLE_TILES
                    && rhythms(scene) == group.rhythms;
                may_join.then_some((new * TABLE_TILES / tiles.len().max(1), index))
            });
            next = options.min().map(|(_, index)| index);
        }
        group.scenes.sort_unstable();
        groups.push(group);
    }
    groups
}

/// Moving tiles come first, so that the second page can stay still. Tilesets come next, so that
/// their frames are the same bytes in most groups.
fn number_background(group: &Group, sceneries: &[Scenery]) -> Vec<Tile> {
    let sceneries = || group.scenes.iter().map(|&scene| &sceneries[scene]);
    let moving = sceneries().flat_map(|it| it.tiles.iter().filter(|t| it.moving.contains_key(t)));
    let drawn = sceneries().flat_map(|it| &it.tiles[..it.tileset_tiles]);
    let all = moving
        .chain(drawn)
        .chain(sceneries().flat_map(|it| &it.tiles));
    all.copied().collect::<Numbering<Tile>>().values
}

/// `tables` has each scene's two. A sheet has the same numbers in all that show it.
fn number_sprites(
    request: &Request,
    sprites: &Sprites,
    streams: &[Stream],
    tables: &mut [Table],
) -> Result<Vec<BTreeMap<usize, u8>>, Refusal> {
    let mut origins = vec![BTreeSet::new(); request.sheets.len()];
    for (index, scene) in request.scenes.iter().enumerate() {
        for stream in streams.iter().filter(|stream| stream.is_in(&scene.sheets)) {
            let window = stream.window * WINDOW_TILES;
            tables[2 * index + 1][window..][..WINDOW_TILES].fill(Some(RESERVED));
        }
        for &sheet in &scene.sheets {
            origins[sheet].insert(2 * index + usize::from(!request.tall_sprites));
        }
    }
    let mut sheets: Vec<usize> = (0..origins.len()).collect();
    sheets.retain(|sheet| streams.iter().all(|it| !it.sheets.contains(sheet)));
    sheets.sort_by_key(|&sheet| Reverse(origins[sheet].len()));
    let mut numbers = vec![BTreeMap::new(); origins.len()];
    for sheet in sheets {
        let is_confined =
            (request.scenes.iter()).any(|it| it.has_status_bar() && it.sheets.contains(&sheet));
        for &pattern in &sprites.sheet_patterns[sheet] {
            let byte = place_pattern(
                &sprites.patterns[pattern],
                &origins[sheet],
                tables,
                is_confined,
            );
            let byte = byte.ok_or_else(|| Refusal::Other(no_numbering(request, sheet)))?;
            numbers[sheet].insert(pattern, byte);
        }
    }
    Ok(numbers)
}

fn no_numbering(request: &Request, sheet: usize) -> Problem {
    let scenes = (request.scenes.iter()).filter(|scene| scene.sheets.contains(&sheet));
    let names: Vec<String> = scenes.map(|scene| format!("`{}`", scene.name)).collect();
    Problem::new("no tile numbers for this sheet are free in all the scenes that show it")
        .place(request.sheets[sheet].image.display())
        .note(format!("they are {}", names.join(", ")))
        .help("give some of them a copy of the sheet")
}

/// Each tick of the first round at which a tile changes, and the ticks until the next.
fn timeline(rhythms: &BTreeSet<(usize, u8)>, scene: &str) -> Result<Vec<(usize, u8)>, Problem> {
    let mut steps = Vec::new();
    let mut tick = 0;
    while steps.len() < MOST_STEPS {
        let left = |&(_, ticks): &(usize, u8)| ticks - (tick % usize::from(ticks)) as u8;
        let ticks = rhythms.iter().map(left).min().unwrap_or(1);
        steps.push((tick, ticks));
        tick += usize::from(ticks);
        if (rhythms.iter()).all(|&(frames, ticks)| tick % (frames * usize::from(ticks)) == 0) {
            return Ok(steps);
        }
    }
    let mut problem = Problem::new(format!(
        "the animations of scene `{scene}` change over {MOST_STEPS} times before they repeat together"
    ));
    for (frames, ticks) in rhythms {
        problem = problem.detail(format!("{frames} frames of {ticks} ticks"));
    }
    Err(problem.help("give them the same frames and ticks, or multiples of one another"))
}

fn too_many_pages(request: &Request, groups: &[Group], wide: usize, narrow: usize) -> Problem {
    let mut problem = Problem::new(format!(
        "the tiles take {} KB; the most is {MOST_PAGES}",
        wide + narrow
    ))
    .detail(format!(
        "{wide} KB of backgrounds and {narrow} KB of sprites"
    ));
    for group in groups {
        let names = (group.scenes.iter()).map(|&it| format!("`{}`", request.scenes[it].name));
        let moving = if group.rhythms.is_empty() {
            ""
        } else {
            ", animated"
        };
        problem = problem.detail(format!(
            "{:>3} background tiles{moving}  {}",
            group.tiles.len(),
            names.collect::<Vec<_>>().join(", ")
        ));
    }
    problem.help("reuse tiles between scenes, or give the animations fewer frames")
}
