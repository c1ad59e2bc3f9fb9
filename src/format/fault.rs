//! Errors that learn their line and file on the way out.

use crate::Error;

/// A malformed piece of input, not yet placed.
pub(super) fn fault(found: impl Into<String>, expected: impl Into<String>) -> Error {
    Error::malformed("", 0, found, expected)
}

/// An error and the line that it is about.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) line: u64,
    pub(super) error: Error,
}

impl Fault {
    pub(super) fn new(line: u64, found: impl Into<String>, expected: impl Into<String>) -> Self {
        Self { line, error: fault(found, expected) }
    }

    /// For `map_err`.
    pub(super) fn at(line: u64) -> impl FnOnce(Error) -> Self {
        move |error| Self { line, error }
    }

    /// The error as the user sees it.
    pub(super) fn in_file(self, file: &str) -> Error {
        let place = |message| format!("{file}:{}: {message}", self.line);
        match self.error {
            Error::Malformed { found, expected, .. } => {
                Error::malformed(file, self.line, found, expected)
            }
            Error::Invalid(message) => Error::Invalid(place(message)),
            Error::TooLarge { what, found, limit } => {
                Error::TooLarge { what: place(what), found, limit }
            }
            Error::Io { source, .. } => Error::io(file)(source),
            other => other,
        }
    }
}
