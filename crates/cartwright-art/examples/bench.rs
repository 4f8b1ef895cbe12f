//! Times the conversion of a typical screen and of the property test's hardest.
//!
//! `make bench ONLY=art`

use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, Instant};

use cartwright_art::game::{self, Request, SceneRequest};
use cartwright_art::sample;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 15;
const TYPICAL_TILES: usize = 150;

fn main() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let image = dir.path().join("screen.png");
    let draw = |codes: &[u8]| fs::write(&image, sample::png(codes, 256));
    let scene = |background| Request {
        scenes: vec![SceneRequest {
            background,
            ..SceneRequest::default()
        }],
        ..Request::default()
    };
    let screen = scene(Some(image.clone()));

    let hardest = |name: &str, make: fn(u64) -> Vec<u8>| -> Result<(String, Vec<u8>)> {
        let mut slowest = (Duration::ZERO, 0);
        for seed in 0..sample::SEEDS {
            draw(&make(seed))?;
            // Repeating the slow ones keeps a busy machine from choosing the seed.
            if convert(&screen, 1)? > slowest.0 {
                slowest = slowest.max((convert(&screen, 3)?, seed));
            }
        }
        Ok((
            format!("hardest {name} (seed {})", slowest.1),
            make(slowest.1),
        ))
    };
    let screens = [
        ("typical screen".into(), sample::screen(0, TYPICAL_TILES)),
        hardest("noise screen", |seed| sample::screen(seed, 256))?,
        hardest("patterned screen", sample::patterned_screen)?,
    ];

    println!(
        "{:<36}{:>10}{:>18}",
        "art conversion", "ms", "x PNG decoding"
    );
    for (name, codes) in screens {
        draw(&codes)?;
        let time = convert(&screen, RUNS)?;
        let ratio = time.div_duration_f64(fastest(RUNS, || decode(&image))?);
        println!("{name:<36}{:>10.3}{ratio:>18.0}", time.as_secs_f64() * 1e3);
    }
    println!(
        "{:<36}{:>10.3}",
        "a game with no art",
        convert(&scene(None), RUNS)?.as_secs_f64() * 1e3
    );
    Ok(())
}

fn convert(request: &Request, runs: usize) -> Result<Duration> {
    fastest(runs, || Ok(game::convert(request)?))
}

fn decode(image: &Path) -> Result<Vec<u8>> {
    let mut pixels = vec![0; 256 * 240 * 3];
    png::Decoder::new(BufReader::new(File::open(image)?))
        .read_info()?
        .next_frame(&mut pixels)?;
    Ok(pixels)
}

fn fastest<T>(runs: usize, work: impl Fn() -> Result<T>) -> Result<Duration> {
    let mut fastest = Duration::MAX;
    for _ in 0..runs {
        let start = Instant::now();
        std::hint::black_box(work()?);
        fastest = fastest.min(start.elapsed());
    }
    Ok(fastest)
}
