//! How large the assembler makes each chunk, and the text that is in none.

use super::{
    chunk::{Chunks, Segment},
    files::SIZE_PREFIX,
    placement::Placement,
};
use cc65_sys::DebugFile;
use std::collections::{BTreeMap, HashMap};

pub(crate) struct Sizes {
    pub chunks: Vec<usize>,
    /// What is in the fixed bank whatever the placement, bytecode apart.
    pub fixed: BTreeMap<Segment, usize>,
}

fn chunk_sizes(chunks: &Chunks, value: impl Fn(&str) -> usize) -> Vec<usize> {
    let measured = |label| value(&format!("{SIZE_PREFIX}{label}"));
    let sizes = (chunks.all.iter()).map(|it| it.size.unwrap_or_else(|| measured(&it.label)));
    sizes.collect()
}

impl Sizes {
    /// A source that includes `main.s` and then reports, as warnings, what `measured` wants. It is
    /// never linked, so nothing can overflow.
    pub fn measuring_source(chunks: &Chunks) -> String {
        let report =
            |name: &str, value: &str| format!(".warning .sprintf(\"{name} %d\", {value})\n");
        let names = Segment::ALL.map(|(_, name, _)| name);
        let starts = names.map(|name| format!(".segment \"{name}\"\nSTART_OF_{name}:\n"));
        let ends = names.map(|name| {
            format!(".segment \"{name}\"\n") + &report(name, &format!("* - START_OF_{name}"))
        });
        let unknown = chunks.all.iter().filter(|chunk| chunk.size.is_none());
        let constants = unknown.map(|chunk| format!("{SIZE_PREFIX}{}", chunk.label));
        let sizes: String = constants.map(|name| report(&name, &name)).collect();
        format!(
            "{}.include \"main.s\"\n{}{sizes}",
            starts.concat(),
            ends.concat()
        )
    }

    pub fn measured(chunks: &Chunks, warnings: &[String]) -> Sizes {
        let values: HashMap<&str, usize> = (warnings.iter())
            .filter_map(|warning| {
                let (rest, value) = warning.rsplit_once(' ')?;
                Some((rest.rsplit(' ').next()?, value.parse().ok()?))
            })
            .collect();
        Sizes {
            chunks: chunk_sizes(chunks, |name| values[name]),
            fixed: Segment::ALL.map(|(it, name, _)| (it, values[name])).into(),
        }
    }

    pub fn linked(chunks: &Chunks, placement: &Placement, symbols: &DebugFile) -> Sizes {
        let sizes = chunk_sizes(chunks, |name| symbols.value(name).unwrap_or(0) as usize);
        debug_assert!((placement.fixed.iter()).all(|&it| chunks.all[it].least_size() <= sizes[it]));
        let whole = |name| symbols.segment(name).map_or(0, |it| it.size as usize);
        let mut fixed = BTreeMap::from(Segment::ALL.map(|(it, name, _)| (it, whole(name))));
        for &chunk in &placement.fixed {
            *fixed.entry(chunks.all[chunk].segment).or_default() -= sizes[chunk];
        }
        fixed.remove(&Segment::Bytecode);
        Sizes {
            chunks: sizes,
            fixed,
        }
    }
}
