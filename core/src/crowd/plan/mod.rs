//! Shortest routes on a grid of free and blocked cells, with no corner cutting.

mod around;
mod grid;
mod jump;
mod scan;
mod search;
mod stairs;

pub use grid::{Cell, WalkGrid, cell_centre, cell_of};
pub use search::{GridSearch, Routed};
