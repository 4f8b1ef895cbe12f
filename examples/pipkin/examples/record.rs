//! Searches the simulator for ways to win, and writes them to `emu-tests/`: `cargo run -p pipkin --example record`.

use cartwright_script::{Buttons, Status};
use cartwright_sim::{Error, Object, Simulator};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};
use std::fmt::Write;

/// How long each choice of buttons is held.
const FRAMES: usize = 6;
/// The values of the cells that the way leads round, and of the door.
const WALLS: [u8; 4] = [1, 4, 5, 6];
const DOOR: u8 = 9;

type Cell = [u16; 2];

fn hero(simulator: &Simulator) -> Object<'_> {
    let player = simulator.var_target("player").ok().flatten();
    player.expect("every level has a hero")
}

/// How many cells each open cell is from the door, or else from the boss.
fn distances(level: &Simulator) -> Result<HashMap<Cell, i32>, Error> {
    let cells = || (0..40).flat_map(|row| (0..160).map(move |column| [column, row]));
    let value = |cell: Cell| level.cell_at(cell.map(|side| side * 16));
    let boss = level
        .objects_of("stag")?
        .next()
        .map(|boss| boss.world_position().map(|side| side / 16));
    let goal = boss
        .or(cells().find(|&cell| value(cell) == DOOR))
        .expect("it has an end");
    let open: HashSet<Cell> = cells()
        .filter(|&cell| !WALLS.contains(&value(cell)))
        .collect();
    // Past its edges a level reads as open, so the search keeps to what has a floor somewhere in its row and column.
    let [wide, tall] = [0, 1].map(|axis| {
        cells()
            .filter(|&cell| value(cell) != 0)
            .map(|cell| cell[axis])
            .max()
    });
    let (mut found, mut queue) = (HashMap::from([(goal, 0)]), VecDeque::from([goal]));
    while let Some(cell @ [x, y]) = queue.pop_front() {
        for next in [
            [x + 1, y],
            [x, y + 1],
            [x.saturating_sub(1), y],
            [x, y.saturating_sub(1)],
        ] {
            let is_inside = Some(next[0]) <= wide && Some(next[1]) <= tall;
            if is_inside && open.contains(&next) && !found.contains_key(&next) {
                found.insert(next, found[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    Ok(found)
}

/// Less is better. `None` if the hero has been hurt or is falling out of the level.
fn cost(state: &Simulator, distances: &HashMap<Cell, i32>) -> Result<Option<i32>, Error> {
    let at = hero(state).world_position();
    let distance = distances
        .get(&[(at[0] + 6) / 16, (at[1] + 8) / 16])
        .copied();
    let distance = distance.filter(|_| state.var("hearts").is_ok_and(|hearts| hearts == 3));
    Ok(match state.objects_of("stag")?.next() {
        Some(boss) if state.var("in_arena")? != 0 => {
            let apart = i32::from(boss.world_position()[0].abs_diff(at[0]));
            let health = boss.attr("health")?;
            distance.map(|_| 100 * health + apart / 16 - 1000)
        }
        _ => distance,
    })
}

/// The buttons that finish a level unhurt, and the state after them.
fn finish(start: Simulator, pace: Buttons) -> Result<(Vec<Buttons>, Simulator), Error> {
    let (scene, distances) = (start.scene().to_owned(), distances(&start)?);
    let ways = [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE].map(|way| way | pace);
    let choices = [ways, ways.map(|way| way | Buttons::A)].concat();
    // Each state, with the one before it and what was held since.
    let mut states = vec![(start, 0, Buttons::NONE)];
    let (mut open, mut seen) = (BinaryHeap::from([(Reverse(0), 0)]), HashSet::new());
    while let Some((_, from)) = open.pop() {
        for &held in &choices {
            let mut state = states[from].0.clone();
            (0..FRAMES).try_for_each(|_| state.step([held, Buttons::NONE]))?;
            if state.scene() != scene && state.var("hearts")? == 3 {
                let trail = std::iter::successors(Some(from), |&at| Some(states[at].1));
                let mut path: Vec<_> = trail
                    .take_while(|&at| at != 0)
                    .map(|at| states[at].2)
                    .collect();
                path.reverse();
                path.push(held);
                return Ok((path, state));
            }
            if state.scene() != scene {
                continue;
            }
            let Some(cost) = cost(&state, &distances)? else {
                continue;
            };
            let (at, vy) = (hero(&state).world_position(), hero(&state).attr("vy")?);
            if seen.insert((
                at.map(|side| side / 6),
                vy / 512,
                cost,
                state.frame() / 6 * u64::from(cost <= 0),
                state.frame() / 90,
            )) {
                let score = 3 * FRAMES as i64 * i64::from(cost) + state.frame() as i64;
                open.push((Reverse(score), states.len()));
                states.push((state, from, held));
            }
        }
    }
    panic!("there is no way through `{scene}`");
}

fn record(settings: &str, pace: Buttons) -> Result<String, Error> {
    let mut text = format!(
        "# A win without a scratch, from `examples/record.rs`.\n{settings}wait 20\npress start\n"
    );
    let mut state = Simulator::new(&pipkin::game())?;
    state.run(20)?;
    state.step([Buttons::START, Buttons::NONE])?;
    // A press is a frame down and a frame up.
    state.run(1)?;
    while state.status() == Status::Playing {
        let shown = state.frame();
        while state.scene() == "card" {
            state.run(1)?;
        }
        _ = writeln!(text, "wait {}", state.frame() - shown);
        let (scene, path) = (state.scene().to_owned(), finish(state, pace)?);
        let runs: Vec<_> = path.0.chunk_by(|a, b| a == b).collect();
        _ = writeln!(text, "expect scene == {scene}");
        for (index, run) in runs.iter().enumerate() {
            let names = [
                (Buttons::LEFT, "left"),
                (Buttons::RIGHT, "right"),
                (Buttons::A, "a"),
                (Buttons::B, "b"),
            ];
            let held: Vec<_> = names
                .iter()
                .filter(|it| run[0].intersects(it.0))
                .map(|it| it.1)
                .collect();
            _ = match held[..] {
                [] => writeln!(text, "wait {}", run.len() * FRAMES),
                _ => writeln!(text, "hold {} {}", held.join("+"), run.len() * FRAMES),
            };
            if let Some(quarter) = (1..4).find(|quarter| index == runs.len() * quarter / 4) {
                _ = writeln!(text, "capture {scene}-{quarter}");
            }
        }
        state = path.1;
    }
    let (score, lives) = (state.var("score")?, state.var("lives")?);
    Ok(text
        + &format!(
            "wait 20\ncapture won\nexpect status == won\nexpect lives == {lives}\nexpect best == {score}\n"
        ))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    std::fs::write("emu-tests/win-running.rec", record("long\n", Buttons::B)?)?;
    std::fs::write(
        "emu-tests/win-walking-pal.rec",
        record("long\nregion pal\n", Buttons::NONE)?,
    )?;
    Ok(())
}
