//! The search for wide, sparse matrices: a counter for each item, and a trail to undo.

use super::Residue;
use crate::encode::Lists;
use crate::solve::general::tally::{Flow, Tally};

/// Added to the counter of an item that needs no option: a secondary or a covered one.
const SETTLED: u32 = 1 << 30;
/// The most items that one choice of a branching item looks at.
const WINDOW: usize = 4096;

/// The item that has no option left.
pub(super) struct DeadEnd(u32);

/// The lengths of the two trails at some moment.
#[derive(Clone, Copy)]
struct Mark {
    removed: usize,
    chosen: usize,
}

pub(super) struct Matrix<'a> {
    options: &'a Lists<u32>,
    /// The options that hold each item.
    holders: &'a Lists<u32>,
    live: Vec<bool>,
    /// The live options of each item.
    counters: Vec<u32>,
    chosen: Vec<u32>,
    removed: Stack,
    /// Items whose counter fell below two.
    pending: Stack,
}

/// A stack whose conditional push does not branch, since its conditions cannot be predicted.
struct Stack {
    slots: Vec<u32>,
    len: usize,
}

impl Stack {
    fn new(capacity: usize) -> Self {
        Self { slots: vec![0; capacity + 1], len: 0 }
    }

    /// Pushes each value that comes with `true`.
    #[inline(always)]
    fn extend_if(&mut self, values: impl Iterator<Item = (u32, bool)>) {
        let (slots, mut len) = (&mut self.slots[..], self.len);
        for (value, wanted) in values {
            slots[len] = value;
            len += usize::from(wanted);
        }
        self.len = len;
    }
}

impl<'a> Matrix<'a> {
    pub(super) fn new(options: &'a Lists<u32>, holders: &'a Lists<u32>, primary: usize) -> Self {
        let mut counters: Vec<u32> = holders.iter().map(|list| list.len() as u32).collect();
        counters[primary..].iter_mut().for_each(|counter| *counter += SETTLED);
        let mut pending = Stack::new(2 * primary);
        pending.extend_if((0..).zip(counters.iter().map(|&counter| counter < 2)));
        let (live, removed) = (vec![true; options.len()], Stack::new(options.len()));
        Self { options, holders, live, counters, chosen: Vec::new(), removed, pending }
    }

    pub(super) fn chosen(&self) -> &[u32] {
        &self.chosen
    }

    pub(super) fn live_options(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.live).filter(|(_, live)| **live).map(|(option, _)| option)
    }

    /// Whether a live option holds the item.
    pub(super) fn is_held(&self, item: usize) -> bool {
        !self.counters[item].is_multiple_of(SETTLED)
    }

    pub(super) fn exclude(&mut self, option: u32) {
        let start = self.removed.len;
        self.live[option as usize] = false;
        self.removed.extend_if([(option, true)].into_iter());
        self.count_down(start);
    }

    #[inline]
    fn choose(&mut self, option: u32) {
        let (start, live) = (self.removed.len, &mut self.live[..]);
        self.chosen.push(option);
        for &item in &self.options[option as usize] {
            self.counters[item as usize] += SETTLED;
            let rivals = self.holders[item as usize].iter();
            self.removed
                .extend_if(rivals.map(|&rival| (rival, std::mem::take(&mut live[rival as usize]))));
        }
        self.count_down(start);
    }

    /// Takes the options that were removed since `start` off their items' counters.
    #[inline]
    fn count_down(&mut self, start: usize) {
        let counters = &mut self.counters[..];
        for &option in &self.removed.slots[start..self.removed.len] {
            self.pending.extend_if(self.options[option as usize].iter().map(|&item| {
                let counter = &mut counters[item as usize];
                *counter -= 1;
                (item, *counter < 2)
            }));
        }
    }

    /// Chooses forced options until none is left.
    pub(super) fn propagate(&mut self) -> Result<(), DeadEnd> {
        let (mut next, mut result) = (0, Ok(()));
        while next < self.pending.len && result.is_ok() {
            let item = self.pending.slots[next];
            next += 1;
            match self.counters[item as usize] {
                0 => result = Err(DeadEnd(item)),
                1 => self.choose(self.first_option(item)),
                _ => {}
            }
        }
        self.pending.len = 0;
        result
    }

    #[inline]
    fn first_option(&self, item: u32) -> u32 {
        let first = |found, &option: &u32| if self.live[option as usize] { option } else { found };
        self.holders[item as usize].iter().rev().fold(0, first)
    }

    fn mark(&self) -> Mark {
        Mark { removed: self.removed.len, chosen: self.chosen.len() }
    }

    fn undo(&mut self, mark: Mark) {
        let counters = &mut self.counters[..];
        for &option in &self.removed.slots[mark.removed..self.removed.len] {
            self.live[option as usize] = true;
            self.options[option as usize].iter().for_each(|&item| counters[item as usize] += 1);
        }
        self.removed.len = mark.removed;
        for option in self.chosen.drain(mark.chosen..) {
            let items = self.options[option as usize].iter();
            items.for_each(|&item| counters[item as usize] -= SETTLED);
        }
    }
}

/// Picks the item to branch on: the fewest options for the dead ends that it has caused.
struct Brancher {
    /// The primary items. Those before `start` are covered.
    items: Vec<u32>,
    start: usize,
    weights: Vec<f32>,
}

impl Brancher {
    fn new(primary: usize) -> Self {
        Self { items: (0..primary as u32).collect(), start: 0, weights: vec![1.0; primary] }
    }

    /// `None` if every item is covered.
    fn pick(&mut self, matrix: &Matrix) -> Option<u32> {
        let mut position = self.start;
        let mut best = (f32::INFINITY, None);
        while position < self.items.len() && position - self.start < WINDOW {
            let item = self.items[position];
            let counter = matrix.counters[item as usize];
            if counter >= SETTLED {
                self.items.swap(position, self.start);
                self.start += 1;
            } else {
                let score = counter as f32 / self.weights[item as usize];
                if score < best.0 {
                    best = (score, Some(item));
                }
            }
            position += 1;
        }
        best.1
    }
}

/// Tries an option, and when that branch is done, goes on without it.
pub(super) fn search(residue: &Residue, tally: &mut Tally<Vec<usize>>) -> Flow {
    let holders = residue.options.transposed(residue.items);
    let mut matrix = Matrix::new(&residue.options, &holders, residue.primary);
    let mut brancher = Brancher::new(residue.primary);
    let mut guesses: Vec<(u32, Mark, usize)> = Vec::new();
    loop {
        match matrix.propagate().map(|()| brancher.pick(&matrix)) {
            Ok(Some(item)) => {
                tally.guess()?;
                let option = matrix.first_option(item);
                guesses.push((option, matrix.mark(), brancher.start));
                matrix.choose(option);
                continue;
            }
            Ok(None) => tally.record(|| residue.complete(matrix.chosen.iter().copied()))?,
            Err(DeadEnd(item)) => {
                brancher.weights[item as usize] += 1.0;
                tally.conflict()?;
            }
        }
        let Some((option, mark, start)) = guesses.pop() else { return Ok(()) };
        matrix.undo(mark);
        matrix.exclude(option);
        brancher.start = start;
    }
}
