//! The state of every crowd unit, as columns.

use std::sync::Arc;

use super::placing::{CrowdError, place};
use super::plan::{WalkGrid, cell_centre, cell_of};
use super::route::Route;
use super::walls::nearest_free;
use super::{CrowdSpec, Level};
use crate::math::{BlockBox, BlockPos, TICKS_PER_SECOND, Vec2, Vec3, hash_fields};
use crate::world::{Version, World};

pub const TIME_STEP: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// A unit counts as stalled after this many ticks on end at under a tenth of its speed.
pub const STALL_TICKS: u8 = 20;

/// The units of one level, in order of id. Units on different levels never meet.
#[derive(Clone, Debug)]
pub struct LevelUnits {
    pub level: Arc<Level>,
    pub ids: Vec<u32>,
    /// Each one's place in the list of crowds.
    pub crowds: Vec<u32>,
    pub at: Vec<Vec2>,
    pub velocities: Vec<Vec2>,
    pub routes: Vec<Route>,
    pub arrived: Vec<bool>,
    pub slow_ticks: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct CrowdStats {
    pub units: u32,
    pub arrived: u32,
    /// The tick of the latest arrival.
    pub last_arrival: Option<u64>,
    /// In blocks: after the last tick, and after any so far.
    pub overlap: f32,
    pub worst_overlap: f32,
    pub stalled: u32,
    /// Units that have no way to their goal.
    pub cut_off: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Crowds {
    pub specs: Arc<Vec<CrowdSpec>>,
    pub(super) players: Arc<[Vec3]>,
    pub(super) levels: Vec<LevelUnits>,
    pub stats: CrowdStats,
    /// The version of the world that the levels were last brought up to.
    world_version: Version,
}

/// One unit, in the world's coordinates.
#[derive(Clone, Copy)]
pub struct UnitView<'a> {
    pub id: u32,
    pub spec: &'a CrowdSpec,
    pub level: &'a Level,
    pub at: Vec3,
    /// In blocks a tick.
    pub motion: Vec3,
    pub arrived: bool,
    pub stalled: bool,
    route: &'a Route,
}

impl UnitView<'_> {
    /// The corners of its route that it keeps, in order.
    pub fn route(&self) -> impl Iterator<Item = BlockPos> {
        self.route
            .corners()
            .map(|cell| self.level.grid.in_world(cell))
            .map(|[x, z]| BlockPos::new(x, self.level.y, z))
    }
}

impl LevelUnits {
    fn new(level: Level) -> Self {
        let (ids, crowds, at, velocities, routes, arrived, slow_ticks) = Default::default();
        LevelUnits {
            level: Arc::new(level),
            ids,
            crowds,
            at,
            velocities,
            routes,
            arrived,
            slow_ticks,
        }
    }

    pub fn in_world(&self, at: Vec2) -> Vec3 {
        let [x, z] = self.level.grid.corner.map(f64::from);
        Vec3::new(x + f64::from(at.x), self.level.y.into(), z + f64::from(at.z))
    }

    /// Takes out the units that have arrived and do not stay.
    pub fn remove_arrived(&mut self, specs: &[CrowdSpec]) {
        self.retain(|units, row| !units.arrived[row] || specs[units.crowds[row] as usize].stay);
    }

    fn retain(&mut self, keeps: impl Fn(&Self, usize) -> bool) {
        let mut kept = 0;
        for row in 0..self.ids.len() {
            if keeps(self, row) {
                (self.ids[kept], self.crowds[kept]) = (self.ids[row], self.crowds[row]);
                (self.at[kept], self.velocities[kept]) = (self.at[row], self.velocities[row]);
                (self.arrived[kept], self.slow_ticks[kept]) =
                    (self.arrived[row], self.slow_ticks[row]);
                self.routes.swap(kept, row);
                kept += 1;
            }
        }
        self.resize(kept);
    }

    /// New rows are blank.
    fn resize(&mut self, rows: usize) {
        self.ids.resize(rows, 0);
        self.crowds.resize(rows, 0);
        self.at.resize(rows, Vec2::ZERO);
        self.velocities.resize(rows, Vec2::ZERO);
        self.routes.resize(rows, Route::default());
        self.arrived.resize(rows, false);
        self.slow_ticks.resize(rows, 0);
    }
}

impl Crowds {
    /// Places every crowd. Units take ids from `first_id` on.
    #[cfg(feature = "parsers")]
    pub fn new(
        world: &World,
        specs: &[CrowdSpec],
        players: &[Vec3],
        first_id: u32,
    ) -> Result<Self, CrowdError> {
        let mut crowds = Crowds {
            specs: Arc::new(specs.into()),
            players: players.into(),
            world_version: world.version(),
            ..Crowds::default()
        };
        for (index, spec) in specs.iter().enumerate().filter(|pair| pair.1.count > 0) {
            let known = crowds.levels.iter().position(|units| units.level.y == spec.from.min.y);
            let level_index = known.unwrap_or_else(|| {
                crowds.levels.push(LevelUnits::new(Level::new(world, spec.from.min.y)));
                crowds.levels.len() - 1
            });
            let units = &mut crowds.levels[level_index];
            let spots = place(&units.level, index, spec, &units.at)?;
            let is_cut_off =
                |at: &&Vec2| units.level.nearest_goal(cell_of(**at), spec.to).is_none();
            crowds.stats.cut_off += spots.iter().filter(is_cut_off).count() as u32;
            units.ids.extend((first_id + crowds.stats.units..).take(spots.len()));
            units.crowds.resize(units.ids.len(), index as u32);
            units.at.extend(spots);
            units.resize(units.ids.len());
            crowds.stats.units += spec.count;
        }
        Ok(crowds)
    }

    /// One level and no world, for units that are added one by one.
    pub fn on_grid(grid: WalkGrid) -> Self {
        Crowds { levels: vec![LevelUnits::new(Level::of_grid(grid, 0))], ..Crowds::default() }
    }

    /// Adds a unit with a spec of its own to the crowds of [`Crowds::on_grid`], and returns its id.
    pub fn add_unit(&mut self, spec: CrowdSpec, at: Vec2) -> u32 {
        let (units, id) = (&mut self.levels[0], self.stats.units);
        units.ids.push(id);
        units.crowds.push(self.specs.len() as u32);
        units.at.push(at);
        units.resize(units.ids.len());
        Arc::make_mut(&mut self.specs).push(spec);
        self.stats.units += 1;
        id
    }

    /// Takes out a unit of [`Crowds::add_unit`], and says whether it was there.
    pub fn remove_unit(&mut self, id: u32) -> bool {
        let units = &mut self.levels[0];
        let Ok(row) = units.ids.binary_search(&id) else { return false };
        units.retain(|_, other| other != row);
        units.crowds[row..].iter_mut().for_each(|spec| *spec -= 1);
        Arc::make_mut(&mut self.specs).remove(row);
        true
    }

    /// Gives a unit of [`Crowds::add_unit`] another goal, and says whether it was there.
    pub fn send_unit(&mut self, id: u32, to: BlockBox) -> bool {
        let units = &mut self.levels[0];
        let Ok(row) = units.ids.binary_search(&id) else { return false };
        Arc::make_mut(&mut self.specs)[row].to = to;
        (units.arrived[row], units.routes[row]) = (false, Route::default());
        true
    }

    /// How many units are on the map.
    pub fn len(&self) -> usize {
        self.levels.iter().map(|units| units.ids.len()).sum()
    }

    pub fn cut_off_warning(&self) -> Option<String> {
        let CrowdStats { cut_off, units, .. } = self.stats;
        (cut_off > 0).then(|| {
            format!(
                "{cut_off} of {units} crowd units cannot reach their goal: no walkable \
                 way on their level leads into `to`"
            )
        })
    }

    /// Whether no unit is on the map.
    pub fn is_empty(&self) -> bool {
        self.levels.iter().all(|units| units.ids.is_empty())
    }

    fn view<'a>(&'a self, units: &'a LevelUnits, row: usize) -> UnitView<'a> {
        let step = units.velocities[row] * TIME_STEP;
        UnitView {
            id: units.ids[row],
            spec: &self.specs[units.crowds[row] as usize],
            level: &units.level,
            at: units.in_world(units.at[row]),
            motion: Vec3::new(step.x.into(), 0.0, step.z.into()),
            arrived: units.arrived[row],
            stalled: units.slow_ticks[row] >= STALL_TICKS,
            route: &units.routes[row],
        }
    }

    /// Level by level, each in order of id.
    pub fn units(&self) -> impl Iterator<Item = UnitView<'_>> {
        self.levels
            .iter()
            .flat_map(move |units| (0..units.ids.len()).map(move |row| self.view(units, row)))
    }

    pub fn unit(&self, id: u32) -> Option<UnitView<'_>> {
        self.levels
            .iter()
            .find_map(|units| Some(self.view(units, units.ids.binary_search(&id).ok()?)))
    }

    /// Brings each level up to the world's journal. Changes that leave a floor as it was cost no plan.
    #[cfg(feature = "parsers")]
    pub fn catch_up(&mut self, world: &World) {
        let changes = world.journal().since(self.world_version);
        self.world_version = world.version();
        for units in &mut self.levels {
            let has_changed = match changes {
                Some(changes) => Level::repair(
                    &mut units.level,
                    world,
                    changes.iter().flat_map(|change| change.cells().cells()),
                ),
                None => {
                    let columns = units.level.columns();
                    Level::repair(&mut units.level, world, columns.cells())
                }
            };
            if has_changed {
                units.routes.iter_mut().for_each(Route::expire);
                let grid = &units.level.grid;
                for at in units.at.iter_mut().filter(|at| !grid.is_free(cell_of(**at))) {
                    *at = nearest_free(grid, cell_of(*at)).map_or(*at, cell_centre);
                }
            }
        }
    }

    /// The bytes that this holds, less the levels that it shares with `other`.
    pub fn bytes_beyond(&self, other: &Crowds) -> usize {
        let pairs = self.levels.iter().zip(&other.levels);
        let bytes = pairs.map(|(units, other)| {
            let level =
                if Arc::ptr_eq(&units.level, &other.level) { 0 } else { units.level.bytes() };
            level + units.ids.len() * size_of::<(u32, u32, Vec2, Vec2, Route, bool, u8)>()
        });
        bytes.sum()
    }
}

hash_fields!(LevelUnits { level, ids, crowds, at, velocities, routes, arrived, slow_ticks });
hash_fields!(CrowdStats { units, arrived, last_arrival, overlap, worst_overlap, stalled, cut_off });
// A version only says which changes have been read.
hash_fields!(Crowds { specs, players, levels, stats } except { world_version });
