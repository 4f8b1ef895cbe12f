//! One chart from RGB to NES colours, for all the pictures of a game.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::choice::ColourChoice;
use super::guess::Guesser;
use super::painted::Painted;
use super::recognition::{self, Recognition};
use super::reference::{Entry, Reference};
use super::shades::{self, Shade};
use crate::colour::{CLEAR, NES_COLOURS, Rgb, canonical};
use crate::error::Problem;
use crate::palette::{self, ColourSet};
use crate::picture::Picture;

/// What the author has said about colours.
#[derive(Default)]
pub(crate) struct Rules {
    /// Without one, the palettes are recognised.
    pub reference: Option<Reference>,
    pub chosen: Vec<([u8; 3], u8)>,
    /// The colours of pinned palettes, toward which guesses lean.
    pub pinned: ColourSet,
    /// A guess gives way rather than join another colour of its picture. A game does without this,
    /// as it lets a new colour move an old one.
    pub keep_apart: bool,
}

/// Paints pictures so that a colour means the same in all of them. Its clones share one chart.
#[derive(Clone)]
pub(crate) struct Painter(Rc<RefCell<Chart>>);

struct Chart {
    rules: Rules,
    guesser: Guesser,
    recognition: Recognition,
    /// The names of the pictures that `recognition` has seen.
    surveyed: Vec<String>,
    verdicts: BTreeMap<Rgb, Verdict>,
    /// For the colours that stand for a shade.
    choices: BTreeMap<Rgb, ColourChoice>,
}

#[derive(Clone, Copy, PartialEq)]
struct Verdict {
    code: u8,
    basis: Option<&'static str>,
}

impl Painter {
    pub fn new(rules: Rules, owner: &str) -> Result<Self, Problem> {
        palette::check_codes(rules.chosen.iter().map(|&(_, code)| code), owner)?;
        Ok(Self(Rc::new(RefCell::new(Chart {
            guesser: Guesser::new(rules.reference.as_ref(), rules.pinned),
            rules,
            recognition: Recognition::default(),
            surveyed: Vec::new(),
            verdicts: BTreeMap::new(),
            choices: BTreeMap::new(),
        }))))
    }

    /// Lets a picture speak for its palette. Survey all pictures before painting any.
    pub fn survey(&self, picture: &Picture) {
        let mut chart = self.0.borrow_mut();
        if !chart.surveyed.contains(&picture.name)
            && let Some(shades) = shades_of(picture)
        {
            chart.survey(picture, &shades);
        }
    }

    /// Returns `None` if the picture has more colours than the NES.
    pub fn paint(&mut self, picture: &Rc<Picture>) -> Option<Painted> {
        let shades = shades_of(picture)?;
        let mut chart = self.0.borrow_mut();
        if !chart.surveyed.contains(&picture.name) {
            chart.survey(picture, &shades);
        }
        shades.iter().for_each(|shade| chart.settle(shade));
        chart.record(picture, &shades);

        let mut drawn_as = [None; 64];
        let mut code_of = HashMap::new();
        for &colour in shades.iter().flat_map(|shade| &shade.members) {
            let code = chart.verdicts[&colour].code;
            drawn_as[usize::from(code)].get_or_insert(colour);
            code_of.insert(colour, code);
        }
        let mut codes = Vec::with_capacity(picture.pixels.len());
        for run in picture.pixels.chunk_by(|a, b| a == b) {
            let code = run[0].map_or(CLEAR, |colour| code_of[&colour]);
            codes.resize(codes.len() + run.len(), code);
        }
        Some(Painted {
            picture: Rc::clone(picture),
            codes,
            drawn_as,
        })
    }

    /// The code for a colour that no pixel need use.
    pub fn nearest(&self, colour: Rgb) -> u8 {
        let chart = self.0.borrow();
        let known = chart.identify(colour).map(|(_, entry)| entry.code);
        known.unwrap_or_else(|| chart.guesser.guess(colour))
    }

    /// What became of the colours painted so far, in the order of the NES's.
    pub fn choices(&self) -> Vec<ColourChoice> {
        let mut choices: Vec<_> = self.0.borrow().choices.values().cloned().collect();
        choices.sort_by_key(|choice| choice.code);
        choices
    }
}

fn shades_of(picture: &Picture) -> Option<Vec<Shade>> {
    shades::merge(&picture.histogram(picture.bounds()), NES_COLOURS)
}

impl Chart {
    fn survey(&mut self, picture: &Picture, shades: &[Shade]) {
        self.surveyed.push(picture.name.clone());
        let colours = shades.iter().map(Shade::colour).collect();
        self.recognition.add(colours, &picture.swatches);
    }

    /// What `colour` is a copy of, if that is beyond doubt. The author wins a tie.
    fn identify(&self, colour: Rgb) -> Option<(&'static str, Entry)> {
        let chosen = (self.rules.chosen.iter())
            .filter(|&&(rgb, _)| colour.is_near(Rgb(rgb)))
            .map(|&(rgb, code)| Entry {
                code: canonical(code),
                gap: colour.gap(Rgb(rgb)),
            });
        let plain = || recognition::plain(colour).map(|entry| ("any palette", entry));
        let known = match &self.rules.reference {
            Some(given) => (given.find(colour).map(|entry| (given.name, entry))).or_else(plain),
            None => plain().or_else(|| self.recognition.identify(colour)),
        };
        (chosen.map(|entry| ("pinned", entry)).chain(known)).min_by_key(|(_, entry)| entry.gap)
    }

    /// Gives the members of a shade one code, but for exact copies of different entries.
    fn settle(&mut self, shade: &Shade) {
        let verdict = |(basis, entry): (&'static str, Entry)| Verdict {
            code: entry.code,
            basis: Some(basis),
        };
        let identities: Vec<_> = (shade.members.iter())
            .map(|&colour| self.identify(colour))
            .collect();
        let best = identities.iter().flatten().min_by_key(|it| it.1.gap);
        let shared = (self.verdicts.get(&shade.colour()).copied())
            .or(best.copied().map(verdict))
            .unwrap_or_else(|| self.guess(shade.colour()));
        for (&colour, identity) in shade.members.iter().zip(identities) {
            let exact = identity.filter(|(_, entry)| entry.gap == 0);
            (self.verdicts.entry(colour)).or_insert(exact.map_or(shared, verdict));
        }
    }

    fn guess(&self, colour: Rgb) -> Verdict {
        // Copies of one colour in two pictures must not fall on the two sides of a boundary.
        let twin = (self.choices.iter())
            .find(|(other, choice)| choice.basis.is_none() && other.is_near(colour));
        let code = twin.map_or_else(|| self.guesser.guess(colour), |(_, twin)| twin.code);
        Verdict {
            code,
            basis: self.guesser.vouching_for(colour, code),
        }
    }

    /// Notes the choices for a picture, and deals with guesses that make two of its colours one.
    fn record(&mut self, picture: &Picture, shades: &[Shade]) {
        let (guessed, known): (Vec<&Shade>, Vec<&Shade>) =
            (shades.iter()).partition(|shade| self.verdicts[&shade.colour()].basis.is_none());
        let mut used: ColourSet = (shades.iter().flat_map(|shade| &shade.members))
            .map(|colour| self.verdicts[colour].code)
            .collect();
        let mut holders: BTreeMap<u8, Rgb> = BTreeMap::new();
        for shade in known.into_iter().chain(guessed) {
            let (colour, mut clash) = (shade.colour(), None);
            let verdict = self.verdicts[&colour];
            let holder = *holders.entry(verdict.code).or_insert(colour);
            if holder != colour && verdict.basis.is_none() {
                let mut free = self.guesser.ranked(colour);
                free.retain(|&code| !used.contains(code));
                clash = free.first().map(|&spare| (holder, spare));
                used = used | free.into_iter().take(1).collect();
            }
            if let Some((_, code)) = clash.take_if(|_| self.rules.keep_apart) {
                let moved = Verdict { code, basis: None };
                (self.verdicts).extend(shade.members.iter().map(|&member| (member, moved)));
            }
            let mut codes = ColourSet::default();
            for &member in &shade.members {
                let code = self.verdicts[&member].code;
                if !codes.contains(code) {
                    codes = codes | ColourSet::from_iter([code]);
                    self.note(member, &picture.name, clash.take());
                }
            }
        }
    }

    fn note(&mut self, colour: Rgb, image: &str, clash: Option<(Rgb, u8)>) {
        let Verdict { code, basis } = self.verdicts[&colour];
        let choice = self.choices.entry(colour).or_insert(ColourChoice {
            rgb: colour.0,
            code,
            basis,
            images: Vec::new(),
            clash: None,
        });
        choice.clash = choice.clash.or(clash);
        if !choice.images.iter().any(|name| name == image) {
            choice.images.push(image.to_owned());
        }
    }
}
