//! The tables of swarm and siege.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{COLUMN_WIDTH, Tables, column_of, field, list, number, pair};

impl Tables {
    /// Uses 8.8 steps. From a half-pixel start, the error of 255 steps stays in the pixel.
    pub fn swarm(game: &Value) -> Result<Tables> {
        let (mut bees, mut steps) = (Vec::new(), Vec::new());
        for bee in list(game, "/scenes/0/objects")? {
            let (x, y) = pair(bee, "/at")?;
            let path = legs((x, y), list(bee, "/actions/0/loop")?)?;
            let drift = |axis: usize| path.iter().map(|leg| leg[axis]).sum::<i64>();
            ensure!(drift(0) == 0 && drift(1) == 0, "a patrol must be closed");
            let first = steps.len();
            bees.push([x, y - 1, first as i64]);
            for (index, &[dx, dy, frames]) in path.iter().enumerate() {
                let step = |d: i64| (256.0 * d as f64 / frames as f64).round_ties_even() as i64;
                let (sx, sy) = (step(dx), step(dy));
                let next = first + (index + 1) % path.len();
                steps.push([sx, sx >> 8, sy, sy >> 8, frames, next as i64]);
            }
        }
        ensure!(bees.len() == 64, "there must be 64 bees");
        ensure!(steps.len() <= 256, "there may be at most 256 legs");
        let mut tables = Tables::default();
        tables.constants.push(("BEES", 64));
        let names = "leg_dx_lo leg_dx_hi leg_dy_lo leg_dy_hi leg_frames leg_next";
        tables.add_columns(names, &steps);
        tables.add_columns("home_x home_y first_leg", &bees);
        Ok(tables)
    }

    /// Uses whole-pixel steps. Each tower owns one shot, which is gone before it fires again.
    pub fn siege(game: &Value) -> Result<Tables> {
        let objects = list(game, "/scenes/0/objects")?;
        let (gate, towers) = objects.split_first().context("there is no gate")?;
        let towers: Vec<_> = towers.iter().map(tower_row).collect::<Result<_>>()?;
        let period = number(gate, "/actions/0/loop/1/wait_frames")?;
        let spawn = field(gate, "/actions/0/loop/0/spawn")?;
        let start = pair(spawn, "/at")?;
        let path = whole_steps(start, list(spawn, "/actions/0/parallel/0/sequence")?)?;
        let fall = field(spawn, "/actions/0/parallel/1/loop/2/if/then/0")?;
        let walkers = number(game, "/kinds/walker/max")?;
        let (walker_w, walker_h) = pair(game, "/kinds/walker/hitbox")?;
        let (shot_w, shot_h) = pair(game, "/kinds/shot/hitbox")?;
        let (reach_x, reach_y) = (walker_w + shot_w - 1, walker_h + shot_h - 1);

        let tower_count = towers.len() as i64;
        let shots = number(game, "/kinds/shot/max")?;
        let lifetime = path.iter().map(|leg| leg[2]).sum::<i64>() + 1;
        ensure!(tower_count <= shots, "every tower needs its own shot");
        ensure!(tower_count + walkers <= 64, "there are only 64 sprites");
        ensure!(lifetime < walkers * period, "the walkers' pool may fill");
        ensure!(reach_x <= COLUMN_WIDTH + 1, "a shot spans three columns");

        let constants = vec![
            ("WALKERS", walkers),
            ("TOWERS", tower_count),
            ("LEGS", path.len() as i64),
            ("GATE_X", start.0),
            ("GATE_Y", start.1 - 1),
            ("GATE_PERIOD", period),
            ("WALKER_HP", number(game, "/kinds/walker/attrs/hp/init")?),
            ("REWARD", number(fall, "/trigger_state_change/add/value")?),
            ("SHOT_W", shot_w),
            ("SHOT_H", shot_h),
            ("REACH_X", reach_x),
            ("REACH_Y", reach_y),
            ("COLUMNS", 256 / COLUMN_WIDTH),
        ];
        let columns = vec![column_of()];
        let mut tables = Tables { constants, columns };
        let names = "tower_x tower_y tower_delay tower_rest shot_dx shot_dy shot_life";
        tables.add_columns(names, &towers);
        tables.add_columns("leg_dx leg_dy leg_frames", &path);
        Ok(tables)
    }
}

fn tower_row(tower: &Value) -> Result<[i64; 7]> {
    let (x, y) = pair(tower, "/at")?;
    let flight = whole_steps((x, y), list(tower, "/actions/1/loop/0/spawn/actions")?)?;
    let &[[dx, dy, frames]] = flight.as_slice() else {
        anyhow::bail!("a shot must make one move");
    };
    let delay = number(tower, "/actions/0/wait_frames")?;
    let rest = number(tower, "/actions/1/loop/1/wait_frames")? - frames - 1;
    ensure!((1..256).contains(&rest), "a shot outlives the reload");
    let ends = [x, y, x + dx * frames, y + dy * frames];
    let inside = ends.iter().all(|end| (16..240).contains(end));
    ensure!(inside, "shots must stay clear of the screen's edges");
    Ok([x, y - 1, delay + 1, rest, dx, dy, frames + 1])
}

/// The `[dx, dy, frames]` of each move or wait.
fn legs(mut at: (i64, i64), actions: &[Value]) -> Result<Vec<[i64; 3]>> {
    let mut legs = Vec::new();
    for action in actions {
        if let Some(step) = action.get("move_to") {
            let to = (number(step, "/x")?, number(step, "/y")?);
            legs.push([to.0 - at.0, to.1 - at.1, number(step, "/frames")?]);
            at = to;
        } else if action.get("wait_frames").is_some() {
            legs.push([0, 0, number(action, "/wait_frames")?]);
        }
    }
    let timed = legs.iter().all(|leg| (1..256).contains(&leg[2]));
    ensure!(timed, "legs must last 1 to 255 frames");
    Ok(legs)
}

/// The `[x step, y step, frames]` of each leg of a path that moves by whole pixels.
fn whole_steps(at: (i64, i64), actions: &[Value]) -> Result<Vec<[i64; 3]>> {
    let divide = |[dx, dy, frames]: [i64; 3]| {
        let even = dx % frames == 0 && dy % frames == 0;
        ensure!(even, "moves must divide evenly");
        Ok([dx / frames, dy / frames, frames])
    };
    legs(at, actions)?.into_iter().map(divide).collect()
}
