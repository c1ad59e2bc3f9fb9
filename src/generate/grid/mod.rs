//! Random filled grids.
//!
//! No grid is taken from a solver, so that a seed gives the same grid whatever the solvers do.

mod boxed;
pub(super) mod classic;
mod greedy;
mod latin;

use std::sync::Arc;

use super::effort::{Attempt, Effort};
use crate::model::Shape;
use crate::rng::Stream;
use crate::{Puzzle, Structure};

/// A filled grid, by the least biased method that is practical for the shape.
pub(super) fn draw(
    structure: &Arc<Structure>,
    stream: &mut Stream,
    effort: &Effort,
) -> Attempt<Puzzle> {
    let digits = match structure.shape() {
        _ if structure.is_classic() => classic::draw(stream).to_vec(),
        Shape::Latin => latin::draw(structure.colour_count(), stream),
        Shape::Sudoku { .. } => boxed::draw(structure, stream, effort)?,
        // Bands of two lines leave too little freedom to fit the diagonals by chance.
        Shape::Diagonal { box_rows: 3.., box_columns: 3.. } => {
            boxed::draw(structure, stream, effort)?
        }
        _ => return greedy::draw(structure, stream, effort),
    };
    Ok(Puzzle::from_digits(Arc::clone(structure), &digits)?)
}
