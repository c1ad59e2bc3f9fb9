//! Trial depth: how deeply assumptions must be nested before contradictions solve a puzzle.
//!
//! Each depth has a fixpoint that does not depend on the order of trials, which leaves the order
//! free to be chosen for speed. A candidate that a fruitless trial placed needs no trial of its
//! own, as that would get no further.

use super::Depth;
use super::lanes::{LANES, ParallelTrials};
use super::singles::{Agenda, Board, Verdict};
use crate::bits::Mask;
use crate::budget::{Meter, OutOfBudget};
use crate::deduce::explainer::grid::{SLOTS, is_pair};
use crate::model::nine::{Digits, Marks};

/// The trial depth of candidates whose only solution is `solution`.
pub(crate) fn trial_depth_of(marks: &Marks, solution: &Digits, meter: &mut Meter) -> Depth {
    let mut agenda = Agenda::new();
    let (mut board, Verdict::Stuck) = Board::new(marks, &mut agenda) else {
        return Depth::Exactly(0);
    };
    let mut trials = Trials { meter, agenda, lanes: ParallelTrials::new() };
    let irrefutable = solution.map(|digit| 1 << (digit - 1));
    let mut depth = 1;
    loop {
        match trials.run_depth(&mut board, depth, &irrefutable) {
            Ok(Verdict::Stuck) => depth += 1,
            Ok(_) => return Depth::Exactly(depth),
            Err(OutOfBudget) => return Depth::AtLeast(depth),
        }
    }
}

type Outcome = Result<Verdict, OutOfBudget>;

fn holds(marks: &Marks, candidate: usize) -> bool {
    marks[candidate / 9] >> (candidate % 9) & 1 == 1
}

fn add_placed(board: &Board, marks: &mut Marks) {
    (0..81).for_each(|cell| marks[cell] |= board.placed(cell));
}

struct Trials<'a> {
    meter: &'a mut Meter,
    agenda: Agenda,
    lanes: ParallelTrials,
}

impl Trials<'_> {
    /// Runs trials of depth 1 or more to their fixpoint.
    fn run_depth(&mut self, board: &mut Board, depth: u8, irrefutable: &Marks) -> Outcome {
        if depth == 1 {
            self.run_in_lanes(board, irrefutable)
        } else {
            self.run_nested(board, depth, irrefutable)
        }
    }

    fn run_in_lanes(&mut self, board: &mut Board, irrefutable: &Marks) -> Outcome {
        let mut settled = *irrefutable;
        while (0..81).any(|cell| board.options(cell) & !settled[cell] != 0) {
            let assumptions = self.lanes.start(board, &settled);
            self.meter.spend(assumptions.len() as u64)?;
            let mut running = u128::MAX >> (LANES - assumptions.len());
            loop {
                let (contradicted, changed) = self.lanes.sweep();
                if (contradicted | changed) & running == 0 {
                    break;
                }
                for candidate in (contradicted & running).ones().map(|lane| assumptions[lane]) {
                    self.lanes.remove(candidate);
                    match board.deny(candidate, &mut self.agenda) {
                        Verdict::Stuck => settled = *irrefutable,
                        verdict => return Ok(verdict),
                    }
                }
                running &= !contradicted;
            }
            self.lanes.mark_placed(board, running, &mut settled);
        }
        Ok(Verdict::Stuck)
    }

    fn run_nested(&mut self, board: &mut Board, depth: u8, irrefutable: &Marks) -> Outcome {
        // The ends of fruitless trials. Each stays one until the board loses a candidate of it.
        let mut witnesses: Vec<Board> = Vec::new();
        let mut ever_settled = *irrefutable;
        let order = self.promising_first(board, irrefutable);
        loop {
            let mut settled = *irrefutable;
            witnesses.iter().for_each(|witness| add_placed(witness, &mut settled));
            let unsettled = order.iter().filter(|&&c| board.allows(c) && !holds(&settled, c));
            let Some(&candidate) = unsettled.min_by_key(|&&c| holds(&ever_settled, c)) else {
                return Ok(Verdict::Stuck);
            };
            let mut trial = board.clone();
            if self.try_out(&mut trial, candidate, depth - 1)? != Verdict::Contradiction {
                add_placed(&trial, &mut ever_settled);
                witnesses.push(trial);
                continue;
            }
            match board.deny(candidate, &mut self.agenda) {
                Verdict::Stuck => witnesses.retain(|witness| !witness.allows(candidate)),
                verdict => return Ok(verdict),
            }
        }
    }

    /// The candidates to try. First come those whose removal leaves a single, and among them
    /// those that lead furthest.
    fn promising_first(&mut self, board: &Board, irrefutable: &Marks) -> Vec<usize> {
        let mut order: Vec<usize> =
            board.candidates().filter(|&c| !holds(irrefutable, c)).collect();
        order.sort_by_cached_key(|&candidate| {
            if !SLOTS[candidate].iter().any(|slot| is_pair(board.options(slot.constraint()))) {
                return u8::MAX;
            }
            let mut trial = board.clone();
            let stuck = trial.assume(candidate, &mut self.agenda) == Verdict::Stuck;
            if stuck { trial.open_cells() } else { 0 }
        });
        order
    }

    /// Assumes a candidate and runs each depth up to `depth`, the cheap ones first.
    fn try_out(&mut self, board: &mut Board, candidate: usize, depth: u8) -> Outcome {
        self.meter.tick()?;
        let mut verdict = board.assume(candidate, &mut self.agenda);
        for depth in 1..=depth {
            if verdict == Verdict::Stuck {
                verdict = self.run_depth(board, depth, &[0; 81])?;
            }
        }
        Ok(verdict)
    }
}
