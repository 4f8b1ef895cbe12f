use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cartwright::{FileKind, Guard, write_atomically};
use cartwright_art::chr::{self, Layout, Options};

use crate::ui;

/// Convert a PNG to NES tiles for any project, or tiles back to a PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright chr tiles.png -o tiles.chr
  cartwright chr hero.png -o hero.chr --8x16 --key ff00ff
  cartwright chr title.png -o title.chr --nametable title.nam --palette title.pal
  cartwright chr tiles.chr -o tiles.png")]
pub struct Args {
    /// The PNG or Aseprite file to convert, or the CHR file to draw
    image: PathBuf,
    /// The CHR file to write; a name ending in .png converts the other way
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Store equal tiles once
    #[arg(long, alias = "dedup")]
    dedupe: bool,
    /// Order the tiles for 8x16 sprites: each top half, then its bottom half
    #[arg(long = "8x16", conflicts_with_all = ["nametable", "attributes"])]
    tall: bool,
    /// Convert a 256x240 screen and write its 960 tile numbers and 64 attribute bytes
    #[arg(long, value_name = "FILE")]
    nametable: Option<PathBuf>,
    /// Convert a 256x240 screen and write its 64 attribute bytes alone
    #[arg(long, value_name = "FILE")]
    attributes: Option<PathBuf>,
    /// Write the four palettes, as 16 NES colour numbers
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// Write each tile's number, a byte each, row by row
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Treat this colour as transparent
    #[arg(long, value_name = "RRGGBB", value_parser = parse_rgb)]
    key: Option<[u8; 3]>,
    /// Fix the next palette, backdrop first, such as 0F,16,27,30; up to four times
    #[arg(long, value_name = "COLOURS", value_parser = parse_palette)]
    pin: Vec<[u8; 4]>,
    /// Show this colour as that NES colour, such as c03010=16; as often as needed
    #[arg(long, value_name = "RRGGBB=NN", value_parser = parse_colour)]
    color: Vec<([u8; 3], u8)>,
    /// The emulator palette (.pal) that the art was drawn in [default: recognised]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    args.refuse_overwrites()?;
    let options = args.options();
    if args.makes_a_png() {
        if args.dedupe || args.key.is_some() || !args.color.is_empty() || args.outputs().count() > 1
        {
            bail!("only --8x16, --pin and --reference apply when the output is a PNG");
        }
        return write_atomically(&args.output, chr::to_png(&args.image, &options)?);
    }

    let converted = chr::from_png(&args.image, &options)?;
    let nametable = [&converted.map[..], &converted.attributes].concat();
    write_atomically(&args.output, &converted.chr)?;
    for (path, bytes) in [
        (&args.nametable, &nametable[..]),
        (&args.attributes, &converted.attributes),
        (&args.palette, &converted.palette),
        (&args.map, &converted.map),
    ] {
        if let Some(path) = path {
            write_atomically(path, bytes)?;
        }
    }
    let uses_colours = args.palette.is_some() || !args.pin.is_empty();
    let guesses = converted.guesses.iter().filter(|_| uses_colours);
    for warning in converted.warnings.iter().chain(guesses) {
        ui::message(format_args!("warning: {warning}"));
    }
    let (tiles, palettes) = (converted.chr.len() / 16, converted.palettes_used);
    let plural = |count| if count == 1 { "" } else { "s" };
    ui::message(format_args!(
        "{}: {tiles} tile{}, {palettes} palette{}",
        args.output.display(),
        plural(tiles),
        plural(palettes)
    ));
    Ok(())
}

impl Args {
    fn options(&self) -> Options {
        let layout = if self.nametable.is_some() || self.attributes.is_some() {
            Layout::Screen
        } else if self.tall {
            Layout::Tall
        } else {
            Layout::Tiles
        };
        Options {
            layout,
            dedupe: self.dedupe,
            map: self.map.is_some(),
            key: self.key,
            pinned_palettes: self.pin.clone(),
            reference_palette: self.reference.clone(),
            colours: self.color.clone(),
            error_dir: self.output.parent().map(Path::to_owned),
        }
    }

    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        let extras = [&self.nametable, &self.attributes, &self.palette, &self.map];
        std::iter::once(&self.output).chain(extras.into_iter().flatten())
    }

    fn makes_a_png(&self) -> bool {
        let extension = self.output.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("png")
    }

    fn refuse_overwrites(&self) -> Result<()> {
        let mut guard = Guard::default();
        for input in std::iter::once(&self.image).chain(&self.reference) {
            guard.input(input);
        }
        let kind = match self.makes_a_png() {
            true => FileKind::TILE_SHEET,
            false => FileKind::RAW,
        };
        for path in self.outputs() {
            guard.output(path, &kind)?;
        }
        // `--palette` and `--reference` both name `.pal` files, and are easily mixed up.
        if let Some(path) = &self.palette
            && fs::metadata(path).is_ok_and(|old| [192, 1536].contains(&old.len()))
        {
            bail!(
                "{} looks like an emulator's palette, and --palette would overwrite it\n\
                 help: to read colours from it, use --reference",
                path.display()
            );
        }
        Ok(())
    }
}

fn parse_hex(digits: &str, length: usize) -> Option<u32> {
    let well_formed = digits.len() == length && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| well_formed)
}

fn parse_rgb(text: &str) -> Result<[u8; 3], &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [_, rgb @ ..] = parse_hex(digits, 6)
        .ok_or("expected six hex digits, such as ff00ff")?
        .to_be_bytes();
    Ok(rgb)
}

fn parse_code(text: &str) -> Option<u8> {
    Some(parse_hex(text.trim().trim_start_matches('$'), 2)? as u8)
}

fn parse_colour(text: &str) -> Result<([u8; 3], u8), &'static str> {
    let pair = |(rgb, code)| Some((parse_rgb(rgb).ok()?, parse_code(code)?));
    text.split_once('=')
        .and_then(pair)
        .ok_or("expected a colour and a NES colour in hex, such as c03010=16")
}

fn parse_palette(text: &str) -> Result<[u8; 4], &'static str> {
    let codes: Option<Vec<u8>> = text.split(',').map(parse_code).collect();
    codes
        .and_then(|codes| codes.try_into().ok())
        .ok_or("expected four NES colours in hex, such as 0F,16,27,30")
}
