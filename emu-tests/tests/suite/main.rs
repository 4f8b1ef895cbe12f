mod arena;
mod balance;
mod economy;
mod maze;
mod rom;
mod screens;
mod towers;
mod waves;
