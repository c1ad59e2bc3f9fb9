//! Singles and locked candidates, in three steps that each look at one box.
//!
//! A lane may stand for a box of one puzzle or for one box of many puzzles. The steps are the same,
//! and only the way to the neighbouring boxes differs.

use super::grid::{Grid, Triads, columns, elsewhere, lone_digits, rows};
use super::lanes::{Lanes, nine, three};

/// The digits that stand alone in a cell, for each row and each column of a box.
#[derive(Clone, Copy)]
pub(super) struct Placed<L> {
    pub(super) rows: Triads<L>,
    pub(super) columns: Triads<L>,
}

impl<L: Lanes> Placed<L> {
    #[inline(always)]
    pub(super) fn of(grid: &Grid<L>) -> Self {
        let singles = lone_digits(grid);
        Self { rows: rows(&singles), columns: columns(&singles) }
    }
}

/// The first step: the digits that each row of the box can take.
#[inline(always)]
pub(super) fn open_rows<L: Lanes>(grid: &Grid<L>, placed_rows: Triads<L>) -> Triads<L> {
    not_placed_elsewhere(rows(grid), placed_rows)
}

/// The second step, given what [`matchable`] allows in each row: the digits that each column of
/// the box can take.
#[inline(always)]
pub(super) fn open_columns<L: Lanes>(
    grid: &Grid<L>,
    allowed_rows: Triads<L>,
    placed_columns: Triads<L>,
) -> Triads<L> {
    let grid = nine!(|row, column| grid[row][column] & allowed_rows[row]);
    not_placed_elsewhere(columns(&grid), placed_columns)
}

/// The third step, given what [`matchable`] allows in each row and column: removes the rest.
#[inline(always)]
pub(super) fn settle<L: Lanes>(
    grid: &mut Grid<L>,
    allowed_rows: Triads<L>,
    allowed_columns: Triads<L>,
) {
    *grid = nine!(|row, column| grid[row][column] & allowed_rows[row] & allowed_columns[column]);
    // A cell that is some digit's last place in the box keeps only such digits.
    let (other_rows, other_columns) = (elsewhere(rows(grid)), elsewhere(allowed_columns));
    *grid = nine!(|row, column| {
        let (cell, in_other_cells) = (grid[row][column], other_rows[row] | other_columns[column]);
        cell.without(in_other_cells.when(cell.without(in_other_cells)))
    });
}

#[inline(always)]
fn not_placed_elsewhere<L: Lanes>(possible: Triads<L>, placed: Triads<L>) -> Triads<L> {
    let taken = elsewhere(placed);
    three!(|line| possible[line].without(taken[line]))
}

/// Keeps a digit in a triad only if the two other boxes can hold it in the two other lines.
///
/// The boxes are those of one band or stack, this one first.
#[inline(always)]
pub(super) fn matchable<L: Lanes>([own, second, third]: [Triads<L>; 3]) -> Triads<L> {
    three!(|line| {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        own[line] & (second[next] & third[last] | second[last] & third[next])
    })
}
