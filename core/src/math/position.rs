//! Whole-number positions: axes, faces, cells and boxes of cells.

use std::fmt;
use std::ops::{Add, Index, IndexMut, Sub};

use super::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

    /// The two axes across this one.
    #[inline(always)]
    pub const fn others(self) -> [Axis; 2] {
        match self {
            Axis::X => [Axis::Y, Axis::Z],
            Axis::Y => [Axis::X, Axis::Z],
            Axis::Z => [Axis::X, Axis::Y],
        }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "y", "z"][*self as usize])
    }
}

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

impl Face {
    pub const ALL: [Face; 6] =
        [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];
    /// The four sides, clockwise from north.
    pub const SIDES: [Face; 4] = [Face::North, Face::East, Face::South, Face::West];

    #[inline(always)]
    pub const fn step(self) -> BlockPos {
        match self {
            Face::Down => BlockPos::new(0, -1, 0),
            Face::Up => BlockPos::new(0, 1, 0),
            Face::North => BlockPos::new(0, 0, -1),
            Face::South => BlockPos::new(0, 0, 1),
            Face::West => BlockPos::new(-1, 0, 0),
            Face::East => BlockPos::new(1, 0, 0),
        }
    }

    pub const fn opposite(self) -> Face {
        Face::ALL[self as usize ^ 1]
    }

    pub const fn axis(self) -> Axis {
        [Axis::Y, Axis::Z, Axis::X][self as usize / 2]
    }

    pub const fn name(self) -> &'static str {
        ["down", "up", "north", "south", "west", "east"][self as usize]
    }

    pub fn named(name: &str) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.name() == name)
    }
}

/// A cell of the world: x east, y up, z south. Also used for the offset between two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "parsers",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "[i32; 3]", from = "[i32; 3]")
)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl BlockPos {
    pub const ZERO: BlockPos = BlockPos::new(0, 0, 0);

    #[inline(always)]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        BlockPos { x, y, z }
    }

    #[inline(always)]
    pub const fn offset(self, dx: i32, dy: i32, dz: i32) -> Self {
        BlockPos::new(self.x + dx, self.y + dy, self.z + dz)
    }

    #[inline(always)]
    pub const fn above(self) -> Self {
        self.offset(0, 1, 0)
    }

    #[inline(always)]
    pub const fn below(self) -> Self {
        self.offset(0, -1, 0)
    }

    #[inline(always)]
    pub const fn with_y(self, y: i32) -> Self {
        BlockPos::new(self.x, y, self.z)
    }

    #[inline(always)]
    pub fn manhattan(self, other: BlockPos) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y) + self.z.abs_diff(other.z)
    }

    /// The cell's lowest corner.
    #[inline(always)]
    pub fn corner(self) -> Vec3 {
        Vec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    pub fn centre(self) -> Vec3 {
        self.corner() + Vec3::new(0.5, 0.5, 0.5)
    }

    /// Where an entity stands in the middle of this cell.
    pub fn bottom_centre(self) -> Vec3 {
        self.corner() + Vec3::new(0.5, 0.0, 0.5)
    }

    /// Combines two positions axis by axis.
    #[inline(always)]
    pub fn zip(self, other: BlockPos, combine: impl Fn(i32, i32) -> i32) -> Self {
        BlockPos::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }
}

/// Arithmetic, indexing by axis and array conversions, shared by cells and vectors.
macro_rules! triple {
    ($name:ident, $scalar:ty) => {
        impl Add for $name {
            type Output = $name;

            #[inline(always)]
            fn add(self, other: $name) -> $name {
                $name::new(self.x + other.x, self.y + other.y, self.z + other.z)
            }
        }

        impl Sub for $name {
            type Output = $name;

            #[inline(always)]
            fn sub(self, other: $name) -> $name {
                $name::new(self.x - other.x, self.y - other.y, self.z - other.z)
            }
        }

        impl Index<Axis> for $name {
            type Output = $scalar;

            #[inline(always)]
            fn index(&self, axis: Axis) -> &$scalar {
                match axis {
                    Axis::X => &self.x,
                    Axis::Y => &self.y,
                    Axis::Z => &self.z,
                }
            }
        }

        impl IndexMut<Axis> for $name {
            #[inline(always)]
            fn index_mut(&mut self, axis: Axis) -> &mut $scalar {
                match axis {
                    Axis::X => &mut self.x,
                    Axis::Y => &mut self.y,
                    Axis::Z => &mut self.z,
                }
            }
        }

        impl From<[$scalar; 3]> for $name {
            fn from([x, y, z]: [$scalar; 3]) -> Self {
                $name::new(x, y, z)
            }
        }

        impl From<$name> for [$scalar; 3] {
            fn from(value: $name) -> Self {
                [value.x, value.y, value.z]
            }
        }
    };
}

triple!(BlockPos, i32);
triple!(Vec3, f64);

/// As the game's debug screen and commands write it: `5 1 2`.
impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {} {}", self.x, self.y, self.z))
    }
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize), serde(into = "[BlockPos; 2]"))]
pub struct BlockBox {
    pub min: BlockPos,
    pub max: BlockPos,
}

impl BlockBox {
    /// The box with these two opposite corners, in any order.
    pub fn between(a: BlockPos, b: BlockPos) -> Self {
        BlockBox { min: a.zip(b, i32::min), max: a.zip(b, i32::max) }
    }

    pub const fn of(cell: BlockPos) -> Self {
        BlockBox { min: cell, max: cell }
    }

    pub fn size(self) -> BlockPos {
        (self.max - self.min).offset(1, 1, 1)
    }

    /// Of two cells as near to the middle, the lower.
    pub fn middle(self) -> BlockPos {
        self.min.zip(self.max, |low, high| low + (high - low) / 2)
    }

    pub fn volume(self) -> u64 {
        let length = |axis: Axis| u64::from(self.max[axis].abs_diff(self.min[axis])) + 1;
        Axis::ALL.into_iter().map(length).fold(1, u64::saturating_mul)
    }

    #[inline]
    pub fn contains(self, cell: BlockPos) -> bool {
        Axis::ALL.into_iter().all(|axis| (self.min[axis]..=self.max[axis]).contains(&cell[axis]))
    }

    pub fn union(self, other: BlockBox) -> Self {
        BlockBox { min: self.min.zip(other.min, i32::min), max: self.max.zip(other.max, i32::max) }
    }

    pub fn intersection(self, other: BlockBox) -> Option<Self> {
        let (min, max) = (self.min.zip(other.min, i32::max), self.max.zip(other.max, i32::min));
        Axis::ALL.into_iter().all(|axis| min[axis] <= max[axis]).then_some(BlockBox { min, max })
    }

    pub fn grown(self, by: i32) -> Self {
        BlockBox { min: self.min.offset(-by, -by, -by), max: self.max.offset(by, by, by) }
    }

    /// Every cell, with x outermost, then y, then z: the order of most of the game's scans.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = BlockPos> {
        let BlockBox { min, max } = self;
        let mut next = (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(min);
        std::iter::from_fn(move || {
            let cell = next?;
            next = if cell.z < max.z {
                Some(cell.offset(0, 0, 1))
            } else if cell.y < max.y {
                Some(BlockPos::new(cell.x, cell.y + 1, min.z))
            } else {
                (cell.x < max.x).then(|| BlockPos::new(cell.x + 1, min.y, min.z))
            };
            Some(cell)
        })
    }
}

impl From<BlockBox> for [BlockPos; 2] {
    fn from(cells: BlockBox) -> Self {
        [cells.min, cells.max]
    }
}

/// As `--box` and its like take it: `0,1,0:9,3,9`.
impl fmt::Display for BlockBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlockBox { min, max } = self;
        write!(f, "{},{},{}:{},{},{}", min.x, min.y, min.z, max.x, max.y, max.z)
    }
}
