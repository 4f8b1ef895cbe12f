//! Short descriptions of actions, for debuggers.

use cartwright_script::model::{Change, Field, Place, Step};

pub(super) fn subject_of(step: &Step) -> Option<&str> {
    use Step::*;
    Some(match step {
        Tween { field, .. } => field_name(field),
        Set { place, .. } | Add { place, .. } => match place {
            Place::Own(field) | Place::Of(_, field) => field_name(field),
            Place::Var(name) | Place::Item { array: name, .. } => name,
            Place::Cell(cell) => &cell.grid,
        },
        Flood(flood) => &flood.grid,
        DrawTiles(tiles) => &tiles.tileset,
        Print(printing) => &printing.strings,
        Typewrite(typing) => &typing.printing.strings,
        Spawn(spawn) => &spawn.kind,
        ForEach { search, .. } => &search.kind,
        Follow { path: name, .. }
        | Home { target: name, .. }
        | Attach { target: name, .. }
        | Play { sheet: name, .. }
        | TriggerStateChange(Change::Add { state: name, .. } | Change::Set { state: name, .. })
        | Call { script: name, .. }
        | EnterScene(name)
        | Show { sheet: name, .. }
        | Draw { tileset: name, .. }
        | Text { text: name, .. }
        | PlayMusic(name)
        | PlaySound(name) => name,
        TriggerStateChange(Change::GameOver(_)) | Seed(_) | Despawn | World(_) => return None,
        WaitFrames(_) | WaitUntil(_) | MoveTo { .. } | MoveBy { .. } => return None,
        MoveToward { .. } | Fly { .. } | Sequence(_) | Loop(_) | Repeat { .. } => return None,
        While { .. } | If { .. } | Match { .. } | Parallel(_) | Race(_) => return None,
        Pause(_) | Resume(_) | Save | EraseSave | FastForward(_) | Hide => return None,
        Number { .. } | Recolor { .. } | StopMusic | PauseMusic | ResumeMusic => return None,
    })
}

fn field_name(field: &Field) -> &str {
    match field {
        Field::X => "x",
        Field::Y => "y",
        Field::Attr(name) => name,
    }
}
