//! The bed, job and bell that each villager takes, and its spare beds.

use super::Villager;
use crate::math::{Axis, BlockPos, named_enum};
use crate::path::{Path, Pathfinder, Request, SearchMob, snap};
use crate::rules::{Profession, SiteClass};
use crate::sim::State;
use crate::trace::EntityId;
use crate::world::World;
const RANGE: i64 = 48;
/// How many sites one search is for.
const SITES_A_ROUND: usize = 5;

named_enum! {
    SiteVerdict {
        Baby = "baby",
        Profession = "profession",
        Far = "far",
        Taken = "taken",
        Occupied = "occupied",
        Unreachable = "unreachable",
        Ok = "ok",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct JudgedSite {
    pub at: BlockPos,
    pub verdict: SiteVerdict,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Claim {
    pub takes: Option<BlockPos>,
    /// Counted from 1.
    pub round: Option<u32>,
    /// Every site of the class, the nearest first.
    pub sites: Vec<JudgedSite>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct VillagerClaims {
    pub entity: EntityId,
    pub bed: Claim,
    pub job: Claim,
    pub bell: Claim,
    /// A baby comes only if there is one.
    pub spare_beds: Vec<BlockPos>,
}

impl VillagerClaims {
    pub fn by_class(&self) -> [(SiteClass, &Claim); 3] {
        [(SiteClass::Bed, &self.bed), (SiteClass::Job, &self.job), (SiteClass::Bell, &self.bell)]
    }
}

struct Site {
    at: BlockPos,
    class: SiteClass,
    profession: Profession,
    free_places: u32,
}

fn squared_distance(a: BlockPos, b: BlockPos) -> i64 {
    Axis::ALL.iter().map(|&axis| i64::from(a[axis] - b[axis]).pow(2)).sum()
}

struct Claiming<'a> {
    world: &'a World,
    sites: Vec<Site>,
    pathfinder: &'a mut Pathfinder,
    path: Path,
}

impl Claiming<'_> {
    /// The target that a search reaches, if it does.
    fn search(&mut self, mob: &SearchMob, targets: &[BlockPos], reach: u32) -> Option<BlockPos> {
        self.pathfinder.find(self.world, mob, Request { targets, reach }, &mut self.path).ok()?;
        self.path.reached().then_some(self.path.target)
    }

    /// The places in `sites` of those of a class, the nearest first.
    fn by_distance(&self, class: SiteClass, from: BlockPos) -> Vec<usize> {
        let mut places =
            Vec::from_iter((0..self.sites.len()).filter(|&place| self.sites[place].class == class));
        places.sort_by_key(|&place| {
            (squared_distance(self.sites[place].at, from), self.sites[place].at)
        });
        places
    }

    fn verdict(&mut self, mob: &SearchMob, own: Profession, place: usize) -> SiteVerdict {
        let Site { at, class, profession, free_places } = self.sites[place];
        match class {
            SiteClass::Job | SiteClass::Bell if mob.attributes.baby => SiteVerdict::Baby,
            SiteClass::Job if own != Profession::None && own != profession => {
                SiteVerdict::Profession
            }
            _ if squared_distance(at, mob.at.cell()) > RANGE * RANGE => SiteVerdict::Far,
            _ if free_places == 0 => SiteVerdict::Taken,
            _ if self.world.property(at, "occupied") == Some("true") => SiteVerdict::Occupied,
            _ if self.search(mob, &[at], class.reach()).is_none() => SiteVerdict::Unreachable,
            _ => SiteVerdict::Ok,
        }
    }

    fn claim(&mut self, mob: &SearchMob, profession: Profession, class: SiteClass) -> Claim {
        let places = self.by_distance(class, mob.at.cell());
        let judge = |place: usize| JudgedSite {
            at: self.sites[place].at,
            verdict: self.verdict(mob, profession, place),
        };
        let sites = Vec::from_iter(places.into_iter().map(judge));
        let mut candidates = Vec::from_iter(
            sites.iter().copied().filter(|site| site.verdict >= SiteVerdict::Occupied),
        );
        for round in 1.. {
            // An occupied bed is neither searched for nor refused, so it fills its place in every round.
            let among_the_nearest = ..SITES_A_ROUND.min(candidates.len());
            let targets = Vec::from_iter(
                candidates
                    .extract_if(among_the_nearest, |site| site.verdict != SiteVerdict::Occupied)
                    .map(|site| site.at),
            );
            if targets.is_empty() {
                break;
            } else if let Some(taken) = self.search(mob, &targets, class.reach()) {
                self.sites
                    .iter_mut()
                    .filter(|site| site.at == taken)
                    .for_each(|site| site.free_places -= 1);
                return Claim { takes: Some(taken), round: Some(round), sites };
            }
        }
        Claim { takes: None, round: None, sites }
    }

    /// Unlike a claim's, this request is snapped, so the villager must get onto the bed.
    fn spare_beds(&mut self, mob: &SearchMob) -> Vec<BlockPos> {
        let (from, mut spare) = (mob.at.cell(), Vec::new());
        for place in self.by_distance(SiteClass::Bed, from) {
            let Site { at, free_places, .. } = self.sites[place];
            let is_free = !mob.attributes.baby
                && free_places > 0
                && squared_distance(at, from) <= RANGE * RANGE;
            if is_free
                && self.search(mob, &[snap(self.world, mob.attributes.navigation, at)], 1).is_some()
            {
                spare.push(at);
            }
        }
        spare
    }
}

fn begin<'a>(world: &'a World, pathfinder: &'a mut Pathfinder) -> Claiming<'a> {
    let blocks = world.rules().blocks();
    let site = |at| {
        blocks.site(world.state(at)).map(|(class, profession)| Site {
            at,
            class,
            profession,
            free_places: class.places(),
        })
    };
    let sites =
        world.find(|state| blocks.site(state).is_some()).into_iter().filter_map(site).collect();
    Claiming { world, sites, pathfinder, path: Path::default() }
}

/// The villagers choose in order of id, which is one of the game's possible outcomes.
pub fn claims(
    state: &State,
    villagers: &[Villager],
    pathfinder: &mut Pathfinder,
) -> Vec<VillagerClaims> {
    let mut claiming = begin(&state.world, pathfinder);
    let mobs = || {
        villagers.iter().filter_map(|villager| {
            Some((villager, state.entities.search_mob(villager.row, &state.world)?))
        })
    };
    let mut all = Vec::from_iter(mobs().map(|(villager, mob)| {
        let [bed, job, bell] = [SiteClass::Bed, SiteClass::Job, SiteClass::Bell]
            .map(|class| claiming.claim(&mob, villager.spec.profession, class));
        VillagerClaims {
            entity: state.entities.identities[villager.row].id,
            bed,
            job,
            bell,
            spare_beds: Vec::new(),
        }
    }));
    for (claims, (_, mob)) in all.iter_mut().zip(mobs()) {
        claims.spare_beds = claiming.spare_beds(&mob);
    }
    all
}

/// The sites that one villager takes, and that a later one would take if it were the first to look.
pub fn contested_sites(
    state: &State,
    villagers: &[Villager],
    all: &[VillagerClaims],
    pathfinder: &mut Pathfinder,
) -> Vec<(BlockPos, EntityId)> {
    let (mut claiming, mut contested) = (begin(&state.world, pathfinder), Vec::new());
    for (villager, own) in villagers.iter().zip(all) {
        let Some(mob) = state.entities.search_mob(villager.row, &state.world) else { continue };
        for (class, claim) in own.by_class() {
            let nearer = claim.sites.iter().take_while(|site| Some(site.at) != claim.takes);
            let mut lost =
                nearer.filter(|site| site.verdict == SiteVerdict::Taken).take(SITES_A_ROUND);
            contested.extend(
                lost.find(|site| claiming.search(&mob, &[site.at], class.reach()).is_some())
                    .map(|site| (site.at, own.entity)),
            );
        }
    }
    contested
}
