//! New puzzles, and canonical forms.

use pyo3::prelude::*;

use super::batch::{run_each, run_jobs};
use super::convert::{self, budget};
use super::puzzle::PyPuzzle;
use super::{GaveUp, InputError};
use crate::generate::{Generator, Recipe};
use crate::model::text::structure_of_tag;
use crate::rate::Score;

/// New puzzles, the same as `ninefold generate` gives for the same seed and options.
///
/// Raises `GaveUp` if one puzzle takes more than `timeout` seconds.
#[pyfunction]
#[pyo3(signature = (
    kind="minimal", count=1, *, seed=1, clues=None, size=9, shape="sudoku", symmetry="none",
    needs=None, rating=None, timeout=None, threads=None
))]
pub(super) fn generate(
    py: Python<'_>,
    kind: &str,
    count: u64,
    seed: u64,
    clues: Option<usize>,
    size: usize,
    shape: &str,
    symmetry: &str,
    needs: Option<String>,
    rating: Option<(f64, f64)>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<PyPuzzle>> {
    if rating.is_some_and(|(low, high)| !(0.0..=high).contains(&low)) {
        return Err(InputError::new_err("`rating` must be a rising pair, such as (7.0, 7.5)"));
    }
    let score = |value: f64| Score::from_tenths((value * 10.0).round() as u16);
    let default = Recipe::new(kind.parse()?);
    let recipe = Recipe {
        structure: structure_of_tag(shape, size)?,
        clues,
        symmetry: symmetry.parse()?,
        needs,
        rating: rating.map(|(low, high)| score(low)..=score(high)),
        budget: budget(default.budget, timeout, None)?,
        ..default
    };
    let generator = Generator::new(&recipe, seed)?;
    let gave_up = || {
        GaveUp::new_err("such puzzles are rare, if they exist; ask for less, or raise `timeout`")
    };
    run_jobs(py, threads, generator.jobs(count), |job| {
        generator.puzzles(job).map(|made| made?.map(PyPuzzle).ok_or_else(gave_up)).collect()
    })
}

/// Each puzzle's canonical form: its least image under the Sudoku symmetries.
#[pyfunction]
#[pyo3(signature = (puzzles, *, threads=None))]
pub(super) fn canonical(
    puzzles: &Bound<'_, PyAny>,
    threads: Option<usize>,
) -> PyResult<Vec<PyPuzzle>> {
    let (py, puzzles) = (puzzles.py(), convert::puzzles(puzzles, None)?);
    run_each(py, threads, &puzzles, |puzzle| crate::dataset::canonical(puzzle).map(PyPuzzle))
}
