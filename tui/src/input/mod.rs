//! From what the user typed to a scenario, and from a scenario back to a file.

mod coordinates;
mod flags;
mod saving;
mod source;

pub use coordinates::{parse_box, parse_cell, rejoin_coordinates};
pub use flags::{MapFlags, parse_rules, parse_seed, rules_help};
pub use saving::{check_replaceable, write_atomically};
pub use source::{NeedsBox, Opened, Origin, Source, open, read_source, read_text};
