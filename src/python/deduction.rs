//! Rules and ratings.

use pyo3::prelude::*;

use super::batch::run_each;
use super::convert::{self, Rows, budget};
use crate::Error;
use crate::counting::registry;
use crate::rate::SeOptions;
use crate::report::rows::{deduction, rating};

/// Applies a rule set, or a comma list of rules, to each puzzle until none finds a step.
#[pyfunction]
#[pyo3(signature = (puzzles, rules="all", *, timeout=None, max_nodes=None, threads=None))]
pub(super) fn deduce<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: &str,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
    threads: Option<usize>,
) -> PyResult<Rows<'py>> {
    let (py, puzzles) = (puzzles.py(), convert::puzzles(puzzles, None)?);
    let (rules, budget) =
        (registry().select(rules)?, budget(deduction::DEFAULT_BUDGET, timeout, max_nodes)?);
    let done = run_each(py, threads, &puzzles, |puzzle| {
        Ok(deduction::row(puzzle, &rules.close(puzzle, &budget)?, true))
    })?;
    convert::rows(py, &deduction::COLUMNS, done)
}

/// One puzzle's path under the rules: how it ends, and under "steps" a row for each step.
#[pyfunction]
#[pyo3(signature = (puzzle, rules="all", *, timeout=None, max_nodes=None))]
pub(super) fn steps<'py>(
    puzzle: &Bound<'py, PyAny>,
    rules: &str,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, puzzle) = (puzzle.py(), convert::puzzle(puzzle, None)?);
    let (rules, budget) =
        (registry().select(rules)?, budget(deduction::DEFAULT_BUDGET, timeout, max_nodes)?);
    let path = py.detach(|| rules.explain(&puzzle, &budget))?;
    convert::to_python(py, &deduction::path_json(&puzzle, &path))
}

/// The names of the rules and rule sets.
#[pyfunction]
pub(super) fn rules() -> Vec<&'static str> {
    registry().names()
}

/// Rates each 9×9 puzzle by a comma list of "se", "trial" and "assumption".
///
/// A bound is text, such as ">3" or ">=9.5". A puzzle without exactly one solution gets no number.
#[pyfunction]
#[pyo3(signature = (puzzles, by="se,trial,assumption", *, timeout=None, max_nodes=None, threads=None))]
pub(super) fn rate<'py>(
    puzzles: &Bound<'py, PyAny>,
    by: &str,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
    threads: Option<usize>,
) -> PyResult<Rows<'py>> {
    const MEASURES: [&str; 3] = ["se", "trial", "assumption"];
    let asked: Vec<&str> = by.split(',').map(str::trim).collect();
    if let Some(unknown) = asked.iter().find(|name| !MEASURES.contains(name)) {
        return Err(Error::unknown_name("measure", unknown, MEASURES).into());
    }
    let [se, trial, assumption] = MEASURES.map(|name| asked.contains(&name));
    let budget = budget(rating::DEFAULT_BUDGET, timeout, max_nodes)?;
    let measures = rating::Measures { se: se.then(SeOptions::default), trial, assumption, budget };
    let (py, puzzles) = (puzzles.py(), convert::puzzles(puzzles, None)?);
    convert::rows(
        py,
        &rating::COLUMNS,
        run_each(py, threads, &puzzles, |puzzle| measures.row(puzzle))?,
    )
}
