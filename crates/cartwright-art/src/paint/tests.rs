//! Every known palette, through the chart.

use std::rc::Rc;

use super::chart::{Painter, Rules};
use super::recognition::is_grey;
use super::reference::{GREYS, KNOWN, Reference};
use crate::colour::{BLACK, Lab, Rgb, canonical};
use crate::picture::Picture;
use crate::random::Random;

/// The codes of one picture's colours, and whether any was guessed.
fn paint(colours: &[Rgb]) -> (Vec<u8>, bool) {
    let mut painter = Painter::new(Rules::default(), "").ok().unwrap();
    let picture = Picture::new("", 1, colours.iter().copied().map(Some).collect());
    let codes = painter.paint(&Rc::new(picture)).unwrap().codes;
    (codes, painter.choices().iter().any(|it| it.basis.is_none()))
}

/// The codes that no other entry of the palette comes within `gap` of.
fn distinct_codes(palette: &Reference, gap: u8) -> Vec<u8> {
    let codes = || (0..64).filter(|&code| canonical(code) == code);
    let is_alone = |&code: &u8| {
        let mut others = codes().filter(|&other| other != code);
        others.all(|other| palette.colour(code).gap(palette.colour(other)) > gap)
    };
    codes().filter(is_alone).collect()
}

fn any_colour(random: &mut Random) -> Rgb {
    Rgb([(); 3].map(|()| random.below(256) as u8))
}

#[test]
fn art_in_any_known_palette_maps_exactly_even_after_a_drift() {
    let mut random = Random(1);
    for palette in KNOWN[..GREYS].iter().chain(&KNOWN[GREYS + 1..]) {
        for drift in [0, 3] {
            let usable = distinct_codes(palette, drift * 4);
            for _ in 0..25 {
                let count = 4 + random.below(10);
                let codes = random.choose(&usable, count);
                let mut drifted = |channel: u8| {
                    let step = random.below(usize::from(drift) * 2 + 1) as i8 - drift as i8;
                    channel.saturating_add_signed(step)
                };
                let colours: Vec<Rgb> = (codes.iter())
                    .map(|&code| Rgb(palette.colour(code).0.map(&mut drifted)))
                    .collect();
                let (shown, guessed) = paint(&colours);
                assert_eq!(shown, codes, "{}: {colours:02x?}", palette.name);
                assert!(drift > 0 || !guessed, "{}: {colours:02x?}", palette.name);
            }
        }
    }
}

#[test]
fn each_of_our_own_colours_maps_back_alone() {
    for palette in &KNOWN[..2] {
        for code in distinct_codes(palette, 0) {
            assert_eq!(paint(&[palette.colour(code)]), (vec![code], false));
        }
    }
}

#[test]
fn adding_colours_moves_none_of_the_others() {
    let mut random = Random(2);
    for _ in 0..300 {
        let mut colours: Vec<Rgb> = (0..6).map(|_| any_colour(&mut random)).collect();
        let before = paint(&colours).0;
        let palette = &KNOWN[random.below(KNOWN.len())];
        colours.extend([
            any_colour(&mut random),
            palette.colour(random.below(64) as u8),
        ]);
        assert_eq!(paint(&colours).0[..6], before, "{colours:02x?}");
    }
}

#[test]
fn a_colour_never_becomes_a_grey_nor_a_grey_a_colour() {
    let mut random = Random(3);
    for _ in 0..2000 {
        let base = random.below(200) as u8;
        let colour = Rgb([(); 3].map(|()| base + random.below(56) as u8));
        let (lab, code) = (Lab::from(colour), paint(&[colour]).0[0]);
        if lab.chroma() >= 10_000 && !(code == BLACK && lab.lightness() < 8_000) {
            assert!(!is_grey(code), "{colour} became ${code:02X}");
        }
    }
    for level in 0..=255 {
        assert!(is_grey(paint(&[Rgb([level; 3])]).0[0]), "{level}");
    }
}
