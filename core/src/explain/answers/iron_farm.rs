//! From an iron farm's ceiling to its real rate, by putting a golem on each cell and letting water and lava act.

use std::collections::BTreeSet;

use super::stream::{longest_period, settle};
use crate::ai::line_of_sight;
use crate::explain::why::Cause;
use crate::explain::words::block_words;
use crate::math::{Aabb, BlockPos, Rng, TICKS_PER_HOUR};
use crate::rules::Attributes;
use crate::sim::{Scratch, State};
use crate::trace::EntityId;
use crate::village::{
    MEMORY_TICKS, MUST_AGREE, Summoner, TRY_TICKS, best_rate, groups, notice_box, threats,
};
/// A golem that is still in range after two minutes is taken to stay.
const MAX_STAY: u64 = 2400;
/// So is one that has neither moved nor been hurt for this long.
const STILL_TICKS: u64 = 100;
/// A villager looks for golems this often, in a list of neighbours that may be this old.
const LOOK_TICKS: u64 = 200;
const LIST_AGE: u32 = 20;
const DAY_TICKS: u64 = 24_000;
/// The rate is the mean of so many days, each with the villagers looking at other moments.
const DAYS: u64 = 400;
/// For how long a farm is taken to hide its zombie each night, so that its villagers sleep.
pub const USUAL_NIGHT: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum GolemFate {
    /// Out of every villager's range, into a collector, or dead.
    Leaves,
    /// A fluid has it, and does not get it out of range.
    Trapped,
    /// It stands on dry ground.
    Outside,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct GolemStay {
    pub at: BlockPos,
    pub fate: GolemFate,
    /// Until it is out of every villager's range, or at rest.
    pub ticks: u64,
    /// For each villager of the group, the last tick in its range.
    #[cfg_attr(feature = "parsers", serde(skip))]
    in_range_until: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct IronFarm {
    pub villagers: Vec<EntityId>,
    pub ceiling: f64,
    /// Of the golems that leave.
    pub real_per_hour: f64,
    /// The share of golems that stay, and so stop the farm until they are killed.
    pub staying: f64,
    pub stays: Vec<GolemStay>,
    /// The villagers of other groups that notice this one's golems.
    pub disturbs: Vec<EntityId>,
}

/// `ranges` are those of all villagers. Also says in which of them the golem ever was.
fn follow_golem(
    settled: &State,
    at: BlockPos,
    ranges: &[Aabb],
    group: &[usize],
    scratch: &mut Scratch,
) -> (GolemStay, Vec<u64>) {
    let (mut state, mut until) = (settled.clone(), vec![0; ranges.len()]);
    let golem = Attributes::of(
        state.world.rules().mob_kind("iron_golem").expect("a kind of every release"),
    );
    let row = state.entities.add_mob(golem, at.bottom_centre(), None);
    state.entities.identities[row].born = state.tick;
    let (mut last_change, mut was_wet, mut ticks) = ((0, at.bottom_centre(), 0.0), false, 0);
    let fate = loop {
        ticks += 1;
        state.advance(scratch);
        let Some((body, vitals)) = state
            .entities
            .bodies
            .first()
            .zip(state.entities.vitals.first())
            .filter(|pair| pair.1.is_alive())
        else {
            break GolemFate::Leaves;
        };
        ranges
            .iter()
            .zip(&mut until)
            .filter(|pair| pair.0.overlaps(&body.bounds()))
            .for_each(|pair| *pair.1 = ticks);
        was_wet |= body.in_liquid();
        if (body.at - last_change.1).length() > 0.3 || vitals.health != last_change.2 {
            last_change = (ticks, body.at, vitals.health);
        }
        if group.iter().all(|&member| until[member] < ticks) {
            break GolemFate::Leaves;
        } else if ticks >= MAX_STAY || ticks - last_change.0 > STILL_TICKS + longest_period(&state)
        {
            ticks = last_change.0;
            break if was_wet { GolemFate::Trapped } else { GolemFate::Outside };
        }
    };
    (
        GolemStay {
            at,
            fate,
            ticks,
            in_range_until: group.iter().map(|&member| until[member]).collect(),
        },
        until,
    )
}

/// The golems of one day. A golem that stays counts as one that is taken away at once.
fn golems_in_a_day(group: &[&Summoner], stays: &[GolemStay], night: u64, rng: &mut Rng) -> u64 {
    let phases = Vec::from_iter(group.iter().map(|_| u64::from(rng.below(LOOK_TICKS as u32))));
    let (mut free_from, mut count) = (vec![0; group.len()], 0);
    // The day before only brings the villagers' memories into their steady state.
    for tick in
        (0..2 * DAY_TICKS).step_by(TRY_TICKS as usize).filter(|tick| tick % DAY_TICKS >= night)
    {
        let is_free = |member: usize| group[member].wants && free_from[member] <= tick;
        if (0..group.len()).filter(|&member| is_free(member)).count() < MUST_AGREE {
            continue;
        }
        let mut trying =
            (0..group.len()).filter(|&member| group[member].summons && is_free(member));
        let Some(summoner) = trying.find(|&member| !rng.chance(group[member].cells.fails)) else {
            continue;
        };
        let cells = &group[summoner].cells.cells;
        let cell = cells[rng.below(cells.len() as u32) as usize];
        let stay = stays
            .binary_search_by_key(&cell, |stay| stay.at)
            .ok()
            .map(|place| &stays[place])
            .filter(|stay| stay.fate == GolemFate::Leaves);
        for (member, phase) in phases.iter().enumerate() {
            let end = tick
                + stay
                    .map_or(0, |stay| stay.in_range_until[member] + u64::from(rng.below(LIST_AGE)));
            let last_look = (end + phase) / LOOK_TICKS * LOOK_TICKS;
            free_from[member] = last_look.saturating_sub(*phase).max(tick) + MEMORY_TICKS;
        }
        count += u64::from(tick >= DAY_TICKS);
    }
    count
}

/// One for each group in which some villager summons.
pub fn iron_farms(
    state: &State,
    all: &[Summoner],
    night: u64,
    scratch: &mut Scratch,
) -> Vec<IronFarm> {
    let ranges =
        Vec::from_iter(all.iter().map(|villager| notice_box(&state.entities, villager.row)));
    let mut settled = None;
    let farm = |group: Vec<&Summoner>| {
        let settled = &*settled.get_or_insert_with(|| settle(state, scratch));
        let is_member =
            |place: &usize| group.iter().any(|member| member.entity == all[*place].entity);
        let (members, strangers): (Vec<_>, Vec<_>) = (0..all.len()).partition(is_member);
        let summoning = || group.iter().filter(|villager| villager.summons);
        let (mut stays, mut disturbs) = (Vec::new(), BTreeSet::new());
        for &cell in BTreeSet::from_iter(summoning().flat_map(|villager| &villager.cells.cells)) {
            let (stay, until) = follow_golem(settled, cell, &ranges, &members, scratch);
            disturbs.extend(
                strangers
                    .iter()
                    .filter(|&&other| until[other] > 0 && all[other].summons)
                    .map(|&other| all[other].entity),
            );
            stays.push(stay);
        }
        let does_stay = |cell: &&BlockPos| {
            stays.iter().any(|stay| stay.at == **cell && stay.fate != GolemFate::Leaves)
        };
        let shares = summoning().map(|villager| {
            villager.cells.cells.iter().filter(does_stay).count() as f64
                / villager.cells.cells.len() as f64
        });
        let staying = shares.sum::<f64>() / summoning().count() as f64;
        let golems: u64 =
            (0..DAYS).map(|day| golems_in_a_day(&group, &stays, night, &mut Rng::new(day))).sum();
        IronFarm {
            villagers: group.iter().map(|villager| villager.entity).collect(),
            ceiling: best_rate(&group),
            real_per_hour: (1.0 - staying) * (golems * TICKS_PER_HOUR) as f64
                / (DAYS * DAY_TICKS) as f64,
            disturbs: disturbs.into_iter().collect(),
            staying,
            stays,
        }
    };
    groups(all)
        .into_iter()
        .filter(|group| group.iter().any(|villager| villager.summons))
        .map(farm)
        .collect()
}

/// The first condition of a summons that a villager fails.
pub fn why_no_golem(state: &State, villager: &Summoner) -> Option<Cause> {
    let (world, entities) = (&state.world, &state.entities);
    let general = |rule, text: &str| Some(Cause::general(rule, text.into()));
    if !villager.slept {
        general("sleep", "It has not lain in a bed within the last day.")
    } else if villager.notices_golem {
        general("golem", "It notices an iron golem within its range, walls or not.")
    } else if villager.scared_by.is_none() {
        let Some(&threat) = threats(entities, villager.row).first() else {
            return general(
                "scare",
                "Nothing scares it: no zombie is within 8 blocks, and no pillager within 15.",
            );
        };
        let at = line_of_sight(world, entities, [villager.row, threat]).err()??;
        let text = format!(
            "It does not see the {}: the {} at {at} is between their eyes.",
            entities.identities[threat].kind,
            block_words(world, at)
        );
        Some(Cause { rule: "sight", at: Some(at), block: Some(world.name_at(at).into()), text })
    } else if villager.agree < MUST_AGREE {
        general(
            "agree",
            &format!(
                "Only {} of the {} villagers within 10 blocks want a golem, and {MUST_AGREE} must.",
                villager.agree,
                villager.company.len()
            ),
        )
    } else if villager.cells.cells.is_empty() {
        general("room", "No column within 8 blocks has room for a golem.")
    } else {
        None
    }
}
