//! A sample of the recorded cases of every family. `docs/exactness.md` says where they come from.

use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::Value;

use crate::replies;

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

#[test]
fn every_recorded_case_agrees() {
    let text =
        read_to_string(GzDecoder::new(&include_bytes!("../data/cases.jsonl.gz")[..])).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let replies =
        replies(cases.iter().map(|case| case["request"].to_string() + "\n").collect::<String>());
    assert!(cases.len() > 150 && replies.len() == cases.len());
    let check = |(case, reply): (&Value, &Value)| {
        Some(format!(
            "{}{}",
            case["id"],
            difference(&case["expect"], reply, case["tolerance"].as_f64().unwrap())?
        ))
    };
    assert_eq!(Vec::from_iter(cases.iter().zip(&replies).filter_map(check)), [""; 0]);
}
