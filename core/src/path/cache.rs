//! Node types and floor levels, kept for each profile so that no cell is typed twice.
//!
//! Only facts about the world are kept here, never anything that a search found out.

use super::column_types::ColumnTyper;
use super::evaluator::StepTable;
use super::fast::Moves;
use super::layer_types::{is_typed_by_layers, type_layer};
use super::pages::Pages;
use super::{PathTypeReader, Profile};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{PathType, SHAPE_UNITS};
use crate::world::{BlockChange, JournalReader, World};

/// Beyond these, the oldest profile or all pages make way.
const MAX_PROFILES: usize = 32;
const MAX_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub kind: PathType,
    pub(super) floor: u8,
}

impl Cell {
    /// The floor level of this cell at height `y`, in [`SHAPE_UNITS`].
    #[inline(always)]
    pub fn floor_at(self, y: i32) -> i32 {
        (y - 1) * SHAPE_UNITS + i32::from(self.floor)
    }
}

#[derive(Debug)]
pub struct ProfileCache {
    pub profile: Profile,
    journal: JournalReader,
    pub(super) types: Pages<Cell>,
    typer: ColumnTyper,
    has_layers: bool,
    pub(super) steps: StepTable,
    /// Of a flyer or a swimmer.
    pub moves: Pages<Moves>,
}

impl ProfileCache {
    #[inline(always)]
    pub fn cell(&mut self, world: &World, at: BlockPos) -> Cell {
        match self.types.get(at) {
            Some(cell) => cell,
            None => self.cell_uncached(world, at),
        }
    }

    #[inline(never)]
    pub(super) fn cell_uncached(&mut self, world: &World, at: BlockPos) -> Cell {
        if self.has_layers
            && let Some(layer) = self.types.new_layer(at)
        {
            type_layer(PathTypeReader { world, profile: &self.profile }, at, layer);
        }
        let known = self.types.entry(at);
        if let Some(cell) = *known {
            return cell;
        }
        *known.insert(self.typer.cell(PathTypeReader { world, profile: &self.profile }, at))
    }

    /// Blanks the cells whose types were read from blocks that have since changed.
    #[inline(always)]
    fn catch_up(&mut self, world: &World) {
        let Profile { width, height, .. } = self.profile;
        // A node's type depends on its footprint, and on one more cell all round.
        let blank = |change: BlockChange| {
            let BlockBox { min, max } = change.cells();
            let nodes =
                BlockBox { min: min.offset(-width, -height, -width), max: max.offset(1, 1, 1) };
            self.types.blank(nodes);
            if self.moves.bytes() > 0 {
                self.moves.blank(nodes.grown(1));
            }
        };
        if self.journal.catch_up(world.journal(), blank).is_err() {
            self.forget();
            // The other world may have other rules.
            self.typer = ColumnTyper::default();
        }
    }

    fn forget(&mut self) {
        self.types.clear();
        self.moves.clear();
    }

    fn bytes(&self) -> usize {
        self.types.bytes() + self.moves.bytes()
    }
}

#[derive(Debug, Default)]
pub struct TypeCache {
    profiles: Vec<ProfileCache>,
    /// The next to make way, once there are enough.
    oldest: usize,
}

impl TypeCache {
    /// The cache of one profile, ready for this world.
    pub fn open(&mut self, world: &World, profile: Profile) -> &mut ProfileCache {
        let known = self.profiles.iter().position(|cache| cache.profile == profile);
        let index = known.unwrap_or_else(|| self.make_room(profile));
        // Only a profile with more than its share can have taken all of them past the limit.
        if self.profiles[index].bytes() > MAX_BYTES / MAX_PROFILES
            && self.profiles.iter().map(ProfileCache::bytes).sum::<usize>() > MAX_BYTES
        {
            for cache in &mut self.profiles {
                cache.types.free();
                cache.moves.free();
            }
        }
        let cache = &mut self.profiles[index];
        cache.catch_up(world);
        cache
    }

    pub fn forget(&mut self) {
        self.profiles.iter_mut().for_each(ProfileCache::forget);
    }

    fn make_room(&mut self, profile: Profile) -> usize {
        let (has_layers, steps) = (is_typed_by_layers(&profile), StepTable::of(&profile));
        if self.profiles.len() < MAX_PROFILES {
            let (journal, types, typer, moves) = Default::default();
            self.profiles.push(ProfileCache {
                profile,
                journal,
                types,
                typer,
                has_layers,
                steps,
                moves,
            });
            return self.profiles.len() - 1;
        }
        let index = self.oldest;
        self.oldest = (index + 1) % MAX_PROFILES;
        let cache = &mut self.profiles[index];
        cache.forget();
        (cache.profile, cache.typer) = (profile, ColumnTyper::default());
        (cache.has_layers, cache.steps) = (has_layers, steps);
        index
    }
}
