//! The ROM, in emulators.

use cartwright_compile::{Rom, build};
use cartwright_emu::{Console, Options, Recording, Region, Suite};
use cartwright_script::Buttons;
use cartwright_sim::Simulator;

#[test]
fn recordings_match_their_goldens_and_the_simulator() {
    let game = pipkin::game();
    Suite::new(&game, "emu-tests")
        .lockstep(true)
        .nestopia()
        .assert();
}

fn rom() -> Rom {
    build(&pipkin::game(), &Default::default()).unwrap()
}

#[test]
fn the_hero_turns_on_the_spot() {
    let mut console = Console::boot(&rom()).unwrap();
    let mut columns_after = |buttons, frames| {
        console.step([buttons, Buttons::NONE]).unwrap();
        for _ in 0..frames {
            console.step([Buttons::NONE; 2]).unwrap();
        }
        // The widest row of its cap, against the sky.
        let picture = console.picture().unwrap();
        let is_hero = |&x: &usize| picture.pixel(x, 32 + 164) != picture.pixel(0, 32 + 164);
        (0..64).filter(is_hero).collect::<Vec<_>>()
    };
    columns_after(Buttons::NONE, 1);
    assert_eq!(columns_after(Buttons::START, 90), Vec::from_iter(31..45));
    // The least push to the left takes it into the next pixel.
    assert_eq!(columns_after(Buttons::LEFT, 5), Vec::from_iter(30..44));
}

fn enemies_in_view(simulator: &Simulator) -> usize {
    let corner = simulator.camera();
    let enemies =
        (simulator.objects()).filter(|it| ["beetle", "wasp", "burr"].contains(&it.kind()));
    let offsets =
        enemies.map(|it| [0, 1].map(|axis| it.world_position()[axis].wrapping_sub(corner[axis])));
    offsets.filter(|&[x, y]| x <= 240 && y <= 192).count()
}

#[test]
#[ignore = "plays two whole games"]
fn the_wins_match_the_simulator_with_no_lag_and_eight_enemies_in_view() {
    let (game, rom) = (pipkin::game(), rom());
    for name in ["win-running", "win-walking-pal"] {
        // NTSC has the shorter frame, so it is the test of both.
        let options = Options::default().region(Region::Ntsc);
        let mut console = Console::boot_with(&rom, &options).unwrap();
        let mut simulator = Simulator::new(&game).unwrap();
        let (mut crowd, mut cycles) = (0, Vec::new());
        let recording = Recording::load(format!("emu-tests/{name}.rec")).unwrap();
        for pads in recording.pads() {
            simulator.step(pads).unwrap();
            assert_eq!(console.tick(pads).unwrap(), simulator.snapshot());
            let cost = console.cost();
            assert_eq!(cost.lag_frames, 0, "{name}, frame {}", simulator.frame());
            cycles.extend((!cost.loaded).then_some(cost.busy_cycles));
            crowd = crowd.max(enemies_in_view(&simulator));
        }
        let mean = cycles.iter().sum::<u32>() / cycles.len() as u32;
        let (frames, worst) = (cycles.len(), cycles.iter().max().unwrap());
        println!("{name}: {frames} frames, mean {mean} cycles, worst {worst}");
        assert_eq!((simulator.scene(), crowd), ("won", 8));
    }
}
