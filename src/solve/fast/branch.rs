//! Which candidate to guess.

use super::grid::{BOX_DIGITS, Grid, least, lone_digits, rows, union};
use super::lanes::{Lanes, Plain, nine, three};

/// Each box's number, which tells cells with equal scores apart.
const BOX_NUMBERS: Plain = Plain([0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 0, 0, 0, 0]);
/// A score counts in steps that leave room for the cell's number below it.
const POINT: u16 = 128;
/// With more open cells than this, a contradiction often hides among the digits of one box, and
/// guessing by cells can miss it for millions of nodes.
const SPARSE_ABOVE: u32 = 60;

/// Places one candidate in `grid`, and returns the grid without that candidate.
///
/// No cell may be empty, and some cell must have several candidates.
#[inline(always)]
pub(super) fn split<L: Lanes>(grid: &mut Grid<L>) -> Grid<L> {
    let open = nine!(|row, column| grid[row][column].without_lowest());
    let (options, scores) = (options(grid, &open), open_peers(&open));
    let ranks = nine!(|row, column| {
        let number = L::load(&BOX_NUMBERS) + L::splat((row * 27 + column * 9) as u16);
        (scores[row][column] + number).when(options[row][column]) ^ L::splat(u16::MAX)
    });
    let best = L::splat(least(&ranks).least());
    let guess = nine!(|row, column| options[row][column] & ranks[row][column].equals(best));
    let rest = nine!(|row, column| grid[row][column] ^ guess[row][column]);
    *grid = nine!(|row, column| grid[row][column] ^ rest[row][column].when(guess[row][column]));
    rest
}

/// One candidate in each cell that is worth a guess; `open` is the grid without each cell's lowest.
#[inline(always)]
fn options<L: Lanes>(grid: &Grid<L>, open: &Grid<L>) -> Grid<L> {
    let mut rest = *open;
    let mut options = lone_digits(&rest);
    if any(&options) {
        return options;
    }
    if count_open(open) > SPARSE_ABOVE {
        let twice = twice_in_box(grid);
        options = nine!(|row, column| {
            let digits = (grid[row][column] & twice).when(open[row][column]);
            digits ^ digits.without_lowest()
        });
    }
    while !any(&options) {
        rest = nine!(|row, column| rest[row][column].without_lowest() & L::load(&BOX_DIGITS));
        options = lone_digits(&rest);
    }
    options
}

#[inline(always)]
fn any<L: Lanes>(grid: &Grid<L>) -> bool {
    union(rows(grid)).any()
}

#[inline(always)]
fn count_open<L: Lanes>(open: &Grid<L>) -> u32 {
    let flags = nine!(|row, column| L::splat(1 << (row * 3 + column)).when(open[row][column]));
    (union(rows(&flags)) & L::load(&BOX_DIGITS)).count_ones()
}

/// The digits that have exactly two places in each box.
#[inline(always)]
fn twice_in_box<L: Lanes>(grid: &Grid<L>) -> L {
    let [mut once, mut twice, mut more] = [L::splat(0); 3];
    for &cell in grid.as_flattened() {
        more = more | twice & cell;
        twice = twice | once & cell;
        once = once | cell;
    }
    twice.without(more)
}

/// A point for each open cell in a cell's box, row and column.
#[inline(always)]
fn open_peers<L: Lanes>(open: &Grid<L>) -> Grid<L> {
    let points = nine!(|row, column| L::splat(POINT).when(open[row][column]));
    let in_rows = three!(|row| points[row][0] + points[row][1] + points[row][2]);
    let in_box = in_rows[0] + in_rows[1] + in_rows[2];
    let by_row = three!(|row| {
        let [second, third] = in_rows[row].others_in_band();
        in_box + second + third
    });
    let by_column = three!(|column| {
        let in_column = points[0][column] + points[1][column] + points[2][column];
        let [second, third] = in_column.others_in_stack();
        second + third
    });
    nine!(|row, column| by_row[row] + by_column[column])
}
