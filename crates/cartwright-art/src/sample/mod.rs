//! Seeded legal screens, for tests and benchmarks.
//!
//! A screen is made the way the PPU draws one, from palettes, tiles and attributes, so it is legal
//! by construction. Its palettes overlap, which is what makes them hard to find again.

pub mod aseprite;

use crate::colour::canonical;
use crate::nes_palette::NES_PALETTE;
pub use crate::random::Random;

/// How many seeds, from 0, the long property test and the benchmark cover.
pub const SEEDS: u64 = 2000;

/// The NES colour of each pixel of a 256x240 screen drawn with `tile_count` tiles (1 to 256).
pub fn screen(seed: u64, tile_count: usize) -> Vec<u8> {
    let mut random = Random(seed);
    let palettes = palettes(&mut random);
    let tiles = noise_tiles(&mut random, tile_count);
    draw(&mut random, &palettes, &tiles)
}

/// A screen of 256 tiles that are far fewer shapes, each with its pixel values in several orders.
/// Only the right order of every palette shares enough of them.
pub fn patterned_screen(seed: u64) -> Vec<u8> {
    let mut random = Random(seed);
    let palettes = palettes(&mut random);
    let shape_count = 30 << random.below(4);
    let shapes = noise_tiles(&mut random, shape_count);
    let mut tiles = Vec::new();
    while tiles.len() < 256 {
        let values = random.choose(&[0, 1, 2, 3], 4);
        let tile = shapes[random.below(shape_count)].map(|value| values[usize::from(value)]);
        if !tiles.contains(&tile) {
            tiles.push(tile);
        }
    }
    draw(&mut random, &palettes, &tiles)
}

fn palettes(random: &mut Random) -> [Vec<u8>; 4] {
    let all: Vec<u8> = (0..64).filter(|&code| canonical(code) == code).collect();
    let colour_count = 5 + random.below(9);
    let colours = random.choose(&all, colour_count);
    [(); 4].map(|()| [&colours[..1], &random.choose(&colours[1..], 3)].concat())
}

fn noise_tiles(random: &mut Random, count: usize) -> Vec<[u8; 64]> {
    // Tiles with few colours fit several palettes, which leaves the converter to choose.
    let most_values = 2 + random.below(3);
    let make_tile = |_| {
        let value_count = 2 + random.below(most_values - 1);
        let values = random.choose(&[0, 1, 2, 3], value_count);
        [(); 64].map(|()| values[random.below(value_count)])
    };
    (0..count).map(make_tile).collect()
}

fn draw(random: &mut Random, palettes: &[Vec<u8>; 4], tiles: &[[u8; 64]]) -> Vec<u8> {
    let tile_count = tiles.len();
    let attributes = [(); 240].map(|()| random.below(4));
    let names: Vec<usize> = (0..960)
        .map(|cell| {
            if cell < tile_count {
                cell
            } else {
                random.below(tile_count)
            }
        })
        .collect();
    let pixel = |index: usize| {
        let (x, y) = (index % 256, index / 256);
        let value = tiles[names[y / 8 * 32 + x / 8]][y % 8 * 8 + x % 8];
        palettes[attributes[y / 16 * 16 + x / 16]][usize::from(value)]
    };
    (0..256 * 240).map(pixel).collect()
}

/// An RGB PNG of NES colours, `width` to a row.
pub fn png(codes: &[u8], width: usize) -> Vec<u8> {
    let rgb: Vec<u8> = codes
        .iter()
        .flat_map(|&code| NES_PALETTE[usize::from(code)])
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (codes.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgb).and_then(|()| writer.finish()))
        .expect("the codes fill whole rows");
    bytes
}
