//! The integration tests, in one binary so that they link once.

mod chr;
mod support;
mod usage;
