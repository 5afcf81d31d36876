//! The amphibious evaluator: a walker that also moves straight up and down in water.

use super::*;
use crate::rules::Evaluator;

pub struct Amphibian {
    walker: Walker,
    is_frog: bool,
}

impl Amphibian {
    pub fn new<O>(context: &Context<O>) -> Self {
        let walker = Walker { amphibious: true, ..Walker::new(context) };
        Amphibian { walker, is_frog: context.cache.profile.evaluator == Evaluator::Frog }
    }
}

impl Evaluate for Amphibian {
    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId {
        if !context.search_mob.in_water {
            return self.walker.start(context);
        }
        let lift = if self.is_frog { frog::START_LIFT } else { swim::START_LIFT };
        context.typed_start(context.search_mob.body().min.raised(lift).cell())
    }

    fn expand<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        current: NodeFacts,
        listed: &mut Neighbours<N::Id>,
    ) {
        let origin = self.walker.origin(context, current);
        self.walker.expand_level(context, &origin, listed);
        let ways = [
            (origin.at.above(), (origin.allowance - 1).max(0)),
            (origin.at.below(), origin.allowance),
        ];
        let found = ways.map(|(at, allowance)| {
            self.walker.candidate(context, &origin, at, allowance, BlockPos::ZERO)
        });
        for ((toward, _), found) in ways.into_iter().zip(found) {
            let through_trapdoor = origin.kind == PathType::Trapdoor && toward.y < origin.at.y;
            match found.filter(|&id| context.nodes.facts(id).kind == PathType::Water) {
                Some(_) if through_trapdoor => {
                    context.refuse(toward, |_| Refusal::Impassable {
                        kind: origin.kind,
                        block: origin.at,
                    });
                }
                Some(id)
                    if origin.admits(context.nodes.facts(id))
                        && !context.nodes.facts(id).is_closed =>
                {
                    listed.push(id);
                }
                Some(_) => context.refuse(toward, |_| Refusal::Closed),
                None => context.refuse(toward, |_| Refusal::Dry),
            }
        }
        if self.is_frog {
            frog::penalise_deep_water(context, listed);
        }
    }
}
