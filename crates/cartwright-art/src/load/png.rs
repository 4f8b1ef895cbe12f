//! Decodes every form of PNG to the same pixels.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader};

use png::{ColorType, DecodingError, Transformations};

use super::limits::OPAQUE_FROM;
use crate::colour::Rgb;
use crate::error::Problem;
use crate::picture::{OwnIndices, Picture};

pub(crate) const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub(super) fn check_signature(start: &[u8], name: &str) -> Result<(), Problem> {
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

pub(super) fn decode(
    file: BufReader<File>,
    name: &str,
    most_pixels: u64,
) -> Result<Picture, Problem> {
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
    if u64::from(width) * u64::from(height) > most_pixels {
        let side = most_pixels.isqrt();
        return Err(Problem::new(format!(
            "the image is too large: {width}x{height} pixels, where the limit is {most_pixels} ({side}x{side})"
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
    let swatches = reader.info().palette.as_deref().unwrap_or_default();
    Ok(Picture {
        own_indices,
        swatches: swatches.as_chunks().0.iter().copied().map(Rgb).collect(),
        ..Picture::new(name, width as usize, pixels)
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
