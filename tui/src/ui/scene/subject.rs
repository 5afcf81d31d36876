//! What is selected.

use mobstep_core::internals::crowd::UnitView;
use mobstep_core::internals::entity::Class;
use mobstep_core::internals::math::{Aabb, Axis, BlockBox, BlockPos};
use mobstep_core::internals::rules::Evaluator;

use super::Scene;
use crate::text::entity_name;

/// Entities and units go by id, the others by their place in the map's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Entity(u32),
    Spawner(usize),
    Sweep(usize),
    Unit(u32),
}

impl Scene {
    /// All that can be selected now.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        let state = self.state();
        (state.entities.identities.iter().map(|identity| Subject::Entity(identity.id)))
            .chain((0..state.spawners.len()).map(Subject::Spawner))
            .chain((0..self.scenario().sweeps.len()).map(Subject::Sweep))
            .chain(state.crowds.units().map(|unit| Subject::Unit(unit.id)))
    }

    pub fn is_mob(&self, subject: Subject) -> bool {
        self.class_of(subject) == Some(Class::Mob)
    }

    fn class_of(&self, subject: Subject) -> Option<Class> {
        Some(self.state().entities.identities[self.row_of(subject)?].class)
    }

    fn row_of(&self, subject: Subject) -> Option<usize> {
        let Subject::Entity(id) = subject else { return None };
        self.state().entities.row_of(id)
    }

    /// The selected entity's row.
    pub fn row(&self) -> Option<usize> {
        self.row_of(self.subject?)
    }

    /// The row of the entity that does the selected one's walking: its mount, or else itself.
    pub fn walker_row(&self) -> Option<usize> {
        let entities = &self.state().entities;
        let mount = |&row: &usize| entities.row_of(entities.identities[row].mount?);
        std::iter::successors(self.row(), mount).last()
    }

    pub fn unit(&self) -> Option<UnitView<'_>> {
        let Subject::Unit(id) = self.subject? else { return None };
        self.state().crowds.unit(id)
    }

    /// The selected spawner, or else the first.
    pub fn spawner(&self) -> Option<usize> {
        let index = if let Some(Subject::Spawner(index)) = self.subject { index } else { 0 };
        (index < self.state().spawners.len()).then_some(index)
    }

    /// `None` if it is not on the map at this tick.
    pub fn cell_of(&self, subject: Subject) -> Option<BlockPos> {
        let state = self.state();
        Some(match subject {
            Subject::Entity(_) => state.entities.bodies[self.row_of(subject)?].at.cell(),
            Subject::Spawner(index) => state.spawners.specs.get(index)?.0.at,
            Subject::Sweep(index) => self.scenario().sweeps.get(index)?.sweep.at.cell(),
            Subject::Unit(id) => state.crowds.unit(id)?.at.cell(),
        })
    }

    pub fn name_of(&self, subject: Subject) -> String {
        match (subject, self.row_of(subject)) {
            (Subject::Entity(id), Some(row)) => {
                entity_name(self.scenario(), self.state().entities.identities[row].kind, id)
            }
            (Subject::Entity(id), None) => format!("entity {id}"),
            (Subject::Spawner(index), _) => format!("spawner {index}"),
            (Subject::Sweep(index), _) => format!("sweep {index}"),
            (Subject::Unit(id), _) => format!("unit {id}"),
        }
    }

    /// What stands in a cell, or else reaches into it.
    pub fn subject_at(&self, cell: BlockPos) -> Option<Subject> {
        let (entities, cube) = (&self.state().entities, Aabb::of_cells(BlockBox::of(cell)));
        self.subjects().find(|&subject| self.cell_of(subject) == Some(cell)).or_else(|| {
            let row = entities.bodies.iter().position(|body| body.bounds().overlaps(&cube))?;
            Some(Subject::Entity(entities.identities[row].id))
        })
    }

    /// What the map is about.
    pub(super) fn likeliest_subject(&self) -> Option<Subject> {
        let state = self.state();
        let aimed =
            state.aimed_rows().next().map(|row| Subject::Entity(state.entities.identities[row].id));
        aimed
            .or(self.spawner().map(Subject::Spawner))
            .or_else(|| {
                self.subjects().find(|&subject| self.class_of(subject) != Some(Class::Player))
            })
            .or_else(|| self.subjects().next())
    }

    /// The axis of a side view, if the subject's way goes up and down.
    pub(super) fn likeliest_side(&self) -> Option<Axis> {
        let traits = self.state().entities.traits[self.walker_row()?];
        let ((path, _), start) = (self.path()?, self.cell_of(self.subject?)?);
        let is_flat = traits.is_some_and(|traits| traits.evaluator == Evaluator::Walk)
            && path.cells().all(|cell| cell.y == start.y);
        let way = path.cells().next_back().unwrap_or(start) - start;
        (!is_flat).then_some(if way.z.abs() > way.x.abs() { Axis::Z } else { Axis::X })
    }

    /// Selects, and puts the cursor on it.
    pub fn select(&mut self, subject: Option<Subject>) {
        self.subject = subject;
        self.ghost.clear();
        self.forget_tape();
        if let Some(cell) = subject.and_then(|subject| self.cell_of(subject)) {
            self.camera.move_cursor(cell);
        }
    }

    /// Selects the next or the previous of those that pass a test, and says whether there is one.
    pub fn select_next(&mut self, forward: bool, passes: impl Fn(&Scene, Subject) -> bool) -> bool {
        let all = || self.subjects().filter(|&subject| passes(self, subject));
        let next = if forward {
            all().filter(|&other| Some(other) > self.subject).min().or_else(|| all().min())
        } else {
            all().filter(|&other| Some(other) < self.subject).max().or_else(|| all().max())
        };
        next.inspect(|&next| self.select(Some(next))).is_some()
    }
}
