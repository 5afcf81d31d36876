//! The names that can be typed: for completing them, and for finding what one means.

use super::{Breakpoint, Overlay, Scene};
use crate::collide::Gather;
use crate::math::BlockPos;
use crate::rules::{Dimension, Fluids, Rules, StateText, Turn, UnknownName};

pub const MIRRORS: [(&str, Turn); 2] = [("x", Turn::MirrorX), ("z", Turn::MirrorZ)];

/// A sort of name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    Blocks,
    Kinds,
    /// Of the mobs and players that have one.
    Chased,
    Rules,
    Breakpoints,
    Overlays,
    Gathers,
    Fluids,
    Dimensions,
    /// The blocks and entities that the map holds.
    Present,
    /// Those of the selection that can be set.
    Keys,
    Mirrors,
}

/// The one of `all` that has this name, in any case.
pub fn chosen<T: Copy>(
    what: &str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = all.iter().copied().find(|&known| name_of(known).eq_ignore_ascii_case(name));
    found.ok_or_else(|| UnknownName::new(what, name, all.iter().copied().map(name_of)))
}

impl Scene {
    pub fn names(&self, sort: Names) -> Vec<&str> {
        let rules = self.world().rules();
        match sort {
            Names::Blocks => rules.blocks().types().iter().map(|block| block.name).collect(),
            Names::Kinds => rules.mob_kinds().iter().map(|kind| kind.name).collect(),
            Names::Chased => self.scenario().names().map(|named| named.0).collect(),
            Names::Rules => Rules::all().map(|rules| rules.name).collect(),
            Names::Breakpoints => Breakpoint::all(BlockPos::ZERO).map(Breakpoint::name).into(),
            Names::Overlays => Overlay::NAMES.map(|entry| entry.0).into(),
            Names::Gathers => Gather::NAMES.into(),
            Names::Fluids => Fluids::NAMES.into(),
            Names::Dimensions => Dimension::NAMES.into(),
            Names::Present => self.names_present().into_iter().collect(),
            Names::Keys => self.keyed().keys(),
            Names::Mirrors => MIRRORS.map(|mirror| mirror.0).into(),
        }
    }

    /// Every state of a block.
    pub fn states_of(&self, block: &str) -> Vec<String> {
        let Some(block) = self.world().rules().blocks().named(block) else {
            return Vec::new();
        };
        let mut states = vec![StateText { name: block.name.into(), properties: Vec::new() }];
        for (key, values) in &block.properties {
            let with = |state: &StateText, value: &str| {
                let mut state = state.clone();
                state.properties.push(((*key).into(), value.into()));
                state
            };
            states = states
                .iter()
                .flat_map(|state| values.iter().map(|value| with(state, value)))
                .collect();
        }
        states.iter().map(StateText::to_string).collect()
    }
}
