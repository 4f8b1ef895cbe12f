//! The converter's tests. Each draws its own images and checks them by drawing the output again.

mod backgrounds;
mod banks;
mod colours;
mod files;
mod pages;
mod refusals;
mod sheets;
mod sprites;
mod support;
mod tilesets;
