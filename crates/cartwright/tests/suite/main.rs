//! The integration tests, in one binary so that they link once.

mod browser;
mod build;
mod chr;
mod debug_files;
mod golden;
mod inspect;
mod measure;
mod sample;
mod sound;
mod support;
mod usage;
