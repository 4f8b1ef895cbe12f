//! Reads an Aseprite file as its frames side by side, each with its visible layers merged.

mod cels;
mod layers;

use std::io::Read;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};

use super::limits::{MAX_PIXELS, OPAQUE_FROM};
use crate::colour::Rgb;
use crate::error::Problem;
use crate::picture::{OwnIndices, Picture};
use crate::timeline::{Tag, Timeline};
use cels::{Decoder, damaged};
use layers::Layers;

const HEADER_BYTES: u64 = 128;
const MAX_BYTES: u32 = 16 << 20;

pub(super) fn has_signature(start: &[u8]) -> bool {
    start.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn decode(file: impl Read, name: &str) -> Result<Picture, Problem> {
    let bytes = read_within_limits(file, name)?;
    let file = parse_raw_file(&bytes).map_err(|_| damaged(name, "its frames cannot be read"))?;
    if file.frames.len() != usize::from(file.header.frames) {
        return Err(damaged(name, "its header has the wrong number of frames"));
    }
    let palette = create_palette(&file.header, &file.frames).ok();
    let mut decoder = Decoder::new(&file, palette.as_ref(), name);
    let layers = Layers::of(&file);
    let width = usize::from(file.header.width);
    let (wide, high) = (width * file.frames.len(), usize::from(file.header.height));
    let mut picture = Picture::new(name, wide, vec![None; wide * high]);
    for frame in 0..file.frames.len() {
        let merged = layers.merge(frame, &mut decoder)?;
        let rows = picture.pixels.chunks_exact_mut(picture.width);
        for (row, merged) in rows.zip(merged.chunks_exact(width)) {
            for (pixel, &[r, g, b, alpha]) in row[frame * width..].iter_mut().zip(merged) {
                *pixel = (alpha >= OPAQUE_FROM).then_some(Rgb([r, g, b]));
            }
        }
    }
    let colours = palette.iter().flat_map(|palette| &palette.colors);
    picture.swatches = colours.map(|it| Rgb([it.red, it.green, it.blue])).collect();
    if file.header.color_depth == ColorDepth::Indexed {
        picture.own_indices = own_indices(&picture, file.header.transparent_index);
    }
    picture.timeline = Some(timeline(&file, name)?);
    Ok(picture)
}

/// Reads no more than the header of a file that is too large.
fn read_within_limits(mut file: impl Read, name: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut read_up_to = |bytes: &mut Vec<u8>, length: u64| {
        let wanted = length.saturating_sub(bytes.len() as u64);
        match file.by_ref().take(wanted).read_to_end(bytes) {
            Ok(read) if read as u64 == wanted => Ok(()),
            Ok(_) => Err(Problem::new("the Aseprite file is cut off")
                .place(name)
                .help("save or copy it again")),
            Err(error) => Err(Problem::new(format!("cannot read the image: {error}")).place(name)),
        }
    };
    read_up_to(&mut bytes, HEADER_BYTES)?;
    let (_, header) =
        parse_header(&bytes).map_err(|_| damaged(name, "its header cannot be read"))?;
    let Header {
        width,
        height,
        frames,
        file_size,
        ..
    } = header;
    let pixels = u64::from(width) * u64::from(height) * u64::from(frames);
    if pixels == 0 {
        return Err(damaged(name, "its header gives it no pixels"));
    }
    let excess = if pixels > MAX_PIXELS {
        format!(
            "{frames} x {width}x{height} pixels, where the limit for all frames together is {MAX_PIXELS}"
        )
    } else if file_size > MAX_BYTES {
        format!("{file_size} bytes, where the limit is {MAX_BYTES}")
    } else {
        return read_up_to(&mut bytes, file_size.into()).map(|()| bytes);
    };
    Err(
        Problem::new(format!("the Aseprite file is too large: {excess}"))
            .place(name)
            .help("split it, or export what the game needs as PNG"),
    )
}

/// As the PNG that Aseprite exports would have them.
fn own_indices(picture: &Picture, transparent: u8) -> Option<OwnIndices> {
    let colours = picture.swatches.get(..4)?;
    let clear = picture
        .has_transparency()
        .then_some(usize::from(transparent));
    let index = |pixel: &Option<Rgb>| {
        let shows = |&index: &usize| *pixel == (Some(index) != clear).then_some(colours[index]);
        (0..4).find(shows).map(|index| index as u8)
    };
    Some(OwnIndices {
        pixels: picture.pixels.iter().map(index).collect::<Option<_>>()?,
        colours: colours.to_vec(),
    })
}

fn timeline(file: &RawFile, name: &str) -> Result<Timeline, Problem> {
    /// Each tag lists its frames, so this bounds the memory that they take.
    const MAX_TAGS: usize = 1024;
    let chunks = file.frames.iter().flat_map(|frame| &frame.chunks);
    let stored: Vec<&tags::Tag> = chunks
        .flat_map(|chunk| match chunk {
            Chunk::Tags(chunk) => &chunk.tags[..],
            _ => &[],
        })
        .collect();
    if stored.len() > MAX_TAGS {
        let headline = format!("the Aseprite file has over {MAX_TAGS} tags");
        return Err(Problem::new(headline).place(name));
    }
    let tag = |tag: &tags::Tag| {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        // Aseprite itself lets a tag run past the last frame, and stops there.
        let last = file.frames.len() - 1;
        let [from, to] = [tag.frames.start(), tag.frames.end()].map(|&it| last.min(it.into()));
        let mut order: Vec<usize> = (from..=to).collect();
        if matches!(tag.animation_direction, Reverse | PingPongReverse) {
            order.reverse();
        }
        if matches!(tag.animation_direction, PingPong | PingPongReverse) {
            let back: Vec<usize> = order.iter().copied().skip(1).rev().skip(1).collect();
            order.extend(back);
        }
        Tag {
            name: tag.name.to_owned(),
            order,
        }
    };
    Ok(Timeline {
        milliseconds: file.frames.iter().map(|frame| frame.duration).collect(),
        tags: stored.into_iter().map(tag).collect(),
    })
}
