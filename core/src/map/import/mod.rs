//! Builds and worlds as the game and its tools save them. These files are only ever read.

mod anvil;
mod attributes;
mod builder;
mod chunk;
mod entities;
mod flattening;
mod implied_states;
mod kind_names;
mod legacy;
mod level;
mod litematic;
mod mobs;
mod nbt;
mod region;
mod snbt;
mod spawn_lists;
mod spawners;
mod sponge;
mod structure;
mod survey;
mod unpack;
mod world_folder;

pub use anvil::read_world;
use builder::Builder;
pub use builder::{cells_in_order, index_bits};
pub use level::zoom_seed;
use nbt::Tag;
pub use nbt::{Compound, Sorted, compound};
pub use survey::{Place, PlaceKind, Places, places_in_world};
pub use world_folder::{dimensions_of, is_world};

use super::text::check_item_count;
use super::{LoadOptions, MapError};
use crate::flow::Settled;
use crate::sim::Scenario;

/// What is wrong with a build. The file's name is added on the way out.
type Outcome<T> = Result<T, String>;

/// `None` if the bytes are not a binary build at all.
pub fn read_binary(
    file: &str,
    bytes: &[u8],
    options: &LoadOptions,
) -> Result<Option<Scenario>, MapError> {
    let read = || unpack::binary(bytes)?.map(|root| read_tree(&root, options)).transpose();
    read().map_err(|message| MapError::new(file, message))
}

pub fn read_snbt(file: &str, text: &str, options: &LoadOptions) -> Result<Scenario, MapError> {
    check_item_count(file, text)?;
    read_tree(&snbt::tree(file, text)?, options).map_err(|message| MapError::new(file, message))
}

/// The game does not stir the fluids that it loads.
fn settle(mut scenario: Scenario) -> Scenario {
    scenario.import.settled = Settled::of(&scenario.world);
    scenario.import.original = scenario.import.settled.clone();
    scenario
}

fn read_tree(root: &fastnbt::Value, options: &LoadOptions) -> Outcome<Scenario> {
    let root = Tag::root(root);
    let root = if root.has("Schematic") { root.get("Schematic") } else { root };
    let mut builder = Builder::new(options);
    if root.has("Regions") {
        litematic::read(root, &mut builder)?;
    } else if root.get("Blocks").bytes().is_some() {
        legacy::read(root, &mut builder)?;
    } else if root.has("Width") {
        sponge::read(root, &mut builder)?;
    } else if root.has("size") {
        structure::read(root, &mut builder)?;
    } else if root.get("Data").has("LevelName") {
        return Err(
            "this is a world's level.dat, which holds no blocks: give the world's folder instead"
                .into(),
        );
    } else {
        return Err("this is NBT, but not a litematic, a schematic or a structure".into());
    }
    builder.finish().map(settle)
}
