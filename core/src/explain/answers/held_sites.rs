//! Whether a villager can use the sites that a save says that it holds.

use super::lone_mob::LoneMob;
use super::walk::walk;
use crate::entity::{Destination, MoveOrder, Speed};
use crate::math::BlockPos;
use crate::rules::SiteClass;
use crate::sim::{Scratch, State, VillagerSpec};
use crate::village::Villager;
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct HeldSite {
    pub class: SiteClass,
    pub at: BlockPos,
    /// `None` for a bell, and for a site beyond the map.
    pub usable: Option<bool>,
    pub text: String,
}

pub fn held_sites(state: &State, villager: &Villager, scratch: &mut Scratch) -> Vec<HeldSite> {
    let (world, VillagerSpec { home, job_site, meeting_point, sleeping, .. }) =
        (&state.world, villager.spec);
    let mut judge = |class: SiteClass, at: BlockPos| {
        if !world.bounds().is_some_and(|bounds| bounds.contains(at)) {
            return (None, "That lies beyond the map.".into());
        } else if world.rules().blocks().site(world.state(at)).is_none_or(|site| site.0 != class) {
            return (Some(false), format!("The block there is {}.", world.name_at(at)));
        } else if class == SiteClass::Bell || sleeping {
            return (
                (class == SiteClass::Bed).then_some(true),
                if sleeping { "It is asleep." } else { "" }.into(),
            );
        }
        let order =
            MoveOrder { destination: Destination::Site(at, class), reach: 0, speed: Speed::Idle };
        LoneMob::new(state, villager.row, order)
            .map(|lone| walk(&lone, scratch))
            .map_or((None, String::new()), |walk| (Some(walk.arrives), walk.text))
    };
    let held = SiteClass::ALL
        .iter()
        .zip([home, job_site, meeting_point])
        .filter_map(|(&class, at)| Some((class, at?)));
    held.map(|(class, at)| {
        let (usable, text) = judge(class, at);
        HeldSite { class, at, usable, text }
    })
    .collect()
}
