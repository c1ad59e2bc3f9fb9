//! The depth-first search.

use super::Found;
use super::branch::split;
use super::grid::{Grid, Start, digits_of};
use super::lanes::{Lanes, Plain, nine, three};
use super::propagate::{State, propagate};
use crate::budget::Meter;
use crate::model::nine::Digits;
use crate::solve::{Goal, Stop};

/// One puzzle's search.
pub(super) struct Search<'a> {
    pub(super) start: Start<'a>,
    pub(super) goal: Goal,
    pub(super) meter: Meter,
    /// The other side of each guess that is being followed.
    pub(super) postponed: &'a mut Vec<Grid<Plain>>,
    /// Receives the kept solutions after the first.
    pub(super) further: &'a mut Vec<Digits>,
}

impl Search<'_> {
    #[inline(always)]
    pub(super) fn run<L: Lanes>(&mut self) -> Found {
        let mut found = Found { count: 0, solution: [0; 81], guesses: 0, stop: Stop::Exhausted };
        let mut grid = self.start.grid::<L>();
        self.postponed.clear();
        loop {
            match propagate(&mut grid, found.guesses == 0) {
                State::Open if self.meter.tick().is_err() => {
                    found.stop = Stop::OutOfBudget;
                    return found;
                }
                State::Open => {
                    found.guesses += 1;
                    let other = split(&mut grid);
                    self.postponed.push(nine!(|row, column| other[row][column].store()));
                    continue;
                }
                State::Solved => {
                    self.record(&grid, &mut found);
                    if found.count == self.goal.limit() {
                        found.stop = Stop::LimitReached;
                        return found;
                    }
                }
                State::Impossible => {}
            }
            let Some(other) = self.postponed.pop() else { return found };
            grid = nine!(|row, column| L::load(&other[row][column]));
        }
    }

    #[inline(always)]
    fn record<L: Lanes>(&mut self, solved: &Grid<L>, found: &mut Found) {
        if found.count == 0 {
            found.solution = digits_of(solved);
        } else if found.count < self.goal.kept() as u64 {
            self.further.push(digits_of(solved));
        }
        found.count += 1;
    }
}
