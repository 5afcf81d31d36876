//! Stepping up onto a ledge, in the way of each release.

use arrayvec::ArrayVec;

use super::obstacle::Obstacle;
use super::slabs::for_each_slab;
use super::sweep::Move;
use crate::math::{Aabb, Axis, Vec3, wide};
use crate::trace::{Observer, SweepEvent, TraceEvent};

/// Ledges are tried lowest first, this many at a time. More than that are rare.
const LEDGES_AT_ONCE: usize = 8;

fn goes_further(motion: Vec3, other: Vec3) -> bool {
    motion.horizontal_squared() > other.horizontal_squared()
}

impl<O: Observer> Move<'_, O> {
    /// A motion that gets further than `plain` by going up, if there is one.
    #[inline(never)]
    pub(super) fn step_up(&mut self, body: &Aabb, plain: Vec3, landed: bool) -> Option<Vec3> {
        if self.world.rules().motion.steps_by_ledges {
            self.try_each_ledge(body, plain, landed)
        } else {
            self.rise_then_settle(body, plain)
        }
    }

    fn announce(&mut self, height: f64) {
        self.observer.see(TraceEvent::Sweep(SweepEvent::SteppingUp { height }));
    }

    fn rise_then_settle(&mut self, body: &Aabb, plain: Vec3) -> Option<Vec3> {
        let (wanted, height) = (self.sweep.motion, f64::from(self.sweep.step_height));
        let level = wanted.with_y(0.0);
        self.announce(height);
        let mut best = self.gather_and_clip(body, wanted.with_y(height));
        let room = self.gather_and_clip(&body.stretched(level), Vec3::along(Axis::Y, height)).y;
        if room < height {
            self.announce(room);
            let lift = Vec3::along(Axis::Y, room);
            let ducked = self.gather_and_clip(&body.shifted(lift), level) + lift;
            if goes_further(ducked, best) {
                best = ducked;
            }
        }
        let settle = Vec3::along(Axis::Y, -best.y + wanted.y);
        goes_further(best, plain).then(|| best + self.gather_and_clip(&body.shifted(best), settle))
    }

    fn try_each_ledge(&mut self, body: &Aabb, plain: Vec3, landed: bool) -> Option<Vec3> {
        let (wanted, highest) = (self.sweep.motion, self.sweep.step_height);
        let base = if landed { body.shifted(Vec3::along(Axis::Y, plain.y)) } else { *body };
        let mut region = base.stretched(wanted.with_y(highest.into()));
        if !landed {
            region.min.y -= wide(1e-5);
        }
        self.gather(region);
        let mut tried = f32::NEG_INFINITY;
        loop {
            let fits = |ledge: f32| {
                (0.0..=highest).contains(&ledge) && ledge != plain.y as f32 && ledge > tried
            };
            let mut ledges = ArrayVec::new();
            let mut add = |obstacles: &[Obstacle]| {
                add_lowest_ledges(&mut ledges, obstacles, base.min.y, fits);
            };
            match &self.unlisted {
                None => add(&self.collider.obstacles),
                Some(filter) => for_each_slab(filter, &mut self.collider.obstacles, add),
            }
            for &ledge in &ledges {
                self.announce(ledge.into());
                let moved = self.clip(&base, wanted.with_y(ledge.into()));
                if goes_further(moved, plain) {
                    return Some(moved.with_y(moved.y - (body.min.y - base.min.y)));
                }
            }
            tried = *ledges.get(LEDGES_AT_ONCE - 1)?;
        }
    }
}

/// Adds the heights above `feet` of the obstacles' horizontal grid planes: distinct, and ascending.
fn add_lowest_ledges(
    ledges: &mut ArrayVec<f32, LEDGES_AT_ONCE>,
    obstacles: &[Obstacle],
    feet: f64,
    fits: impl Fn(f32) -> bool,
) {
    let mut add_plane = |plane: f64| {
        let ledge = (plane - feet) as f32;
        if fits(ledge) && !ledges.contains(&ledge) {
            let place = ledges.iter().take_while(|&&lower| lower < ledge).count();
            if place < LEDGES_AT_ONCE {
                ledges.truncate(LEDGES_AT_ONCE - 1);
                ledges.insert(place, ledge);
            }
        }
    };
    for obstacle in obstacles.iter().filter(|obstacle| obstacle.first) {
        match obstacle.grid {
            Some(grid) => obstacle.planes(grid, Axis::Y).for_each(&mut add_plane),
            None => {
                [obstacle.bounds.min.y, obstacle.bounds.max.y].into_iter().for_each(&mut add_plane);
            }
        }
    }
}
