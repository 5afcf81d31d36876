//! The blocks that villagers claim, which the game calls points of interest.

use super::block::Role;
use super::registry::{Registry, StateId};
use crate::math::named_enum;
named_enum! {
    SiteClass { Bed = "bed", Job = "job", Bell = "bell" }
}

named_enum! {
    #[derive(Default)]
    Profession {
        #[default] None = "none", Nitwit = "nitwit", Armorer = "armorer", Butcher = "butcher", Cartographer = "cartographer",
        Cleric = "cleric", Farmer = "farmer", Fisherman = "fisherman", Fletcher = "fletcher", Leatherworker = "leatherworker",
        Librarian = "librarian", Mason = "mason", Shepherd = "shepherd", Toolsmith = "toolsmith", Weaponsmith = "weaponsmith",
    }
}

impl Profession {
    fn of_workstation(block: &str) -> Option<Self> {
        Some(match block {
            "blast_furnace" => Profession::Armorer,
            "smoker" => Profession::Butcher,
            "cartography_table" => Profession::Cartographer,
            "brewing_stand" => Profession::Cleric,
            "composter" => Profession::Farmer,
            "barrel" => Profession::Fisherman,
            "fletching_table" => Profession::Fletcher,
            "cauldron" | "lava_cauldron" | "powder_snow_cauldron" | "water_cauldron" => {
                Profession::Leatherworker
            }
            "lectern" => Profession::Librarian,
            "stonecutter" => Profession::Mason,
            "loom" => Profession::Shepherd,
            "smithing_table" => Profession::Toolsmith,
            "grindstone" => Profession::Weaponsmith,
            _ => return None,
        })
    }
}

impl SiteClass {
    /// How many villagers can hold one site.
    pub fn places(self) -> u32 {
        if self == SiteClass::Bell { 32 } else { 1 }
    }

    /// How near to a site a path must end for a claim, in steps.
    pub fn reach(self) -> u32 {
        if self == SiteClass::Bell { 6 } else { 1 }
    }
}

impl Registry {
    /// A state's class, and for a workstation its profession. Of a bed, only the head is a site.
    pub fn site(&self, state: StateId) -> Option<(SiteClass, Profession)> {
        match self.type_of(state)?.name {
            _ if self.block(state).role == Role::Bed => (self.property(state, "part")
                == Some("head"))
            .then_some((SiteClass::Bed, Profession::None)),
            "bell" => Some((SiteClass::Bell, Profession::None)),
            name => Some((SiteClass::Job, Profession::of_workstation(name)?)),
        }
    }
}
