//! From what the user typed to a scenario, and from a scenario back to a file.

mod coordinates;
mod flags;
mod grid_query;
mod saving;
mod source;

pub use coordinates::{parse_box, parse_cell, rejoin_coordinates};
pub use flags::{
    MapFlags, box_around, moves_parser, offset_for, parse_rules, parse_seed, rules_help,
};
pub use saving::{
    back_up, check_not_a_source, check_replaceable, is_same_file, with_line_ends_of,
    write_atomically, write_build,
};
pub use source::{NeedsBox, Opened, Origin, Source, open, read_source, read_text};
