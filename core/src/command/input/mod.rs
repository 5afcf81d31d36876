//! From what a caller names to a scenario, and from a scenario back to a file.

mod coordinates;
mod flags;
mod grid_query;
mod needs_box;
mod options;
mod saving;
mod source;

pub use coordinates::{parse_box, parse_cell, parse_point};
pub use flags::{MapFlags, box_around, offset_for};
pub use needs_box::NeedsBox;
pub use options::MapOptions;
pub use saving::{
    back_up, check_not_a_source, check_replaceable, is_same_file, with_line_ends_of,
    write_atomically, write_build,
};
pub use source::{Input, Opened, read_text};
