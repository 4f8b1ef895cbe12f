//! Makes a failing game small, knowing nothing of the language: an edit that makes nonsense is
//! refused by the loader, and so is not kept.

use serde_json::Value as Json;

/// The smallest game found for which `fails` still holds.
pub fn shrink(mut game: Json, mut fails: impl FnMut(&Json) -> bool) -> Json {
    loop {
        let before = game.clone();
        shrink_at(&mut game, "", &mut fails);
        if game == before {
            return game;
        }
    }
}

fn shrink_at(game: &mut Json, pointer: &str, fails: &mut impl FnMut(&Json) -> bool) {
    let mut attempt = |game: &mut Json, replacement: Json| {
        let old = std::mem::replace(game.pointer_mut(pointer).unwrap(), replacement);
        let kept = fails(game);
        if !kept {
            *game.pointer_mut(pointer).unwrap() = old;
        }
        kept
    };
    let node = |game: &Json| game.pointer(pointer).unwrap().clone();
    while simpler(&node(game))
        .into_iter()
        .any(|replacement| attempt(game, replacement))
    {}
    for key in keys(&node(game)).iter().rev() {
        attempt(game, without(node(game), key));
    }
    for key in keys(&node(game)) {
        shrink_at(game, &format!("{pointer}/{key}"), fails);
    }
}

fn keys(node: &Json) -> Vec<String> {
    match node {
        Json::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Json::Object(fields) => fields.keys().cloned().collect(),
        _ => Vec::new(),
    }
}

fn without(mut node: Json, key: &str) -> Json {
    match &mut node {
        Json::Array(items) => drop(items.remove(key.parse().unwrap())),
        Json::Object(fields) => fields.retain(|name, _| name != key),
        _ => {}
    }
    node
}

/// Replacements for a node, each strictly smaller.
fn simpler(node: &Json) -> Vec<Json> {
    match node {
        Json::Number(number) if number.as_i64().is_some_and(|number| number.abs() > 1) => {
            vec![1.into()]
        }
        Json::Array(items) => {
            let halves = items
                .chunks(items.len().div_ceil(2).max(1))
                .filter(|_| items.len() > 3);
            halves
                .map(Json::from)
                .chain((0..items.len()).flat_map(|index| spliced(items, index)))
                .collect()
        }
        Json::Object(fields) if fields.len() == 1 => {
            let parts = fields
                .values()
                .flat_map(children)
                .flat_map(|part| [part].into_iter().chain(children(part)));
            let parts = fields
                .values()
                .chain(parts)
                .filter(|part| part.is_object() || part.is_string());
            [1.into(), 0.into()]
                .into_iter()
                .chain(parts.cloned())
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The list with one action replaced by a list of actions inside it.
fn spliced(items: &[Json], index: usize) -> Vec<Json> {
    let inside = children(&items[index])
        .into_iter()
        .flat_map(|part| [part].into_iter().chain(children(part)));
    let lists = inside
        .filter_map(Json::as_array)
        .filter(|list| list.len() > 1);
    lists
        .map(|list| [&items[..index], list, &items[index + 1..]].concat().into())
        .collect()
}

fn children(node: &Json) -> Vec<&Json> {
    match node {
        Json::Array(items) => items.iter().collect(),
        Json::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    }
}
