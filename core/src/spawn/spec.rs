//! A spawner as a map describes it.

use std::ops::RangeInclusive;

use crate::math::{Aabb, BlockBox, BlockPos, TICKS_PER_HOUR, Vec3, hash_fields, named_enum};
use crate::rules::MobKind;

const CART_SIZE: (f32, f32) = (0.98, 0.7);

named_enum! {
    #[derive(Default)]
    Logic {
        /// That of the rules in force.
        #[default]
        Release = "release",
        Legacy = "1.8",
    }
}

/// One thing that a spawner can make.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The kind that is tested and counted. `Err` holds the name of one that is not a mob here.
    pub kind: Result<&'static MobKind, String>,
    pub weight: u32,
    /// The kinds of the mob's mount and passenger.
    pub riding: Option<&'static MobKind>,
    pub carrying: Option<&'static MobKind>,
    /// Custom rules, which replace the kind's own if either is given.
    pub block_light: Option<RangeInclusive<u8>>,
    pub sky_light: Option<RangeInclusive<u8>>,
    /// The entry's own position, in place of the draw: x, y and z, or only the first of them.
    pub pos: Vec<f64>,
}

impl Entry {
    pub fn of(kind: Result<&'static MobKind, String>) -> Self {
        Entry {
            kind,
            weight: 1,
            riding: None,
            carrying: None,
            block_light: None,
            sky_light: None,
            pos: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.kind.as_ref().map_or_else(String::as_str, |kind| kind.name)
    }

    pub fn has_custom_rules(&self) -> bool {
        self.block_light.is_some() || self.sky_light.is_some()
    }
}

/// Each field bears the name of its key in a map file.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnerSpec {
    pub at: BlockPos,
    /// The entry in force at first. It lasts until the first reset if there are potentials.
    pub first: Option<Entry>,
    pub potentials: Vec<Entry>,
    pub delay: i32,
    pub min_delay: i32,
    pub max_delay: i32,
    pub count: u32,
    pub max_nearby: u32,
    /// A negative range accepts any player.
    pub player_range: i32,
    pub range: u32,
    pub logic: Logic,
    pub minecart: bool,
}

impl SpawnerSpec {
    /// An empty spawner with the game's default settings.
    pub fn new(at: BlockPos) -> Self {
        SpawnerSpec {
            at,
            first: None,
            potentials: Vec::new(),
            delay: 20,
            min_delay: 200,
            max_delay: 800,
            count: 4,
            max_nearby: 6,
            player_range: 16,
            range: 4,
            logic: Logic::Release,
            minecart: false,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.first.iter().chain(&self.potentials)
    }

    /// The entries that the spawner keeps coming back to.
    pub fn lasting_entries(&self) -> impl Iterator<Item = &Entry> {
        let weighted = self.potentials.iter().filter(|entry| entry.weight > 0);
        let only = if weighted.clone().next().is_none() { self.first.as_ref() } else { None };
        weighted.chain(only)
    }

    /// The name of the kind that the spawner shows at first.
    pub fn label(&self) -> &str {
        self.entries().next().map_or("empty", Entry::name)
    }

    pub fn wakes_for(&self, player: Vec3) -> bool {
        self.player_range < 0
            || (player - self.at.centre()).length_squared() < f64::from(self.player_range).powi(2)
    }

    /// The box in which mobs count against the cap.
    pub fn cap_box(&self) -> Aabb {
        Aabb::of_cells(BlockBox::of(self.at)).grown(self.range.into())
    }

    /// The cells in which a mob's feet can appear.
    pub fn volume(&self) -> BlockBox {
        let range = self.range as i32;
        BlockBox { min: self.at.offset(-range, -1, -range), max: self.at.offset(range, 1, range) }
    }

    pub fn cart_box(&self) -> Option<Aabb> {
        self.minecart.then(|| Aabb::standing(self.at.bottom_centre(), CART_SIZE.0, CART_SIZE.1))
    }

    /// Mobs an hour if every attempt succeeded and each batch were gone before the next.
    pub fn ceiling(&self) -> f64 {
        let spread = (self.max_delay - self.min_delay - 1).max(0);
        let ticks_a_batch = f64::from(self.min_delay.max(0)) + f64::from(spread) / 2.0 + 1.0;
        TICKS_PER_HOUR as f64 * f64::from(self.count.min(self.max_nearby)) / ticks_a_batch
    }
}

hash_fields!(Entry { kind, weight, riding, carrying, block_light, sky_light, pos });
hash_fields!(SpawnerSpec {
    at,
    first,
    potentials,
    delay,
    min_delay,
    max_delay,
    count,
    max_nearby,
    player_range,
    range,
    logic,
    minecart
});
