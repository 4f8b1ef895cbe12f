//! The tables of bounce, volley and sift.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Tables, column_of, field, list, number, pair};

/// What every field named `key` holds, at any depth, with lists in their order.
fn find<'a>(value: &'a Value, key: &str) -> Vec<&'a Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| find(item, key)).collect(),
        Value::Object(fields) => {
            let inner = fields.values().flat_map(|field| find(field, key));
            fields.get(key).into_iter().chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

/// The number at `pointer` in each of the first `N` fields named `key`.
fn constants<const N: usize>(value: &Value, key: &str, pointer: &str) -> Result<[i64; N]> {
    let found = find(value, key)
        .into_iter()
        .take(N)
        .map(|it| number(it, pointer));
    let found = found.collect::<Result<Vec<_>>>()?.try_into().ok();
    found.with_context(|| format!("there are not {N} of `{key}`"))
}

fn numbers(value: &Value, pointer: &str) -> Result<Vec<i64>> {
    list(value, pointer)?
        .iter()
        .map(|item| number(item, ""))
        .collect()
}

impl Tables {
    /// The closed room keeps the positions from ever saturating.
    pub fn bounce(game: &Value) -> Result<Tables> {
        let (scripts, solid) = (field(game, "/scripts")?, numbers(game, "/tables/solid")?);
        let ([gravity], [max_fall]) = (
            constants(scripts, "min", "/0/add/1")?,
            constants(scripts, "min", "/1")?,
        );
        let row = |ball: &Value| {
            let (x, y) = pair(ball, "/at")?;
            let given = |name: &str| number(ball, &format!("/with/{name}"));
            ensure!(
                [given("px")?, given("py")?] == [x << 8, y << 8],
                "a ball must start on a whole pixel"
            );
            let (vx, jump) = (given("vx")?, given("jump")?);
            Ok([x, y - 1, vx, vx >> 8, jump, jump >> 8])
        };
        let balls = list(game, "/scenes/0/objects")?
            .iter()
            .map(row)
            .collect::<Result<Vec<_>>>()?;
        let is_border = |cell: usize| cell < 16 || cell + 16 >= solid.len() || (cell + 1) % 16 < 2;
        ensure!(
            (0..solid.len()).all(|cell| solid[cell] != 0 || !is_border(cell)),
            "the room must be closed"
        );
        ensure!(balls.len() <= 16, "only 16 balls fit in zero page");
        ensure!(
            (1..256).contains(&gravity),
            "gravity must be under a pixel a frame"
        );
        let mut tables = Tables {
            constants: vec![
                ("BALLS", balls.len() as i64),
                ("GRAVITY", gravity),
                ("MAX_FALL", max_fall),
            ],
            columns: vec![
                column_of(),
                ("solid", solid.iter().map(|&cell| cell as u8).collect()),
            ],
        };
        tables.add_columns(
            "home_x home_y home_vx_lo home_vx_hi jump_lo jump_hi",
            &balls,
        );
        Ok(tables)
    }

    /// The sine table gets a quarter turn more, so that the cosine needs no wrapping.
    pub fn volley(game: &Value) -> Result<Tables> {
        let (player, gun) = (
            field(game, "/scenes/0/objects/0")?,
            field(game, "/scenes/0/objects/1")?,
        );
        let [west, east, north, south] = constants(player, "eq", "/1")?;
        let [_, spread, turn] = constants(gun, "bit_and", "/0/add/1")?;
        let ([left, top, reach], [right, bottom]) =
            (constants(gun, "lt", "/1")?, constants(gun, "ge", "/1")?);
        let (sine, bullets) = (
            numbers(game, "/tables/sine")?,
            number(game, "/kinds/bullet/max")?,
        );
        let margin = left.min(top - 1).min(256 - right).min(256 - bottom);
        ensure!(sine.len() == 64, "a turn must have 64 angles");
        ensure!(bullets <= 32, "only 32 bullets fit in zero page");
        ensure!(
            sine.iter().all(|step| step.abs() >> 8 < margin),
            "a bullet could jump off the screen"
        );
        let ((gun_x, gun_y), (x, y)) = (pair(gun, "/at")?, pair(player, "/at")?);
        let constants = vec![
            ("BULLETS", bullets),
            ("FAN", number(gun, "/actions/0/loop/0/repeat/times")?),
            ("PERIOD", number(gun, "/actions/0/loop/2/wait_frames")?),
            ("SPREAD", spread),
            ("TURN", turn),
            ("ANGLES", 64),
            ("REACH", reach),
            ("GUN_X", gun_x),
            ("GUN_Y", gun_y - 1),
            ("LEFT", left),
            ("RIGHT", right),
            ("TOP", top - 1),
            ("BOTTOM", bottom - 1),
            ("PLAYER_X", x),
            ("PLAYER_Y", y - 1),
            ("PLAYER_DX", number(player, "/with/dx")? & 0xFF),
            ("PLAYER_DY", number(player, "/with/dy")? & 0xFF),
            ("WEST", west),
            ("EAST", east),
            ("NORTH", north - 1),
            ("SOUTH", south - 1),
        ];
        let mut tables = Tables {
            constants,
            ..Tables::default()
        };
        let steps: Vec<_> = sine
            .iter()
            .chain(&sine[..16])
            .map(|&step| [step, step >> 8])
            .collect();
        tables.add_columns("sine_lo sine_hi", &steps);
        Ok(tables)
    }

    /// The two multipliers are written into the programs as shifts.
    pub fn sift(game: &Value) -> Result<Tables> {
        let scenes = field(game, "/scenes")?;
        ensure!(
            constants(scenes, "mul", "/1")? == [5, 33, 33],
            "the multipliers have changed"
        );
        let len = |array: &str| number(game, &format!("/arrays/{array}/len"));
        let [increment] = constants(scenes, "bit_and", "/0/add/1")?;
        let constants = vec![
            ("KEYS", len("keys")?),
            ("WIDTH", len("above")?),
            ("CELLS", len("cells")? - len("above")?),
            ("SEED", number(game, "/vars/noise/init")?),
            ("INCREMENT", increment),
        ];
        Ok(Tables {
            constants,
            ..Tables::default()
        })
    }
}
