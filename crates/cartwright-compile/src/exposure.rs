//! Finds which edges of the screen can take whole sprites from a sheet's frames.
//!
//! The PPU cannot start a sprite left of the screen or on line 0. So where an object can reach
//! those edges, how its frame is cut into sprites shows.

use crate::cast::Cast;
use cartwright_art::game::Exposure;
use cartwright_script::Game;
use cartwright_script::model::{Field, Place, Placed, Sheet, Step};
use cartwright_script::walk::Part;

pub(crate) fn of_sheet(game: &Game, cast: &Cast, index: usize, sheet: &Sheet) -> Exposure {
    let stays_clear = |object: &Placed| {
        let ([x, y], [left, top]) = (object.at.map(i32::from), sheet.origin.map(i32::from));
        let mut moves = false;
        for action in &object.actions {
            Part::Action(action).descend(&mut |part| {
                moves |= matches!(part, Part::Action(it) if may_move_itself(&it.step));
                !moves
            });
        }
        x >= left && y > top && !moves
    };
    let is_clear = |kind: usize| {
        let mut placed = game.scenes.iter().flat_map(|scene| &scene.objects);
        !cast.kinds[kind].is_spawned
            && placed.all(|it| game.kinds.get_index_of(&it.kind) != Some(kind) || stays_clear(it))
    };
    let mut kinds = cast.scenes.iter().flat_map(|scene| &scene.kinds);
    if kinds.all(|(&kind, sheets)| !sheets.contains(&index) || is_clear(kind))
        && !moves_others(game)
        && !game.has_world()
    {
        Exposure::NoEdge
    } else if sheet.origin == [0, 0] {
        Exposure::TopLine
    } else {
        Exposure::AnyEdge
    }
}

fn may_move_itself(step: &Step) -> bool {
    step.moves_its_object() || matches!(step, Step::Call { .. })
}

fn moves_others(game: &Game) -> bool {
    let mut found = false;
    game.descend(&mut |part| {
        if let Part::Action(action) = part
            && let Step::Set { place, .. } | Step::Add { place, .. } = &action.step
        {
            found |= matches!(place, Place::Of(_, Field::X | Field::Y));
        }
        !found
    });
    found
}
