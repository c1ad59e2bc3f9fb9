//! The 9×9 solver: one algorithm over a vector with a lane for each box. See `docs/solving.md`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod branch;
mod grid;
mod lanes;
mod propagate;
mod search;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use self::grid::{Grid, Start};
use self::lanes::Plain;
use self::search::Search;
use super::{Entry, Goal, Outcome, Solver, Stop};
use crate::model::nine::{Digits, Marks};
use crate::{Budget, Error, Puzzle, Result, Solution};

pub(super) const ENTRIES: &[Entry] = &[Entry {
    name: "fast",
    summary: "our 9×9 solver on vector instructions; `fast:portable` does without AVX2",
    build: |settings, _| match settings {
        [] => Ok(Box::new(Fast::default())),
        ["portable"] => Ok(Box::new(Fast::Portable)),
        _ => Err(Error::unknown_name("setting of `fast`", &settings.join(":"), ["portable"])),
    },
}];

/// The instruction set in use, for manifests.
pub(crate) fn vector_path() -> &'static str {
    match Fast::default() {
        Fast::Portable => "portable",
        #[cfg(target_arch = "x86_64")]
        Fast::Avx2(_) => "avx2",
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    /// The number of solutions, up to the limit.
    pub(crate) count: u64,
    /// The first solution, if `count` is positive.
    pub(crate) solution: Digits,
    pub(crate) guesses: u64,
    pub(crate) stop: Stop,
}

/// Counts the solutions of pencil marks, up to `limit`.
pub(crate) fn search_marks(marks: &Marks, limit: u64) -> Found {
    let goal = Goal::up_to(limit);
    Fast::default().find(Start::Marks(marks), goal, &Budget::UNLIMITED, &mut Vec::new())
}

/// Counts the solutions of givens, up to `limit`.
pub(crate) fn search(digits: &Digits, limit: u64) -> Found {
    Fast::default().search(digits, Goal::up_to(limit), &Budget::UNLIMITED)
}

/// As [`search_marks`] on each.
pub(crate) fn search_marks_batch(puzzles: &[Marks], limit: u64) -> Vec<Found> {
    puzzles.iter().map(|marks| search_marks(marks, limit)).collect()
}

/// As [`search`] on each.
pub(crate) fn search_batch(puzzles: &[Digits], limit: u64) -> Vec<Found> {
    puzzles.iter().map(|digits| search(digits, limit)).collect()
}

thread_local! {
    /// Kept between puzzles, because allocating would be a large share of an easy one's time.
    static POSTPONED: RefCell<Vec<Grid<Plain>>> = const { RefCell::new(Vec::new()) };
}

/// The solver on one instruction set. All give the same answers, with the same guesses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fast {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Default for Fast {
    /// The fastest that the processor can run.
    #[inline]
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

impl Fast {
    /// As [`Solver::solve`], for plain givens, keeping the first solution only.
    pub(crate) fn search(self, digits: &Digits, goal: Goal, budget: &Budget) -> Found {
        self.find(Start::Givens(digits), goal.keeping(1), budget, &mut Vec::new())
    }

    #[inline]
    fn find(self, start: Start, goal: Goal, budget: &Budget, further: &mut Vec<Digits>) -> Found {
        POSTPONED.with_borrow_mut(|postponed| {
            let mut search = Search { start, goal, meter: budget.start(), postponed, further };
            match self {
                Self::Portable => search_portably(&mut search),
                #[cfg(target_arch = "x86_64")]
                Self::Avx2(avx2) => avx2.search(&mut search),
            }
        })
    }
}

#[inline(never)]
fn search_portably(search: &mut Search) -> Found {
    search.run::<Plain>()
}

impl Solver for Fast {
    fn solve(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget) -> Result<Outcome> {
        let marks = puzzle.require_nine("solver `fast`")?;
        let mut further = Vec::new();
        let Found { count, solution, guesses, stop } =
            self.find(Start::Marks(&marks), goal, budget, &mut further);
        let first = (count > 0 && goal.kept() > 0).then_some(&solution);
        let kept = first.into_iter().chain(&further);
        let solutions = kept.map(|digits| Solution::from_digits(digits)).collect();
        Ok(Outcome { solutions, count, stop, guesses: Some(guesses), nodes: Some(guesses) })
    }
}
