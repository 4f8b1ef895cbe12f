//! Questions that several passes ask of any action.

use super::{Action, Field, Place, Step, WorldStep};

impl Step {
    /// The lists of actions that it holds. Another object runs those of a spawn.
    pub fn nested(&self) -> Vec<&[Action]> {
        use Step::*;
        match self {
            Sequence(actions) | Loop(actions) | Parallel(actions) | Race(actions) => vec![actions],
            Repeat { actions, .. } | While { actions, .. } | ForEach { actions, .. } => {
                vec![actions]
            }
            If {
                then, otherwise, ..
            } => vec![then, otherwise],
            Match {
                cases, otherwise, ..
            } => {
                let cases = cases.iter().map(|case| &case.actions[..]);
                cases.chain([&otherwise[..]]).collect()
            }
            Spawn(spawn) => vec![&spawn.actions],
            WaitFrames(_) | WaitUntil(_) | MoveTo { .. } | MoveBy { .. } | Tween { .. } => vec![],
            Follow { .. } | MoveToward { .. } | Home { .. } | Fly { .. } | Attach { .. } => vec![],
            Set { .. } | Add { .. } | Seed(_) | Flood(_) | TriggerStateChange(_) => vec![],
            Despawn | Call { .. } | Pause(_) | Resume(_) | EnterScene(_) | World(_) => vec![],
            Save | EraseSave | FastForward(_) | Show { .. } | Hide | Play { .. } => vec![],
            DrawTiles(_) | Print(_) | Typewrite(_) | Draw { .. } | Text { .. } => vec![],
            Number { .. } | Recolor { .. } | PlayMusic(_) | PlaySound(_) => vec![],
            StopMusic | PauseMusic | ResumeMusic => vec![],
        }
    }

    /// Leaves aside the actions within it, and any script that it calls.
    pub fn moves_its_object(&self) -> bool {
        use {Step::*, WorldStep::*};
        match self {
            MoveTo { .. } | MoveBy { .. } | MoveToward { .. } | Follow { .. } => true,
            Home { .. } | Fly { .. } | Attach { .. } | World(MoveBody { .. }) => true,
            Tween { field, .. } => matches!(field, Field::X | Field::Y),
            Set { place, .. } | Add { place, .. } => {
                matches!(place, Place::Own(Field::X | Field::Y))
            }
            WaitFrames(_) | WaitUntil(_) | Flood(_) | Seed(_) | Spawn(_) | Despawn => false,
            Sequence(_) | Loop(_) | Repeat { .. } | While { .. } | If { .. } => false,
            Match { .. } | Parallel(_) | Race(_) | ForEach { .. } | Call { .. } => false,
            TriggerStateChange(_) | Pause(_) | Resume(_) | EnterScene(_) => false,
            Save | EraseSave | FastForward(_) | Show { .. } | Hide | Play { .. } => false,
            DrawTiles(_) | Print(_) | Typewrite(_) | Draw { .. } | Text { .. } => false,
            Number { .. } | Recolor { .. } | PlayMusic(_) | PlaySound(_) => false,
            StopMusic | PauseMusic | ResumeMusic => false,
            World(Camera { .. } | CameraFollow { .. } | SlideCamera { .. } | SetCell { .. }) => {
                false
            }
        }
    }
}
