//! The costs that bent a path, found by searching again without them.

use super::Cause;
use super::words::block_words;
use crate::path::{Path, PathNode, PathTypeReader, Pathfinder, Profile, Query, blame};
use crate::rules::PathType;

pub fn explain(query: &Query, path: &Path, pathfinder: &mut Pathfinder) -> Vec<Cause> {
    let (world, profile) = (query.world, Profile::of(query.world, &query.search_mob));
    let reader = PathTypeReader { world, profile: &profile };
    let mut without_costs = *query.search_mob.attributes;
    for kind in PathType::ALL {
        without_costs.costs[kind] = without_costs.costs[kind].min(0.0);
    }
    let mut direct = Path::default();
    // The same mob has just searched, so this search runs too.
    _ = query.with_attributes(&without_costs).run(pathfinder, &mut direct);
    let avoided = direct.nodes.iter().filter(|node| !path.cells().any(|cell| cell == node.at));
    let mut causes = Vec::new();
    for (verb, nodes) in [
        ("keeps clear of", avoided.collect::<Vec<_>>()),
        ("pays for", path.nodes.iter().skip(1).collect()),
    ] {
        let typed =
            nodes.into_iter().map(|node| PathNode { kind: reader.node_type(node.at), ..*node });
        let mut costly: Vec<PathNode> =
            typed.filter(|node| profile.costs[node.kind] > 0.0).collect();
        costly.sort_by_key(|node| node.kind);
        for same in costly.chunk_by(|a, b| a.kind == b.kind) {
            let (PathNode { at, kind }, count) = (same[0], same.len());
            let block = blame(&reader, at, kind);
            let text = format!(
                "It {verb} {} ({}, {} a block) in {count} {}, because of the {} at {block}.",
                kind.words(),
                world.rules().type_name(kind),
                profile.costs[kind],
                if count == 1 { "place" } else { "places" },
                block_words(world, block),
            );
            causes.push(Cause {
                rule: "cost",
                at: Some(block),
                block: Some(world.name_at(block).to_owned()),
                text,
            });
        }
    }
    causes
}
