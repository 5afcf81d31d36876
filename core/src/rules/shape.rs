//! Collision shapes.

use std::sync::LazyLock;

use crate::math::{Aabb, Axis, BlockPos, Vec3};

/// Every face of every listed shape lies on a multiple of this fraction of a block.
pub const SHAPE_UNITS: i32 = 32;

/// Boxes relative to a block's lowest corner, and the grid on which the game holds them.
#[derive(Debug, Default, PartialEq)]
pub struct Shape {
    pub boxes: Vec<Aabb>,
    /// For each axis, ascending. Planes inside a box still stop a body that has entered it.
    pub planes: [Vec<f64>; 3],
    /// How far the shape may be shifted in x and z, by a hash of its position.
    pub largest_offset: f64,
}

impl Shape {
    /// The height of the shape's top; 0 if it is empty.
    pub fn top(&self) -> f64 {
        self.boxes.iter().map(|part| part.max.y).fold(0.0, f64::max)
    }

    /// Where the shape's own origin lies when its block is at `cell`.
    #[inline(always)]
    pub fn origin(&self, cell: BlockPos) -> Vec3 {
        if self.largest_offset == 0.0 { cell.corner() } else { cell.corner() + self.offset(cell) }
    }

    #[cold]
    fn offset(&self, cell: BlockPos) -> Vec3 {
        let mixed = i64::from(cell.x.wrapping_mul(3_129_871)) ^ (i64::from(cell.z) * 116_129_781);
        let square = mixed.wrapping_mul(mixed).wrapping_mul(42_317_861);
        let hash = square.wrapping_add(mixed.wrapping_mul(11)) >> 16;
        let shift = |bits: i64| {
            let fraction = f64::from((bits & 15) as f32 / 15.0);
            ((fraction - 0.5) * 0.5).clamp(-self.largest_offset, self.largest_offset)
        };
        Vec3::new(shift(hash), 0.0, shift(hash >> 8))
    }

    /// The regular grid that the game gives a box within the unit cube whose faces lie on eighths.
    pub fn regular_grid(part: &Aabb) -> Option<&'static Shape> {
        static GRIDS: LazyLock<Vec<Shape>> = LazyLock::new(|| {
            let planes = |halvings: usize| {
                let count = 1 << (halvings & 3);
                (0..=count).map(|plane| f64::from(plane) / f64::from(count)).collect()
            };
            let grid = |index: usize| [planes(index >> 4), planes(index >> 2), planes(index)];
            (0..64).map(|index| Shape { planes: grid(index), ..Shape::default() }).collect()
        });
        let mut index = 0;
        for axis in Axis::ALL {
            let faces = [part.min[axis], part.max[axis]];
            if faces[0] < 0.0 || faces[1] > 1.0 {
                return None;
            }
            let fits = |halvings: &usize| {
                faces.iter().all(|face| (face * f64::from(1 << halvings)).fract() == 0.0)
            };
            index = index << 2 | (0..4).find(fits)?;
        }
        Some(&GRIDS[index])
    }

    /// Whether both shapes fill the same space, however it is cut into boxes.
    pub fn same_volume(&self, other: &Shape) -> bool {
        let middles = |axis: usize| {
            let cuts = move || self.planes[axis].iter().chain(&other.planes[axis]);
            cuts().map(|plane| plane + 0.5 / f64::from(SHAPE_UNITS))
        };
        let fills = |shape: &Shape, point| shape.boxes.iter().any(|part| part.contains(point));
        let agree = |point| fills(self, point) == fills(other, point);
        std::ptr::eq(self, other)
            || self.largest_offset == other.largest_offset
                && middles(0)
                    .all(|x| middles(1).all(|y| middles(2).all(|z| agree(Vec3::new(x, y, z)))))
    }
}
