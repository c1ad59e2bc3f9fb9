//! What a solver is asked for, and what it answers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Solution;

/// How many solutions to look for, and how many of them to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    limit: u64,
    kept: usize,
}

impl Goal {
    /// Find one solution.
    pub const ANY: Self = Self::up_to(1);
    /// Find a solution, and decide whether there is a second.
    pub const UNIQUENESS: Self = Self::up_to(2);
    /// Count every solution.
    pub const COUNT: Self = Self::up_to(u64::MAX);

    /// Stop at `limit` solutions (at least one), and keep the first.
    pub const fn up_to(limit: u64) -> Self {
        Self { limit: if limit == 0 { 1 } else { limit }, kept: 1 }
    }

    /// Keep the first `kept` solutions; the others are only counted.
    #[must_use]
    pub const fn keeping(mut self, kept: usize) -> Self {
        self.kept = kept;
        self
    }

    /// The number of solutions at which the search stops.
    pub const fn limit(&self) -> u64 {
        self.limit
    }

    /// The most solutions that the outcome holds.
    pub const fn kept(&self) -> usize {
        self.kept
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// There are no more solutions, so the count is exact.
    Exhausted,
    /// The count reached the goal's limit.
    LimitReached,
    /// The budget ran out, so the count is a lower bound.
    OutOfBudget,
}

/// What is known about a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// At least two solutions.
    Multiple,
    /// No solution.
    None,
    /// A solution, and nobody asked for a second.
    Solved,
    /// The budget ran out before the question was settled.
    Unknown,
}

impl Status {
    /// The status of a search that found `count` solutions.
    pub(crate) fn of(count: u64, stop: Stop) -> Self {
        match (count, stop) {
            (2.., _) => Self::Multiple,
            (0, Stop::Exhausted) => Self::None,
            (1, Stop::Exhausted) => Self::Unique,
            (1, Stop::LimitReached) => Self::Solved,
            _ => Self::Unknown,
        }
    }

    /// The word that rows use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Solved => "solved",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The first solutions found, as many as the goal keeps.
    pub solutions: Vec<Solution>,
    /// How many solutions were found.
    pub count: u64,
    /// Why the search ended.
    pub stop: Stop,
    /// The choices that propagation did not force, if the solver counts them.
    pub guesses: Option<u64>,
    /// The steps that the node budget counts, if the solver counts them.
    pub nodes: Option<u64>,
}

impl Outcome {
    /// An outcome without counters.
    pub fn new(solutions: Vec<Solution>, count: u64, stop: Stop) -> Self {
        Self { solutions, count, stop, guesses: None, nodes: None }
    }

    /// What the count and the stop reason say together.
    pub fn status(&self) -> Status {
        Status::of(self.count, self.stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn giving_up_is_neither_none_nor_unique() {
        assert_eq!(Status::of(0, Stop::OutOfBudget), Status::Unknown);
        assert_eq!(Status::of(1, Stop::OutOfBudget), Status::Unknown);
        assert_eq!(Status::of(2, Stop::OutOfBudget), Status::Multiple);
    }
}
