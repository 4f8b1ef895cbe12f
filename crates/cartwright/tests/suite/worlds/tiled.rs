//! Maps from Tiled.

mod as_saved;

use super::*;
use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder, write::ZlibEncoder};
use std::{fs, io::Write};

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// The inside of a tileset of `tiles16.png`. Frame 0 is ground by class, 1 a ledge by name and 2 the value 9.
const TILESET: &str = r#"name="stone" tilewidth="16" tileheight="16" tilecount="12" columns="12">
 <image source="IMAGE" width="192" height="16"/>
 <tile id="0" type="ground"/>
 <tile id="1"><properties><property name="cell" value="ledge"/></properties></tile>
 <tile id="2"><properties><property name="cell" type="int" value="9"/></properties></tile>
 <tile id="11" class="foe"><properties><property name="hp" type="int" value="5"/></properties></tile>
</tileset>"#;

fn embedded() -> String {
    format!(
        "<tileset firstgid=\"1\" {}",
        TILESET.replace("IMAGE", "tiles16.png")
    )
}

fn csv(tiles: &[u32]) -> String {
    let tiles: Vec<String> = tiles.iter().map(u32::to_string).collect();
    format!("<data encoding=\"csv\">\n{}\n</data>", tiles.join(","))
}

fn layer(options: &str, data: &str) -> String {
    format!("<layer id=\"1\" name=\"rock\" width=\"4\" height=\"2\" {options}>{data}</layer>")
}

/// A map of 4 by 2 tiles.
fn map(tileset: &str, layers: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" width=\"4\" \
         height=\"2\" tilewidth=\"16\" tileheight=\"16\" infinite=\"0\">\n{tileset}\n{layers}\n</map>\n"
    )
}

fn plain_map() -> String {
    map(&embedded(), &layer("", &csv(&[1, 2, 3, 0, 4, 5, 6, 7])))
}

fn game_of(folder: &TempDir, map: impl AsRef<[u8]>) -> Json {
    fs::write(folder.path().join("level.tmx"), map).unwrap();
    let mut game = field(json!([]));
    merge(
        &mut game["scenes"][0],
        json!({"map": null, "background": "level.tmx"}),
    );
    game
}

fn rom_of(folder: &TempDir, map: impl AsRef<[u8]>) -> Vec<u8> {
    rom_in(folder, &game_of(folder, map)).bytes().to_vec()
}

fn cells(simulator: &Simulator) -> Vec<u8> {
    let corners = (0..8).map(|index| [index % 4 * 16, index / 4 * 16]);
    corners.map(|corner| simulator.cell_at(corner)).collect()
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(plain_map(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

#[test]
fn one_map_gives_the_picture_and_the_cells() {
    let folder = art();
    let both = play_in(&folder, &game_of(&folder, plain_map()));
    assert_eq!(cells(&both.simulator), [1, 2, 9, 0, 0, 0, 0, 0]);
    assert_lines(&both.picture(), 0..240, "the map", |x, y| {
        match [x / 16, y / 16] {
            [column @ 0..3, 0] => tile_pixel(16, column, x % 16, y),
            [column @ 0..4, 1] => tile_pixel(16, 3 + column, x % 16, y % 16),
            _ => BLACK,
        }
    });
}

#[test]
fn every_encoding_and_way_of_saving_gives_the_same_rom() {
    let tiles = [1_u32, 2, 3, 0, 4, 5, 6, 7];
    let bytes = tiles.map(u32::to_le_bytes).concat();
    let base64 = |compression: &str, bytes: &[u8]| {
        let digits = BASE64_STANDARD.encode(bytes);
        format!("<data encoding=\"base64\"{compression}>\n   {digits}\n  </data>")
    };
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let element = |gid| {
        if gid == 0 {
            "<tile/>".into()
        } else {
            format!("<tile gid=\"{gid}\"/>")
        }
    };
    let encodings = [
        base64("", &bytes),
        base64(" compression=\"gzip\"", &gzip.finish().unwrap()),
        base64(" compression=\"zlib\"", &zlib.finish().unwrap()),
        base64(" compression=\"zstd\"", &zstd),
        format!("<data>{}</data>", tiles.map(element).join("\n")),
    ];
    let folder = art();
    fs::create_dir(folder.path().join("sets")).unwrap();
    let external = format!("<tileset {}", TILESET.replace("IMAGE", "../tiles16.png"));
    fs::write(folder.path().join("sets/stone.tsx"), external).unwrap();
    let others = [
        map(
            r#"<tileset firstgid="1" source="sets/stone.tsx"/>"#,
            &layer("", &csv(&tiles)),
        ),
        map(
            "<tileset firstgid='1' source='sets/stone.tsx'>\n</tileset>",
            &layer("", &csv(&tiles)),
        ),
        format!("\u{feff}{}", plain_map().replace('\n', "\r\n")),
        map(
            &embedded(),
            &format!(
                "<group id=\"2\" name=\"all\">{}</group>",
                layer("", &csv(&tiles))
            ),
        ),
    ];
    let expected = rom_of(&folder, plain_map());
    for text in encodings
        .map(|data| map(&embedded(), &layer("", &data)))
        .iter()
        .chain(&others)
    {
        assert!(rom_of(&folder, text) == expected, "{text}");
    }
    let game = load(&game_of(&folder, &others[0]), folder.path()).unwrap();
    let rom = cartwright_compile::build(&game, &Default::default()).unwrap();
    for file in ["level.tmx", "sets/stone.tsx", "sets/../tiles16.png"] {
        assert!(
            rom.inputs().contains(&folder.path().join(file)),
            "{file} is watched"
        );
    }
}

#[test]
fn tiles_flip_in_all_eight_ways_and_keep_their_cell() {
    let flips = |index: u32| [ACROSS, DOWN, DIAGONAL].map(|flag| index << 29 & flag != 0);
    let tiles: Vec<u32> = (0..8).map(|index| index << 29 | 1).collect();
    let folder = art();
    let both = play_in(
        &folder,
        &game_of(&folder, map(&embedded(), &layer("", &csv(&tiles)))),
    );
    assert_eq!(cells(&both.simulator), [1; 8]);
    let picture = both.picture();
    for (index, x, y) in (0..8 * 256).map(|it| (it / 256, it % 16, it / 16 % 16)) {
        // Where the tile's pixel goes: Tiled swaps the axes first, and then mirrors.
        let [across, down, diagonal] = flips(index as u32);
        let (to_x, to_y) = if diagonal { (y, x) } else { (x, y) };
        let (to_x, to_y) = (
            if across { 15 - to_x } else { to_x },
            if down { 15 - to_y } else { to_y },
        );
        let shown = picture.pixel(index % 4 * 16 + to_x, index / 4 * 16 + to_y);
        assert_eq!(shown, tile_pixel(16, 0, x, y), "flip {index}");
    }
}

#[test]
fn layers_stack_with_gutters_and_a_key_and_a_hidden_one_still_has_cells() {
    let folder = art();
    // Four tiles of 8 pixels, with a margin of 1 and a spacing of 2. The last is a dot on the key colour.
    write_png(&folder.path().join("gutters.png"), [20, 20], |x, y| {
        Some(match (x, y) {
            (1..9, 1..9) => 0x11,
            (12, 13) => 0x21,
            _ => 0x24,
        })
    });
    let [red, green, blue] = cartwright_art::NES_PALETTE[0x24];
    let tileset = format!(
        r#"<tileset firstgid="1" name="small" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="4" columns="2">
        <image source="gutters.png" trans="{red:02x}{green:02x}{blue:02x}" width="20" height="20"/><tile id="1" type="coin"/></tileset>"#
    );
    let layers = [("", [1, 1]), ("", [4, 0]), ("visible=\"0\"", [0, 2])]
        .map(|(options, [first, second])| layer(options, &csv(&[first, second, 0, 0, 0, 0, 0, 0])));
    let text = map(&tileset, &layers.concat()).replacen(
        "tilewidth=\"16\" tileheight=\"16\"",
        "tilewidth=\"8\" tileheight=\"8\"",
        1,
    );
    let both = play_in(&folder, &game_of(&folder, text));
    assert_eq!(
        [7, 8, 16].map(|x| both.simulator.cell_at([x, 0])),
        [0, 3, 0]
    );
    assert_lines(&both.picture(), 0..16, "the layers", |x, y| match (x, y) {
        (1, 2) => 0x21,
        (0..16, 0..8) => 0x11,
        _ => BLACK,
    });
}

fn with_objects(objects: &str) -> String {
    plain_map().replace(
        "</map>",
        &format!("<objectgroup id=\"2\" name=\"things\">\n{objects}\n</objectgroup></map>"),
    )
}

#[test]
fn objects_are_placed_by_class_with_their_properties() {
    let objects = r#"
        <object id="1" type="foe" x="1.4" y="2.6"><properties><property name="hp" type="int" value="3"/></properties><point/></object>
        <object id="2" gid="12" x="16" y="32" width="16" height="16"/>
        <object id="3" name="foe" x="40" y="8" width="8" height="8"><properties><property name="hp" type="bool" value="true"/></properties></object>
        <object id="4" name="a note" x="0" y="0"/>"#;
    let folder = art();
    let mut both = play_in(&folder, &game_of(&folder, with_objects(objects)));
    let foes = both
        .run(1)
        .objects()
        .map(|foe| (foe.world_position(), foe.attr("hp").unwrap()));
    // A tile object stands on its y, and takes its tile's class and properties.
    assert_eq!(
        foes.collect::<Vec<_>>(),
        [([1, 3], 3), ([16, 16], 5), ([40, 8], 1)]
    );
}

#[test]
fn what_cannot_be_built_is_refused_by_name_and_place() {
    let edited = |old: &str, new: &str| edited(&[(old, new)]);
    let object = |inside: &str| with_objects(&format!("<object id=\"7\" {inside}</object>"));
    let property = |property: &str| {
        object(&format!(
            "type=\"foe\" x=\"0\" y=\"0\"><properties><property {property}/></properties>"
        ))
    };
    let data = |data: &str| map(&embedded(), &layer("", data));
    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&[0; 1 << 16]).unwrap();
    let bomb = BASE64_STANDARD.encode(bomb.finish().unwrap());
    let cases = [
        (
            edited("orthogonal", "isometric"),
            "the map is isometric",
            "level.tmx:2:1",
        ),
        (
            edited("infinite=\"0\"", "infinite=\"1\""),
            "the map is infinite",
            "level.tmx:2:1",
        ),
        (
            edited("tilewidth=\"16\"", "tilewidth=\"32\""),
            "tiles are 32x16",
            "level.tmx:2:1",
        ),
        (
            edited("width=\"4\"", "width=\"1025\""),
            "at most 16384",
            "level.tmx:2:1",
        ),
        (
            edited("width=\"4\" height=\"2\"", "width=\"257\" height=\"256\""),
            "at most 65536",
            "level.tmx:2:1",
        ),
        (
            map(r#"<tileset firstgid="1" source="gone.tsx"/>"#, ""),
            "gone.tsx",
            "level.tmx:3:1",
        ),
        (
            edited("tiles16.png", "gone.png"),
            "gone.png",
            "level.tmx:4:2",
        ),
        (
            plain_map()[..300].into(),
            "the file is damaged",
            "level.tmx:",
        ),
        (
            "{\"tiledversion\": 1}".into(),
            "not a Tiled map",
            "level.tmx",
        ),
        (
            data(&csv(&[1; 7])),
            "fewer than the map's 8 tiles",
            "level.tmx:10:",
        ),
        (
            data("<data encoding=\"csv\">1,x</data>"),
            "cannot be read",
            "level.tmx:10:",
        ),
        (
            data(&format!(
                "<data encoding=\"base64\" compression=\"zlib\">{bomb}</data>"
            )),
            "more than",
            "level.tmx:10:",
        ),
        (
            data(&csv(&[1, 1, 1, 1, 1, 99, 1, 1])),
            "has no tile 98",
            "column 1, row 1",
        ),
        (
            edited("\"ground\"", "\"gruond\""),
            "did you mean `ground`",
            "column 0, row 0",
        ),
        (
            edited("name=\"rock\"", "name=\"rock\" parallaxx=\"0.5\""),
            "`rock` has parallax",
            "level.tmx:10:1",
        ),
        (
            edited("name=\"rock\"", "name=\"rock\" offsetx=\"3\""),
            "`rock` has an offset",
            "level.tmx:10:1",
        ),
        (
            edited("</map>", "<imagelayer id=\"5\" name=\"sky\"/></map>"),
            "`sky` is an image layer",
            "level.tmx:13:1",
        ),
        (
            object("type=\"fooe\" x=\"0\" y=\"0\">"),
            "did you mean `foe`",
            "level.tmx:14:1",
        ),
        (
            object("type=\"foe\" x=\"64\" y=\"0\">"),
            "outside the map",
            "level.tmx:14:1",
        ),
        (
            property("name=\"hq\" value=\"1\""),
            "did you mean `hp`",
            "level.tmx:14:1",
        ),
        (
            property("name=\"hp\" type=\"int\" value=\"300\""),
            "from 0 to 255",
            "level.tmx:14:1",
        ),
        (
            property("name=\"hp\" type=\"float\" value=\"0.5\""),
            "not a whole number",
            "level.tmx:14:1",
        ),
    ];
    let folder = art();
    for (text, reason, place) in cases {
        let refusal = refusal_in(&folder, &game_of(&folder, &text));
        assert!(
            refusal.contains(reason) && refusal.contains(place),
            "{refusal}\nfor {text}"
        );
    }
}

#[test]
fn a_map_cut_off_anywhere_is_refused() {
    let (folder, text) = (
        art(),
        with_objects(r#"<object id="1" type="foe" x="1" y="2"/>"#),
    );
    for length in 0..text.rfind("map>").unwrap() {
        let game = load(&game_of(&folder, &text[..length]), folder.path()).unwrap();
        let refusal = Simulator::new(&game).unwrap_err().to_string();
        assert!(refusal.contains("level.tmx"), "{refusal}");
    }
}

#[test]
fn a_map_saved_as_json_is_told_how_to_be_saved() {
    let folder = art();
    let mut game = game_of(&folder, "");
    fs::write(folder.path().join("level.tmj"), r#"{"type": "map"}"#).unwrap();
    game["scenes"][0]["background"] = json!("level.tmj");
    let refusal = refusal_in(&folder, &game);
    assert!(
        refusal.contains("level.tmj") && refusal.contains("*.tmx"),
        "{refusal}"
    );
}
