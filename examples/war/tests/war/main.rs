mod model;
mod rules;
mod screens;
mod session;
