//! Changing a whole box of a map: filling, copying, pasting, turning and mirroring it.

use std::collections::BTreeMap;

use super::{MoveOrderSpec, SavedBlockEntity, Scenario};
use crate::math::{Aabb, BlockBox, BlockPos, Face, Vec3};
use crate::rules::{Role, StateId, StateText, Turn};
use crate::spawn::SpawnerSpec;
use crate::world::{WorldError, join_neighbours};

/// A copy of a box, with its spawners and block entities. Positions are from its lowest corner.
#[derive(Clone, Debug)]
pub struct Clip {
    pub size: BlockPos,
    /// By name, so that a clip can be pasted into another map, or under other rules.
    palette: Vec<StateText>,
    /// In the order of [`BlockBox::cells`].
    indices: Vec<u16>,
    spawners: Vec<(SpawnerSpec, Option<MoveOrderSpec>)>,
    block_entities: Vec<(BlockPos, SavedBlockEntity)>,
}

fn box_of(corner: BlockPos, size: BlockPos) -> BlockBox {
    BlockBox { min: corner, max: (corner + size).offset(-1, -1, -1) }
}

/// Where a point of a box of this size lies in that box once it is turned.
fn turned_point(turn: Turn, size: BlockPos, point: Vec3) -> Vec3 {
    let half = turn.offset(size.corner() * 0.5);
    turn.offset(point - size.corner() * 0.5) + Vec3::new(half.x.abs(), half.y, half.z.abs())
}

impl Clip {
    pub fn of(scenario: &Scenario, cells: BlockBox) -> Self {
        let (mut places, mut palette) = (BTreeMap::new(), Vec::new());
        let index = |cell| {
            *places.entry(scenario.world.state(cell)).or_insert_with_key(|&state| {
                palette.push(scenario.world.text(state));
                (palette.len() - 1) as u16
            })
        };
        let indices = cells.cells().map(index).collect();
        let spawners =
            scenario.spawners.iter().filter(|(spec, _)| cells.contains(spec.at) && !spec.minecart);
        let block_entities = scenario
            .import
            .tags
            .get()
            .block_entities
            .iter()
            .filter(|entry| cells.contains(*entry.0));
        Clip {
            size: cells.size(),
            palette,
            indices,
            spawners: spawners
                .map(|(spec, order)| {
                    (SpawnerSpec { at: spec.at - cells.min, ..spec.clone() }, order.clone())
                })
                .collect(),
            block_entities: block_entities
                .map(|(&cell, saved)| (cell - cells.min, saved.clone()))
                .collect(),
        }
    }

    /// Puts the clip down, air included, with its lowest corner in a cell. Returns the box that it fills.
    pub fn paste(
        &self,
        scenario: &mut Scenario,
        corner: BlockPos,
        turn: Option<Turn>,
    ) -> Result<BlockBox, WorldError> {
        let place = |cell: BlockPos| {
            corner + turn.map_or(cell, |turn| turned_point(turn, self.size, cell.centre()).cell())
        };
        let own = box_of(BlockPos::ZERO, self.size);
        let (cells, blocks) =
            (BlockBox::between(place(own.min), place(own.max)), scenario.rules().blocks());
        let state = |text| {
            scenario
                .world
                .lenient_state(text)
                .map(|state| turn.map_or(state, |turn| turn.state(blocks, state)))
        };
        let states = self.palette.iter().map(state).collect::<Result<Vec<_>, _>>()?;
        scenario.world.include(cells)?;
        scenario.drop_block_entities(|cell| cells.contains(cell));
        for (cell, &index) in own.cells().zip(&self.indices) {
            scenario.world.set(place(cell), states[usize::from(index)])?;
        }
        scenario.spawners.extend(self.spawners.iter().map(|(spec, order)| {
            (SpawnerSpec { at: place(spec.at), ..spec.clone() }, order.clone())
        }));
        for (cell, saved) in &self.block_entities {
            scenario.import.tags.get_mut().block_entities.insert(place(*cell), saved.clone());
        }
        scenario.rejoin(cells.grown(1).cells().filter(|&cell| !cells.grown(-1).contains(cell)))?;
        Ok(cells)
    }
}

impl Scenario {
    /// Sets each cell of a box that `chosen` passes, and says how many changed.
    pub fn fill(
        &mut self,
        cells: BlockBox,
        state: StateId,
        chosen: impl Fn(BlockPos, StateId) -> bool,
    ) -> Result<usize, WorldError> {
        let before = self.world.clone();
        let changes = |cell| {
            cells.contains(cell) && before.state(cell) != state && chosen(cell, before.state(cell))
        };
        // Clearing beyond the map changes nothing, and must not make the map larger.
        if state != StateId::AIR {
            self.world.include(cells)?;
        }
        self.drop_block_entities(changes);
        let mut count = 0;
        for cell in cells.cells().filter(|&cell| changes(cell)) {
            self.world.set(cell, state)?;
            count += 1;
        }
        let is_touched = |&cell: &BlockPos| {
            changes(cell) || Face::SIDES.iter().any(|face| changes(cell + face.step()))
        };
        self.rejoin(cells.grown(1).cells().filter(is_touched))?;
        Ok(count)
    }

    /// Turns a box about its middle, with all that stands in it. Returns the box that it then fills.
    pub fn turn(&mut self, cells: BlockBox, turn: Turn) -> Result<BlockBox, WorldError> {
        let (clip, size) = (Clip::of(self, cells), cells.size());
        // Rounded toward zero, so that four quarters come back to the same box.
        let shift = if turn == Turn::Clockwise { (size.x - size.z) / 2 } else { 0 };
        let corner = cells.min.offset(shift, 0, -shift);
        let old = Aabb::of_cells(cells);
        let moved = |point: Vec3| corner.corner() + turned_point(turn, size, point - old.min);
        if turn == Turn::Clockwise && size.x != size.z {
            self.fill(cells, StateId::AIR, |_, _| true)?;
        }
        let new = clip.paste(self, corner, Some(turn))?;
        self.mobs
            .iter_mut()
            .filter(|mob| old.contains(mob.at))
            .for_each(|mob| mob.yaw = turn.yaw(mob.yaw));
        let feet = self
            .mobs
            .iter_mut()
            .map(|mob| &mut mob.at)
            .chain(self.players.iter_mut().map(|player| &mut player.at));
        let feet = feet
            .chain(self.tnt.iter_mut().map(|tnt| &mut tnt.at))
            .chain(self.solids.iter_mut().map(|solid| &mut solid.at));
        feet.filter(|at| old.contains(**at)).for_each(|at| *at = moved(*at));
        let orders = self
            .mobs
            .iter_mut()
            .map(|mob| &mut mob.order)
            .chain(self.spawners.iter_mut().map(|spawner| &mut spawner.1));
        let goals = orders.flatten().flat_map(|order| order.destination.cells_mut());
        goals
            .filter(|cell| cells.contains(**cell))
            .for_each(|cell| *cell = moved(cell.centre()).cell());
        for collector in
            self.collectors.iter_mut().filter(|collector| cells.union(**collector) == cells)
        {
            *collector = BlockBox::between(
                moved(collector.min.centre()).cell(),
                moved(collector.max.centre()).cell(),
            );
        }
        Ok(new)
    }

    /// Drops the spawners and the saved tags of the cells that are about to be covered.
    pub fn drop_block_entities(&mut self, is_covered: impl Fn(BlockPos) -> bool) {
        self.spawners.retain(|(spec, _)| spec.minecart || !is_covered(spec.at));
        if self.import.tags.get().block_entities.keys().any(|&cell| is_covered(cell)) {
            self.import.tags.get_mut().block_entities.retain(|&cell, _| !is_covered(cell));
        }
    }

    /// Lets the fences, walls and panes among these cells join what now stands beside them.
    fn rejoin(&mut self, cells: impl Iterator<Item = BlockPos>) -> Result<(), WorldError> {
        for cell in cells {
            if matches!(self.world.block(cell).role, Role::Fence | Role::Wall | Role::Pane) {
                self.world.set(cell, join_neighbours(&self.world, cell, false))?;
            }
        }
        Ok(())
    }
}
