//! Random cameras over random worlds: every frame is the right part of the picture.

use super::*;
use crate::property::dice::Dice;
use cartwright_art::sample::aseprite::{Document, LayerKind, VISIBLE};
use cartwright_emu::{Console, Options, Region};
use cartwright_script::Buttons;

const FRAMES: usize = 60;
/// How many patterns of 8x8 pixels a painted world has.
const PATTERNS: usize = 200;

/// Almost every 16x16 area is different.
fn painted_pixel(seed: usize, x: usize, y: usize) -> u8 {
    let palette = hash(seed << 22 | (y / 16) << 11 | (x / 16)) % 4;
    let number = hash(seed << 22 ^ (y / 8) << 11 ^ (x / 8)) % PATTERNS;
    pattern(number, palette, x % 8, y % 8)
}

fn bar_pixel(x: usize, y: usize) -> u8 {
    pattern(
        hash(y / 8 * 32 + x / 8) % 8,
        (x / 16 + y / 16) % 4,
        x % 8,
        y % 8,
    )
}

/// A world, and a script that moves the camera over it.
struct Tour {
    seed: usize,
    size: [usize; 2],
    /// The side of a map's tiles, and its rows; `None` for a painted world.
    map: Option<(usize, Vec<String>)>,
    bar: Range<usize>,
    cameras: Vec<[i64; 2]>,
    /// For each frame, a pixel whose cell changes in it.
    changes: Vec<[i64; 2]>,
}

impl Tour {
    fn new(seed: usize, has_bar: bool) -> Tour {
        let mut dice = Dice::new(seed as u64);
        let side = [None, Some(16), Some(8), Some(16)][seed % 4];
        let unit = side.unwrap_or(8);
        let spans = [[1100, 240], [256, 800], [600, 600], [530, 790], [700, 176]];
        let size = dice.pick(&spans).map(|span| span / unit * unit);
        let row = |_| {
            let mut tile = |_| dice.pick(format!(" {TILES}").as_bytes()) as char;
            (0..size[0] / unit).map(&mut tile).collect()
        };
        let rows = (0..size[1] / unit).map(row).collect();
        let height = if has_bar {
            8 * dice.between(3, 8) as usize
        } else {
            0
        };
        let top = if dice.percent(50) { 0 } else { 240 - height };
        let mut tour = Tour {
            seed,
            size,
            map: side.map(|side| (side, rows)),
            bar: top..top + height,
            cameras: Vec::new(),
            changes: Vec::new(),
        };
        tour.wander(&mut dice);
        tour
    }

    fn limit(&self) -> [i64; 2] {
        let view = [256, 240 - self.bar.len()];
        [0, 1].map(|axis| self.size[axis].saturating_sub(view[axis]) as i64)
    }

    fn wander(&mut self, dice: &mut Dice) {
        let (limit, mut speed) = (self.limit(), [8, 8]);
        let mut corner = limit.map(|most| dice.between(0, most));
        for _ in 0..FRAMES {
            let reach = dice.percent(5).then(|| dice.pick(&[9, 32, 33, 500]));
            for axis in 0..2 {
                if dice.percent(12) {
                    speed[axis] = dice.pick(&[-8, -8, -7, -3, -1, 0, 1, 2, 5, 8, 8]);
                }
                let step = reach.map_or(speed[axis], |reach| dice.between(-reach, reach));
                corner[axis] = (corner[axis] + step).clamp(0, limit[axis]);
            }
            self.cameras.push(corner);
            let mut near =
                |side: i64| side + dice.pick(&[-20, 0, 100, 225, 250]) + dice.between(0, 24);
            self.changes.push(corner.map(|side| near(side).max(0)));
        }
    }

    fn game(&self, folder: &TempDir) -> Json {
        let entry = |table| json!({"table": {"table": table, "index": {"var": "a"}}});
        let mut round = vec![json!({"camera": {"x": entry("x"), "y": entry("y")}})];
        let change = |to: Json| json!({"set_cell": {"at": [entry("cx"), entry("cy")], "to": to}});
        let cases = [json!("ground"), json!("ledge"), json!("coin"), Json::Null].map(change);
        let cases = (0..)
            .zip(cases)
            .map(|(is, change)| json!({"is": [is], "actions": [change]}));
        if self.map.is_some() {
            let value = json!({"rem": [{"var": "a"}, 4]});
            round.push(json!({"match": {"value": value, "cases": cases.collect::<Vec<_>>()}}));
        }
        round.push(json!({"add": {"place": {"var": "a"}, "value": 1}}));
        let objects = json!([hero([0, 0], json!([every_frame(json!(round))]))]);
        let (side, rows) = self.map.clone().unwrap_or((16, Vec::new()));
        let mut game = stage(side, &rows, objects);
        let axis = |points: &[[i64; 2]], axis: usize| -> Json {
            points.iter().map(|it| it[axis]).collect()
        };
        game["tables"] = json!({
            "x": axis(&self.cameras, 0), "y": axis(&self.cameras, 1),
            "cx": axis(&self.changes, 0), "cy": axis(&self.changes, 1),
        });
        game["settings"] = json!({"changed_cells": 40});
        let scene = &mut game["scenes"][0];
        scene["background_palettes"] = json!(PALETTES);
        if self.map.is_none() {
            let pixel = |x, y| Some(painted_pixel(self.seed, x, y));
            write_png(&folder.path().join("world.png"), self.size, pixel);
            merge(scene, json!({"map": null, "background": "world.png"}));
        }
        if !self.bar.is_empty() {
            let pixel = |x, y| Some(bar_pixel(x, y));
            write_png(&folder.path().join("bar.png"), [256, self.bar.len()], pixel);
            scene["status_bar"] = json!({"image": "bar.png", "bottom": self.bar.start > 0});
        }
        game
    }

    /// `rows` has the map as it is now.
    fn pixel(&self, rows: &[Vec<u8>], x: usize, y: usize) -> u8 {
        match self.map {
            _ if x >= self.size[0] || y >= self.size[1] => BLACK,
            None => painted_pixel(self.seed, x, y),
            Some((side, _)) => TILES
                .find(char::from(rows[y / side][x / side]))
                .map_or(BLACK, |frame| tile_pixel(side, frame, x % side, y % side)),
        }
    }

    fn assert_picture(&self, picture: &Picture, simulator: &Simulator) {
        let (side, rows) = self.map.clone().unwrap_or_default();
        let mut rows: Vec<Vec<u8>> = rows.into_iter().map(String::into_bytes).collect();
        for change in simulator.snapshot().world.unwrap().changed_cells {
            let [column, row] = change.at.map(|pixel| usize::from(pixel) / side);
            rows[row][column] = b" #=o"[usize::from(change.value)];
        }
        let [left, top] = simulator.camera().map(usize::from);
        let above = if self.bar.start == 0 { self.bar.end } else { 0 };
        // Only a camera that moves down needs the lines that a television hides.
        let lines = if top == 0 { 0..240 } else { 8..232 };
        let what = format!(
            "seed {}, frame {}, at {left}, {top}",
            self.seed,
            simulator.frame()
        );
        assert_lines(picture, lines, &what, |x, y| match self.bar.contains(&y) {
            true => bar_pixel(x, y - self.bar.start),
            false => self.pixel(&rows, left + x, top + y - above),
        });
    }

    fn run(&self, region: Region) {
        let folder = art();
        let game = self.game(&folder);
        let simulator = Simulator::new(&load(&game, folder.path()).unwrap()).unwrap();
        let options = Options::default().region(region).ram_seed(self.seed as u64);
        let console = Console::boot_with(&rom_in(&folder, &game), &options).unwrap();
        let mut both = Both::of(simulator, console);
        self.assert_picture(&both.picture(), &both.simulator);
        let mut last = [0_i64; 2];
        for &corner in &self.cameras {
            both.step([Buttons::NONE; 2]);
            assert_eq!(both.simulator.camera().map(i64::from), corner);
            self.assert_picture(&both.picture(), &both.simulator);
            if (0..2).all(|axis| last[axis].abs_diff(corner[axis]) <= 8) {
                assert_eq!(
                    both.console.cost().lag_frames,
                    0,
                    "seed {}, at {corner:?}",
                    self.seed
                );
            }
            last = corner;
        }
    }
}

fn tour(seeds: Range<usize>, has_bar: bool) {
    for seed in seeds {
        let region = if seed % 3 == 2 {
            Region::Pal
        } else {
            Region::Ntsc
        };
        Tour::new(seed, has_bar).run(region);
    }
}

#[test]
fn random_cameras_show_the_right_part_of_random_worlds() {
    tour(0..8, false);
}

#[test]
fn random_cameras_do_so_beside_a_status_bar() {
    tour(0..8, true);
}

#[test]
#[ignore = "takes a minute"]
fn many_random_cameras_do() {
    tour(8..40, false);
    tour(8..40, true);
}

/// Jumps to each corner of a painted world, and steps away from it.
fn visit_corners(size: [usize; 2]) {
    let mut tour = Tour::new(0, false);
    tour.size = size;
    let [right, bottom] = tour.limit();
    let corners = [[0, 0], [right, 0], [right, bottom], [0, bottom]];
    let inward = |side: i64, most: i64| if side == 0 { most.min(8) } else { side - 8 };
    let visits = corners.map(|[x, y]| [[x, y], [inward(x, right), inward(y, bottom)]]);
    tour.cameras = visits.concat();
    tour.run(Region::Ntsc);
}

#[test]
fn a_picture_with_more_different_areas_than_a_byte_counts_builds() {
    visit_corners([776, 504]);
}

#[test]
#[ignore = "converts 16 million pixels, twice"]
fn the_largest_pictures_build_though_every_area_differs() {
    visit_corners([16_384, 1024]);
    visit_corners([1024, 16_384]);
}

/// Each canvas is a frame of the file.
fn write_aseprite(
    folder: &TempDir,
    name: &str,
    [width, height, canvases]: [usize; 3],
    pixel: impl Fn(usize, usize, usize) -> u8,
) {
    let mut document = Document::new(width as u16, height as u16, 100);
    document.layer(LayerKind::Image, VISIBLE, 0);
    for canvas in 0..canvases {
        if canvas > 0 {
            document.frame(100);
        }
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width, canvas));
        document.cel(0, [0; 3], width as u16, &pixels.collect::<Vec<_>>());
    }
    std::fs::write(folder.path().join(name), document.bytes()).unwrap();
}

#[test]
fn a_world_its_bar_and_its_tiles_may_be_aseprite_files() {
    let folder = art();
    let land = |x: usize, y: usize| tile_pixel(16, (x / 16 + y / 16) % 7, x % 16, y % 16);
    write_aseprite(&folder, "land.ase", [512, 208, 1], |x, y, _| land(x, y));
    write_aseprite(&folder, "bar.ase", [256, 32, 1], |_, _, _| 0x11);
    let mut game = field(json!([hero([0, 0], json!([camera(200, 0)]))]));
    let scene = json!({"map": null, "background": "land.ase", "status_bar": {"image": "bar.ase"}});
    merge(&mut game["scenes"][0], scene);
    let mut both = play_in(&folder, &game);
    both.run(2);
    assert_lines(&both.picture(), 0..240, "the world", |x, y| match y {
        0..32 => 0x11,
        _ => land(200 + x, y - 32),
    });

    write_aseprite(&folder, "tiles.ase", [32, 32, 3], |x, y, canvas| {
        tile_pixel(16, 4 * canvas + y / 16 * 2 + x / 16, x % 16, y % 16)
    });
    let mut game = stage(16, &[TILES.into()], json!([]));
    game["tilesets"]["tiles"]["image"] = json!("tiles.ase");
    let picture = play_in(&folder, &game).picture();
    assert_lines(&picture, 0..16, "the map", |x, y| match x / 16 {
        frame @ 0..12 => tile_pixel(16, frame, x % 16, y),
        _ => BLACK,
    });
}
