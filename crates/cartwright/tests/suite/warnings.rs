//! Every command that builds the ROM passes on the build's warnings.

use crate::sample::{self, GAME, write};
use crate::support::{Outcome, command_line};

/// Each with its exit status. `test` fails on the recording `lose`, and `run` finds no emulator.
const BUILDERS: [(&str, i32); 11] = [
    ("build game.json", 0),
    ("run game.json --emulator ./missing", 1),
    ("test game.json --only win", 0),
    ("test game.json --only lose", 1),
    ("import run.fm2 game.json --force -o run.rec", 0),
    ("capture game.json --to 2 -o shot.png", 0),
    ("trace game.json --frames 2 --on rom", 0),
    ("inspect game.json --frames 2", 0),
    ("budget game.json", 0),
    ("budget game.json --frames 2 --json", 0),
    ("disasm game.json", 0),
];

#[test]
fn a_guessed_colour_is_told_once_on_stderr_and_changes_nothing_else() {
    let dir = sample::folder();
    let frames = "|0|........|||\n".repeat(20);
    write(&dir, "run.fm2", &format!("version 3\n{frames}"));
    write(&dir, "emu-tests/lose.rec", "wait 2\nexpect score 9\n");
    let spark = image::RgbImage::from_pixel(8, 8, image::Rgb([0xe0, 0x40, 0x30]));
    spark.save(dir.path().join("art/spark.png")).unwrap();
    let pin = r##""format": 1, "settings": {"colors": {"#e04030": 22}},"##;
    let pinned = GAME.replace(r#""format": 1,"#, pin);
    let run = |game: &str, line: &str| -> Outcome {
        write(&dir, "game.json", game);
        command_line(&dir, line)
    };

    let warning = run(GAME, "build game.json").stderr;
    assert_eq!(warning.matches("warning:").count(), 1, "{warning}");
    assert!(warning.contains("#e04030 in art/spark.png"), "{warning}");
    for (line, code) in BUILDERS {
        let (told, quiet) = (run(GAME, line), run(&pinned, line));
        assert!(!quiet.stderr.contains("#e04030"), "{line}: {quiet:?}");
        assert_eq!(told.stderr, warning.clone() + &quiet.stderr, "{line}");
        assert_eq!(told.stdout, quiet.stdout, "{line}");
        assert_eq!([told.code, quiet.code], [Some(code); 2], "{line}: {told:?}");
    }
}
