use anyhow::Result;
use cartwright::compile::location;

use super::GameArg;
use crate::source_lines::SourceLines;
use crate::table::Table;
use crate::ui;

/// Print the bytecode and native code with their source lines, and the names of RAM
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cartwright disasm | less
  cartwright disasm game.json")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.game.project()?;
    let rom = ui::compile(&project, &project.load()?)?;
    let is_banked = !rom.budget().banks.is_empty();
    let mut lines = SourceLines::new(&project);
    let bytecode = rom.debug().scripts.iter().map(|script| (script, ""));
    let native = rom.debug().native.iter().map(|script| (script, ", native"));
    for (script, form) in bytecode.chain(native) {
        ui::print(format_args!("{}{form}:", script.name))?;
        let mut last_quote = String::new();
        for instruction in &script.instructions {
            let quote = lines.quote(&instruction.source);
            if quote != last_quote && !quote.is_empty() {
                ui::print(format_args!("  ; {quote}"))?;
                last_quote = quote;
            }
            let bank = is_banked.then_some(instruction.bank.into());
            let (place, name) = (location(bank, instruction.address), instruction.name);
            let line = format!("  {place}  {name:<16} {}", instruction.operands);
            ui::print(line.trim_end())?;
        }
        ui::print("")?;
    }

    let mut blocks: Vec<_> = rom.debug().ram.iter().collect();
    blocks.sort_by_key(|block| block.address);
    let mut table = Table::new("<><<");
    for block in blocks {
        let address = format!("${:04X}", block.address);
        table.row(&[&address, &block.len, &block.name, &block.about]);
    }
    ui::print(format_args!("RAM:\n{table}"))
}
