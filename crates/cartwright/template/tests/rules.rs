//! The rules, tested on the simulator: `cargo test`.

use cartwright_script::Buttons;
use cartwright_sim::{Error, Simulator};

fn start() -> Result<Simulator, Error> {
    let mut simulator = Simulator::new(&game::game())?;
    simulator.enter_scene("field")?;
    Ok(simulator)
}

#[test]
fn the_basket_stops_at_the_edge() -> Result<(), Error> {
    let mut simulator = start()?;
    for _ in 0..80 {
        simulator.step([Buttons::LEFT, Buttons::NONE])?;
    }
    assert_eq!(simulator.objects_of("basket")?.next().unwrap().x(), 8);
    Ok(())
}

#[test]
fn a_star_in_the_basket_scores_once() -> Result<(), Error> {
    let mut simulator = start()?;
    simulator.run(1)?;
    let star = simulator.objects_of("star")?.next().unwrap().id();
    simulator.set_position(star, [124, 196])?;
    simulator.run(10)?;
    assert_eq!(simulator.state("score")?, 1);
    assert!(simulator.object(star).is_none());
    Ok(())
}
