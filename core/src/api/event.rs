//! What happened in a tick.

use crate::trace::{self, TickEvent};

/// Something that happened to an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// What it was.
    pub kind: EventKind,
    /// The [`Entity::id`](super::Entity::id) of whom it happened to.
    pub entity: u32,
    /// Where that entity was.
    pub at: [f64; 3],
}

/// What happened. A cause or a reason is the word that the manual lists for it, such as `"fall"` or `"stuck"`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// It searched for a path.
    #[non_exhaustive]
    Planned {
        /// Whether the path ends within reach of its goal.
        reached: bool,
    },
    /// It has come to the end of a path that reached.
    Arrived,
    /// It has dropped its path, or found none.
    #[non_exhaustive]
    GaveUp {
        /// The reason.
        why: &'static str,
    },
    /// It has taken another for its target.
    #[non_exhaustive]
    Targeted {
        /// The other's id.
        target: u32,
    },
    /// It has lost health.
    #[non_exhaustive]
    Hurt {
        /// The cause.
        by: &'static str,
        /// How much.
        damage: f32,
    },
    /// Its health has run out. It leaves a second later.
    #[non_exhaustive]
    Died {
        /// The cause.
        by: &'static str,
    },
    /// A mob of another kind has taken its place.
    #[non_exhaustive]
    Converted {
        /// The new mob's id.
        into: u32,
    },
    /// It has come from a spawner, or naturally.
    Spawned,
    /// It has despawned.
    Despawned,
    /// A collector has taken it.
    Collected,
    /// It has exploded.
    Exploded,
    /// It has opened or shut a door, or broken an egg. The simulation's own blocks show it already.
    #[non_exhaustive]
    ChangedBlock {
        /// The block's cell. Both halves of a door change.
        block: [i32; 3],
    },
}

impl Event {
    /// `None` for the small things that only the stepping UI shows.
    pub(super) fn of(event: &TickEvent) -> Option<Self> {
        use trace::EventKind::*;
        let kind = match event.what {
            Planned { reached, .. } => EventKind::Planned { reached },
            Arrived => EventKind::Arrived,
            GaveUp { why } => EventKind::GaveUp { why: why.name() },
            Targeted { target } => EventKind::Targeted { target: target.0 },
            Hurt { by, damage, .. } => EventKind::Hurt { by: by.name(), damage },
            Died { by } => EventKind::Died { by: by.name() },
            Converted { id, .. } => EventKind::Converted { into: id.0 },
            Spawned { .. } | SpawnedNaturally => EventKind::Spawned,
            Despawned => EventKind::Despawned,
            Collected => EventKind::Collected,
            Exploded => EventKind::Exploded,
            Door { block, .. } | Trampled { block } => {
                EventKind::ChangedBlock { block: block.into() }
            }
            Collided | Jumped | Teleported | Edited { .. } | Used { .. } => return None,
        };
        Some(Event { kind, entity: event.entity?.0, at: event.at.into() })
    }
}
