//! The state of every crowd unit, as columns.

use std::sync::Arc;

use super::placing::{CrowdError, place};
use super::plan::{cell_centre, cell_of};
use super::route::Route;
use super::walls::nearest_free;
use super::{CrowdSpec, Level};
use crate::math::{BlockPos, Digest, TICKS_PER_SECOND, Vec2, Vec3};
use crate::world::World;

pub const TIME_STEP: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// A unit counts as stalled after this many ticks on end at under a tenth of its speed.
pub const STALL_TICKS: u8 = 20;

/// The units of one level, in order of id. Units on different levels never meet.
#[derive(Clone, Debug)]
pub struct Troop {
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

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Figures {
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
    pub specs: Arc<[CrowdSpec]>,
    pub(super) players: Arc<[Vec3]>,
    pub(super) troops: Vec<Troop>,
    pub figures: Figures,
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

impl Troop {
    fn new(level: Level) -> Self {
        let (ids, crowds, at, velocities, routes, arrived, slow_ticks) = Default::default();
        Troop { level: Arc::new(level), ids, crowds, at, velocities, routes, arrived, slow_ticks }
    }

    pub fn in_world(&self, at: Vec2) -> Vec3 {
        let [x, z] = self.level.grid.corner.map(f64::from);
        Vec3::new(x + f64::from(at.x), self.level.y.into(), z + f64::from(at.z))
    }

    /// Takes out the units that have arrived and do not stay.
    pub fn dismiss(&mut self, specs: &[CrowdSpec]) {
        let mut kept = 0;
        for row in 0..self.ids.len() {
            if !self.arrived[row] || specs[self.crowds[row] as usize].stay {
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
    pub fn new(
        world: &World,
        specs: &[CrowdSpec],
        players: &[Vec3],
        first_id: u32,
    ) -> Result<Self, CrowdError> {
        let mut crowds =
            Crowds { specs: specs.into(), players: players.into(), ..Crowds::default() };
        for (index, spec) in specs.iter().enumerate() {
            let known = crowds.troops.iter().position(|troop| troop.level.y == spec.from.min.y);
            let place_of_troop = known.unwrap_or_else(|| {
                crowds.troops.push(Troop::new(Level::new(world, spec.from.min.y)));
                crowds.troops.len() - 1
            });
            let troop = &mut crowds.troops[place_of_troop];
            let spots = place(&troop.level, index, spec, &troop.at)?;
            let is_cut_off =
                |at: &&Vec2| troop.level.nearest_goal(cell_of(**at), spec.to).is_none();
            crowds.figures.cut_off += spots.iter().filter(is_cut_off).count() as u32;
            troop.ids.extend((first_id + crowds.figures.units..).take(spots.len()));
            troop.crowds.resize(troop.ids.len(), index as u32);
            troop.at.extend(spots);
            troop.resize(troop.ids.len());
            crowds.figures.units += spec.count;
        }
        Ok(crowds)
    }

    /// How many units are on the map.
    pub fn len(&self) -> usize {
        self.troops.iter().map(|troop| troop.ids.len()).sum()
    }

    pub fn cut_off_warning(&self) -> Option<String> {
        let Figures { cut_off, units, .. } = self.figures;
        (cut_off > 0).then(|| format!("{cut_off} of {units} crowd units cannot reach their goal: no walkable way on their level leads into `to`"))
    }

    /// Whether no unit is on the map.
    pub fn is_empty(&self) -> bool {
        self.troops.iter().all(|troop| troop.ids.is_empty())
    }

    fn view<'a>(&'a self, troop: &'a Troop, row: usize) -> UnitView<'a> {
        let step = troop.velocities[row] * TIME_STEP;
        UnitView {
            id: troop.ids[row],
            spec: &self.specs[troop.crowds[row] as usize],
            level: &troop.level,
            at: troop.in_world(troop.at[row]),
            motion: Vec3::new(step.x.into(), 0.0, step.z.into()),
            arrived: troop.arrived[row],
            stalled: troop.slow_ticks[row] >= STALL_TICKS,
            route: &troop.routes[row],
        }
    }

    /// Level by level, each in order of id.
    pub fn units(&self) -> impl Iterator<Item = UnitView<'_>> {
        self.troops
            .iter()
            .flat_map(move |troop| (0..troop.ids.len()).map(move |row| self.view(troop, row)))
    }

    pub fn unit(&self, id: u32) -> Option<UnitView<'_>> {
        self.troops
            .iter()
            .find_map(|troop| Some(self.view(troop, troop.ids.binary_search(&id).ok()?)))
    }

    /// Takes in the edits of a tick. Those that leave a level's floor as it was cost no plan.
    pub fn blocks_changed(
        &mut self,
        world: &World,
        blocks: impl Iterator<Item = BlockPos> + Clone,
    ) {
        for troop in &mut self.troops {
            let mut changed = false;
            for block in blocks.clone() {
                if troop.level.is_stale_at(world, block) {
                    Arc::make_mut(&mut troop.level).flip(block);
                    changed = true;
                }
            }
            if changed {
                Arc::make_mut(&mut troop.level).label_regions();
                troop.routes.iter_mut().for_each(Route::expire);
                let grid = &troop.level.grid;
                for at in troop.at.iter_mut().filter(|at| !grid.is_free(cell_of(**at))) {
                    *at = nearest_free(grid, cell_of(*at)).map_or(*at, cell_centre);
                }
            }
        }
    }

    /// The bytes that this holds, less the levels that it shares with `other`.
    pub fn bytes_beyond(&self, other: &Crowds) -> usize {
        let pairs = self.troops.iter().zip(&other.troops);
        let bytes = pairs.map(|(troop, other)| {
            let level =
                if Arc::ptr_eq(&troop.level, &other.level) { 0 } else { troop.level.bytes() };
            level + troop.ids.len() * size_of::<(u32, u32, Vec2, Vec2, Route, bool, u8)>()
        });
        bytes.sum()
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.word(self.figures.arrived.into());
        for unit in self.units() {
            digest.word(unit.id.into()).vector(unit.at).vector(unit.motion);
        }
    }
}
