//! Moving a grid from one layout to another, cell by cell.

use super::grid::Grid;
use super::lanes::{Lanes, Plain, nine, three};
use crate::model::nine::{ALL_DIGITS, Digits, Marks};

/// A cell, by its box and its place in the box.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) square: usize,
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Cell {
    /// Its position in reading order.
    #[inline(always)]
    fn index(self) -> usize {
        self.square / 3 * 27 + self.row * 9 + self.square % 3 * 3 + self.column
    }

    /// Its lane where each box has one.
    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.square / 3 * 4 + self.square % 3
    }
}

/// Runs `$body` on each [`Cell`], unrolled, so that every address is a constant.
macro_rules! each_cell {
    (|$cell:ident| $body:expr) => {
        nine!(|band, stack| nine!(|row, column| {
            let $cell = Cell { square: band * 3 + stack, row, column };
            $body
        }))
    };
}

/// Tables that any byte may index, so that no look-up needs a check.
const TABLES: ([u16; 256], [u8; 256]) = {
    let (mut masks, mut digits) = ([0; 256], [0; 256]);
    masks[0] = ALL_DIGITS;
    let mut digit = 1;
    while digit <= 9 {
        masks[digit] = 1 << (digit - 1);
        digits[masks[digit] as usize % 256] = digit as u8;
        digit += 1;
    }
    (masks, digits)
};
static MASK_OF_DIGIT: [u16; 256] = TABLES.0;
static DIGIT_OF_LOW_BYTE: [u8; 256] = TABLES.1;

/// Sixteen grids, box by box, with a lane for each grid.
pub(super) type Sixteen = [Grid<Plain>; 9];

/// One grid of [`Sixteen`].
pub(super) struct Lane<'a>(pub(super) &'a Sixteen, pub(super) usize);

/// Anything that has candidates for each cell.
pub(super) trait Cells {
    fn mask(&self, cell: Cell) -> u16;

    /// The grid with a lane for each box.
    #[inline(always)]
    fn by_box(&self) -> Grid<Plain> {
        let mut grid = [[Plain::splat(ALL_DIGITS); 3]; 3];
        each_cell!(|cell| grid[cell.row][cell.column].0[cell.lane()] = self.mask(cell));
        grid
    }

    #[inline(never)]
    fn write_lane(&self, grids: &mut Sixteen, lane: usize) {
        each_cell!(|cell| grids[cell.square][cell.row][cell.column].0[lane] = self.mask(cell));
    }

    /// For a grid in which each cell has one candidate.
    #[inline(never)]
    fn write_digits(&self, digits: &mut Digits) {
        each_cell!(
            |cell| digits[cell.index()] = DIGIT_OF_LOW_BYTE[usize::from(self.mask(cell) as u8)]
        );
    }
}

impl Cells for Digits {
    #[inline(always)]
    fn mask(&self, cell: Cell) -> u16 {
        MASK_OF_DIGIT[usize::from(self[cell.index()])]
    }
}

impl Cells for Marks {
    #[inline(always)]
    fn mask(&self, cell: Cell) -> u16 {
        self[cell.index()]
    }
}

impl Cells for Grid<Plain> {
    #[inline(always)]
    fn mask(&self, cell: Cell) -> u16 {
        self[cell.row][cell.column].0[cell.lane()]
    }
}

impl Cells for Lane<'_> {
    #[inline(always)]
    fn mask(&self, cell: Cell) -> u16 {
        self.0[cell.square][cell.row][cell.column].0[self.1]
    }
}
