//! What a fluid may pass, and what a cell is fed.

use crate::math::{Axis, BlockPos, Face};
use crate::rules::{Block, BlockFlags, Dimension, Fluid, SHAPE_UNITS};
use crate::trace::{Feed, Level};
use crate::world::World;

/// The part of a face that a block's boxes touch, as rows of bits.
fn cover(block: &Block, face: Face) -> [u32; SHAPE_UNITS as usize] {
    let (axis, mut rows) = (face.axis(), [0; _]);
    let [across, along]: [Axis; 2] = axis.others();
    let is_high = face.step()[axis] > 0;
    // How far each box stays short of the face. One that sticks out spoils the whole side.
    let gaps = block
        .shape
        .boxes
        .iter()
        .map(|part| (part, if is_high { 1.0 - part.max[axis] } else { part.min[axis] }));
    let units = |length: f64| (length.clamp(0.0, 1.0) * f64::from(SHAPE_UNITS)) as usize;
    for (part, _) in
        gaps.clone().filter(|pair| pair.1 == 0.0 && gaps.clone().all(|other| other.1 >= 0.0))
    {
        let bits = ((1u64 << units(part.max[across])) - (1 << units(part.min[across]))) as u32;
        rows[units(part.min[along])..units(part.max[along])]
            .iter_mut()
            .for_each(|row| *row |= bits);
    }
    rows
}

/// Whether fluid can pass from a block, through this face of it, into the next.
#[inline(always)]
pub fn is_open(from: &Block, face: Face, to: &Block) -> bool {
    let flags = from.flags | to.flags;
    !flags.intersects(BlockFlags::SHAPED)
        || !flags.intersects(BlockFlags::CUBE) && !cover_between_them(from, face, to)
}

#[cold]
fn cover_between_them(from: &Block, face: Face, to: &Block) -> bool {
    let has_boxes = !from.shape.boxes.is_empty() || !to.shape.boxes.is_empty();
    has_boxes
        && cover(from, face).iter().zip(cover(to, face.opposite())).all(|(a, b)| a | b == u32::MAX)
}

#[inline]
pub fn level_of(block: &Block) -> Level {
    if block.is(BlockFlags::SOURCE) {
        Level::Source
    } else if block.is(BlockFlags::FALLING) {
        Level::Falling
    } else {
        Level::Running(block.fluid_amount)
    }
}

/// One fluid in one world.
#[derive(Clone, Copy)]
pub struct Spreading<'a> {
    pub world: &'a World,
    pub fluid: Fluid,
}

impl Spreading<'_> {
    fn is_thick(&self) -> bool {
        self.fluid == Fluid::Lava && self.world.setting.dimension != Dimension::Nether
    }

    pub fn delay(&self) -> u64 {
        match self.fluid {
            Fluid::Water => 5,
            Fluid::Lava => {
                if self.is_thick() {
                    30
                } else {
                    10
                }
            }
        }
    }

    /// What a step sideways takes off the amount.
    pub fn loss(&self) -> u8 {
        if self.is_thick() { 2 } else { 1 }
    }

    /// How many steps it looks for a way down.
    pub fn sight(&self) -> u8 {
        if self.is_thick() { 2 } else { 4 }
    }

    #[inline]
    pub fn is_source(&self, block: &Block) -> bool {
        block.holds(self.fluid) && block.is(BlockFlags::SOURCE)
    }

    pub fn feed(&self, cell: BlockPos) -> Option<Feed> {
        self.feed_among(cell, self.world.block(cell), &self.world.neighbours(cell))
    }

    /// As [`Spreading::feed`], for blocks that have been read already.
    #[inline(always)]
    pub fn feed_among(&self, cell: BlockPos, own: &Block, around: &[&Block; 6]) -> Option<Feed> {
        let (mut sources, mut best) = (0, (0, cell));
        for face in Face::SIDES {
            let (from, block) = (cell + face.step(), around[face as usize]);
            if block.holds(self.fluid) && is_open(own, face, block) {
                sources += u8::from(block.is(BlockFlags::SOURCE));
                best = if block.fluid_amount > best.0 { (block.fluid_amount, from) } else { best };
            }
        }
        let bears_a_source = |below: &Block| below.is(BlockFlags::SOLID) || self.is_source(below);
        if self.fluid == Fluid::Water && sources >= 2 && bears_a_source(around[Face::Down as usize])
        {
            return Some(Feed { level: Level::Source, from: best.1 });
        }
        let above = around[Face::Up as usize];
        if above.holds(self.fluid) && is_open(own, Face::Up, above) {
            return Some(Feed { level: Level::Falling, from: cell.above() });
        }
        (best.0 > self.loss())
            .then(|| Feed { level: Level::Running(best.0 - self.loss()), from: best.1 })
    }

    /// Whether the fluid in `own` could enter its neighbour `to`, if there were room.
    #[inline(always)]
    pub fn is_in_reach(&self, own: &Block, face: Face, (to, block): (BlockPos, &Block)) -> bool {
        let is_filled = || self.feed(to).is_some_and(|feed| feed.level == Level::Source);
        block.is(BlockFlags::WASHES_AWAY | BlockFlags::WATERLOGGABLE)
            && !self.is_source(block)
            && is_open(own, face, block)
            && (block.is(BlockFlags::WASHES_AWAY) || is_filled())
    }

    #[inline]
    pub fn is_over_a_hole(&self, own: &Block, below: &Block) -> bool {
        (below.is(BlockFlags::WASHES_AWAY) || below.holds(self.fluid))
            && is_open(own, Face::Down, below)
    }

    #[inline]
    pub fn has_room(&self, face: Face, (cell, block): (BlockPos, &Block)) -> bool {
        match (self.fluid, block.fluid) {
            (_, None) => true,
            (Fluid::Lava, Some(Fluid::Water)) => face == Face::Down,
            (Fluid::Water, Some(Fluid::Lava)) => {
                self.world.fluid_height(cell, block, Fluid::Lava) >= 4.0 / 9.0
            }
            _ => false,
        }
    }
}
