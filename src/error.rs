//! The one error type of the library.

use std::fmt::Display;
use std::io;

/// A result whose error is ninefold's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Running out of budget is an answer, never an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text does not follow its format.
    #[error("{file}:{line}: found {found}, expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The file's name, or a description such as `<stdin>`.
        file: String,
        /// The line, counted from 1.
        line: u64,
        /// What stands there.
        found: String,
        /// What the format wants there.
        expected: String,
    },
    /// An argument or a file's content makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A solver, rule or layout cannot take this shape of puzzle.
    #[error("{0}")]
    Unsupported(String),
    /// The input is past one of the limits in `docs/limits.md`.
    #[error("{what}: {found} is over the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The quantity that is limited.
        what: String,
        /// The size that was asked for.
        found: u64,
        /// The largest size allowed.
        limit: u64,
    },
    /// A check ran and said no: a wrong answer, or a proof that does not hold.
    #[error("{0}")]
    Rejected(String),
    /// An outside program failed or gave no usable answer.
    #[error("{0}")]
    External(String),
    /// Reading or writing failed.
    #[error("{path}: {source}")]
    #[non_exhaustive]
    Io {
        /// The file, or a description such as `<stdout>`.
        path: String,
        /// What the operating system said.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn malformed(
        file: impl Into<String>,
        line: u64,
        found: impl Into<String>,
        expected: impl Into<String>,
    ) -> Self {
        Self::Malformed { file: file.into(), line, found: found.into(), expected: expected.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// For `map_err`: attaches the file that an I/O error is about.
    pub(crate) fn io(path: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_string(), source }
    }

    /// Refuses `found` when it is over `limit`.
    pub(crate) fn check_limit(what: &str, found: u64, limit: u64) -> Result<()> {
        if found <= limit {
            return Ok(());
        }
        Err(Self::TooLarge { what: what.to_owned(), found, limit })
    }

    /// A name that no registry holds, with the nearest one and the full list.
    pub(crate) fn unknown_name<S: AsRef<str>>(
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let known: Vec<String> = known.into_iter().map(|s| s.as_ref().to_owned()).collect();
        let hint = known
            .iter()
            .map(|other| (strsim::jaro_winkler(name, other), other))
            .filter(|(likeness, _)| *likeness > 0.85)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, nearest)| format!(" (did you mean `{nearest}`?)"))
            .unwrap_or_default();
        Self::Invalid(format!("unknown {kind} `{name}`{hint}; choose from {}", known.join(", ")))
    }
}

/// Quotes a piece of input for a message: short, and free of control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for symbol in text.chars().take(SHOWN) {
        if symbol.is_control() {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}
