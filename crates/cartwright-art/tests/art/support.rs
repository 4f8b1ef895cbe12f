//! Draws test images, and draws converted art as the PPU would.

use std::fs;
use std::path::PathBuf;

use cartwright_art::NES_PALETTE;
use cartwright_art::chr::{self, Converted, Options};
use cartwright_art::game::{self, Art, Request, SceneRequest, SheetRequest, Stamp};
use cartwright_art::sample::Random;
use tempfile::TempDir;

pub const BLACK: u8 = 0x0f;
pub const WHITE: u8 = 0x30;
/// Marks a transparent pixel of a [`Canvas`].
pub const CLEAR: u8 = 0xff;

/// A picture in NES colours.
#[derive(Debug, Clone, PartialEq)]
pub struct Canvas {
    pub width: usize,
    pub codes: Vec<u8>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, code: u8) -> Self {
        Self {
            width,
            codes: vec![code; width * height],
        }
    }

    pub fn screen(code: u8) -> Self {
        Self::new(256, 240, code)
    }

    /// A row of `count` different tiles, numbered from `first`.
    pub fn strip(first: usize, count: usize, colours: &[u8]) -> Self {
        let mut canvas = Self::new(count * 8, 8, CLEAR);
        for index in 0..count {
            canvas.tile(index * 8, 0, first + index, colours);
        }
        canvas
    }

    /// A screen of exactly `count` different tiles, numbered from `first`.
    pub fn busy_screen(first: usize, count: usize) -> Self {
        let mut canvas = Self::screen(BLACK);
        for cell in 0..960 {
            canvas.tile(
                cell % 32 * 8,
                cell / 32 * 8,
                first + cell % count,
                &[BLACK, 0x16, 0x27, WHITE],
            );
        }
        canvas
    }

    pub fn set(&mut self, x: usize, y: usize, code: u8) {
        self.codes[y * self.width + x] = code;
    }

    /// Draws the 8x8 noise pattern numbered `shape`, which uses every one of `colours`.
    pub fn tile(&mut self, x: usize, y: usize, shape: usize, colours: &[u8]) {
        let mut random = Random(shape as u64);
        for pixel in 0..64 {
            let value = if pixel < colours.len() {
                pixel
            } else {
                random.below(colours.len())
            };
            self.set(x + pixel % 8, y + pixel / 8, colours[value]);
        }
    }

    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        let rows = self.codes.chunks(self.width).skip(y).take(height);
        Self {
            width,
            codes: rows.flat_map(|row| &row[x..x + width]).copied().collect(),
        }
    }

    pub fn flipped(&self, across: bool, down: bool) -> Self {
        let mut rows: Vec<Vec<u8>> = self.codes.chunks(self.width).map(<[u8]>::to_vec).collect();
        if across {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if down {
            rows.reverse();
        }
        Self {
            width: self.width,
            codes: rows.concat(),
        }
    }

    pub fn recoloured(&self, change: impl Fn(u8) -> u8) -> Self {
        Self {
            width: self.width,
            codes: self.codes.iter().copied().map(change).collect(),
        }
    }

    pub fn above(mut self, other: &Self) -> Self {
        self.codes.extend(&other.codes);
        self
    }
}

pub fn encode(
    size: (usize, usize),
    data: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0 as u32, size.1 as u32);
    encoder.set_compression(png::Compression::Fast);
    set_up(&mut encoder);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(data).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A folder of images and the request that converts them.
pub struct Studio {
    pub dir: TempDir,
    pub request: Request,
}

impl Studio {
    pub fn new() -> Self {
        let dir = TempDir::new().unwrap();
        let base = dir.path().to_owned();
        Self {
            dir,
            request: Request {
                error_dir: Some(base.join("marked")),
                base,
                ..Request::default()
            },
        }
    }

    pub fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.dir.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn rgba(&self, name: &str, width: usize, pixels: &[[u8; 4]]) -> PathBuf {
        let size = (width, pixels.len() / width);
        self.file(
            name,
            &encode(size, pixels.as_flattened(), |png| {
                png.set_color(png::ColorType::Rgba)
            }),
        )
    }

    pub fn save(&self, name: &str, canvas: &Canvas) -> PathBuf {
        let pixel = |&code: &u8| {
            NES_PALETTE
                .get(usize::from(code))
                .map_or([9, 99, 199, 0], |&[r, g, b]| [r, g, b, 255])
        };
        self.rgba(
            name,
            canvas.width,
            &canvas.codes.iter().map(pixel).collect::<Vec<_>>(),
        )
    }

    /// Adds a sheet and returns its index.
    pub fn sheet(&mut self, canvas: &Canvas, frame: Option<(u16, u16)>) -> usize {
        let index = self.request.sheets.len();
        let image = self.save(&format!("sheet{index}.png"), canvas);
        self.request.sheets.push(SheetRequest {
            image,
            frame,
            ..SheetRequest::default()
        });
        index
    }

    pub fn scene(&mut self, background: Option<&Canvas>, sheets: &[usize]) -> &mut SceneRequest {
        let name = format!("scene{}", self.request.scenes.len());
        let background = background.map(|canvas| self.save(&format!("{name}.png"), canvas));
        self.request.scenes.push(SceneRequest {
            name,
            background,
            sheets: sheets.to_vec(),
            ..SceneRequest::default()
        });
        self.request.scenes.last_mut().unwrap()
    }

    #[track_caller]
    pub fn convert(&self) -> Art {
        game::convert(&self.request).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The warnings, with paths relative to the folder.
    #[track_caller]
    pub fn warnings(&self) -> String {
        let text = self.convert().warnings.join("\n");
        text.replace(&format!("{}/", self.dir.path().display()), "")
    }

    /// The error text, with paths relative to the folder.
    #[track_caller]
    pub fn refusal(&self) -> String {
        let Err(error) = game::convert(&self.request) else {
            panic!("the art was accepted")
        };
        error
            .to_string()
            .replace(&format!("{}/", self.dir.path().display()), "")
    }
}

#[track_caller]
pub fn plain(image: PathBuf) -> Converted {
    chr::from_png(&image, &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

pub fn value(chr: &[u8], tile: usize, x: usize, y: usize) -> usize {
    let bit = |plane: usize| usize::from(chr[tile * 16 + plane + y] >> (7 - x) & 1);
    bit(0) + 2 * bit(8)
}

pub fn attribute(art: &Art, scene: usize, x: usize, y: usize) -> u8 {
    art.scenes[scene].nametable[960 + y / 32 * 8 + x / 32] >> (y / 16 % 2 * 4 + x / 16 % 2 * 2) & 3
}

fn background_pixel(art: &Art, scene: usize, tile: u8, palette: u8, x: usize, y: usize) -> u8 {
    let scene = &art.scenes[scene];
    let table = usize::from(scene.bank * 2 + scene.background_table);
    match value(&art.chr, table * 256 + usize::from(tile), x % 8, y % 8) {
        0 => scene.palette[16],
        value => scene.palette[usize::from(palette) * 4 + value],
    }
}

pub fn show_background(art: &Art, scene: usize) -> Canvas {
    let pixel = |index: usize| {
        let (x, y) = (index % 256, index / 256);
        let tile = art.scenes[scene].nametable[y / 8 * 32 + x / 8];
        background_pixel(art, scene, tile, attribute(art, scene, x, y), x, y)
    };
    Canvas {
        width: 256,
        codes: (0..256 * 240).map(pixel).collect(),
    }
}

pub fn show_stamp(art: &Art, scene: usize, stamp: &Stamp, width: usize) -> Canvas {
    let pixel = |index: usize| {
        let (x, y) = (index % width, index / width);
        background_pixel(
            art,
            scene,
            stamp.tiles[y / 8 * (width / 8) + x / 8],
            stamp.palette,
            x,
            y,
        )
    };
    Canvas {
        width,
        codes: (0..stamp.tiles.len() * 64).map(pixel).collect(),
    }
}

/// Asserts that a frame of a sheet looks like `expected` in a scene.
#[track_caller]
pub fn assert_frame(
    studio: &Studio,
    art: &Art,
    (scene, sheet, frame): (usize, usize, usize),
    expected: &Canvas,
) {
    let tall = studio.request.tall_sprites;
    let height = if tall { 16 } else { 8 };
    let scene = &art.scenes[scene];
    let mut canvas = expected.recoloured(|_| CLEAR);
    for sprite in &art.sheets[sheet][frame] {
        let (table, first) = if tall {
            (sprite.tile & 1, sprite.tile & !1)
        } else {
            (scene.sprite_table, sprite.tile)
        };
        let first = usize::from(scene.bank * 2 + table) * 256 + usize::from(first);
        for (x, y) in (0..8 * height).map(|pixel| (pixel % 8, pixel / 8)) {
            let from_x = if sprite.attributes & 0x40 == 0 {
                x
            } else {
                7 - x
            };
            let from_y = if sprite.attributes & 0x80 == 0 {
                y
            } else {
                height - 1 - y
            };
            let value = value(&art.chr, first + from_y / 8, from_x, from_y % 8);
            if value != 0 {
                let code = scene.palette[16 + usize::from(sprite.attributes & 3) * 4 + value];
                canvas.set(usize::from(sprite.dx) + x, usize::from(sprite.dy) + y, code);
            }
        }
    }
    assert!(
        canvas == *expected,
        "frame {frame} of sheet {sheet} looks different"
    );
}
