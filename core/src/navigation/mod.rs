//! Getting a mob along a path: planning, following, giving up, and the move and jump controls.

mod block_changes;
mod following;
mod move_control;
mod planning;
mod replanning;
mod swim_control;

pub use block_changes::{TickHost, change_block};
pub use following::{follow_path, is_idle, report_outcome, skip_ticks};
pub use move_control::run_controls;
pub use planning::{Requested, request, request_cell, start_path, targets_of};
