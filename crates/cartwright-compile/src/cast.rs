//! Who can appear in which scene, and what they can do there.

use crate::{
    address::UnitId,
    images::Sheets,
    ir::{Facts, Program},
};
use cartwright_script::{
    Game,
    model::{Appears, Collision, Effect},
};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) type Scenes = BTreeSet<usize>;

pub(crate) struct Cast {
    pub scenes: Vec<SceneCast>,
    pub kinds: Vec<KindCast>,
    /// The collision rules that can make a difference, in order.
    pub rules: Vec<Rule>,
}

#[derive(Default)]
pub(crate) struct SceneCast {
    pub facts: Facts,
    /// By kind, the sheets that it can show here.
    pub kinds: BTreeMap<usize, BTreeSet<usize>>,
}

#[derive(Default)]
pub(crate) struct KindCast {
    pub scenes: Scenes,
    pub queues: BTreeSet<UnitId>,
    pub facts: Facts,
    /// It is searched or collides, so its living objects are kept in a list.
    pub listed: bool,
    /// It has a column for `report` rules to mark, or for `despawn_both` rules.
    pub reported: bool,
    pub doomed: bool,
    pub is_placed: bool,
    pub is_spawned: bool,
    /// Its scenes place a full pool of it in one run, and none ever leaves.
    pub is_fixture: bool,
}

pub(crate) struct Rule {
    /// The index of its declaration.
    pub index: usize,
    pub kinds: [usize; 2],
    pub scenes: Scenes,
}

impl Cast {
    pub fn new(game: &Game, program: &Program, sheets: &Sheets) -> Cast {
        let mut kinds: Vec<KindCast> = game.kinds.iter().map(|_| KindCast::default()).collect();
        let mut scenes = Vec::new();
        for number in 0..game.scenes.len() {
            let mut scene = SceneCast::default();
            for queue in program.queues_in(number) {
                let unit = &program[queue];
                let kind = unit.kind().expect("a queue has a kind");
                kinds[kind].scenes.insert(number);
                kinds[kind].queues.insert(queue);
                kinds[kind].facts.absorb(&unit.facts);
                scene.facts.absorb(&unit.facts);
                scene.facts.sheets.extend(sheets.first_shown[kind]);
                let shown = unit
                    .facts
                    .sheets
                    .iter()
                    .copied()
                    .chain(sheets.first_shown[kind]);
                scene.kinds.entry(kind).or_default().extend(shown);
            }
            let kind_of = |&queue: &UnitId| program[queue].kind();
            for kind in program[program.setups[number]]
                .facts
                .spawns
                .iter()
                .filter_map(kind_of)
            {
                kinds[kind].is_placed = true;
            }
            for kind in scene.facts.spawns.iter().filter_map(kind_of) {
                kinds[kind].is_spawned = true;
            }
            // One that waits for the camera comes at any time, and leaves when it goes to sleep.
            let objects = game.scenes[number].objects.iter();
            for sleeper in objects.filter(|object| object.appears != Appears::AtStart) {
                let kind = &mut kinds[crate::names::index_of(&game.kinds, &sleeper.kind)];
                (kind.is_spawned, kind.facts.despawns) = (true, true);
            }
            scenes.push(scene);
        }
        for &kind in &program.uses.searched_kinds {
            kinds[kind].listed = true;
        }
        for &kind in &program.uses.kinds_asking_collided {
            kinds[kind].reported = true;
        }
        let mut cast = Cast {
            scenes,
            kinds,
            rules: Vec::new(),
        };
        for (index, collision) in game.collisions.iter().enumerate() {
            let kinds =
                [0, 1].map(|side| crate::names::index_of(&game.kinds, &collision.between[side]));
            let asked = kinds
                .iter()
                .any(|kind| program.uses.kinds_asking_collided.contains(kind));
            cast.add_rule(index, collision, kinds, asked);
        }
        for (kind, (name, declared)) in cast.kinds.iter_mut().zip(&game.kinds) {
            let is_full_run = |&scene: &usize| {
                let mut runs = game.scenes[scene].objects.chunk_by(|a, b| a.kind == b.kind);
                runs.any(|run| run[0].kind == *name && run.len() == usize::from(declared.max))
            };
            kind.is_fixture =
                !kind.facts.despawns && !kind.doomed && kind.scenes.iter().all(is_full_run);
        }
        cast
    }

    fn add_rule(&mut self, index: usize, collision: &Collision, kinds: [usize; 2], asked: bool) {
        let scenes = &self.kinds[kinds[0]].scenes & &self.kinds[kinds[1]].scenes;
        let despawns = collision.effect == Effect::DespawnBoth;
        if scenes.is_empty() || !(asked || despawns || collision.hit.iter().any(Option::is_some)) {
            return;
        }
        for (kind, hit) in kinds.into_iter().zip(&collision.hit) {
            let kind = &mut self.kinds[kind];
            kind.listed = true;
            kind.reported |= hit.is_some();
            kind.doomed |= despawns;
        }
        self.rules.push(Rule {
            index,
            kinds,
            scenes,
        });
    }
}
