//! Counting certificates, and the checker that decides whether to believe them.
//!
//! A step gives each constraint an integer weight. A candidate's *load* is the sum of the weights
//! of its constraints, and the *total* is the sum of all weights. A solution meets each constraint
//! once, so its loads add up to the total. If no live candidate has a negative load, then every
//! candidate whose load exceeds the total is false, and a negative total refutes the puzzle.
//!
//! This module rests on the model alone, and shares no code with the search in
//! [`counting`](crate::counting).
//!
//! ```
//! use ninefold::certificate::Certificate;
//!
//! // r1c3 must hold 3, so the rest of its column cannot.
//! let text = r#"{"version": 1, "puzzle": "latin:12.......", "steps": [
//!     {"weights": {"r1c3": -1, "c3#3": 1}, "eliminates": ["r2c3#3", "r3c3#3"]}]}"#;
//! assert_eq!(Certificate::from_json(text, "example")?.check()?.eliminated, 2);
//!
//! let wishful = text.replace("r3c3#3", "r3c3#1");
//! assert!(Certificate::from_json(wishful, "example")?.check().is_err());
//! # Ok::<(), ninefold::Error>(())
//! ```

mod check;
mod fractional;
mod read;
mod write;

pub use check::{Checked, Conclusion};
pub(crate) use fractional::Fractional;
pub(crate) use read::MAX_BYTES;

use crate::model::{Candidate, Constraint, Puzzle};

/// The version of the file format.
const VERSION: u64 = 1;

/// A counting proof about one puzzle. Only [`Certificate::check`] says that it holds.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) puzzle: Puzzle,
    pub(crate) steps: Vec<Step>,
    /// The claim that the steps leave exactly a solution, or that they do not.
    pub(crate) solved: Option<bool>,
    /// The claim that the steps show that there is no solution, or that they do not.
    pub(crate) refuted: Option<bool>,
    /// Positive on every candidate that is left, so no tight step removes one.
    pub(crate) fractional: Option<Fractional>,
    /// Each candidate that is left is 1 in one of these, so no step at all removes one.
    pub(crate) witnesses: Vec<Fractional>,
}

impl Certificate {
    /// These steps, with no further claim.
    pub(crate) fn new(puzzle: Puzzle, steps: Vec<Step>) -> Self {
        Self { puzzle, steps, solved: None, refuted: None, fractional: None, witnesses: Vec::new() }
    }

    /// The puzzle that it is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The steps. Each holds for the candidates that the earlier ones left.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

/// One counting argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// A label for people, such as `MSLS`. It is not checked.
    pub name: Option<String>,
    /// The weight of each constraint that has one.
    pub weights: Vec<(Constraint, i64)>,
    /// The candidates that it removes.
    pub eliminates: Vec<Candidate>,
}
