//! The 9×9 solver.

use super::{Entry, Goal, Outcome, Solver, Stop};
use crate::bits::Mask;
use crate::budget::{Meter, OutOfBudget};
use crate::model::nine::{ALL_DIGITS, Digits, HOUSE_CELLS, Marks, PEERS, marks_of};
use crate::{Budget, Puzzle, Result, Solution};

pub(super) const ENTRIES: &[Entry] = &[Entry {
    name: "fast",
    summary: "our 9×9 solver",
    build: |settings, _| Entry::plain(settings, Fast::default()),
}];

/// The instruction set in use, for manifests.
pub(crate) fn vector_path() -> &'static str {
    "portable"
}

/// What an unbudgeted search found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    /// The number of solutions, up to the limit.
    pub(crate) count: u64,
    /// A solution, if `count` is positive.
    pub(crate) solution: Digits,
    pub(crate) guesses: u64,
}

/// Counts the solutions of pencil marks, up to `limit`.
pub(crate) fn search_marks(marks: &Marks, limit: u64) -> Found {
    let mut search = Search::new(Goal::up_to(limit), &Budget::UNLIMITED);
    let _ = search.descend(*marks, 0);
    let solution = search.kept.first().copied().unwrap_or([0; 81]);
    Found { count: search.count, solution, guesses: search.guesses }
}

/// Counts the solutions of givens, up to `limit`.
pub(crate) fn search(digits: &Digits, limit: u64) -> Found {
    search_marks(&marks_of(digits), limit)
}

/// As [`search_marks`] on each, and faster.
pub(crate) fn search_marks_batch(puzzles: &[Marks], limit: u64) -> Vec<Found> {
    puzzles.iter().map(|marks| search_marks(marks, limit)).collect()
}

/// As [`search`] on each, and faster.
pub(crate) fn search_batch(puzzles: &[Digits], limit: u64) -> Vec<Found> {
    puzzles.iter().map(|digits| search(digits, limit)).collect()
}

#[derive(Default)]
pub(crate) struct Fast {}

impl Solver for Fast {
    fn solve(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget) -> Result<Outcome> {
        let mut search = Search::new(goal, budget);
        let stop = match search.descend(puzzle.require_nine("solver `fast`")?, 0) {
            Err(OutOfBudget) => Stop::OutOfBudget,
            Ok(()) if search.count == goal.limit() => Stop::LimitReached,
            Ok(()) => Stop::Exhausted,
        };
        let solutions = search.kept.iter().map(|digits| Solution::from_digits(digits)).collect();
        let (guesses, nodes) = (Some(search.guesses), Some(search.meter.spent()));
        Ok(Outcome { solutions, count: search.count, stop, guesses, nodes })
    }
}

struct Search {
    goal: Goal,
    meter: Meter,
    kept: Vec<Digits>,
    count: u64,
    guesses: u64,
}

impl Search {
    fn new(goal: Goal, budget: &Budget) -> Self {
        Self { goal, meter: budget.start(), kept: Vec::new(), count: 0, guesses: 0 }
    }

    fn descend(&mut self, mut marks: Marks, mut placed: u128) -> Result<(), OutOfBudget> {
        while self.count < self.goal.limit() && singles(&mut marks, &mut placed) {
            let open = (0..81).filter(|&cell| placed >> cell & 1 == 0);
            let Some(cell) = open.min_by_key(|&cell| marks[cell].count_ones()) else {
                self.count += 1;
                if self.kept.len() < self.goal.kept() {
                    self.kept.push(marks.map(|mask| mask.trailing_zeros() as u8 + 1));
                }
                break;
            };
            self.meter.tick()?;
            self.guesses += 1;
            let mut guess = marks;
            guess[cell] &= guess[cell].wrapping_neg();
            marks[cell] ^= guess[cell];
            self.descend(guess, placed)?;
        }
        Ok(())
    }
}

/// Naked and hidden singles to a fixpoint; false on a contradiction.
fn singles(marks: &mut Marks, placed: &mut u128) -> bool {
    loop {
        let before = (*marks, *placed);
        for cell in 0..81 {
            if marks[cell].is_power_of_two() && *placed >> cell & 1 == 0 {
                *placed |= 1 << cell;
                PEERS[cell].ones().for_each(|peer| marks[peer] &= !marks[cell]);
            }
        }
        for house in &HOUSE_CELLS {
            let tally = |(once, twice): (u16, u16), &cell: &u8| {
                (once | marks[usize::from(cell)], twice | once & marks[usize::from(cell)])
            };
            let (once, twice) = house.iter().fold((0, 0), tally);
            if once != ALL_DIGITS {
                return false;
            }
            for cell in house.map(usize::from) {
                if marks[cell] & !twice != 0 {
                    marks[cell] &= !twice;
                }
            }
        }
        if marks.contains(&0) || before == (*marks, *placed) {
            return !marks.contains(&0);
        }
    }
}
