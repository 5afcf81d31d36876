//! Each kind's own spawn rule and comfort, for spawners and natural spawning alike.

use crate::math::{BlockPos, Face};
use crate::rules::{
    BiomeFlags, Block, BlockFlags, Comfort, Dimension, FloorTags, Fluid, MobFlags, MobKind, Role,
    SpawnTest,
};
use crate::trace::Failure;
use crate::world::{Light, LightCache, World};

const OPEN_SKY: u8 = 15;
/// The least light, undimmed by night, in which animals spawn.
const LIT: u8 = 9;

/// The chance of passing, or the reason that there is none.
pub type Odds = Result<f64, Failure>;

pub fn require(holds: bool, otherwise: Failure) -> Odds {
    if holds { Ok(1.0) } else { Err(otherwise) }
}

/// The chance that `value` is at most a number drawn from `0..bound`.
fn at_most_a_draw(value: u8, bound: u8) -> Odds {
    require(value < bound, Failure::Light).map(|_| f64::from(bound - value) / f64::from(bound))
}

/// Whether a kind that spawns on the ground can have this block in its feet's or its head's cell.
pub fn is_clear(block: &Block, kind: &MobKind) -> bool {
    let has = |flag| kind.flags.contains(flag);
    let is_dangerous = match block.role {
        Role::WitherRose => !has(MobFlags::SPAWNS_IN_WITHER_ROSE),
        Role::BerryBush => !has(MobFlags::SPAWNS_IN_SWEET_BERRY_BUSH),
        Role::PowderSnow => !has(MobFlags::SPAWNS_IN_POWDER_SNOW),
        Role::Cactus => true,
        _ => block.is(BlockFlags::BURNING) && !has(MobFlags::FIRE_IMMUNE),
    };
    !is_dangerous && !block.is(BlockFlags::SPAWN_PROOF)
}

/// One cell in which a kind is tried.
pub struct Site<'a> {
    pub world: &'a World,
    pub lights: &'a mut LightCache,
    pub kind: &'static MobKind,
    pub cell: BlockPos,
}

impl Site<'_> {
    pub fn light(&mut self) -> Light {
        self.lights.at(self.world, self.cell)
    }

    fn perceived(&mut self) -> u8 {
        self.light().perceived(&self.world.setting)
    }

    fn below(&self) -> &'static Block {
        self.world.block(self.cell.below())
    }

    fn has_biome(&self, flag: BiomeFlags) -> bool {
        self.world.biome(self.cell).flags.contains(flag)
    }

    fn has_open_sky(&mut self, cell: BlockPos) -> bool {
        self.lights.at(self.world, cell).sky == OPEN_SKY
    }

    /// The chance that the light at this cell is dim enough for a draw of 0 to 7.
    pub fn dimness(&mut self) -> Odds {
        at_most_a_draw(self.perceived(), 8)
    }

    fn darkness(&mut self) -> Odds {
        let (light, dimension) = (self.light(), self.world.setting.dimension);
        if dimension == Dimension::Nether {
            return require(self.perceived() <= 7, Failure::Light);
        }
        require(light.block == 0, Failure::Light)?;
        let dimness = if dimension == Dimension::End { 1.0 } else { self.dimness()? };
        Ok(at_most_a_draw(light.sky, 32)? * dimness)
    }

    fn pasture(&mut self, floors: FloorTags) -> Odds {
        require(self.below().floor_tags.intersects(floors), Failure::Floor)?;
        let light = self.light();
        require(light.block.max(light.sky) >= LIT, Failure::Light)
    }

    /// Water under and over the cell, which is between these depths below sea level.
    fn in_the_sea(&self, depths: Option<[i32; 2]>) -> Odds {
        let is_wet = self.below().holds(Fluid::Water)
            && self.world.block(self.cell.above()).role == Role::Water;
        require(is_wet, Failure::Dry)?;
        let depth = self.world.setting.sea_level() - self.cell.y;
        require(depths.is_none_or(|[least, most]| (least..=most).contains(&depth)), Failure::Height)
    }

    /// Whether the sky shows through nothing but water.
    fn is_exposed(&mut self) -> bool {
        let (world, cell, sea) = (self.world, self.cell, self.world.setting.sea_level());
        let is_see_through = |block: &Block| {
            block.opacity == 0
                || matches!(
                    block.role,
                    Role::Water | Role::Lava | Role::BubbleColumnUp | Role::BubbleColumnDown
                )
        };
        self.has_open_sky(cell.with_y(cell.y.max(sea)))
            && (cell.y + 1..sea).all(|y| is_see_through(world.block(cell.with_y(y))))
    }

    /// The last cell of the unbroken stack of such blocks over this one.
    fn top_of(&self, belongs: impl Fn(&Block) -> bool) -> BlockPos {
        let count =
            (1..).take_while(|&up| belongs(self.world.block(self.cell.offset(0, up, 0)))).count();
        self.cell.offset(0, count as i32, 0)
    }

    /// A slime's test needs the world's seed and the moon, and so is natural spawning's own.
    pub fn test(&mut self, test: SpawnTest) -> Odds {
        let (world, cell, below) = (self.world, self.cell, self.below());
        let (floors, sea) = (self.kind.spawn.floors, world.setting.sea_level());
        Ok(match test {
            SpawnTest::None | SpawnTest::Slime => 1.0,
            SpawnTest::Dark => self.darkness()?,
            SpawnTest::DarkOpen => {
                self.darkness()? * require(self.has_open_sky(cell), Failure::Covered)?
            }
            SpawnTest::Stray => {
                let top = self.top_of(|block| block.role == Role::PowderSnow);
                self.darkness()? * require(self.has_open_sky(top), Failure::Covered)?
            }
            SpawnTest::NotOnWart => require(below.role != Role::WartBlock, Failure::Floor)?,
            SpawnTest::Ghast => 1.0 / 20.0,
            SpawnTest::Pillager => require(self.light().block <= 8, Failure::Light)?,
            SpawnTest::Drowned => {
                require(below.holds(Fluid::Water), Failure::Dry)?;
                let in_river = self.has_biome(BiomeFlags::MORE_DROWNED);
                require(in_river || cell.y < sea - 5, Failure::Height)?;
                self.darkness()? / if in_river { 15.0 } else { 40.0 }
            }
            SpawnTest::Guardian => {
                require(below.holds(Fluid::Water), Failure::Dry)?
                    / if self.is_exposed() { 20.0 } else { 1.0 }
            }
            SpawnTest::Ocelot => {
                require(matches!(below.role, Role::GrassBlock | Role::Leaves), Failure::Floor)?;
                require(cell.y >= sea, Failure::Height)? * 2.0 / 3.0
            }
            SpawnTest::Bat => {
                require(below.floor_tags.contains(FloorTags::BATS_SPAWNABLE_ON), Failure::Floor)?;
                require(
                    world.highest_block(cell).is_some_and(|top| cell.y <= top),
                    Failure::Height,
                )?;
                at_most_a_draw(self.perceived(), 4)? / 2.0
            }
            SpawnTest::PolarBear if self.has_biome(BiomeFlags::ICY_BEARS) => {
                self.pasture(FloorTags::POLAR_BEARS_SPAWNABLE_ON_ALTERNATE)?
            }
            SpawnTest::Pasture | SpawnTest::PolarBear => self.pasture(floors)?,
            SpawnTest::Turtle => {
                self.pasture(floors)? * require(cell.y < sea + 4, Failure::Height)?
            }
            SpawnTest::On => require(below.floor_tags.intersects(floors), Failure::Floor)?,
            SpawnTest::Strider => {
                let surface = self.top_of(|block| block.holds(Fluid::Lava)).above();
                require(world.block(surface).is_air(), Failure::Covered)?
            }
            SpawnTest::Tropical if self.has_biome(BiomeFlags::DEEP_TROPICAL) => {
                self.in_the_sea(None)?
            }
            SpawnTest::SurfaceWater | SpawnTest::Tropical => self.in_the_sea(Some([0, 13]))?,
            SpawnTest::Nautilus => self.in_the_sea(Some([5, 25]))?,
            SpawnTest::GlowSquid => {
                require(world.block(cell).role == Role::Water, Failure::Dry)?;
                require(cell.y <= sea - 33, Failure::Height)?
                    * require(self.light() == Light::default(), Failure::Light)?
            }
            SpawnTest::Golem => self.room_for_a_golem()?,
        })
    }

    /// A full top face below, and three clear cells, of which only the lowest may hold fluid.
    pub fn room_for_a_golem(&self) -> Odds {
        let below = self.below();
        require(
            below.is(BlockFlags::CUBE) || below.is_sturdy(Face::Up) && below.top_height() >= 1.0,
            Failure::Floor,
        )?;
        let column = [0, 1, 2].map(|up| self.world.block(self.cell.offset(0, up, 0)));
        require(column.iter().all(|block| is_clear(block, self.kind)), Failure::Collision)?;
        require(column[1..].iter().all(|block| block.fluid.is_none()), Failure::Fluid)
    }

    pub fn comfort(&mut self) -> Odds {
        let (below, setting) = (self.below().role, &self.world.setting);
        match self.kind.spawn.comfort {
            Comfort::None => Ok(1.0),
            Comfort::DimOrHostStone if below == Role::HostStone => Ok(1.0),
            Comfort::Dim | Comfort::DimOrHostStone => {
                require(self.perceived() < setting.bright(), Failure::Bright)
            }
            Comfort::GrassOrBright => {
                let least = if setting.dimension == Dimension::End { 10 } else { setting.bright() };
                require(below == Role::GrassBlock || self.perceived() >= least, Failure::Bright)
            }
        }
    }
}
