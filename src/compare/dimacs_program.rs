//! Any SAT solver that reads DIMACS, as a contestant.

use std::time::Duration;

use super::program::Program;
use super::{Answer, Task};
use crate::encode::{self, Answer as Said, Cnf, Encoding};
use crate::os::{Scratch, StagedFile};
use crate::solve::{Outcome, Stop};
use crate::{Error, Puzzle, Result};

const FORMULA: &str = "{cnf}";
const RESULT: &str = "{out}";

/// The solvers that join by name.
pub(super) const KNOWN: [(&str, &str); 5] = [
    ("cadical", "cadical -q {cnf}"),
    ("kissat", "kissat -q {cnf}"),
    ("minisat", "minisat -verb=0 {cnf} {out}"),
    ("picosat", "picosat {cnf}"),
    ("cryptominisat", "cryptominisat5 --verb 0 {cnf}"),
];

pub(super) struct DimacsProgram {
    program: Program,
    encoding: Encoding,
}

impl DimacsProgram {
    pub(super) fn new(command: &str, settings: &[&str]) -> Result<Self> {
        let mut program = Program::new(command)?;
        if !program.mentions(FORMULA) {
            program.append(FORMULA);
        }
        Ok(Self { program, encoding: Encoding::from_settings(settings)? })
    }

    /// Only the program's own runs are on the clock, not the writing of its input.
    pub(super) fn answer(&self, puzzle: &Puzzle, task: &Task) -> Answer {
        let mut time = Duration::ZERO;
        let outcome = self.count(puzzle, task, &mut time);
        Answer::new(outcome, time, task.timeout)
    }

    /// Runs the program once for each solution, forbidding those already found.
    fn count(&self, puzzle: &Puzzle, task: &Task, time: &mut Duration) -> Result<Outcome> {
        let mut cnf = encode::cnf(puzzle, self.encoding)?;
        let mut solutions = Vec::new();
        let stop = loop {
            if solutions.len() as u64 == task.limit {
                break Stop::LimitReached;
            }
            let solution = match self.decide(&cnf, task.timeout.saturating_sub(*time), time)? {
                Said::Satisfiable(model) => encode::decode(puzzle, &model)?,
                Said::Unsatisfiable => break Stop::Exhausted,
                Said::Unknown => break Stop::OutOfBudget,
            };
            cnf.add_clause(encode::other_than(puzzle, &solution));
            solutions.push(solution);
        };
        let count = solutions.len() as u64;
        Ok(Outcome::new(solutions, count, stop))
    }

    fn decide(&self, cnf: &Cnf, allowed: Duration, time: &mut Duration) -> Result<Said> {
        let scratch = Scratch::new()?;
        let (formula, result) = (scratch.path().join("formula.cnf"), scratch.path().join("result"));
        let mut file = StagedFile::create(&formula)?;
        cnf.write(&mut file).map_err(Error::io(formula.display()))?;
        file.commit()?;
        let values =
            [(FORMULA, formula.display().to_string()), (RESULT, result.display().to_string())];
        let (finished, taken) = self.program.run(&values, &[], allowed)?;
        *time += taken;
        let Some(status) = finished.status else { return Ok(Said::Unknown) };
        let printed = std::fs::read(&result).unwrap_or_else(|_| finished.stdout.clone());
        let said =
            Said::parse(&String::from_utf8_lossy(&printed), "its output").map_err(|error| {
                self.program.failure(&finished, &format!("gave no answer: {error}"))
            })?;
        match (status.code(), &said) {
            (Some(0), _) | (Some(10), Said::Satisfiable(_)) | (Some(20), Said::Unsatisfiable) => {
                Ok(said)
            }
            _ => {
                Err(self.program.failure(&finished, "ended in a way that does not fit its answer"))
            }
        }
    }
}
