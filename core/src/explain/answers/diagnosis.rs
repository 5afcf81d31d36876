//! The whole answer to "why?": the search, the walk, and a fix that has been tried.

use super::changes::{Changes, MAX_CHANGES};
use super::fix::{Fix, FixFinder};
use super::lone_mob::LoneMob;
use super::walk::{Walk, walk};
use crate::explain::blame::Explored;
use crate::explain::why::{Cause, Why, why};
use crate::explain::words::block_words;
use crate::math::BlockPos;
use crate::path::{Path, Query};
use crate::rules::StateId;
use crate::sim::Scratch;
use crate::world::World;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct BlockChange {
    pub at: BlockPos,
    pub block: String,
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub state: StateId,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Diagnosis {
    #[cfg_attr(feature = "parsers", serde(flatten))]
    pub why: Why,
    pub walk: Walk,
    /// Empty if none is needed or found.
    pub fix: Vec<BlockChange>,
    /// The walk once the fix is made.
    pub fixed_walk: Option<Walk>,
    /// Where `fix` mends only the search, a larger one that mends the walk too.
    pub full_fix: Vec<BlockChange>,
    /// What to do, in sentences.
    pub advice: Vec<String>,
}

fn listed(world: &World, fix: Option<&Fix>) -> Vec<BlockChange> {
    let changes = fix.into_iter().flat_map(|fix| &fix.changes.0);
    changes
        .map(|&(at, state)| BlockChange { at, block: world.text(state).to_string(), state })
        .collect()
}

/// `None` if the mob is no longer in the world.
pub fn diagnose(mut lone: LoneMob, scratch: &mut Scratch) -> Option<Diagnosis> {
    lone.land(scratch);
    let (query, world, mut path) = (lone.query()?, &lone.state.world, Path::default());
    let (mut why, walk) = (why(&query, &mut scratch.tick.pathfinder), walk(&lone, scratch));
    let can_search = query.run(&mut scratch.tick.pathfinder, &mut path).is_ok();
    if lone.order.site().is_some() && walk.arrives {
        why = Why { reached: true, cause: None, others: Vec::new() };
    }
    let mut finder = FixFinder::new(&lone, &query, scratch);
    let fix = match why.reached {
        _ if !can_search => None,
        false => finder.for_search(&query),
        true if walk.arrives || walk.is_past_fixing() => None,
        true => finder.for_body(&Fix {
            changes: Changes::default(),
            path: path.clone(),
            walk: walk.clone(),
        }),
    };
    let full_fix =
        fix.as_ref().filter(|fix| !fix.walk.arrives).and_then(|fix| finder.for_body(fix));
    let mut advice = Vec::new();
    if let Some(fix) = &fix {
        let sequel = if fix.walk.arrives {
            "Tried:"
        } else {
            "Tried: its search then reaches the goal, but its body does not."
        };
        advice.push(format!("Fix: {}. {sequel} {}", fix.changes.in_words(world), fix.walk.text));
        if !why.reached {
            blame_what_the_fix_removes(&mut why, &query, fix, scratch);
        }
    } else if can_search && !walk.arrives && !walk.is_past_fixing() {
        let miss = path.cells().last().zip(path.distance()).filter(|_| !why.reached);
        let miss = miss.map(|(end, distance)| {
            format!(" The nearest miss is {end}, {distance} from the goal.")
        });
        advice.push(format!(
            "No fix of up to {MAX_CHANGES} blocks was found.{}",
            miss.unwrap_or_default()
        ));
    }
    advice.extend(
        full_fix.iter().map(|fix| {
            format!("Full fix: {}. Tried: {}", fix.changes.in_words(world), fix.walk.text)
        }),
    );
    // For a villager's site, the walk is the answer.
    if lone.order.site().is_some() && why.reached && !walk.arrives {
        let cause = Cause {
            rule: walk.rule,
            at: walk.block_at,
            block: walk.block.clone(),
            text: walk.text.clone(),
        };
        why = Why { reached: false, cause: Some(cause), others: Vec::new() };
    }
    let (changes, full_fix) = (listed(world, fix.as_ref()), listed(world, full_fix.as_ref()));
    Some(Diagnosis {
        why,
        walk,
        fix: changes,
        fixed_walk: fix.map(|fix| fix.walk),
        full_fix,
        advice,
    })
}

fn blame_what_the_fix_removes(why: &mut Why, query: &Query, fix: &Fix, scratch: &mut Scratch) {
    let (world, Some(likeliest)) = (query.world, why.cause.take()) else { return };
    let cells = Vec::from_iter(fix.changes.0.iter().map(|change| change.0));
    // Of several changes, the one that the mob comes to first.
    let place_on_path = |cell: &&BlockPos| {
        fix.path
            .cells()
            .enumerate()
            .min_by_key(|(_, node)| node.manhattan(**cell))
            .map(|pair| pair.0)
    };
    let Some(&first) = cells.iter().min_by_key(place_on_path) else { return };
    let is_near = |most: u32| {
        likeliest.at.is_some_and(|at| cells.iter().any(|cell| cell.manhattan(at) <= most))
    };
    let blamed = |rule, text| Cause {
        rule,
        at: Some(first),
        block: Some(world.name_at(first).to_owned()),
        text,
    };
    let mob = query.search_mob.attributes.kind.with_article();
    let cause = match likeliest.rule {
        "range" | "budget" if world.block(first).is_air() => likeliest.clone(),
        rule @ ("range" | "budget") => blamed(
            rule,
            format!(
                "The {} at {first} spoils the short way. {}",
                block_words(world, first),
                likeliest.text
            ),
        ),
        "diagonal" if is_near(3) && likeliest.block.as_deref() == Some(world.name_at(first)) => {
            likeliest.clone()
        }
        _ if is_near(0) => likeliest.clone(),
        _ if world.block(first).is_air() => {
            let step = fix.path.cells().position(|node| node == first.above());
            match step.and_then(|index| Some(fix.path.nodes[index.checked_sub(1)?].at)) {
                Some(before) if before.y <= first.y => blamed(
                    "jump",
                    format!(
                        "The way on is too high from {before}: {mob} climbs one block at a time."
                    ),
                ),
                _ if likeliest.rule == "drop" && is_near(3) => likeliest.clone(),
                _ => blamed(
                    "drop",
                    format!(
                        "There is no floor at {first}, and {mob} plans no leap and no deep drop."
                    ),
                ),
            }
        }
        _ => {
            let explored = Explored::of(query, &mut scratch.tick.pathfinder).0;
            explored.cause_at(query, first).unwrap_or_else(|| {
                blamed(
                    "impassable",
                    format!("The {} at {first} is in its way.", block_words(world, first)),
                )
            })
        }
    };
    why.others.retain(|other| other.at != cause.at && other.rule != cause.rule);
    why.cause = Some(cause);
}
