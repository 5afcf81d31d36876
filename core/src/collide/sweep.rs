//! One whole move: gather, clip, and step up.

use super::clip::{clip, report_gathered};
use super::cubes::Cubes;
use super::gather::{ShapeFilter, gather_border};
use super::legs::clip_legs;
use super::level::free_step;
use super::obstacle::{CollisionContext, Obstacle};
use super::scan::with_shell;
use super::slabs::{clip_by_slabs, is_too_large};
use crate::math::{Aabb, EPSILON, Vec3, floor, named_enum, with_vectors};
use crate::trace::{Observer, SweepEvent, TraceEvent};
use crate::world::World;

/// Up to this length the three legs cover much the same cells, and one pass reads fewer.
const SHORT_MOVE: f64 = 2.0;

named_enum! {
    /// How the obstacles of a move are found. The result is the same, bit for bit.
    #[derive(Default)]
    Gather {
        /// Everything in the swept volume, as the game does.
        Box = "box",
        /// Only along the three legs, stopping at the first hit.
        #[default]
        Axis = "axis",
    }
}

/// A box that wants to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The centre of the feet.
    pub at: Vec3,
    pub width: f32,
    pub height: f32,
    pub motion: Vec3,
    pub step_height: f32,
    pub on_ground: bool,
}

impl Sweep {
    #[inline(always)]
    pub fn body(&self) -> Aabb {
        Aabb::standing(self.at, self.width, self.height)
    }

    #[inline(always)]
    fn lands(&self, moved: Vec3) -> bool {
        (moved.y != self.motion.y) & (self.motion.y < 0.0)
    }

    /// Whether a step up is tried, after a plain move that came to this.
    #[inline(always)]
    fn may_step_up(&self, moved: Vec3) -> bool {
        let is_blocked = (moved.x != self.motion.x) | (moved.z != self.motion.z);
        is_blocked & (self.step_height > 0.0) & (self.lands(moved) | self.on_ground)
    }
}

/// What a box can run into.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub world: &'a World,
    /// The boxes of solid entities.
    pub solids: &'a [Aabb],
}

/// Scratch space for moves. After warm-up a move allocates nothing.
#[derive(Debug, Default)]
pub struct Collider {
    pub gather: Gather,
    /// Cells looked at, summed over every move so far.
    pub blocks_read: u64,
    pub(super) obstacles: Vec<Obstacle>,
}

/// A move under way.
pub(super) struct Move<'a, O> {
    pub collider: &'a mut Collider,
    pub world: &'a World,
    pub sweep: &'a Sweep,
    pub mover: &'a CollisionContext,
    pub observer: &'a mut O,
    /// The solid entities are fetched once, and head the list for the whole move.
    entities: usize,
    /// The region last gathered, if it was too large to list.
    pub unlisted: Option<ShapeFilter<'a>>,
}

impl Collider {
    pub fn new(gather: Gather) -> Self {
        Collider { gather, ..Collider::default() }
    }

    /// The motion that the surroundings allow.
    #[inline(always)]
    pub fn sweep<O: Observer>(
        &mut self,
        around: Surroundings,
        sweep: &Sweep,
        mover: &CollisionContext,
        observer: &mut O,
    ) -> Vec3 {
        if self.may_skip_shapes::<O>(around, sweep)
            && let Some((moved, cells)) = free_step(around.world, sweep)
        {
            self.blocks_read = self.blocks_read.saturating_add(cells.into());
            return moved;
        }
        self.sweep_unless_level(around, sweep, mover, observer)
    }

    /// As [`Collider::sweep`], out of line and with the processor's widest instructions.
    #[inline(never)]
    pub fn sweep_widely<O: Observer>(
        &mut self,
        around: Surroundings,
        sweep: &Sweep,
        mover: &CollisionContext,
        observer: &mut O,
    ) -> Vec3 {
        with_vectors!(self, |_, collider| collider.sweep(around, sweep, mover, observer))
    }

    /// Sweeps a box that meets only blocks. Not generic, so that a caller in another crate does not compile it anew.
    pub fn sweep_one(&mut self, world: &World, sweep: &Sweep, mover: &CollisionContext) -> Vec3 {
        self.sweep(Surroundings { world, solids: &[] }, sweep, mover, &mut ())
    }

    /// Sweeps boxes that meet only blocks.
    pub fn sweep_each<'a>(
        &mut self,
        world: &World,
        sweeps: impl Iterator<Item = (&'a Sweep, &'a CollisionContext)>,
        moved: &mut [[f64; 3]],
    ) {
        with_vectors!(self, |_, collider| {
            for ((sweep, mover), moved) in sweeps.zip(moved) {
                *moved = collider
                    .sweep(Surroundings { world, solids: &[] }, sweep, mover, &mut ())
                    .into();
            }
        });
    }

    /// An observer needs the shapes, and the `box` gather is there to read as the game does.
    #[inline(always)]
    pub(super) fn has_shortcuts<O: Observer>(&self, world: &World) -> bool {
        !O::ACTIVE && self.gather == Gather::Axis && world.setting.border.is_none()
    }

    #[inline(always)]
    fn may_skip_shapes<O: Observer>(&self, around: Surroundings, sweep: &Sweep) -> bool {
        let is_near =
            |solid: &Aabb| solid.overlaps(&sweep.body().stretched(sweep.motion).grown(EPSILON));
        self.has_shortcuts::<O>(around.world)
            && (around.solids.is_empty() || !around.solids.iter().any(is_near))
    }

    /// As [`Collider::sweep`], without trying for a level step first.
    #[inline(always)]
    pub(super) fn sweep_unless_level<O: Observer>(
        &mut self,
        around: Surroundings,
        sweep: &Sweep,
        mover: &CollisionContext,
        observer: &mut O,
    ) -> Vec3 {
        if self.may_skip_shapes::<O>(around, sweep)
            && let Some(moved) = self.clip_on_cubes(around.world, sweep)
        {
            return moved;
        }
        self.sweep_among_shapes(around, *sweep, *mover, observer)
    }

    #[inline(always)]
    fn clip_on_cubes(&mut self, world: &World, sweep: &Sweep) -> Option<Vec3> {
        let (body, wanted) = (sweep.body(), sweep.motion);
        let cubes = Cubes::around(world, sweep, &body)?;
        if wanted.length_squared() == 0.0 {
            return None;
        }
        let moved = cubes.clip(&body, wanted)?;
        // For a body that stands at a whole height, no cube's top is less than a block up.
        let has_no_ledge = world.rules().motion.steps_by_ledges
            & (moved.y == 0.0)
            & (body.min.y == f64::from(floor(body.min.y)))
            & (sweep.step_height < 1.0);
        if sweep.may_step_up(moved) & !has_no_ledge {
            return None;
        }
        self.blocks_read = self.blocks_read.saturating_add(with_shell(world, cubes.cells).volume());
        Some(moved)
    }

    #[inline(never)]
    fn sweep_among_shapes<O: Observer>(
        &mut self,
        around: Surroundings,
        sweep: Sweep,
        mover: CollisionContext,
        observer: &mut O,
    ) -> Vec3 {
        let (body, wanted) = (sweep.body(), sweep.motion);
        if wanted.length_squared() == 0.0 {
            return wanted;
        }
        observer.see(TraceEvent::Sweep(SweepEvent::Began { body, motion: wanted }));
        self.obstacles.clear();
        for solid in around.solids {
            if solid.overlaps(&body.stretched(wanted).grown(EPSILON)) {
                self.obstacles.push(Obstacle::entity(*solid));
            }
        }
        let entities = self.obstacles.len();
        let mut this = Move {
            collider: self,
            world: around.world,
            sweep: &sweep,
            mover: &mover,
            observer,
            entities,
            unlisted: None,
        };
        let plain = this.gather_and_clip(&body, wanted);
        let stepped = if sweep.may_step_up(plain) {
            this.step_up(&body, plain, sweep.lands(plain))
        } else {
            None
        };
        let moved = stepped.unwrap_or(plain);
        observer.see(TraceEvent::Sweep(SweepEvent::Ended { moved, stepped_up: stepped.is_some() }));
        moved
    }
}

impl<'a, O: Observer> Move<'a, O> {
    /// Starts a new list for a region, with the entities and the border.
    #[inline(always)]
    fn begin_list(&mut self, region: Aabb) -> ShapeFilter<'a> {
        self.collider.obstacles.truncate(self.entities);
        if let Some(border) = self.world.setting.border {
            gather_border(border, self.sweep.at, &region, &mut self.collider.obstacles);
        }
        ShapeFilter { world: self.world, mover: self.mover, region }
    }

    /// Lists every obstacle in a region.
    #[inline(always)]
    pub fn gather(&mut self, region: Aabb) {
        let filter = self.begin_list(region);
        self.unlisted = is_too_large(self.world, &region).then_some(filter);
        let Collider { gather, blocks_read, obstacles } = &mut *self.collider;
        *blocks_read = blocks_read.saturating_add(match gather {
            Gather::Box if self.unlisted.is_some() => filter.cells_read_by_the_game(),
            Gather::Axis if self.unlisted.is_some() => {
                with_shell(self.world, region.overlapped_cells()).volume()
            }
            Gather::Box => filter.gather_like_the_game(obstacles),
            Gather::Axis => filter.gather(region.overlapped_cells(), obstacles),
        });
        report_gathered(obstacles, self.observer);
    }

    /// Clips a motion against the obstacles gathered for it.
    #[inline(never)]
    pub fn gather_and_clip(&mut self, body: &Aabb, motion: Vec3) -> Vec3 {
        let region = body.stretched(motion);
        if self.collider.gather == Gather::Axis && motion.length_squared() > SHORT_MOVE * SHORT_MOVE
        {
            let filter = self.begin_list(region);
            let Collider { blocks_read, obstacles, .. } = &mut *self.collider;
            if let Some(moved) =
                clip_legs(&filter, body, motion, obstacles, blocks_read, self.observer)
            {
                return moved;
            }
        }
        self.gather(region);
        self.clip(body, motion)
    }

    /// Clips a motion against the region last gathered.
    #[inline(always)]
    pub fn clip(&mut self, body: &Aabb, motion: Vec3) -> Vec3 {
        match &self.unlisted {
            None => clip(body, motion, &self.collider.obstacles, self.observer),
            Some(filter) => {
                clip_by_slabs(filter, &mut self.collider.obstacles, body, motion, self.observer)
            }
        }
    }
}
