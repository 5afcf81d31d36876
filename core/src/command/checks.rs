//! Checking a command's numbers and places.

use std::fmt::Display;

use anyhow::{Result, ensure};

use crate::api::checks::entity_cell;
use crate::math::{BlockBox, BlockPos};
use crate::{Error, ErrorKind};

pub fn at_most<T: PartialOrd + Display>(flag: &str, value: Option<T>, limit: T) -> Result<()> {
    ensure!(
        value.is_none_or(|value| value <= limit),
        Error::new(ErrorKind::OutOfRange, format!("{flag} is above the limit of {limit}"))
    );
    Ok(())
}

pub fn above_zero<T: PartialOrd + Display + Default>(
    flag: &str,
    value: Option<T>,
    limit: T,
) -> Result<()> {
    ensure!(
        value.is_none_or(|value| value > T::default() && value <= limit),
        Error::new(
            ErrorKind::OutOfRange,
            format!("{flag} must be a number above 0, up to the limit of {limit}")
        )
    );
    Ok(())
}

pub fn cells([a, b]: [[i32; 3]; 2]) -> Result<BlockBox> {
    Ok(BlockBox::between(entity_cell(a)?, entity_cell(b)?))
}

pub fn each_cell(cells: &[[i32; 3]]) -> Result<Vec<BlockPos>, Error> {
    cells.iter().map(|&cell| entity_cell(cell)).collect()
}
