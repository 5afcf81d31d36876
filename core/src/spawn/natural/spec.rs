//! Natural spawning as a map describes it. Each field bears the name of its key in a map file.

use crate::math::{BlockBox, BlockPos, JavaRandom, hash_fields};
use crate::rules::{Biome, Category};

/// For one player.
pub fn cap_of(category: Category) -> u32 {
    match category {
        Category::Monster => 70,
        Category::Creature => 10,
        Category::Ambient => 15,
        Category::WaterAmbient => 20,
        Category::Misc => 0,
        _ => 5,
    }
}

/// Further than this from every player, a mob despawns at once.
pub fn far_limit(category: Category) -> f64 {
    if category == Category::WaterAmbient { 64.0 } else { 128.0 }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NaturalSpec {
    pub categories: Vec<Category>,
    /// Mobs elsewhere, which fill the caps.
    pub counted: Vec<(Category, u32)>,
    pub world_seed: u64,
    pub moon: u8,
    pub world_spawn: Option<BlockPos>,
}

impl Default for NaturalSpec {
    fn default() -> Self {
        NaturalSpec {
            categories: vec![Category::Monster],
            counted: Vec::new(),
            world_seed: 0,
            moon: 0,
            world_spawn: None,
        }
    }
}

impl NaturalSpec {
    pub fn counted(&self, category: Category) -> u32 {
        self.counted.iter().find(|pair| pair.0 == category).map_or(0, |pair| pair.1)
    }

    pub fn is_slime_chunk(&self, cell: BlockPos) -> bool {
        let (x, z) = (cell.x >> 4, cell.z >> 4);
        let product = |a: i32, b: i32| i64::from(a.wrapping_mul(b));
        let terms = [
            product(x.wrapping_mul(x), 4_987_142),
            product(x, 5_947_611),
            product(z, z) * 4_392_871,
            product(z, 389_711),
        ];
        JavaRandom::new(
            terms.into_iter().fold(self.world_seed, u64::wrapping_add_signed) ^ 987_234_911,
        )
        .odds(10)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StructureSpec {
    pub kind: &'static Biome,
    pub from: BlockPos,
    pub to: BlockPos,
    /// With none, the whole box is one.
    pub pieces: Vec<BlockBox>,
}

impl StructureSpec {
    pub fn bounds(&self) -> BlockBox {
        BlockBox::between(self.from, self.to)
    }

    pub fn holds(&self, cell: BlockPos) -> bool {
        if self.pieces.is_empty() || self.kind.fills_its_box == Some(true) {
            self.bounds().contains(cell)
        } else {
            self.pieces.iter().any(|piece| piece.contains(cell))
        }
    }
}

hash_fields!(NaturalSpec { categories, counted, world_seed, moon, world_spawn });
hash_fields!(StructureSpec { kind, from, to, pieces });
