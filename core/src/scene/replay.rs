//! What the events of a recording add up to, as far as the user has stepped.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::crowd::avoid::HalfPlane;
use crate::math::{Aabb, Axis, BlockPos, Vec2, Vec3};
use crate::trace::{
    Attempt, CrowdEvent, Ending, FlowEvent, GoalEvent, NoPath, NodeView, Owner, Refusal,
    SearchEvent, SpotRefusal, SweepEvent, TraceEvent, Verdict,
};

#[derive(Clone, Copy, Debug)]
pub enum Neighbour {
    Relaxed(NodeView, Verdict),
    Refused(BlockPos, Refusal),
}

#[derive(Clone, Copy, Debug)]
pub struct KnownNode {
    pub view: NodeView,
    pub parent: Option<BlockPos>,
    pub is_open: bool,
}

#[derive(Default)]
pub struct SearchReplay {
    pub nodes: FxHashMap<BlockPos, KnownNode>,
    pub current: Option<NodeView>,
    pub neighbours: Vec<Neighbour>,
    pub is_beyond_range: bool,
    pub pops: u32,
    pub max_pops: u32,
    pub range: f32,
    pub targets: Vec<BlockPos>,
    pub ending: Option<Ending>,
    pub declined: Option<NoPath>,
}

impl SearchReplay {
    fn apply(&mut self, event: SearchEvent) {
        match event {
            SearchEvent::Declined(why) => {
                *self = SearchReplay { declined: Some(why), ..Default::default() }
            }
            SearchEvent::Started { range, max_pops, .. } => {
                *self = SearchReplay { range, max_pops, ..Default::default() };
            }
            SearchEvent::Target(cell) => self.targets.push(cell),
            SearchEvent::Popped(view) => {
                let parent = self.nodes.get(&view.at).and_then(|node| node.parent);
                self.nodes.insert(view.at, KnownNode { view, parent, is_open: false });
                (self.current, self.pops, self.is_beyond_range) =
                    (Some(view), self.pops + 1, false);
                self.neighbours.clear();
            }
            SearchEvent::BeyondRange => self.is_beyond_range = true,
            SearchEvent::Refused { toward, why } => {
                self.neighbours.push(Neighbour::Refused(toward, why));
            }
            SearchEvent::Relaxed { node, verdict, .. } => {
                self.neighbours.push(Neighbour::Relaxed(node, verdict));
                if matches!(verdict, Verdict::Queued | Verdict::Improved) {
                    let parent = self.current.map(|current| current.at);
                    self.nodes.insert(node.at, KnownNode { view: node, parent, is_open: true });
                }
            }
            SearchEvent::Ended(ending) => self.ending = Some(ending),
        }
    }

    /// The best way known from the start to the current node.
    pub fn way(&self) -> Vec<BlockPos> {
        let back = std::iter::successors(self.current.map(|node| node.at), |at| {
            self.nodes.get(at)?.parent
        });
        let mut way: Vec<_> = back.take(self.nodes.len()).collect();
        way.reverse();
        way
    }

    /// The open nodes, cheapest first. Of several as cheap, the one that is popped `next` leads.
    pub fn heap(&self, next: Option<BlockPos>) -> Vec<NodeView> {
        let mut open: Vec<_> =
            self.nodes.values().filter(|node| node.is_open).map(|node| node.view).collect();
        let tie_break = |node: &NodeView| (Some(node.at) != next, node.at);
        open.sort_by(|a, b| a.f.total_cmp(&b.f).then(tie_break(a).cmp(&tie_break(b))));
        open
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Clip {
    pub axis: Axis,
    pub body: Aabb,
    pub wanted: f64,
    pub allowed: f64,
    pub stopper: Option<(Aabb, Owner)>,
    /// The height of the step-up that this clip is part of.
    pub step_up: Option<f64>,
}

impl Clip {
    /// Where this axis leaves the box.
    pub fn body_after(&self) -> Aabb {
        self.body.shifted(Vec3::along(self.axis, self.allowed))
    }
}

#[derive(Default)]
pub struct SweepReplay {
    pub motion: Vec3,
    pub gathered: Vec<Aabb>,
    pub clips: Vec<Clip>,
    step_up: Option<f64>,
    /// How far the box moved, and whether by stepping up.
    pub outcome: Option<(Vec3, bool)>,
}

impl SweepReplay {
    fn apply(&mut self, event: SweepEvent) {
        match event {
            SweepEvent::Began { motion, .. } => {
                *self = SweepReplay { motion, ..Default::default() }
            }
            SweepEvent::Gathering => self.gathered.clear(),
            SweepEvent::Gathered { bounds, .. } => self.gathered.push(bounds),
            SweepEvent::Clipped { axis, body, wanted, allowed, stopper } => {
                self.clips.push(Clip {
                    axis,
                    body,
                    wanted,
                    allowed,
                    stopper,
                    step_up: self.step_up,
                });
            }
            SweepEvent::SteppingUp { height } => self.step_up = Some(height),
            SweepEvent::Ended { moved, stepped_up } => self.outcome = Some((moved, stepped_up)),
        }
    }
}

/// A search for a unit's route. Cells are (x, z).
#[derive(Default)]
pub struct RouteReplay {
    pub goal: [i32; 2],
    /// Each cell that was queued, with the cell that it was last queued from.
    pub parents: FxHashMap<[i32; 2], [i32; 2]>,
    pub expanded: FxHashSet<[i32; 2]>,
    /// With its g and f.
    pub current: Option<([i32; 2], f32, f32)>,
    /// Those of the current expansion: where each ended, and whether on a jump point.
    pub scans: Vec<([i32; 2], bool)>,
    pub forced: Vec<[i32; 2]>,
    /// Once it is over: the route's length, if there is one.
    pub outcome: Option<Option<f32>>,
}

/// What a unit's neighbours allow, and what it makes of that.
#[derive(Clone, Default)]
pub struct Avoidance {
    pub planes: Vec<(u32, HalfPlane)>,
    /// The preferred and the chosen velocity.
    pub choice: Option<[Vec2; 2]>,
}

#[derive(Default)]
pub struct Replay {
    applied: usize,
    pub search: Option<SearchReplay>,
    /// Only until the next search.
    pub sweep: Option<SweepReplay>,
    pub attempts: Vec<Attempt>,
    /// The mob's latest decision, and the tries of its latest choice of a spot.
    pub decision: Option<GoalEvent>,
    pub spots: Vec<(BlockPos, Result<f32, SpotRefusal>)>,
    /// The latest fluid update and what it did; and the cells that fluid has entered in this tick.
    pub flow: Vec<FlowEvent>,
    pub poured: Vec<BlockPos>,
    /// Only until avoidance begins.
    pub route: Option<RouteReplay>,
    pub avoidance: Avoidance,
}

impl Replay {
    /// Becomes the sum of these events, which begin as those last given did.
    pub fn cover(&mut self, events: &[TraceEvent]) {
        if events.len() < self.applied {
            *self = Replay::default();
        }
        for &event in &events[self.applied..] {
            match event {
                TraceEvent::Search(event) => {
                    (self.sweep, self.decision) = (None, None);
                    self.search.get_or_insert_default().apply(event);
                }
                TraceEvent::Sweep(event) => {
                    self.decision = None;
                    self.sweep.get_or_insert_default().apply(event);
                }
                TraceEvent::Spawn(attempt) => self.attempts.push(attempt),
                TraceEvent::Crowd(event) => self.apply_crowd(event),
                TraceEvent::Flow(event) => {
                    match event {
                        FlowEvent::Updated { .. } | FlowEvent::Column { .. } => self.flow.clear(),
                        FlowEvent::Poured { to, .. } => self.poured.push(to),
                        FlowEvent::Hardened { .. } => {}
                    }
                    self.flow.push(event);
                }
                TraceEvent::Goal(event) => {
                    if matches!(self.decision, Some(GoalEvent::Chose(_)))
                        && matches!(event, GoalEvent::Spot(..))
                    {
                        self.spots.clear();
                    }
                    if let GoalEvent::Spot(cell, weight) = event {
                        self.spots.push((cell, weight));
                    }
                    (self.decision, self.search, self.sweep) = (Some(event), None, None);
                }
                TraceEvent::Turn(_) => {}
            }
        }
        self.applied = events.len();
    }

    fn apply_crowd(&mut self, event: CrowdEvent) {
        let mut route = self.route.take().unwrap_or_default();
        match event {
            CrowdEvent::Avoiding { unit, point, direction } => {
                return self.avoidance.planes.push((unit, HalfPlane { point, direction }));
            }
            CrowdEvent::Chose { preferred, chosen } => {
                return self.avoidance.choice = Some([preferred, chosen]);
            }
            CrowdEvent::Planning { to, .. } => route.goal = to,
            CrowdEvent::Expanded { at, g, f } => {
                route.expanded.insert(at);
                route.current = Some((at, g, f));
                route.scans.clear();
                route.forced.clear();
            }
            CrowdEvent::Scanned { to, found, .. } => route.scans.push((to, found)),
            CrowdEvent::Forced { at } => route.forced.push(at),
            CrowdEvent::Queued { at } => {
                route.parents.extend(route.current.map(|current| (at, current.0)));
            }
            CrowdEvent::Routed { length, .. } => route.outcome = Some(length),
        }
        self.route = Some(route);
    }

    /// The search, while that is what is being stepped through.
    pub fn current_search(&self) -> Option<&SearchReplay> {
        if self.sweep.is_none() { self.search.as_ref() } else { None }
    }

    /// The cell whose fluid has its turn.
    pub fn flowing_cell(&self) -> Option<BlockPos> {
        let (FlowEvent::Updated { at, .. }
        | FlowEvent::Column { at }
        | FlowEvent::Hardened { at }
        | FlowEvent::Poured { to: at, .. }) = *self.flow.first()?;
        Some(at)
    }

    pub fn last_clip(&self) -> Option<&Clip> {
        self.sweep.as_ref()?.clips.last()
    }

    pub fn is_searching(&self) -> bool {
        self.current_search()
            .is_some_and(|search| search.ending.is_none() && search.declined.is_none())
            || self.route.as_ref().is_some_and(|route| route.outcome.is_none())
    }
}
