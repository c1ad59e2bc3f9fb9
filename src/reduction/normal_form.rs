//! Formulas in which each variable occurs once plain and twice negated.

use crate::encode::{Cnf, Literal};

/// A formula in normal form that is satisfiable exactly when its source is.
#[derive(Clone, Debug)]
pub(super) struct NormalForm {
    /// The source's clauses in their order, and then the rings.
    pub(super) cnf: Cnf,
    /// For each variable, the literal of the source that it equals.
    meanings: Vec<Literal>,
}

impl NormalForm {
    pub(super) fn of(source: &Cnf) -> Self {
        if is_normal(source) {
            let meanings = (0..source.variable_count()).map(|v| Literal::new(v, true)).collect();
            return Self { cnf: source.clone(), meanings };
        }
        let meanings: Vec<Literal> = source.clauses().flatten().map(|&literal| !literal).collect();
        let mut cnf = Cnf::new(meanings.len());
        let mut fresh = (0..meanings.len()).map(|variable| Literal::new(variable, false));
        for clause in source.clauses() {
            cnf.add_clause(fresh.by_ref().take(clause.len()));
        }
        let original = |&variable: &usize| meanings[variable].variable();
        let stand_in = |variable: usize| Literal::new(variable, meanings[variable].is_positive());
        let mut variables: Vec<usize> = (0..meanings.len()).collect();
        variables.sort_by_key(original);
        for ring in variables.chunk_by(|one, other| original(one) == original(other)) {
            for (&variable, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                cnf.add_clause([!stand_in(variable), stand_in(next)]);
            }
        }
        Self { cnf, meanings }
    }

    /// The literal of the source that a variable equals.
    pub(super) fn meaning(&self, variable: usize) -> Literal {
        self.meanings[variable]
    }

    /// The values that follow from a value for each variable of the source.
    pub(super) fn values_from(&self, source: impl Fn(usize) -> bool) -> Vec<bool> {
        self.meanings.iter().map(|m| source(m.variable()) == m.is_positive()).collect()
    }

    /// The values of the source's first `count` variables. One that never occurs is false.
    pub(super) fn values_of_source(&self, values: &[bool], count: usize) -> Vec<bool> {
        let mut source = vec![false; count];
        for (meaning, &value) in self.meanings.iter().zip(values) {
            if let Some(slot) = source.get_mut(meaning.variable()) {
                *slot = value == meaning.is_positive();
            }
        }
        source
    }
}

pub(super) fn is_normal(cnf: &Cnf) -> bool {
    if cnf.literal_count() != 3 * cnf.variable_count() {
        return false;
    }
    let mut uses = vec![[0, 0]; cnf.variable_count()];
    for literal in cnf.clauses().flatten() {
        uses[literal.variable()][usize::from(literal.is_positive())] += 1;
    }
    uses.iter().all(|&uses| uses == [2, 1])
}
