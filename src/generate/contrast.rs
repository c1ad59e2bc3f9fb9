//! Puzzles that are easy for one solver and hard for another.

use super::climb::{Judgement, Tactics, climb};
use super::effort::{Effort, settle};
use crate::rng::Stream;
use crate::solve::{Goal, Solver, Stop};
use crate::{Budget, Error, Puzzle, Result};

const TACTICS: Tactics = Tactics { patience: 5000, thorough: false };

/// A local search for minimal 9×9 puzzles on which one solver guesses far more than another.
///
/// Guesses are counted up to the proof of uniqueness. They are the same on every machine, but may
/// change when a solver improves, and the puzzles that a seed gives then change too.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Contrast<'a> {
    /// The solver that should guess little.
    pub easy: &'a dyn Solver,
    /// The solver that should guess much.
    pub hard: &'a dyn Solver,
    /// How many puzzles one search meets; 2,000 by default.
    pub tries: u64,
    /// The node budget of a solver on one puzzle; 100,000 by default.
    pub max_nodes: u64,
}

/// A puzzle with both solvers' guesses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contrasted {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The guesses of the solver that should guess little.
    pub easy_guesses: u64,
    /// The guesses of the other.
    pub hard_guesses: u64,
    /// Whether the other finished. If not, its guesses are a lower bound.
    pub hard_finished: bool,
}

impl Contrasted {
    /// The ratio of the guesses, each plus one.
    pub fn ratio(&self) -> f64 {
        (self.hard_guesses as f64 + 1.0) / (self.easy_guesses as f64 + 1.0)
    }
}

impl<'a> Contrast<'a> {
    /// A search with the default effort.
    pub fn new(easy: &'a dyn Solver, hard: &'a dyn Solver) -> Self {
        Self { easy, hard, tries: 2000, max_nodes: 100_000 }
    }

    /// The puzzle with the highest ratio that search `index` meets, or `None` if the easy solver
    /// finished none. A solver that does not count guesses is [`Error::Unsupported`].
    pub fn search(&self, seed: u64, index: u64) -> Result<Option<Contrasted>> {
        let stream = &mut Stream::new(seed, "contrast", index);
        let effort = &mut Effort::new(&Budget::UNLIMITED.with_nodes(self.tries));
        let mut best: Option<Contrasted> = None;
        settle(climb(TACTICS, stream, effort, |digits, _| {
            let Some(found) = self.measure(Puzzle::from_nine(digits))? else {
                return Ok(Judgement::Score(0));
            };
            let ratio = found.ratio();
            if best.as_ref().is_none_or(|best| ratio > best.ratio()) {
                best = Some(found);
            }
            Ok(Judgement::Score((ratio * 1e6) as i64))
        }))?;
        Ok(best)
    }

    /// Runs both solvers, unless the easy one does not finish.
    pub(crate) fn measure(&self, puzzle: Puzzle) -> Result<Option<Contrasted>> {
        let run = |solver: &dyn Solver, role: &str| {
            let budget = Budget::UNLIMITED.with_nodes(self.max_nodes);
            let uncounted = || Error::Unsupported(format!("the {role} solver counts no guesses"));
            let outcome = match solver.solve(&puzzle, Goal::UNIQUENESS, &budget) {
                // Every solver takes 9×9 Sudoku, so what it refuses is a budget of nodes.
                Err(Error::Unsupported(_)) => return Err(uncounted()),
                outcome => outcome?,
            };
            Ok::<_, Error>((
                outcome.guesses.ok_or_else(uncounted)?,
                outcome.stop != Stop::OutOfBudget,
            ))
        };
        let (easy_guesses, true) = run(self.easy, "easy")? else { return Ok(None) };
        let (hard_guesses, hard_finished) = run(self.hard, "hard")?;
        Ok(Some(Contrasted { puzzle, easy_guesses, hard_guesses, hard_finished }))
    }
}
