//! From a unit's preferred velocity to the one that it takes.

use fearless_simd::Simd;

use super::avoid::{Disc, HalfPlane, Planes, nearest_allowed, sampled};
use super::nearby::{Nearby, Ranking};
use super::neighbours::Snapshot;
use super::plan::cell_of;
use super::units::{LevelUnits, TIME_STEP};
use super::walls::{OpenArea, can_see, is_open_around, offsets_from_walls};
use super::{Avoid, CrowdSpec};
use crate::math::{Vec2, Vec3};
use crate::trace::{CrowdEvent, Observer, TraceEvent};

/// Every unit with neighbours bears a tenth of a radian to the same side, so that two that meet
/// head on pass, and crossing streams clear.
const BIAS: Vec2 = Vec2::new(0.995_004_2, 0.099_833_42);
/// A unit may close the gap to a wall in no less than this many seconds.
const WALL_HORIZON: f32 = 0.25;
/// The next unit's search begins this much wider than the last one needed.
const SEARCH_MARGIN: f32 = 1.2;

/// What every unit of a level steers by.
pub struct SteeringContext<'a> {
    pub units: &'a LevelUnits,
    pub specs: &'a [CrowdSpec],
    pub players: &'a [Vec3],
    pub snapshot: &'a Snapshot,
    /// The most that any unit's radius and move in a step add up to.
    pub widest_sweep: f32,
    pub has_speed_groups: bool,
}

/// One thread's buffers. Nothing in them changes a result.
#[derive(Debug)]
pub struct SteeringScratch {
    found: Nearby,
    nearest: Ranking,
    planes: Planes,
    /// How far the last unit had to look. Its successor in the sorted order stands in much the
    /// same crowd, and begins there rather than at the full neighbour distance.
    radius: f32,
    /// No wall is within a block of the last unit, nor within its move.
    pub is_in_the_open: bool,
    pub open: OpenArea,
}

impl Default for SteeringScratch {
    fn default() -> Self {
        SteeringScratch {
            found: Nearby::default(),
            nearest: [0; _],
            planes: Planes::default(),
            radius: f32::INFINITY,
            is_in_the_open: false,
            open: OpenArea::default(),
        }
    }
}

impl CrowdSpec {
    /// How far from its centre a unit can reach by the end of a step. The factor allows for walls,
    /// which may push it a little further than its speed.
    pub(super) fn sweep(&self) -> f32 {
        self.radius + 1.1 * self.max_speed * TIME_STEP
    }
}

impl SteeringContext<'_> {
    #[inline(always)]
    pub fn spec(&self, place: usize) -> &CrowdSpec {
        &self.specs[self.units.crowds[self.snapshot.rows[place] as usize] as usize]
    }

    /// A unit's velocity for this step. Adds to `contacts` every unit that it could come to touch.
    #[inline(always)]
    pub fn steer<O: Observer>(
        &self,
        simd: impl Simd,
        place: usize,
        preferred: Vec2,
        scratch: &mut SteeringScratch,
        contacts: &mut Vec<u32>,
        observer: &mut O,
    ) -> Vec2 {
        let (spec, own) = (self.spec(place), &self.snapshot.discs[place]);
        let count = self.find_neighbours(simd, place, spec, scratch, contacts);
        let mut chosen = preferred;
        if count > 0 {
            let (planes, nearest) = (&mut scratch.planes, &scratch.nearest[..count]);
            planes.clear();
            if !scratch.is_in_the_open {
                self.add_wall_planes(own, planes);
            }
            let (firm, rates) = (planes.count(), (1.0 / spec.time_horizon, 1.0 / TIME_STEP));
            planes.add_neighbours(simd, own, &self.snapshot.discs, nearest, rates);
            if O::ACTIVE {
                for (index, &other) in (firm..).zip(nearest) {
                    let HalfPlane { point, direction } = planes.get(index);
                    let unit = self.units.ids[self.snapshot.rows[other as usize] as usize];
                    observer.see(TraceEvent::Crowd(CrowdEvent::Avoiding {
                        unit,
                        point,
                        direction,
                    }));
                }
            }
            chosen = match spec.avoid {
                Avoid::Sampled if preferred != Vec2::ZERO => {
                    sampled(planes, firm, preferred, spec.max_speed)
                }
                _ => nearest_allowed(simd, planes, firm, preferred.turned(BIAS), spec.max_speed),
            };
        }
        let chosen = within_limits(spec, own.velocity, chosen);
        observer.see(TraceEvent::Crowd(CrowdEvent::Chose { preferred, chosen }));
        chosen
    }

    /// Finds a unit's contacts and neighbours, and says how many neighbours there are.
    #[inline(always)]
    fn find_neighbours(
        &self,
        simd: impl Simd,
        place: usize,
        spec: &CrowdSpec,
        scratch: &mut SteeringScratch,
        contacts: &mut Vec<u32>,
    ) -> usize {
        let (at, grid) = (self.snapshot.at[place], &self.units.level.grid);
        let is_watched = |range: f32| {
            self.players
                .iter()
                .any(|&player| (player - self.units.in_world(at)).length() <= range.into())
        };
        let avoids = spec.avoid != Avoid::None && spec.player_range.is_none_or(is_watched);
        let (most, furthest) =
            if avoids { (spec.max_neighbors as usize, spec.neighbor_dist) } else { (0, 0.0) };
        let touching = spec.sweep() + self.widest_sweep;
        let mut radius = scratch.radius.min(furthest).max(touching);
        let first_contact = contacts.len();
        loop {
            let found = &mut scratch.found;
            self.snapshot.find_within(simd, place, radius, found);
            contacts.truncate(first_contact);
            found.list_within(simd, touching, contacts);
            let is_open = scratch.open.holds(grid, at, radius);
            scratch.is_in_the_open = is_open && radius >= 1.0;
            // A wall beside them all hides none.
            let hidden = !is_open && {
                let [min, max] = found.places().fold([at; 2], |[min, max], other| {
                    let other = self.snapshot.at[other];
                    [min.lower(other), max.higher(other)]
                });
                !grid.is_clear(cell_of(min), cell_of(max))
            };
            if hidden || self.has_speed_groups || radius > furthest {
                found.retain(|squared, other| {
                    squared < furthest * furthest
                        && self.spec(other).speed_group == spec.speed_group
                        && (!hidden || can_see(grid, at, self.snapshot.at[other]))
                });
            }
            let (count, to_last) = found.rank(simd, most, &mut scratch.nearest);
            let needed = if count < most { furthest } else { to_last };
            // Ranking ignores the last bits of a distance, so the edge of the search must be clear
            // of the last neighbour, or the result could depend on where the search began.
            if needed < 0.999 * radius || radius >= furthest {
                scratch.radius = needed * SEARCH_MARGIN;
                return count;
            }
            radius = (radius * 1.4).min(furthest);
        }
    }

    #[inline(always)]
    fn add_wall_planes(&self, own: &Disc, planes: &mut Planes) {
        let grid = &self.units.level.grid;
        if !is_open_around(grid, own.at, 1.0) {
            for offset in offsets_from_walls(grid, own.at).filter(|&offset| offset != Vec2::ZERO) {
                let (away, gap) = (offset.unit(), (offset.length() - own.radius).max(0.0));
                planes.push(HalfPlane {
                    point: away * (-gap / WALL_HORIZON),
                    direction: Vec2::new(away.z, -away.x),
                });
            }
        }
    }
}

/// Applies the acceleration and turn limits, if the unit has any.
#[inline(always)]
fn within_limits(spec: &CrowdSpec, old: Vec2, mut new: Vec2) -> Vec2 {
    if let Some(acceleration) = spec.max_acceleration {
        new = old + (new - old).at_most(acceleration * TIME_STEP);
    }
    if let Some(rate) = spec.max_turn_rate
        && old != Vec2::ZERO
    {
        let most = Vec2::at_angle((rate * TIME_STEP).min(180.0).to_radians());
        if old.unit().dot(new.unit()) < most.x {
            new =
                old.unit().turned(Vec2::new(most.x, most.z.copysign(old.det(new)))) * new.length();
        }
    }
    new
}
