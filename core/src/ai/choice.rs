//! Choosing a spot to walk to: the best of ten random tries.

use crate::math::trig::atan2;
use crate::math::{BOTTOM, BlockPos, JavaRandom, TOP, Vec3, floor, wide};
use crate::path::{PathTypeReader, Profile, SearchMob};
use crate::rules::{BlockFlags, Control, Evaluator, Fluid, GoalRow, Likes, Role, SpotKind};
use crate::trace::{GoalEvent, Observer, SpotRefusal, TraceEvent};
use crate::world::{LightCache, World};

const TRIES: usize = 10;
/// How far a spot along a vector may lie: sideways, and up or down.
const FAR: (f64, i32) = (16.0, 7);

pub struct SpotChoice<'a, O> {
    pub world: &'a World,
    pub light: &'a mut LightCache,
    pub mob: SearchMob<'a>,
    pub likes: Likes,
    pub random: &'a mut JavaRandom,
    pub observer: &'a mut O,
}

impl<O: Observer> SpotChoice<'_, O> {
    pub fn for_stroll(&mut self, stroll: &GoalRow) -> Option<BlockPos> {
        match stroll.spot {
            SpotKind::Dry if self.mob.in_water => {
                self.around(15, 7, true).or_else(|| self.around(10, 7, false))
            }
            SpotKind::Dry => {
                let on_land = self.random.float() >= stroll.lapse;
                self.around(10, 7, on_land)
            }
            spot => self.around(10, 7, spot == SpotKind::Land),
        }
    }

    pub fn around(&mut self, across: i32, up: i32, on_land: bool) -> Option<BlockPos> {
        self.best(on_land, |random| {
            Some([across, up, across].map(|most| random.int(2 * most + 1) - most).into())
        })
    }

    /// Within a quarter turn either side of a direction.
    pub fn along(&mut self, way: Vec3) -> Option<BlockPos> {
        const QUARTER_TURN: f64 = wide(std::f32::consts::FRAC_PI_2);
        self.best(false, |random| {
            let angle = atan2(way.z, way.x) - QUARTER_TURN
                + f64::from(2.0 * random.float() - 1.0) * QUARTER_TURN;
            let radius = random.double().sqrt() * FAR.0 * wide(std::f32::consts::SQRT_2);
            let (x, z) = (-radius * libm::sin(angle), radius * libm::cos(angle));
            (x.abs().max(z.abs()) <= FAR.0)
                .then(|| BlockPos::new(floor(x), random.int(2 * FAR.1 + 1) - FAR.1, floor(z)))
        })
    }

    fn best(
        &mut self,
        on_land: bool,
        offset: impl Fn(&mut JavaRandom) -> Option<BlockPos>,
    ) -> Option<BlockPos> {
        let mut profile = Profile::of(self.world, &self.mob);
        profile.evaluator = Evaluator::Walk;
        let mut best: Option<(BlockPos, f32)> = None;
        for _ in 0..TRIES {
            let Some(mut cell) = offset(self.random).map(|offset| self.mob.at.cell() + offset)
            else {
                continue;
            };
            let weight = self.test(&profile, &mut cell, on_land).map(|()| self.weight(cell));
            self.observer.see(TraceEvent::Goal(GoalEvent::Spot(cell, weight)));
            if let Ok(weight) = weight
                && best.is_none_or(|best| weight > best.1)
            {
                best = Some((cell, weight));
            }
        }
        let spot = best.map(|best| best.0);
        self.observer.see(TraceEvent::Goal(GoalEvent::Chose(spot)));
        spot
    }

    /// A spot on land rises out of the ground.
    fn test(
        &self,
        profile: &Profile,
        cell: &mut BlockPos,
        on_land: bool,
    ) -> Result<(), SpotRefusal> {
        let (world, below) = (self.world, self.world.block(cell.below()));
        let has_floor = if self.mob.attributes.kind.control == Control::Drowned {
            !below.is_air()
        } else {
            below.is(BlockFlags::SOLID_RENDER)
        };
        if !has_floor || !(BOTTOM..=TOP).contains(&cell.y) {
            return Err(SpotRefusal::NoFloor);
        }
        while on_land && world.block(*cell).is(BlockFlags::SOLID) {
            *cell = cell.above();
        }
        if on_land && world.block(*cell).holds(Fluid::Water) {
            return Err(SpotRefusal::Water);
        }
        let is_free =
            self.mob.attributes.costs[PathTypeReader { world, profile }.cell_type(*cell)] == 0.0;
        if is_free { Ok(()) } else { Err(SpotRefusal::Costly) }
    }

    pub fn weight(&mut self, cell: BlockPos) -> f32 {
        match self.likes {
            Likes::Nothing => 0.0,
            Likes::Dark => 0.5 - self.light.brightness(self.world, cell),
            Likes::Grass if self.world.block(cell.below()).role == Role::GrassBlock => 10.0,
            Likes::Grass => self.light.brightness(self.world, cell) - 0.5,
        }
    }
}
