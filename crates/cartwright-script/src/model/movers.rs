//! Which actions can change where their own object is.

use super::{Field, Place, Step, WorldStep};

impl Step {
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
