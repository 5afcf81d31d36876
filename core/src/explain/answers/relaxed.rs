//! Proposing fixes, by a search that may change blocks on its way.
//!
//! It knows the evaluators' moves only roughly, so each proposal must be tried. A label is a node with
//! the changes made to get there. All labels with fewer changes come first, and a node keeps a few of
//! each size, so that several different proposals reach the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::changes::{Changes, MAX_CHANGES};
use crate::interrupt::checkpoint;
use crate::math::{BlockBox, BlockPos, Face};
use crate::path::{PathTypeReader, Query, blame};
use crate::rules::{BlockFlags, Evaluator, Fluid, PathType, Role, SHAPE_UNITS};

/// How many labels of each size a node keeps, and how many are expanded in all.
const LABELS_PER_NODE: [usize; MAX_CHANGES + 1] = [1, 8, 10, 3];
const MAX_LABELS: [u32; MAX_CHANGES + 1] = [100_000, 100_000, 60_000, 30_000];

/// What is known of one node.
#[derive(Clone)]
struct Place {
    /// What it takes to make room for the body. `None` if that is too much.
    room: Option<Changes>,
    has_floor: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    priority: u32,
    steps: u32,
    at: BlockPos,
    changes: Changes,
}

pub struct RelaxedSearch<'a> {
    query: &'a Query<'a>,
    reader: PathTypeReader<'a>,
    area: BlockBox,
    places: FxHashMap<BlockPos, Place>,
    reluctances: FxHashMap<Changes, u32>,
    closed: FxHashMap<BlockPos, Vec<(Changes, u32)>>,
    /// By the number of changes.
    open: [BinaryHeap<Reverse<Label>>; MAX_CHANGES + 1],
    expanded: [u32; MAX_CHANGES + 1],
}

impl<'a> RelaxedSearch<'a> {
    pub fn new(query: &'a Query<'a>, reader: PathTypeReader<'a>, start: BlockPos) -> Self {
        let area = query.world.bounds().unwrap_or(BlockBox::of(start));
        let (places, reluctances, closed, open, expanded) = Default::default();
        let area = BlockBox { max: area.max.offset(0, 2, 0), ..area }.union(BlockBox::of(start));
        let mut search =
            RelaxedSearch { query, reader, area, places, reluctances, closed, open, expanded };
        search.push(start, 0, Some(Changes::default()));
        while search.next_of_size(0).is_some() {}
        search
    }

    /// The next proposal of so many changes. Those of fewer must have been gone through.
    pub fn next_of_size(&mut self, size: usize) -> Option<Changes> {
        while self.expanded[size] < MAX_LABELS[size] {
            checkpoint();
            let Reverse(Label { steps, at, changes, .. }) = self.open[size].pop()?;
            if self.is_dominated(at, steps, &changes) {
                continue;
            }
            self.closed.entry(at).or_default().push((changes.clone(), steps));
            self.expanded[size] += 1;
            if self.distance(at) <= self.query.reach {
                return Some(changes);
            }
            self.expand(at, steps + 1, &changes);
        }
        None
    }

    fn distance(&self, at: BlockPos) -> u32 {
        self.query.targets.iter().map(|target| target.manhattan(at)).min().unwrap_or(0)
    }

    fn is_dominated(&self, at: BlockPos, steps: u32, changes: &Changes) -> bool {
        self.closed.get(&at).is_some_and(|labels| {
            labels.iter().filter(|label| label.0.len() == changes.len()).count()
                >= LABELS_PER_NODE[changes.len()]
                || labels.iter().any(|label| label.1 <= steps + 1 && label.0.is_within(changes))
        })
    }

    fn push(&mut self, at: BlockPos, steps: u32, changes: Option<Changes>) {
        // Straight steps overstate a diagonal way by up to the root of two.
        let longest = 1.5 * self.query.search_mob.attributes.range;
        let Some(changes) = changes.filter(|changes| !self.is_dominated(at, steps, changes)) else {
            return;
        };
        let length = steps + self.distance(at);
        if self.area.contains(at) && length.saturating_sub(self.query.reach) as f32 <= longest {
            let world = self.query.world;
            let reluctance = *self
                .reluctances
                .entry(changes.clone())
                .or_insert_with(|| changes.reluctance(world));
            self.open[changes.len()].push(Reverse(Label {
                priority: length + 2 * reluctance,
                steps,
                at,
                changes,
            }));
        }
    }

    fn place(&mut self, node: BlockPos) -> Place {
        let reader = self.reader;
        self.places.entry(node).or_insert_with(|| survey(reader, node)).clone()
    }

    /// In [`SHAPE_UNITS`].
    fn floor(&self, node: BlockPos, changes: &Changes) -> i32 {
        let is_new = changes.0.iter().any(|change| change.0 == node.below());
        node.y * SHAPE_UNITS + if is_new { SHAPE_UNITS } else { self.reader.floor(node).into() }
    }

    fn with_room(&mut self, changes: &Changes, node: BlockPos) -> Option<Changes> {
        changes.and(&self.place(node).room?)
    }

    fn expand(&mut self, from: BlockPos, steps: u32, changes: &Changes) {
        let (world, evaluator) = (self.query.world, self.reader.profile.evaluator);
        let moves_freely = matches!(evaluator, Evaluator::Fly | Evaluator::Swim);
        for face in Face::ALL {
            let to = from + face.step();
            if moves_freely || evaluator != Evaluator::Walk && world.block(to).holds(Fluid::Water) {
                let changes = self.with_room(changes, to);
                self.push(to, steps, changes);
            } else if face.step().y == 0 {
                self.go_down(from, to, steps, changes);
                self.go_up(from, to.above(), steps, changes);
            }
        }
    }

    /// Stands at a node, on a new floor if it has none or one that is too high.
    fn land(&mut self, from: BlockPos, at: BlockPos, steps: u32, changes: Changes) {
        let highest = self.query.search_mob.attributes.step_height.max(1.125) * SHAPE_UNITS as f32;
        let fits = |search: &Self, changes: &Changes| {
            (search.floor(at, changes) - search.floor(from, changes)) as f32 <= highest
        };
        let is_dug_out = changes.0.iter().any(|change| change.0 == at.below());
        if self.place(at).has_floor && !is_dug_out && fits(self, &changes) {
            self.push(at, steps, Some(changes));
        } else {
            let changes = changes.and(&Changes::filling(self.query.world, at.below()));
            self.push(at, steps, changes.filter(|changes| fits(self, changes)));
        }
    }

    fn go_down(&mut self, from: BlockPos, to: BlockPos, steps: u32, changes: &Changes) {
        let mut changes = changes.clone();
        for depth in 0..=self.query.search_mob.fall_limit {
            let at = to.offset(0, -depth, 0);
            let Some(wider) = self.with_room(&changes, at) else { return };
            let Place { has_floor, .. } = self.place(at);
            self.land(from, at, steps + depth as u32, wider.clone());
            // A floor that takes no change to pass through, such as water or a trapdoor, ends every fall.
            if has_floor && self.place(at.below()).room.is_none_or(|room| room.len() == 0) {
                return;
            }
            changes = wider;
        }
    }

    fn go_up(&mut self, from: BlockPos, to: BlockPos, steps: u32, changes: &Changes) {
        let world = self.query.world;
        let mut changes =
            self.with_room(changes, to).and_then(|changes| self.with_room(&changes, from.above()));
        if world.block(from.below()).role == Role::Honey {
            changes =
                changes.and_then(|changes| changes.and(&Changes::filling(world, from.below())));
        }
        // A mob jumps only at what it cannot enter, and never at a rail or a trapdoor.
        let is_no_step = matches!(
            world.block(to.below()).path_type,
            PathType::Rail | PathType::Trapdoor | PathType::PowderSnow
        );
        if let Some(changes) = changes.filter(|_| !is_no_step) {
            self.land(from, to, steps + 1, changes);
        }
    }
}

fn survey(reader: PathTypeReader, node: BlockPos) -> Place {
    let (world, profile) = (reader.world, reader.profile);
    let (mut room, mut has_floor) = (Some(Changes::default()), false);
    for cell in profile.footprint(node).cells() {
        let (block, kind) = (world.block(cell), reader.converted(reader.cell_type(cell)));
        let is_barred = profile.costs[kind] < 0.0;
        let change = if profile.evaluator == Evaluator::Swim {
            let is_wet = block.holds(Fluid::Water) && block.is(BlockFlags::WATER_PASSES);
            (!is_wet).then(|| Changes::one(cell, world.rules().blocks().builtin("water")))
        } else if is_barred && block.path_type != PathType::Open {
            Some(Changes::clearing(world, cell))
        } else if is_barred && cell.y == node.y {
            let source = blame(&reader, node, kind);
            Some(if source.y < node.y {
                Changes::filling(world, source)
            } else {
                Changes::clearing(world, source)
            })
        } else {
            None
        };
        if let Some(change) = change {
            room = room.and_then(|room| room.and(&change));
        }
        let is_floor = !matches!(
            world.block(cell.below()).path_type,
            PathType::Open | PathType::Water | PathType::Lava
        );
        has_floor |=
            cell.y == node.y && (is_floor || !is_barred && block.path_type != PathType::Open);
    }
    Place { room, has_floor }
}
