//! Sets of cells of the 9×9 grid, as bit boards.

use super::NineView;
use crate::bits::Mask;
use crate::model::Candidate;
use crate::model::nine::{HOUSES, PEERS};

/// The cells that see every one of `cells`.
#[inline]
pub(crate) fn seeing_all(cells: u128) -> u128 {
    cells.ones().fold(u128::MAX, |common, cell| common & PEERS[cell])
}

/// The candidates for one digit in these cells.
pub(crate) fn with_digit(cells: u128, digit: usize) -> impl Iterator<Item = Candidate> {
    cells.ones().map(move |cell| Candidate::new(cell, digit))
}

/// Every subset of a mask, the empty one last.
#[inline]
pub(crate) fn subsets_of(mask: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(mask), move |&subset| subset.checked_sub(1).map(|less| less & mask))
}

impl NineView {
    /// The houses with exactly two places for a digit, and those places.
    pub(crate) fn conjugate_pairs(
        &self,
        digit: usize,
    ) -> impl Iterator<Item = (usize, [usize; 2])> {
        HOUSES.iter().enumerate().filter_map(move |(house, cells)| {
            let places = self.places[digit] & cells;
            let pair = || [places.trailing_zeros() as usize, places.ilog2() as usize];
            (places.count_ones() == 2).then(|| (house, pair()))
        })
    }

    /// The live candidates for `digits` in the open ones of `cells`.
    pub(crate) fn candidates(&self, cells: u128, digits: u16) -> Vec<Candidate> {
        digits.ones().flat_map(|digit| with_digit(cells & self.places[digit], digit)).collect()
    }

    /// The digits that some of these cells allow.
    #[inline]
    pub(crate) fn digits_in(&self, cells: u128) -> u16 {
        cells.ones().fold(0, |digits, cell| digits | self.marks[cell])
    }

    /// The open cells that allow some of these digits.
    #[inline]
    pub(crate) fn places_of(&self, digits: u16) -> u128 {
        digits.ones().fold(0, |cells, digit| cells | self.places[digit])
    }
}
