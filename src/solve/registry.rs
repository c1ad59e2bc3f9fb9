//! Solvers by name.

use std::ffi::OsString;

use super::{Goal, Outcome, Solver, fast, general, guessing};
use crate::{Budget, Error, Puzzle, Result};

/// Settings that some solvers need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolverOptions {
    /// The command that starts ninefold's own command line, such as `["ninefold"]`. Solvers that
    /// cannot be interrupted run in such a child process when they have a time limit.
    pub worker: Option<Vec<OsString>>,
    /// The seed of solvers that guess at random.
    pub seed: u64,
}

type Build = fn(&[&str], &SolverOptions) -> Result<Box<dyn Solver>>;

/// A solver's line in the registry.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    /// What it is, in a few words.
    pub(crate) summary: &'static str,
    /// Builds it from the settings that follow its name, as in `varisat:minimal:sequential`.
    pub(crate) build: Build,
}

impl Entry {
    /// For the `build` of a solver that has no settings.
    pub(crate) fn plain(
        settings: &[&str],
        solver: impl Solver + 'static,
    ) -> Result<Box<dyn Solver>> {
        match settings.first() {
            Some(setting) => Err(Error::invalid(format!("this solver has no setting `{setting}`"))),
            None => Ok(Box::new(solver)),
        }
    }

    /// Every solver.
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        [&[AUTO], fast::ENTRIES, general::ENTRIES, guessing::ENTRIES].into_iter().flatten()
    }
}

const AUTO: Entry = Entry {
    name: "auto",
    summary: "`fast` on 9×9 Sudoku, and the best general solver on other shapes",
    build: |settings, _| Entry::plain(settings, Auto),
};

struct Auto;

impl Solver for Auto {
    fn solve(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget) -> Result<Outcome> {
        if puzzle.structure().is_classic() {
            fast::Fast::default().solve(puzzle, goal, budget)
        } else {
            general::solve_any_shape(puzzle, goal, budget)
        }
    }

    fn solve_batch(&self, puzzles: &[Puzzle], goal: Goal, budget: &Budget) -> Vec<Result<Outcome>> {
        if puzzles.iter().all(|puzzle| puzzle.structure().is_classic()) {
            return fast::Fast::default().solve_batch(puzzles, goal, budget);
        }
        puzzles.iter().map(|puzzle| self.solve(puzzle, goal, budget)).collect()
    }
}

/// The names that [`solver`] takes.
pub fn solver_names() -> Vec<&'static str> {
    Entry::all().map(|entry| entry.name).collect()
}

/// The solver with this name. Settings follow colons, as in `varisat:minimal:sequential`.
pub fn solver(name: &str) -> Result<Box<dyn Solver>> {
    solver_with(name, &SolverOptions::default())
}

/// As [`solver`], with options.
pub fn solver_with(name: &str, options: &SolverOptions) -> Result<Box<dyn Solver>> {
    let parts: Vec<&str> = name.split(':').collect();
    match Entry::all().find(|entry| entry.name == parts[0]) {
        Some(entry) => (entry.build)(&parts[1..], options),
        None => Err(Error::unknown_name("solver", parts[0], solver_names())),
    }
}
