//! A puzzle part of the way through its solution.

use crate::Puzzle;
use crate::bits::Mask;
use crate::model::nine::{Marks, PEERS};
use crate::model::{Candidate, Element};

/// A 9×9 position as bit boards, for the rules whose speed matters.
#[derive(Clone, Debug)]
pub(crate) struct NineView {
    /// Each cell's candidates. A placed cell keeps its own digit.
    pub(crate) marks: Marks,
    /// For each digit, the open cells that may hold it.
    pub(crate) places: [u128; 9],
    /// The cells that are not placed.
    pub(crate) open: u128,
}

/// Live candidates, and the elements that are placed.
///
/// Placing an element removes its colour from its neighbours. An element with one candidate left
/// is not placed until a step says so, which is how people and Sudoku Explainer count steps.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    live: Puzzle,
    placed: Vec<bool>,
    open_count: usize,
    nine: Option<NineView>,
}

impl Position {
    /// The start of a puzzle, with its givens placed.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let mut position = Self::unplaced(puzzle.clone());
        puzzle.givens().for_each(|given| position.place(given));
        position
    }

    /// These candidates, with nothing placed.
    pub(crate) fn unplaced(live: Puzzle) -> Self {
        let nine = live.nine_marks().map(|marks| {
            let places_of = |digit| {
                (0..81).fold(0, |set, cell| set | u128::from(marks[cell] >> digit & 1) << cell)
            };
            NineView { marks, places: std::array::from_fn(places_of), open: (1 << 81) - 1 }
        });
        let open_count = live.structure().element_count();
        Self { live, placed: vec![false; open_count], open_count, nine }
    }

    /// The live candidates. A placed element has only its own.
    pub(crate) fn live(&self) -> &Puzzle {
        &self.live
    }

    /// The bit boards, if this is a 9×9 Sudoku.
    pub(crate) fn nine(&self) -> Option<&NineView> {
        self.nine.as_ref()
    }

    pub(crate) fn is_placed(&self, element: Element) -> bool {
        self.placed[element.index()]
    }

    /// Whether every element is placed.
    pub(crate) fn is_filled(&self) -> bool {
        self.open_count == 0
    }

    /// Removes a candidate, and says whether it was live.
    pub(crate) fn remove(&mut self, candidate: Candidate) -> bool {
        if let Some(nine) = &mut self.nine {
            let (cell, digit) = (candidate.element.index(), candidate.colour.index());
            nine.marks[cell] &= !(1 << digit);
            nine.places[digit] &= !(1 << cell);
        }
        self.live.remove(candidate)
    }

    /// Places a candidate. If it is not live, its element is left empty.
    pub(crate) fn place(&mut self, candidate: Candidate) {
        let Candidate { element, colour } = candidate;
        if !std::mem::replace(&mut self.placed[element.index()], true) {
            self.open_count -= 1;
        }
        let kept = self.live.allows(candidate).then_some(colour);
        self.live.set_colours(element, kept);
        let Some(nine) = &mut self.nine else {
            let structure = self.live.structure().clone();
            for other in structure.neighbours(element) {
                self.live.remove(Candidate { element: other, colour });
            }
            return;
        };
        let (cell, digit) = (element.index(), colour.index());
        nine.marks[cell] &= 1 << digit;
        nine.open &= !(1 << cell);
        nine.places.iter_mut().for_each(|places| *places &= !(1 << cell));
        for peer in (nine.places[digit] & PEERS[cell]).ones() {
            nine.marks[peer] &= !(1 << digit);
            self.live.remove(Candidate::new(peer, digit));
        }
        nine.places[digit] &= !PEERS[cell];
    }
}
