//! The longest move of each TNT, as a collision query.

use super::{Scenario, Scratch, SetupError, State, SweepSpec};
use crate::collide::Sweep;
use crate::entity::TNT_SIDE;
use crate::math::Vec3;
use crate::trace::{Actor, Listener, SweepEvent, TraceEvent};

/// A minute: fifteen times the usual fuse.
const MAX_TICKS: i32 = 1200;

impl Scenario {
    /// For each TNT, the tick in which it moves furthest, which for a cannon's shot is the first after the blast.
    pub fn tnt_sweeps(&self) -> Result<Vec<(u64, SweepSpec)>, SetupError> {
        let Some(ticks) = self.tnt.iter().map(|tnt| tnt.fuse.clamp(1, MAX_TICKS)).max() else {
            return Ok(Vec::new());
        };
        let (mut scratch, mut turn) = (Scratch::default(), None);
        let mut state = State::new(self, &mut scratch)?;
        let mut longest = Vec::from_iter(self.tnt.iter().map(|tnt| (0, tnt.at, Vec3::ZERO)));
        for tick in 1..=ticks as u64 {
            let mut listen = |event| match event {
                TraceEvent::Turn(Actor::Entity(id)) => {
                    turn = id.index().checked_sub(self.mobs.len());
                }
                TraceEvent::Sweep(SweepEvent::Began { body, motion }) => {
                    if let Some(known) = turn.and_then(|index| longest.get_mut(index))
                        && motion.length() > known.2.length()
                    {
                        *known = (tick, ((body.min + body.max) * 0.5).with_y(body.min.y), motion);
                    }
                }
                _ => {}
            };
            state.advance_observed(&mut scratch, &mut Listener(&mut listen));
        }
        let spec = |at, motion| SweepSpec {
            sweep: Sweep {
                at,
                motion,
                width: TNT_SIDE,
                height: TNT_SIDE,
                step_height: 0.0,
                on_ground: false,
            },
            boxes: Vec::new(),
        };
        Ok(longest.into_iter().map(|(tick, at, motion)| (tick, spec(at, motion))).collect())
    }
}
