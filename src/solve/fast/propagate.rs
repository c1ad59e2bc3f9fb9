//! Singles and locked candidates, on all boxes and digits at once.

use super::grid::{BOX_DIGITS, Grid, Triads, columns, elsewhere, least, lone_digits, rows, union};
use super::lanes::{Lanes, nine, three};
use crate::model::nine::ALL_DIGITS;

/// Where propagation ended.
pub(super) enum State {
    Solved,
    Impossible,
    /// No cell is empty, and some have several candidates.
    Open,
}

/// Sweeps until a sweep places no digit or, if `to_the_end`, until it removes no candidate.
///
/// Inside a search the last few removals save fewer sweeps than they cost.
#[inline(always)]
pub(super) fn propagate<L: Lanes>(grid: &mut Grid<L>, to_the_end: bool) -> State {
    let mut before = L::splat(u16::MAX);
    loop {
        let singles = lone_digits(grid);
        let (in_rows, in_columns) = (rows(&singles), columns(&singles));
        let placed = union(in_rows);
        if !L::load(&BOX_DIGITS).without(placed).any() {
            let whole = lines_are_whole(in_rows, in_columns);
            return if whole { State::Solved } else { State::Impossible };
        }
        let now = if to_the_end { sum(grid) } else { placed };
        if !(now ^ before).any() {
            return if least(grid).is_zero().any() { State::Impossible } else { State::Open };
        }
        before = now;
        if !sweep(grid, in_rows, in_columns) {
            return State::Impossible;
        }
    }
}

/// The sum of each box's masks, which falls with every removal.
#[inline(always)]
fn sum<L: Lanes>(grid: &Grid<L>) -> L {
    let rows = three!(|row| grid[row][0] + grid[row][1] + grid[row][2]);
    rows[0] + rows[1] + rows[2]
}

/// One round of every rule, given the digits placed in each triad. False if a box loses a digit.
#[inline(always)]
fn sweep<L: Lanes>(grid: &mut Grid<L>, in_rows: Triads<L>, in_columns: Triads<L>) -> bool {
    let open = not_placed_elsewhere(rows(grid), in_rows);
    let allowed = matchable(open, three!(|row| open[row].others_in_band()));
    *grid = nine!(|row, column| grid[row][column] & allowed[row]);

    let open = not_placed_elsewhere(columns(grid), in_columns);
    let allowed = matchable(open, three!(|column| open[column].others_in_stack()));
    *grid = nine!(|row, column| grid[row][column] & allowed[column]);

    // A cell that is a digit's last place in its box keeps only such digits.
    let (other_rows, other_columns) = (elsewhere(rows(grid)), elsewhere(allowed));
    *grid = nine!(|row, column| {
        let (cell, in_other_cells) = (grid[row][column], other_rows[row] | other_columns[column]);
        cell.without(in_other_cells.when(cell.without(in_other_cells)))
    });
    !L::splat(ALL_DIGITS).without(union(allowed)).any()
}

#[inline(always)]
fn not_placed_elsewhere<L: Lanes>(possible: Triads<L>, placed: Triads<L>) -> Triads<L> {
    let taken = elsewhere(placed);
    three!(|index| possible[index].without(taken[index]))
}

/// Keeps a digit in a triad only if the two other boxes can hold it in the two other lines.
#[inline(always)]
fn matchable<L: Lanes>(own: Triads<L>, others: Triads<[L; 2]>) -> Triads<L> {
    three!(|line| {
        let (second, third) = (others[(line + 1) % 3], others[(line + 2) % 3]);
        own[line] & (second[0] & third[1] | second[1] & third[0])
    })
}

/// Whether each row and column of a filled grid holds every digit.
#[inline(always)]
fn lines_are_whole<L: Lanes>(in_rows: Triads<L>, in_columns: Triads<L>) -> bool {
    let whole = three!(|line| {
        let (band, stack) = (in_rows[line].others_in_band(), in_columns[line].others_in_stack());
        (in_rows[line] | band[0] | band[1]) & (in_columns[line] | stack[0] | stack[1])
    });
    !L::load(&BOX_DIGITS).without(whole[0] & whole[1] & whole[2]).any()
}
