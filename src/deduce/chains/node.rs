//! The statements that chains link.

use crate::bits::Mask;
use crate::deduce::NineView;
use crate::deduce::cells::{seeing_all, with_digit};
use crate::model::Candidate;

/// "One of these cells holds this digit."
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) digit: usize,
    pub(super) cells: u128,
    /// The cells that see all of them.
    pub(super) peers: u128,
    /// The cell, if there is only one; otherwise nothing.
    pub(super) alone: u128,
}

impl Node {
    pub(super) fn new(digit: usize, cells: u128) -> Self {
        let alone = if cells.is_power_of_two() { cells } else { 0 };
        Self { digit, cells, peers: seeing_all(cells), alone }
    }

    /// The candidate at which arrows are drawn.
    pub(super) fn representative(&self) -> Candidate {
        Candidate::new(self.cells.trailing_zeros() as usize, self.digit)
    }

    /// Whether the two cannot both be true.
    #[inline]
    pub(super) fn excludes(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            other.cells & !self.peers == 0
        } else {
            self.alone & other.alone != 0
        }
    }

    /// The cells whose candidate for a digit is false if this is true.
    #[inline]
    fn foes(&self, digit: usize) -> u128 {
        if digit == self.digit { self.peers } else { self.alone }
    }

    /// Whether [`Self::common_foes`] has any, and much quicker.
    #[inline]
    pub(super) fn has_common_foe(&self, other: &Self, nine: &NineView) -> bool {
        let shared = |digit: usize| nine.places[digit] & self.foes(digit) & other.foes(digit) != 0;
        if self.alone & other.alone == 0 {
            shared(self.digit) || shared(other.digit)
        } else {
            (0..9).any(shared)
        }
    }

    /// The live candidates that are false if either node is true.
    pub(super) fn common_foes(
        &self,
        other: &Self,
        nine: &NineView,
    ) -> impl Iterator<Item = Candidate> {
        let digits = nine.digits_in(self.alone) | 1 << self.digit;
        digits.ones().flat_map(move |digit| {
            with_digit(nine.places[digit] & self.foes(digit) & other.foes(digit), digit)
        })
    }
}
