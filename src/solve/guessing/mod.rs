//! The plain solvers whose guesses the published studies count.

mod any_shape;
mod bit_boards;
mod odometer;
mod order;
mod rows;
mod search;
mod trace;

pub(crate) use odometer::Odometer;
pub(crate) use order::{Guesser, Order, guesses_without_a_pair};
pub(crate) use rows::RowDictionary;
pub(crate) use search::Move;
pub(crate) use trace::{Ending, Trace};

use super::Entry;

/// The registry's line for the solver that guesses in this order.
macro_rules! guesser {
    ($order:expr, $summary:literal) => {
        Entry {
            name: $order.name(),
            summary: $summary,
            build: |settings, options| Entry::plain(settings, Guesser::new($order, options.seed)),
        }
    };
}

pub(super) const ENTRIES: &[Entry] = &[
    guesser!(Order::FirstCell, "singles, then a guess in the first open cell"),
    guesser!(Order::FewestCandidates, "singles, then a guess in a cell with the fewest candidates"),
    guesser!(Order::Random, "as `first-cell`, with the cells in a seeded random order"),
    guesser!(Order::Ariadne, "singles, then a guess in a cell with two candidates"),
    Entry {
        name: "odometer",
        summary: "counts through every filling of the blanks",
        build: |settings, _| Entry::plain(settings, Odometer),
    },
    Entry {
        name: "rows",
        summary: "matches each row of a 9×9 Sudoku against the 362,880 permutations",
        build: |settings, _| Entry::plain(settings, RowDictionary),
    },
];
