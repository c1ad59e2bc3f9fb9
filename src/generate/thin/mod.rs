//! Taking clues away from a filled grid, top-down.

pub(super) mod classic;

use super::effort::{Attempt, Effort};
use super::pattern::Plan;
use crate::Puzzle;
use crate::model::{Candidate, Element};

fn blank(puzzle: &mut Puzzle, cell: usize) {
    let colours = puzzle.structure().colours();
    puzzle.set_colours(Element::new(cell), colours);
}

/// Blanks every orbit that the plan offers, whatever that does to the number of solutions.
pub(super) fn punch_holes(mut puzzle: Puzzle, mut plan: Plan) -> Puzzle {
    while let Some(orbit) = plan.next_orbit() {
        orbit.iter().for_each(|&cell| blank(&mut puzzle, cell));
        plan.blanked(orbit);
    }
    puzzle
}

/// Blanks each orbit whose loss leaves one solution. `None` if that misses the clue count.
pub(super) fn keep_unique(
    mut puzzle: Puzzle,
    mut plan: Plan,
    effort: &Effort,
) -> Attempt<Option<Puzzle>> {
    while let Some(orbit) = plan.next_orbit() {
        if let Some(thinner) = without(&puzzle, orbit, effort)? {
            puzzle = thinner;
            plan.blanked(orbit);
        }
    }
    Ok(plan.is_met().then_some(puzzle))
}

/// A puzzle with one solution, without these clues, if it still has one solution.
pub(super) fn without(
    puzzle: &Puzzle,
    cells: &[usize],
    effort: &Effort,
) -> Attempt<Option<Puzzle>> {
    let mut thinner = puzzle.clone();
    for &cell in cells {
        blank(&mut thinner, cell);
        // A second solution must differ in this cell, which is a cheaper question than counting.
        let (element, mut other) = (Element::new(cell), thinner.clone());
        if let Some(colour) = puzzle.given(element) {
            other.remove(Candidate { element, colour });
        }
        if effort.solution_of(&other)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(thinner))
}
