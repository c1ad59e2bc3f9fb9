//! What the study measures on a board.

use crate::generate::scatter::{chute_counts, clue_cells};
use crate::model::nine::Digits;
use crate::solve::guessing::Guesser;
use crate::solve::{Goal, Outcome, Solver};
use crate::{Budget, Puzzle, Result};

/// The guesses from which a count is an outlier: five times the study's typical upper end.
pub(super) const HUGE: u64 = 100;
/// The guess counts that the study calls typical.
pub(super) const TYPICAL: std::ops::RangeInclusive<u64> = 10..=20;

/// A search for the first solution, stopped at `cap` guesses.
pub(super) fn first_solution(solver: Guesser, puzzle: &Puzzle, cap: u64) -> Result<Outcome> {
    solver.solve(puzzle, Goal::ANY.keeping(0), &Budget::UNLIMITED.with_nodes(cap))
}

/// The clues in the three bands and in the three stacks.
pub(super) fn bands_and_stacks(digits: &Digits) -> [[u8; 3]; 2] {
    chute_counts(clue_cells(digits))
}

/// The slope of the least-squares line through three counts. The middle one has no say.
pub(super) fn slope([first, _, last]: [u8; 3]) -> f64 {
    (f64::from(last) - f64::from(first)) / 2.0
}

/// The first board with the fewest guesses, and the first with the most.
#[derive(Clone, Debug)]
pub(super) struct Extremes<T>(Option<[(u64, T); 2]>);

impl<T> Default for Extremes<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Extremes<T> {
    pub(super) fn add(&mut self, guesses: u64, board: &T) {
        let entry = || (guesses, board.clone());
        let [least, most] = self.0.get_or_insert_with(|| [entry(), entry()]);
        if guesses < least.0 {
            *least = entry();
        } else if guesses > most.0 {
            *most = entry();
        }
    }

    /// The least-guess board, then the most-guess board.
    pub(super) fn boards(&self) -> Option<[&T; 2]> {
        self.0.as_ref().map(|[least, most]| [&least.1, &most.1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Line;

    #[test]
    fn the_slope_is_that_of_least_squares() {
        let line = Line::fit([(1.0, 9.0), (2.0, 2.0), (3.0, 6.0)]).unwrap();
        assert_eq!(slope([9, 2, 6]), line.slope);
    }

    #[test]
    fn ties_go_to_the_first_board() {
        let mut extremes = Extremes::default();
        for (board, guesses) in [5, 0, 9, 0, 9].into_iter().enumerate() {
            extremes.add(guesses, &board);
        }
        assert_eq!(extremes.boards(), Some([&1, &2]));
    }
}
