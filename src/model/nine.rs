//! The 9×9 Sudoku as plain arrays and tables, for the code whose speed matters.
//!
//! Cells are `0..81` in reading order. Houses are `0..27`: rows, columns, then boxes, numbered as
//! the blocks of [`Structure::classic`].

use super::{Puzzle, Structure};
use crate::{Error, Result};

/// A digit for each cell, 0 for a blank.
pub(crate) type Digits = [u8; 81];
/// A candidate mask for each cell, digit 1 in the lowest bit.
pub(crate) type Marks = [u16; 81];

/// The mask of a cell that allows every digit.
pub(crate) const ALL_DIGITS: u16 = 0x1ff;

/// The row, column and box of a cell, as houses.
#[inline]
pub(crate) const fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// The cells of each house, in reading order.
pub(crate) const HOUSE_CELLS: [[u8; 9]; 27] = {
    let mut cells = [[0; 9]; 27];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, square] = houses_of(cell);
        cells[row][cell % 9] = cell as u8;
        cells[column][cell / 9] = cell as u8;
        cells[square][cell / 9 % 3 * 3 + cell % 3] = cell as u8;
        cell += 1;
    }
    cells
};

/// Each house as a set of cells, cell 0 in the lowest bit.
pub(crate) const HOUSES: [u128; 27] = {
    let mut houses = [0; 27];
    let mut entry = 0;
    while entry < 27 * 9 {
        houses[entry / 9] |= 1 << HOUSE_CELLS[entry / 9][entry % 9];
        entry += 1;
    }
    houses
};

/// The twenty other cells that each cell sees.
pub(crate) static PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, square] = houses_of(cell);
        peers[cell] = (HOUSES[row] | HOUSES[column] | HOUSES[square]) & !(1 << cell);
        cell += 1;
    }
    peers
};

/// A given's own digit, and every digit for a blank.
#[inline]
pub(crate) fn marks_of(digits: &Digits) -> Marks {
    digits.map(|digit| if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) })
}

impl Puzzle {
    /// The classic puzzle with these givens, which must be at most 9.
    pub(crate) fn from_nine(digits: &Digits) -> Self {
        Self::from_nine_marks(&marks_of(digits))
    }

    /// The classic puzzle with these candidates.
    pub(crate) fn from_nine_marks(marks: &Marks) -> Self {
        Self::from_masks(Structure::classic(), marks.iter().map(|&mask| mask.into()).collect())
    }

    /// The candidates, if this is a 9×9 Sudoku.
    pub(crate) fn nine_marks(&self) -> Option<Marks> {
        let masks = self.masks().filter(|_| self.structure().is_classic())?;
        Some(std::array::from_fn(|cell| masks[cell] as u16))
    }

    /// The candidates, or the error that `user` takes only 9×9 Sudoku.
    pub(crate) fn require_nine(&self, user: &str) -> Result<Marks> {
        self.nine_marks().ok_or_else(|| {
            Error::Unsupported(format!("{user} takes only 9×9 Sudoku, not a {}", self.structure()))
        })
    }

    /// The givens, if this is a 9×9 Sudoku without pencil marks.
    pub(crate) fn nine_digits(&self) -> Option<Digits> {
        let marks = self.nine_marks()?;
        let plain = marks.iter().all(|&mask| mask == ALL_DIGITS || mask.is_power_of_two());
        let digit =
            |mask: u16| if mask == ALL_DIGITS { 0 } else { mask.trailing_zeros() as u8 + 1 };
        plain.then(|| marks.map(digit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn houses_are_the_classic_blocks() {
        let classic = Structure::classic();
        for block in classic.blocks() {
            let members: Vec<u8> = classic.members(block).iter().map(|e| e.index() as u8).collect();
            assert_eq!(members, HOUSE_CELLS[block.index()]);
        }
        assert!(PEERS.iter().all(|peers| peers.count_ones() == 20));
    }
}
