//! Propagation in sixteen grids at once, box by box. A `u16` that is returned is a set of lanes.

use super::cells::Sixteen;
use super::grid::{Triads, load, store, union};
use super::lanes::{Lanes, Plain, three};
use super::sweep::{Placed, matchable, open_columns, open_rows, settle};
use crate::model::nine::ALL_DIGITS;

/// The grids, and for each box what one step of a sweep leaves for the next.
pub(super) struct Boxes<L> {
    pub(super) cells: Sixteen,
    placed: [L; 9],
    placed_columns: [Triads<L>; 9],
    open_rows: [Triads<L>; 9],
    allowed_rows: [Triads<L>; 9],
    open_columns: [Triads<L>; 9],
}

impl<L: Lanes> Boxes<L> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let triads = [[L::splat(0); 3]; 9];
        Self {
            cells: [[[Plain::splat(0); 3]; 3]; 9],
            placed: [L::splat(0); 9],
            placed_columns: triads,
            open_rows: triads,
            allowed_rows: triads,
            open_columns: triads,
        }
    }

    /// Begins a sweep. Returns the lanes that have placed no digit since the last survey, and
    /// those that have placed all.
    #[inline(always)]
    pub(super) fn survey(&mut self) -> (u16, u16) {
        let (mut changed, mut everywhere) = (L::splat(0), L::splat(ALL_DIGITS));
        for square in 0..9 {
            let before = self.placed[square];
            self.survey_box(square);
            changed = changed | (self.placed[square] ^ before);
            everywhere = everywhere & self.placed[square];
        }
        (changed.zero_lanes(), (everywhere ^ L::splat(ALL_DIGITS)).zero_lanes())
    }

    /// Must be repeated for a box that changes between the survey and the rest of the sweep.
    #[inline(always)]
    pub(super) fn survey_box(&mut self, square: usize) {
        let grid = load::<L>(&self.cells[square]);
        let placed = Placed::of(&grid);
        self.open_rows[square] = open_rows(&grid, placed.rows);
        self.placed_columns[square] = placed.columns;
        self.placed[square] = union(placed.rows);
    }

    /// Finishes the sweep. Returns the lanes in which a box has no place for some digit.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> u16 {
        for band in 0..3 {
            three!(|stack| {
                let square = band * 3 + stack;
                let rows = matchable(three!(|step| self.open_rows[band * 3 + (stack + step) % 3]));
                self.allowed_rows[square] = rows;
                self.open_columns[square] =
                    open_columns(&load(&self.cells[square]), rows, self.placed_columns[square]);
            });
        }
        let mut everywhere = L::splat(ALL_DIGITS);
        for stack in 0..3 {
            three!(|band| {
                let square = band * 3 + stack;
                let columns =
                    matchable(three!(|step| self.open_columns[(band + step) % 3 * 3 + stack]));
                let mut grid = load(&self.cells[square]);
                settle(&mut grid, self.allowed_rows[square], columns);
                self.cells[square] = store(&grid);
                everywhere = everywhere & union(columns);
            });
        }
        !(everywhere ^ L::splat(ALL_DIGITS)).zero_lanes()
    }
}
