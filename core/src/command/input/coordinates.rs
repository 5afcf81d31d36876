//! Coordinates as people type them: `1,2,3`, `1 2 3`, `[1, 2, 3]`.

use crate::limits::ALTITUDE;
use crate::math::Vec3;
use crate::world::MAX_COORDINATE;
use crate::{Error, ErrorKind};

/// The three numbers, each with whether it was written as a whole number.
fn parse_triple(text: &str) -> Result<[(f64, bool); 3], Error> {
    let words = text.split([',', ' ', '[', ']', '(', ')']).filter(|word| !word.is_empty());
    let words: [&str; 3] = words
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| Error::new(ErrorKind::InvalidInput, "expected three numbers, X,Y,Z"))?;
    let limits = [MAX_COORDINATE.into(), ALTITUDE, MAX_COORDINATE.into()];
    let number = |index: usize| match (words[index].parse::<f64>(), limits[index]) {
        (Ok(value), limit) if value.abs() <= limit => {
            Ok((value, words[index].parse::<i64>().is_ok()))
        }
        (_, limit) => Err(Error::new(
            ErrorKind::OutOfRange,
            format!("`{}` is not a number from -{limit} to {limit}", words[index]),
        )),
    };
    Ok([number(0)?, number(1)?, number(2)?])
}

/// A block, as people type it: `1,2,3`, `1 2 3` or `[1, 2, 3]`. Decimals, as the game's debug screen shows them, mean
/// the block that they lie in.
///
/// # Errors
/// If the text is no such thing, or lies beyond any world.
pub fn parse_cell(text: &str) -> Result<[i32; 3], Error> {
    Ok(Vec3::from(parse_triple(text)?.map(|(value, _)| value)).cell().into())
}

/// An entity's feet. A whole x or z means the middle of that block.
///
/// # Errors
/// If the text is no such thing, or lies beyond any world.
pub fn parse_point(text: &str) -> Result<[f64; 3], Error> {
    let [x, y, z] = parse_triple(text)?;
    let centred = |(value, is_whole): (f64, bool)| if is_whole { value + 0.5 } else { value };
    Ok([centred(x), y.0, centred(z)])
}

/// Two corners, with a colon between them.
///
/// # Errors
/// If the text is no such thing, or lies beyond any world.
pub fn parse_box(text: &str) -> Result<[[i32; 3]; 2], Error> {
    let (a, b) = text
        .split_once(':')
        .ok_or_else(|| Error::new(ErrorKind::InvalidInput, "expected two corners, X,Y,Z:X,Y,Z"))?;
    Ok([parse_cell(a)?, parse_cell(b)?])
}
