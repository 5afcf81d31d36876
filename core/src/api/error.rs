//! The one error type.

use std::fmt::Display;

/// Something was asked that cannot be done. Its text names the cause, and for a file the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
}

impl Error {
    pub(super) fn new(cause: impl Display) -> Self {
        Error { message: cause.to_string() }
    }
}
