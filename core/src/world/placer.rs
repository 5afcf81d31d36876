//! Placing blocks as a map states them, and then working out what it left unstated.

use rustc_hash::FxHashMap;

use super::{
    SECTION_CELLS, World, WorldError, index_in_section, join_neighbours, section_cells, section_of,
    upper_half,
};
use crate::math::{BlockPos, Face};
use crate::rules::{Registry, Role, StateId, StateText};

const MAX_NEIGHBOURHOODS: usize = 1 << 16;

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

/// What is unstated in each cell, for the sections that have any such.
#[derive(Default)]
pub struct Placer(FxHashMap<BlockPos, Box<[Unstated; SECTION_CELLS]>>);

impl Placer {
    pub fn paint(
        &mut self,
        world: &mut World,
        cell: BlockPos,
        placement: Placement,
    ) -> Result<(), WorldError> {
        world.place(cell, placement.state)?;
        self.mark(cell, placement.unstated);
        Ok(())
    }

    fn mark(&mut self, cell: BlockPos, unstated: Unstated) {
        match self.0.get_mut(&section_of(cell)) {
            Some(marks) => marks[index_in_section(cell)] = unstated,
            None if unstated == Unstated::Nothing => {}
            None => {
                self.0
                    .entry(section_of(cell))
                    .or_insert_with(|| Box::new([Unstated::Nothing; _]))[index_in_section(cell)] =
                    unstated;
            }
        }
    }

    pub fn finish(mut self, world: &mut World) -> Result<(), WorldError> {
        // Sorted, so that each column is finished from the bottom up.
        let mut sections = Vec::from_iter(self.0.keys().copied());
        sections.sort_unstable();
        for &section in sections
            .iter()
            .filter(|section| self.0[section].contains(&Unstated::UpperHalf))
            .collect::<Vec<_>>()
        {
            for cell in section_cells(section).cells() {
                if self.0[&section][index_in_section(cell)] == Unstated::UpperHalf
                    && let Some(upper) = upper_half(world, world.state(cell))
                {
                    world.place(cell.above(), upper)?;
                    // A door drawn two levels high is one door.
                    self.mark(cell.above(), Unstated::Nothing);
                }
            }
        }
        self.join_sides(world, &sections);
        world.compact();
        Ok(())
    }

    fn join_sides(&self, world: &mut World, sections: &[BlockPos]) {
        // A map has few different neighbourhoods, and joining one is slow.
        let (mut joined, mut last) = (FxHashMap::default(), None);
        for &section in sections {
            let (marks, cells) = (&self.0[&section], section_cells(section));
            let Some(own) = world.section(section) else { continue };
            let painted: [StateId; SECTION_CELLS] = std::array::from_fn(|index| own.state(index));
            let mut states = painted;
            let state_at = |cell| {
                if cells.contains(cell) {
                    painted[index_in_section(cell)]
                } else {
                    world.state(cell)
                }
            };
            for cell in cells.cells() {
                let Unstated::Sides { post_stated } = marks[index_in_section(cell)] else {
                    continue;
                };
                let sides = Face::SIDES.map(|face| state_at(cell + face.step()));
                let around = (state_at(cell), sides, post_stated);
                let state = match last {
                    Some((known, state)) if known == around => state,
                    _ => *joined
                        .entry(around)
                        .or_insert_with(|| join_neighbours(world, cell, post_stated)),
                };
                (states[index_in_section(cell)], last) = (state, Some((around, state)));
            }
            if joined.len() > MAX_NEIGHBOURHOODS {
                joined.clear();
            }
            world.redraw_section(section, &states);
        }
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
