//! Making each unit's move, and pushing apart those that still overlap.

use super::steer::SteeringContext;
use super::units::TIME_STEP;
use super::walls::{is_open_around, slide};
use crate::math::Vec2;

/// Overlaps below this, in blocks, count as touching. Without it rounding would never let the
/// rounds end early.
pub const TOUCHING: f32 = 1e-3;
/// The turn from one unit's way out of a coincidence to the next's: the golden angle.
const SCATTER: f32 = 2.399_963;

impl SteeringContext<'_> {
    /// Where a unit ends up that tries to get to `wanted`: no further than its speed allows, and
    /// out of walls.
    #[inline(always)]
    pub fn settle(&self, place: usize, wanted: Vec2, is_known_open: bool) -> Vec2 {
        let spec = self.spec(place);
        let from = self.snapshot.at[place];
        let grid = &self.units.level.grid;
        let step = (wanted - from).at_most(spec.max_speed * TIME_STEP);
        if is_known_open || is_open_around(grid, from, spec.sweep()) {
            from + step
        } else {
            slide(grid, from, step, spec.radius)
        }
    }

    /// The sum of the pushes on a unit from its contacts, all at `positions`, and its worst overlap.
    #[inline(always)]
    pub fn pushes(&self, place: usize, contacts: &[u32], positions: &[Vec2]) -> (Vec2, f32) {
        let (at, radius) = (positions[place], self.snapshot.discs[place].radius);
        let (mut sum, mut worst) = (Vec2::ZERO, 0.0);
        let gap = |other: u32| {
            (at - positions[other as usize], radius + self.snapshot.discs[other as usize].radius)
        };
        // Which of them overlap cannot be predicted, so that is found for all before any is branched on.
        for contacts in contacts.chunks(u32::BITS as usize) {
            let mut left = contacts.iter().rfold(0u32, |bits, &other| {
                let (away, apart) = gap(other);
                bits << 1
                    | u32::from(away.length_squared() < (apart - TOUCHING) * (apart - TOUCHING))
            });
            while left != 0 {
                let other = contacts[left.trailing_zeros() as usize];
                left &= left - 1;
                let (away, apart) = gap(other);
                let overlap = apart - away.length();
                let direction = if away == Vec2::ZERO {
                    self.way_out(place, other as usize)
                } else {
                    away.unit()
                };
                sum += direction * (0.5 * overlap);
                worst = overlap.max(worst);
            }
        }
        (sum, worst)
    }

    /// Opposite directions for two units at the very same point.
    #[cold]
    fn way_out(&self, place: usize, other: usize) -> Vec2 {
        let [own, other] =
            [place, other].map(|place| self.units.ids[self.snapshot.rows[place] as usize]);
        Vec2::at_angle(SCATTER * ((own ^ other) % 1024) as f32)
            * if own < other { 1.0 } else { -1.0 }
    }
}
