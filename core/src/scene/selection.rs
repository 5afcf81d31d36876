//! What is selected.

use anyhow::{Context, Result};

use super::Scene;
use crate::crowd::UnitView;
use crate::entity::EntityType;
use crate::math::{Aabb, Axis, BlockBox, BlockPos};
use crate::rules::Evaluator;
use crate::text::entity_name;
use crate::trace::EntityId;

/// Entities and units go by id, the others by their place in the map's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selection {
    Entity(EntityId),
    Spawner(usize),
    Sweep(usize),
    Unit(u32),
    /// All that flows.
    Fluids,
    /// Natural spawning.
    Natural,
}

impl Scene {
    pub fn selection(&self) -> Option<Selection> {
        self.selection
    }

    /// All that can be selected now.
    pub(super) fn selectable(&self) -> impl Iterator<Item = Selection> {
        let state = self.state();
        (state.entities.identities.iter().map(|identity| Selection::Entity(identity.id)))
            .chain((0..state.spawners.len()).map(Selection::Spawner))
            .chain((0..self.scenario().sweeps.len()).map(Selection::Sweep))
            .chain(state.bookings.is_flowing().then_some(Selection::Fluids))
            .chain(state.is_natural.then_some(Selection::Natural))
            .chain(state.crowds.units().map(|unit| Selection::Unit(unit.id)))
    }

    pub fn is_mob(&self, selection: Selection) -> bool {
        self.entity_type_of(selection) == Some(EntityType::Mob)
    }

    fn entity_type_of(&self, selection: Selection) -> Option<EntityType> {
        Some(self.state().entities.identities[self.row_of(selection)?].entity_type)
    }

    fn row_of(&self, selection: Selection) -> Option<usize> {
        let Selection::Entity(id) = selection else { return None };
        self.state().entities.row_of(id)
    }

    /// The selected entity's row.
    pub(super) fn row(&self) -> Option<usize> {
        self.row_of(self.selection?)
    }

    /// The row of the entity that does the selected one's walking: its mount, or else itself.
    pub(super) fn walker_row(&self) -> Option<usize> {
        let entities = &self.state().entities;
        let mount = |&row: &usize| entities.row_of(entities.identities[row].mount?);
        std::iter::successors(self.row(), mount).last()
    }

    pub(super) fn unit(&self) -> Option<UnitView<'_>> {
        let Selection::Unit(id) = self.selection? else { return None };
        self.state().crowds.unit(id)
    }

    /// The selected spawner, or else the first.
    pub(super) fn spawner(&self) -> Option<usize> {
        let index = if let Some(Selection::Spawner(index)) = self.selection { index } else { 0 };
        (index < self.state().spawners.len()).then_some(index)
    }

    /// `None` if it is not on the map at this tick.
    pub(super) fn cell_of(&self, selection: Selection) -> Option<BlockPos> {
        let state = self.state();
        Some(match selection {
            Selection::Entity(_) => state.entities.bodies[self.row_of(selection)?].at.cell(),
            Selection::Spawner(index) => state.spawners.specs.get(index)?.0.at,
            Selection::Sweep(index) => self.scenario().sweeps.get(index)?.sweep.at.cell(),
            Selection::Unit(id) => state.crowds.unit(id)?.at.cell(),
            Selection::Natural => state.is_natural.then_some(self.camera.cursor)?,
            Selection::Fluids => state.bookings.is_flowing().then_some(self.camera.cursor)?,
        })
    }

    pub(super) fn name_of(&self, selection: Selection) -> String {
        match (selection, self.row_of(selection)) {
            (Selection::Entity(id), Some(row)) => {
                entity_name(self.scenario(), self.state().entities.identities[row].kind, id)
            }
            (Selection::Entity(id), None) => format!("entity {id}"),
            (Selection::Spawner(index), _) => format!("spawner {index}"),
            (Selection::Sweep(index), _) => format!("sweep {index}"),
            (Selection::Natural, _) => "natural spawning".into(),
            (Selection::Fluids, _) => "fluids".into(),
            (Selection::Unit(id), _) => format!("unit {id}"),
        }
    }

    /// What stands in a cell, or else reaches into it.
    pub fn selection_at(&self, cell: BlockPos) -> Option<Selection> {
        let (entities, cube) = (&self.state().entities, Aabb::of_cells(BlockBox::of(cell)));
        let stands_there = |&selection: &Selection| {
            !matches!(selection, Selection::Fluids | Selection::Natural)
                && self.cell_of(selection) == Some(cell)
        };
        let reaching = || entities.bodies.iter().position(|body| body.bounds().overlaps(&cube));
        let is_wet = self.state().bookings.is_flowing() && self.world().block(cell).fluid.is_some();
        (self.selectable().find(stands_there))
            .or_else(|| Some(Selection::Entity(entities.identities[reaching()?].id)))
            .or(is_wet.then_some(Selection::Fluids))
    }

    /// What the map is about.
    pub(super) fn first_selection(&self) -> Option<Selection> {
        let state = self.state();
        let aimed = state
            .rows_with_orders()
            .next()
            .map(|row| Selection::Entity(state.entities.identities[row].id));
        aimed
            .or(state.is_natural.then_some(Selection::Natural))
            .or(state.bookings.is_flowing().then_some(Selection::Fluids))
            .or(self.spawner().map(Selection::Spawner))
            .or_else(|| {
                self.selectable()
                    .find(|&selection| self.entity_type_of(selection) != Some(EntityType::Player))
            })
            .or_else(|| self.selectable().next())
    }

    /// The axis of a side view, if the selection's way, or that of what it spawns, goes up and down.
    pub(super) fn likeliest_side(&self) -> Option<Axis> {
        if let Some(Selection::Spawner(index)) = self.selection {
            let at = self.state().spawners.specs.get(index)?.0.at;
            return self
                .scenario()
                .collectors
                .iter()
                .any(|collector| collector.max.y < at.y - 2)
                .then_some(Axis::X);
        }
        let attributes = self.state().entities.attributes[self.walker_row()?];
        let ((path, _), start) = (self.path()?, self.cell_of(self.selection?)?);
        let is_flat = attributes.is_some_and(|attributes| attributes.evaluator == Evaluator::Walk)
            && path.cells().all(|cell| cell.y == start.y)
            && (path.nodes.is_empty() || path.target.y.abs_diff(start.y) < 2);
        let way = path.cells().next_back().unwrap_or(start) - start;
        (!is_flat).then_some(if way.z.abs() > way.x.abs() { Axis::Z } else { Axis::X })
    }

    /// Selects, and puts the cursor on it.
    pub fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
        self.ghost.clear();
        self.drop_recording();
        if let Some(cell) = selection.and_then(|selection| self.cell_of(selection)) {
            self.camera.move_cursor(cell);
        }
        self.camera.suggest_side(self.likeliest_side());
    }

    /// An entity, or else a unit.
    pub fn select_id(&mut self, id: u32) -> Result<()> {
        let found = [Selection::Entity(EntityId(id)), Selection::Unit(id)]
            .into_iter()
            .find(|&selection| self.cell_of(selection).is_some());
        self.select(Some(found.with_context(|| format!("Nothing has the id {id} at this tick."))?));
        Ok(())
    }

    /// Selects the next or the previous of those that pass a test, and says whether there is one.
    pub fn select_next(
        &mut self,
        forward: bool,
        passes: impl Fn(&Scene, Selection) -> bool,
    ) -> bool {
        let all = || self.selectable().filter(|&selection| passes(self, selection));
        let next = if forward {
            all().filter(|&other| Some(other) > self.selection).min().or_else(|| all().min())
        } else {
            all().filter(|&other| Some(other) < self.selection).max().or_else(|| all().max())
        };
        next.inspect(|&next| self.select(Some(next))).is_some()
    }
}
