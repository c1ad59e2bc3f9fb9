//! What one contestant said about one puzzle.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::solve::{Outcome, Status, Stop};
use crate::{Error, Result, Solution};

/// The `status` column of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Unique,
    Multiple,
    None,
    Solved,
    /// The time ran out, or the answer came after it had.
    Timeout,
    /// The node budget ran out, or the solver gave up by itself.
    Unknown,
    /// The solver does not take this shape.
    Unsupported,
    /// The solver crashed, or printed nothing usable.
    Error,
}

impl Ending {
    /// Whether the solver answered the question in time.
    pub(crate) fn is_answer(self) -> bool {
        matches!(self, Self::Unique | Self::Multiple | Self::None | Self::Solved)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) ending: Ending,
    /// The solutions that it showed, unchecked.
    pub(super) solutions: Vec<Solution>,
    /// It says that there are at least this many solutions.
    pub(crate) count: u64,
    /// It says that there are no more.
    pub(super) exhaustive: bool,
    pub(crate) guesses: Option<u64>,
    pub(crate) time: Duration,
    /// How many puzzles were timed together; `time` is their mean.
    pub(crate) batch: usize,
    /// What went wrong, if anything did.
    pub(crate) remark: String,
    /// Its output was no grid at all, such as a model with two digits in a cell.
    pub(super) garbled: bool,
}

impl Answer {
    pub(super) fn new(result: Result<Outcome>, time: Duration, timeout: Duration) -> Self {
        let (ending, remark) = match &result {
            Err(Error::Unsupported(reason)) => (Ending::Unsupported, reason.clone()),
            Err(error) => (Ending::Error, error.to_string()),
            Ok(_) if time >= timeout => (Ending::Timeout, String::new()),
            Ok(outcome) => (ending_of(outcome), String::new()),
        };
        let garbled = matches!(result, Err(Error::Rejected(_)));
        let Outcome { solutions, count, stop, guesses, .. } =
            result.unwrap_or_else(|_| Outcome::new(Vec::new(), 0, Stop::OutOfBudget));
        // How far a search got before its time ran out differs from run to run.
        let guesses = guesses.filter(|_| ending != Ending::Timeout);
        let exhaustive = stop == Stop::Exhausted;
        Self { ending, solutions, count, exhaustive, guesses, time, batch: 1, remark, garbled }
    }
}

fn ending_of(outcome: &Outcome) -> Ending {
    match outcome.status() {
        _ if outcome.stop == Stop::OutOfBudget => Ending::Unknown,
        Status::Unique => Ending::Unique,
        Status::Multiple => Ending::Multiple,
        Status::None => Ending::None,
        Status::Solved => Ending::Solved,
        Status::Unknown => Ending::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_answer_is_a_timeout() {
        let ending = |millis| {
            let outcome = Outcome::new(Vec::new(), 0, Stop::Exhausted);
            Answer::new(Ok(outcome), Duration::from_millis(millis), Duration::from_millis(10))
                .ending
        };
        assert_eq!([9, 11].map(ending), [Ending::None, Ending::Timeout]);
    }
}
