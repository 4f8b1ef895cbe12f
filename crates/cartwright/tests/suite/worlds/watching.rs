//! `build --watch` on a Tiled map.

use super::*;
use crate::support::command;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

fn map(tiles: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="stone.tsx"/>
        <layer id="1" name="all" width="2" height="1"><data encoding="csv">{tiles}</data></layer></map>"#
    )
}

fn tileset(class: &str) -> String {
    format!(
        r#"<tileset name="stone" tilewidth="16" tileheight="16" tilecount="12" columns="12">
        <image source="stone.png" width="192" height="16"/><tile id="0" type="{class}"/></tileset>"#
    )
}

#[test]
fn it_follows_the_map_its_tileset_and_their_image_even_while_one_is_missing() {
    let (folder, mut game) = (art(), field(json!([])));
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let paint = |color| {
        write_png(&folder.path().join("stone.png"), [192, 16], |x, _| {
            Some(if x % 2 == 0 { color } else { BLACK })
        })
    };
    merge(
        &mut game["scenes"][0],
        json!({"map": null, "background": "level.tmx"}),
    );
    write("game.json", game.to_string());
    write("level.tmx", map("1,0"));

    let mut watch = command(&folder);
    watch
        .args(["build", "game.json", "--watch"])
        .stdout(Stdio::null());
    let mut watch = watch.stderr(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    let stderr = BufReader::new(watch.stderr.take().unwrap());
    std::thread::spawn(move || {
        stderr
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let edits: [&dyn Fn(); 6] = [
        &|| (),
        &|| write("stone.tsx", tileset("ground")),
        &|| paint(0x16),
        &|| paint(0x11),
        &|| write("stone.tsx", tileset("coin")),
        &|| write("level.tmx", map("1,1")),
    ];
    let builds = edits.map(|edit| {
        edit();
        let lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        let errors: String = lines
            .take_while(|line| !line.starts_with("Watching"))
            .collect();
        (errors, fs::read(folder.path().join("target/game.nes")).ok())
    });
    watch.kill().and(watch.wait()).unwrap();

    assert!(builds[0].0.contains("stone.tsx"), "{}", builds[0].0);
    assert!(builds[1].0.contains("stone.png"), "{}", builds[1].0);
    for (number, pair) in builds[1..].windows(2).enumerate() {
        assert_eq!(pair[1].0, "");
        assert!(pair[0].1 != pair[1].1, "edit {} built nothing", number + 2);
    }
}
