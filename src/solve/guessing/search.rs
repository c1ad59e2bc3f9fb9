//! The search that every guess order shares.

use crate::model::{Candidate, Element};
use crate::solve::{Goal, Outcome, Stop};
use crate::{Budget, Solution};

/// A step down the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Place the candidate.
    Guess(Candidate),
    /// Remove the candidate, because its guess has been searched to the end.
    Retract(Candidate),
}

/// The candidates that are left. A cell is open while it has several.
pub(super) trait Grid {
    /// What it takes to return to a state.
    type Saved;

    /// Saves a state that singles have left without a contradiction.
    fn save(&self) -> Self::Saved;
    fn restore(&mut self, saved: Self::Saved);
    fn apply(&mut self, step: Move);
    /// Naked and hidden singles to a fixpoint. False if a cell has no digit left, or a digit has
    /// no place left in a house.
    fn singles(&mut self) -> bool;

    fn is_open(&self, cell: Element) -> bool;
    fn first_open(&self) -> Option<Element>;
    /// The first open cell of those with the fewest candidates, if that is at most `most`.
    fn fewest(&self, most: usize) -> Option<Element>;
    /// The smallest candidate of a cell that has one.
    fn smallest(&self, cell: Element) -> Candidate;
    /// The digits of a grid without an open cell.
    fn solution(&self) -> Solution;
}

/// What the search finds once singles are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visit {
    Contradiction,
    Solution,
    /// An open cell, in which this candidate is next to be guessed.
    Open(Candidate),
}

/// Guesses the smallest candidate of the cell that `choose` picks; when that is searched, removes
/// it and carries on in the same way. Each guess is one node of the budget. `watch` sees every
/// state, depth first.
pub(super) fn search<G: Grid>(
    mut grid: G,
    choose: impl Fn(&G) -> Option<Element>,
    goal: Goal,
    budget: &Budget,
    mut watch: impl FnMut(Visit),
) -> Outcome {
    let mut meter = budget.start();
    let mut untried = Vec::with_capacity(32);
    let (mut solutions, mut count, mut guesses) = (Vec::new(), 0, 0);
    let stop = loop {
        let visit = match grid.singles().then(|| choose(&grid)) {
            None => Visit::Contradiction,
            Some(None) => Visit::Solution,
            Some(Some(cell)) => Visit::Open(grid.smallest(cell)),
        };
        watch(visit);
        if let Visit::Open(candidate) = visit {
            if meter.tick().is_err() {
                break Stop::OutOfBudget;
            }
            guesses += 1;
            untried.push((grid.save(), candidate));
            grid.apply(Move::Guess(candidate));
            continue;
        }
        if visit == Visit::Solution {
            if solutions.len() < goal.kept() {
                solutions.push(grid.solution());
            }
            count += 1;
            if count == goal.limit() {
                break Stop::LimitReached;
            }
        }
        let Some((saved, candidate)) = untried.pop() else { break Stop::Exhausted };
        grid.restore(saved);
        grid.apply(Move::Retract(candidate));
    };
    Outcome { solutions, count, stop, guesses: Some(guesses), nodes: Some(guesses) }
}
