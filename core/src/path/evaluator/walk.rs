//! The walking evaluator: its start node, and which of the eight candidates it lists.

use super::candidate::Origin;
use super::*;
use crate::math::{BOTTOM, floor};
use crate::rules::{BlockFlags, Fluid, MobFlags, Role, SHAPE_UNITS};

/// How high any mob can jump.
const JUMP_HEIGHT: f64 = 1.125;

/// The straight directions in the order of lookup, and each diagonal as two of their places.
/// The first of the two is the diagonal's heading.
pub(super) type Compass = ([BlockPos; 4], [(usize, usize); 4]);
pub(super) const CLOCKWISE: Compass =
    ([NORTH, EAST, SOUTH, WEST], [(0, 1), (1, 2), (2, 3), (3, 0)]);
pub(super) const SOUTH_FIRST: Compass =
    ([SOUTH, WEST, EAST, NORTH], [(3, 1), (3, 2), (0, 1), (0, 2)]);

pub struct Walker {
    /// The most that the floor may rise in one move, in [`SHAPE_UNITS`].
    pub(super) highest_rise: i32,
    /// How many cells the mob may climb when nothing hinders it.
    pub(super) climb: i32,
    pub(super) amphibious: bool,
    /// Why the last candidate failed, where the blocks alone do not show it. For observers only.
    pub(super) last_refusal: Option<Refusal>,
}

impl Walker {
    pub fn new<O>(context: &Context<O>) -> Self {
        let step_height = context.search_mob.attributes.step_height;
        Walker {
            highest_rise: floor(JUMP_HEIGHT.max(step_height.into()) * f64::from(SHAPE_UNITS)),
            climb: step_height.max(1.0) as i32,
            amphibious: false,
            last_refusal: None,
        }
    }

    #[inline(always)]
    pub(super) fn origin<O: Observer, N: NodeStore>(
        &self,
        context: &mut Context<O, N>,
        current: NodeFacts,
    ) -> Origin {
        let (at, malus) = (current.at, current.malus);
        let cell = context.cell(at);
        let obstructed = cell.kind == PathType::StickyHoney || !context.is_passable(at.above());
        let allowance = if obstructed { 0 } else { self.climb };
        Origin {
            at,
            kind: cell.kind,
            floor: cell.floor_at(at.y),
            allowance,
            impassable: malus < 0.0,
        }
    }

    /// Lists the eight neighbours round a node.
    #[inline(always)]
    pub(super) fn expand_level<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        origin: &Origin,
        listed: &mut Neighbours<N::Id>,
    ) {
        let (straights, diagonals) =
            if context.rules.clockwise_neighbours { &CLOCKWISE } else { &SOUTH_FIRST };
        let mut sides = [None; 4];
        for (side, &heading) in sides.iter_mut().zip(straights) {
            let toward = origin.at + heading;
            *side = self.look(context, origin, toward, heading);
            match side.filter(|&id| origin.admits(context.nodes.facts(id))) {
                Some(id) => listed.push(id),
                None => {
                    context.refuse(toward, |context| self.why_not(context, origin, toward, *side));
                }
            }
        }
        for &(first, second) in diagonals {
            let toward = origin.at + straights[first] + straights[second];
            let both = [sides[first], sides[second]];
            let early = context.rules.sides_before_diagonals;
            let mut found =
                if early { None } else { self.look(context, origin, toward, straights[first]) };
            if let Some(bad) = bad_side(context, origin, both) {
                let side = origin.at + straights[[first, second][bad]];
                context
                    .refuse(toward, |context| self.why_not_diagonal(context, origin, toward, side));
                continue;
            }
            if early {
                found = self.look(context, origin, toward, straights[first]);
            }
            let is_open = |&id: &N::Id| {
                let node = context.nodes.facts(id);
                (node.kind != PathType::WalkableDoor) & (node.malus >= 0.0)
            };
            match found.filter(is_open) {
                Some(id) => listed.push(id),
                None => {
                    context.refuse(toward, |context| self.why_not(context, origin, toward, found));
                }
            }
        }
    }

    #[inline(always)]
    fn look<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        origin: &Origin,
        toward: BlockPos,
        heading: BlockPos,
    ) -> Option<N::Id> {
        if O::ACTIVE {
            self.last_refusal = None;
        }
        self.candidate(context, origin, toward, origin.allowance, heading)
    }

    fn why_not<O: Observer, N: NodeStore>(
        &self,
        context: &Context<O, N>,
        origin: &Origin,
        toward: BlockPos,
        found: Option<N::Id>,
    ) -> Refusal {
        match found.map(|id| context.nodes.facts(id)) {
            Some(node) if node.is_closed && node.malus >= 0.0 => Refusal::Closed,
            Some(node) if node.malus >= 0.0 => Refusal::Diagonal { block: node.at },
            _ => self.last_refusal.unwrap_or_else(|| {
                diagnose::obstacle(&context.reader(), origin.at, toward, self.highest_rise)
            }),
        }
    }

    fn why_not_diagonal<O: Observer, N: NodeStore>(
        &self,
        context: &Context<O, N>,
        origin: &Origin,
        toward: BlockPos,
        side: BlockPos,
    ) -> Refusal {
        let reader = context.reader();
        if context.malus(reader.node_type(toward)) < 0.0 {
            return diagnose::obstacle(&reader, origin.at, toward, self.highest_rise);
        }
        Refusal::Diagonal { block: diagnose::blame(&reader, side, reader.node_type(side)) }
    }
}

/// Which of a diagonal's two sides forbids it, if either does.
#[inline(always)]
fn bad_side<O: Observer, N: NodeStore>(
    context: &Context<O, N>,
    origin: &Origin,
    sides: [Option<N::Id>; 2],
) -> Option<usize> {
    let [Some(first), Some(second)] = sides else {
        return Some(usize::from(sides[0].is_some()));
    };
    let (first, second) = (context.nodes.facts(first), context.nodes.facts(second));
    let width = context.search_mob.attributes.dimensions.width;
    let wary = width > 1.0 && context.rules.wide_mobs_keep_clear;
    let slips_through =
        width < 0.5 && first.kind == PathType::Fence && second.kind == PathType::Fence;
    let is_bad = |side: NodeFacts| {
        let blocks = (side.at.y == origin.at.y) & (side.malus < 0.0) & !slips_through;
        (side.at.y > origin.at.y)
            | (side.kind == PathType::WalkableDoor)
            | wary & (side.malus > 0.0)
            | blocks
    };
    let bad = [is_bad(first), is_bad(second)];
    (bad[0] | bad[1]).then_some(usize::from(!bad[0]))
}

impl Evaluate for Walker {
    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId {
        let search_mob = context.search_mob;
        let own = search_mob.at.cell().with_y(start_height(context.world, search_mob));
        let mut columns = std::iter::once(own).chain(corners(&search_mob.body(), own.y));
        let good =
            columns.find(|&at| context.cell(at).kind != PathType::Open && context.is_passable(at));
        context.typed_start(good.unwrap_or(own))
    }

    #[inline(always)]
    fn plain_steps(
        &mut self,
        context: &mut Context<(), impl NodeStore<Id = NodeFacts>>,
        at: BlockPos,
    ) -> Option<[Step; 8]> {
        if context.rules.clockwise_neighbours {
            self.steps_by_table(context, at, &CLOCKWISE)
        } else {
            self.steps_by_table(context, at, &SOUTH_FIRST)
        }
    }

    #[inline(always)]
    fn expand<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        current: NodeFacts,
        listed: &mut Neighbours<N::Id>,
    ) {
        let origin = self.origin(context, current);
        self.expand_level(context, &origin, listed);
    }
}

fn start_height(world: &World, search_mob: &SearchMob) -> i32 {
    let cell = search_mob.at.cell();
    let block = |y: i32| world.block(cell.with_y(y));
    let top_of = |belongs: &dyn Fn(i32) -> bool| {
        cell.y + (cell.y..).take_while(|&y| belongs(y)).count() as i32 - 1
    };
    if search_mob.attributes.has(MobFlags::STANDS_ON_LAVA) && block(cell.y).holds(Fluid::Lava) {
        top_of(&|y| block(y).holds(Fluid::Lava))
    } else if search_mob.attributes.has(MobFlags::CAN_FLOAT) && search_mob.in_water {
        top_of(&|y| {
            block(y).role == Role::Water
                || block(y).holds(Fluid::Water) && block(y).is(BlockFlags::SOURCE)
        })
    } else if search_mob.on_ground {
        floor(search_mob.at.y + 0.5)
    } else {
        let stops = |&y: &i32| !block(y).is(BlockFlags::AIR | BlockFlags::LAND_PASSES);
        (BOTTOM + 1..=cell.y).rev().find(stops).unwrap_or(BOTTOM) + 1
    }
}
