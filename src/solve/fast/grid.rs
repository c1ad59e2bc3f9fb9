//! Candidates as nine vectors, one for each place in a box.

use super::lanes::{Lanes, Plain, nine, three};
use crate::model::nine::ALL_DIGITS;

/// Candidate masks by row and column within the box. Where each box has a lane, the spare lanes
/// allow every digit, a state that no rule changes or objects to.
pub(super) type Grid<L> = [[L; 3]; 3];

/// Something for each of a box's three rows, or for each of its three columns.
pub(super) type Triads<L> = [L; 3];

/// Every digit in the lanes of boxes, and none in the spare lanes.
pub(super) const BOX_DIGITS: Plain = {
    let all = ALL_DIGITS;
    Plain([all, all, all, 0, all, all, all, 0, all, all, all, 0, 0, 0, 0, 0])
};

#[inline(always)]
pub(super) fn load<L: Lanes>(grid: &Grid<Plain>) -> Grid<L> {
    nine!(|row, column| L::load(&grid[row][column]))
}

#[inline(always)]
pub(super) fn store<L: Lanes>(grid: &Grid<L>) -> Grid<Plain> {
    nine!(|row, column| grid[row][column].store())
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

#[inline(always)]
pub(super) fn has_empty_cell<L: Lanes>(grid: &Grid<L>) -> bool {
    let rows = three!(|row| grid[row][0].min(grid[row][1]).min(grid[row][2]));
    rows[0].min(rows[1]).min(rows[2]).is_zero().any()
}
