//! Trial depth and assumption level: how deeply assumptions must be nested.
//!
//! Both are fixpoints that do not depend on the order of trials, which leaves the order free to be
//! chosen for speed.

use super::singles::{Agenda, Board};
use crate::budget::{Meter, OutOfBudget};
use crate::deduce::explainer::grid::{CONSTRAINTS, is_pair, members};
use crate::model::nine::{Digits, Marks};

/// The highest assumption level that is tried.
pub(crate) const MAX_ASSUMPTION_LEVEL: u8 = 3;

/// How far a search for the least depth got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// This depth solves the puzzle, and no smaller one does.
    Exactly(u8),
    /// No depth up to this one, the highest that is tried, solves it.
    Above(u8),
    /// No smaller depth solves it, and the budget ran out at this one.
    AtLeast(u8),
}

impl Depth {
    /// The least depth that is not ruled out.
    pub fn lower_bound(self) -> u8 {
        match self {
            Self::Exactly(depth) | Self::AtLeast(depth) => depth,
            Self::Above(depth) => depth + 1,
        }
    }
}

impl std::fmt::Display for Depth {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exactly(depth) => write!(out, "{depth}"),
            Self::Above(depth) => write!(out, ">{depth}"),
            Self::AtLeast(depth) => write!(out, ">={depth}"),
        }
    }
}

/// The trial depth of candidates whose only solution is `solution`.
pub(crate) fn trial_depth_of(marks: &Marks, solution: &Digits, meter: &mut Meter) -> Depth {
    Trials::new(Kind::AnyCandidate, meter).least_depth(marks, solution, 81)
}

/// The assumption level of candidates whose only solution is `solution`.
pub(crate) fn assumption_level_of(marks: &Marks, solution: &Digits, meter: &mut Meter) -> Depth {
    Trials::new(Kind::PairsWithLuck, meter).least_depth(marks, solution, MAX_ASSUMPTION_LEVEL)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Any candidate may be assumed, and only a contradiction counts.
    AnyCandidate,
    /// Only cells with two candidates are tried, and reaching the solution counts.
    PairsWithLuck,
}

/// Where trials of some depth lead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Solved,
    Contradiction,
    Stuck,
}

struct Trials<'a> {
    kind: Kind,
    meter: &'a mut Meter,
    agenda: Agenda,
}

impl<'a> Trials<'a> {
    fn new(kind: Kind, meter: &'a mut Meter) -> Self {
        Self { kind, meter, agenda: Agenda::new() }
    }

    fn least_depth(&mut self, marks: &Marks, solution: &Digits, most: u8) -> Depth {
        let Ok(mut board) = Board::new(marks, &mut self.agenda) else { return Depth::Exactly(0) };
        // A true candidate is never refuted, so it is worth a trial only when luck counts.
        let futile = match self.kind {
            Kind::AnyCandidate => solution.map(|digit| 1 << (digit - 1)),
            Kind::PairsWithLuck => [0; 81],
        };
        for depth in 0..=most {
            match self.close(&mut board, depth, &futile) {
                Ok(Verdict::Stuck) => {}
                Ok(_) => return Depth::Exactly(depth),
                Err(OutOfBudget) => return Depth::AtLeast(depth),
            }
        }
        Depth::Above(most)
    }

    /// Runs trials of this depth to a fixpoint, leaving out the `futile` candidates.
    fn close(
        &mut self,
        board: &mut Board,
        depth: u8,
        futile: &Marks,
    ) -> Result<Verdict, OutOfBudget> {
        if board.is_solved() {
            return Ok(Verdict::Solved);
        }
        let mut changed = depth > 0;
        while std::mem::take(&mut changed) {
            let mut tried = *futile;
            let mut order = Order::new(self.kind);
            while let Some(candidate) = order.next(board, &tried) {
                let mut trial = board.clone();
                match self.try_out(&mut trial, candidate, depth - 1)? {
                    Verdict::Solved => return Ok(Verdict::Solved),
                    // Whatever this trial placed would get no further in a trial of its own.
                    Verdict::Stuck => (0..81).for_each(|cell| tried[cell] |= trial.placed(cell)),
                    Verdict::Contradiction => {
                        if board.deny(candidate, &mut self.agenda).is_err() {
                            return Ok(Verdict::Contradiction);
                        } else if board.is_solved() {
                            return Ok(Verdict::Solved);
                        }
                        changed = true;
                        order = Order::new(self.kind);
                    }
                }
            }
        }
        Ok(Verdict::Stuck)
    }

    /// Assumes a candidate, and runs each depth up to `depth`, the cheap ones first.
    fn try_out(
        &mut self,
        board: &mut Board,
        candidate: usize,
        depth: u8,
    ) -> Result<Verdict, OutOfBudget> {
        self.meter.tick()?;
        if board.assume(candidate, &mut self.agenda).is_err() {
            return Ok(Verdict::Contradiction);
        }
        for depth in depth.min(1)..=depth {
            match self.close(board, depth, &[0; 81])? {
                Verdict::Stuck => {}
                verdict => return Ok(verdict),
            }
        }
        Ok(Verdict::Stuck)
    }
}

/// Candidates in the order of their trials: first those whose removal leaves a single.
struct Order {
    turn: usize,
    end: usize,
}

impl Order {
    fn new(kind: Kind) -> Self {
        Self { turn: 0, end: if kind == Kind::PairsWithLuck { 81 } else { CONSTRAINTS + 81 } }
    }

    #[inline]
    fn next(&mut self, board: &Board, tried: &Marks) -> Option<usize> {
        while self.turn < self.end {
            let constraint = self.turn % CONSTRAINTS;
            let options = board.options(constraint);
            if is_pair(options) || self.turn >= CONSTRAINTS {
                let untried = |&candidate: &usize| tried[candidate / 9] >> (candidate % 9) & 1 == 0;
                if let Some(candidate) = members(constraint, options).find(untried) {
                    return Some(candidate);
                }
            }
            self.turn += 1;
        }
        None
    }
}
