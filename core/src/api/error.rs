//! The one error type.

use std::fmt::{self, Display};

use crate::rules::{StateError, UnknownName};
use crate::sim::SetupError;
use crate::world::WorldError;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be opened, read or written.
    Io,
    /// The reader of an output has gone, as when it is piped into `head`.
    BrokenPipe,
    /// A file's content is wrong. [`Error::line`] says where, if it is text.
    InvalidFile,
    /// No release, block, property, kind or path type has that name or number.
    UnknownName,
    /// An argument is malformed, or does not fit the others.
    InvalidInput,
    /// A position or a number is beyond its range, or the work is beyond a limit.
    OutOfRange,
    /// The entity is not there, or is not of the sort that the call needs.
    NoSuchEntity,
    /// The caller's flag was raised.
    Cancelled,
}

/// Something was asked that cannot be done. Its text names the cause, and for a file the line.
///
/// ```
/// # #[cfg(feature = "parsers")] {
/// use mobstep_core::{ErrorKind, Map};
///
/// let error = Map::parse("title = 'pen'\nseed = 'one'").unwrap_err();
/// assert_eq!((error.kind(), error.line(), error.column()), (ErrorKind::InvalidFile, Some(2), Some(8)));
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Error { kind, message: cause.to_string(), file: None, line: None, column: None }
    }

    pub(crate) fn of(cause: impl Classify) -> Self {
        Error::new(cause.kind(), cause)
    }

    #[cfg(feature = "parsers")]
    pub(crate) fn in_file(error: crate::map::MapError) -> Self {
        let kind = if error.is_io { ErrorKind::Io } else { ErrorKind::InvalidFile };
        Error {
            kind,
            message: error.to_string(),
            file: Some(error.file),
            line: error.line,
            column: error.column,
        }
    }

    #[cfg(feature = "commands")]
    pub(crate) fn of_io(error: &std::io::Error) -> Self {
        let is_closed = error.kind() == std::io::ErrorKind::BrokenPipe;
        Error::new(if is_closed { ErrorKind::BrokenPipe } else { ErrorKind::Io }, error)
    }

    #[cfg(feature = "commands")]
    pub(crate) fn saying(self, message: String) -> Self {
        Error { message, ..self }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be the `base` of the one that was asked for.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line in that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

/// The crate's own errors. `From` would make their types part of the public interface.
pub(crate) trait Classify: Display {
    fn kind(&self) -> ErrorKind;
}

impl Classify for UnknownName {
    fn kind(&self) -> ErrorKind {
        ErrorKind::UnknownName
    }
}

impl Classify for WorldError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::OutOfRange
    }
}

impl Classify for StateError {
    fn kind(&self) -> ErrorKind {
        match self {
            StateError::Malformed(_) | StateError::Repeated(_) => ErrorKind::InvalidInput,
            StateError::NoProperties { .. } | StateError::Unknown(_) => ErrorKind::UnknownName,
        }
    }
}

impl Classify for SetupError {
    fn kind(&self) -> ErrorKind {
        match self {
            SetupError::Name(_) => ErrorKind::UnknownName,
            SetupError::World(_) | SetupError::TooMuch { .. } | SetupError::LateEdit(_) => {
                ErrorKind::OutOfRange
            }
            SetupError::Crowd(_) | SetupError::NoSite(..) => ErrorKind::InvalidInput,
        }
    }
}
