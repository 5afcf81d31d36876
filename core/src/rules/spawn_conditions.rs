//! What a kind asks of the place where a spawner puts it.

use crate::math::named_enum;

named_enum! {
    SpawnPlacement {
        Anywhere = "anywhere",
        Dark = "dark",
        /// Grass below, and light.
        Animal = "animal",
        NotOnWart = "not-on-wart",
    }
}

named_enum! {
    /// The light in which the kind is willing to stand.
    Comfort { Any = "any", Dim = "dim", DimOrHostStone = "dim-or-host-stone" }
}

named_enum! {
    /// A condition of natural spawning, which older releases apply under spawners too.
    NaturalCondition {
        None = "none",
        /// Water below, well under sea level, and one attempt in 40.
        DeepWater = "deep-water",
        NoPlayerNear = "no-player-near",
        /// Low down in a slime chunk, one attempt in 10.
        SlimeChunk = "slime-chunk",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnConditions {
    /// If not, a hostile kind is tried as a zombie, and any other freely.
    pub is_exact: bool,
    pub placement: SpawnPlacement,
    pub comfort: Comfort,
    pub natural: NaturalCondition,
    /// The kind whose nearby cap this one fills too, in the releases where sub-kinds do.
    pub sub_kind_of: Option<&'static str>,
}
