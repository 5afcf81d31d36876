//! What lets hopeless starts be skipped: the height of each column, and the levels on which anything could spawn.

use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::{BlockFlags, Role};
use crate::world::{JournalReader, World};

const LEVELS: usize = (TOP - BOTTOM + 2) as usize;
const UNKNOWN: i16 = i16::MAX;
/// No pack strays further than this from its first cell: 10 tries of 5 blocks.
const PACK_REACH: i32 = 50;

/// Scratch space. It may take a dead level for live, which costs time and changes no result.
#[derive(Debug, Default)]
pub struct LiveLevels {
    journal: JournalReader,
    bounds: Option<BlockBox>,
    /// By z and then x.
    heights: Vec<i16>,
    /// For each level, the first cells from which a pack could get to a floor, and to a fluid.
    areas: Vec<[Option<BlockBox>; 2]>,
}

impl LiveLevels {
    pub fn catch_up(&mut self, world: &World) {
        let (mut journal, is_same_map) =
            (std::mem::take(&mut self.journal), self.bounds == world.bounds());
        let repaired = journal.catch_up(world.journal(), |change| {
            for cell in change.cells().cells().filter(|_| is_same_map) {
                if let Some(index) = self.index(cell) {
                    self.heights[index] = UNKNOWN;
                    (-1..=1).for_each(|up| self.note(world, cell.offset(0, up, 0)));
                }
            }
        });
        self.journal = journal;
        if repaired.is_err() || !is_same_map {
            self.bounds = world.bounds();
            self.heights = vec![
                UNKNOWN;
                self.bounds.map_or(0, |bounds| (bounds.size().x * bounds.size().z)
                    as usize)
            ];
            self.areas = vec![[None; 2]; LEVELS];
            world
                .cells()
                .flat_map(|(cell, _)| [cell, cell.above()])
                .for_each(|cell| self.note(world, cell));
        }
    }

    fn note(&mut self, world: &World, cell: BlockPos) {
        let (own, below) = (world.block(cell), world.block(cell.below()));
        let has_floor = below.is(BlockFlags::SPAWN_FLOOR)
            || !below.floor_tags.is_empty()
            || matches!(below.role, Role::Magma | Role::Leaves | Role::Ice);
        let Some(areas) = self.areas.get_mut((cell.y - BOTTOM) as usize) else { return };
        for (area, is_live) in
            areas.iter_mut().zip([has_floor && !own.is(BlockFlags::CUBE), own.fluid.is_some()])
        {
            if is_live {
                let around = BlockBox::of(cell).grown(PACK_REACH);
                *area = Some(area.map_or(around, |area| area.union(around)));
            }
        }
    }

    #[inline]
    fn index(&self, column: BlockPos) -> Option<usize> {
        let bounds = self.bounds.filter(|bounds| bounds.contains(column.with_y(bounds.min.y)))?;
        Some(((column.z - bounds.min.z) * bounds.size().x + column.x - bounds.min.x) as usize)
    }

    /// The y of a column's highest block.
    #[inline]
    pub fn height(&mut self, world: &World, column: BlockPos) -> Option<i32> {
        let index = self.index(column)?;
        let height = &mut self.heights[index];
        if *height == UNKNOWN {
            *height = world.highest_block(column).map_or(i16::MIN, |y| y as i16);
        }
        (*height != i16::MIN).then_some((*height).into())
    }

    /// `needs` says whether a floor will do, and whether a fluid will.
    #[inline]
    pub fn is_live(&self, cell: BlockPos, needs: [bool; 2]) -> bool {
        let areas = self.areas[(cell.y - BOTTOM) as usize].iter().zip(needs);
        areas
            .into_iter()
            .any(|(area, is_needed)| is_needed && area.is_some_and(|area| area.contains(cell)))
    }
}
