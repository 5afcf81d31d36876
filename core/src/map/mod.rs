//! Reading every input format into a [`Scenario`](crate::sim::Scenario), and writing map files and builds.

mod assumptions;
mod error;
mod export;
mod file;
mod import;
mod legend;

mod load;
pub mod moving_ai;

mod schema;
mod sketch;
mod text;
mod warnings;

pub use error::{MapError, printable};
pub use export::{BuildFormat, Exported, check_writable, export, to_toml, update_toml};
pub use file::{Listed, set_key};
pub use import::{Place, PlaceKind, Places, dimensions_of, is_world, places_in_world, zoom_seed};
pub use legend::BUILT_IN_LEGEND;
pub use load::{
    Format, LoadOptions, Loaded, expand_home, load_bytes, load_json, load_path, read_limited,
};

pub use schema::FORMAT;
pub use text::decode;
pub use warnings::{unknown_blocks, warnings};
