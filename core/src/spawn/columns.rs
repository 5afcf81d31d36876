//! All the spawners of a map, as columns, and their tick.

use std::sync::Arc;

use super::attempt::Attempts;
use super::{Entry, Logic, SpawnContext, SpawnerSpec};
use crate::entity::{MAX_ENTITIES, MoveOrder};
use crate::math::{Rng, Vec3, hash_fields};
use crate::rules::{Attributes, MobFlags, MobKind, Role};
use crate::trace::{Actor, Attempt, EventKind, Failure, Observer, TickEvent, TraceEvent};

/// Sets spawners' random numbers apart from those of entities, which go by id.
const FIRST_STREAM: u64 = 1 << 40;

/// What the spawners did in one tick.
#[derive(Debug, Default)]
pub struct AttemptLog {
    pub attempts: Vec<Attempt>,
    /// The countdowns that began because the cap ended a batch that had made nothing.
    pub ticks_lost_to_cap: u64,
}

/// The countdowns lie together, since nearly every tick does nothing but lower them.
#[derive(Clone, Debug, Default)]
pub struct Spawners {
    /// In the order of the map, each with the order for what it makes.
    pub specs: Arc<[(SpawnerSpec, Option<MoveOrder>)]>,
    pub delays: Vec<i32>,
    /// Players stand still, so whether a spawner is awake never changes.
    pub awake: Vec<bool>,
    /// The place of the current entry in [`SpawnerSpec::entries`].
    current: Vec<usize>,
    rngs: Vec<Rng>,
}

impl Spawners {
    pub fn new(
        specs: Arc<[(SpawnerSpec, Option<MoveOrder>)]>,
        players: &[Vec3],
        seed: u64,
    ) -> Self {
        let mut spawners = Spawners { specs: specs.clone(), ..Spawners::default() };
        for (stream, (spec, _)) in (FIRST_STREAM..).zip(specs.iter()) {
            let mut rng = Rng::stream(seed, stream);
            spawners.delays.push(spec.delay);
            spawners.awake.push(players.iter().any(|&player| spec.wakes_for(player)));
            spawners.current.push(if spec.first.is_some() {
                0
            } else {
                draw_entry(spec, &mut rng).unwrap_or(0)
            });
            spawners.rngs.push(rng);
        }
        spawners
    }

    pub fn len(&self) -> usize {
        self.delays.len()
    }

    pub fn is_empty(&self) -> bool {
        self.delays.is_empty()
    }

    pub fn entry(&self, index: usize) -> Option<&Entry> {
        self.specs[index].0.entries().nth(self.current[index])
    }

    /// How many ticks will do nothing but count down.
    pub fn idle_ticks(&self) -> u64 {
        let running = self.delays.iter().zip(&self.awake).filter(|pair| *pair.1);
        running.map(|(&delay, _)| delay.max(0) as u64).min().unwrap_or(u64::MAX)
    }

    /// Passes at most [`Spawners::idle_ticks`].
    pub fn count_down(&mut self, ticks: u64) {
        debug_assert!(ticks <= self.idle_ticks());
        for (delay, _) in self.delays.iter_mut().zip(&self.awake).filter(|pair| *pair.1) {
            *delay -= ticks as i32;
        }
    }

    pub fn tick<O: Observer>(
        &mut self,
        context: &mut SpawnContext,
        tick: u64,
        attempt_log: &mut AttemptLog,
        events: &mut Vec<TickEvent>,
        observer: &mut O,
    ) {
        // Minecarts are entities, and so have their turn before any block.
        for carts in [true, false].into_iter().skip(usize::from(context.carts.is_empty())) {
            for index in 0..self.len() {
                if !self.awake[index]
                    || !context.carts.is_empty() && self.specs[index].0.minecart != carts
                {
                    continue;
                }
                if self.delays[index] == -1 {
                    self.reset(index);
                }
                if self.delays[index] > 0 {
                    self.delays[index] -= 1;
                } else {
                    let first = attempt_log.attempts.len();
                    self.run_batch(index, context, tick, attempt_log, events);
                    observer.see(TraceEvent::Turn(Actor::Spawner(index)));
                    attempt_log.attempts[first..]
                        .iter()
                        .for_each(|&attempt| observer.see(TraceEvent::Spawn(attempt)));
                }
            }
        }
    }

    fn run_batch(
        &mut self,
        index: usize,
        context: &mut SpawnContext,
        tick: u64,
        attempt_log: &mut AttemptLog,
        events: &mut Vec<TickEvent>,
    ) {
        let ((spec, order), rng) = (&self.specs[index], &mut self.rngs[index]);
        // An edit may have taken the block away.
        if !spec.minecart && context.world.block(spec.at).role != Role::Spawner
            || context.entities.len() >= MAX_ENTITIES
        {
            return;
        }
        let entry = spec.entries().nth(self.current[index]);
        let Some(attempts) = entry.and_then(|entry| Attempts::new(index, spec, entry)) else {
            if spec.logic != Logic::Legacy {
                self.reset(index);
            }
            return;
        };
        let (mut made, mut capped) = (false, false);
        for _ in 0..spec.count {
            let (attempt, feet) = attempts.attempt(context, rng);
            attempt_log.attempts.push(attempt);
            capped = attempt.failure == Some(Failure::Cap);
            if capped {
                break;
            } else if attempt.failure.is_none() {
                let row = add_mob(&attempts, context, rng, feet, order.clone(), tick);
                events.push(
                    context.entities.identities[row]
                        .event(EventKind::Spawned { spawner: index }, feet),
                );
                made = true;
            }
        }
        if made || capped {
            self.reset(index);
        }
        if capped && !made {
            attempt_log.ticks_lost_to_cap += self.delays[index].max(0) as u64 + 1;
        }
    }

    fn reset(&mut self, index: usize) {
        let (spec, rng) = (&self.specs[index].0, &mut self.rngs[index]);
        self.delays[index] =
            spec.min_delay + rng.below((spec.max_delay - spec.min_delay).max(0) as u32) as i32;
        self.current[index] = draw_entry(spec, rng).unwrap_or(self.current[index]);
    }

    /// Attempts with one entry that make nothing, for finding out where and whether it can succeed.
    pub fn dry_run<'a>(
        &'a self,
        index: usize,
        entry: &'a Entry,
        context: &'a mut SpawnContext,
    ) -> impl Iterator<Item = Attempt> {
        let attempts = Attempts::new(index, &self.specs[index].0, entry);
        let mut rng = self.rngs[index];
        std::iter::from_fn(move || Some(attempts.as_ref()?.attempt(context, &mut rng).0))
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<(i32, bool, usize, Rng)>()
    }
}

impl<'a> Attempts<'a> {
    fn new(spawner: usize, spec: &'a SpawnerSpec, entry: &'a Entry) -> Option<Self> {
        let kind = *entry.kind.as_ref().ok()?;
        Some(Attempts { spawner, spec, entry, kind })
    }
}

/// The place among a spawner's entries of a potential drawn by weight.
fn draw_entry(spec: &SpawnerSpec, rng: &mut Rng) -> Option<usize> {
    let total =
        spec.potentials.iter().fold(0u32, |total, entry| total.saturating_add(entry.weight));
    let mut ticket = rng.below(total);
    let drawn = spec.potentials.iter().position(|entry| {
        let wins = ticket < entry.weight;
        ticket = ticket.saturating_sub(entry.weight);
        wins
    });
    Some(drawn? + usize::from(spec.first.is_some()))
}

/// Adds the mob of a successful attempt, with any mount and passenger, and returns its row.
fn add_mob(
    attempts: &Attempts,
    context: &mut SpawnContext,
    rng: &mut Rng,
    feet: Vec3,
    order: Option<MoveOrder>,
    tick: u64,
) -> usize {
    let Attempts { spec, entry, kind, .. } = *attempts;
    let mut attributes = Attributes::of(kind);
    let is_bare = entry.riding.is_none()
        && entry.carrying.is_none()
        && (spec.logic != Logic::Legacy || spec.potentials.is_empty());
    if kind.flags.contains(MobFlags::CUBE) {
        attributes.set_size(if is_bare { 1 << rng.below(3) } else { 1 });
    }
    attributes.has_target = order.as_ref().is_some_and(|order| order.is_attack(kind));
    let (entities, yaw) = (&mut *context.entities, (rng.unit() * 360.0) as f32);
    let row = entities.add_mob(attributes, feet, order);
    let mut add_companion =
        |kind: &'static MobKind| entities.add_mob(Attributes::of(kind), feet, None);
    let mount = entry.riding.map(&mut add_companion);
    let passenger = entry.carrying.map(&mut add_companion);
    for new in row..entities.len() {
        (entities.identities[new].born, entities.identities[new].companion) = (tick, new != row);
        entities.controls[new].yaw = yaw;
        entities.identities[new].spawned_in = Some(tick);
    }
    if let Some(mount) = mount {
        entities.mount(row, mount);
    }
    if let Some(passenger) = passenger {
        entities.mount(passenger, row);
    }
    if entities.spawned_decide {
        (row..entities.len()).for_each(|new| entities.give_goals(new, context.world.rules()));
    }
    context.nearby.add_new(entities);
    row
}

hash_fields!(Spawners { specs, delays, awake, current, rngs });
