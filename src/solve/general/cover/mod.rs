//! Our exact-cover search: Knuth's Algorithm X without the links.
//!
//! Forced options are taken first, and what is left is renumbered. A small matrix is then searched
//! as bit sets, in one of two layouts; a large one with counters, in linear memory and without
//! recursion. Each search branches on an item with few options.

mod dense;
mod matrix;
mod planes;
mod residue;
mod set;
mod sparse;

pub(super) use matrix::Matrix;
pub(super) use residue::Residue;

use super::tally::{Flow, Found, Tally};
use crate::Budget;
use crate::encode::ExactCover;
use crate::solve::Goal;

/// Finds and counts the covers of any exact-cover problem. A cover lists its options in order.
///
/// ```
/// use ninefold::Budget;
/// use ninefold::encode::ExactCover;
/// use ninefold::solve::{Goal, solve_cover};
///
/// let problem = ExactCover::parse("a b | x\na x\nb x\na\nb\n", "example")?;
/// assert_eq!(solve_cover(&problem, Goal::COUNT, &Budget::UNLIMITED).count, 3);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn solve_cover(problem: &ExactCover, goal: Goal, budget: &Budget) -> Found<Vec<usize>> {
    let mut tally = Tally::new(goal, budget);
    let flow = Residue::of(problem).map_or(Ok(()), |residue| search(&residue, &mut tally));
    tally.finish(flow)
}

pub(super) fn search(residue: &Residue, tally: &mut Tally<Vec<usize>>) -> Flow {
    if residue.primary == 0 {
        tally.record(|| residue.complete([]))
    } else if dense::suits(residue) {
        dense::search(residue, tally)
    } else if let Some(count) = planes::count(residue) {
        planes::search(residue, count, tally)
    } else {
        sparse::search(residue, tally)
    }
}
