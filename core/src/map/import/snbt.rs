//! SNBT as the game's tests write it: spread over lines, which fastsnbt does not take.

use fastnbt::Value;

use super::Outcome;
use super::unpack::too_deep;
use crate::map::limits;

pub fn tree(text: &str) -> Outcome<Value> {
    let compact = compacted(text)?;
    fastsnbt::from_str(&compact).map_err(|error| {
        let message = error.to_string();
        let place = message
            .strip_prefix("invalid input at ")
            .and_then(|at| compact.get(at.parse().ok()?..));
        match place {
            Some(rest) => format!("its SNBT is corrupt where it reads `{rest:.40}`"),
            None => format!("its SNBT is corrupt: {message:.200}"),
        }
    })
}

/// Without the spaces between tokens, and with every key quoted, so that none is read as a number.
fn compacted(text: &str) -> Outcome<String> {
    let (mut depth, mut quote, mut escaped) = (0usize, None, false);
    let (mut compact, mut word) = (String::with_capacity(text.len()), String::new());
    for character in text.chars() {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (Some(_), '\\') => escaped = true,
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, _) if character.is_whitespace() => continue,
            (None, _) if character.is_alphanumeric() || "_-.+".contains(character) => {
                word.push(character);
                continue;
            }
            (None, ':') if !word.is_empty() => word = format!("\"{word}\""),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{' | '[') if depth == limits::NESTING => return Err(too_deep()),
            (None, '{' | '[') => depth += 1,
            (None, '}' | ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        compact.extend(word.drain(..).chain([character]));
    }
    if depth > 0 || quote.is_some() { Err("its SNBT is cut off".into()) } else { Ok(compact) }
}
