mod authoring;
mod json;
mod limits;
mod refusals;
mod sample;
mod support;
