//! A route that exists, but beyond the mob's range or budget: which of them, and how much would do.

use super::Cause;
use crate::path::{Path, Pathfinder, Query};
use crate::rules::Attributes;
use crate::trace::Ending;

/// What stands in for no limit. A flyer in the open has endless cells to try.
const LIFTED_RANGE: f32 = 16_384.0;
const LIFTED_BUDGET: u32 = 200_000;

pub fn lifted(attributes: &Attributes) -> Attributes {
    Attributes {
        range: LIFTED_RANGE,
        budget: LIFTED_BUDGET.max(attributes.max_pops() + 1),
        budget_multiplier: 1.0,
        ..*attributes
    }
}

/// For a search that fell `short`, although one with both limits lifted gets there.
pub fn explain(query: &Query, short: &Path, pathfinder: &mut Pathfinder) -> Vec<Cause> {
    let (own, mut path) = (query.search_mob.attributes, Path::default());
    // How many nodes it takes with this range, if it gets there.
    let mut pops_with = |range: f32| {
        let found =
            query.with_attributes(&Attributes { range, ..lifted(own) }).run(pathfinder, &mut path);
        (found.is_ok() && path.reached()).then_some(path.expanded)
    };
    let mob = own.kind.with_article();
    let budget = |pops: u32| {
        let multiplier = ((pops + 1) as f32 / own.budget.max(1) as f32 * 10.0).ceil() / 10.0;
        let text = format!(
            "A route exists, but finding it takes {pops} nodes, and {mob} gives up \
             after {}. A budget_multiplier of {multiplier} would do, or a more \
             direct way.",
            own.max_pops()
        );
        Cause::general("budget", text)
    };
    if let Some(pops) = pops_with(own.range) {
        return vec![budget(pops)];
    }
    let (mut too_little, mut enough) = (own.range as u32, LIFTED_RANGE as u32);
    while enough > too_little + 1 {
        // Doubling comes first, since the answer is nearly always small.
        let middle = (too_little + enough).div_euclid(2).min(2 * too_little + 1);
        *if pops_with(middle as f32).is_some() { &mut enough } else { &mut too_little } = middle;
    }
    let text = format!(
        "A route exists, but it is too long: {mob} looks {} blocks along a way. \
         A follow_range of {enough} would do, or a shorter way.",
        own.range
    );
    let mut causes = vec![Cause::general("range", text)];
    causes.extend(pops_with(enough as f32).filter(|&pops| pops > own.max_pops()).map(budget));
    if short.ending == Ending::OutOfBudget
        && query.search_mob.at.cell().manhattan(short.target) < own.range as u32
    {
        causes.reverse();
    }
    causes
}
