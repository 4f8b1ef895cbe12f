//! What a game file has besides its declarations: the format's number, and the Rust lines that it came from.

use super::form::{Form, Member, Reader};
use super::layout::{self, Json, list};
use super::node::{Data, Node, Read};
use crate::{Error, Game, Source};
use indexmap::IndexSet;
use std::sync::Arc;

/// The only version of the file that this crate reads and writes.
const FORMAT: i64 = 1;

pub fn read(reader: &Reader, root: &Node) -> Read<Game> {
    // First, because a newer format may have fields that this one does not know.
    if let Some(entry) = root.entries()?.iter().find(|entry| entry.key == "format") {
        format(&entry.value)?;
    }
    let fields = root.fields(&[vec!["format"], Game::keys(""), vec!["sources"]].concat())?;
    fields.need("format")?;
    let mut game = Game::read_member(reader, fields, "")?;
    game.add_body_attributes();
    // These have no source of their own by which `check` could place them.
    if game.scenes.is_empty() {
        let scenes = fields.need("scenes")?;
        return Err(scenes.at.says("a game needs at least one scene"));
    }
    for outcome in ["on_won", "on_lost"]
        .into_iter()
        .filter_map(|key| fields.get(key))
    {
        let name = outcome.text()?;
        let scenes = game.scenes.iter().map(|scene| &*scene.name);
        if !scenes.clone().any(|scene| scene == name) {
            return Err(outcome.at.unknown("scene", name, scenes));
        }
    }
    fields.optional("sources", |node| restore_sources(reader, &mut game, node))?;
    Ok(game)
}

pub fn write(game: &Game) -> layout::Fields {
    let mut fields = vec![("format".into(), (&FORMAT).into())];
    game.write_member("", &mut fields);
    fields
}

fn format(node: &Node) -> Read<()> {
    match node.data {
        Data::Integer(FORMAT) => Ok(()),
        Data::Integer(newer) if newer > FORMAT => {
            let message = format!(
                "this file is in format {newer}, and this cartwright reads only format {FORMAT}"
            );
            Err(node
                .at
                .fault(Error::new(message).help("install a newer cartwright")))
        }
        _ => Err(node.expected(&format!("format {FORMAT}"))),
    }
}

pub fn sources(game: &mut Game) -> Json {
    let (mut files, mut places) = (IndexSet::new(), Vec::new());
    game.for_each_source(&mut |source| {
        let (file, _) = files.insert_full(source.file.clone());
        places.push([file as u32, source.line, source.column]);
    });
    Json::Object(vec![
        ("files".into(), list(files.iter().map(|file| &**file))),
        ("places".into(), places.write()),
    ])
}

/// Points each part at the Rust that made it. If the file was edited so that they no longer line up, they stay as
/// they are.
fn restore_sources(reader: &Reader, game: &mut Game, node: &Node) -> Read<()> {
    let fields = node.fields(&["files", "places"])?;
    let files: Vec<Arc<str>> = fields
        .need("files")?
        .list(|node| node.text().map(Arc::from))?;
    let places = fields.need("places")?.list(|node| {
        let [file, line, column] = <[u32; 3]>::read(reader, node)?;
        let file = files
            .get(file as usize)
            .ok_or_else(|| node.at.says("this source names no file"))?;
        Ok(Source {
            file: file.clone(),
            line,
            column,
        })
    })?;
    let mut parts = 0;
    game.for_each_source(&mut |_| parts += 1);
    if parts == places.len() {
        let mut places = places.into_iter();
        game.for_each_source(&mut |source| *source = places.next().unwrap_or_default());
    }
    Ok(())
}
