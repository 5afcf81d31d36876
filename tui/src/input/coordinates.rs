//! Coordinates as people type them: `1,2,3`, `1 2 3`, `[1, 2, 3]`.

use std::ffi::OsString;

use mobstep_core::internals::limits::ALTITUDE;
use mobstep_core::internals::math::{BlockBox, BlockPos, Vec3};
use mobstep_core::internals::world::MAX_COORDINATE;

/// The three numbers, each with whether it was written as a whole number.
fn parse_triple(text: &str) -> Result<[(f64, bool); 3], String> {
    let words = text.split([',', ' ', '[', ']', '(', ')']).filter(|word| !word.is_empty());
    let words: [&str; 3] =
        words.collect::<Vec<_>>().try_into().map_err(|_| "expected three numbers, X,Y,Z")?;
    let limits = [MAX_COORDINATE.into(), ALTITUDE, MAX_COORDINATE.into()];
    let number = |index: usize| match (words[index].parse::<f64>(), limits[index]) {
        (Ok(value), limit) if value.abs() <= limit => {
            Ok((value, words[index].parse::<i64>().is_ok()))
        }
        (_, limit) => Err(format!("`{}` is not a number from -{limit} to {limit}", words[index])),
    };
    Ok([number(0)?, number(1)?, number(2)?])
}

/// A block. Decimals, as the game's debug screen shows them, mean the block that they lie in.
pub fn parse_cell(text: &str) -> Result<BlockPos, String> {
    Ok(Vec3::from(parse_triple(text)?.map(|(value, _)| value)).cell())
}

/// An entity's feet. A whole x or z means the middle of that block.
pub fn parse_point(text: &str) -> Result<Vec3, String> {
    let [x, y, z] = parse_triple(text)?;
    let centred = |(value, is_whole): (f64, bool)| if is_whole { value + 0.5 } else { value };
    Ok(Vec3::new(centred(x), y.0, centred(z)))
}

pub fn parse_box(text: &str) -> Result<BlockBox, String> {
    let (a, b) = text.split_once(':').ok_or("expected two corners, X,Y,Z:X,Y,Z")?;
    Ok(BlockBox::between(parse_cell(a)?, parse_cell(b)?))
}

/// Puts together again what the shell made of an unquoted `1, 2, 3`.
pub fn rejoin_coordinates(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_numeric = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-.,:".contains(c));
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        let continues = |last: &&mut OsString| {
            let (last, next) = (last.to_string_lossy(), word.to_string_lossy());
            is_numeric(&next) && (last.ends_with([',', ':']) || next.starts_with([',', ':']))
        };
        match joined.last_mut().filter(continues) {
            Some(last) => last.push(word),
            None => joined.push(word),
        }
    }
    joined
}
