//! The conditions of a world that are not blocks.

use super::Biome;
use crate::math::{hash_fields, named_enum};

named_enum! {
    #[derive(Default)]
    Difficulty { Peaceful = "peaceful", Easy = "easy", #[default] Normal = "normal", Hard = "hard" }
}

named_enum! {
    #[derive(Default)]
    Time { #[default] Night = "night", Day = "day" }
}

named_enum! {
    #[derive(Default)]
    Dimension { #[default] Overworld = "overworld", Nether = "nether", End = "end" }
}

named_enum! {
    #[derive(Default)]
    Fluids { #[default] Frozen = "frozen", Flow = "flow" }
}

named_enum! {
    /// What lies beyond the map, as far as light is concerned.
    #[derive(Default)]
    Outside { #[default] Sky = "sky", Dark = "dark" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setting {
    pub difficulty: Difficulty,
    pub time: Time,
    pub dimension: Dimension,
    pub outside: Outside,
    pub fluids: Fluids,
    /// The End has sky light only where natural spawning is asked about.
    pub lights_the_end: bool,
    /// One for the whole map.
    pub biome: Option<&'static Biome>,
    /// The world border: least x, least z, greatest x, greatest z.
    pub border: Option<[f64; 4]>,
}

impl Setting {
    /// How much of the sky light a mob does not perceive.
    pub fn sky_dimming(&self) -> u8 {
        match self.time {
            _ if self.dimension == Dimension::End => 0,
            Time::Day => 0,
            Time::Night => 11,
        }
    }

    pub fn sea_level(&self) -> i32 {
        [63, 32, 0][self.dimension as usize]
    }

    /// The least perceived light that counts as bright.
    pub fn bright(&self) -> u8 {
        if self.dimension == Dimension::End { 11 } else { 12 }
    }

    pub fn is_day(&self) -> bool {
        self.time == Time::Day && self.dimension == Dimension::Overworld
    }

    pub fn has_sky(&self) -> bool {
        (self.dimension == Dimension::Overworld
            || self.dimension == Dimension::End && self.lights_the_end)
            && self.outside == Outside::Sky
    }
}

hash_fields!(Setting {
    difficulty,
    time,
    dimension,
    outside,
    fluids,
    lights_the_end,
    biome,
    border
});
