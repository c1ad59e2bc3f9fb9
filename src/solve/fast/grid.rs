//! The candidates of a grid as nine vectors, one for each place in a box.

use super::lanes::{Lanes, Plain, nine, three};
use crate::model::nine::{ALL_DIGITS, Digits, Marks};

/// Candidate masks by row and column within the box. Spare lanes allow every digit, a state that
/// no rule changes or objects to.
pub(super) type Grid<L> = [[L; 3]; 3];

/// Something for each of a box's three rows, or for each of its three columns.
pub(super) type Triads<L> = [L; 3];

/// Every digit in the lanes of boxes, and none in the spare lanes.
pub(super) const BOX_DIGITS: Plain = {
    let all = ALL_DIGITS;
    Plain([all, all, all, 0, all, all, all, 0, all, all, all, 0, 0, 0, 0, 0])
};

/// A puzzle as the callers hold it.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Givens(&'a Digits),
    Marks(&'a Marks),
}

/// The candidates of a cell with this given.
const MASK_OF_DIGIT: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// Each box's lane, and its first cell.
const BOXES: [(usize, usize); 9] =
    [(0, 0), (1, 3), (2, 6), (4, 27), (5, 30), (6, 33), (8, 54), (9, 57), (10, 60)];

impl Start<'_> {
    #[inline(always)]
    pub(super) fn grid<L: Lanes>(self) -> Grid<L> {
        match self {
            Self::Givens(digits) => gather(|cell| MASK_OF_DIGIT[usize::from(digits[cell] % 16)]),
            Self::Marks(marks) => gather(|cell| marks[cell]),
        }
    }
}

#[inline(always)]
fn gather<L: Lanes>(mask_of: impl Fn(usize) -> u16) -> Grid<L> {
    let mut grid = [[Plain::splat(ALL_DIGITS); 3]; 3];
    for (lane, first) in BOXES {
        nine!(|row, column| grid[row][column].0[lane] = mask_of(first + row * 9 + column));
    }
    nine!(|row, column| L::load(&grid[row][column]))
}

/// The digits of a grid in which each cell has one candidate.
#[inline(always)]
pub(super) fn digits_of<L: Lanes>(grid: &Grid<L>) -> Digits {
    let doubled = nine!(|row, column| (grid[row][column] + grid[row][column]).store());
    let mut digits = [0; 81];
    for (lane, first) in BOXES {
        nine!(|row, column| {
            digits[first + row * 9 + column] = doubled[row][column].0[lane].trailing_zeros() as u8;
        });
    }
    digits
}

/// The cells that hold one digit, with the others emptied.
#[inline(always)]
pub(super) fn lone_digits<L: Lanes>(grid: &Grid<L>) -> Grid<L> {
    nine!(|row, column| grid[row][column] & grid[row][column].without_lowest().is_zero())
}

#[inline(always)]
pub(super) fn union<L: Lanes>(triads: Triads<L>) -> L {
    triads[0] | triads[1] | triads[2]
}

/// The digits in each row of each box.
#[inline(always)]
pub(super) fn rows<L: Lanes>(grid: &Grid<L>) -> Triads<L> {
    three!(|row| union(grid[row]))
}

/// The digits in each column of each box.
#[inline(always)]
pub(super) fn columns<L: Lanes>(grid: &Grid<L>) -> Triads<L> {
    three!(|column| union(three!(|row| grid[row][column])))
}

/// For each triad, the digits of the two parallel ones in its box.
#[inline(always)]
pub(super) fn elsewhere<L: Lanes>(triads: Triads<L>) -> Triads<L> {
    three!(|index| triads[(index + 1) % 3] | triads[(index + 2) % 3])
}

/// The least of the nine vectors, lane by lane.
#[inline(always)]
pub(super) fn least<L: Lanes>(grid: &Grid<L>) -> L {
    let rows = three!(|row| grid[row][0].min(grid[row][1]).min(grid[row][2]));
    rows[0].min(rows[1]).min(rows[2])
}
