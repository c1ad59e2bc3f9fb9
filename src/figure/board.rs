//! A grid with highlights.

use crate::Puzzle;
use crate::model::{Block, Candidate, Element};

/// A highlight colour, from a palette that colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hue {
    Blue,
    Orange,
    Green,
    Purple,
    Yellow,
    Grey,
}

/// A grid to draw.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// A cell with one candidate shows it large, and one with some shows them small. A cell with
    /// all of them is blank.
    pub(crate) puzzle: Puzzle,
    /// The cells drawn in bold, as givens. Other single digits are drawn as deduced.
    pub(crate) givens: Vec<Element>,
    /// Cell backgrounds. A later entry for a cell replaces an earlier one.
    pub(crate) shaded: Vec<(Element, Hue)>,
    /// Blocks with a coloured outline.
    pub(crate) outlined: Vec<(Block, Hue)>,
    /// Candidates on a coloured disc.
    pub(crate) marked: Vec<(Candidate, Hue)>,
    /// Candidates that are crossed out.
    pub(crate) struck: Vec<Candidate>,
    /// Arrows between candidates: from, to, and whether the line is solid.
    pub(crate) links: Vec<(Candidate, Candidate, bool)>,
    /// What each hue means, shown under the grid.
    pub(crate) legend: Vec<(Hue, String)>,
}

impl Board {
    /// A puzzle as it is set.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self::in_progress(puzzle, puzzle.clone())
    }

    /// The candidates that are `live` on the way from `start`.
    pub(crate) fn in_progress(start: &Puzzle, live: Puzzle) -> Self {
        Self {
            puzzle: live,
            givens: start.givens().map(|given| given.element).collect(),
            shaded: Vec::new(),
            outlined: Vec::new(),
            marked: Vec::new(),
            struck: Vec::new(),
            links: Vec::new(),
            legend: Vec::new(),
        }
    }
}

/// One step of a walk-through.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) heading: String,
    /// Plain text. Line breaks are kept.
    pub(crate) text: String,
    pub(crate) board: Board,
}
