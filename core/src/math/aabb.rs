//! Axis-aligned boxes.

use super::{Axis, BlockBox, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const UNIT: Aabb = Aabb { min: Vec3::ZERO, max: Vec3::new(1.0, 1.0, 1.0) };

    /// The box with these two opposite corners, in any order.
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Aabb { min: a, max: a }.union(&Aabb { min: b, max: b })
    }

    /// The box of an entity whose feet are centred on `feet`. The game halves the width in floats.
    #[inline(always)]
    pub fn standing(feet: Vec3, width: f32, height: f32) -> Self {
        let half = f64::from(width / 2.0);
        Aabb {
            min: Vec3::new(feet.x - half, feet.y, feet.z - half),
            max: Vec3::new(feet.x + half, feet.y + f64::from(height), feet.z + half),
        }
    }

    /// The space that these cells fill.
    pub fn of_cells(cells: BlockBox) -> Self {
        Aabb { min: cells.min.corner(), max: cells.max.offset(1, 1, 1).corner() }
    }

    #[inline(always)]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    #[inline(always)]
    pub fn shifted(&self, by: Vec3) -> Self {
        Aabb { min: self.min + by, max: self.max + by }
    }

    /// Extended, on each axis, on the side that `motion` points to.
    #[inline(always)]
    pub fn stretched(&self, motion: Vec3) -> Self {
        let back = |value: f64| if value < 0.0 { value } else { 0.0 };
        let forth = |value: f64| if value > 0.0 { value } else { 0.0 };
        Aabb {
            min: self.min + Vec3::new(back(motion.x), back(motion.y), back(motion.z)),
            max: self.max + Vec3::new(forth(motion.x), forth(motion.y), forth(motion.z)),
        }
    }

    /// Larger by `margin` on every side; a negative margin shrinks it.
    #[inline(always)]
    pub fn grown(&self, margin: f64) -> Self {
        let margin = Vec3::new(margin, margin, margin);
        Aabb { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(&self, other: &Aabb) -> Self {
        let mut union = *self;
        for axis in Axis::ALL {
            union.min[axis] = self.min[axis].min(other.min[axis]);
            union.max[axis] = self.max[axis].max(other.max[axis]);
        }
        union
    }

    /// Whether the boxes share volume. Touching is not enough.
    #[inline(always)]
    pub fn overlaps(&self, other: &Aabb) -> bool {
        let on = |axis| (self.min[axis] < other.max[axis]) & (self.max[axis] > other.min[axis]);
        on(Axis::X) & on(Axis::Y) & on(Axis::Z)
    }

    /// Lower faces count as inside, upper ones do not.
    pub fn contains(&self, point: Vec3) -> bool {
        Axis::ALL.into_iter().all(|axis| (self.min[axis]..self.max[axis]).contains(&point[axis]))
    }

    /// The cells from the one that holds `min` to the one that holds `max`.
    #[inline(always)]
    pub fn cells(&self) -> BlockBox {
        BlockBox { min: self.min.cell(), max: self.max.cell() }
    }

    /// The cells that share volume with the box.
    #[inline(always)]
    pub fn overlapped_cells(&self) -> BlockBox {
        let last = |value| super::ceil(value) - 1;
        let max = [last(self.max.x), last(self.max.y), last(self.max.z)];
        BlockBox { min: self.min.cell(), max: max.into() }
    }
}
