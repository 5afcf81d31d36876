//! `claims`: the bed, job and bell that each villager takes.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::explain::{HeldSite, declined, held_sites};
use crate::math::BlockPos;
use crate::rules::{Profession, SiteClass};
use crate::sim::{Scenario, Scratch, State};
use crate::trace::EntityId;
use crate::village::{
    self, Claim, SiteVerdict, VillagerClaims, claims, contested_sites, villagers,
};
use crate::world::World;
use anyhow::Result;
use serde::Serialize;

use super::{heading, open_village, some_of};
use crate::command::{MapInput, Outcome, Output};
use crate::text::counted;
/// The bed, job and bell that each villager takes, and whether it can breed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Claims {}

#[derive(Serialize)]
pub struct Villager {
    #[serde(flatten)]
    pub claims: VillagerClaims,
    /// What a world's save says that it holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    saved: Vec<HeldSite>,
    #[serde(skip)]
    pub lines: Vec<String>,
}

#[derive(Serialize)]
pub struct Report {
    pub claims: Vec<Villager>,
    /// Each site that goes to whoever looks first, and the villager that loses it here.
    contested: Vec<(BlockPos, EntityId)>,
}

impl Claims {
    pub(in crate::command) fn answer(
        &self,
        map: &MapInput,
        output: &mut Output,
    ) -> Result<Outcome> {
        let (scenario, state) = open_village(map, output)?;
        let progress = output.progress("Searching", None);
        let report = Report::new(&scenario, &state, &mut Scratch::default());
        drop(progress);
        output.write(&report, &report)
    }
}

pub fn verdict_in_words(verdict: SiteVerdict) -> &'static str {
    match verdict {
        SiteVerdict::Baby => "not for a baby",
        SiteVerdict::Profession => "not of its profession",
        SiteVerdict::Far => "over 48 blocks away",
        SiteVerdict::Taken => "taken by another",
        SiteVerdict::Occupied => "occupied",
        SiteVerdict::Unreachable => "out of its search's reach",
        SiteVerdict::Ok => "free, and in reach",
    }
}

fn claim_in_words(world: &World, class: SiteClass, claim: &Claim) -> String {
    let mut passed = BTreeMap::<_, Vec<_>>::new();
    let nearer = claim.sites.iter().take_while(|site| Some(site.at) != claim.takes);
    nearer
        .for_each(|site| passed.entry(std::cmp::Reverse(site.verdict)).or_default().push(site.at));
    let reasons =
        String::from_iter(passed.iter().map(|(verdict, sites)| {
            format!("; {}: {}", verdict_in_words(verdict.0), some_of(sites))
        }));
    match claim.takes.zip(claim.round) {
        Some((at, 1)) => format!("{class}: takes the {} at {at}{reasons}.", world.name_at(at)),
        Some((at, round)) => {
            format!("{class}: takes the {} at {at}, in round {round}{reasons}.", world.name_at(at))
        }
        None if claim.sites.is_empty() => format!("{class}: the map has none."),
        None => format!("{class}: none{reasons}."),
    }
}

fn breeding_in_words(claims: &VillagerClaims, is_baby: bool, taken: &[BlockPos]) -> String {
    let is_free = |verdict| matches!(verdict, SiteVerdict::Ok | SiteVerdict::Occupied);
    let free =
        claims.bed.sites.iter().find(|site| is_free(site.verdict) && !taken.contains(&site.at));
    match (&claims.spare_beds[..], free) {
        _ if is_baby => "breeding: it is a baby.".into(),
        ([], Some(bed)) => format!(
            "breeding: no. It has no path onto the free bed at {}, which takes two free cells over it.",
            bed.at
        ),
        ([], None) => "breeding: no. No bed in its reach is free.".into(),
        (beds, _) => format!("breeding: yes, with a spare bed at {}.", some_of(beds)),
    }
}

impl Report {
    pub fn new(scenario: &Scenario, state: &State, scratch: &mut Scratch) -> Self {
        let villagers = villagers(scenario, state);
        let all = claims(state, &villagers, &mut scratch.tick.pathfinder);
        let contested = contested_sites(state, &villagers, &all, &mut scratch.tick.pathfinder);
        let taken = Vec::from_iter(all.iter().filter_map(|claims| claims.bed.takes));
        let describe = |(claims, villager): (VillagerClaims, &village::Villager)| {
            let (mob, saved) = (
                state.entities.search_mob(villager.row, &state.world),
                held_sites(state, villager, scratch),
            );
            let mut lines = vec![format!(
                "{}, {}:",
                heading(scenario, state, claims.entity),
                match villager.spec.profession {
                    Profession::None => "with no profession",
                    other => other.name(),
                }
            )];
            lines.extend(
                mob.and_then(|mob| Some(declined(mob.may_search().err()?, mob.attributes.kind))),
            );
            lines.extend(
                claims.by_class().map(|(class, claim)| claim_in_words(&state.world, class, claim)),
            );
            lines.push(breeding_in_words(
                &claims,
                mob.is_some_and(|mob| mob.attributes.baby),
                &taken,
            ));
            let lost = contested.iter().filter(|pair| pair.1 == claims.entity);
            lines.extend(
                lost.map(|(at, _)| {
                    format!("contested: {at} goes to whichever villager looks first.")
                }),
            );
            lines.extend(saved.iter().map(|HeldSite { class, at, usable, text }| {
                let flag = if *usable == Some(false) { ", which it CANNOT USE" } else { "" };
                format!("saved {class}: {at}{flag}. {text}").trim_end().to_owned()
            }));
            Villager { claims, saved, lines }
        };
        Report { claims: all.into_iter().zip(&villagers).map(describe).collect(), contested }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |has: fn(&Villager) -> bool| {
            self.claims.iter().filter(|villager| has(villager)).count()
        };
        let (beds, jobs, parents) = (
            count(|own| own.claims.bed.takes.is_some()),
            count(|own| own.claims.job.takes.is_some()),
            count(|own| !own.claims.spare_beds.is_empty()),
        );
        write!(
            f,
            "Of {}, {beds} take a bed, {jobs} a job, and {parents} can breed.",
            counted(self.claims.len(), "villager")
        )?;
        match count(|own| own.saved.iter().any(|site| site.usable == Some(false))) {
            0 => writeln!(f)?,
            stuck => writeln!(f, " In the save, {stuck} hold a site that they cannot use.")?,
        }
        self.claims.iter().try_for_each(|villager| writeln!(f, "{}", villager.lines.join("\n  ")))
    }
}
