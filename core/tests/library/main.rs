//! The public interface, as a host uses it, against the engine underneath.

mod crowds;
mod queries;
#[allow(dead_code)]
#[path = "../simulation/scenes.rs"]
mod scenes;
mod simulations;
mod worlds;

use mobstep_core::{Blocks, Error, ErrorKind, World};

/// Three by three sections of stone, whose top is the floor of y = 64.
fn plain() -> World {
    let mut world = World::new("26.2").unwrap();
    let stone = [world.block_id("stone").unwrap()];
    (0..9).for_each(|index| world.set_section([index % 3, 3, index / 3], &stone, &[]).unwrap());
    world
}

#[track_caller]
fn kind_of<T: std::fmt::Debug>(outcome: Result<T, Error>) -> ErrorKind {
    outcome.unwrap_err().kind()
}
