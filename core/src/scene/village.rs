//! The questions about villagers, as findings. Each takes the map as it is before tick 1.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Findings, Tone};
use crate::command::village::claims::{Report as ClaimsReport, verdict_in_words};
use crate::command::village::golems::{Report as GolemsReport, stay_mark};
use crate::command::village::melee::Report as MeleeReport;
use crate::explain::{Cause, GolemFate, USUAL_NIGHT, cells_in_sight, machinery};
use crate::math::BlockPos;
use crate::sim::{Scenario, Scratch, State};
use crate::text::{counted, seconds};
use crate::trace::EntityId;
use crate::village::{SiteVerdict, scare_range};

fn cell_of(state: &State, id: EntityId) -> BlockPos {
    state.entities.row_of(id).map(|row| state.entities.bodies[row].at.cell()).unwrap_or_default()
}

pub fn claims(scenario: &Scenario, state: &State, scratch: &mut Scratch) -> Findings {
    const SITES: [(char, &str, Tone); 3] = [
        ('b', "its bed", Tone::Good),
        ('j', "its job", Tone::Notable),
        ('m', "its bell", Tone::Neutral),
    ];
    let report = ClaimsReport::new(scenario, state, scratch);
    let (mut found, mut passed_over) = (Findings::saying(&report), BTreeMap::<_, Vec<_>>::new());
    for villager in &report.claims {
        let (at, own) = (cell_of(state, villager.claims.entity), &villager.claims);
        let (sign, tone) = if own.bed.takes.is_some() {
            (('V', "has a bed"), Tone::Good)
        } else {
            (('!', "has no bed"), Tone::Bad)
        };
        found.mark(at, sign, tone, villager.lines.join(" "));
        for ((_, claim), (letter, meaning, tone)) in own.by_class().into_iter().zip(SITES) {
            if let Some(site) = claim.takes {
                found.join(at, site, tone, "its claim");
                found.mark(
                    site,
                    (letter, meaning),
                    tone,
                    format!(
                        "Villager {} at {at} takes the {} at {site}.",
                        own.entity,
                        state.world.name_at(site)
                    ),
                );
            }
            for site in claim.sites.iter().filter(|site| site.verdict != SiteVerdict::Far) {
                passed_over.entry(site.at).or_default().push(format!(
                    "To villager {} it is {}.",
                    own.entity,
                    verdict_in_words(site.verdict)
                ));
            }
        }
    }
    found.marks.iter().for_each(|mark| _ = passed_over.remove(&mark.at));
    for (at, verdicts) in passed_over {
        found.mark(
            at,
            ('○', "not taken"),
            Tone::Neutral,
            format!("Nobody takes the {} at {at}. {}", state.world.name_at(at), verdicts.join(" ")),
        );
    }
    found
}

pub fn golems(scenario: &Scenario, state: &State, scratch: &mut Scratch) -> Findings {
    let report = GolemsReport::new(scenario, state, USUAL_NIGHT, scratch);
    let mut found = Findings::saying(&report);
    found.lines.extend(
        machinery(scenario).map(|names| format!("These act in the game, and not here: {names}.")),
    );
    let mut stays = Vec::from_iter(report.farms.iter().flat_map(|farm| &farm.stays));
    stays.sort_by_key(|stay| (stay.fate == GolemFate::Leaves, std::cmp::Reverse(stay.ticks)));
    for stay in stays {
        let (tone, fate) = match stay.fate {
            GolemFate::Leaves => {
                (Tone::Good, format!("is out of the villagers' range in {} s", seconds(stay.ticks)))
            }
            GolemFate::Trapped => (
                Tone::Bad,
                "is trapped: its fluid never gets it out of range, and so the farm stops".into(),
            ),
            GolemFate::Outside => (
                Tone::Bad,
                "stands outside the farm, where nothing moves it, and so the farm stops".into(),
            ),
        };
        found.mark(
            stay.at,
            stay_mark(stay),
            tone,
            format!("A golem that appears at {} {fate}.", stay.at),
        );
    }
    for villager in &report.villagers {
        let (at, summoner) = (cell_of(state, villager.summoner.entity), &villager.summoner);
        let (sign, tone) = if summoner.summons {
            (('V', "summons"), Tone::Good)
        } else {
            (('!', "does not summon"), Tone::Notable)
        };
        found.mark(at, sign, tone, villager.to_string());
        summoner.scared_by.inspect(|&threat| {
            found.join(at, cell_of(state, threat), Tone::Notable, "sees its scare");
        });
        if let Some(Cause { at: Some(block), text, .. }) = &villager.cause {
            found.mark(*block, ('×', "cuts its sight"), Tone::Bad, text);
        }
    }
    found
}

pub fn melee(scenario: &Scenario, state: &State, is_proof: bool) -> Result<Findings> {
    let report = MeleeReport::new(scenario, state, is_proof.then_some(&[]))?;
    let mut found = Findings::saying(&report);
    for breach in report.breaches.iter().flatten() {
        found.walk(&breach.way_in, "the way in");
        found.mark(
            breach.zombie_at.cell(),
            ('!', "a zombie strikes from here"),
            Tone::Bad,
            report.breach_in_words(breach),
        );
    }
    for blow in report.melee.iter().filter(|blow| blow.in_reach && !is_proof) {
        match blow.hidden_by {
            None => found.mark(
                cell_of(state, blow.victim),
                ('!', "is struck"),
                Tone::Bad,
                report.blow_in_words(blow),
            ),
            Some(block) => {
                found.mark(block, ('×', "cuts its sight"), Tone::Good, report.blow_in_words(blow));
            }
        }
    }
    Ok(found)
}

/// Where a mob, as it now stands, would see a villager.
pub fn sight(state: &State, row: usize, name: &str) -> Findings {
    const MAX_RANGE: f32 = 40.0;
    let range = state.entities.attributes[row].map_or(0.0, |mob| mob.follow_range.min(MAX_RANGE));
    let (cells, middle) =
        (cells_in_sight(state, row, range as i32), state.entities.bodies[row].at.cell());
    let mut found = Findings::saying(format_args!(
        "Within {range} blocks, {name} sees a villager in {}. w says what hides the cursor's.",
        counted(cells.len(), "cell")
    ));
    let scare = scare_range(state.entities.identities[row].kind).unwrap_or(-1.0);
    for cell in cells {
        let (sign, tone) = if (cell - middle).corner().length() <= scare {
            (('•', "seen, and scared"), Tone::Bad)
        } else {
            (('·', "seen"), Tone::Notable)
        };
        found.mark(
            cell,
            sign,
            tone,
            format!("From {middle}, {name} sees a villager that stands at {cell}."),
        );
    }
    found
}
