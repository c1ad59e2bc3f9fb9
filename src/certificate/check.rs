//! The checker.

use super::{Certificate, Step, fractional};
use crate::model::{Candidate, Puzzle};
use crate::{Error, Result};

/// What a certificate that holds has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// One candidate a cell is left, and they are the only solution.
    Solved,
    /// The puzzle has no solution.
    Refuted,
    /// The eliminations hold. Nothing is known about further steps.
    Open,
    /// The eliminations hold, and no tight step removes another candidate.
    NoTightStep,
    /// The eliminations hold, and no step, tight or strong, removes another candidate.
    NoStep,
}

/// The result of a check that said yes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// What has been shown.
    pub conclusion: Conclusion,
    /// The candidates that the steps leave.
    pub live: Puzzle,
    /// How many live candidates the steps removed.
    pub eliminated: usize,
}

impl Certificate {
    /// Verifies every step and every claim in exact integers.
    ///
    /// The error is [`Error::Rejected`], and names the step and the reason.
    pub fn check(&self) -> Result<Checked> {
        let mut checker = Checker::new(&self.puzzle);
        for (index, step) in self.steps.iter().enumerate() {
            checker.apply(step).map_err(|reason| rejected_step(index, &reason))?;
        }
        let Checker { live, eliminated, refuted, .. } = checker;
        let refuted = refuted || live.clash().is_some();
        let solved = !refuted && live.filled().is_some();
        check_claim("solved", self.solved, solved)?;
        check_claim("refuted", self.refuted, refuted)?;
        if let Some(fractional) = &self.fractional {
            fractional::check_no_tight_step(fractional, &live)
                .map_err(|reason| Error::Rejected(format!("fractional solution: {reason}")))?;
        }
        if !self.witnesses.is_empty() {
            fractional::check_no_step(&self.witnesses, &live).map_err(Error::Rejected)?;
        }
        let conclusion = match () {
            () if refuted => Conclusion::Refuted,
            () if solved => Conclusion::Solved,
            () if !self.witnesses.is_empty() => Conclusion::NoStep,
            () if self.fractional.is_some() => Conclusion::NoTightStep,
            () => Conclusion::Open,
        };
        Ok(Checked { conclusion, live, eliminated })
    }
}

pub(super) fn rejected_step(index: usize, reason: &str) -> Error {
    Error::Rejected(format!("step {}: {reason}", index + 1))
}

fn check_claim(field: &str, claimed: Option<bool>, shown: bool) -> Result<()> {
    if claimed.is_none_or(|claimed| claimed == shown) {
        return Ok(());
    }
    let fact = if shown { field.to_owned() } else { format!("not {field}") };
    Err(Error::Rejected(format!(
        "`{field}` is claimed to be {}, but after the last step the puzzle is {fact}",
        !shown
    )))
}

struct Checker {
    live: Puzzle,
    /// The current step's weight for every constraint. All zero between steps.
    weights: Vec<i64>,
    eliminated: usize,
    refuted: bool,
}

impl Checker {
    fn new(puzzle: &Puzzle) -> Self {
        let weights = vec![0; puzzle.structure().constraint_count()];
        Self { live: puzzle.with_givens_applied(), weights, eliminated: 0, refuted: false }
    }

    fn apply(&mut self, step: &Step) -> Result<(), String> {
        let structure = self.live.structure().clone();
        for &(constraint, weight) in &step.weights {
            let slot = &mut self.weights[structure.constraint_index(constraint)];
            *slot = sum([*slot, weight]).ok_or("a weight overflows 64 bits")?;
        }
        let total = sum(step.weights.iter().map(|&(_, weight)| weight))
            .ok_or("the total overflows 64 bits")?;
        for candidate in step.weights.iter().flat_map(|&(held, _)| self.live.live_in(held)) {
            let load = self.load(candidate)?;
            if load < 0 {
                let name = structure.candidate_name(candidate);
                return Err(format!("{name} is live and has the negative load {load}"));
            }
        }
        for &candidate in &step.eliminates {
            let load = self.load(candidate)?;
            if load <= total {
                let name = structure.candidate_name(candidate);
                return Err(format!(
                    "removing {name} does not follow: its load {load} does not exceed the total {total}"
                ));
            }
            self.eliminated += usize::from(self.live.remove(candidate));
        }
        self.refuted |= total < 0;
        for &(constraint, _) in &step.weights {
            self.weights[structure.constraint_index(constraint)] = 0;
        }
        Ok(())
    }

    fn load(&self, candidate: Candidate) -> Result<i64, String> {
        let structure = self.live.structure();
        let weights = structure.constraints_of(candidate);
        sum(weights.map(|constraint| self.weights[structure.constraint_index(constraint)]))
            .ok_or_else(|| {
                format!("the load of {} overflows 64 bits", structure.candidate_name(candidate))
            })
    }
}

/// The exact sum, if it fits. The order of the terms does not matter.
fn sum(terms: impl IntoIterator<Item = i64>) -> Option<i64> {
    terms.into_iter().map(i128::from).sum::<i128>().try_into().ok()
}
