//! Why a mob does not get to its goal, and what became of one block in its search.

use super::blame::Explored;
use super::{costs, limits, words};
use crate::math::BlockPos;
use crate::path::{Path, Pathfinder, Query};
use crate::trace::{Listener, Refusal, SearchEvent, TraceEvent, Verdict};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Cause {
    pub rule: &'static str,
    /// The block to blame, and its bare name.
    pub at: Option<BlockPos>,
    pub block: Option<String>,
    pub text: String,
}

impl Cause {
    pub(super) fn general(rule: &'static str, text: String) -> Self {
        Cause { rule, at: None, block: None, text }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Why {
    pub reached: bool,
    /// The likeliest cause; `None` if the goal is reached.
    pub cause: Option<Cause>,
    /// Further causes; or, for a goal that is reached, the costs that bent the path.
    pub others: Vec<Cause>,
}

pub fn why(query: &Query, pathfinder: &mut Pathfinder) -> Why {
    let mut path = Path::default();
    let mut causes = match query.run(pathfinder, &mut path) {
        Err(why) => {
            vec![Cause::general(
                "cannot-start",
                words::declined(why, query.search_mob.attributes.kind),
            )]
        }
        Ok(()) if path.reached() => {
            return Why {
                reached: true,
                cause: None,
                others: costs::explain(query, &path, pathfinder),
            };
        }
        Ok(()) => {
            let lifted = limits::lifted(query.search_mob.attributes);
            let (explored, unlimited) = Explored::of(&query.with_attributes(&lifted), pathfinder);
            if unlimited.reached() {
                limits::explain(query, &path, pathfinder)
            } else {
                explored.likeliest_causes(query)
            }
        }
    }
    .into_iter();
    let nothing_left =
        || Cause::general("impassable", "The search ran out of places to try.".into());
    Why {
        reached: false,
        cause: Some(causes.next().unwrap_or_else(nothing_left)),
        others: causes.collect(),
    }
}

/// What a search made of one block.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct NodeOutcome {
    /// `unseen`, `refused`, `queued` or `expanded`.
    pub state: &'static str,
    /// The cost of the best way to it.
    pub cost: Option<f32>,
    pub text: String,
}

pub fn node_outcome(query: &Query, cell: BlockPos, pathfinder: &mut Pathfinder) -> NodeOutcome {
    let outcome = |state, cost, text| NodeOutcome { state, cost, text };
    let mut known = outcome("unseen", None, format!("The search never looked at {cell}."));
    let mut pops = 0;
    let mut listen = |event| match event {
        TraceEvent::Search(SearchEvent::Popped(node)) => {
            pops += 1;
            if node.at == cell {
                let text = format!(
                    "{cell} was expansion {pops}, reached at a cost of {:.2}, of which {} is for {}.",
                    node.g,
                    node.malus,
                    node.kind.words()
                );
                known = outcome("expanded", Some(node.g), text);
            }
        }
        TraceEvent::Search(SearchEvent::Relaxed { node, tentative_g, verdict })
            if node.at == cell =>
        {
            match verdict {
                Verdict::Queued | Verdict::Improved => {
                    known = outcome(
                        "queued",
                        Some(tentative_g),
                        format!(
                            "{cell} was queued at a cost of {tentative_g:.2}, but the search ended before its turn."
                        ),
                    );
                }
                Verdict::TooFar if known.cost.is_none() => {
                    known = outcome(
                        "refused",
                        None,
                        format!(
                            "{cell} was refused: a walk of {:.1} is beyond the range.",
                            node.walked
                        ),
                    );
                }
                _ => {}
            }
        }
        // Any other refusal says more than that a corner was in the way.
        TraceEvent::Search(SearchEvent::Refused { toward, why })
            if toward == cell
                && known.cost.is_none()
                && why != Refusal::Closed
                && (known.state == "unseen" || !matches!(why, Refusal::Diagonal { .. })) =>
        {
            known = outcome(
                "refused",
                None,
                format!("{cell} was refused. {}", words::cause(query, toward, why).text),
            );
        }
        _ => {}
    };
    // A search that does not run looks at nothing.
    _ = query.run_observed(pathfinder, &mut Path::default(), &mut Listener(&mut listen));
    known
}
