//! The recorded cases of `cases/recorded`. `docs/exactness.md` says where they come from.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;
use mobstep_core::testing::map::{LoadOptions, load_json};
use mobstep_core::testing::path::{self, Pathfinder};
use mobstep_core::testing::rules::Evaluator;
use mobstep_core::testing::sim::State;
use serde_json::{Value, json};

use crate::{mobstep, printed};

const FOLDER: &str = "../cases/recorded";

/// The first place where a reply lacks something that is expected. It may have more keys.
fn difference(expected: &Value, reply: &Value, tolerance: f64) -> Option<String> {
    match (expected, reply) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(key, field)| {
            Some(format!(".{key}{}", difference(field, &reply[key], tolerance)?))
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            let mut pairs = items.iter().zip(others).enumerate();
            pairs.find_map(|(index, (item, other))| {
                Some(format!("[{index}]{}", difference(item, other, tolerance)?))
            })
        }
        (Value::Number(a), Value::Number(b))
            if (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= tolerance =>
        {
            None
        }
        _ => (expected != reply).then(|| {
            format!(": expected {:.200}, got {:.200}", expected.to_string(), reply.to_string())
        }),
    }
}

/// The cases of each family whose name passes a test.
fn cases(is_wanted: impl Fn(&str) -> bool) -> Vec<Value> {
    let mut names = Vec::from_iter(
        fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()),
    );
    names.retain(|name| is_wanted(name));
    names.sort();
    let read = |name: &String| {
        read_to_string(GzDecoder::new(File::open(Path::new(FOLDER).join(name)).unwrap())).unwrap()
    };
    let text = String::from_iter(names.iter().map(read));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn disagreement(case: &Value, expected: &Value, reply: &Value) -> Option<String> {
    Some(format!(
        "{}{}",
        case["id"],
        difference(expected, reply, case["tolerance"].as_f64().unwrap())?
    ))
}

fn assert_batch_agrees(cases: &[Value]) {
    let requests = String::from_iter(cases.iter().map(|case| case["request"].to_string() + "\n"));
    let replies = printed(mobstep("batch").current_dir(FOLDER).write_stdin(requests), 0);
    assert!(cases.len() > 100 && replies.lines().count() == cases.len());
    let check = |(case, reply): (&Value, &str)| {
        disagreement(case, &case["expect"], &serde_json::from_str(reply).unwrap())
    };
    assert_eq!(Vec::from_iter(cases.iter().zip(replies.lines()).filter_map(check)), [""; 0]);
}

#[test]
fn every_path_case_agrees() {
    assert_batch_agrees(&cases(|name| name.starts_with("path-")));
}

#[test]
fn every_run_case_agrees() {
    assert_batch_agrees(&cases(|name| name.starts_with("run-")));
}

#[test]
fn every_other_case_agrees() {
    assert_batch_agrees(&cases(|name| !name.starts_with("path-") && !name.starts_with("run-")));
}

/// A case asks for a trace, which only the exact search gives. The fast search needs a warm cache, so
/// here each search is run three times over, unobserved.
#[test]
fn the_fast_search_agrees_with_every_path_case() {
    let (mut pathfinder, mut path) = (Pathfinder::default(), path::Path::default());
    let (mut disagreements, mut walked) = (Vec::new(), 0);
    for case in cases(|name| name.starts_with("path-")) {
        let map = load_json(
            "case",
            &case["request"]["map"].to_string(),
            Path::new(""),
            LoadOptions::default(),
        )
        .unwrap();
        let state = State::placed(&map.scenario).unwrap();
        let queries = Vec::from_iter(state.rows_with_orders().filter_map(|row| state.query(row)));
        assert_eq!(queries.len(), case["expect"]["paths"].as_array().unwrap().len());
        for (query, expected) in queries.iter().zip(case["expect"]["paths"].as_array().unwrap()) {
            let mut expected = expected.clone();
            expected.as_object_mut().unwrap().remove("pops");
            for _ in 0..3 {
                _ = query.run(&mut pathfinder, &mut path);
                let types = Vec::from_iter(
                    path.nodes.iter().map(|node| state.world.rules().type_name(node.kind)),
                );
                let reply = json!({ "nodes": Vec::from_iter(path.cells()), "types": types, "reached": path.reached(), "target": path.target, "distance": path.distance(), "expanded": path.expanded });
                disagreements.extend(disagreement(&case, &expected, &reply));
            }
            if query.search_mob.attributes.evaluator == Evaluator::Walk {
                walked += u64::from(path.expanded);
            }
        }
    }
    assert_eq!(disagreements, [""; 0]);
    // Two of the three rounds are warm.
    assert!(pathfinder.fast_expansions > walked, "{} of 3 x {walked}", pathfinder.fast_expansions);
}
