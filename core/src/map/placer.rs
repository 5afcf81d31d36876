//! Placing blocks as a map states them, and then working out what it left unstated.

use std::collections::BTreeMap;

use crate::math::{BlockPos, Face};
use crate::rules::{Registry, Role, StateId, StateText};
use crate::world::{World, WorldError, join_neighbours, upper_half};

/// What the game would still work out on placing a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unstated {
    Nothing,
    Sides { post_stated: bool },
    UpperHalf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub state: StateId,
    pub unstated: Unstated,
}

impl Placement {
    /// For a state that was looked up from this text.
    pub fn new(blocks: &Registry, state: StateId, text: &StateText) -> Self {
        let has_sides = Face::SIDES.iter().any(|face| text.states(face.name()));
        let unstated = match blocks.block(state).role {
            Role::Fence | Role::Wall | Role::Pane if !has_sides => {
                Unstated::Sides { post_stated: text.states("up") }
            }
            Role::Door if !text.states("half") => Unstated::UpperHalf,
            _ => Unstated::Nothing,
        };
        Placement { state, unstated }
    }

    /// For a state whose text is part of the program.
    pub fn built_in(blocks: &Registry, name: &'static str) -> Self {
        Placement::new(blocks, blocks.builtin(name), &StateText::default())
    }

    /// Places one cell by itself, as an edit does, and returns the state that it ends up with.
    pub fn place_alone(self, world: &mut World, cell: BlockPos) -> Result<StateId, WorldError> {
        world.place(cell, self.state)?;
        if let Unstated::Sides { post_stated } = self.unstated {
            world.place(cell, join_neighbours(world, cell, post_stated))?;
        }
        Ok(world.state(cell))
    }
}

/// Sorted, so that each column is finished from the bottom up.
#[derive(Default)]
pub struct Placer(BTreeMap<BlockPos, Placement>);

impl Placer {
    pub fn paint(
        &mut self,
        world: &mut World,
        cell: BlockPos,
        placement: Placement,
    ) -> Result<(), WorldError> {
        world.place(cell, placement.state)?;
        if placement.unstated == Unstated::Nothing {
            self.0.remove(&cell);
        } else {
            self.0.insert(cell, placement);
        }
        Ok(())
    }

    pub fn finish(self, world: &mut World) -> Result<(), WorldError> {
        for (&cell, placement) in
            self.0.iter().filter(|entry| entry.1.unstated == Unstated::UpperHalf)
        {
            // A door drawn two levels high has had its top made the upper half by now.
            if let Some(upper) =
                upper_half(world, placement.state).filter(|_| world.state(cell) == placement.state)
            {
                world.place(cell.above(), upper)?;
            }
        }
        for (&cell, placement) in &self.0 {
            if world.state(cell) == placement.state {
                placement.place_alone(world, cell)?;
            }
        }
        world.compact();
        Ok(())
    }
}

/// The cells that change when a player puts a state into a cell: doors come and go whole, and the
/// fences beside it join or part.
pub fn changes_to_place(
    world: &World,
    cell: BlockPos,
    state: StateId,
    text: &StateText,
) -> Result<Vec<(BlockPos, StateId)>, WorldError> {
    let mut after = world.clone();
    let placement = Placement::new(world.rules().blocks(), state, text);
    if world.block(cell).role == Role::Door {
        let is_upper = world.property(cell, "half") == Some("upper");
        let other_half = if is_upper { cell.below() } else { cell.above() };
        if world.block(other_half).role == Role::Door {
            after.place(other_half, StateId::AIR)?;
        }
    }
    placement.place_alone(&mut after, cell)?;
    if let Some(upper) =
        upper_half(world, state).filter(|_| placement.unstated == Unstated::UpperHalf)
    {
        after.place(cell.above(), upper)?;
    }
    for side in Face::SIDES.map(|face| cell + face.step()) {
        if matches!(after.block(side).role, Role::Fence | Role::Wall | Role::Pane) {
            after.place(side, join_neighbours(&after, side, false))?;
        }
    }
    let touched = Face::ALL.map(|face| cell + face.step()).into_iter().chain([cell]);
    Ok(touched
        .map(|at| (at, after.state(at)))
        .filter(|&(at, new)| world.state(at) != new)
        .collect())
}
