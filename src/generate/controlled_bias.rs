//! Berthier's controlled-bias generator.
//!
//! A draw deletes the cells of a grid in random order. It succeeds if the last puzzle with one
//! solution is minimal, so all minimal puzzles with the same number of clues are equally likely.
//! Read backwards, a draw adds clues until the solution is unique. A clue that the others imply
//! stays implied as more are added, so the draw has failed as soon as there is one.

use std::array::from_fn;
use std::sync::Arc;

use super::clues::Clues;
use super::effort::{Attempt, Effort};
use super::unavoidable::swappable_sets;
use super::{grid, thin};
use crate::bits::Mask;
use crate::model::nine::Digits;
use crate::rng::Stream;
use crate::solve::fast::search_marks;
use crate::{Puzzle, Structure};

/// A 9×9 grid costs as much as dozens of draws, so draws share it. That moves the distribution
/// only where one grid has two successes: once in 1,800 puzzles.
const DRAWS_PER_GRID: usize = 256;
/// No minimal 9×9 puzzle with more clues is known.
const MOST_CLUES: usize = 40;

pub(super) fn draw(
    structure: &Arc<Structure>,
    stream: &mut Stream,
    effort: &mut Effort,
) -> Attempt<Puzzle> {
    loop {
        effort.count_try()?;
        let success = if structure.is_classic() {
            first_success_on(&grid::classic::draw(stream), stream)
        } else {
            plain_draw(grid::draw(structure, stream, effort)?, stream, effort)?
        };
        if let Some(puzzle) = success {
            return Ok(puzzle);
        }
    }
}

/// One draw, as Berthier states it.
fn plain_draw(grid: Puzzle, stream: &mut Stream, effort: &Effort) -> Attempt<Option<Puzzle>> {
    let order = stream.permutation(grid.structure().element_count());
    let (mut puzzle, mut deleting) = (grid, true);
    for cell in order {
        match thin::without(&puzzle, &[cell], effort)? {
            Some(thinner) if deleting => puzzle = thinner,
            Some(_) => return Ok(None),
            None => deleting = false,
        }
    }
    Ok(Some(puzzle))
}

/// The cells in the order in which they are added.
type Order = [u8; MOST_CLUES];

fn first_success_on(grid: &Digits, stream: &mut Stream) -> Option<Puzzle> {
    let screen = Screen::new(grid);
    let mut cells: [u8; 81] = from_fn(|cell| cell as u8);
    (0..DRAWS_PER_GRID).find_map(|_| {
        let order: Order = from_fn(|next| {
            cells.swap(next, next + stream.below(81 - next));
            cells[next]
        });
        screen.minimal_prefix(&order).map(|clues| Puzzle::from_nine(&clues.digits()))
    })
}

/// What is worked out once for a grid, to reject most draws without the solver.
struct Screen {
    empty: Clues,
    /// For each cell, which of the grid's unavoidable sets hold it.
    sets_of: [u128; 81],
    all_sets: u128,
}

impl Screen {
    fn new(grid: &Digits) -> Self {
        let mut sets_of = [0; 81];
        for (index, set) in swappable_sets(grid).into_iter().take(128).enumerate() {
            set.ones().for_each(|cell| sets_of[cell] |= 1 << index);
        }
        let all_sets = sets_of.iter().fold(0, |all, sets| all | sets);
        Self { empty: Clues::within(grid, 0), sets_of, all_sets }
    }

    /// The first clues of `order` that have one solution, if they are minimal.
    fn minimal_prefix(&self, order: &Order) -> Option<Clues> {
        let mut missed = self.all_sets;
        let fewest = order.iter().position(|&cell| {
            missed &= !self.sets_of[usize::from(cell)];
            missed == 0
        })?;
        let mut clues = self.empty.clone();
        for (index, cell) in order.iter().map(|&cell| usize::from(cell)).enumerate() {
            clues.insert(cell);
            if index < fewest {
                continue;
            }
            if clues.cells().ones().any(|clue| clues.implies(clue)) {
                return None;
            }
            if search_marks(&clues.marks(), 2).count == 1 {
                return is_minimal(&clues).then_some(clues);
            }
        }
        None
    }
}

fn is_minimal(clues: &Clues) -> bool {
    clues.cells().ones().all(|cell| search_marks(&clues.denying(cell), 1).count == 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Generator, Kind, Recipe};
    use crate::solve::fast::search;

    /// Orders that start with a minimal puzzle succeed, and those with a clue put in early do not.
    #[test]
    fn the_screen_passes_exactly_the_minimal_prefixes() {
        let generator = Generator::new(&Recipe::new(Kind::Minimal), 5).unwrap();
        let mut stream = Stream::new(1, "test", 0);
        for puzzle in generator.puzzles(0..200) {
            let digits = puzzle.unwrap().unwrap().nine_digits().unwrap();
            let screen = Screen::new(&search(&digits, 1).solution);
            let mut cells = stream.permutation(81);
            cells.sort_by_key(|&cell| digits[cell] == 0);
            let found = screen.minimal_prefix(&from_fn(|index| cells[index] as u8));
            assert_eq!(found.map(|clues| clues.digits()), Some(digits));

            cells.rotate_right(1);
            let Some(other) = screen.minimal_prefix(&from_fn(|index| cells[index] as u8)) else {
                continue;
            };
            assert!((0..81).any(|cell| digits[cell] != 0 && other.digits()[cell] == 0));
        }
    }
}
