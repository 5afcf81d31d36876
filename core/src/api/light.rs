//! Reading light.

use std::fmt;

use super::world::inner;
use super::{Blocks, Error, checks};
use crate::world::LightCache;

/// The light in a cell, each part from 0 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Light {
    /// From torches, lava and the like.
    pub block: u8,
    /// From the sky, whatever the time of day.
    pub sky: u8,
}

/// Works out light where it is asked for, and keeps it up as blocks change. Use one for each thread.
///
/// ```
/// use mobstep_core::{Blocks, LightEngine, World};
///
/// let mut world = World::new("26.2")?;
/// world.set_block([0, 64, 0], world.block_id("torch")?)?;
/// assert_eq!(LightEngine::new().light(&world, [3, 64, 1])?.block, 10);
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Default)]
pub struct LightEngine(LightCache);

impl LightEngine {
    /// One that knows no light yet.
    pub fn new() -> Self {
        LightEngine::default()
    }

    /// The light in a cell. The first read in a section works out all of that section.
    ///
    /// # Errors
    /// If the cell is beyond the world's limits.
    pub fn light(&mut self, blocks: &impl Blocks, at: [i32; 3]) -> Result<Light, Error> {
        let light = self.0.at(inner(blocks), checks::entity_cell(at)?);
        Ok(Light { block: light.block, sky: light.sky })
    }
}

impl fmt::Debug for LightEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LightEngine").finish_non_exhaustive()
    }
}
