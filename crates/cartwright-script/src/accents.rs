//! Makes a letter and its accent one character, however they were typed.
//!
//! Some keyboards and editors store `é` as `e` and then a combining accent, which would take two
//! frames of a font and two cells of the screen or of a map.

use crate::Game;
use crate::model::{Step, TextMap, Tileset};
use crate::walk::{PartMut, Walk};

/// Unlike NFC this never takes a character apart, so no font gains a frame.
fn compose(text: &mut String) {
    let mut composed: Vec<char> = Vec::new();
    for next in text.chars() {
        let joined = |&last: &char| unicode_normalization::char::compose(last, next);
        match composed.last().and_then(joined) {
            Some(joined) => *composed.last_mut().expect("it has just been read") = joined,
            None => composed.push(next),
        }
    }
    *text = composed.into_iter().collect();
}

fn compose_inside(part: PartMut<'_>) {
    let PartMut::Action(action) = part else {
        return;
    };
    if let Step::Text { text, .. } = &mut action.step {
        compose(text);
    }
    PartMut::Action(action).children(&mut compose_inside);
}

fn compose_map(map: &mut TextMap) {
    map.rows.iter_mut().for_each(compose);
    for (mut key, symbol) in std::mem::take(&mut map.legend) {
        compose(&mut key);
        map.legend.insert(key, symbol);
    }
}

impl Game {
    pub(crate) fn with_composed_accents(mut self) -> Game {
        let fonts = self.tilesets.values_mut();
        fonts
            .filter_map(|font| font.chars.as_mut())
            .for_each(compose);
        let passages = self.strings.values_mut().flat_map(|table| &mut table.texts);
        let pages = passages.flat_map(|passage| &mut passage.pages);
        pages.for_each(|page| compose(&mut page.text));
        let scenes = self.scenes.iter_mut();
        (scenes.filter_map(|scene| scene.world.map.as_mut())).for_each(compose_map);
        self.inside_mut(&mut compose_inside);
        self
    }
}

impl Tileset {
    /// An accent of a font's `chars` that could not be joined to the letter before it.
    pub fn loose_accent(&self) -> Option<char> {
        let mut chars = self.chars.as_ref()?.chars();
        chars.find(|&it| unicode_normalization::char::is_combining_mark(it))
    }
}
