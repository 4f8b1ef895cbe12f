//! Gives the temporaries bytes of zero page that the interpreter is not using, so that native
//! code takes no RAM of its own.

use super::{
    graph::Graph,
    instr::Operand,
    liveness::{Live, Liveness, MOST_TEMPS, temp_bit},
};
use crate::address::{Address, Register};
use cartwright_runtime::constants::SCRATCH_BYTES;

/// No value outlives a statement in any of these.
const FREE: [(Register, usize); 5] = [
    (Register::Scratch, SCRATCH_BYTES),
    (Register::Left, 3),
    (Register::Source, 2),
    (Register::Arg, 1),
    (Register::Pc, 1),
];

/// Fails with the index of the source of a statement that needs too many.
pub(super) fn allocate(graph: &mut Graph) -> Result<(), usize> {
    let free = FREE
        .iter()
        .flat_map(|&(register, len)| (0..len).map(move |byte| Address::from(register).plus(byte)));
    let (free, liveness): (Vec<Address>, _) = (free.collect(), Liveness::new(graph));
    // Statements number their temporaries afresh, so each is given its bytes by itself.
    let mut clashes = std::collections::BTreeMap::<usize, [Live; MOST_TEMPS]>::new();
    for &block in &graph.order {
        for (instr, after) in graph[block]
            .instrs
            .iter()
            .zip(liveness.through(graph, block))
        {
            if let Operand::Temp(temp) = instr.operand {
                let clashes = clashes.entry(instr.source).or_insert([0; MOST_TEMPS]);
                clashes[usize::from(temp)] |=
                    temp_bit(temp) | if instr.effects().stores { after } else { 0 };
            }
        }
    }
    let mut homes = std::collections::BTreeMap::new();
    for (source, clashes) in clashes {
        let used = (0..MOST_TEMPS as u8).filter(|&temp| clashes[usize::from(temp)] != 0);
        let mut placed: Vec<(u8, Address)> = Vec::new();
        for temp in used {
            let clash = |a: u8, b: u8| clashes[usize::from(a)] & temp_bit(b) != 0;
            let is_free = |home: &&Address| {
                !placed
                    .iter()
                    .any(|(other, at)| at == *home && (clash(temp, *other) || clash(*other, temp)))
            };
            placed.push((temp, *free.iter().find(is_free).ok_or(source)?));
        }
        homes.extend(
            placed
                .into_iter()
                .map(|(temp, home)| ((source, temp), home)),
        );
    }
    for block in graph.order.clone() {
        for instr in &mut graph[block].instrs {
            if let Operand::Temp(temp) = instr.operand {
                instr.operand = homes[&(instr.source, temp)].into();
            }
        }
    }
    Ok(())
}
