use anyhow::{Result, ensure};
use cartwright::compile::{Budget, Color, Rom, SceneBudget, Usage};
use cartwright::emu::Progress;
use cartwright::profile::{Profile, Profiler};
use cartwright::script::Game;
use serde::Serialize;

use super::GameArg;
use super::cycles::{self, Breakdown, NativeScript};
use crate::replay::{Replay, ReplayArgs};
use crate::source_lines::SourceLines;
use crate::table::Table;
use crate::ui;

/// Print what the game uses of each of the console's limits
#[derive(clap::Args)]
#[command(after_help = "\
With --recording or --frames it also plays the ROM, and adds what that cost.

Examples:
  cartwright budget
  cartwright budget --recording win
  cartwright budget --recording win --in-frame 1200
  cartwright budget game.json --frames 1800 --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    #[command(flatten)]
    replay: ReplayArgs,
    /// Add the NES colour that each colour of the art became
    #[arg(long, alias = "colours")]
    colors: bool,
    /// Also list every line that spent cycles in this one frame of the run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    in_frame: Option<u32>,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    budget: &'a Budget,
    ram_map: Vec<Block<'a>>,
    native: Vec<NativeScript>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colors: Option<&'a [Color]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<Profile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Breakdown>,
}

#[derive(Serialize)]
struct Block<'a> {
    address: u16,
    bytes: u16,
    name: &'a str,
    scenes: Vec<&'a str>,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.game.project()?;
    let mut replay = args.replay.load(&project)?;
    let chosen = args.in_frame.map(|frame| frame as usize);
    if let Some(frame) = chosen.filter(|_| !args.replay.is_given()) {
        replay.frames = frame;
    }
    let game = project.load()?;
    let rom = ui::compile(&project, &game)?;
    let plays = args.replay.is_given() || chosen.is_some();
    let (run, frame) = plays
        .then(|| play(&game, &rom, &replay, chosen))
        .transpose()?
        .unzip();
    let (budget, native, frame) = (rom.budget(), cycles::native_scripts(&rom), frame.flatten());
    let ram_map = ram_map(&rom);
    let colors = args.colors.then(|| rom.colors());
    if args.json {
        let report = Report {
            budget,
            ram_map,
            colors,
            native,
            run,
            frame,
        };
        return ui::print(serde_json::to_string_pretty(&report)?);
    }
    let cartridge = [
        ("PRG bytes", &budget.prg),
        ("CHR banks", &budget.chr_banks),
        ("RAM bytes", &budget.ram),
    ];
    ui::print(usage_table(
        format!("{} cartridge", budget.board),
        &cartridge,
    ))?;
    if !budget.banks.is_empty() {
        ui::print(format_args!("\n{}", bank_table(budget)))?;
    }
    ui::print(format_args!("\n{}", ram_table(&ram_map, budget)))?;
    for scene in &budget.scenes {
        ui::print(format_args!("\n{}", scene_table(scene)))?;
    }
    if let Some(colors) = colors {
        ui::print(format_args!("\n{}", color_table(colors)))?;
    }
    cycles::print_native(&rom, &native)?;
    let mut lines = SourceLines::new(&project);
    run.map_or(Ok(()), |run| cycles::print_run(&run, &mut lines))?;
    frame.map_or(Ok(()), |frame| cycles::print_frame(&frame, &mut lines))
}

fn play(
    game: &Game,
    rom: &Rom,
    replay: &Replay,
    chosen: Option<usize>,
) -> Result<(Profile, Option<Breakdown>)> {
    let mut breakdown = None;
    let mut profiler = Profiler::boot(game, rom, &replay.options)?;
    let (progress, mut played) = (Progress::new("Playing", replay.frames), 0);
    while let Some(input) = replay.input(played, profiler.console().stopped()) {
        profiler.play(input)?;
        progress.add(1);
        played += 1;
        if chosen == Some(played) {
            let (cycles, lines) = (profiler.console().cost().busy_cycles, profiler.last_frame());
            breakdown = Some(Breakdown {
                frame: played,
                cycles,
                lines,
            });
        }
    }
    let frame = chosen.unwrap_or(0);
    ensure!(
        frame <= played,
        "there is no frame {frame}: the run ends after frame {played}"
    );
    Ok((profiler.finish(), breakdown))
}

fn ram_map(rom: &Rom) -> Vec<Block<'_>> {
    let scene_name = |&scene: &usize| rom.budget().scenes[scene].name.as_str();
    let blocks = rom.debug().ram.iter().map(|block| Block {
        address: block.address,
        bytes: block.len,
        name: &block.name,
        scenes: block.scenes.iter().map(scene_name).collect(),
    });
    blocks.collect()
}

/// The engine's many small variables would bury the rest, so neighbours share a row.
fn ram_table(map: &[Block], budget: &Budget) -> String {
    const SMALL: u16 = 3;
    let belong_together = |a: &Block, b: &Block| {
        a.bytes.max(b.bytes) <= SMALL && a.address + a.bytes == b.address && a.scenes == b.scenes
    };
    let mut table = Table::new("<><<");
    table.row(&[&"Address", &"Bytes", &"Holds", &"Only in"]);
    for blocks in map.chunk_by(belong_together) {
        let first = &blocks[0];
        let bytes: u16 = blocks.iter().map(|block| block.bytes).sum();
        let name = match blocks.len() {
            1 => first.name.to_owned(),
            count => format!("{} and {} more", first.name, count - 1),
        };
        let is_everywhere = first.scenes.len() == budget.scenes.len();
        let scenes = if is_everywhere {
            String::new()
        } else {
            first.scenes.join(", ")
        };
        table.row(&[&format!("${:04X}", first.address), &bytes, &name, &scenes]);
    }
    format!("RAM map\n{table}")
}

fn scene_table(scene: &SceneBudget) -> String {
    let usages = [
        ("RAM bytes", &scene.ram),
        ("Sprites at worst", &scene.sprites),
        ("Background tiles", &scene.background_tiles),
        ("Sprite tiles", &scene.sprite_tiles),
        ("Background palettes", &scene.background_palettes),
        ("Sprite palettes", &scene.sprite_palettes),
        ("Vblank bytes", &scene.vblank),
    ];
    let mut table = rows(&usages);
    table.row(&[&"ROM bytes of its own", &scene.rom.own]);
    for part in &scene.rom.parts {
        table.row(&[&format!("  {}", part.name), &part.used]);
    }
    table.row(&[&"ROM bytes that it shares", &scene.rom.shared]);
    format!(
        "Scene {}, in CHR bank {}\n{table}",
        scene.name, scene.chr_bank
    )
}

fn bank_table(budget: &Budget) -> String {
    let names = budget.banks.iter().map(|bank| {
        let fixed = if bank.is_fixed { " (fixed)" } else { "" };
        format!("Bank {}{fixed}", bank.number)
    });
    let names: Vec<String> = names.collect();
    let banks = names.iter().zip(&budget.banks);
    let usages: Vec<_> = banks
        .map(|(name, bank)| (name.as_str(), &bank.bytes))
        .collect();
    usage_table("PRG banks".to_owned(), &usages)
}

fn color_table(colors: &[Color]) -> Table {
    const IMAGES_NAMED: usize = 2;
    let mut table = Table::new("<<<<");
    table.row(&[&"Colour", &"NES", &"From", &"In"]);
    for color in colors {
        let (named, rest) = color.images.split_at(color.images.len().min(IMAGES_NAMED));
        let mut images = named.join(", ");
        if !rest.is_empty() {
            images += &format!(" and {} more", rest.len());
        }
        let from = color.from.as_deref().unwrap_or("a guess");
        table.row(&[&color.rgb, &format!("${:02X}", color.nes), &from, &images]);
    }
    table
}

fn usage_table(title: String, usages: &[(&str, &Usage)]) -> String {
    format!("{title}\n{}", rows(usages))
}

fn rows(usages: &[(&str, &Usage)]) -> Table {
    let mut table = Table::new("<>>><");
    table.row(&[&"", &"Used", &"Limit", &"Free"]);
    for (name, usage) in usages {
        let free = usage.limit as i64 - usage.used as i64;
        table.row(&[name, &usage.used, &usage.limit, &free]);
        for part in &usage.parts {
            let name = format!("  {}", part.name);
            table.row(&[&name, &part.used, &"", &"", &part.detail]);
        }
    }
    table
}
