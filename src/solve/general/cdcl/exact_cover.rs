//! An exact cover for the clause-learning solver: a variable for each option.

use super::Engine;
use super::propagation::Groups;
use crate::encode::Literal;
use crate::solve::general::cover::Residue;
use crate::solve::general::tally::{Flow, Tally};

pub(crate) fn search(residue: &Residue, tally: &mut Tally<Vec<usize>>) -> Flow {
    let holders = residue.options.transposed(residue.items);
    let groups = Groups { of_variable: &residue.options, members: &holders };
    let mut engine = Engine::new(residue.options.len(), Some(groups));
    let mut clause = Vec::new();
    for options in holders.iter().take(residue.primary) {
        clause.clear();
        clause.extend(options.iter().map(|&option| Literal::new(option as usize, true)));
        engine.add_clause(&mut clause);
    }
    engine.enumerate(tally, |trail, tally| {
        let chosen = trail.literals().iter().filter(|literal| literal.is_positive());
        tally.record(|| residue.complete(chosen.map(|literal| literal.variable() as u32)))
    })
}
