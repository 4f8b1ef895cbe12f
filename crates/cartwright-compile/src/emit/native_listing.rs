//! The listing of the native code, for `disasm` and the profiler.

use super::{Emitter, native::label, spelling::Spelt};
use crate::{
    address::RoutineId,
    board::BANK_BYTES,
    rom::{Instruction, ScriptListing},
};
use std::collections::HashMap;

impl Emitter<'_> {
    /// Every copy of every routine. `labels` has the address and the PRG offset of each label.
    pub(crate) fn native_listing(
        &self,
        labels: &HashMap<&str, (u16, u32)>,
        banks: usize,
    ) -> Vec<ScriptListing> {
        let prefixes = [String::new()]
            .into_iter()
            .chain((0..banks).map(|bank| format!("bank{bank}_")));
        let prefixes: Vec<String> = prefixes.collect();
        let copies = self
            .arrangements
            .keys()
            .flat_map(|&id| prefixes.iter().map(move |prefix| (id, prefix)));
        let listing = |(id, prefix): (RoutineId, &String)| {
            let (site, mut instructions) = (self.site(id), Vec::new());
            for block in &self.arrangements[&id].blocks {
                let spelt = self.spelt(block, site);
                let Some(&(mut address, mut offset)) =
                    labels.get(&*format!("{prefix}{}", label(id, block.block)))
                else {
                    // A label at the very end of a bank is in none.
                    spelt.is_empty().then_some(())?;
                    continue;
                };
                for (Spelt { name, operand, len }, source) in spelt {
                    let target = labels
                        .get(&*format!("{prefix}{operand}"))
                        .filter(|_| operand.starts_with("native_"));
                    let operands = match target {
                        Some((address, _)) => format!("${address:04X}"),
                        None => ["z:", "a:", "game::"]
                            .iter()
                            .fold(operand, |text, noise| text.replacen(noise, "", 1)),
                    };
                    let bank = (offset as usize / BANK_BYTES) as u8;
                    instructions.push(Instruction {
                        bank,
                        address,
                        offset,
                        len: len as u16,
                        name,
                        operands,
                        source: source.clone(),
                    });
                    (address, offset) = (address.wrapping_add(len as u16), offset + len as u32);
                }
            }
            let unit = &self.build.program[site.routine.unit];
            (!instructions.is_empty()).then(|| ScriptListing {
                name: unit.name.clone(),
                source: unit.source.clone(),
                instructions,
            })
        };
        copies.filter_map(listing).collect()
    }
}
