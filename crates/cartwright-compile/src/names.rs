//! Assembler identifiers made from the author's names.

use cartwright_script::{Game, model::Named};
use std::collections::HashSet;

/// What ca65 would not take for a label.
const RESERVED: &str = "a f s x y z adc and asl bcc bcs beq bit bmi bne bpl brk bvc bvs clc cld \
    cli clv cmp cpx cpy dec dex dey eor inc inx iny jcc jcs jeq jmi jmp jne jpl jsr jvc jvs lda \
    ldx ldy lsr nop ora pha php pla plp rol ror rti rts sbc sec sed sei sta stx sty tax tay tsx \
    txa txs tya";
const LONGEST: usize = 48;

/// Hands out identifiers, each once.
#[derive(Clone, Default)]
pub(crate) struct Namespace(HashSet<String>);

impl Namespace {
    pub fn claim(&mut self, name: &str) -> String {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
        let mut stem: String = name.chars().take(LONGEST).map(plain).collect();
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert(0, '_');
        }
        if RESERVED
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(&stem))
        {
            stem.push('_');
        }
        let (mut identifier, mut number) = (stem.clone(), 1);
        while !self.0.insert(identifier.clone()) {
            number += 1;
            identifier = format!("{stem}_{number}");
        }
        identifier
    }

    fn claim_all<T>(&mut self, named: &Named<T>) -> Vec<String> {
        named.keys().map(|name| self.claim(name)).collect()
    }
}

/// The identifier of each declaration, by index. Those in RAM are in the scope `game`.
pub(crate) struct Names {
    /// The states, then the variables.
    pub globals: Vec<String>,
    /// Where each state's changes gather until the end of the frame.
    pub pending: Vec<String>,
    pub arrays: Vec<String>,
    pub grids: Vec<String>,
    pub attrs: Vec<Vec<String>>,
    pub kinds: Vec<String>,
    pub sheets: Vec<String>,
    pub tables: Vec<String>,
    /// Holds all of the above that are in RAM.
    pub ram: Namespace,
}

impl Names {
    pub fn new(game: &Game) -> Names {
        let mut ram = Namespace::default();
        let globals = [ram.claim_all(&game.state), ram.claim_all(&game.vars)].concat();
        let arrays = ram.claim_all(&game.arrays);
        let grids = ram.claim_all(&game.grids);
        let mut attrs = Vec::new();
        for (name, kind) in &game.kinds {
            let claim = |attr| ram.claim(&format!("{name}_{attr}"));
            attrs.push(kind.attrs.keys().map(claim).collect());
        }
        let pending = game
            .state
            .keys()
            .map(|name| ram.claim(&format!("{name}_next")))
            .collect();
        Names {
            globals,
            pending,
            arrays,
            grids,
            attrs,
            kinds: Namespace::default().claim_all(&game.kinds),
            sheets: Namespace::default().claim_all(&game.sheets),
            tables: Namespace::default().claim_all(&game.tables),
            ram,
        }
    }

    /// The constant that holds the engine's number for a kind.
    pub fn kind(&self, kind: usize) -> String {
        format!("KIND_{}", self.kinds[kind])
    }

    /// The constant that holds a sheet's first look.
    pub fn sheet(&self, sheet: usize) -> String {
        format!("SHEET_{}", self.sheets[sheet])
    }

    pub fn table(&self, table: usize) -> String {
        format!("TABLE_{}", self.tables[table])
    }
}

pub(crate) fn in_ram(identifier: &str) -> String {
    format!("game::{identifier}")
}

/// The index of a name that `Game::check` has found declared.
pub(crate) fn index_of<T>(named: &Named<T>, name: &str) -> usize {
    named.get_index_of(name).expect("the game has been checked")
}
