//! The part of `budget` that tells what is native, and where a run's cycles went.

use anyhow::Result;
use cartwright::compile::Rom;
use cartwright::profile::{LineCycles, Profile};
use serde::Serialize;

use crate::source_lines::SourceLines;
use crate::table::Table;
use crate::ui;

/// The tables leave cheaper rows to `--json`.
const ROWS_SHOWN: usize = 25;

/// The native code of one script.
#[derive(Serialize)]
pub struct NativeScript {
    name: String,
    source: String,
    /// Of all its copies, if it is in several banks.
    bytes: usize,
    /// The lines of the script that it was made from.
    lines: Vec<String>,
}

pub fn native_scripts(rom: &Rom) -> Vec<NativeScript> {
    let mut scripts: Vec<NativeScript> = Vec::new();
    for routine in &rom.debug().native {
        let (name, source) = (routine.name.clone(), routine.source.to_string());
        let known = scripts
            .iter()
            .position(|it| (&it.name, &it.source) == (&name, &source));
        let index = known.unwrap_or(scripts.len());
        scripts.extend(known.is_none().then_some(NativeScript {
            name,
            source,
            bytes: 0,
            lines: Vec::new(),
        }));
        let script = &mut scripts[index];
        for instruction in &routine.instructions {
            let line = format!("{}:{}", instruction.source.file, instruction.source.line);
            script.bytes += usize::from(instruction.len);
            if !script.lines.contains(&line) {
                script.lines.push(line);
            }
        }
    }
    scripts.sort_by_key(|script| std::cmp::Reverse(script.bytes));
    scripts
}

pub fn print_native(rom: &Rom, scripts: &[NativeScript]) -> Result<()> {
    let mut table = Table::new("<>><");
    table.row(&[&"Script", &"Bytes", &"Lines"]);
    for script in scripts.iter().take(ROWS_SHOWN) {
        table.row(&[
            &script.name,
            &script.bytes,
            &script.lines.len(),
            &script.source,
        ]);
    }
    note_hidden(&mut table, scripts.len());
    match scripts {
        [] => ui::print("\nNo native code: every script is bytecode")?,
        _ => ui::print(format_args!("\nNative code\n{table}"))?,
    }
    if rom.debug().is_cramped {
        ui::print("  Some busy code stays bytecode, as the cartridge has no room for more.")?;
    }
    Ok(())
}

fn note_hidden(table: &mut Table, rows: usize) {
    if let Some(hidden @ 1..) = rows.checked_sub(ROWS_SHOWN) {
        table.row(&[&format!("and {hidden} more; see --json")]);
    }
}

/// A line's script, how it ran, and its place and text.
fn describe(row: &LineCycles, lines: &mut SourceLines) -> [String; 3] {
    let code = match row.native {
        _ if row.source.is_none() => "",
        0.0 => "bytecode",
        1.0 => "native",
        _ => "mixed",
    };
    let place = row
        .source
        .as_ref()
        .and_then(|source| source.rsplit_once(':'));
    let quote = place.map(|(file, line)| lines.quote_line(file, line.parse().unwrap_or(0)));
    [row.name.clone(), code.to_owned(), quote.unwrap_or_default()]
}

pub fn print_run(run: &Profile, lines: &mut SourceLines) -> Result<()> {
    let (cycles, sprites) = (run.cycles, run.sprites_on_a_line);
    let against = |limit: u32, frame| format!("of {limit}, in frame {frame}");
    let worst = against(run.cycle_limit, cycles.worst_frame);
    let crowded = against(8, sprites.frame);
    let mut summary = Table::new("<><");
    summary
        .row(&[&"Mean cycles", &cycles.mean.round()])
        .row(&[&"Worst cycles", &cycles.worst, &worst])
        .row(&[&"Lag frames", &run.lag_frames])
        .row(&[&"Most sprites on a line", &sprites.most, &crowded])
        .row(&[&"Dropped spawns", &run.dropped_spawns]);
    if let Some(cells) = run.changed_cells {
        let room = against(cells.max.into(), cells.peak.frame);
        summary.row(&[&"Changed cells", &cells.peak.most, &room]);
        let advice = ["", "raise `changed_cells`"][usize::from(cells.dropped > 0)];
        summary.row(&[&"Dropped changes", &cells.dropped, &advice]);
    }

    let mut pools = Table::new("<>>>");
    pools.row(&[&"Pool", &"Peak", &"Max", &"In frame"]);
    for pool in &run.pools {
        pools.row(&[&pool.kind, &pool.peak.most, &pool.max, &pool.peak.frame]);
    }

    let mut scripts = Table::new("<>>><");
    scripts.row(&[&"Cycles by script", &"Mean", &"Worst", &"In frame"]);
    for script in run.scripts.iter().take(ROWS_SHOWN) {
        let (cycles, source) = (script.cycles, script.source.as_deref().unwrap_or(""));
        let mean = format!("{:.1}", cycles.mean);
        scripts.row(&[
            &script.name,
            &mean,
            &cycles.worst,
            &cycles.worst_frame,
            &source,
        ]);
    }
    note_hidden(&mut scripts, run.scripts.len());

    let mut by_line = Table::new("<<>>><<");
    by_line.row(&[
        &"Cycles by line",
        &"Scene",
        &"Mean",
        &"Worst",
        &"In frame",
        &"Code",
    ]);
    for row in run.lines.iter().take(ROWS_SHOWN) {
        let ([name, code, quote], cycles) = (describe(row, lines), row.cycles);
        let mean = format!("{:.1}", cycles.mean);
        by_line.row(&[
            &name,
            &row.scene,
            &mean,
            &cycles.worst,
            &cycles.worst_frame,
            &code,
            &quote,
        ]);
    }
    note_hidden(&mut by_line, run.lines.len());
    let (frames, loading) = (run.frames, run.loading_frames);
    ui::print(format_args!(
        "\nRun of {frames} frames; cycles leave out the {loading} that load a scene\n\
         {summary}\n\n{pools}\n\n{scripts}\n\n{by_line}"
    ))
}

/// One frame of a run.
#[derive(Serialize)]
pub struct Breakdown {
    pub frame: usize,
    pub cycles: u32,
    pub lines: Vec<LineCycles>,
}

pub fn print_frame(frame: &Breakdown, lines: &mut SourceLines) -> Result<()> {
    let mut table = Table::new("<><<");
    table.row(&[&"Cycles by line", &"Cycles", &"Code"]);
    for row in &frame.lines {
        let [name, code, quote] = describe(row, lines);
        table.row(&[&name, &row.cycles.worst, &code, &quote]);
    }
    let scene = frame.lines.first().map_or("", |row| &row.scene);
    ui::print(format_args!(
        "\nFrame {}, in scene {scene}: {} cycles\n{table}",
        frame.frame, frame.cycles
    ))
}
