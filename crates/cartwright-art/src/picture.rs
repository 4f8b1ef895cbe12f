//! Decodes every form of PNG to the same pixels.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use png::{ColorType, DecodingError, Transformations};

use crate::colour::Rgb;
use crate::error::Problem;

/// The largest image that is decoded: 2048x2048, or any other shape of that area.
const MAX_PIXELS: u64 = 2048 * 2048;
pub(crate) const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The NES has no partial transparency, so alpha is rounded to none or full.
const OPAQUE_FROM: u8 = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    /// Cuts row by row into pieces of the given size; those at the far edges may be smaller.
    pub fn grid(self, width: usize, height: usize) -> impl Iterator<Item = Rect> {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        (self.y..bottom).step_by(height).flat_map(move |y| {
            (self.x..right).step_by(width).map(move |x| Rect {
                x,
                y,
                width: width.min(right - x),
                height: height.min(bottom - y),
            })
        })
    }

    pub fn points(self) -> impl Iterator<Item = (usize, usize)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (right, bottom) = (self.x + self.width - 1, self.y + self.height - 1);
        write!(f, "x {}..{right}, y {}..{bottom}", self.x, self.y)
    }
}

/// The indices of an indexed PNG that uses none above 3.
#[derive(Clone)]
pub(crate) struct OwnIndices {
    pub pixels: Vec<u8>,
    /// The first four entries of the file's palette, if it has that many.
    pub colours: Vec<Rgb>,
}

#[derive(Clone)]
pub(crate) struct Picture {
    /// The path as messages show it.
    pub name: String,
    pub width: usize,
    pub height: usize,
    /// Row by row; `None` is transparent.
    pub pixels: Vec<Option<Rgb>>,
    pub own_indices: Option<OwnIndices>,
}

impl Picture {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let name = display_path(path);
        let unreadable =
            |error: io::Error| Problem::new(format!("cannot read the image: {error}")).place(&name);
        let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
        check_signature(file.fill_buf().map_err(unreadable)?, &name)?;
        decode(file, &name)
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            x: 0,
            y: 0,
            width: self.width,
            height: self.height,
        }
    }

    pub fn at(&self, x: usize, y: usize) -> Option<Rgb> {
        self.pixels[y * self.width + x]
    }

    pub fn has_transparency(&self) -> bool {
        self.pixels.contains(&None)
    }

    /// The opaque colours in `rect` with their pixel counts, commonest first.
    pub fn histogram(&self, rect: Rect) -> Vec<(Rgb, usize)> {
        let mut counts: HashMap<Rgb, usize> = HashMap::new();
        for y in rect.y..rect.y + rect.height {
            let row = &self.pixels[y * self.width + rect.x..][..rect.width];
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(colour) = run[0] {
                    *counts.entry(colour).or_default() += run.len();
                }
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
        counts
    }

    /// Makes `key` transparent. Colours close to it count only when the key itself is absent,
    /// because artists do outline in `#010101` on a `#000000` key.
    pub fn apply_key(&mut self, key: Rgb) -> Result<(), Problem> {
        let exact = self.pixels.contains(&Some(key));
        for pixel in &mut self.pixels {
            *pixel = pixel.filter(|&colour| colour != key && (exact || !colour.is_near(key)));
        }
        match self.pixels[0] {
            Some(corner) if !self.has_transparency() => Err(Problem::new(format!(
                "the key colour {key} is not in the image"
            ))
            .place(&self.name)
            .help(format!("its top-left pixel is {corner}"))),
            _ => Ok(()),
        }
    }

    pub fn require_screen_size(&self) -> Result<(), Problem> {
        let (width, height) = (self.width, self.height);
        if (width, height) == (256, 240) {
            return Ok(());
        }
        let help = match (width, height) {
            (256, 224) => "add 8 rows above and 8 below; most TVs hide them".to_owned(),
            _ if width % 256 == 0 && height == width / 256 * 240 => {
                format!("it looks enlarged {} times; export it at 100%", width / 256)
            }
            _ => "resize the canvas without scaling the picture".to_owned(),
        };
        Err(Problem::new(format!(
            "a background must be 256x240 pixels, not {width}x{height}"
        ))
        .place(&self.name)
        .help(help))
    }

    /// Cuts the picture into frames, row by row. `None` makes it one frame.
    pub fn frames(&self, size: Option<(u16, u16)>) -> Result<Vec<Rect>, Problem> {
        let (width, height) = size.map_or((self.width, self.height), |(w, h)| {
            (usize::from(w), usize::from(h))
        });
        if width == 0 || height == 0 || width % 8 != 0 || height % 8 != 0 {
            let what = if size.is_some() {
                "a frame"
            } else {
                "the image"
            };
            let [wide, high] = [width, height].map(|side| side.max(1).next_multiple_of(8));
            return Err(Problem::new(format!(
                "{what} is {width}x{height} pixels; both sides must be multiples of 8"
            ))
            .place(&self.name)
            .help(format!("pad it to {wide}x{high}")));
        }
        if !self.width.is_multiple_of(width) || !self.height.is_multiple_of(height) {
            return Err(Problem::new(format!(
                "a {}x{} image does not divide into {width}x{height} frames",
                self.width, self.height
            ))
            .place(&self.name)
            .help(format!(
                "pad it to {}x{}, or change the frame size",
                self.width.next_multiple_of(width),
                self.height.next_multiple_of(height)
            )));
        }
        Ok(self.bounds().grid(width, height).collect())
    }
}

/// A path as the user would type it: from the working directory, where it lies inside that.
pub(crate) fn display_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

fn check_signature(start: &[u8], name: &str) -> Result<(), Problem> {
    if start.starts_with(PNG_SIGNATURE) {
        return Ok(());
    }
    let (headline, help) = match start {
        [] => ("the file is empty, not a PNG", "export it again"),
        _ if PNG_SIGNATURE.starts_with(start) => return Err(cut_off(name)),
        [0xff, 0xd8, ..] => (
            "the file is a JPEG, not a PNG",
            "export the original as PNG; JPEG smears the colours of pixel art",
        ),
        [b'G', b'I', b'F', b'8', ..] => ("the file is a GIF, not a PNG", "export it as PNG"),
        [b'B', b'M', ..] => ("the file is a BMP, not a PNG", "export it as PNG"),
        _ if start.starts_with(b"version https://git-lfs") => (
            "the file is a Git LFS pointer, not a PNG",
            "run `git lfs pull`",
        ),
        _ => (
            "the file is not a PNG",
            "export it as PNG; renaming it is not enough",
        ),
    };
    Err(Problem::new(headline).place(name).help(help))
}

fn cut_off(name: &str) -> Problem {
    Problem::new("the PNG file is cut off")
        .place(name)
        .help("export or copy it again")
}

fn damaged(name: &str, reason: impl Display) -> Problem {
    Problem::new("the PNG file is damaged")
        .place(name)
        .detail(reason)
        .help("export it again")
}

fn decode(file: BufReader<File>, name: &str) -> Result<Picture, Problem> {
    let refuse = |error: DecodingError| match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            cut_off(name)
        }
        error => damaged(name, error),
    };
    let mut decoder = png::Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(refuse)?;
    let (width, height) = header.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Problem::new(format!(
            "the image is too large: {width}x{height} pixels, where the limit is {MAX_PIXELS} (2048x2048)"
        ))
        .place(name)
        .help("export it at 100%, one image pixel to a NES pixel"));
    }
    let indexed = header.color_type == ColorType::Indexed;
    if !indexed {
        decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(refuse)?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut data).map_err(refuse)?;
    reader.finish().map_err(refuse)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(damaged(name, "its first frame does not fill the image"));
    }

    let (pixels, own_indices) = if indexed {
        look_up(unpack_indices(&data, &frame), reader.info())
            .ok_or_else(|| damaged(name, "a pixel uses a colour that its palette lacks"))?
    } else {
        (
            data.chunks_exact(frame.color_type.samples())
                .map(direct_colour)
                .collect(),
            None,
        )
    };
    Ok(Picture {
        name: name.to_owned(),
        width: width as usize,
        height: height as usize,
        pixels,
        own_indices,
    })
}

fn direct_colour(samples: &[u8]) -> Option<Rgb> {
    let (colour, alpha) = match *samples {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [r, g, b] => ([r, g, b], u8::MAX),
        [r, g, b, alpha] => ([r, g, b], alpha),
        _ => unreachable!("a PNG pixel has one to four samples"),
    };
    (alpha >= OPAQUE_FROM).then_some(Rgb(colour))
}

fn unpack_indices(data: &[u8], frame: &png::OutputInfo) -> Vec<u8> {
    let depth = frame.bit_depth as usize;
    let index = |row: &[u8], x: usize| (row[x * depth / 8] << (x * depth % 8)) >> (8 - depth);
    data.chunks_exact(frame.line_size)
        .flat_map(|row| (0..frame.width as usize).map(move |x| index(row, x)))
        .collect()
}

fn look_up(indices: Vec<u8>, info: &png::Info) -> Option<(Vec<Option<Rgb>>, Option<OwnIndices>)> {
    let palette = info.palette.as_deref()?.as_chunks::<3>().0;
    let alphas = info.trns.as_deref().unwrap_or_default();
    let pixels = indices
        .iter()
        .map(|&index| {
            let opaque = alphas
                .get(usize::from(index))
                .is_none_or(|&alpha| alpha >= OPAQUE_FROM);
            palette
                .get(usize::from(index))
                .map(|&colour| opaque.then_some(Rgb(colour)))
        })
        .collect::<Option<_>>()?;
    let own = indices.iter().all(|&index| index < 4).then(|| OwnIndices {
        pixels: indices,
        colours: palette.iter().take(4).copied().map(Rgb).collect(),
    });
    Some((pixels, own))
}
