//! Which nodes of a search are drawn, and where.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::solve::guessing::{Ending, Trace};

/// What a node and everything below it hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    pub(super) boards: usize,
    pub(super) dead_ends: usize,
    pub(super) solutions: usize,
}

/// A node that gets a board.
#[derive(Clone, Debug)]
pub(super) struct Drawn {
    /// Its index in the trace.
    pub(super) node: usize,
    /// The moves from the board above. More than one make a collapsed run.
    pub(super) moves: usize,
    /// The dead ends that branch off that run.
    pub(super) passed: usize,
    pub(super) contents: Contents,
    /// The boards below it. If the node has children and this has none, the cap folded it.
    pub(super) below: Vec<usize>,
    pub(super) row: usize,
    pub(super) column: usize,
}

/// At most `cap` boards, the root first. Branches that lead to a solution are opened before the
/// others, and shallow ones before deep ones.
pub(super) fn outline(trace: &Trace, collapsed: bool, cap: usize) -> Vec<Drawn> {
    let contents = contents_of(trace);
    let drawn_at = |node: usize, row| {
        let (node, moves, passed) =
            if collapsed && row > 0 { end_of_run(trace, node) } else { (node, 1, 0) };
        Drawn { node, moves, passed, contents: contents[node], below: Vec::new(), row, column: 0 }
    };
    let mut drawn = vec![drawn_at(0, 0)];
    let mut waiting = BinaryHeap::from([Reverse((false, 0, 0))]);
    while let Some(Reverse((_, row, index))) = waiting.pop() {
        let children = &trace.nodes[drawn[index].node].children;
        if drawn.len() + children.len() > cap {
            continue;
        }
        for &child in children {
            let next = drawn.len();
            waiting.push(Reverse((contents[child].solutions == 0, row + 1, next)));
            drawn[index].below.push(next);
            drawn.push(drawn_at(child, row + 1));
        }
    }
    assign_columns(&mut drawn);
    drawn
}

fn contents_of(trace: &Trace) -> Vec<Contents> {
    let mut contents = vec![Contents::default(); trace.nodes.len()];
    for (index, node) in trace.nodes.iter().enumerate().rev() {
        let mut sum = Contents {
            boards: 1,
            dead_ends: usize::from(node.ending == Ending::DeadEnd),
            solutions: usize::from(node.ending == Ending::Solution),
        };
        for child in node.children.iter().map(|&child| contents[child]) {
            sum.boards += child.boards;
            sum.dead_ends += child.dead_ends;
            sum.solutions += child.solutions;
        }
        contents[index] = sum;
    }
    contents
}

/// Follows the search while it has exactly one way on that is not a dead end at once. Gives the
/// last node, the moves up to it, and the dead ends passed.
fn end_of_run(trace: &Trace, mut node: usize) -> (usize, usize, usize) {
    let (mut moves, mut passed) = (1, 0);
    loop {
        let children = &trace.nodes[node].children;
        let mut alive = children.iter().filter(|&&c| trace.nodes[c].ending != Ending::DeadEnd);
        let (Some(&only), None) = (alive.next(), alive.next()) else {
            return (node, moves, passed);
        };
        (node, moves, passed) = (only, moves + 1, passed + children.len() - 1);
    }
}

/// Puts each first child straight under its parent, and each such line of boards as far left as
/// it fits. Going depth first keeps the edges from crossing.
fn assign_columns(drawn: &mut [Drawn]) {
    let mut free = vec![0; drawn.len()];
    let mut heads = vec![(0, 0)];
    while let Some((head, leftmost)) = heads.pop() {
        let line: Vec<usize> =
            std::iter::successors(Some(head), |&index| drawn[index].below.first().copied())
                .collect();
        let column = line.iter().map(|&index| free[drawn[index].row]).fold(leftmost, usize::max);
        for index in line {
            drawn[index].column = column;
            free[drawn[index].row] = column + 1;
            heads.extend(drawn[index].below.get(1).map(|&second| (second, column + 1)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Budget;
    use crate::solve::Goal;
    use crate::solve::guessing::{Guesser, Order};

    #[test]
    fn nothing_is_lost_and_no_boards_overlap() {
        let (solver, puzzle) = (Guesser::new(Order::FirstCell, 0), crate::data::puzzle("everest"));
        let trace = Trace::record(solver, &puzzle.unwrap(), Goal::UNIQUENESS, &Budget::UNLIMITED);
        let trace = trace.unwrap();
        for (collapsed, cap) in [(false, usize::MAX), (true, usize::MAX), (false, 60), (true, 60)] {
            let drawn = outline(&trace, collapsed, cap);
            let stands_for = |board: &Drawn| {
                let own = if board.below.is_empty() { board.contents.boards } else { 1 };
                own + board.moves - 1 + board.passed
            };
            assert_eq!(drawn.iter().map(stands_for).sum::<usize>(), trace.nodes.len());
            assert_eq!(drawn.len() == trace.nodes.len(), !collapsed && cap == usize::MAX);
            assert!(drawn.len() <= cap);
            assert!(drawn.iter().any(|board| trace.nodes[board.node].ending == Ending::Solution));
            let places: BTreeSet<_> = drawn.iter().map(|board| (board.row, board.column)).collect();
            assert_eq!(places.len(), drawn.len());
        }
    }
}
