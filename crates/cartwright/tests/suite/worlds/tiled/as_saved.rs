//! Maps as the versions of Tiled save them, and as people leave them.

use super::*;

#[test]
fn what_has_no_bearing_on_the_game_changes_nothing() {
    let unset_colour = r#"<property name="glow" type="color" value=""/>"#;
    let on_map = format!("<properties>{unset_colour}</properties><tileset");
    let on_tile = format!("<properties>{unset_colour}");
    let old_terrain = r#"<wangsets><wangset name="w" tile="-1"><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets></tileset>"#;
    let sketch = r#"<imagelayer name="sketch" visible="0" offsetx="3"><image source="gone.jpg"/></imagelayer></map>"#;
    let blank_cell =
        r#"type="ground"><properties><property name="cell" value=""/></properties></tile>"#;
    let edits = [
        ("<tileset", &*on_map),
        ("<properties>", &on_tile),
        ("</tileset>", old_terrain),
        ("</map>", sketch),
        (r#" tilecount="12" columns="12""#, ""),
        (r#" width="192" height="16""#, ""),
        (r#"type="ground"/>"#, blank_cell),
        (r#"type="int" value="9""#, r#"value="9""#),
        (r#" value="ledge"/>"#, ">ledge</property>"),
        ("infinite=", r##"backgroundcolor="#00ff0000" infinite="##),
        ("6,7\n", "6,7,\n"),
        ("6,7\n", &format!("6,{}\n", 7 | 1 << 28)),
    ];
    let folder = art();
    let expected = rom_of(&folder, plain_map());
    for edit in edits {
        assert!(rom_of(&folder, edited(&[edit])) == expected, "{edit:?}");
    }
}

#[test]
fn rows_added_to_an_image_are_tiles_before_its_tileset_is_saved_again() {
    let folder = art();
    write_png(&folder.path().join("grown.png"), [192, 32], |x, y| {
        Some(tile_pixel(16, y / 16, x % 16, y % 16))
    });
    let text = edited(&[("tiles16.png", "grown.png"), ("\n1,", "\n13,")]);
    let both = play_in(&folder, &game_of(&folder, text));
    assert_eq!(cells(&both.simulator)[..2], [0, 2]);
    for (x, y) in (0..256).map(|it| (it % 16, it / 16)) {
        assert_eq!(both.picture().pixel(x, y), tile_pixel(16, 1, x, y));
    }
}

#[test]
fn an_objects_own_class_comes_before_its_templates() {
    let folder = art();
    let template = r#"<template><object type="hero" width="8" height="8"/></template>"#;
    fs::write(folder.path().join("any.tx"), template).unwrap();
    let objects = r#"<object template="any.tx" x="1" y="0"/>
        <object template="any.tx" class="foe" x="2" y="0"/>
        <object template="any.tx" type="foe" x="3" y="0"/>"#;
    let mut simulator =
        Simulator::new(&load(&game_of(&folder, with_objects(objects)), folder.path()).unwrap())
            .unwrap();
    simulator.run(1).unwrap();
    let kinds: Vec<_> = simulator.objects().map(|it| it.kind().to_owned()).collect();
    assert_eq!(kinds, ["hero", "foe", "foe"]);
}

#[track_caller]
fn assert_refused(folder: &TempDir, map: &str, reason: &str, place: &str) {
    let game = load(&game_of(folder, map), folder.path()).unwrap();
    let refusal = Simulator::new(&game).expect_err(map).to_string();
    let found = refusal.lines().find(|line| line.contains("-->")).unwrap();
    assert!(
        refusal.contains(reason) && found.contains(place),
        "{refusal}"
    );
}

#[test]
fn a_fault_in_a_tileset_is_shown_at_its_own_line() {
    let stored = r#"<image format="png"><data encoding="base64">AAAA</data></image>"#;
    let image = r#"<image source="tiles16.png" width="192" height="16"/>"#;
    // The edit, the reason, and the line within the tileset.
    let cases = [
        ("tiles16.png", "gone.png", "gone.png", 2),
        ("tiles16.png", "level.tmx", "export it as PNG", 2),
        (image, stored, "this image is stored in the file", 2),
        ("columns=\"12\"", "columns=\"6\"", "now has 12", 2),
        ("columns=\"12\"", "margin=\"500\"", "has no tile 0", 0),
        ("\"ground\"", "\"gruond\"", "did you mean `ground`", 3),
        ("\"ground\"", "\"foe\"", "`foe` is a kind", 3),
        ("value=\"9\"", "value=\"64\"", "from 0 to 63", 5),
        ("value=\"9\"", "value=\"nine\"", "is damaged", 5),
        ("id=\"11\"", "id=\"x\"", "attribute", 6),
    ];
    let folder = art();
    let external = map(
        r#"<tileset firstgid="1" source="stone.tsx"/>"#,
        &layer("", &csv(&[1, 2, 3, 0, 4, 5, 6, 7])),
    );
    for (old, new, reason, line) in cases {
        let places = match line {
            0 => ["level.tmx:10:".into(), "level.tmx:4:".into()],
            _ => [
                format!("level.tmx:{}:", line + 2),
                format!("stone.tsx:{line}:"),
            ],
        };
        assert_refused(&folder, &edited(&[(old, new)]), reason, &places[0]);
        let tileset = embedded().replacen(old, new, 1);
        fs::write(folder.path().join("stone.tsx"), tileset).unwrap();
        assert_refused(&folder, &external, reason, &places[1]);
    }
}

#[test]
fn what_would_differ_from_tileds_picture_is_refused() {
    let in_layer = |option: &str| edited(&[("name=\"rock\"", &format!("name=\"rock\" {option}"))]);
    let object = |inside: &str| with_objects(&format!("<object/>\n<object y=\"16\" {inside}/>"));
    let cases = [
        (in_layer("mode=\"multiply\""), "a blend mode", 10),
        (in_layer("tintcolor=\"#80ffffff\""), "a tint", 10),
        (
            edited(&[("firstgid=\"1\"", "firstgid=\"3\"")]),
            "the tile at column 0, row 0 is of no tileset",
            10,
        ),
        (
            edited(&[("6,7", "6,7x")]),
            "the tile at column 3, row 1 cannot be read: `7x`",
            10,
        ),
        (object("gid=\"4\""), "has no class", 15),
        (object("gid=\"1\""), "`ground` is a type of cell", 15),
        (object("name=\"Foe\""), "did you mean `foe`", 15),
        (object("type=\"foe\" x=\"left\""), "'x'", 15),
    ];
    let folder = art();
    for (text, reason, line) in cases {
        assert_refused(&folder, &text, reason, &format!("level.tmx:{line}:"));
    }
    assert_refused(&folder, "\n", "it is empty", "level.tmx:1:1");
    let tileset = embedded();
    assert_refused(&folder, &tileset, "this is a tileset", "level.tmx:1:1");
}
