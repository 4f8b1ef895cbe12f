mod arcade;
mod authoring;
mod json;
mod limits;
mod reference;
mod refusals;
mod sample;
mod support;
