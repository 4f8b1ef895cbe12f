mod authoring;
mod json;
mod sample;
