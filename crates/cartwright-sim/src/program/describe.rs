//! Short descriptions of actions, for debuggers.

use cartwright_script::model::{Change, Field, Place, Step};

pub(super) fn name_of(step: &Step) -> &'static str {
    match step {
        Step::WaitFrames(_) => "wait_frames",
        Step::WaitUntil(_) => "wait_until",
        Step::MoveTo { .. } => "move_to",
        Step::MoveBy { .. } => "move_by",
        Step::Tween { .. } => "tween",
        Step::Follow { .. } => "follow",
        Step::MoveToward { .. } => "move_toward",
        Step::Home { .. } => "home",
        Step::Flood(_) => "flood",
        Step::Set { .. } => "set",
        Step::Add { .. } => "add",
        Step::Seed(_) => "seed",
        Step::Spawn(_) => "spawn",
        Step::Despawn => "despawn",
        Step::TriggerStateChange(_) => "trigger_state_change",
        Step::Sequence(_) => "sequence",
        Step::Loop(_) => "loop",
        Step::Repeat { .. } => "repeat",
        Step::While { .. } => "while",
        Step::If { .. } => "if",
        Step::Match { .. } => "match",
        Step::Parallel(_) => "parallel",
        Step::Race(_) => "race",
        Step::ForEach { .. } => "for_each",
        Step::Call { .. } => "call",
        Step::Pause(_) => "pause",
        Step::Resume(_) => "resume",
        Step::EnterScene(_) => "enter_scene",
        Step::Show { .. } => "show",
        Step::Hide => "hide",
        Step::Draw { .. } => "draw",
        Step::Text { .. } => "text",
        Step::Number { .. } => "number",
        Step::Recolor { .. } => "recolor",
        Step::PlayMusic(_) => "play_music",
        Step::Save => "save",
        Step::EraseSave => "erase_save",
        Step::StopMusic => "stop_music",
        Step::PauseMusic => "pause_music",
        Step::ResumeMusic => "resume_music",
        Step::PlaySound(_) => "play_sound",
    }
}

pub(super) fn subject_of(step: &Step) -> Option<&str> {
    Some(match step {
        Step::Tween { field, .. } => field_name(field),
        Step::Set { place, .. } | Step::Add { place, .. } => match place {
            Place::Own(field) | Place::Of(_, field) => field_name(field),
            Place::Var(name) | Place::Item { array: name, .. } => name,
            Place::Cell(cell) => &cell.grid,
        },
        Step::Flood(flood) => &flood.grid,
        Step::Spawn(spawn) => &spawn.kind,
        Step::ForEach { search, .. } => &search.kind,
        Step::Follow { path: name, .. }
        | Step::Home { target: name, .. }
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
