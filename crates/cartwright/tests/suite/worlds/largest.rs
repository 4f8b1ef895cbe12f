//! Tiled maps of 65,536 cells, in which no two screens are alike. `scrolling` has the largest pictures.

use super::*;
use std::fs;

/// The frame of a cell. The bottom row is ground, and nothing else stops a body.
fn frame_at([column, row]: [usize; 2], rows: usize) -> usize {
    match row + 1 == rows {
        true => 0,
        false => 3 + hash(row << 10 | column) % 9,
    }
}

fn tiled_map([columns, rows]: [usize; 2]) -> String {
    let tile = |index| (1 + frame_at([index % columns, index / columns], rows)).to_string();
    let tiles: Vec<String> = (0..columns * rows).map(tile).collect();
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="all" tilewidth="16" tileheight="16" tilecount="12" columns="12">
        <image source="tiles16.png" width="192" height="16"/><tile id="0" type="ground"/><tile id="2" type="coin"/></tileset>
        <layer id="1" name="all" width="{columns}" height="{rows}"><data encoding="csv">{}</data></layer>
        <objectgroup id="2" name="far"><object id="1" type="foe" x="{}" y="{}"/></objectgroup></map>"#,
        tiles.join(","),
        16 * columns - 1,
        16 * rows - 1,
    )
}

/// A body falls into the farthest corner and leaves a coin there; the camera then visits the others.
fn play_in_the_corners(cells: [usize; 2]) {
    let [width, height] = cells.map(|count| 16 * count as i64);
    let fall = json!([{"set": {"attr": "vx", "value": 2048}}, {"move_body": {"gravity": 255}}, {"camera_follow": {"x": [128, 128], "y": [100, 100]}}, wait(1)]);
    let corners = [
        [0, 0],
        [width - 256, 0],
        [0, height - 240],
        [width - 256, height - 240],
    ];
    let actions = json!([
        {"repeat": {"times": 50, "actions": fall}},
        {"set_cell": {"at": ["x", "y"], "to": "coin"}},
        set("a", json!({"cell_at": [width - 1, height - 1]})),
        set("b", json!({"cell_at": ["x", "y"]})),
        corners.map(|[x, y]| json!([camera(x, y), wait(1)])),
    ]);
    let (folder, mut game) = (
        art(),
        field(json!([hero([width - 300, height - 300], actions)])),
    );
    fs::write(folder.path().join("level.tmx"), tiled_map(cells)).unwrap();
    merge(
        &mut game["scenes"][0],
        json!({"map": null, "background": "level.tmx", "background_palettes": PALETTES}),
    );
    game["kinds"]["foe"]["in_maps"] = json!({"appears": "again", "actions": []});
    let simulator = Simulator::new(&load(&game, folder.path()).unwrap()).unwrap();
    let console = cartwright_emu::Console::boot(&rom_in(&folder, &game)).unwrap();
    let mut both = Both::of(simulator, console);
    let assert_picture = |both: &Both, coin: Option<[usize; 2]>| {
        let [left, top] = both.simulator.camera().map(usize::from);
        assert_lines(
            &both.picture(),
            8..232,
            &format!("{left}, {top}"),
            |x, y| {
                let cell = [(left + x) / 16, (top + y) / 16];
                let frame = if Some(cell) == coin {
                    2
                } else {
                    frame_at(cell, cells[1])
                };
                tile_pixel(16, frame, (left + x) % 16, (top + y) % 16)
            },
        );
    };

    assert_eq!(both.run(1).objects().len(), 1);
    for _ in 1..50 {
        both.run(1);
        assert_eq!(both.console.cost().lag_frames, 0);
        assert_picture(&both, None);
    }
    let places: Vec<_> = both
        .simulator
        .objects()
        .map(|it| it.world_position().map(i64::from))
        .collect();
    assert_eq!(places, [[width - 12, height - 32], [width - 1, height - 1]]);
    for corner in corners {
        assert_eq!(both.run(1).camera().map(i64::from), corner);
        assert_picture(&both, Some([cells[0] - 1, cells[1] - 2]));
    }
    assert_eq!(ab(&both.simulator), [1, 3]);
}

#[test]
fn a_map_16384_pixels_wide_is_played_to_its_last_pixel() {
    play_in_the_corners([1024, 64]);
}

#[test]
#[ignore = "builds two more maps of 65,536 cells"]
fn so_are_one_as_tall_and_a_square_one() {
    play_in_the_corners([64, 1024]);
    play_in_the_corners([256, 256]);
}

#[test]
fn a_worlds_rom_is_charged_to_its_scene() {
    let folder = art();
    fs::write(folder.path().join("level.tmx"), tiled_map([160, 16])).unwrap();
    let mut game = field(json!([]));
    let long = json!({"name": "long", "background": "level.tmx"});
    game["scenes"].as_array_mut().unwrap().push(long);
    let rom = rom_in(&folder, &game);
    let [empty, long] = [0, 1].map(|scene| rom.budget().scenes[scene].rom.own);
    // Ten different squares of 256 bytes, against two at most.
    assert!(empty < 1024 && long > 2560, "{empty}, {long}");
}
