//! What changes in a world as its scene runs.

use crate::program::Program;
use cartwright_script::model::World as Map;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Terrain {
    pub camera: [i64; 2],
    pub slide_goal: [i64; 2],
    /// 0 unless the camera is sliding.
    pub slide_speed: i64,
    /// Each changed cell's column and row, and its value.
    pub changes: Vec<([i64; 2], u8)>,
    pub dropped_changes: u8,
    /// One for each of the scene's sleepers.
    pub beds: Vec<Bed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bed {
    /// Whether the camera was near in the last frame.
    pub is_near: bool,
    /// It wakes as soon as its pool has room.
    pub is_due: bool,
    /// The id that it woke with, until it goes back to sleep.
    pub woken: Option<u64>,
}

impl Terrain {
    /// The value at a column and row, if the world has such a cell.
    pub fn value(&self, map: &Map, cell @ [column, row]: [i64; 2]) -> Option<u8> {
        let column = Some(column as usize).filter(|&column| column < map.columns)?;
        let own = map.cells.get(row as usize * map.columns + column)?;
        let changed = self.changes.iter().find(|(at, _)| *at == cell);
        Some(changed.map_or(*own, |&(_, value)| value))
    }

    pub fn write(&self, words: &mut Vec<i64>) {
        // No `..`: a new field must fail to compile until it is saved too.
        let Terrain {
            camera,
            slide_goal,
            slide_speed,
            changes,
            dropped_changes,
            beds,
        } = self;
        words.extend(camera.iter().chain(slide_goal));
        words.extend([*slide_speed, (*dropped_changes).into(), beds.len() as i64]);
        for bed in beds {
            let woken = bed.woken.map_or(0, |id| id as i64 + 1);
            words.push(woken << 2 | i64::from(bed.is_due) << 1 | i64::from(bed.is_near));
        }
        words.push(changes.len() as i64);
        words.extend(
            changes
                .iter()
                .flat_map(|&([x, y], value)| [x, y, value.into()]),
        );
    }

    pub fn read(mut next: impl FnMut() -> i64) -> Terrain {
        let bed = |word: i64| Bed {
            is_near: word & 1 != 0,
            is_due: word & 2 != 0,
            woken: (word as u64 >> 2).checked_sub(1),
        };
        Terrain {
            camera: [next(), next()],
            slide_goal: [next(), next()],
            slide_speed: next(),
            dropped_changes: next() as u8,
            beds: (0..next()).map(|_| bed(next())).collect(),
            changes: (0..next())
                .map(|_| ([next(), next()], next() as u8))
                .collect(),
        }
    }
}

impl Program {
    pub fn map(&self, scene: usize) -> Option<&Map> {
        self.scenes[scene].map.as_deref()
    }
}
