//! Experiment `guesses`: the study as it was published.

mod findings;

use serde::{Deserialize, Serialize};

use super::boards::{bands_and_stacks, first_solution, slope};
use super::inputs::{Batch, MAX_GUESS_CAP, check_range};
use crate::experiment::{Experiment, Findings, Rows, Setting};
use crate::model::nine::Digits;
use crate::rng::Stream;
use crate::solve::guessing::{Guesser, Order};
use crate::solve::{Stop, fast};
use crate::{Puzzle, Result};

pub(super) struct Guesses {
    batches: Vec<Batch>,
    guess_cap: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parameters {
    clues: Vec<usize>,
    boards: u64,
    guess_cap: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Row {
    clues: usize,
    /// Its number among the boards of its clue count, from 1.
    board: u64,
    puzzle: String,
    solvable: bool,
    guesses: u64,
    /// Whether `guesses` is only a lower bound.
    capped: bool,
    band_1: u8,
    band_2: u8,
    band_3: u8,
    stack_1: u8,
    stack_2: u8,
    stack_3: u8,
    band_slope: f64,
    stack_slope: f64,
}

impl Guesses {
    fn measure(&self, clues: usize, board: u64, digits: &Digits) -> Result<Row> {
        let puzzle = Puzzle::from_nine(digits);
        let outcome = first_solution(Guesser::new(Order::FirstCell, 0), &puzzle, self.guess_cap)?;
        let capped = outcome.stop == Stop::OutOfBudget;
        let [bands @ [band_1, band_2, band_3], stacks @ [stack_1, stack_2, stack_3]] =
            bands_and_stacks(digits);
        Ok(Row {
            clues,
            board,
            puzzle: puzzle.to_string(),
            solvable: if capped { fast::search(digits, 1).count } else { outcome.count } > 0,
            guesses: outcome.guesses.unwrap_or(0),
            capped,
            band_1,
            band_2,
            band_3,
            stack_1,
            stack_2,
            stack_3,
            band_slope: slope(bands),
            stack_slope: slope(stacks),
        })
    }
}

impl Experiment for Guesses {
    const NAME: &'static str = "guesses";
    const TITLE: &'static str = "Guess counts, as published";
    const FILE: &'static str = include_str!("../../../../../experiments/guesses.toml");

    type Parameters = Parameters;
    type Row = Row;

    fn prepare(parameters: Parameters, _: &mut Setting) -> Result<Self> {
        let Parameters { clues, boards, guess_cap } = parameters;
        check_range("guess_cap", guess_cap, 1..=MAX_GUESS_CAP)?;
        Ok(Self { batches: Batch::of_study(&clues, boards)?, guess_cap })
    }

    fn unit_count(&self) -> u64 {
        self.batches.len() as u64
    }

    fn run_unit(&self, index: u64, stream: &mut Stream) -> Result<Vec<Row>> {
        let Batch { clues, scatter, boards } = &self.batches[index as usize];
        boards.clone().map(|board| self.measure(*clues, board + 1, &scatter.draw(stream))).collect()
    }

    fn analyse(parameters: &Parameters, rows: Rows<Row>, _: &mut Stream) -> Result<Findings> {
        findings::of(parameters, rows)
    }
}
