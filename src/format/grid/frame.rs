//! Which columns of the rows are the grid, and which are labels or padding.

use super::run::Run;
use crate::format::cell::Cell;
use crate::format::row::Row;
use crate::format::scanner::Scanner;

/// The sides that a wider table is likely to hold. Any other side must fill its rows.
const USUAL_ORDERS: [usize; 11] = [4, 6, 9, 12, 16, 25, 36, 49, 64, 81, 100];

pub(super) struct Frame {
    pub(super) order: usize,
    /// The cells in most rows.
    pub(super) width: usize,
    /// The columns before the grid.
    margin: usize,
    /// Whether the first row only labels the columns.
    pub(super) labels_above: bool,
}

/// Whether the cells count 0, 1, 2 …, or 1, 2, 3 …, or A, B, C …; with or without an I.
fn are_labels<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let cells: Vec<&Cell> = cells.collect();
    let counts = |value: fn(&Cell) -> Option<usize>, first: usize| {
        cells.iter().zip(first..).all(|(cell, count)| {
            value(cell) == Some(count) || (count == 9 && cell.letter() == Some(10))
        })
    };
    let prefixed = |cell: &Cell| cell.to_string().strip_prefix(['r', 'R'])?.parse().ok();
    cells.len() >= 4
        && (counts(Cell::number, 0)
            || counts(Cell::number, 1)
            || counts(Cell::letter, 1)
            || counts(prefixed, 1))
}

impl Frame {
    pub(super) fn of(run: &Run, scanner: &Scanner, width: usize, stated: Option<usize>) -> Self {
        let all: Vec<&Row> = run.rows(scanner).flatten().collect();
        let rows: Vec<&Row> = all.iter().copied().filter(|row| row.width() == width).collect();
        let mut frame =
            Self { order: stated.unwrap_or(width), width, margin: 0, labels_above: false };
        let narrower = match stated {
            Some(order) => Some(order).filter(|&order| order < width),
            None if USUAL_ORDERS.contains(&width) => None,
            None => USUAL_ORDERS.into_iter().rfind(|&order| order < width),
        };
        let Some(order) = narrower else {
            frame.width = frame.order;
            frame.labels_above = all.len() == width + 1 && are_labels(all[0].cells.iter());
            return frame;
        };
        let heading = all.first().is_some_and(|row| {
            let corner = row.width() == width && row.cells[0] == Cell::EMPTY;
            (corner || row.width() == order) && are_labels(row.cells.iter().skip(corner.into()))
        });
        let body = &all[usize::from(heading)..];
        let labelled =
            body.len() >= order && are_labels(body[..order].iter().map(|row| &row.cells[0]));
        let is_padding =
            |column: usize| rows.iter().take(order).all(|row| row.cells[column] == Cell::EMPTY);
        // A square of just this width is what it seems, unless it is labelled on both sides.
        let square = stated.is_none() && rows.len() == width && !rows[width - 1].is_empty();
        let margins = || {
            (0..=width - order).filter(|&margin| {
                (usize::from(labelled)..margin).chain(margin + order..width).all(is_padding)
                    && (margin > 0 || !labelled)
            })
        };
        if let Some(margin) = margins().next().filter(|_| !square || (heading && labelled)) {
            frame = Self { order, width, margin, labels_above: heading && labelled };
        }
        frame
    }

    /// The grid's part of a row, if the row is as wide as the others.
    pub(super) fn cells_of<'a>(&self, row: &'a Row) -> Option<&'a [Cell]> {
        let (cells, rest) = row.cells.get(self.margin..)?.split_at_checked(self.order)?;
        // Where blanks are empty fields, a separator too many or too few shifts the cells.
        let aligned = row.width() == self.width || !cells.contains(&Cell::EMPTY);
        (aligned && rest.iter().all(|cell| *cell == Cell::EMPTY)).then_some(cells)
    }
}
