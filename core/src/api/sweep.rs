//! Moving boxes against blocks.

use std::fmt;

use super::world::inner;
use super::{Agent, Blocks, Error, checks};
use crate::collide::{self, CollisionContext, Surroundings};
use crate::limits;
use crate::math::Aabb;

/// A box that wants to move.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sweep {
    inner: collide::Sweep,
    mover: CollisionContext,
}

impl Sweep {
    /// A box that is not alive, such as an item or TNT, by the centre of its bottom. It is in the air, and takes no steps.
    ///
    /// # Errors
    /// If it is no place in a world, a size is above 67, or a motion above 10,000.
    #[inline]
    pub fn new(at: [f64; 3], width: f32, height: f32, motion: [f64; 3]) -> Result<Self, Error> {
        for speed in motion {
            checks::within("a motion", speed, -limits::MOTION..=limits::MOTION)?;
        }
        let inner = collide::Sweep {
            at: checks::point(at)?,
            width: checks::within("a width", width, 0.0..=limits::MOB_SIZE)?,
            height: checks::within("a height", height, 0.0..=limits::MOB_SIZE)?,
            motion: motion.into(),
            step_height: 0.0,
            on_ground: false,
        };
        Ok(Sweep { inner, mover: CollisionContext { feet: at[1], ..CollisionContext::default() } })
    }

    /// A mob's move, with its size and step height. Some kinds stand on lava or on powder snow.
    ///
    /// # Errors
    /// As for [`Sweep::new`].
    #[inline]
    pub fn of(agent: &Agent, at: [f64; 3], motion: [f64; 3]) -> Result<Self, Error> {
        let attributes = &agent.attributes;
        let plain =
            Sweep::new(at, attributes.dimensions.width, attributes.dimensions.height, motion)?
                .inner;
        let inner = collide::Sweep { step_height: attributes.step_height, ..plain };
        Ok(Sweep { inner, mover: CollisionContext::of(attributes, at[1], 0.0) })
    }

    /// With a height that it steps up, if it is on the ground or lands in this move. A player's is 0.6.
    ///
    /// # Errors
    /// Unless it is from 0 to 64.
    #[inline]
    pub fn with_step_height(mut self, height: f32) -> Result<Self, Error> {
        self.inner.step_height = checks::within("a step height", height, 0.0..=limits::SIZE)?;
        Ok(self)
    }

    /// With whether its last move ended on something.
    #[inline]
    pub fn with_on_ground(mut self, on_ground: bool) -> Self {
        self.inner.on_ground = on_ground;
        self
    }

    /// With how far it has fallen, which decides whether powder snow catches it.
    #[inline]
    pub fn with_fall_distance(mut self, blocks: f64) -> Self {
        self.mover.fall_distance = blocks;
        self
    }
}

/// Clips moves as the game does, bit for bit. Use one for each thread. Once warm, it allocates nothing.
///
/// ```
/// use mobstep_core::{Blocks, Collider, Sweep, World};
///
/// let mut world = World::new("26.2")?;
/// world.set_block([0, 63, 0], world.block_id("stone_slab")?)?;
///
/// let fall = Sweep::new([0.5, 65.0, 0.5], 0.6, 1.8, [0.0, -3.0, 0.0])?;
/// assert_eq!(Collider::new().sweep(&world, &fall), [0.0, -1.5, 0.0]);
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Default)]
pub struct Collider {
    inner: collide::Collider,
    solids: Vec<Aabb>,
    moved: Vec<[f64; 3]>,
}

impl Collider {
    /// One that has yet to sweep.
    pub fn new() -> Self {
        Collider::default()
    }

    /// As much of the motion as the blocks allow. The box has hit something on each axis that was cut.
    pub fn sweep(&mut self, blocks: &impl Blocks, sweep: &Sweep) -> [f64; 3] {
        self.inner.sweep_one(inner(blocks), &sweep.inner, &sweep.mover).into()
    }

    /// As [`Collider::sweep`], where the boxes of boats or shulkers are in the way too. Each is two opposite corners.
    ///
    /// # Errors
    /// If a corner is no place in a world.
    pub fn sweep_among(
        &mut self,
        blocks: &impl Blocks,
        sweep: &Sweep,
        solids: &[[[f64; 3]; 2]],
    ) -> Result<[f64; 3], Error> {
        self.solids.clear();
        for &[a, b] in solids {
            self.solids.push(Aabb::between(checks::point(a)?, checks::point(b)?));
        }
        let around = Surroundings { world: inner(blocks), solids: &self.solids };
        Ok(self.inner.sweep_widely(around, &sweep.inner, &sweep.mover, &mut ()).into())
    }

    /// As [`Collider::sweep`] for each, in order, and faster. The boxes do not meet each other.
    pub fn sweep_batch(&mut self, blocks: &impl Blocks, sweeps: &[Sweep]) -> &[[f64; 3]] {
        self.sweep_all(inner(blocks), sweeps);
        &self.moved
    }

    /// Not generic, so that it is compiled here, beside what it calls.
    fn sweep_all(&mut self, world: &crate::world::World, sweeps: &[Sweep]) {
        self.moved.resize(sweeps.len(), [0.0; 3]);
        let rows = sweeps.iter().map(|sweep| (&sweep.inner, &sweep.mover));
        self.inner.sweep_each(world, rows, &mut self.moved);
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collider").finish_non_exhaustive()
    }
}
