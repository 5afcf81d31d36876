//! A host's blocks.

use std::fmt;

use super::{Error, ErrorKind, checks};
use crate::math::{BOTTOM, BlockPos, TOP};
use crate::rules::{self, Rules, StateId};
use crate::world::{self, MAX_COORDINATE, SECTION_CELLS, Section};

/// A block state of one release. Look it up once, through [`Blocks`], and keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId {
    state: StateId,
    /// Tells releases apart, since a number means another block in each.
    data_version: u16,
}

impl BlockId {
    fn new(rules: &Rules, state: StateId) -> Self {
        BlockId { state, data_version: *rules.data_versions.end() as u16 }
    }

    pub(super) fn state_under(self, rules: &Rules) -> Result<StateId, Error> {
        if self == BlockId::new(rules, self.state) {
            Ok(self.state)
        } else {
            Err(Error::new(
                ErrorKind::InvalidInput,
                format_args!("that block id is not of release {}", rules.name),
            ))
        }
    }
}

#[allow(unnameable_types, reason = "that is the seal")]
pub(super) mod sealed {
    /// No other crate can name this, or look into it.
    #[derive(Debug)]
    pub struct Inner<'a>(pub(crate) &'a crate::world::World);

    pub trait Sealed {
        fn inner(&self) -> Inner<'_>;
    }
}

pub(super) fn inner(blocks: &impl Blocks) -> &world::World {
    blocks.inner().0
}

/// What queries are asked of: a [`World`], a [`Map`](super::Map), or a [`Simulation`](super::Simulation) at its present
/// tick. No other type can implement it.
pub trait Blocks: sealed::Sealed + Sized {
    /// The id of a state such as `"minecraft:oak_slab[type=top]"`. Unstated properties take their defaults.
    ///
    /// # Errors
    /// If the text is malformed, or the release has no such block, property or value.
    fn block_id(&self, state: &str) -> Result<BlockId, Error> {
        let rules = inner(self).rules();
        Ok(BlockId::new(rules, rules.blocks().parse(state).map_err(Error::of)?))
    }

    /// The id of the state that has this number in the game's protocol: that of 26.2, 1.21.1 or 1.20.1.
    ///
    /// # Errors
    /// If the release has no state of that number.
    fn block_id_from_game(&self, number: u32) -> Result<BlockId, Error> {
        let rules = inner(self).rules();
        let count = rules.blocks().state_count();
        if number as usize >= count {
            let message =
                format!("{} has {count} block states, so none has the number {number}", rules.name);
            return Err(Error::new(ErrorKind::UnknownName, message));
        }
        Ok(BlockId::new(rules, StateId(number as u16)))
    }

    /// What a cell holds. It is air wherever nothing has been set.
    fn block_id_at(&self, at: [i32; 3]) -> BlockId {
        BlockId::new(inner(self).rules(), inner(self).state(at.into()))
    }

    /// A state's name, with all of its properties.
    ///
    /// # Errors
    /// If the id is of another release.
    fn block_state(&self, block: BlockId) -> Result<String, Error> {
        Ok(inner(self).text(block.state_under(inner(self).rules())?).to_string())
    }
}

/// Which of the game's worlds some blocks lie in. It decides sky light, how lava pushes, and who converts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// The only one with sky light.
    #[default]
    Overworld,
    /// The Nether.
    Nether,
    /// The End.
    End,
}

impl Dimension {
    pub(crate) fn inner(self) -> rules::Dimension {
        rules::Dimension::ALL[self as usize]
    }
}

/// Blocks that a host keeps in step with its own, a section or a block at a time.
///
/// Any number of threads can search one world at once. A clone shares its sections until one changes.
/// The sections held at one time must lie within 4,096 blocks of each other along x and z.
///
/// ```
/// use mobstep_core::{Blocks, World};
///
/// let mut world = World::new("26.2")?;
/// let palette = [world.block_id("air")?, world.block_id_from_game(1)?];
/// let floor: Vec<u16> = (0..4096).map(|index| u16::from(index < 256)).collect();
/// world.set_section([0, 4, 0], &palette, &floor)?;
/// assert_eq!(world.block_state(world.block_id_at([3, 64, 9]))?, "stone");
///
/// world.drop_section([0, 4, 0]);
/// assert_eq!(world.block_id_at([3, 64, 9]), palette[0]);
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Clone)]
pub struct World(pub(super) world::World);

/// Checks what [`World::set_section`] is given, and packs it.
pub(super) fn section_of(
    rules: &Rules,
    at: [i32; 3],
    palette: &[BlockId],
    indices: &[u16],
) -> Result<(BlockPos, Section), Error> {
    let invalid = |message: String| Error::new(ErrorKind::InvalidInput, message);
    let edge = MAX_COORDINATE >> 4;
    checks::within("a section's x", at[0], -edge..=edge - 1)?;
    checks::within("a section's y", at[1], BOTTOM >> 4..=TOP >> 4)?;
    checks::within("a section's z", at[2], -edge..=edge - 1)?;
    checks::within("the length of a palette", palette.len(), 1..=SECTION_CELLS)?;
    let states =
        palette.iter().map(|block| block.state_under(rules)).collect::<Result<Vec<_>, _>>()?;
    let section = match (&states[..], indices.try_into()) {
        (&[only], _) if indices.is_empty() => Section::uniform(only, rules.blocks().block(only)),
        (_, Ok(indices)) => {
            Section::of_palette(&states, indices, rules.blocks()).ok_or_else(|| {
                invalid(format!(
                    "an index is beyond the palette, whose length is {}",
                    palette.len()
                ))
            })?
        }
        _ => {
            return Err(invalid(format!(
                "a section takes {SECTION_CELLS} indices, not {}",
                indices.len()
            )));
        }
    };
    Ok((at.into(), section))
}

impl World {
    /// All air, under the rules of a release: `"26.2"`, `"1.21"` or `"1.20"`.
    ///
    /// # Errors
    /// If there is no such release.
    pub fn new(rules: &str) -> Result<Self, Error> {
        Ok(World(world::World::new(Rules::named(rules).map_err(Error::of)?)))
    }

    /// A new world lies in the Overworld.
    pub fn set_dimension(&mut self, dimension: Dimension) {
        self.0.setting.dimension = dimension.inner();
    }

    /// Sets one cell to exactly this state, and leaves its neighbours as they are.
    ///
    /// # Errors
    /// If the cell is beyond the world's limits, or the id is of another release.
    pub fn set_block(&mut self, at: [i32; 3], block: BlockId) -> Result<(), Error> {
        let (cell, state) = (checks::cell(at)?, block.state_under(self.0.rules())?);
        self.0
            .make_room_for(cell)
            .and_then(|()| self.0.set(cell, state))
            .map(drop)
            .map_err(Error::of)
    }

    /// Sets the 16x16x16 blocks whose coordinates, shifted right by 4, are `section`.
    ///
    /// The 4,096 indices into the palette are in the game's order: x varies fastest, then z, then y.
    /// A palette of one state needs none.
    ///
    /// # Errors
    /// If the section is beyond the world's limits, an index is beyond the palette, or an id is of another release.
    pub fn set_section(
        &mut self,
        section: [i32; 3],
        palette: &[BlockId],
        indices: &[u16],
    ) -> Result<(), Error> {
        let (at, section) = section_of(self.0.rules(), section, palette, indices)?;
        self.0.set_section(at, section).map_err(Error::of)
    }

    /// Frees a section. Its cells are then air, to every query.
    pub fn drop_section(&mut self, section: [i32; 3]) {
        self.0.drop_section(section.into());
    }
}

impl sealed::Sealed for World {
    fn inner(&self) -> sealed::Inner<'_> {
        sealed::Inner(&self.0)
    }
}

impl Blocks for World {}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("rules", &self.0.rules().name).finish_non_exhaustive()
    }
}
