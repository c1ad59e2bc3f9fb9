//! Boards of scattered clues, as in the guess-count study.
//!
//! The study draws cells and digits at random and redraws the whole board until no house repeats
//! a digit, so every board without a repeat is equally likely. Such a board is nine disjoint
//! *patterns*: for each digit, a set of cells of which no two share a house. Here nine patterns of
//! the right total size are drawn uniformly, and redrawn until they are disjoint. The distribution
//! is the same, but of the 28 ways in which another clue can clash with a clue only 8 are left to
//! chance.

use std::sync::LazyLock;

use crate::bits::Mask;
use crate::model::nine::{Digits, HOUSES};
use crate::rng::Stream;
use crate::{Error, Result};

/// The most clues. Each further one would about double the draws for a board, which are then near a million.
pub(crate) const MAX_CLUES: usize = 45;
/// The clue counts at which even and clumped boards are both common enough to wait for.
const SPREAD_CLUES: std::ops::RangeInclusive<usize> = 9..=30;
/// How far the fullest band or stack of a clumped board is ahead of the emptiest, at least.
pub(crate) const CLUMPED_GAP: u8 = 6;

/// Which band and stack counts a board may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    /// Any, as in the study.
    Any,
    /// The bands differ by at most one clue, and so do the stacks.
    Even,
    /// Two bands differ by [`CLUMPED_GAP`] clues or more, and so do two stacks.
    Clumped,
}

impl Spread {
    fn admits(self, cells: u128) -> bool {
        let gap = |[a, b, c]: [u8; 3]| a.max(b).max(c) - a.min(b).min(c);
        let gaps = || chute_counts(cells).into_iter().map(gap);
        match self {
            Self::Any => true,
            Self::Even => gaps().all(|gap| gap <= 1),
            Self::Clumped => gaps().all(|gap| gap >= CLUMPED_GAP),
        }
    }
}

/// The cells that hold a clue.
pub(crate) fn clue_cells(digits: &Digits) -> u128 {
    digits.iter().rev().fold(0, |cells, &digit| cells << 1 | u128::from(digit != 0))
}

/// How many of `cells` lie in each band from the top, and in each stack from the left.
pub(crate) fn chute_counts(cells: u128) -> [[u8; 3]; 2] {
    let count = |first: usize| {
        (cells & (HOUSES[first] | HOUSES[first + 1] | HOUSES[first + 2])).count_ones() as u8
    };
    [[0, 3, 6].map(count), [9, 12, 15].map(count)]
}

/// Draws 9×9 boards without a repeated digit, all equally likely. They need not be solvable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scatter {
    clues: usize,
    spread: Spread,
}

impl Scatter {
    /// The study's boards. A clue count that is impossible or hopeless is refused.
    pub(crate) fn new(clues: usize) -> Result<Self> {
        match clues {
            0..=MAX_CLUES => Ok(Self { clues, spread: Spread::Any }),
            82.. => Err(Error::invalid(format!("{clues} clues do not fit in 81 cells"))),
            _ => Err(Error::invalid(format!(
                "a scatter of {clues} clues is hopeless: the whole board is redrawn until no digit \
                 repeats, which takes about a million draws at the limit of {MAX_CLUES} clues and \
                 twice as many for each further clue"
            ))),
        }
    }

    /// Those of the study's boards that have this spread.
    pub(crate) fn with_spread(clues: usize, spread: Spread) -> Result<Self> {
        if spread != Spread::Any && !SPREAD_CLUES.contains(&clues) {
            let (fewest, most) = SPREAD_CLUES.into_inner();
            return Err(Error::invalid(format!(
                "even and clumped boards are drawn with {fewest} to {most} clues, not {clues}"
            )));
        }
        Ok(Self { spread, ..Self::new(clues)? })
    }

    /// One board.
    pub(crate) fn draw(&self, stream: &mut Stream) -> Digits {
        let tables = &*TABLES;
        let mut patterns = [0; 9];
        loop {
            let cells = tables.try_disjoint(self.clues, &mut patterns, stream);
            if cells.is_some_and(|cells| self.spread.admits(cells)) {
                break;
            }
        }
        let mut digits = [0; 81];
        for (digit, pattern) in (1..).zip(patterns) {
            pattern.ones().for_each(|cell| digits[cell] = digit);
        }
        digits
    }
}

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

/// A pattern is a set of boxes, a row of its band for each box, and a column of its stack.
struct Tables {
    /// Each way to give the three boxes of every band different rows, as a set of cells.
    rows: Vec<u128>,
    /// The same for stacks and columns.
    columns: Vec<u128>,
    /// Each set of boxes, as a set of cells.
    boxes: Vec<u128>,
    /// For each size, the sets of boxes, repeated in proportion to the patterns that they hold.
    box_draws: [Vec<u16>; 10],
    /// For the digits that follow and the clues that are left: the chance that the next pattern
    /// has at most 0, 1, … 9 cells.
    size_chances: [[[f64; 10]; MAX_CLUES + 1]; 9],
}

impl Tables {
    fn new() -> Self {
        let boxes_of = |set: u16| set.ones().fold(0, |cells, square| cells | HOUSES[18 + square]);
        let sets_of =
            |size: usize| (0..512u16).filter(move |set| set.count_ones() as usize == size);
        let box_draws = std::array::from_fn(|size| {
            let unit = sets_of(size).map(patterns_in).fold(0, num_integer::gcd);
            sets_of(size).flat_map(|set| vec![set; patterns_in(set) / unit]).collect()
        });
        let patterns = std::array::from_fn(|size| sets_of(size).map(patterns_in).sum());
        Self {
            rows: line_choices(0, |band, place| band * 3 + place),
            columns: line_choices(9, |stack, place| place * 3 + stack),
            boxes: (0..512).map(boxes_of).collect(),
            box_draws,
            size_chances: size_chances(patterns),
        }
    }

    /// Draws nine patterns of `clues` cells in all, and gives their union unless two overlap.
    fn try_disjoint(
        &self,
        mut clues: usize,
        patterns: &mut [u128; 9],
        stream: &mut Stream,
    ) -> Option<u128> {
        let mut taken = 0;
        for (pattern, chances) in patterns.iter_mut().zip(self.size_chances.iter().rev()) {
            let luck = stream.fraction();
            let size = chances[clues].iter().filter(|&&chance| chance <= luck).count();
            let sets = &self.box_draws[size];
            let choice = stream.below(sets.len() * LINE_CHOICES * LINE_CHOICES);
            *pattern = self.rows[choice % LINE_CHOICES]
                & self.columns[choice / LINE_CHOICES % LINE_CHOICES]
                & self.boxes[usize::from(sets[choice / (LINE_CHOICES * LINE_CHOICES)])];
            if taken & *pattern != 0 {
                return None;
            }
            taken |= *pattern;
            clues -= size;
        }
        Some(taken)
    }
}

/// An order of three lines for each of three bands.
const LINE_CHOICES: usize = 6 * 6 * 6;

/// Each way to give the boxes of every band or stack different lines, counted from `first_house`.
fn line_choices(first_house: usize, box_at: fn(usize, usize) -> usize) -> Vec<u128> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let cells_of = |choice: usize| {
        let mut cells = 0;
        for (chute, order) in [choice % 6, choice / 6 % 6, choice / 36].into_iter().enumerate() {
            for (place, line) in ORDERS[order].into_iter().enumerate() {
                cells |= HOUSES[first_house + chute * 3 + line] & HOUSES[18 + box_at(chute, place)];
            }
        }
        cells
    };
    (0..LINE_CHOICES).map(cells_of).collect()
}

/// The number of patterns with a cell in exactly these boxes.
fn patterns_in(boxes: u16) -> usize {
    let chutes = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444];
    chutes.iter().map(|chute| [1, 3, 6, 6][(boxes & chute).count_ones() as usize]).product()
}

/// Weighs each size by its patterns times the ways to finish the board. The counts outgrow every
/// integer type, so the chances are exact only to the 16 digits of a float.
fn size_chances(patterns: [usize; 10]) -> [[[f64; 10]; MAX_CLUES + 1]; 9] {
    let mut ways = [0.0; MAX_CLUES + 1];
    ways[0] = 1.0;
    std::array::from_fn(|_| {
        let later_ways = ways;
        std::array::from_fn(|clues| {
            let mut total = 0.0;
            let running: [f64; 10] = std::array::from_fn(|size| {
                let rest = clues.checked_sub(size).map_or(0.0, |rest| later_ways[rest]);
                total += patterns[size] as f64 * rest;
                total
            });
            ways[clues] = total;
            running.map(|part| part / total)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::model::nine::PEERS;
    use crate::stats::{mean, variance};

    fn cells_with(digits: &Digits, test: impl Fn(u8) -> bool) -> u128 {
        (0..81).filter(|&cell| test(digits[cell])).map(|cell| 1 << cell).sum()
    }

    /// The study's method, stopping at the first repeat.
    fn by_rejection(clues: usize, stream: &mut Stream) -> Digits {
        'board: loop {
            let (mut digits, mut placed, mut left) = ([0; 81], [0u128; 9], clues);
            while left > 0 {
                let (cell, digit) = (stream.below(81), stream.below(9));
                if digits[cell] == 0 {
                    if placed[digit] & PEERS[cell] != 0 {
                        continue 'board;
                    }
                    (digits[cell], left) = (digit as u8 + 1, left - 1);
                    placed[digit] |= 1 << cell;
                }
            }
            return digits;
        }
    }

    /// Quantities that a wrong weight for sizes, boxes or lines would shift.
    fn features(digits: &Digits) -> Vec<f64> {
        let cells = clue_cells(digits);
        let patterns: Vec<u128> = (1..=9).map(|d| cells_with(digits, |digit| digit == d)).collect();
        let squares =
            |sets: &[u128]| sets.iter().map(|set| (set & cells).count_ones().pow(2)).sum();
        let chutes = patterns.iter().flat_map(|&pattern| chute_counts(pattern).concat());
        let mut features: Vec<u32> = HOUSES.chunks(9).map(squares).collect();
        features.extend([squares(&patterns), chutes.map(|count| u32::from(count).pow(2)).sum()]);
        features.extend(patterns.iter().chain(&HOUSES).map(|set| (set & cells).count_ones()));
        features.into_iter().map(f64::from).collect()
    }

    #[test]
    fn the_distribution_is_that_of_whole_board_rejection() {
        const BOARDS: usize = 10_000;
        let (scatter, mut stream) = (Scatter::new(17).unwrap(), Stream::new(1, "scatter", 0));
        let ours: Vec<_> = (0..BOARDS).map(|_| features(&scatter.draw(&mut stream))).collect();
        let naive: Vec<_> = (0..BOARDS).map(|_| features(&by_rejection(17, &mut stream))).collect();
        for feature in 0..ours[0].len() {
            let gaps: Vec<f64> =
                ours.iter().zip(&naive).map(|(a, b)| a[feature] - b[feature]).collect();
            let z = mean(&gaps).unwrap() / (variance(&gaps).unwrap() / BOARDS as f64).sqrt();
            assert!(z.abs() < 4.0, "feature {feature} differs by {z} standard errors");
        }
    }

    #[test]
    fn patterns_are_counted_right() {
        fn extend(free: u128, size: usize, counts: &mut [usize; 5]) {
            counts[size] += 1;
            for cell in free.ones().filter(|_| size < 4) {
                extend(free & !PEERS[cell] & (u128::MAX << (cell + 1)), size + 1, counts);
            }
        }
        let mut counts = [0; 5];
        extend((1 << 81) - 1, 0, &mut counts);
        for (size, count) in (0..).zip(counts) {
            let sets = (0..512u16).filter(|set| set.count_ones() == size);
            assert_eq!(sets.map(patterns_in).sum::<usize>(), count);
        }
    }

    #[test]
    fn boards_have_their_clues_and_spread() {
        let mut stream = Stream::new(2, "scatter", 0);
        let mut draw = |clues, spread| {
            let digits = Scatter::with_spread(clues, spread).unwrap().draw(&mut stream);
            let puzzle = Puzzle::from_nine(&digits);
            assert_eq!((puzzle.clue_count(), puzzle.clash()), (clues, None));
            chute_counts(clue_cells(&digits))
        };
        (0..=36).for_each(|clues| _ = draw(clues, Spread::Any));
        assert_eq!(draw(21, Spread::Even), [[7; 3]; 2]);
        for counts in draw(17, Spread::Clumped) {
            assert!(counts.iter().max().unwrap() - counts.iter().min().unwrap() >= 6);
        }
    }

    #[test]
    fn hopeless_requests_are_refused() {
        assert!(Scatter::new(70).unwrap_err().to_string().contains("hopeless"));
        assert!(Scatter::new(82).unwrap_err().to_string().contains("do not fit"));
        assert!(Scatter::with_spread(3, Spread::Clumped).is_err());
    }
}
