//! Checking a caller's numbers, so that none can make the engine panic or run without end.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Error, ErrorKind};
use crate::limits;
use crate::math::{BlockPos, Vec3};
use crate::world::{MAX_COORDINATE, check_position};

#[inline]
pub fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    if range.contains(&value) { Ok(value) } else { Err(out_of_range(what, value, range)) }
}

#[cold]
fn out_of_range<T: Display>(what: &str, value: T, range: RangeInclusive<T>) -> Error {
    let (least, most) = range.into_inner();
    Error::new(
        ErrorKind::OutOfRange,
        format!("{what} must be from {least} to {most}, and is {value}"),
    )
}

/// A cell in which a block can exist.
#[inline]
pub fn cell(at: [i32; 3]) -> Result<BlockPos, Error> {
    check_position(at.into()).map(|()| at.into()).map_err(Error::of)
}

/// A place where an entity can be.
#[inline]
pub fn point(at: [f64; 3]) -> Result<Vec3, Error> {
    let edge = MAX_COORDINATE.into();
    if at.iter().zip([edge, limits::ALTITUDE, edge]).all(|(value, limit)| value.abs() <= limit) {
        Ok(at.into())
    } else {
        Err(Error::new(
            ErrorKind::OutOfRange,
            format_args!("{} is no place in a world", Vec3::from(at)),
        ))
    }
}

/// A cell that an entity can be in, which may lie above or below all blocks.
#[inline]
pub fn entity_cell(at: [i32; 3]) -> Result<BlockPos, Error> {
    point(at.map(f64::from)).map(|_| at.into())
}
