//! Map files. TOML and JSON are parsed into one kind of tree, and read by the same code.

mod actors;
mod blocks;
mod machines;
mod node;
mod read;
mod syntax;
mod update;
mod write;
mod write_blocks;

pub use syntax::{read_json, read_toml};
pub use update::update_toml;
pub use write::to_toml;

/// The newest version of the map format, which is the one that is written.
pub const FORMAT: u32 = 1;
