//! A damaged file is either refused with a printable message, or loads and runs.

use std::fs;

use mobstep_core::testing::map::moving_ai::read_queries;
use mobstep_core::testing::map::{MapError, to_toml};
use mobstep_core::testing::math::Rng;
use mobstep_core::testing::sim::{Scenario, Scratch, State};

use crate::builds::load_world;
use crate::{load, samples, text};

const ROUNDS: u64 = 300;
const NASTY: [&[u8]; 14] = [
    b"-",
    b"99999999999",
    b"2147483647",
    b"1e308",
    b"nan",
    b"0",
    b"\x1b[2J",
    b"\xff\xff\xff\xff",
    b"\x7f\xff\xff\xff",
    b"\x00",
    b"[",
    b"'''",
    b"\n",
    "\u{e9}".as_bytes(),
];

fn mutated(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=rng.below(2) {
        let at = rng.below(bytes.len() as u32) as usize;
        let nasty = NASTY[rng.below(NASTY.len() as u32) as usize];
        let end = (at + nasty.len()).min(bytes.len());
        // Changing a digit is the likeliest way to a file that still loads.
        let digit = (at..bytes.len()).find(|&place| bytes[place].is_ascii_digit()).unwrap_or(at);
        match rng.below(8) {
            0 => bytes.truncate(at),
            1 => _ = bytes.drain(at..end),
            2 | 3 => _ = bytes.splice(at..end, nasty.iter().copied()),
            4 => _ = bytes.splice(digit..digit, nasty.iter().copied()),
            5 if digit < bytes.len() => bytes[digit] = b'0' + rng.below(10) as u8,
            _ => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.below(8)),
        }
    }
    bytes
}

/// Whether it was refused.
fn exercise(outcome: Result<Scenario, MapError>) -> bool {
    let scenario = match outcome {
        Ok(scenario) => scenario,
        Err(error) => {
            assert!(
                !error.to_string().contains(|c: char| c.is_control() && c != '\n'),
                "{error:?}"
            );
            return true;
        }
    };
    let mut scratch = Scratch::default();
    if let Ok(mut state) = State::new(&scenario, &mut scratch) {
        (0..3).for_each(|_| state.advance(&mut scratch));
    }
    load(to_toml(&scenario)).expect("what was read can be written, and read again");
    false
}

#[test]
fn no_damage_to_a_file_of_any_format_causes_a_panic() {
    let texts = [
        ("toml", include_str!("format-1.toml")),
        ("json", text::JSON),
        ("sketch", "Z..=.#\n.+D~.X\nP.....\n"),
        ("grid", text::GRID),
        ("snbt", samples::GAME_TEST),
    ];
    let texts = texts.map(|(format, text)| (format, text.as_bytes().to_vec(), false));
    let binaries =
        samples::binary_builds().into_iter().map(|(format, bytes)| (format, bytes, true));
    for (format, bytes, is_packed) in texts.into_iter().chain(binaries) {
        let refused = (0..ROUNDS).filter(|&seed| {
            let damaged = mutated(&bytes, &mut Rng::new(seed));
            exercise(load(if is_packed { samples::gzip(&damaged) } else { damaged }))
        });
        assert!((1..ROUNDS as usize).contains(&refused.count()), "{format}");
    }
}

#[test]
fn no_damage_to_a_scenario_causes_a_panic() {
    let read = |seed| {
        read_queries(
            "a.scen",
            &String::from_utf8_lossy(&mutated(text::QUERIES.as_bytes(), &mut Rng::new(seed))),
        )
    };
    assert!(
        (1..ROUNDS as usize).contains(&(0..ROUNDS).filter(|&seed| read(seed).is_err()).count())
    );
}

#[test]
fn no_damage_to_a_region_file_causes_a_panic() {
    for scheme in [2, 3, 4] {
        let folder = tempfile::tempdir().unwrap();
        samples::write_world(folder.path(), scheme, 3465);
        let path = folder.path().join("region/r.0.0.mca");
        let whole = fs::read(&path).unwrap();
        let refused = (0..ROUNDS / 3).filter(|&seed| {
            // Most of the file is padding, so the damage is aimed at the chunk or at its place in the header.
            let part = if seed % 5 == 0 { 0..4 } else { 8192..8192 + 300 };
            let mut bytes = whole.clone();
            bytes.splice(part.clone(), mutated(&whole[part], &mut Rng::new(seed)));
            fs::write(&path, bytes).unwrap();
            exercise(load_world(folder.path(), [5, 5, 5]))
        });
        assert!(refused.count() > 0);
    }
}
