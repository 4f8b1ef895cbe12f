mod model;
mod rom;
mod rules;
mod screens;
mod session;
