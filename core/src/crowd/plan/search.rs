//! The one A* loop of both planners.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::f64::consts::SQRT_2;

use fearless_simd::Simd;

use super::grid::{Cell, WalkGrid};
use super::jump::{DIAGONAL, JumpPoints, STRAIGHT, Successor};
use super::jump_cache::JumpCache;
use super::neighbourhood::NO_HEADING;
use crate::crowd::{Moves, Planner};
use crate::math::with_vectors;
use crate::trace::{CrowdEvent, Observer, TraceEvent};

/// A queue entry is one word: f, above z and x.
const COORDINATE_BITS: u32 = 13;
/// A visit is one word: the search's number, above the complement of g. So a larger word is either
/// from a later search or a cheaper way, and nothing needs clearing between searches.
const COST_BITS: u32 = 38;
const COST_MASK: u64 = (1 << COST_BITS) - 1;
const HEADING_SHIFT: u32 = 2 * COORDINATE_BITS;
const EXPANDED: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    visit: u64,
    /// Its packed parent, below the heading that it was entered on.
    way: u32,
    /// Where the [`JumpCache`] has its jumps. It lies here since it is read with the rest.
    jumps: u32,
}

#[inline(always)]
fn estimate<const FOUR: bool>(a: Cell, b: Cell) -> u64 {
    let (dx, dz) = ((a[0] - b[0]).unsigned_abs(), (a[1] - b[1]).unsigned_abs());
    // The Manhattan distance for four moves, and the octile one for eight.
    let shorter_side = if FOUR { STRAIGHT } else { DIAGONAL - STRAIGHT };
    (dx.max(dz) * STRAIGHT + dx.min(dz) * shorter_side).into()
}

#[inline(always)]
fn pack([x, z]: Cell) -> u64 {
    (z << COORDINATE_BITS | x) as u64
}

#[inline(always)]
fn unpack(word: u64) -> Cell {
    const MASK: i32 = (1 << COORDINATE_BITS) - 1;
    [word as i32 & MASK, (word >> COORDINATE_BITS) as i32 & MASK]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Routed {
    /// `None` if there is no route.
    pub length: Option<f64>,
    pub expanded: u32,
}

/// Scratch space. After warm-up a query allocates nothing.
#[derive(Debug, Default)]
pub struct GridSearch {
    pub moves: Moves,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<u64>>,
    successors: Vec<Successor>,
    searches: u64,
    jumps: JumpCache,
    /// The last route, from the goal back to the start, with only the cells where it turns.
    pub corners: Vec<Cell>,
}

impl GridSearch {
    pub fn new(moves: Moves) -> Self {
        GridSearch { moves, ..GridSearch::default() }
    }

    pub fn find(&mut self, grid: &WalkGrid, planner: Planner, start: Cell, goal: Cell) -> Routed {
        self.find_observed(grid, planner, start, goal, &mut ())
    }

    pub fn find_observed<O: Observer>(
        &mut self,
        grid: &WalkGrid,
        planner: Planner,
        start: Cell,
        goal: Cell,
        observer: &mut O,
    ) -> Routed {
        observer.see(TraceEvent::Crowd(CrowdEvent::Planning {
            from: grid.in_world(start),
            to: grid.in_world(goal),
        }));
        self.corners.clear();
        let mut routed = Routed { length: None, expanded: 0 };
        if grid.is_free(start) && grid.is_free(goal) {
            self.begin(grid);
            let (ends, expanded) = ([start, goal], &mut routed.expanded);
            let is_found = match self.moves {
                Moves::Eight => with_vectors!(&mut *self, |simd, search| search
                    .explore::<O, false>(simd, grid, planner, ends, expanded, observer)),
                Moves::Four => with_vectors!(&mut *self, |simd, search| search
                    .explore::<O, true>(simd, grid, planner, ends, expanded, observer)),
            };
            if is_found {
                routed.length = Some(self.trace_back(grid, start, goal));
            }
        }
        let length = routed.length.map(|length| length as f32);
        observer.see(TraceEvent::Crowd(CrowdEvent::Routed { length, expanded: routed.expanded }));
        routed
    }

    /// Takes the memory that queries on this grid need, which the first of them would otherwise do.
    pub fn make_room(&mut self, grid: &WalkGrid) {
        let cells = (grid.width * grid.depth) as usize;
        self.nodes.resize(cells.max(self.nodes.len()), Node::default());
    }

    /// How many expansions have taken their jump points from the cache.
    pub fn cached_expansions(&self) -> u64 {
        self.jumps.hits
    }

    fn begin(&mut self, grid: &WalkGrid) {
        let cells = (grid.width * grid.depth) as usize;
        self.searches += 1;
        if self.nodes.len() < cells || self.searches >> (64 - COST_BITS) != 0 {
            (self.nodes, self.searches) = (vec![Node::default(); cells], 1);
        }
        self.open.clear();
    }

    #[inline(always)]
    fn explore<O: Observer, const FOUR: bool>(
        &mut self,
        simd: impl Simd,
        grid: &WalkGrid,
        planner: Planner,
        [start, goal]: [Cell; 2],
        expanded: &mut u32,
        observer: &mut O,
    ) -> bool {
        let nodes = &mut self.nodes[..];
        let open = &mut self.open;
        let jump_points = JumpPoints::new(simd, grid, goal);
        let has_cache = !O::ACTIVE && self.jumps.open(grid);
        let costless = self.searches << COST_BITS | COST_MASK;
        let visit = |g: u64| costless - g;
        let entry = |f: u64, cell: Cell| f << (2 * COORDINATE_BITS) | pack(cell);
        let way_from =
            |parent: Cell, heading: u8| pack(parent) as u32 | u32::from(heading) << HEADING_SHIFT;
        let first = &mut nodes[grid.place(start)];
        (first.visit, first.way) = (visit(0), way_from(start, NO_HEADING));
        // The best successor is often the next to be expanded, and then never enters the heap.
        let mut held = Some(entry(estimate::<FOUR>(start, goal), start));
        loop {
            let top = match (held.take(), open.peek_mut()) {
                (Some(held), Some(mut top)) if top.0 < held => std::mem::replace(&mut top.0, held),
                (Some(held), _) => held,
                (None, Some(top)) => PeekMut::pop(top).0,
                (None, None) => return false,
            };
            let (at, f) = (unpack(top), top >> (2 * COORDINATE_BITS));
            let Node { visit: known, way, jumps } = &mut nodes[grid.place(at)];
            // A cheaper way to this cell was queued after this entry, and has had its turn.
            if *way & EXPANDED != 0 {
                continue;
            }
            let (g, entered) = (!*known & COST_MASK, (*way >> HEADING_SHIFT) as u8);
            *way |= EXPANDED;
            *expanded += 1;
            let in_cells = |cost: u64| cost as f32 / STRAIGHT as f32;
            observer.see(TraceEvent::Crowd(CrowdEvent::Expanded {
                at: grid.in_world(at),
                g: in_cells(g),
                f: in_cells(f),
            }));
            if at == goal {
                return true;
            }
            self.successors.clear();
            match planner {
                Planner::Jps if FOUR => {
                    jump_points.of_four_moves(at, entered, observer, &mut self.successors);
                }
                Planner::Jps
                    if has_cache
                        && self.jumps.list(
                            &jump_points,
                            at,
                            entered,
                            jumps,
                            &mut self.successors,
                        ) => {}
                Planner::Jps => {
                    jump_points.jump_points(at, entered, observer, &mut self.successors);
                }
                Planner::AStar => jump_points.neighbours::<FOUR>(at, &mut self.successors),
            }
            for &Successor { cell, cost, heading } in &self.successors {
                let (node, g) = (&mut nodes[grid.place(cell)], g + u64::from(cost));
                if visit(g) > node.visit {
                    (node.visit, node.way) = (visit(g), way_from(at, heading));
                    let new = entry(g + estimate::<FOUR>(cell, goal), cell);
                    if let Some(old) = held.replace(held.map_or(new, |old| old.min(new))) {
                        open.push(Reverse(old.max(new)));
                    }
                    observer.see(TraceEvent::Crowd(CrowdEvent::Queued { at: grid.in_world(cell) }));
                }
            }
        }
    }

    /// Fills `corners`, and returns the route's true length.
    fn trace_back(&mut self, grid: &WalkGrid, start: Cell, goal: Cell) -> f64 {
        let (mut at, mut later_heading, mut length) = (goal, None, 0.0);
        while at != start {
            let parent = unpack(self.nodes[grid.place(at)].way.into());
            while at != parent {
                let (heading @ [dx, dz], cells) = last_leg(self.moves, parent, at);
                if later_heading.replace(heading) != Some(heading) {
                    self.corners.push(at);
                }
                length += f64::from(cells) * if dx * dz == 0 { 1.0 } else { SQRT_2 };
                at = [at[0] - dx * cells, at[1] - dz * cells];
            }
        }
        self.corners.push(start);
        length
    }
}

/// The heading and the cells of the last leg of a jump. With eight moves a jump runs diagonally and then
/// straight; with four, along z and then along x.
#[inline(always)]
fn last_leg(moves: Moves, from: Cell, to: Cell) -> (Cell, i32) {
    let (dx, dz) = (to[0] - from[0], to[1] - from[1]);
    let (across, down) = (dx.abs(), dz.abs());
    match moves {
        Moves::Four if across > 0 => ([dx.signum(), 0], across),
        Moves::Four => ([0, dz.signum()], down),
        Moves::Eight => {
            let heading =
                [dx.signum() * i32::from(across >= down), dz.signum() * i32::from(down >= across)];
            (heading, if across == down { across } else { (across - down).abs() })
        }
    }
}
