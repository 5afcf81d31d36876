//! What a mob's body does with its plan: it arrives, or sticks, falls or dies on the way.

use super::lone_mob::LoneMob;
use crate::ai::near_enough;
use crate::entity::{Body, Destination, PathOutcome, SiteUse};
use crate::explain::words::{block_words, declined};
use crate::math::{Axis, BlockBox, BlockPos, Vec3};
use crate::path::Path;
use crate::rules::{Navigation, SiteClass};
use crate::sim::Scratch;
use crate::trace::{
    Actor, DamageSource, EventKind, GiveUp, Listener, Owner, SweepEvent, TraceEvent,
};
use crate::world::World;

/// Five minutes.
const MAX_TICKS: u64 = 6000;
/// Long enough for a villager to give its site up.
const MAX_SITE_TICKS: u64 = 1500;
/// A mob that has stayed within a block for this long is going nowhere. The game gives a path up sooner.
const MAX_STILL_TICKS: u64 = 240;
/// How far below both ends of a move a mob must be to have left its path.
const FALL_DEPTH: f64 = 1.2;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Walk {
    pub arrives: bool,
    /// When the mob arrived, or when the walk went wrong, and where its feet were.
    pub tick: u64,
    pub at: Vec3,
    /// `arrived`, `no-path`, `partial-path`, `held`, `collision`, `step-up`, `stuck`, `fall`, `died`, `occupied` or
    /// `removed`.
    pub rule: &'static str,
    pub block: Option<String>,
    pub block_at: Option<BlockPos>,
    pub text: String,
    /// The blocks that had a part in the failure.
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub suspects: Vec<BlockPos>,
    /// The last node that the mob passed, and the one that it was making for.
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub last_move: Option<[BlockPos; 2]>,
}

impl Walk {
    /// Whether no change of the blocks on the way could help.
    pub(super) fn is_past_fixing(&self) -> bool {
        matches!(self.rule, "held" | "occupied")
    }
}

/// What stopped a mob's latest move, and what stopped it stepping up.
#[derive(Clone, Copy, Default)]
struct Stoppers {
    ahead: Option<Owner>,
    overhead: Option<BlockPos>,
}

/// Steers the mob toward a node for a moment more, and listens to its moves.
fn stoppers(lone: &LoneMob, node: BlockPos, scratch: &mut Scratch) -> Stoppers {
    const TICKS: usize = 6;
    let (mut state, id) = (lone.state.clone(), lone.walker);
    let (mut found, mut is_own, mut is_stepping) = (Stoppers::default(), false, false);
    let mut listen = |event| match event {
        TraceEvent::Turn(actor) => is_own = actor == Actor::Entity(id),
        TraceEvent::Sweep(SweepEvent::SteppingUp { .. }) => is_stepping = is_own,
        TraceEvent::Sweep(SweepEvent::Clipped {
            axis, wanted, stopper: Some((_, owner)), ..
        }) if is_own => match owner {
            _ if !is_stepping && axis != Axis::Y => found.ahead = found.ahead.or(Some(owner)),
            Owner::Block(cell) if is_stepping && (axis != Axis::Y || wanted > 0.0) => {
                let is_higher =
                    matches!(found.ahead, Some(Owner::Block(ahead)) if cell.y > ahead.y);
                found.overhead = found.overhead.or(is_higher.then_some(cell));
            }
            _ => {}
        },
        _ => {}
    };
    for _ in 0..TICKS {
        if let Some(mob) = state.entities.row_of(id).and_then(|row| state.entities.mob(row)) {
            let half = f64::from((mob.body.width + 1.0) as i32) / 2.0;
            mob.control
                .set_wanted_position(node.corner() + Vec3::new(half, 0.0, half), lone.speed());
        }
        state.advance_observed(scratch, &mut Listener(&mut listen));
    }
    found
}

/// A walk under way.
pub struct Walker {
    pub lone: LoneMob,
    body: Body,
    /// When the mob last got a block further, and where that was.
    progress: (u64, Vec3),
    /// When the mob last moved at all, and to where.
    last_moved: (u64, Vec3),
    last_move: Option<[BlockPos; 2]>,

    /// When and where it dropped off its path.
    fall: Option<(u64, Vec3, [BlockPos; 2])>,
    end: u64,
}

pub fn walk(lone: &LoneMob, scratch: &mut Scratch) -> Walk {
    let mut walker = Walker::new(lone.clone());
    walker.lone.state.plan_orders(scratch);
    loop {
        if let Some(walk) = walker.step(scratch) {
            return walk;
        }
    }
}

impl Walker {
    pub fn new(lone: LoneMob) -> Self {
        let (state, tick) = (&lone.state, lone.state.tick);
        let body = lone.walker_row().map(|row| state.entities.bodies[row]).unwrap_or_default();
        let end = tick + if lone.order.site().is_some() { MAX_SITE_TICKS } else { MAX_TICKS };
        Walker {
            lone,
            body,
            progress: (tick, body.at),
            last_moved: (tick, body.at),
            last_move: None,

            fall: None,
            end,
        }
    }

    fn world(&self) -> &World {
        &self.lone.state.world
    }

    fn outcome(
        &self,
        rule: &'static str,
        (tick, at): (u64, Vec3),
        suspects: Vec<BlockPos>,
        text: String,
    ) -> Walk {
        let block_at = suspects.first().copied();
        let block = block_at.map(|cell| self.world().name_at(cell).to_owned());
        Walk {
            arrives: rule == "arrived",
            tick,
            at,
            rule,
            block,
            block_at,
            text,
            suspects,
            last_move: self.last_move,
        }
    }

    fn here(&self, rule: &'static str, text: String) -> Walk {
        self.outcome(rule, (self.lone.state.tick, self.body.at), Vec::new(), text)
    }

    fn the(&self, cell: BlockPos) -> String {
        format!("the {} at {cell}", block_words(self.world(), cell))
    }

    /// Runs a tick, and says how the walk has ended, if it has.
    pub fn step(&mut self, scratch: &mut Scratch) -> Option<Walk> {
        self.lone.state.advance(scratch);
        let (state, tick) = (&self.lone.state, self.lone.state.tick);
        let Some(row) = self.lone.walker_row() else {
            return Some(self.here(
                "removed",
                format!("It is collected or converted at {} in tick {tick}.", self.body.at.cell()),
            ));
        };
        self.body = state.entities.bodies[row];
        let (navigator, at) = (&state.entities.navigators[row], self.body.at);
        if let Some(nodes @ [from, to]) = navigator.previous_and_next() {
            self.last_move = Some(nodes);
            let walks = matches!(
                state.entities.attributes[row]?.navigation,
                Navigation::Ground | Navigation::Climbing
            );
            if at.y > f64::from(from.y.min(to.y)) - FALL_DEPTH {
                self.fall = None;
            } else if walks && self.fall.is_none() {
                self.fall = Some((tick, at, nodes));
            }
        }
        if (at - self.progress.1).with_y(0.0).length() >= 1.0
            || (at.y - self.progress.1.y).abs() >= 1.5
        {
            self.progress = (tick, at);
        }

        if (at - self.last_moved.1).length() > 0.01 {
            self.last_moved = (tick, at);
        }
        let death = scratch.events.iter().find_map(|event| match event.what {
            EventKind::Died { by } if event.entity == Some(self.lone.walker) => Some(by),
            _ => None,
        });
        match death {
            Some(by) => Some(self.died(by)),
            None => self.verdict(row, scratch),
        }
    }

    fn verdict(&self, row: usize, scratch: &mut Scratch) -> Option<Walk> {
        let (state, tick, cell) = (&self.lone.state, self.lone.state.tick, self.body.at.cell());
        let (navigator, attributes) =
            (&state.entities.navigators[row], state.entities.attributes[row].as_ref()?);
        let site = self.lone.order.site().zip(state.entities.ai[row].site_use.as_deref());
        if let Some(((site, class), SiteUse { used: Some(_), .. })) = site {
            let does = if class == SiteClass::Bed {
                "falls asleep in"
            } else {
                "is near enough to work at"
            };
            return Some(
                self.here("arrived", format!("It {does} {} in tick {tick}.", self.the(site))),
            );
        }
        let is_seated = state.entities.identities[row].vehicle.is_some()
            && site.is_none_or(|(_, state)| state.nearest.is_some());
        if attributes.no_ai || is_seated {
            let why = if attributes.no_ai { "has no AI" } else { "sits in a vehicle" };
            return Some(self.here("held", format!("It {why}, and stays at {cell}.")));
        }
        if let Some((site, &state)) = site {
            return self.site_verdict(site, state, scratch);
        }
        let is_chase = matches!(self.lone.order.destination, Destination::Entity(_));
        let is_walking = navigator.next_node().is_some();
        let is_at_target = || {
            let reach = self.lone.order.reach.max(is_chase.into());
            self.lone.query().is_some_and(|query| {
                query.targets.iter().any(|target| target.manhattan(cell) <= reach)
            })
        };
        if (is_chase || !is_walking) && is_at_target()
            || !is_chase && navigator.outcome == Some(PathOutcome::Arrived)
        {
            return Some(self.here("arrived", format!("It arrives at {cell} in tick {tick}.")));
        }
        let is_lost =
            self.world().bounds().is_some_and(|bounds| cell.y < bounds.min.y - 3) && !is_walking;
        let is_settled = self.body.on_ground
            || self.body.in_liquid()
            || attributes.navigation == Navigation::Flying;
        let has_stopped =
            !is_chase && !is_walking && navigator.climb_to.is_none() && !navigator.replan_pending;
        let is_over = has_stopped && is_settled
            || is_lost
            || tick >= self.end
            || tick - self.progress.0 > MAX_STILL_TICKS;
        is_over.then(|| match (navigator.outcome, self.fall) {
            (_, Some(fall)) => self.fell(fall, format!("and ends at {cell}")),
            (Some(PathOutcome::GaveUp(GiveUp::PartialPath)), _) => self.here(
                "partial-path",
                format!("It walks to {cell}, where its path ends, and stops there in tick {tick}."),
            ),
            (Some(PathOutcome::GaveUp(GiveUp::NoPath)) | None, _) if !is_walking => {
                let refusal =
                    self.lone.query().and_then(|query| query.search_mob.may_search().err());
                let why = refusal
                    .map(|why| format!(" {}", declined(why, attributes.kind)))
                    .unwrap_or_default();
                self.here(
                    "no-path",
                    format!("It does not set out, and is at {cell} in tick {tick}.{why}"),
                )
            }
            _ => self.stuck(scratch),
        })
    }

    /// For a villager that has yet to use its site.
    fn site_verdict(
        &self,
        (site, class): (BlockPos, SiteClass),
        state: SiteUse,
        scratch: &mut Scratch,
    ) -> Option<Walk> {
        let (tick, cell) = (self.lone.state.tick, self.body.at.cell());
        if state.gave_up.is_none() && tick < self.end && tick - self.last_moved.0 <= MAX_STILL_TICKS
        {
            return None;
        }
        if state.gave_up.is_some() && self.world().property(site, "occupied") == Some("true") {
            let text =
                format!("It gives {} up in tick {tick}, since that is occupied.", self.the(site));
            return Some(self.outcome("occupied", (tick, self.body.at), vec![site], text));
        } else if let Some(fall) = self.fall {
            return Some(self.fell(fall, format!("and ends at {cell}")));
        }
        let (mut path, query) = (Path::default(), self.lone.state.query(self.lone.walker_row()?));
        // A search that does not run leaves the path empty.
        _ = query.map(|query| query.run(&mut scratch.tick.pathfinder, &mut path));
        if path.cells().last().is_some_and(|end| end.manhattan(cell) > 1 || path.reached())
            && self.last_move.is_some()
        {
            return Some(self.stuck(scratch));
        }
        let (nearest, needed) = (state.nearest.unwrap_or(f64::INFINITY), near_enough(class));
        Some(self.here(
            "partial-path",
            format!(
                "It stops at {cell}, and comes no nearer than {nearest:.2} to {}; it \
                 must come within {needed}.",
                self.the(site)
            ),
        ))
    }

    fn fell(&self, (tick, at, nodes): (u64, Vec3, [BlockPos; 2]), sequel: String) -> Walk {
        let level = at.cell().with_y(nodes[0].y.min(nodes[1].y));
        let near = [level, nodes[1], nodes[0]].into_iter().flat_map(|cell| [cell.below(), cell]);
        let is_false_floor = |&cell: &BlockPos| {
            let block = self.world().block(cell);
            !block.is_air() && !block.is(crate::rules::BlockFlags::CUBE)
        };
        let suspects = Vec::from_iter(near.filter(is_false_floor));
        let why = suspects
            .first()
            .map(|&cell| format!(" A search takes {} for a floor.", self.the(cell)));
        let text = format!(
            "It falls off its path at {level} in tick {tick}, {sequel}.{}",
            why.unwrap_or_default()
        );
        self.outcome("fall", (tick, at), suspects, text)
    }

    fn died(&self, by: DamageSource) -> Walk {
        let (tick, cell) = (self.lone.state.tick, self.body.at.cell());
        if let Some(fall) = self.fall {
            return self.fell(fall, format!("and dies at {cell} in tick {tick}: {by}"));
        }
        let around = self.body.bounds().grown(0.1).cells().cells();
        let suspects =
            Vec::from_iter(around.filter(|&cell| self.world().block(cell).hazard.is_some()));
        let source =
            suspects.first().map(|&cell| format!(", at {}", self.the(cell))).unwrap_or_default();
        self.outcome(
            "died",
            (tick, self.body.at),
            suspects,
            format!("It dies at {cell} in tick {tick}: {by}{source}."),
        )
    }

    fn stuck(&self, scratch: &mut Scratch) -> Walk {
        let found =
            self.last_move.map(|[_, next]| stoppers(&self.lone, next, scratch)).unwrap_or_default();
        let (when, height) = ((self.lone.state.tick, self.body.at), self.body.height);
        let lead =
            format!("It sticks at {}, and has given up by tick {}", self.body.at.cell(), when.0);
        let is_low = |cell: BlockPos| {
            f64::from(cell.y) + self.world().block(cell).top_height() - when.1.y <= 0.6
        };
        match (found.ahead, found.overhead) {
            (Some(Owner::Block(step)), Some(roof)) if is_low(step) => {
                let text = format!(
                    "{lead}: it must step up onto {}, and at {height} high has no room for that under {}.",
                    self.the(step),
                    self.the(roof)
                );
                self.outcome("step-up", when, vec![step, roof], text)
            }
            (Some(Owner::Block(block)), roof) => {
                let text = format!(
                    "{lead}: its body is stopped by {}, which its search does not mind.",
                    self.the(block)
                );
                self.outcome("collision", when, [block].into_iter().chain(roof).collect(), text)
            }
            (Some(_), _) => self.here(
                "collision",
                format!(
                    "{lead}: a boat, a shulker or the border stops it, and no search sees those."
                ),
            ),
            (None, _) => {
                let cells = BlockBox::cells(self.body.bounds().overlapped_cells());
                let suspects =
                    Vec::from_iter(cells.filter(|&cell| !self.world().block(cell).is_air()));
                let why = suspects
                    .first()
                    .map_or("it does not get on to its next node".into(), |&cell| {
                        format!("it gets nowhere in {}", self.the(cell))
                    });
                self.outcome("stuck", when, suspects, format!("{lead}: {why}."))
            }
        }
    }
}
