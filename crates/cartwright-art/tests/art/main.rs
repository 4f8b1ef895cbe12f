//! The converter's tests. Each draws its own images and checks them by drawing the output again.

mod aseprite;
mod backgrounds;
mod banks;
mod colours;
mod covers;
mod files;
mod layouts;
mod pages;
mod refusals;
mod sheets;
mod sprites;
mod support;
mod tilesets;
