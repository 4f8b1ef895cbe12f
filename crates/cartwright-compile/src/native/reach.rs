//! How much of a game becomes native code.

use super::heat::Thermometer;
use crate::ir::Program;
use cartwright_script::Game;

/// Code that runs less often than this in a frame stays bytecode, however much ROM is left.
const LEAST_HEAT: f64 = 1.0 / 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reach {
    /// How often a statement must run in a frame.
    pub(super) least_heat: f64,
    /// Whether the busiest statements may be copied, as when a short loop is written out.
    pub(super) may_copy: bool,
}

impl Reach {
    /// Every statement, however cold, for tests.
    pub const TOTAL: Reach = Reach {
        least_heat: 0.0,
        may_copy: true,
    };
    /// All that is hot.
    pub const FULL: Reach = Reach {
        least_heat: LEAST_HEAT,
        may_copy: true,
    };

    /// What takes each share of the hot code, the hottest first, and copies none.
    pub fn of_shares(game: &Game, program: &Program, shares: &[f64]) -> Vec<Reach> {
        let thermometer = Thermometer::new(game, program);
        let mut hot: Vec<(f64, usize)> = Vec::new();
        for unit in program.ids() {
            let (body, heat) = (&program[unit].body, thermometer.units[unit.0]);
            thermometer.walk(body, heat, &mut |statement, heat| {
                let mut size = 1;
                statement.visit(&mut |_| size += 1);
                hot.push((thermometer.of(statement, heat), size));
            });
        }
        hot.retain(|&(heat, _)| heat >= LEAST_HEAT);
        hot.sort_by(|a, b| b.0.total_cmp(&a.0));
        let whole = hot.iter().map(|&(_, size)| size).sum::<usize>() as f64;
        let reach = |share: &f64| {
            let mut room = share * whole;
            let first_left_out = hot.iter().find(|&&(_, size)| {
                room -= size as f64;
                room < 0.0
            });
            Reach {
                least_heat: first_left_out.map_or(LEAST_HEAT, |&(heat, _)| heat.next_up()),
                may_copy: false,
            }
        };
        shares.iter().map(reach).collect()
    }
}
