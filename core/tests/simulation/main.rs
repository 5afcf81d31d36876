//! The simulation against plain models of it, and against itself.

mod collision;
mod crowds;
mod explaining;
mod journal;
mod scenes;
mod searches;
mod spawners;
mod storage;
mod timeline;
