//! From blocks to path types: the cell type, the conversions, and the merge over a mob's body.

use super::SearchMob;
use crate::math::{BOTTOM, BlockBox, BlockPos, Face};
use crate::rules::{
    BlockFlags, Costs, Evaluator, Fluid, MobFlags, PathType, Role, SHAPE_UNITS, SpecialCase,
};
use crate::world::World;

/// The floor of a buoyant mob in water.
pub const WATER_FLOOR: u8 = (SHAPE_UNITS + SHAPE_UNITS / 2) as u8;

/// What a free cell is to a walker, by the block under it, if no hazard is near.
pub const fn type_over(below: PathType, trapdoor_tops: bool) -> PathType {
    use PathType::*;
    match below {
        Open | Water | Lava => Open,
        DamageFire | DamageOther | StickyHoney | DamageCautious => below,
        PowderSnow => DangerPowderSnow,
        Trapdoor if trapdoor_tops => OnTopOfTrapdoor,
        _ => Walkable,
    }
}

/// Everything about a mob that its types depend on. Mobs with equal profiles share a cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    pub evaluator: Evaluator,
    /// The footprint, in cells. It extends from a node toward +x, +y and +z.
    pub width: i32,
    pub height: i32,
    opens_doors: bool,
    passes_doors: bool,
    on_rails: bool,
    pub breaches: bool,
    /// Whether water is a floor to the mob, half a block up.
    pub buoyant: bool,
    /// The fence that a flyer is inside, and so may rise out of.
    own_fence: Option<BlockPos>,
    /// The costs in force during the search.
    pub costs: Costs,
}

impl Profile {
    pub fn of(world: &World, search_mob: &SearchMob) -> Self {
        let (attributes, cell) = (search_mob.attributes, search_mob.at.cell());
        let evaluator = attributes.evaluator;
        let amphibious = matches!(evaluator, Evaluator::Amphibious | Evaluator::Frog);
        let mut costs = attributes.costs;
        if amphibious {
            costs[PathType::Walkable] = 6.0;
            costs[PathType::WaterBorder] = 4.0;
        }
        if amphibious || attributes.is(SpecialCase::Sniffer) && search_mob.in_water {
            costs[PathType::Water] = 0.0;
        }
        let in_fence = world.block(cell).path_type == PathType::Fence;
        Profile {
            evaluator,
            width: (attributes.dimensions.width + 1.0) as i32,
            height: (attributes.dimensions.height + 1.0) as i32,
            opens_doors: attributes.has(MobFlags::CAN_OPEN_DOORS | MobFlags::CAN_PASS_DOORS),
            passes_doors: attributes.has(MobFlags::CAN_PASS_DOORS),
            on_rails: [cell, cell.below()].iter().any(|&at| world.block(at).role == Role::Rail),
            breaches: attributes.has(MobFlags::ALLOW_BREACHING),
            buoyant: amphibious || attributes.has(MobFlags::CAN_FLOAT),
            own_fence: (evaluator == Evaluator::Fly && in_fence).then_some(cell),
            costs,
        }
    }

    pub fn footprint(&self, node: BlockPos) -> BlockBox {
        BlockBox { min: node, max: node.offset(self.width - 1, self.height - 1, self.width - 1) }
    }
}

/// A world as one profile sees it. Nothing here is cached.
#[derive(Clone, Copy)]
pub struct PathTypeReader<'a> {
    pub world: &'a World,
    pub profile: &'a Profile,
}

impl PathTypeReader<'_> {
    #[inline(always)]
    fn raw(&self, cell: BlockPos) -> PathType {
        self.world.block(cell).path_type
    }

    /// The height at which a mob stands in this cell, above the base of the cell below, in
    /// [`SHAPE_UNITS`].
    pub fn floor(&self, cell: BlockPos) -> u8 {
        if self.profile.buoyant && self.world.block(cell).holds(Fluid::Water) {
            WATER_FLOOR
        } else {
            self.world.block(cell.below()).top
        }
    }

    /// The type of a node at `cell`: that of the mob's whole body there.
    pub fn node_type(&self, cell: BlockPos) -> PathType {
        if self.profile.evaluator == Evaluator::Swim {
            return self.swimmer_type(cell);
        }
        let own = self.cell_type(cell);
        let bit = |kind: PathType| 1u32 << self.converted(kind) as u8;
        if self.profile.width == 1 {
            let above = (1..self.profile.height).map(|up| self.cell_type(cell.offset(0, up, 0)));
            return self.merge(above.fold(bit(own), |set, kind| set | bit(kind)), own);
        }
        let others = self.profile.footprint(cell).cells().skip(1).map(|at| self.cell_type(at));
        self.merge(others.fold(bit(own), |set, kind| set | bit(kind)), own)
    }

    /// The type of one cell, given the block below and the surroundings.
    #[inline(always)]
    pub fn cell_type(&self, cell: BlockPos) -> PathType {
        let raw = self.raw(cell);
        match self.profile.evaluator {
            Evaluator::Fly => self.flyer_cell_type(cell, raw),
            Evaluator::Frog if self.world.block(cell.below()).role == Role::LilyPad => {
                PathType::Open
            }
            Evaluator::Amphibious | Evaluator::Frog if raw == PathType::Water => {
                let walled =
                    Face::ALL.iter().any(|face| self.raw(cell + face.step()) == PathType::Blocked);
                if walled { PathType::WaterBorder } else { PathType::Water }
            }
            _ if raw != PathType::Open || cell.y <= BOTTOM => raw,
            _ => self.walker_type_above(cell),
        }
    }

    #[inline(always)]
    fn walker_type_above(&self, cell: BlockPos) -> PathType {
        match type_over(self.raw(cell.below()), self.world.rules().search.trapdoor_tops) {
            PathType::Walkable => {
                self.nearby_hazard(cell).map_or(PathType::Walkable, |(kind, _)| kind)
            }
            kind => kind,
        }
    }

    fn flyer_cell_type(&self, cell: BlockPos, raw: PathType) -> PathType {
        use PathType::*;
        let kind = match self.raw(cell.below()) {
            _ if raw != Open || cell.y <= BOTTOM => raw,
            DamageFire | Lava => DamageFire,
            Fence if self.profile.own_fence == Some(cell.below()) => Open,
            below @ (DamageOther | Cocoa | Fence) => below,
            Open | Water => Open,
            _ => Walkable,
        };
        match kind {
            Walkable | Open => self.nearby_hazard(cell).map_or(kind, |(kind, _)| kind),
            _ => kind,
        }
    }

    /// The first hazard among the 24 cells round this one's column, and where it is.
    pub fn nearby_hazard(&self, cell: BlockPos) -> Option<(PathType, BlockPos)> {
        let at = self.world.first_hazard_beside(cell)?;
        Some((self.world.block(at).hazard?, at))
    }

    /// What doors and rails are to this mob.
    #[inline(always)]
    pub fn converted(&self, kind: PathType) -> PathType {
        match kind {
            PathType::DoorWoodClosed if self.profile.opens_doors => PathType::WalkableDoor,
            PathType::DoorOpen if !self.profile.passes_doors => PathType::Blocked,
            PathType::Rail if !self.profile.on_rails => PathType::UnpassableRail,
            _ => kind,
        }
    }

    /// One type for a set of them, given as a bit for each. `own` is that of the node's own cell.
    pub(super) fn merge(&self, mut set: u32, own: PathType) -> PathType {
        let (rules, costs) = (&self.world.rules().search, &self.profile.costs);
        let lowest = |set: u32| PathType::ALL[set.trailing_zeros() as usize];
        let has = |kind: PathType| set >> kind as u8 & 1 == 1;
        let old_flyer =
            self.profile.evaluator == Evaluator::Fly && !rules.flyers_merge_like_walkers;
        if rules.uniform_footprint_wins && set.is_power_of_two() {
            return lowest(set);
        } else if has(PathType::Fence) {
            return PathType::Fence;
        } else if has(PathType::UnpassableRail) && !old_flyer {
            return PathType::UnpassableRail;
        }
        let mut costliest = PathType::Blocked;
        while set != 0 {
            let kind = lowest(set);
            if costs[kind] < 0.0 {
                return kind;
            } else if costs[kind] >= costs[costliest] {
                costliest = kind;
            }
            set &= set - 1;
        }
        let cheaper = |kind: PathType| costs[kind] < costs[costliest];
        if self.profile.width == 1 || old_flyer {
            if own == PathType::Open && costs[costliest] == 0.0 {
                PathType::Open
            } else {
                costliest
            }
        } else if rules.wide_mobs_keep_clear
            && cheaper(own)
            && cheaper(PathType::BigMobsCloseToDanger)
        {
            PathType::BigMobsCloseToDanger
        } else {
            costliest
        }
    }

    fn swimmer_type(&self, cell: BlockPos) -> PathType {
        let footprint = self.profile.footprint(cell);
        let swimmable = |at| self.world.block(at).is(BlockFlags::WATER_PASSES);
        let wet = |at| self.world.block(at).holds(Fluid::Water);
        let Some(dry) = footprint.cells().find(|&at| !wet(at)) else {
            return if swimmable(footprint.max) { PathType::Water } else { PathType::Blocked };
        };
        let strict = self.world.rules().search.breach_needs_swimmable;
        let over_water = if strict { swimmable(dry.below()) } else { wet(dry.below()) };
        if self.world.rules().search.breaches && over_water && self.world.block(dry).is_air() {
            PathType::Breach
        } else {
            PathType::Blocked
        }
    }
}
