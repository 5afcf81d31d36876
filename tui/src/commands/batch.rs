//! `batch`: each request is turned into a command line, so the two cannot drift apart.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufWriter, Read};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches};
use mobstep_core::command::{Outcome, Output, avoid};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::unknown_name;
use crate::cli::Cli;

const REQUEST_BYTES: u64 = 64 << 20;
/// The text of one flag. Maps are not flags.
const FLAG_BYTES: usize = 1 << 20;
const MAX_KEYS: usize = 64;
const OPS: &[&str] = &[
    "claims",
    "melee",
    "golems",
    "releases",
    "drift",
    "spawnable",
    "path",
    "why",
    "reach",
    "diff",
    "mobs",
    "sweep",
    "run",
    "rates",
    "scen",
    "info",
    "show",
    "convert",
    "bench",
    "avoid",
];
const BOX_FLAGS: [&str; 4] = ["into", "box", "inside", "collect"];

type Request<'a> = BTreeMap<String, &'a RawValue>;

/// A batch writes nothing to standard error, which its caller may not be reading.
pub fn serve() -> Result<Outcome> {
    let mut stdout = BufWriter::new(io::stdout());
    let (mut input, mut line, mut parser) = (io::stdin().lock(), Vec::new(), Cli::command());
    loop {
        line.clear();
        if (&mut input).take(REQUEST_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(Outcome::Done);
        }
        let is_cut = line.len() as u64 == REQUEST_BYTES && !line.ends_with(b"\n");
        let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line);
        let request = if is_cut {
            input.skip_until(b'\n')?;
            Err(anyhow!("the request is longer than the limit of {} MiB", REQUEST_BYTES >> 20))
        } else if text.trim_ascii().is_empty() {
            continue;
        } else {
            serde_json::from_slice::<Request>(text).context("the request is not a JSON object")
        };
        let id = request.as_ref().ok().and_then(|request| request.get("id").copied());
        let mut reply = id.into_iter().fold(Output::json(&mut stdout), Output::with_id);
        if let Err(error) =
            request.and_then(|request| answer(request, text, &mut parser, &mut reply))
        {
            reply.report(json!({ "error": format!("{error:#}") }), "")?;
        }
    }
}

fn answer(
    mut request: Request,
    text: &[u8],
    parser: &mut clap::Command,
    reply: &mut Output,
) -> Result<Outcome> {
    request.remove("id");
    let op = request.remove("op").context("the request has no `op`")?;
    let op: String = serde_json::from_str(op.get()).context("`op` must be a string")?;
    ensure!(OPS.contains(&op.as_str()), unknown_name("op", &op, OPS.iter().copied()));
    if op == "avoid" {
        return Ok(avoid(text, reply)?);
    }
    let words = command_line(&op, request, parser)?;
    let matches = parser.try_get_matches_from_mut(words).map_err(|error| {
        let message = error.to_string();
        let first_paragraph = message.trim_start_matches("error: ").split("\n\n").next();
        anyhow!(
            first_paragraph.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
        )
    })?;
    super::execute(&Cli::from_arg_matches(&matches)?, reply)
}

fn command_line(op: &str, mut request: Request, parser: &clap::Command) -> Result<Vec<String>> {
    ensure!(request.len() <= MAX_KEYS, "the request has more than {MAX_KEYS} keys");
    let positional_keys: &[&str] = match op {
        "diff" => &["map", "a", "other", "b"],
        "scen" if request.contains_key("file") => &["file"],
        _ => &["map", "out"],
    };
    let mut positionals = vec!["--".to_owned()];
    for (key, value) in positional_keys.iter().filter_map(|&key| Some((key, request.remove(key)?)))
    {
        let is_object = value.get().starts_with('{');
        let word =
            if is_object { Ok(value.get().to_owned()) } else { serde_json::from_str(value.get()) };
        let word = word.map_err(|_| anyhow!("`{key}` must be a file name or a map object"))?;
        ensure!(word != "-", "in a batch, standard input holds the requests");
        positionals.push(word);
    }
    let flags = parser
        .find_subcommand(op)
        .into_iter()
        .chain([parser])
        .flat_map(clap::Command::get_arguments);
    let known: Vec<String> =
        flags.filter_map(|flag| Some(flag.get_long()?.replace('-', "_"))).collect();
    let mut words = vec!["mobstep".to_owned(), op.to_owned()];
    for (key, value) in request {
        let candidates = known.iter().map(String::as_str).chain(["map"]);
        ensure!(known.contains(&key), unknown_name("key", &key, candidates));
        ensure!(
            value.get().len() <= FLAG_BYTES,
            "`{key}` is longer than the limit of {} MiB",
            FLAG_BYTES >> 20
        );
        let flag = format!("--{}", key.replace('_', "-"));
        match serde_json::from_str(value.get()).with_context(|| format!("`{key}`"))? {
            Value::Null | Value::Bool(false) => {}
            Value::Bool(true) => words.push(flag),
            value => {
                let depth = if BOX_FLAGS.contains(&key.as_str()) { 2 } else { 1 };
                words.extend(
                    occurrences(&value, depth)
                        .iter()
                        .map(|value| format!("{flag}={}", word(value))),
                );
            }
        }
    }
    Ok([words, positionals].concat())
}

/// A value that nests deeper than one of its flag's does, or a list of strings, repeats the flag.
fn occurrences(value: &Value, depth: usize) -> &[Value] {
    let nesting = std::iter::successors(Some(value), |value| value.get(0)).count() - 1;
    match value {
        Value::Array(items) if nesting > depth || items.iter().all(Value::is_string) => items,
        _ => std::slice::from_ref(value),
    }
}

/// `[1, 2, 3]` is `1,2,3`, and a pair of those is `1,2,3:4,5,6`.
fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let separator = if items.iter().any(Value::is_array) { ":" } else { "," };
            items.iter().map(word).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}
