//! Shortest routes on a grid of free and blocked cells, with no corner cutting.

mod diagonal;
mod four_moves;
mod grid;
mod jump;
mod jump_cache;
mod neighbourhood;
mod scan;
mod search;

pub use grid::{Cell, WalkGrid, cell_centre, cell_of};
pub use search::{GridSearch, Routed};
