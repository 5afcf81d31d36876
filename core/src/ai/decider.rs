//! A mob whose goals are being run: all that a goal can ask, and do.

use super::choice::SpotChoice;
use super::orders::chase::go_after;
use super::sensing::row_sees;
use crate::entity::{
    Body, Entities, GoalMemory, GoalState, Mob, MoveControl, Navigator, TickContext,
};
use crate::math::trig::{approach, bearing};
use crate::math::{Aabb, BlockPos, JavaRandom, Vec3, wide};
use crate::navigation::{Requested, request_cell, start_path};
use crate::rules::{Attributes, GoalRow, KindSet, SpecialCase};
use crate::trace::{EntityId, EventKind, Observer};
use crate::world::World;

/// What anger adds to an enderman's speed.
const ANGRY_SPEED: f64 = wide(0.15);

pub struct Decider<'a, 'b, O> {
    pub context: &'a mut TickContext<'b, O>,
    pub entities: &'a mut Entities,
    pub row: usize,
    pub state: &'a mut GoalState,
    /// The goal that has its turn, and its place in the table.
    pub goal: &'static GoalRow,
    pub index: usize,
}

/// A target also makes a mob dare higher drops, and an enderman faster.
pub fn set_target(state: &mut GoalState, attributes: &mut Attributes, target: Option<EntityId>) {
    (state.target, attributes.has_target) = (target, target.is_some());
    if attributes.is(SpecialCase::Enderman) {
        attributes.dimensions.speed =
            state.base_speed + if target.is_some() { ANGRY_SPEED } else { 0.0 };
    }
}

impl<'b, O: Observer> Decider<'_, 'b, O> {
    pub fn parts(&mut self) -> (&mut TickContext<'b, O>, Mob<'_>) {
        (self.context, self.entities.mob(self.row).expect("only a mob has goals"))
    }

    pub fn world(&self) -> &World {
        self.context.world
    }

    pub fn attributes(&self) -> &Attributes {
        self.entities.attributes[self.row].as_ref().expect("only a mob has goals")
    }

    pub fn body(&mut self) -> &mut Body {
        &mut self.entities.bodies[self.row]
    }

    pub fn at(&self) -> Vec3 {
        self.entities.bodies[self.row].at
    }

    pub fn control(&mut self) -> &mut MoveControl {
        &mut self.entities.controls[self.row]
    }

    pub fn navigator(&mut self) -> &mut Navigator {
        &mut self.entities.navigators[self.row]
    }

    pub fn random(&mut self) -> &mut JavaRandom {
        &mut self.entities.ai[self.row].random
    }

    pub fn memory(&mut self) -> &mut GoalMemory {
        &mut self.state.memories[self.index]
    }

    pub fn age(&self) -> u64 {
        self.context.tick - self.entities.identities[self.row].born
    }

    pub fn is_day(&self) -> bool {
        self.world().setting.is_day()
    }

    pub fn brightness(&mut self) -> f32 {
        self.context
            .scratch
            .light
            .brightness(self.context.world, self.entities.eyes(self.row).cell())
    }

    pub fn has_path(&self) -> bool {
        self.entities.navigators[self.row].next_node().is_some()
    }

    /// The row of an entity, if it is still alive.
    pub fn living(&self, id: Option<EntityId>) -> Option<usize> {
        self.entities.row_of(id?).filter(|&row| self.entities.is_living(row))
    }

    pub fn target(&self) -> Option<usize> {
        self.living(self.state.target)
    }

    /// The entity that this goal has noted.
    pub fn noted(&self) -> Option<usize> {
        self.living(self.state.memories[self.index].entity)
    }

    /// Notes an entity, and says whether there is one.
    pub fn note(&mut self, row: Option<usize>) -> bool {
        self.memory().entity = row.map(|row| self.entities.identities[row].id);
        row.is_some()
    }

    /// Notes a cell, and says whether there is one.
    pub fn note_cell(&mut self, cell: Option<BlockPos>) -> bool {
        cell.inspect(|&cell| self.memory().cell = cell).is_some()
    }

    pub fn set_target(&mut self, target: Option<EntityId>) {
        if let Some(target) = target.filter(|&target| self.state.target != Some(target)) {
            self.context.events.push(
                self.entities.identities[self.row].event(EventKind::Targeted { target }, self.at()),
            );
        }
        if let Some(attributes) = &mut self.entities.attributes[self.row] {
            set_target(self.state, attributes, target);
        }
    }

    /// From the mob to another entity.
    pub fn way_to(&self, other: usize) -> Vec3 {
        self.entities.bodies[other].at - self.at()
    }

    pub fn distance_squared(&self, other: usize) -> f64 {
        self.way_to(other).length_squared()
    }

    pub fn sees(&self, other: usize) -> bool {
        row_sees(self.context, self.entities, [self.row, other])
    }

    /// Whether another's box overlaps the mob's, grown sideways and in height by so much.
    pub fn is_near(&self, other: usize, across: f64, up: f64) -> bool {
        let (Aabb { min, max }, margin) =
            (self.entities.bodies[self.row].bounds(), Vec3::new(across, up, across));
        Aabb { min: min - margin, max: max + margin }
            .overlaps(&self.entities.bodies[other].bounds())
    }

    /// Of the living entities of some kinds that pass a test, the nearest to a point, and the first among equals.
    pub fn nearest(
        &self,
        kinds: KindSet,
        to: Vec3,
        passes: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        for other in self.context.scratch.kinds.rows_of(kinds) {
            let rank = ((self.entities.bodies[other].at - to).length_squared(), other);
            if other != self.row
                && best.is_none_or(|best| rank < best)
                && self.entities.is_living(other)
                && passes(other)
            {
                best = Some(rank);
            }
        }
        best.map(|best| best.1)
    }

    pub fn is_in_sight(&self, other: usize, range: f64) -> bool {
        self.distance_squared(other) <= range.max(2.0).powi(2) && self.sees(other)
    }

    /// The one nearest to the mob's eyes that it sees within a range.
    pub fn find(
        &self,
        kinds: KindSet,
        range: f64,
        passes: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.nearest(kinds, self.entities.eyes(self.row), |other| {
            passes(other) && self.is_in_sight(other, range)
        })
    }

    pub fn choose<T>(&mut self, choose: impl FnOnce(&mut SpotChoice<O>) -> T) -> T {
        let (TickContext { world, scratch, observer, .. }, mut random) =
            (&mut *self.context, self.entities.ai[self.row].random);
        let mob = self.entities.search_mob(self.row, world).expect("only a mob has goals");
        let chosen = choose(&mut SpotChoice {
            world,
            light: &mut scratch.light,
            mob,
            likes: self.state.table.likes,
            random: &mut random,
            observer: &mut **observer,
        });
        *self.random() = random;
        chosen
    }

    /// Asks for a path, which [`Decider::set_out`] takes on even if a weaker goal drops the present one meanwhile.
    pub fn request(&mut self, cell: BlockPos, reach: u32) -> bool {
        let (context, mut mob) = self.parts();
        let requested = request_cell(context, &mut mob, cell, reach);
        let progress = if requested == Ok(Requested::Current) {
            context.scratch.fresh_path.clone_from(&mob.navigator.path);
            mob.navigator.next
        } else {
            0
        };
        self.memory().tally = if requested.is_ok() { progress as i32 } else { -1 };
        requested.is_ok()
    }

    /// Takes on the path last requested. If there was none, the mob is left with none.
    pub fn set_out(&mut self) {
        let (speed, progress) = (self.goal.speed, usize::try_from(self.memory().tally));
        let (context, mut mob) = self.parts();
        let Ok(progress) = progress else { return mob.navigator.drop_path() };
        start_path(context, &mut mob, Requested::Fresh, speed);
        mob.navigator.next = mob.navigator.next.max(progress);
    }

    pub fn walk_to(&mut self, cell: BlockPos) {
        let speed = self.goal.speed;
        let (context, mut mob) = self.parts();
        match request_cell(context, &mut mob, cell, 1) {
            Ok(requested) => _ = start_path(context, &mut mob, requested, speed),
            Err(_) => mob.navigator.drop_path(),
        }
    }

    pub fn walk_to_noted_cell(&mut self) {
        let cell = self.memory().cell;
        self.walk_to(cell);
    }

    pub fn go_after(&mut self, other: usize) {
        let (cell, speed) = (self.entities.bodies[other].at.cell(), self.goal.speed);
        let (context, mut mob) = self.parts();
        go_after(context, &mut mob, cell, speed);
    }

    /// Turns the mob's body toward another entity, by so many degrees at most.
    pub fn face(&mut self, other: usize, limit: f32) {
        let (way, control) = (self.way_to(other), self.control());
        control.yaw = approach(control.yaw, bearing(way.x, way.z), limit);
    }
}
