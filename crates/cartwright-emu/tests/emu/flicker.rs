//! The console shows 8 sprites on a line and 64 in all. The rest must take turns.

use std::collections::BTreeSet;

use cartwright_compile::Rom;
use cartwright_emu::Console;
use serde_json::{Map, Value, json};

use crate::studio::Studio;

const WHITE: u8 = 0x30;
/// More than two full turns of any order of 64.
const TICKS: usize = 140;

/// The objects of one kind: solid blocks, `width` pixels by 8.
#[derive(Clone, Default)]
struct Crowd {
    width: usize,
    never_flickers: bool,
    /// Slots of the pool that stay empty.
    spare: usize,
    places: Vec<[usize; 2]>,
}

/// `count` 8x8 objects side by side, from this column of line 100.
fn row(first: usize, count: usize) -> Crowd {
    let places = (first..first + count)
        .map(|column| [8 * column, 100])
        .collect();
    Crowd {
        width: 8,
        places,
        ..Crowd::default()
    }
}

/// `count` 8x8 objects, eight to a line, below any `row`.
fn block(count: usize) -> Crowd {
    let places = (0..count)
        .map(|index| [index % 8 * 16, 112 + index / 8 * 8])
        .collect();
    Crowd {
        width: 8,
        places,
        ..Crowd::default()
    }
}

fn build(crowds: &[Crowd], rotate_excess: bool) -> Result<Rom, String> {
    let studio = Studio::new();
    let (mut kinds, mut objects) = (Map::new(), Vec::<Value>::new());
    for (index, crowd) in crowds.iter().enumerate() {
        let name = format!("crowd{index}");
        let sprite = studio.draw(&name, crowd.width, &vec![WHITE; 8 * crowd.width]);
        let max = crowd.places.len() + crowd.spare;
        objects.extend(
            crowd
                .places
                .iter()
                .map(|at| json!({"kind": name, "at": at})),
        );
        kinds.insert(
            name,
            json!({"max": max, "sprite": sprite, "never_flickers": crowd.never_flickers}),
        );
    }
    studio.try_build(json!({
        "settings": {"rotate_excess_sprites": rotate_excess},
        "kinds": kinds,
        "scenes": [{"name": "square", "objects": objects}],
    }))
}

/// For each crowd, the most ticks running in which one of its hardware sprites is not seen.
fn longest_absences(crowds: &[Crowd], rotate_excess: bool) -> Vec<usize> {
    let mut console = Console::boot(&build(crowds, rotate_excess).unwrap()).unwrap();
    let mut seen = Vec::new();
    for _ in 0..TICKS {
        console.step(Default::default()).unwrap();
        let hidden = console.hidden_sprites();
        let sprites = console
            .oam()
            .chunks(4)
            .enumerate()
            .filter(|(index, _)| !hidden.contains(index));
        let corners =
            sprites.map(|(_, sprite)| [usize::from(sprite[3]), usize::from(sprite[0]) + 1]);
        seen.push(corners.collect::<Vec<_>>());
    }
    let picture = console.picture().unwrap();
    let absence = |corner @ [x, y]: [usize; 2]| {
        assert_eq!(
            picture.pixel(x, y) == WHITE,
            seen[TICKS - 1].contains(&corner),
            "{corner:?}"
        );
        seen.split(|tick| tick.contains(&corner))
            .map(<[_]>::len)
            .max()
            .unwrap()
    };
    let longest = |crowd: &Crowd| {
        let corners = |&[x, y]: &[usize; 2]| (0..crowd.width).step_by(8).map(move |dx| [x + dx, y]);
        crowd
            .places
            .iter()
            .flat_map(corners)
            .map(absence)
            .max()
            .unwrap()
    };
    crowds.iter().map(longest).collect()
}

#[track_caller]
fn assert_absent_at_most(crowds: &[Crowd], bound: usize) {
    let absences = longest_absences(crowds, false);
    let sizes: Vec<_> = crowds
        .iter()
        .map(|crowd| (crowd.places.len(), crowd.spare))
        .collect();
    assert!(
        absences.iter().all(|&ticks| ticks <= bound),
        "{sizes:?} are hidden for {absences:?}"
    );
}

/// Lines of `count` sprites, made up in different ways and with different company.
fn lines_of(count: usize) -> Vec<Vec<Crowd>> {
    let wide = (0..count / 2).map(|index| [16 * index, 100]).collect();
    let mut scattered = block(64 - count);
    for (index, place) in row(0, count).places.into_iter().enumerate() {
        scattered
            .places
            .insert(index * index % scattered.places.len(), place);
    }
    vec![
        vec![row(0, count)],
        vec![Crowd {
            spare: 64 - count,
            ..row(0, count)
        }],
        vec![row(0, count), block(64 - count)],
        vec![
            row(0, 3),
            block(20),
            row(3, count - 4),
            block(1).below(),
            row(count - 1, 1),
        ],
        vec![Crowd {
            width: 16,
            places: wide,
            ..Crowd::default()
        }],
        vec![scattered],
    ]
}

impl Crowd {
    fn below(mut self) -> Crowd {
        self.places.iter_mut().for_each(|[_, y]| *y += 80);
        self
    }
}

#[test]
fn with_8_on_a_line_none_is_ever_hidden() {
    lines_of(8)
        .iter()
        .for_each(|crowds| assert_absent_at_most(crowds, 0));
}

#[test]
fn with_up_to_16_on_a_line_none_is_hidden_for_over_2_frames() {
    [9, 16]
        .into_iter()
        .flat_map(lines_of)
        .for_each(|crowds| assert_absent_at_most(&crowds, 2));
}

#[test]
fn with_up_to_32_on_a_line_none_is_hidden_for_over_8_frames() {
    [23, 32]
        .into_iter()
        .flat_map(lines_of)
        .for_each(|crowds| assert_absent_at_most(&crowds, 8));
}

#[test]
fn a_kind_that_never_flickers_leaves_the_other_places_to_the_rest() {
    let steady = Crowd {
        never_flickers: true,
        ..row(12, 2)
    };
    // Twelve share the six places left, as sixteen share eight.
    let absences = longest_absences(&[row(0, 12), steady], false);
    assert!(
        (1..=2).contains(&absences[0]) && absences[1] == 0,
        "{absences:?}"
    );
}

#[test]
fn a_65th_sprite_is_refused_unless_the_excess_rotates() {
    assert_absent_at_most(&[block(64)], 0);
    let refusal = build(&[block(65)], false).unwrap_err();
    assert!(
        refusal.contains("65") && refusal.contains("rotate_excess_sprites"),
        "{refusal}"
    );
    let steady = Crowd {
        never_flickers: true,
        ..row(0, 2)
    };
    for count in [63, 100] {
        let absences = longest_absences(&[block(count), steady.clone()], true);
        assert!(
            (1..=8).contains(&absences[0]) && absences[1] == 0,
            "{count}: {absences:?}"
        );
    }
}

#[test]
fn sprites_in_turns_fill_the_table_without_repeats_and_none_waits_longer_than_it_must() {
    // The right halves of the last four lie off the screen, and so take no turn.
    let places = (0..12).map(|index| [if index < 8 { 100 } else { 250 }, 8 * index + 8]);
    let wide = Crowd {
        width: 16,
        places: places.collect(),
        spare: 10,
        ..Crowd::default()
    };
    // A banner of 17 sprites has offsets that take two bytes.
    for (singles, banner) in [(29, 1), (43, 1), (44, 1), (107, 1), (108, 1), (50, 17)] {
        let above = Crowd {
            width: 8 * banner,
            places: vec![[108, 104]],
            ..Crowd::default()
        };
        let crowds = [block(singles), wide.clone(), above];
        let mut all = BTreeSet::new();
        for crowd in &crowds {
            for &[x, y] in &crowd.places {
                let lefts = (x..256.min(x + crowd.width)).step_by(8);
                all.extend(lefts.map(|left| [left, y]));
            }
        }
        assert_eq!(all.len(), singles + 20 + banner);

        let mut console = Console::boot(&build(&crowds, true).unwrap()).unwrap();
        let mut tables = Vec::new();
        for _ in 0..TICKS {
            console.step(Default::default()).unwrap();
            let entries = console.oam().chunks(4).filter(|entry| entry[0] < 239);
            let corners = entries.map(|entry| [usize::from(entry[3]), usize::from(entry[0]) + 1]);
            let table = BTreeSet::from_iter(corners.clone());
            assert_eq!([corners.count(), table.len()], [all.len().min(64); 2]);
            tables.push(table);
        }
        for run in tables.windows(all.len().div_ceil(64)) {
            let seen: BTreeSet<_> = run.iter().flatten().copied().collect();
            assert_eq!(seen, all, "{singles}");
        }
    }
}
