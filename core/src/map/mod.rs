//! Reading every input format into a [`Scenario`](crate::sim::Scenario), and writing map files.

mod build;
mod canvas;
mod error;
mod file;
mod legend;
pub mod limits;
mod load;
pub mod moving_ai;
mod sketch;
mod text;
mod warnings;

pub use build::{FoundSpawner, spawners_in_world};
pub use canvas::changes_to_place;
pub use error::{MapError, printable};
pub use file::{FORMAT, to_toml, update_toml};
pub use legend::BUILT_IN_LEGEND;
pub use load::{Format, LoadOptions, Loaded, load_bytes, load_json, load_path, read_limited};
pub use text::decode;
pub use warnings::{unknown_blocks, warnings};
