//! From a unit's preferred velocity to the one that it takes.

use arrayvec::ArrayVec;

use super::avoid::{Disc, Discs, HalfPlane, MAX_PLANES, nearest_allowed, sampled};
use super::neighbours::{Near, Snapshot, rank};
use super::units::{TIME_STEP, Troop};
use super::walls::{can_see, is_open_around, offsets_from_walls};
use super::{Avoid, CrowdSpec, MAX_NEIGHBORS};
use crate::math::{Vec2, Vec3};
use crate::trace::{CrowdEvent, Event, Observer};

/// Every unit with neighbours bears a tenth of a radian to the same side, so that two that meet
/// head on pass, and crossing streams clear.
const BIAS: Vec2 = Vec2::new(0.995_004_2, 0.099_833_42);
/// A unit may close the gap to a wall in no less than this many seconds.
const WALL_HORIZON: f32 = 0.25;
/// The next unit's search begins this much wider than the last one needed.
const SEARCH_MARGIN: f32 = 1.2;

/// What every unit of a level steers by.
pub struct Helm<'a> {
    pub troop: &'a Troop,
    pub specs: &'a [CrowdSpec],
    pub players: &'a [Vec3],
    pub snapshot: &'a Snapshot,
    /// The most that any unit's radius and move in a step add up to.
    pub widest_sweep: f32,
    pub has_speed_groups: bool,
}

/// One thread's buffers. Nothing in them changes a result.
#[derive(Debug)]
pub struct Lookout {
    found: Vec<Near>,
    nearest: [Near; MAX_NEIGHBORS + 1],
    /// How far the last unit had to look. Its successor in the sorted order stands in much the
    /// same crowd, and begins there rather than at the full neighbour distance.
    radius: f32,
    /// No wall is within a block of the last unit, nor within its move.
    pub is_in_the_open: bool,
}

impl Default for Lookout {
    fn default() -> Self {
        Lookout {
            found: Vec::new(),
            nearest: [(0.0, 0); _],
            radius: f32::INFINITY,
            is_in_the_open: false,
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

impl Helm<'_> {
    #[inline(always)]
    pub fn spec(&self, place: usize) -> &CrowdSpec {
        &self.specs[self.troop.crowds[self.snapshot.rows[place] as usize] as usize]
    }

    /// A unit's velocity for this step. Adds to `contacts` every unit that it could come to touch.
    #[inline(always)]
    pub fn steer<O: Observer>(
        &self,
        place: usize,
        preferred: Vec2,
        lookout: &mut Lookout,
        contacts: &mut Vec<u32>,
        observer: &mut O,
    ) -> Vec2 {
        let (spec, own) = (self.spec(place), &self.snapshot.discs[place]);
        let count = self.look_around(place, spec, lookout, contacts);
        let mut chosen = preferred;
        if count > 0 {
            let mut planes = ArrayVec::<HalfPlane, MAX_PLANES>::new();
            if !lookout.is_in_the_open {
                self.add_wall_planes(own, &mut planes);
            }
            let (firm, rates) = (planes.len(), (1.0 / spec.time_horizon, 1.0 / TIME_STEP));
            for group in lookout.nearest[..count].chunks(Discs::LANES) {
                let mut discs = Discs::default();
                for (lane, &(_, other)) in group.iter().enumerate() {
                    discs.set(lane, &self.snapshot.discs[other as usize]);
                }
                let allowed = discs.half_planes(own, rates);
                planes.extend((0..group.len()).map(|lane| allowed.get(lane)));
            }
            for (&(_, other), plane) in
                lookout.nearest.iter().zip(&planes[firm..]).filter(|_| O::ACTIVE)
            {
                let unit = self.troop.ids[self.snapshot.rows[other as usize] as usize];
                observer.see(Event::Crowd(CrowdEvent::Avoiding {
                    unit,
                    point: plane.point,
                    direction: plane.direction,
                }));
            }
            chosen = match spec.avoid {
                Avoid::Sampled if preferred != Vec2::ZERO => {
                    sampled(&planes[firm..], preferred, spec.max_speed)
                }
                _ => nearest_allowed(&planes, firm, preferred.turned(BIAS), spec.max_speed),
            };
        }
        let chosen = within_limits(spec, own.velocity, chosen);
        observer.see(Event::Crowd(CrowdEvent::Chose { preferred, chosen }));
        chosen
    }

    /// Finds a unit's contacts and neighbours, and says how many neighbours there are.
    #[inline(always)]
    fn look_around(
        &self,
        place: usize,
        spec: &CrowdSpec,
        lookout: &mut Lookout,
        contacts: &mut Vec<u32>,
    ) -> usize {
        let (at, grid) = (self.snapshot.at[place], &self.troop.level.grid);
        let is_watched = |range: f32| {
            self.players
                .iter()
                .any(|&player| (player - self.troop.in_world(at)).length() <= range.into())
        };
        let avoids = spec.avoid != Avoid::None && spec.player_range.is_none_or(is_watched);
        let (most, furthest) =
            if avoids { (spec.max_neighbors as usize, spec.neighbor_dist) } else { (0, 0.0) };
        let touching = spec.sweep() + self.widest_sweep;
        let mut radius = lookout.radius.min(furthest).max(touching);
        let first_contact = contacts.len();
        loop {
            let mut found = self.snapshot.within(place, radius, &mut lookout.found);
            contacts.truncate(first_contact);
            append_if(contacts, found, touching * touching);
            let hidden = !is_open_around(grid, at, radius);
            lookout.is_in_the_open = !hidden && radius >= 1.0;
            if hidden || self.has_speed_groups || radius > furthest {
                found = retain(found, |(squared, other)| {
                    squared < furthest * furthest
                        && self.spec(other as usize).speed_group == spec.speed_group
                        && (!hidden || can_see(grid, at, self.snapshot.at[other as usize]))
                });
            }
            let count = rank(found, most, &mut lookout.nearest);
            let needed = if count < most {
                furthest
            } else {
                count.checked_sub(1).map_or(0.0, |last| lookout.nearest[last].0.sqrt())
            };
            // Ranking ignores the last bits of a distance, so the edge of the search must be clear
            // of the last neighbour, or the result could depend on where the search began.
            if needed < 0.999 * radius || radius >= furthest {
                lookout.radius = needed * SEARCH_MARGIN;
                return count;
            }
            radius = (radius * 1.4).min(furthest);
        }
    }

    #[inline(always)]
    fn add_wall_planes(&self, own: &Disc, planes: &mut ArrayVec<HalfPlane, MAX_PLANES>) {
        let grid = &self.troop.level.grid;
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

/// Appends the places of those nearer than the root of `limit`, without a branch for each.
#[inline(always)]
fn append_if(places: &mut Vec<u32>, found: &[Near], limit: f32) {
    let mut length = places.len();
    places.resize(length + found.len(), 0);
    let slots = places.as_mut_slice();
    for &(squared, place) in found {
        slots[length] = place;
        length += usize::from(squared < limit);
    }
    places.truncate(length);
}

fn retain(found: &mut [Near], keeps: impl Fn(Near) -> bool) -> &mut [Near] {
    let mut kept = 0;
    for index in 0..found.len() {
        found[kept] = found[index];
        kept += usize::from(keeps(found[index]));
    }
    &mut found[..kept]
}

/// Applies the acceleration and turn limits, if the unit has any.
#[inline(always)]
fn within_limits(spec: &CrowdSpec, old: Vec2, mut new: Vec2) -> Vec2 {
    if let Some(acceleration) = spec.max_acceleration {
        new = old + (new - old).at_most(acceleration * TIME_STEP);
    }
    if let Some(rate) = spec.max_turn_rate.filter(|_| old != Vec2::ZERO) {
        let most = Vec2::at_angle((rate * TIME_STEP).min(180.0).to_radians());
        if old.unit().dot(new.unit()) < most.x {
            new =
                old.unit().turned(Vec2::new(most.x, most.z.copysign(old.det(new)))) * new.length();
        }
    }
    new
}
