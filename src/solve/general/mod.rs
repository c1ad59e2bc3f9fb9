//! Solvers for any structure, through SAT or exact cover.

use super::{Entry, Goal, Outcome};
use crate::{Budget, Error, Puzzle, Result};

pub(super) const ENTRIES: &[Entry] = &[];

/// Solves with the method that suits the puzzle's shape and the goal.
pub(crate) fn solve_any_shape(puzzle: &Puzzle, _goal: Goal, _budget: &Budget) -> Result<Outcome> {
    Err(Error::Unsupported(format!("no solver takes a {}", puzzle.structure())))
}
