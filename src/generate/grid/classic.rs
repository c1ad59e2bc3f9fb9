//! 9×9 grids, exactly uniform, by rejection.
//!
//! A trial draws the top band, deals each stack's digits to the columns of the two lower boxes,
//! and tries once to put each lower band's columns in order. Each grid comes from exactly one
//! sequence of choices, and all sequences are equally likely. One trial in 75 succeeds.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::model::nine::Digits;
use crate::rng::Stream;

const LINE_ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The nine places of a box are three lines of three. This turns rows into columns.
const fn transposed(place: u8) -> u8 {
    place % 3 * 3 + place / 3
}

struct Tables {
    /// The ways to deal a box's lines to two more boxes, so that no line repeats a digit.
    deals: [[Lookup; 2]; 56],
    /// The ways to reorder each line of a box.
    orders: [Lookup; 216],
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
        Lookup::of(|place| {
            place / 3 * 3 + LINE_ORDERS[lines[usize::from(place / 3)]][usize::from(place % 3)]
        })
    };
    Tables {
        deals: from_fn(|index| [deal(balanced[index]), deal(!balanced[index])]),
        orders: from_fn(order),
        last_rows: from_fn(|code| last_rows([code / 9, code / 3 % 3, code % 3].map(|r| r as u8))),
    }
});

/// The box in which the places in `moved` go one line on, and the others two.
fn deal(moved: u16) -> Lookup {
    let mut places = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    places.sort_by_key(|&place| (place / 3 + 2 - (moved >> place & 1) as u8) % 3);
    Lookup::of(|place| places[usize::from(place)])
}

fn last_rows(first: [u8; 3]) -> [[u8; 3]; 2] {
    let mut seconds = LINE_ORDERS.iter().filter(|second| (0..3).all(|i| second[i] != first[i]));
    from_fn(|_| {
        seconds.next().map_or([0; 3], |second| from_fn(|i| 1 << (3 - first[i] - second[i])))
    })
}

/// Something for each digit or place, padded so that an index needs no check.
#[derive(Clone, Copy, Default)]
struct Lookup([u8; 16]);

impl Lookup {
    fn of(value: impl Fn(u8) -> u8) -> Self {
        Self(from_fn(|index| if index < 9 { value(index as u8) } else { 0 }))
    }

    #[inline(always)]
    fn get(&self, index: u8) -> u8 {
        self.0[usize::from(index % 16)]
    }

    #[inline(always)]
    fn set(&mut self, index: u8, value: u8) {
        self.0[usize::from(index % 16)] = value;
    }
}

/// The row of each digit in a band's first box, and as a bit in its last.
#[derive(Default)]
struct Rows {
    first: Lookup,
    last: Lookup,
}

impl Rows {
    fn of(&self, digit: u8, stack: usize) -> usize {
        let (first, last) = (self.first.get(digit), self.last.get(digit).trailing_zeros() as u8);
        [first, 3 - first - last, last][stack].into()
    }
}

/// The choices that make a grid.
#[derive(Default)]
struct Trial {
    /// The top band's boxes, each by columns.
    top: [Lookup; 3],
    deals: [usize; 3],
    lower: [Rows; 2],
}

impl Trial {
    /// Makes the choices afresh, and says whether they fit.
    #[inline(always)]
    fn redraw(&mut self, tables: &Tables, stream: &mut Stream) -> bool {
        let lines = &tables.deals[stream.below(56)];
        for stack in 1..3 {
            let order = &tables.orders[stream.below(216)];
            for place in 0..9 {
                self.top[stack].set(place, lines[stack - 1].get(order.get(transposed(place))));
            }
        }
        self.deals = [stream.below(56), stream.below(56), stream.below(56)];
        self.arrange(0, tables, stream) && self.arrange(1, tables, stream)
    }

    /// The digit that is dealt to a place of a lower box.
    #[inline(always)]
    fn dealt(&self, tables: &Tables, band: usize, stack: usize, place: u8) -> u8 {
        self.top[stack].get(tables.deals[self.deals[stack]][band].get(place))
    }

    /// Orders each column so that no row repeats a digit. Each way has a chance of 1 in 1,728.
    #[inline(always)]
    fn arrange(&mut self, band: usize, tables: &Tables, stream: &mut Stream) -> bool {
        let choice = stream.below(216 * 8);
        for place in 0..9 {
            let digit = self.dealt(tables, band, 0, tables.orders[choice / 8].get(place));
            self.lower[band].first.set(digit, place % 3);
        }
        for column in 0..3 {
            let digits = self.column(tables, band, 1, column);
            let rows = &mut self.lower[band];
            let code = digits.iter().fold(0, |code, &digit| code * 3 + rows.first.get(digit));
            let last = tables.last_rows[usize::from(code)][choice >> column & 1];
            (0..3).for_each(|index| rows.last.set(digits[index], last[index]));
        }
        let mut full = 7;
        for column in 0..3 {
            let digits = self.column(tables, band, 2, column);
            full &= digits.iter().fold(0, |rows, &digit| rows | self.lower[band].last.get(digit));
        }
        full == 7
    }

    #[inline(always)]
    fn column(&self, tables: &Tables, band: usize, stack: usize, column: u8) -> [u8; 3] {
        let at = |index: u8| self.dealt(tables, band, stack, 3 * column + index);
        [at(0), at(1), at(2)]
    }

    /// The grid of a trial that fits, with the digits `0..9`.
    fn grid(&self, tables: &Tables) -> Digits {
        let mut grid = [0; 81];
        for (stack, place) in (0..3).flat_map(|stack| (0..9).map(move |place| (stack, place))) {
            let column = 3 * stack + usize::from(place / 3);
            grid[9 * usize::from(place % 3) + column] = self.top[stack].get(place);
            for (band, rows) in self.lower.iter().enumerate() {
                let digit = self.dealt(tables, band, stack, place);
                grid[27 * (band + 1) + 9 * rows.of(digit, stack) + column] = digit;
            }
        }
        grid
    }

    /// The first box is fixed; the digits are renamed at the end.
    fn new() -> Self {
        Self { top: [Lookup::of(transposed); 3], ..Self::default() }
    }
}

/// One of the 6,670,903,752,021,072,936,960 grids, each as likely as any other.
pub(in crate::generate) fn draw(stream: &mut Stream) -> Digits {
    let (tables, mut trial) = (&*TABLES, Trial::new());
    while !trial.redraw(tables, stream) {}
    let mut names = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    stream.shuffle(&mut names);
    trial.grid(tables).map(|digit| names[usize::from(digit)])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If each grid has exactly one sequence of choices, the share of successes counts the grids.
    #[test]
    fn the_share_of_successful_trials_gives_the_known_number_of_grids() {
        let mut stream = Stream::new(1, "test", 0);
        let (trials, mut trial) = (2_000_000, Trial::new());
        let successes = (0..trials).filter(|_| trial.redraw(&TABLES, &mut stream)).count();
        let sequences = 362_880.0 * 56f64.powi(4) * 216f64.powi(2) * 1728f64.powi(2);
        let grids = sequences * successes as f64 / f64::from(trials);
        assert!((grids / 6.670_903_752e21 - 1.0).abs() < 0.02, "{grids:e}");
    }
}
