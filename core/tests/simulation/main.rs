//! The simulation against plain models of it, and against itself.

mod collision;
mod crowds;
mod explaining;
mod fixes;
mod fluids;
mod goals;
mod journal;
mod light;
mod mobs;
mod natural;
mod releases;
mod scenes;
mod searches;
mod shortcuts;
mod spawners;
mod storage;
mod timeline;
mod undo;
mod villagers;
