//! Moving the cursor, where that depends on what the map holds.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Scene, View};
use crate::math::BlockPos;
use crate::world::{Section, index_in_section, section_cells};

/// Within this many blocks of the cursor, a thing is in view on the smallest screen.
const NEARBY: u32 = 6;

impl Scene {
    pub fn move_cursor_by(&mut self, BlockPos { x, y, z }: BlockPos) {
        // Zoomed out, one block would not move the cursor on screen. A box is measured in blocks, though.
        let stride =
            if self.anchor.is_some() { 1 } else { (1.0 / self.camera.scale()).max(1.0) as i32 };
        let to = self.camera.cursor.offset(x * stride, y, z * stride);
        self.camera.is_cut |= y != 0 && self.camera.view != View::Slice;
        self.camera.move_cursor(self.as_seen_from_above(to));
    }

    /// Goes up or down to the next level that holds a block or an entity.
    pub fn go_to_occupied_level(&mut self, way: i32) -> Result<()> {
        let cursor = self.camera.cursor;
        // Only the nearest layer of sections with a block that way is read.
        let mut sections = Vec::from_iter(
            self.world().placed_sections().filter(|(at, _)| (at.y - (cursor.y >> 4)) * way >= 0),
        );
        sections.sort_by_key(|(at, _)| at.y * way);
        let beyond = |(at, section): &(BlockPos, &Arc<Section>)| {
            Vec::from_iter(section_cells(*at).cells().filter(|&cell| {
                (cell.y - cursor.y) * way > 0 && !section.block(index_in_section(cell)).is_air()
            }))
        };
        let layers = sections
            .chunk_by(|a, b| a.0.y == b.0.y)
            .map(|layer| Vec::from_iter(layer.iter().flat_map(beyond)));
        let blocks =
            layers.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default().into_iter();
        let occupied =
            blocks.chain(self.selectable().filter_map(|selection| self.cell_of(selection)));
        let nearest = occupied
            .filter(|cell| (cell.y - cursor.y) * way > 0)
            .min_by_key(|cell| (cell.y.abs_diff(cursor.y), cell.manhattan(cursor)))
            .with_context(|| {
                format!("There is nothing {} this level.", if way > 0 { "above" } else { "below" })
            })?;
        self.camera.move_cursor(cursor.with_y(nearest.y));
        // What is on that level may be far from the cursor's column.
        if nearest.manhattan(self.camera.cursor) > NEARBY {
            self.camera.move_cursor(nearest);
        }
        Ok(())
    }

    /// In a view of the whole surface, a cell stands for the top of its column.
    pub fn as_seen_from_above(&self, cell: BlockPos) -> BlockPos {
        if self.camera.view == View::Slice || self.camera.is_cut {
            return cell;
        }
        self.world().highest_block(cell).map_or(cell, |top| cell.with_y(top + 1))
    }

    /// Puts the cursor on a cell, and selects what stands there, if anything does.
    pub fn point_at(&mut self, cell: BlockPos) {
        if let Some(selection) =
            self.selection_at(cell).filter(|&found| Some(found) != self.selection)
        {
            self.select(Some(selection));
        }
        self.camera.move_cursor(cell);
    }
}
