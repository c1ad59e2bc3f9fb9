//! Experiment `naive-methods`: a beginner's checker and three beginner's solvers.

mod findings;
mod growth;
mod sums;

use std::time::Instant;

use serde::{Deserialize, Serialize};

use self::sums::Forgery;
use super::inputs::{check_range, load_plain};
use crate::experiment::{Experiment, Findings, Population, PopulationSpec, Rows, Setting};
use crate::model::nine::{Digits, HOUSE_CELLS};
use crate::rng::Stream;
use crate::solve::guessing::{Guesser, Odometer, Order, RowDictionary, guesses_without_a_pair};
use crate::solve::{Goal, Solver, Status};
use crate::{Budget, Error, Puzzle, Result};

const MAX_BLANKS: u64 = 10;
const MAX_GRIDS: u64 = 100_000;
const PUZZLES_IN_UNIT: usize = 25;

pub(super) struct NaiveMethods {
    parameters: Parameters,
    populations: Vec<Population>,
    units: Vec<(usize, std::ops::Range<usize>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parameters {
    populations: Vec<PopulationSpec>,
    odometer_nodes: u64,
    rows_nodes: u64,
    ariadne_nodes: u64,
    blanks: u64,
    grids: u64,
}

/// What a row records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Trial {
    /// A filled grid, to be checked by its sums.
    Sums,
    /// The odometer without a budget, on a grid with a few blanks.
    Growth,
    Odometer,
    Rows,
    Ariadne,
}

impl Trial {
    const SOLVERS: [(Self, &str); 3] =
        [(Self::Odometer, "odometer"), (Self::Rows, "rows"), (Self::Ariadne, "ariadne")];
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Row {
    trial: Trial,
    /// For `sums`, the kind of forgery.
    population: String,
    puzzle: String,
    blanks: usize,
    status: Option<Status>,
    /// Whether the solution that was found passes the real check.
    verified: Option<bool>,
    nodes: Option<u64>,
    /// `ariadne`'s guesses that found no cell with two candidates.
    guesses_without_a_pair: Option<u64>,
    seconds: Option<f64>,
}

impl Row {
    fn new(trial: Trial, population: &str, puzzle: &Puzzle) -> Self {
        Self {
            trial,
            population: population.to_owned(),
            puzzle: puzzle.to_string(),
            blanks: 81 - puzzle.clue_count(),
            status: None,
            verified: None,
            nodes: None,
            guesses_without_a_pair: None,
            seconds: None,
        }
    }

    /// Whether the solver found a right solution, or showed that there is none.
    fn answered(&self) -> bool {
        self.verified == Some(true) || self.status == Some(Status::None)
    }
}

/// A grid whose diagonal boxes, which do not see each other, are filled at random.
fn random_grid(stream: &mut Stream) -> Result<Digits> {
    let mut digits = [0; 81];
    for square in [18, 22, 26] {
        for (cell, digit) in HOUSE_CELLS[square].iter().zip(stream.permutation(9)) {
            digits[usize::from(*cell)] = digit as u8 + 1;
        }
    }
    let solver = Guesser::new(Order::FewestCandidates, 0);
    let outcome = solver.solve(&Puzzle::from_nine(&digits), Goal::ANY, &Budget::UNLIMITED)?;
    match outcome.solutions.first() {
        Some(solution) => {
            Ok(std::array::from_fn(|cell| solution.colours()[cell].index() as u8 + 1))
        }
        None => random_grid(stream),
    }
}

impl NaiveMethods {
    /// Runs a trial's solver to the first solution.
    fn solve(&self, trial: Trial, population: &str, puzzle: &Puzzle) -> Result<Row> {
        let (solver, nodes): (&dyn Solver, u64) = match trial {
            Trial::Rows => (&RowDictionary, self.parameters.rows_nodes),
            Trial::Ariadne => (&Guesser::new(Order::Ariadne, 0), self.parameters.ariadne_nodes),
            Trial::Odometer => (&Odometer, self.parameters.odometer_nodes),
            Trial::Growth | Trial::Sums => (&Odometer, u64::MAX),
        };
        let (budget, start) = (Budget::UNLIMITED.with_nodes(nodes), Instant::now());
        let outcome = solver.solve(puzzle, Goal::ANY, &budget)?;
        let seconds = start.elapsed().as_secs_f64();
        let marks = puzzle.nine_marks().filter(|_| trial == Trial::Ariadne);
        Ok(Row {
            status: Some(outcome.status()),
            verified: outcome.solutions.first().map(|solution| puzzle.verify(solution).is_ok()),
            nodes: outcome.nodes,
            guesses_without_a_pair: marks.map(|m| guesses_without_a_pair(&m, Goal::ANY, &budget)),
            seconds: Some(seconds),
            ..Row::new(trial, population, puzzle)
        })
    }

    /// One of each forgery, and the odometer on each number of blanks.
    fn grid_rows(&self, stream: &mut Stream) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for forgery in Forgery::ALL {
            let forged = Puzzle::from_nine(&forgery.of(random_grid(stream)?, stream));
            rows.push(Row::new(Trial::Sums, forgery.name(), &forged));
        }
        for blanks in 1..=self.parameters.blanks as usize {
            let mut digits = random_grid(stream)?;
            stream.permutation(81)[..blanks].iter().for_each(|&cell| digits[cell] = 0);
            rows.push(self.solve(Trial::Growth, "random grids", &Puzzle::from_nine(&digits))?);
        }
        Ok(rows)
    }
}

impl Experiment for NaiveMethods {
    const NAME: &'static str = "naive-methods";
    const TITLE: &'static str = "Naive methods";
    const FILE: &'static str = include_str!("../../../../../experiments/naive-methods.toml");

    type Parameters = Parameters;
    type Row = Row;

    fn prepare(parameters: Parameters, setting: &mut Setting) -> Result<Self> {
        check_range("blanks", parameters.blanks, 1..=MAX_BLANKS)?;
        check_range("grids", parameters.grids, 1..=MAX_GRIDS)?;
        let populations = load_plain(&parameters.populations, setting)?;
        let units = Population::units(&populations, PUZZLES_IN_UNIT);
        Ok(Self { parameters, populations, units })
    }

    fn unit_count(&self) -> u64 {
        self.units.len() as u64 + self.parameters.grids
    }

    fn run_unit(&self, index: u64, stream: &mut Stream) -> Result<Vec<Row>> {
        let Some(unit) = index.checked_sub(self.parameters.grids) else {
            return self.grid_rows(stream);
        };
        let (population, range) = self.units[unit as usize].clone();
        let Population { name, records } = &self.populations[population];
        RowDictionary::warm_up();
        let runs = records[range].iter().flat_map(|record| {
            Trial::SOLVERS.map(|(trial, _)| self.solve(trial, name, &record.puzzle))
        });
        runs.collect()
    }

    fn analyse(parameters: &Parameters, rows: Rows<Row>, stream: &mut Stream) -> Result<Findings> {
        findings::of(parameters, &rows.collect::<Result<Vec<_>>>()?, stream)
    }

    fn audit(rows: Rows<Row>) -> Result<()> {
        for row in rows {
            let Row { verified, puzzle, .. } = row?;
            if verified == Some(false) {
                return Err(Error::Rejected(format!("a solver gave a wrong answer to {puzzle}")));
            }
        }
        Ok(())
    }
}
