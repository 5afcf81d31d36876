//! Building and loading maps.

#[cfg(feature = "parsers")]
use std::path::Path;

use super::world::sealed::{Inner, Sealed};
use super::{Blocks, Error, ErrorKind, World, checks};
use crate::limits;
#[cfg(feature = "parsers")]
use crate::map::{self, LoadOptions};
use crate::math::BlockBox;
use crate::rules::{Rules, StateText};
use crate::sim::{DestinationSpec, MobSpec, Scenario};
use crate::world::changes_to_place;

/// One of a map's own mobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MobId(pub(super) u32);

impl MobId {
    /// The mob's [`Entity::id`](super::Entity::id) in a simulation of the map.
    pub fn entity_id(self) -> u32 {
        self.0
    }
}

/// Blocks, and what stands among them, before the first tick. Positions are the game's `[x, y, z]`.
///
/// ```
/// use mobstep_core::Map;
///
/// let mut map = Map::new("26.2")?;
/// map.fill([0, 0, 0], [9, 0, 9], "stone")?;
/// map.set_block([4, 1, 4], "oak_slab[type=top]")?;
/// assert_eq!(map.block([4, 1, 4]), "oak_slab[type=top,waterlogged=false]");
///
/// let error = map.set_block([5, 1, 4], "stoen").unwrap_err();
/// assert!(error.to_string().contains("`stone`"));
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) scenario: Scenario,
}

impl Map {
    /// An empty map under the rules of a release: `"26.2"`, `"1.21"` or `"1.20"`.
    ///
    /// # Errors
    /// If there is no such release.
    pub fn new(rules: &str) -> Result<Self, Error> {
        Ok(Map { scenario: Scenario::new(Rules::named(rules).map_err(Error::of)?) })
    }

    /// Reads a map file, a sketch, a Moving AI grid or a build. The format is told by the content.
    ///
    /// # Errors
    /// If it cannot be read, or its content is wrong.
    #[cfg(feature = "parsers")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let loaded = map::load_path(path.as_ref(), LoadOptions::default());
        Ok(Map { scenario: loaded.map_err(Error::in_file)?.scenario })
    }

    /// As [`Map::load`], from what a file would hold. A `base` is looked for in the current folder.
    ///
    /// ```
    /// let map = mobstep_core::Map::parse("Z..#..X")?;
    /// assert_eq!(map.block([3, 1, 0]), "stone");
    /// assert_eq!(map.mobs().count(), 1);
    /// # Ok::<(), mobstep_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the content is wrong.
    #[cfg(feature = "parsers")]
    pub fn parse(content: impl AsRef<[u8]>) -> Result<Self, Error> {
        let loaded =
            map::load_bytes("map", content.as_ref(), Path::new(""), LoadOptions::default());
        Ok(Map { scenario: loaded.map_err(Error::in_file)?.scenario })
    }

    /// A map file that loads back to this map.
    #[cfg(feature = "parsers")]
    pub fn to_toml(&self) -> String {
        map::to_toml(&self.scenario)
    }

    /// What the map holds that is not simulated, or was not read, and could change an answer. The wording may change.
    #[cfg(feature = "parsers")]
    pub fn warnings(&self) -> Vec<String> {
        map::warnings(&self.scenario)
    }

    /// The name of the release whose rules apply.
    pub fn rules(&self) -> &str {
        self.scenario.rules().name
    }

    /// The block state in a cell, with all of its properties.
    pub fn block(&self, at: [i32; 3]) -> String {
        let world = &self.scenario.world;
        world.text(world.state(at.into())).to_string()
    }

    /// Places a block as a player would: a door gets its upper half, and fences join.
    ///
    /// # Errors
    /// If the release has no such state, or the cell is beyond the world's limits.
    pub fn set_block(&mut self, at: [i32; 3], state: &str) -> Result<(), Error> {
        let world = &mut self.scenario.world;
        let text = StateText::parse(state).map_err(Error::of)?;
        let state = world.rules().blocks().resolve(&text).map_err(Error::of)?;
        for (cell, state) in
            changes_to_place(world, checks::cell(at)?, state, &text).map_err(Error::of)?
        {
            world.place(cell, state).map_err(Error::of)?;
        }
        Ok(())
    }

    /// Sets every cell from one corner to the other, both included, to exactly this state.
    ///
    /// # Errors
    /// If the release has no such state, or the box is beyond the world's limits.
    pub fn fill(&mut self, from: [i32; 3], to: [i32; 3], state: &str) -> Result<(), Error> {
        let world = &mut self.scenario.world;
        let cells = BlockBox::between(checks::cell(from)?, checks::cell(to)?);
        let state = world.rules().blocks().parse(state).map_err(Error::of)?;
        if cells.volume() > limits::VOLUME {
            return Err(Error::new(
                ErrorKind::OutOfRange,
                format!("that is more than the limit of {} blocks", limits::VOLUME),
            ));
        }
        world.include(cells).map_err(Error::of)?;
        cells.cells().try_for_each(|cell| world.set(cell, state).map(drop)).map_err(Error::of)
    }

    /// Adds a mob whose feet are centred on `at`.
    ///
    /// # Errors
    /// If the release has no such kind, or that is no place in a world.
    pub fn add_mob(&mut self, kind: &str, at: [f64; 3]) -> Result<MobId, Error> {
        let kind = self.scenario.rules().mob_kind(kind).map_err(Error::of)?;
        self.scenario.mobs.push(MobSpec::new(kind, checks::point(at)?));
        Ok(MobId(self.scenario.mobs.len() as u32 - 1))
    }

    /// The map's own mobs, in order.
    pub fn mobs(&self) -> impl Iterator<Item = MobId> + use<> {
        (0..self.scenario.mobs.len() as u32).map(MobId)
    }

    /// Sends a mob to a block, as `goto` does in a map file.
    ///
    /// # Errors
    /// If the map has no such mob, or the block is beyond the world's limits.
    pub fn set_goal(&mut self, mob: MobId, goal: [i32; 3]) -> Result<(), Error> {
        let spec = self
            .scenario
            .mobs
            .get_mut(mob.0 as usize)
            .ok_or_else(|| Error::new(ErrorKind::NoSuchEntity, "the map has no such mob"))?;
        spec.set_destination(DestinationSpec::Goto(checks::cell(goal)?));
        Ok(())
    }
}

/// A map of a host's blocks, with nothing on it. Its fluids stand as the host sets them.
impl From<World> for Map {
    fn from(World(world): World) -> Self {
        let rules = world.rules();
        Map { scenario: Scenario { world, ..Scenario::new(rules) } }
    }
}

/// A map's blocks alone.
impl From<Map> for World {
    fn from(map: Map) -> Self {
        World(map.scenario.world)
    }
}

impl Sealed for Map {
    fn inner(&self) -> Inner<'_> {
        Inner(&self.scenario.world)
    }
}

impl Blocks for Map {}
