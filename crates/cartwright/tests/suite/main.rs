//! The integration tests, in one binary so that they link once.

mod boards;
mod both;
mod browser;
mod build;
mod chr;
mod conformance;
mod debug_files;
mod golden;
mod inspect;
mod language;
mod limits;
mod measure;
mod messages;
mod native;
mod new;
mod overwrites;
mod property;
mod recipes;
mod refusals;
mod released;
mod sample;
mod sound;
mod support;
mod tutorial;
mod upgrade;
mod usage;
