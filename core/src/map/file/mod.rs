//! Reading map files. TOML and JSON are parsed into one kind of tree, and read by the same code.

mod layers;
mod read;
mod set_key;
mod syntax;

pub use layers::grid_rows;
pub use set_key::{Listed, set_key};
pub use syntax::{read_json, read_toml, tidy_after_quotes};
