//! 9×9 grids, exactly uniform, by rejection.
//!
//! A trial draws the top band, deals each stack's digits to the columns of the two lower boxes,
//! and tries once to put each lower band's columns in order. Each grid comes from exactly one
//! sequence of choices, and all sequences are equally likely. One trial in 75 succeeds.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::model::nine::Digits;
use crate::rng::Stream;

/// The digits `0..9` of a box, or places in a box, as three lines of three.
type Square = [u8; 9];
/// Three boxes, each by columns.
type Band = [Square; 3];

const IDENTITY: Square = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const TRANSPOSE: Square = [0, 3, 6, 1, 4, 7, 2, 5, 8];
const LINE_ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

struct Tables {
    /// The ways to deal a box's lines to two more boxes, so that no line repeats a digit.
    deals: [[Square; 2]; 56],
    /// The ways to reorder each line of a box.
    orders: [Square; 216],
    /// For the rows that a column's digits have in the first box, in base 3: the two ways to give
    /// them other rows in the second box, as the rows (one bit each) that are left for the third.
    /// Zeros if the three digits share a row.
    last_rows: [[[u8; 3]; 2]; 27],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let even = |moved: &u16| {
        let count = |line: u16| (moved >> (3 * line) & 7).count_ones();
        count(0) == count(1) && count(1) == count(2)
    };
    let balanced: Vec<u16> = (0..512).filter(even).collect();
    let order = |code: usize| {
        let lines = [code % 6, code / 6 % 6, code / 36];
        from_fn(|place| place as u8 / 3 * 3 + LINE_ORDERS[lines[place / 3]][place % 3])
    };
    Tables {
        deals: from_fn(|index| [deal(balanced[index]), deal(!balanced[index])]),
        orders: from_fn(order),
        last_rows: from_fn(|code| last_rows([code / 9, code / 3 % 3, code % 3].map(|r| r as u8))),
    }
});

/// The box in which the places in `moved` go one line on, and the others two.
fn deal(moved: u16) -> Square {
    let mut places = IDENTITY;
    places.sort_by_key(|&place| (place / 3 + 2 - (moved >> place & 1) as u8) % 3);
    places
}

fn last_rows(first: [u8; 3]) -> [[u8; 3]; 2] {
    let mut seconds = LINE_ORDERS.iter().filter(|second| (0..3).all(|i| second[i] != first[i]));
    from_fn(|_| {
        seconds.next().map_or([0; 3], |second| from_fn(|i| 1 << (3 - first[i] - second[i])))
    })
}

#[inline]
fn pick(square: &Square, places: &Square) -> Square {
    from_fn(|place| square[usize::from(places[place])])
}

impl Tables {
    /// A uniform band whose first box is fixed.
    #[inline]
    fn top_band(&self, stream: &mut Stream) -> Band {
        let [second, third] = &self.deals[stream.below(56)];
        let mut columns_of = |rows| pick(&pick(rows, &self.orders[stream.below(216)]), &TRANSPOSE);
        [TRANSPOSE, columns_of(second), columns_of(third)]
    }

    /// Orders each column so that no row repeats a digit. Each way has a chance of 1 in 1,728.
    #[inline]
    fn arrange(&self, columns: &Band, stream: &mut Stream) -> Option<Band> {
        let choice = stream.below(216 * 8);
        let first = pick(&columns[0], &self.orders[choice / 8]);
        let (mut first_row, mut last_row) = ([0; 16], [0; 16]);
        let slot = |digit: u8| usize::from(digit % 16);
        for (place, &digit) in first.iter().enumerate() {
            first_row[slot(digit)] = place as u8 % 3;
        }
        for (column, digits) in columns[1].as_chunks::<3>().0.iter().enumerate() {
            let code = digits.iter().fold(0, |code, &digit| code * 3 + first_row[slot(digit)]);
            let rows = self.last_rows[usize::from(code)][choice >> column & 1];
            digits.iter().zip(rows).for_each(|(&digit, row)| last_row[slot(digit)] = row);
        }
        let rows_of = |digits: &[u8; 3]| digits.iter().fold(0, |rows, &d| rows | last_row[slot(d)]);
        if columns[2].as_chunks().0.iter().fold(7, |full, digits| full & rows_of(digits)) != 7 {
            return None;
        }
        let mut band = [first; 3];
        for place in 0..9 {
            let row_in_third = |digit| last_row[slot(digit)].trailing_zeros() as usize;
            let (second, third, top) = (columns[1][place], columns[2][place], place / 3 * 3);
            band[1][top + 3 - usize::from(first_row[slot(second)]) - row_in_third(second)] = second;
            band[2][top + row_in_third(third)] = third;
        }
        Some(band)
    }

    #[inline]
    fn trial(&self, stream: &mut Stream) -> Option<[Band; 3]> {
        let top = self.top_band(stream);
        let deals: [_; 3] = from_fn(|_| &self.deals[stream.below(56)]);
        let below = |band: usize| from_fn(|stack| pick(&top[stack], &deals[stack][band]));
        Some([top, self.arrange(&below(0), stream)?, self.arrange(&below(1), stream)?])
    }
}

/// One of the 6,670,903,752,021,072,936,960 grids, each as likely as any other.
pub(in crate::generate) fn draw(stream: &mut Stream) -> Digits {
    let tables = &*TABLES;
    let bands = loop {
        if let Some(bands) = tables.trial(stream) {
            break bands;
        }
    };
    let mut names = IDENTITY.map(|digit| digit + 1);
    stream.shuffle(&mut names);
    from_fn(|cell| {
        let (row, column) = (cell / 9, cell % 9);
        names[usize::from(bands[row / 3][column / 3][column % 3 * 3 + row % 3])]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If each grid has exactly one sequence of choices, the share of successes counts the grids.
    #[test]
    fn the_share_of_successful_trials_gives_the_known_number_of_grids() {
        let mut stream = Stream::new(1, "test", 0);
        let trials = 2_000_000;
        let successes = (0..trials).filter(|_| TABLES.trial(&mut stream).is_some()).count();
        let sequences = 362_880.0 * 56f64.powi(4) * 216f64.powi(2) * 1728f64.powi(2);
        let grids = sequences * successes as f64 / f64::from(trials);
        assert!((grids / 6.670_903_752e21 - 1.0).abs() < 0.02, "{grids:e}");
    }
}
