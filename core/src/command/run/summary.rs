//! What came of a run: who arrived, who gave up, and the totals.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use crate::crowd::CrowdStats;
use crate::entity::SiteUse;
use crate::math::BlockPos;
use crate::sim::{Scenario, State};
use crate::trace::{DamageSource, EntityId, EventKind, TickEvent};
use crate::world::World;
use serde::Serialize;

use super::frame::{Change, changes};
use super::{EntityRow, entity_rows};
use crate::text::{Deaths, counted, entity_name, event_in_words, seconds};

const MAX_LISTED: usize = 40;

#[derive(Clone, Copy, Serialize)]
struct Ending {
    tick: u64,
    #[serde(flatten)]
    event: TickEvent,
}

pub struct Summary<'a> {
    scenario: &'a Scenario,
    /// For each mob and TNT of the map, by id, the last thing that decided its outcome.
    endings: Vec<Option<Ending>>,
    deaths: BTreeMap<(DamageSource, BlockPos), u64>,
    /// The blocks before tick 1, if their changes are asked for.
    pub first_world: Option<World>,
    approximate: BTreeSet<&'static str>,
    despawned: u64,
    /// Of each villager with `use`, as it last stood.
    uses: Vec<Use>,
}

#[derive(Clone, Copy, Serialize)]
struct Use {
    entity: EntityId,
    used: bool,
    tick: Option<u64>,
    gave_up: Option<u64>,
    nearest: Option<f64>,
}

#[derive(Serialize)]
pub struct Report<'a> {
    ticks: u64,
    rules: &'static str,
    hash: String,
    entities: Vec<EntityRow>,
    spawned: u64,
    collected: u64,
    died: u64,
    deaths: Deaths,
    despawned: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
    /// The fluid updates that are still to come.
    fluid_updates_waiting: usize,
    uses: &'a [Use],
    crowd: CrowdStats,
    outcomes: Vec<Ending>,
    /// The kinds whose movement is not the game's.
    approximate: &'a BTreeSet<&'static str>,
    #[serde(skip)]
    summary: &'a Summary<'a>,
}

impl<'a> Summary<'a> {
    pub fn new(scenario: &'a Scenario, state: &State) -> Self {
        let placed = state.entities.attributes.iter().flatten().map(|attributes| attributes.kind);
        let entries = scenario.spawners.iter().flat_map(|(spawner, _)| spawner.entries());
        let spawned = entries.flat_map(|entry| [entry.kind.clone().ok(), entry.riding]).flatten();
        let approximate =
            placed.chain(spawned).filter(|kind| !kind.moves_exactly()).map(|kind| kind.name);
        let endings = vec![None; scenario.first_player_id()];
        Summary {
            scenario,
            endings,
            deaths: BTreeMap::new(),
            first_world: None,
            despawned: 0,
            uses: (0..state.entities.len())
                .filter(|&row| state.entities.ai[row].site_use.is_some())
                .map(|row| Use {
                    entity: state.entities.identities[row].id,
                    used: false,
                    tick: None,
                    gave_up: None,
                    nearest: None,
                })
                .collect(),
            approximate: approximate.collect(),
        }
    }

    pub fn note(&mut self, state: &State, events: &[TickEvent]) {
        use EventKind::{Arrived, Collected, Died, Exploded, GaveUp, Planned};
        let tick = state.tick;
        for known in &mut self.uses {
            if let Some(&SiteUse { used, gave_up, nearest, .. }) = state
                .entities
                .row_of(known.entity)
                .and_then(|row| state.entities.ai[row].site_use.as_deref())
            {
                *known = Use { used: used.is_some(), tick: used, gave_up, nearest, ..*known };
            }
        }
        for &event in events {
            self.despawned += u64::from(event.what == EventKind::Despawned);
            if let Died { by } = event.what {
                *self.deaths.entry((by, event.at.cell())).or_default() += 1;
            }
            let Some(ending) = event.entity.and_then(|id| self.endings.get_mut(id.index())) else {
                continue;
            };
            let has_used =
                ending.is_some_and(|ending| matches!(ending.event.what, EventKind::Used { .. }));
            match event.what {
                Arrived | GaveUp { .. } | Planned { .. } if has_used => {}
                EventKind::Used { .. }
                | Arrived
                | GaveUp { .. }
                | Died { .. }
                | Collected
                | Exploded
                | EventKind::Despawned
                | EventKind::Converted { .. } => {
                    *ending = Some(Ending { tick, event });
                }
                // A chaser plans over and over, and that it once arrived still stands.
                Planned { reached: true, .. } => {
                    _ = ending.take_if(|ending| ending.event.what != Arrived);
                }
                _ => {}
            }
        }
    }

    pub fn report(&self, state: &State) -> Report<'_> {
        Report {
            ticks: state.tick,
            rules: state.world.rules().name,
            hash: format!("{:016x}", state.hash()),
            entities: entity_rows(state),
            spawned: state.spawned,
            collected: state.collected,
            died: self.deaths.values().sum(),
            deaths: Deaths::of(&self.deaths),
            despawned: self.despawned,
            changes: self.first_world.as_ref().map(|first| changes(first, &state.world)),
            fluid_updates_waiting: state.bookings.len(),
            uses: &self.uses,
            crowd: state.crowds.stats,
            outcomes: self.endings.iter().flatten().copied().collect(),
            approximate: &self.approximate,
            summary: self,
        }
    }
}

impl Report<'_> {
    fn write_outcome(&self, f: &mut fmt::Formatter<'_>, id: EntityId) -> fmt::Result {
        let Summary { scenario, endings, .. } = self.summary;
        if let Some(Ending { tick, event }) = endings[id.index()] {
            let (name, what) = (entity_name(scenario, event.kind, id), event_in_words(event.what));
            writeln!(f, "  {name} {what} (tick {tick}, at {:.2})", event.at)
        } else if let Some(row) = self.entities.iter().find(|row| row.id == id) {
            let has_aim = scenario.mobs.get(id.index()).is_some_and(|mob| mob.order.is_some());
            let doing = if has_aim { "is on its way," } else { "is" };
            writeln!(f, "  {} {doing} at {:.2}", entity_name(scenario, row.kind, id), row.at)
        } else {
            Ok(())
        }
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scenario, count) = (self.summary.scenario, self.summary.endings.len());
        let ticks = counted(self.ticks, "tick");
        writeln!(f, "After {ticks} ({} s) under rules {}:", seconds(self.ticks), self.rules)?;
        (0..count.min(MAX_LISTED) as u32).try_for_each(|id| self.write_outcome(f, EntityId(id)))?;
        if count > MAX_LISTED {
            let arrived = self
                .outcomes
                .iter()
                .filter(|ending| ending.event.what == EventKind::Arrived)
                .count();
            writeln!(
                f,
                "  and {} more; {arrived} arrived in all. --json lists each",
                count - MAX_LISTED
            )?;
        }
        if scenario.natural.is_some()
            || !scenario.spawners.is_empty()
            || !scenario.collectors.is_empty()
        {
            writeln!(
                f,
                "  {} spawned, {} collected, {} died",
                self.spawned, self.collected, self.died
            )?;
        }
        if let CrowdStats {
            units: units @ 1..,
            arrived,
            last_arrival,
            worst_overlap,
            stalled,
            cut_off,
            ..
        } = self.crowd
        {
            let last =
                last_arrival.map(|tick| format!(", the last at tick {tick}")).unwrap_or_default();
            writeln!(
                f,
                "  crowd (not the game's behaviour): {arrived} of {units} units arrived{last}"
            )?;
            writeln!(
                f,
                "  worst overlap {worst_overlap:.3} blocks, {stalled} stalled, {cut_off} with no way to the goal"
            )?;
        }
        if scenario.natural.is_some() {
            writeln!(f, "  {} despawned", self.despawned)?;
        }
        write!(f, "{}", self.deaths)?;
        self.changes
            .iter()
            .flatten()
            .try_for_each(|(x, y, z, state)| writeln!(f, "  {x} {y} {z} is now {state}"))?;
        if self.fluid_updates_waiting > 0 {
            writeln!(
                f,
                "  The fluids have not come to rest: {} waiting.",
                counted(self.fluid_updates_waiting, "update")
            )?;
        }
        for kind in self.approximate {
            writeln!(
                f,
                "The movement of {kind} is approximate: its own way of moving is not simulated."
            )?;
        }
        writeln!(f, "hash {}", self.hash)
    }
}
