//! The file's words for the model's plain enums, shared by the reader and the writer.

use crate::model::*;

pub const OPERATORS: [(&str, Operator); 12] = [
    ("add", Operator::Add),
    ("sub", Operator::Sub),
    ("mul", Operator::Mul),
    ("div", Operator::Div),
    ("rem", Operator::Rem),
    ("min", Operator::Min),
    ("max", Operator::Max),
    ("bit_and", Operator::BitAnd),
    ("bit_or", Operator::BitOr),
    ("bit_xor", Operator::BitXor),
    ("shl", Operator::Shl),
    ("shr", Operator::Shr),
];

pub const COMPARISONS: [(&str, Comparison); 6] = [
    ("lt", Comparison::Lt),
    ("le", Comparison::Le),
    ("gt", Comparison::Gt),
    ("ge", Comparison::Ge),
    ("eq", Comparison::Eq),
    ("ne", Comparison::Ne),
];

pub const PRESSES: [(&str, Press); 3] = [
    ("held", Press::Held),
    ("pressed", Press::Pressed),
    ("repeated", Press::Repeated),
];

pub const TYPES: [(&str, Type); 4] = [
    ("u8", Type::U8),
    ("i8", Type::I8),
    ("u16", Type::U16),
    ("i16", Type::I16),
];

pub const OUTCOMES: [(&str, Outcome); 2] = [("won", Outcome::Won), ("lost", Outcome::Lost)];

pub const LAYERS: [(&str, Layer); 2] = [
    ("background", Layer::Background),
    ("sprites", Layer::Sprites),
];

pub const EFFECTS: [(&str, Effect); 2] = [
    ("report", Effect::Report),
    ("despawn_both", Effect::DespawnBoth),
];

pub fn meaning<T: Clone>(words: &[(&str, T)], word: &str) -> Option<T> {
    words
        .iter()
        .find(|entry| entry.0 == word)
        .map(|entry| entry.1.clone())
}

pub fn word_for<T: PartialEq>(words: &[(&'static str, T)], meaning: &T) -> &'static str {
    let entry = words.iter().find(|entry| entry.1 == *meaning);
    entry.expect("every variant has a word").0
}

/// The names that can begin an action, a value or the like. They serve only to explain a mistake.
pub struct Vocabulary {
    pub what: &'static str,
    /// Written `"name"`.
    pub bare: &'static str,
    /// Written `{"name": ...}`.
    pub with_body: &'static str,
}

pub const ACTIONS: Vocabulary = Vocabulary {
    what: "action",
    bare: "despawn hide stop_music",
    with_body: "wait_frames wait_until move_to move_by tween rotate move_toward follow home flood set add seed spawn \
                trigger_state_change sequence loop repeat while if match parallel race for_each call pause resume \
                enter_scene show draw text number recolor play_music play_sound",
};

pub const VALUES: Vocabulary = Vocabulary {
    what: "value",
    bare: "x y frame nobody me candidate",
    with_body: "attr of var item cell state arg table add sub mul div rem min max bit_and bit_or bit_xor shl shr \
                abs choose random angle_to direction count best",
};

pub const PLACES: Vocabulary = Vocabulary {
    what: "place",
    bare: "x y",
    with_body: "attr of var item cell",
};

pub const FIELDS: Vocabulary = Vocabulary {
    what: "object field",
    bare: "x y",
    with_body: "attr",
};

pub const CONDITIONS: Vocabulary = Vocabulary {
    what: "condition",
    bare: "collided",
    with_body: "lt le gt ge eq ne all any not exists near reached held pressed repeated",
};

pub const CHANGES: Vocabulary = Vocabulary {
    what: "state change",
    bare: "",
    with_body: "add set game_over",
};

pub const RANKS: Vocabulary = Vocabulary {
    what: "rank",
    bare: "nearest farthest",
    with_body: "highest lowest",
};
