//! The five games that are written three ways: how to vary each, and how to tell that a baseline
//! computes what its scripts do.

use anyhow::{Context, Result, ensure};
use cartwright::script::{Reading, Snapshot};
use cartwright::sim::Simulator;
use serde_json::{Value, json};

use crate::baselines::Baseline;
use crate::console::{IDLE, MEASURED_FRAMES, boot_plain};
use crate::games::{self, Built};
use crate::tables::Tables;

const VARIED_DELAY: i64 = 3;
/// A baseline spends up to this many video frames waking the PPU.
const MOST_START_FRAMES: usize = 8;

/// A baseline's RAM, by the names of its variables.
struct Memory<'a> {
    baseline: &'a Baseline,
    ram: &'a [u8],
}

impl Memory<'_> {
    /// The assembly and the C may name a variable differently, with a space between the two.
    fn item(&self, names: &str, index: usize) -> i32 {
        let address = names
            .split(' ')
            .find_map(|name| self.baseline.symbols.value(&format!("_{name}")));
        self.ram[address.expect("the baseline has the variable") as usize + index].into()
    }

    fn word(&self, names: &str) -> i32 {
        self.item(names, 0) + 256 * self.item(names, 1)
    }

    /// The bytes of `columns`, object by object. A baseline keeps each y one less than the game does.
    fn objects(&self, count: usize, columns: &[&str]) -> Vec<Vec<i32>> {
        let byte =
            |name: &str, index| (self.item(name, index) + i32::from(name.ends_with("_y"))) & 0xFF;
        (0..count)
            .map(|index| columns.iter().map(|name| byte(name, index)).collect())
            .collect()
    }
}

fn integer(reading: &Reading) -> i32 {
    match reading {
        Reading::Int(number) => *number,
        other => panic!("{other:?} is not a number"),
    }
}

/// The low and high bytes of some attributes, for each object of a kind.
fn words(snapshot: &Snapshot, kind: &str, attrs: &[&str]) -> Vec<Vec<i32>> {
    let bytes = |word: i32| [word & 0xFF, (word >> 8) & 0xFF];
    let objects = snapshot.objects.iter().filter(|object| object.kind == kind);
    objects
        .map(|object| {
            attrs
                .iter()
                .flat_map(|&name| bytes(integer(&object.attrs[name])))
                .collect()
        })
        .collect()
}

fn in_any_order(mut objects: Vec<Vec<i32>>, total: i32) -> Vec<i32> {
    objects.sort();
    [objects.concat(), vec![total]].concat()
}

pub struct Workload {
    pub name: &'static str,
    pub tables: fn(&Value) -> Result<Tables>,
    vary: fn(&mut Value),
    of_game: fn(&Snapshot) -> Vec<i32>,
    of_baseline: fn(&Memory) -> Vec<i32>,
    /// How far the two may differ.
    tolerance: i32,
}

pub const ALL: [Workload; 5] = [
    Workload {
        name: "swarm",
        tables: Tables::swarm,
        vary: mirror_and_delay,
        of_game: |game| {
            game.objects
                .iter()
                .flat_map(|bee| [bee.x, bee.y].map(i32::from))
                .collect()
        },
        of_baseline: |memory| memory.objects(64, &["bee_x", "bee_y"]).concat(),
        // The baselines round a move to the nearest pixel, and the game rounds it toward its start.
        tolerance: 1,
    },
    Workload {
        name: "siege",
        tables: Tables::siege,
        vary: mirror_and_delay,
        of_game: |game| vec![game.state["score"], game.state["leaks"]],
        of_baseline: |memory| vec![memory.word("score"), memory.word("leaks")],
        tolerance: 0,
    },
    Workload {
        name: "bounce",
        tables: Tables::bounce,
        vary: vary_bounce,
        of_game: |game| words(game, "ball", &["px", "py", "vy"]).concat(),
        of_baseline: |memory| {
            let columns = [
                "ball_x_lo",
                "ball_x",
                "ball_y_lo",
                "ball_y",
                "ball_vy_lo",
                "ball_vy_hi",
            ];
            memory.objects(16, &columns).concat()
        },
        tolerance: 0,
    },
    Workload {
        name: "volley",
        tables: Tables::volley,
        vary: vary_volley,
        of_game: |game| in_any_order(words(game, "bullet", &["px", "py"]), game.state["hits"]),
        of_baseline: |memory| {
            let columns = ["bullet_x_lo", "bullet_x", "bullet_y_lo", "bullet_y"];
            let bullets = memory.objects(memory.item("bullet_count", 0) as usize, &columns);
            in_any_order(bullets, memory.word("hits"))
        },
        tolerance: 0,
    },
    Workload {
        name: "sift",
        tables: Tables::sift,
        vary: vary_sift,
        of_game: |game| {
            ["checksum", "swaps", "row"]
                .map(|name| integer(&game.vars[name]))
                .into()
        },
        of_baseline: |memory| {
            vec![
                memory.word("checksum checksum_lo"),
                memory.item("swaps", 0),
                memory.item("row", 0),
            ]
        },
        tolerance: 0,
    },
];

fn mirror_and_delay(game: &mut Value) {
    *game = games::varied(game, VARIED_DELAY);
}

fn swap(list: &mut Value, first: usize) {
    list.as_array_mut()
        .expect("a list of actions")
        .swap(first, first + 1);
}

/// The room and the balls mirrored, weaker gravity, and the fall worked out before x is set.
fn vary_bounce(game: &mut Value) {
    let cells = game["tables"]["solid"].as_array_mut().expect("a table");
    cells.chunks_mut(16).for_each(<[Value]>::reverse);
    for ball in game["scenes"][0]["objects"]
        .as_array_mut()
        .expect("a list of objects")
    {
        let [x, vx] =
            [&ball["at"][0], &ball["with"]["vx"]].map(|it| it.as_i64().expect("a number"));
        (ball["at"][0], ball["with"]["px"], ball["with"]["vx"]) =
            (json!(248 - x), json!((248 - x) << 8), json!(-vx));
    }
    let round = &mut game["scripts"]["hop"]["actions"][0]["loop"];
    round[4]["set"]["value"]["min"] = json!([{"add": [{"attr": "vy"}, 27]}, 700]);
    swap(round, 3);
}

/// Wider and rarer fans, other margins, and each axis finished before the next.
fn vary_volley(game: &mut Value) {
    let round = &mut game["scenes"][0]["objects"][1]["actions"][0]["loop"];
    (round[0]["repeat"]["times"], round[2]["wait_frames"]) = (json!(7), json!(13));
    let flight = &mut round[0]["repeat"]["actions"][0]["spawn"]["actions"][0]["loop"];
    let edges = &mut flight[4]["if"]["cond"]["any"];
    (edges[0]["lt"][1], edges[1]["ge"][1]) = (json!(13), json!(241));
    swap(flight, 1);
}

/// Other noise, with the cells sown before the key is replaced.
fn vary_sift(game: &mut Value) {
    game["vars"]["noise"]["init"] = json!(77);
    let round = &mut game["scenes"][0]["objects"][0]["actions"][0]["loop"];
    round[0]["set"]["value"]["bit_and"][0]["add"][1] = json!(101);
    swap(round, 1);
    swap(round, 3);
}

impl Workload {
    pub fn game(&self, is_varied: bool) -> Result<Value> {
        let mut game = games::json(self.name)?;
        if is_varied {
            (self.vary)(&mut game);
        }
        Ok(game)
    }

    /// Fails unless the baseline's variables follow the simulator's in every frame.
    pub fn check(&self, built: &Built, baseline: &Baseline) -> Result<()> {
        let (mut simulator, mut expected) = (Simulator::new(&built.game)?, Vec::new());
        for _ in 0..MEASURED_FRAMES {
            simulator.step(IDLE)?;
            expected.push((self.of_game)(&simulator.snapshot()));
        }
        ensure!(
            expected.first() != expected.last(),
            "nothing happens in {}",
            self.name
        );
        let (mut console, mut seen) = (boot_plain(&baseline.bytes)?, Vec::new());
        for _ in 0..MEASURED_FRAMES + MOST_START_FRAMES {
            console.step(IDLE)?;
            let ram = console.ram();
            seen.push((self.of_baseline)(&Memory { baseline, ram }));
        }
        let is_close = |(a, b): (&Vec<i32>, &Vec<i32>)| {
            a.len() == b.len()
                && a.iter()
                    .zip(b)
                    .all(|(a, b)| (a - b).abs() <= self.tolerance)
        };
        let mut runs = seen.windows(MEASURED_FRAMES);
        runs.find(|run| run.iter().zip(&expected).all(is_close))
            .map(drop)
            .with_context(|| format!("a baseline of {} computes something else", self.name))
    }
}
