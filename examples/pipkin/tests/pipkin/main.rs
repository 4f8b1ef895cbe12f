//! Pipkin's tests, in one binary so that they link once.

mod rom;
mod rules;
