mod capture;
mod checker;
mod console;
mod cores;
mod movies;
mod recordings;
mod roms;
mod suite;
