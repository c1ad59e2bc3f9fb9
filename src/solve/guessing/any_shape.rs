//! Singles on any structure, by counting the live candidates of each constraint.

use std::sync::Arc;

use super::search::{Grid, Move};
use crate::model::{Candidate, Constraint, Element, MAX_ORDER};
use crate::{Error, Puzzle, Result, Solution, Structure};

/// The most (element, colour) pairs: those of the largest grid.
const MAX_CANDIDATES: usize = MAX_ORDER.pow(3);

/// Refuses a structure so large that one step of a plain solver would outlast any time limit.
pub(super) fn check_size(structure: &Structure, solver: &str) -> Result<()> {
    if structure.element_count().saturating_mul(structure.colour_count()) <= MAX_CANDIDATES {
        return Ok(());
    }
    Err(Error::Unsupported(format!(
        "solver `{solver}` takes at most {MAX_CANDIDATES} candidates, and a {structure} has more"
    )))
}

pub(super) struct AnyShape {
    structure: Arc<Structure>,
    live: Puzzle,
    /// The live candidates of each constraint. The elements' constraints come first.
    counts: Vec<u32>,
    /// The constraints that are down to one candidate or none, and have not been looked at.
    pending: Vec<Constraint>,
    /// The candidates that have gone, in order.
    removed: Vec<Candidate>,
}

impl AnyShape {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let structure = Arc::clone(puzzle.structure());
        let count = |constraint| puzzle.live_in(constraint).count() as u32;
        let counts: Vec<u32> = structure.constraints().map(count).collect();
        let tight = |&constraint: &Constraint| counts[structure.constraint_index(constraint)] <= 1;
        let pending = structure.constraints().filter(tight).collect();
        Self { structure, live: puzzle.clone(), counts, pending, removed: Vec::new() }
    }

    /// The candidates that are left.
    pub(super) fn live(&self) -> &Puzzle {
        &self.live
    }

    /// Leaves `candidate` alone in `constraint`.
    fn isolate(&mut self, structure: &Structure, candidate: Candidate, constraint: Constraint) {
        if self.counts[structure.constraint_index(constraint)] > 1 {
            let rivals = structure.candidates_of(constraint).filter(|&rival| rival != candidate);
            rivals.for_each(|rival| self.remove(rival));
        }
    }

    fn place(&mut self, structure: &Structure, candidate: Candidate) {
        for constraint in structure.constraints_of(candidate) {
            self.isolate(structure, candidate, constraint);
        }
    }

    fn remove(&mut self, candidate: Candidate) {
        if !self.live.remove(candidate) {
            return;
        }
        self.removed.push(candidate);
        for constraint in self.structure.constraints_of(candidate) {
            let count = &mut self.counts[self.structure.constraint_index(constraint)];
            *count -= 1;
            if *count <= 1 {
                self.pending.push(constraint);
            }
        }
    }

    /// The open cells, each with its number of candidates.
    fn open(&self) -> impl Iterator<Item = (Element, usize)> {
        let sizes = self.counts.iter().map(|&count| count as usize);
        self.structure.elements().zip(sizes).filter(|&(_, size)| size > 1)
    }
}

impl Grid for AnyShape {
    /// How many candidates had gone.
    type Saved = usize;

    fn save(&self) -> usize {
        self.removed.len()
    }

    fn restore(&mut self, saved: usize) {
        self.pending.clear();
        for candidate in self.removed.drain(saved..) {
            let colour = candidate.colour.index();
            self.live.words_of_mut(candidate.element)[colour / 64] |= 1 << (colour % 64);
            for constraint in self.structure.constraints_of(candidate) {
                self.counts[self.structure.constraint_index(constraint)] += 1;
            }
        }
    }

    fn apply(&mut self, step: Move) {
        match step {
            Move::Guess(candidate) => self.place(&Arc::clone(&self.structure), candidate),
            Move::Retract(candidate) => self.remove(candidate),
        }
    }

    fn singles(&mut self) -> bool {
        let structure = Arc::clone(&self.structure);
        while let Some(constraint) = self.pending.pop() {
            let Some(last) = self.live.live_in(constraint).next() else { return false };
            self.place(&structure, last);
        }
        true
    }

    fn is_open(&self, cell: Element) -> bool {
        self.counts[cell.index()] > 1
    }

    fn first_open(&self) -> Option<Element> {
        self.open().map(|(cell, _)| cell).next()
    }

    fn fewest(&self, most: usize) -> Option<Element> {
        let allowed = self.open().filter(|&(_, size)| size <= most);
        allowed.min_by_key(|&(_, size)| size).map(|(cell, _)| cell)
    }

    fn smallest(&self, cell: Element) -> Candidate {
        let colour = self.live.colours_of(cell).next().map_or(0, |colour| colour.index());
        Candidate::new(cell.index(), colour)
    }

    fn solution(&self) -> Solution {
        Solution::new(self.structure.elements().map(|cell| self.smallest(cell).colour).collect())
    }
}
