//! The formulas that are reduced, and their answers from outside the reduction.

use varisat::ExtendFormula;

use crate::encode::{Cnf, Literal};
use crate::rng::Stream;
use crate::{Error, Result};

/// The most variables of a small random formula, and of one that is solved by its truth table.
pub(super) const SMALL_VARIABLES: usize = 6;

/// Every way to group the occurrences of the variables, one plain and two negated each, in clauses.
pub(super) fn every_normal(variables: usize) -> Vec<Cnf> {
    let mut groupings: Vec<Vec<Vec<Literal>>> = vec![Vec::new()];
    for occurrence in 0..3 * variables {
        let literal = Literal::new(occurrence / 3, occurrence % 3 == 0);
        let with_literal = |clauses: &Vec<Vec<Literal>>, place: usize| {
            let mut clauses = clauses.clone();
            clauses.resize(clauses.len().max(place + 1), Vec::new());
            clauses[place].push(literal);
            clauses
        };
        let grown = groupings
            .iter()
            .flat_map(|clauses| (0..=clauses.len()).map(move |place| with_literal(clauses, place)));
        groupings = grown.collect();
    }
    groupings.into_iter().map(|clauses| formula(variables, clauses)).collect()
}

fn formula(variables: usize, clauses: impl IntoIterator<Item = Vec<Literal>>) -> Cnf {
    let mut cnf = Cnf::new(variables);
    clauses.into_iter().for_each(|clause| cnf.add_clause(clause));
    cnf
}

/// Literals are drawn freely, so tautologies, repeats and unused variables all occur.
pub(super) fn small(stream: &mut Stream) -> Cnf {
    let variables = 1 + stream.below(SMALL_VARIABLES);
    let clauses = stream.below(6 * variables);
    let clause = |_| {
        let length = match stream.below(200) {
            0 => 0,
            1..=16 => 1,
            17..=130 => 2,
            131..=190 => 3,
            _ => 4,
        };
        (0..length).map(|_| Literal::new(stream.below(variables), stream.below(2) == 0)).collect()
    };
    formula(variables, (0..clauses).map(clause))
}

/// Each clause has three distinct variables with random signs.
pub(super) fn three_sat(variables: usize, ratio: f64, stream: &mut Stream) -> Cnf {
    let clause = |_| {
        let chosen = stream.permutation(variables).into_iter().take(3);
        chosen.map(|variable| Literal::new(variable, stream.below(2) == 0)).collect()
    };
    formula(variables, (0..(ratio * variables as f64).round() as usize).map(clause))
}

/// A model, by the truth table or by varisat: neither shares code with the deciders.
pub(super) fn reference_model(cnf: &Cnf) -> Result<Option<Vec<bool>>> {
    let variables = cnf.variable_count();
    if variables <= SMALL_VARIABLES {
        let line = |bits: usize| (0..variables).map(|v| bits >> v & 1 == 1).collect::<Vec<_>>();
        return Ok((0..1 << variables).map(line).find(|model| cnf.verify(model).is_ok()));
    }
    let mut solver = varisat::Solver::new();
    for clause in cnf.clauses() {
        let literal = |l: &Literal| varisat::Lit::from_index(l.variable(), l.is_positive());
        solver.add_clause(&clause.iter().map(literal).collect::<Vec<_>>());
    }
    solver.solve().map_err(|error| Error::External(format!("varisat: {error}")))?;
    Ok(solver.model().map(|literals| {
        let mut model = vec![false; variables];
        literals.iter().for_each(|literal| model[literal.index()] = literal.is_positive());
        model
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groupings_are_counted_by_the_bell_numbers() {
        assert_eq!([1, 2, 3].map(|variables| every_normal(variables).len()), [5, 203, 21_147]);
    }
}
