//! Short descriptions of actions, for debuggers.

use cartwright_script::model::{Change, Field, Place, Step};

pub(super) fn subject_of(step: &Step) -> Option<&str> {
    Some(match step {
        Step::Tween { field, .. } => field_name(field),
        Step::Set { place, .. } | Step::Add { place, .. } => match place {
            Place::Own(field) | Place::Of(_, field) => field_name(field),
            Place::Var(name) | Place::Item { array: name, .. } => name,
            Place::Cell(cell) => &cell.grid,
        },
        Step::Flood(flood) => &flood.grid,
        Step::DrawTiles(tiles) => &tiles.tileset,
        Step::Print(printing) => &printing.strings,
        Step::Typewrite(typing) => &typing.printing.strings,
        Step::Spawn(spawn) => &spawn.kind,
        Step::ForEach { search, .. } => &search.kind,
        Step::Follow { path: name, .. }
        | Step::Home { target: name, .. }
        | Step::Attach { target: name, .. }
        | Step::Play { sheet: name, .. }
        | Step::TriggerStateChange(
            Change::Add { state: name, .. } | Change::Set { state: name, .. },
        )
        | Step::Call { script: name, .. }
        | Step::EnterScene(name)
        | Step::Show { sheet: name, .. }
        | Step::Draw { tileset: name, .. }
        | Step::Text { text: name, .. }
        | Step::PlayMusic(name)
        | Step::PlaySound(name) => name,
        _ => return None,
    })
}

fn field_name(field: &Field) -> &str {
    match field {
        Field::X => "x",
        Field::Y => "y",
        Field::Attr(name) => name,
    }
}
