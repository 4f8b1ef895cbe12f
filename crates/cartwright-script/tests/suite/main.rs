mod authoring;
mod sample;
