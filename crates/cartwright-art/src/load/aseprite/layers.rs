//! Merges the visible layers of an Aseprite frame.
//!
//! The library blends pixels, but knows nothing of hidden groups, reference layers, tilemaps, or a
//! cel's own opacity and order. So it is handed a plain file with one layer for each cel to show.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

use super::cels::{Bitmap, Decoder, damaged};
use crate::error::Problem;

/// The header's flags for whether layers, and groups too, have an opacity.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;
/// The library's constant for this flag has other bits too.
const REFERENCE_LAYER: u16 = 64;

pub(super) struct Layers<'a> {
    file: &'a RawFile<'a>,
    /// Each with its opacity, which is 0 if it is hidden.
    all: Vec<(&'a LayerChunk<'a>, u8)>,
}

fn faded(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// The library gets these modes wrong, or panics.
fn check_blend_mode(layer: &LayerChunk, name: &str) -> Result<(), Problem> {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
    match layer.blend_mode {
        Unknown(_) => Err(damaged(name, "a layer's blend mode is unknown")),
        mode @ (SoftLight | Hue | Saturation | Color | Luminosity) => Err(Problem::new(format!(
            "the layer `{}` has the blend mode {mode:?}, which cartwright cannot merge",
            layer.name
        ))
        .place(name)
        .help("merge it down in Aseprite")),
        _ => Ok(()),
    }
}

impl<'a> Layers<'a> {
    pub fn of(file: &'a RawFile<'a>) -> Self {
        let mut all = Vec::new();
        let mut groups: Vec<u8> = Vec::new();
        for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
            let Chunk::Layer(layer) = chunk else { continue };
            let is_group = layer.layer_type == LayerType::Group;
            let flag = if is_group {
                GROUPS_HAVE_OPACITY
            } else {
                LAYERS_HAVE_OPACITY
            };
            let is_shown = layer.flags.contains(LayerFlags::VISIBLE)
                && layer.flags.bits() & REFERENCE_LAYER == 0;
            let own = match (is_shown, file.header.flags & flag) {
                (false, _) => 0,
                (true, 0) => u8::MAX,
                (true, _) => layer.opacity,
            };
            groups.truncate(layer.child_level.into());
            let opacity = faded(own, groups.last().copied().unwrap_or(u8::MAX));
            groups.extend(is_group.then_some(opacity));
            all.push((layer, opacity));
        }
        Self { file, all }
    }

    /// The pixels of a frame, row by row.
    pub fn merge(&self, frame: usize, decoder: &mut Decoder) -> Result<Vec<[u8; 4]>, Problem> {
        let mut cels: Vec<&CelChunk> = self.file.frames[frame].cels().collect();
        cels.sort_by_key(|cel| {
            (
                i32::from(cel.layer_index) + i32::from(cel.z_index),
                cel.z_index,
            )
        });
        let mut shown = Vec::new();
        for cel in cels {
            let layer = self.all.get(usize::from(cel.layer_index));
            let &(layer, opacity) =
                layer.ok_or_else(|| damaged(decoder.name, "a cel has no layer"))?;
            if opacity == 0 {
                continue;
            }
            let cel = self.original(cel);
            let cel = cel.ok_or_else(|| damaged(decoder.name, "a cel is linked to none"))?;
            check_blend_mode(layer, decoder.name)?;
            let plain = Layer {
                name: String::new(),
                opacity: faded(opacity, cel.opacity),
                blend_mode: layer.blend_mode,
                visible: true,
                layer_type: LayerType::Normal,
            };
            shown.push((plain, (cel.x, cel.y), decoder.bitmap(&cel.content, layer)?));
        }
        (self.blend(&shown)).ok_or_else(|| damaged(decoder.name, "its layers cannot be merged"))
    }

    fn original<'c>(&'c self, cel: &'c CelChunk<'c>) -> Option<&'c CelChunk<'c>> {
        let CelContent::LinkedCel { frame_position } = cel.content else {
            return Some(cel);
        };
        let mut cels = self.file.frames.get(usize::from(frame_position))?.cels();
        cels.find(|other| other.layer_index == cel.layer_index)
    }

    fn blend(&self, shown: &[(Layer, (i16, i16), Bitmap)]) -> Option<Vec<[u8; 4]>> {
        let mut header = self.file.header;
        header.color_depth = ColorDepth::Rgba;
        let (mut layers, mut cels, mut images) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (layer, origin, bitmap)) in shown.iter().enumerate() {
            layers.push(layer.clone());
            cels.push(FrameCel {
                origin: *origin,
                size: (bitmap.width, bitmap.height),
                layer_index: index,
                image_index: index,
            });
            images.push(Image {
                width: bitmap.width,
                height: bitmap.height,
                data: bitmap.pixels.as_flattened(),
                compressed: false,
            });
        }
        let plain = AsepriteFile {
            file: File {
                header,
                palette: None,
                layers: Vec::new(),
                frames: Vec::new(),
                tags: Vec::new(),
                slices: Vec::new(),
            },
            layers,
            frames: vec![Frame {
                duration: 0,
                origin: (0, 0),
                cels,
            }],
            tags: Vec::new(),
            images,
        };
        let mut pixels = vec![[0; 4]; usize::from(header.width) * usize::from(header.height)];
        let merged = plain.render_frame(0, pixels.as_flattened_mut(), &LayerSelection::All);
        merged.ok().map(|()| pixels)
    }
}
