mod arena;
mod balance;
mod economy;
mod maze;
mod screens;
mod towers;
mod waves;
