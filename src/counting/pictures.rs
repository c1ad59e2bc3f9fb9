//! Arguments as boards.

use std::collections::BTreeSet;

use super::crossing::{Zone, numbered};
use super::weighting::candidates_where;
use super::{Argument, Basis, Count, Crossing, Proof, Weighting};
use crate::Puzzle;
use crate::figure::{Board, Frame, Hue};
use crate::model::{Block, Constraint};

/// Past this many blocks, outlines would hide more than they show.
const MOST_OUTLINES: usize = 8;

impl Argument {
    /// The `live` candidates on the way from `start`, with the argument drawn in.
    fn board(&self, start: &Puzzle, live: &Puzzle) -> Board {
        let mut board = Board::in_progress(start, live.clone());
        board.struck.clone_from(&self.eliminates);
        match &self.basis {
            Basis::Singles(placed) => {
                board.marked = placed.iter().map(|&single| (single, Hue::Green)).collect();
                board.legend.push((Hue::Green, "alone in a cell or a block".to_owned()));
            }
            Basis::Crossing(crossing) => draw_crossing(*crossing, &mut board),
            Basis::Weights => draw_weights(&self.weights, &mut board),
        }
        board
    }
}

fn draw_crossing(crossing: Crossing, board: &mut Board) {
    let structure = board.puzzle.structure();
    let hue = |cell| match crossing.zone(cell, structure.colour_count()) {
        Zone::RowsOnly => Some((cell, Hue::Blue)),
        Zone::ColumnsOnly => Some((cell, Hue::Yellow)),
        Zone::Both => Some((cell, Hue::Green)),
        Zone::Neither => None,
    };
    board.shaded = structure.elements().filter_map(hue).collect();
    board.legend = vec![
        (Hue::Blue, numbered("row", crossing.rows)),
        (Hue::Yellow, numbered("column", crossing.columns)),
        (Hue::Green, format!("their crossing, counted for {}", numbered("digit", crossing.digits))),
    ];
}

fn draw_weights(weights: &Weighting, board: &mut Board) {
    let hue = |weight: i64| if weight < 0 { Hue::Blue } else { Hue::Orange };
    let mut blocks: BTreeSet<(bool, Block)> = BTreeSet::new();
    for (constraint, weight) in weights.iter() {
        match constraint {
            Constraint::Element(cell) => board.shaded.push((cell, hue(weight))),
            Constraint::Block(block, _) => drop(blocks.insert((weight < 0, block))),
        }
    }
    if blocks.len() <= MOST_OUTLINES {
        let outline = |(truth, block)| (block, if truth { Hue::Blue } else { Hue::Orange });
        board.outlined = blocks.into_iter().map(outline).collect();
    }
    let in_truths = candidates_where(weights.truths(), &board.puzzle, |_| true);
    board.marked = in_truths.into_iter().map(|candidate| (candidate, Hue::Blue)).collect();
    board.legend = vec![
        (Hue::Blue, "truths, and their candidates".to_owned()),
        (Hue::Orange, "links".to_owned()),
    ];
}

impl Count {
    pub(crate) fn frame(&self) -> Frame {
        let mut board = self.argument.board(&self.puzzle, &self.live);
        if !self.uncovered.is_empty() {
            board.marked.extend(self.uncovered.iter().map(|&missed| (missed, Hue::Purple)));
            board.legend.push((Hue::Purple, "candidates that the links miss".to_owned()));
        }
        Frame { heading: "The stated argument".to_owned(), text: self.in_words(), board }
    }
}

impl Proof {
    /// A frame for each step, and one for what is left.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        let start = self.certificate().puzzle();
        let frame = |((argument, live), number): ((&Argument, Puzzle), usize)| Frame {
            heading: format!("Step {number}: {}", argument.name(start.structure())),
            text: argument.in_words(&live),
            board: argument.board(start, &live),
        };
        self.positions().zip(1..).map(frame).chain([Frame {
            heading: "The end".to_owned(),
            text: self.conclusion(),
            board: Board::in_progress(start, self.checked().live.clone()),
        }])
    }
}
