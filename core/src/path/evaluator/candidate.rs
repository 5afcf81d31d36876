//! The node that a walker finds in a neighbouring column: level, a jump up, or a way down.

use super::*;
use crate::collide::first_collision;
use crate::math::{BOTTOM, ceil, floor as floor_of};
use crate::rules::{BlockFlags, MobFlags, SHAPE_UNITS};
use crate::world::Section;

/// The node being expanded.
pub struct Origin {
    pub at: BlockPos,
    /// The cell's type, which the node's own field need not be.
    pub kind: PathType,
    /// In [`SHAPE_UNITS`].
    pub floor: i32,
    /// How many cells the mob may climb from here.
    pub allowance: i32,
    pub impassable: bool,
}

impl Origin {
    /// The test of a straight neighbour. From an impassable node the mob may cross further ones.
    #[inline(always)]
    pub fn admits(&self, node: NodeFacts) -> bool {
        (node.malus >= 0.0) | self.impassable & !node.is_closed
    }
}

impl Walker {
    #[inline(always)]
    pub(super) fn candidate<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        origin: &Origin,
        at: BlockPos,
        allowance: i32,
        heading: BlockPos,
    ) -> Option<N::Id> {
        let cell = context.cell(at);
        if cell.floor_at(at.y) - origin.floor > self.highest_rise {
            return None;
        }
        let found = (context.malus(cell.kind) >= 0.0).then(|| context.touch(at, cell.kind));
        if (cell.kind == PathType::Walkable || self.amphibious && cell.kind == PathType::Water)
            && !origin.kind.is_partial()
        {
            return found;
        }
        self.follow_up(context, origin, (at, cell.kind), found, allowance, heading)
    }

    /// Everything but plain floor, and an amphibian's water.
    #[inline(never)]
    fn follow_up<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        origin: &Origin,
        (at, kind): (BlockPos, PathType),
        mut found: Option<N::Id>,
        allowance: i32,
        heading: BlockPos,
    ) -> Option<N::Id> {
        use PathType::*;
        if origin.kind.is_partial()
            && let Some(block) =
                found.and_then(|id| slide_obstacle(context, context.nodes.facts(id).at))
        {
            self.note::<O>(|| Refusal::Hemmed { block });
            found = None;
        }
        if kind == Walkable || self.amphibious && kind == Water {
            return found;
        }
        let attributes = context.search_mob.attributes;
        let may_jump = match kind {
            UnpassableRail | Trapdoor | PowderSnow => false,
            Fence => attributes.has(MobFlags::CAN_WALK_OVER_FENCES),
            _ => true,
        };
        // Only a missing candidate calls for a jump, since a touched node is never impassable.
        debug_assert!(found.is_none_or(|id| context.nodes.facts(id).malus >= 0.0));
        if found.is_none() && allowance > 0 && may_jump {
            found = self.jump(context, origin, at, allowance, heading);
            if context.rules.first_follow_up_only {
                return found;
            }
        }
        match kind {
            Water if !attributes.has(MobFlags::CAN_FLOAT) => sink(context, at).or(found),
            Open => Some(self.fall(context, at)),
            _ if found.is_none() && kind.is_partial() => Some(context.nodes.placeholder(at, kind)),
            _ => found,
        }
    }

    #[inline(always)]
    fn note<O: Observer>(&mut self, why: impl FnOnce() -> Refusal) {
        if O::ACTIVE {
            self.last_refusal = Some(why());
        }
    }

    #[inline(always)]
    fn jump<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        origin: &Origin,
        at: BlockPos,
        allowance: i32,
        heading: BlockPos,
    ) -> Option<N::Id> {
        let landing = self.candidate(context, origin, at.above(), allowance - 1, heading)?;
        let NodeFacts { at: top, kind, .. } = context.nodes.facts(landing);
        if matches!(kind, PathType::Open | PathType::Walkable)
            && context.search_mob.attributes.dimensions.width < 1.0
            && let Some(block) = ceiling(context, (at - heading).above(), top)
        {
            self.note::<O>(|| Refusal::Headroom { block });
            return None;
        }
        Some(landing)
    }

    #[inline(always)]
    fn fall<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        from: BlockPos,
    ) -> N::Id {
        let limit = context.search_mob.fall_limit;
        let mut at = from;
        loop {
            at = at.below();
            if at.y < BOTTOM || from.y - at.y > limit {
                self.note::<O>(|| Refusal::Drop {
                    depth: drop_depth(&context.reader(), from),
                    limit,
                });
                let blocked = if at.y < BOTTOM { from } else { at };
                // Another way may lead to that cell, unless it is in the air.
                context.is_uncacheable |= context.cell(blocked).kind != PathType::Open;
                return context.nodes.block(blocked);
            }
            let kind = context.cell(at).kind;
            if context.malus(kind) < 0.0 {
                self.note::<O>(|| diagnose::impassable(&context.reader(), at));
                return context.nodes.block(at);
            } else if kind != PathType::Open {
                return context.touch(at, kind);
            }
        }
    }
}

fn drop_depth(reader: &PathTypeReader, from: BlockPos) -> Option<u32> {
    let lowest = reader.world.bounds().map_or(from.y, |bounds| bounds.min.y);
    let landing =
        (lowest..from.y).rev().find(|&y| reader.node_type(from.with_y(y)) != PathType::Open)?;
    Some(from.y.abs_diff(landing))
}

/// The lowest node of the water below a cell, touching each on the way.
fn sink<O: Observer, N: NodeStore>(context: &mut Context<O, N>, mut at: BlockPos) -> Option<N::Id> {
    let mut lowest = None;
    while at.y > context.rules.lowest_sink && context.cell(at.below()).kind == PathType::Water {
        at = at.below();
        lowest = Some(context.touch(at, PathType::Water));
    }
    // To a mob that shuns water, such a node is passable unless a fall has blocked it before.
    if lowest.is_some() && context.malus(PathType::Water) < 0.0 {
        context.is_uncacheable = true;
        context.nodes.need_exact_search();
    }

    lowest
}

/// The block that a mob would hit its head on, jumping to `landing` from the column of `behind`.
pub(super) fn ceiling<O: Observer, N: NodeStore>(
    context: &mut Context<O, N>,
    behind: BlockPos,
    landing: BlockPos,
) -> Option<BlockPos> {
    let dimensions = context.search_mob.attributes.dimensions;
    let mut floor =
        |at: BlockPos| f64::from(context.cell(at).floor_at(at.y)) / f64::from(SHAPE_UNITS);
    let bottom = floor(behind) + 0.001;
    let top = f64::from(dimensions.height) + floor(landing) - 0.002;
    let (centre, half) = (behind.centre(), f64::from(dimensions.width) / 2.0);
    let room = Aabb::between(
        Vec3::new(centre.x - half, bottom, centre.z - half),
        Vec3::new(centre.x + half, top, centre.z + half),
    );
    if context.world.is_clear_in_column(behind, floor_of(bottom), floor_of(top)) {
        return None;
    }
    let depends_on_mover = |section: &Section| section.may_have(BlockFlags::CONDITIONAL);
    let cells = room.cells();
    context.is_uncacheable |= context.world.any_section(cells, depends_on_mover)
        && cells.cells().any(|cell| context.world.block(cell).is(BlockFlags::CONDITIONAL));
    first_collision(context.world, &context.search_mob.mover(), room)
}

/// The block that keeps the mob, from where it really stands, from sliding to `to`.
#[cold]
fn slide_obstacle<O, N>(context: &Context<O, N>, to: BlockPos) -> Option<BlockPos> {
    let (mut body, mover) = (context.search_mob.body(), context.search_mob.mover());
    let way = to.corner() - context.search_mob.at + body.size() * 0.5;
    let steps = ceil(way.length() / mean_extent(&body));
    let stride = way * f64::from(1.0 / steps as f32);
    (0..steps).find_map(|_| {
        body = body.shifted(stride);
        first_collision(context.world, &mover, body)
    })
}
