//! From a formula to two blocks, and between their solutions.
//!
//! Variable `v` of the normal form has colours `3v`, `3v + 1` and `3v + 2`, for its plain and its
//! two negated occurrences. The shared elements come first, one for each clause in order. Then
//! each block has an element for each variable, and its fillers.

use super::Instance;
use super::instance::MAX_COLOURS;
use super::normal_form::NormalForm;
use crate::encode::Cnf;
use crate::{Error, Result};

/// Which of the two hardness results an instance shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The blocks can be coloured exactly when the formula is satisfiable.
    Plain,
    /// The blocks can always be coloured, and the instance has a witness. They can be coloured as
    /// the question asks exactly when the formula is satisfiable.
    Solvable,
}

/// A formula with its two-block instance, whose answer is yes exactly when it is satisfiable.
#[derive(Clone, Debug)]
pub struct Reduction {
    pub(super) formula: Cnf,
    pub(super) variant: Variant,
    pub(super) normal: NormalForm,
    pub(super) instance: Instance,
}

impl Reduction {
    /// Reduces any formula. The instance's size is linear in the formula's.
    pub fn new(formula: &Cnf, variant: Variant) -> Result<Self> {
        let too_large = |colours: usize| {
            Error::check_limit("colours of the instance", colours as u64, MAX_COLOURS as u64)
        };
        too_large(formula.literal_count().max(formula.clause_count()))?;
        let normal = match variant {
            Variant::Plain => NormalForm::of(formula),
            Variant::Solvable => NormalForm::of(&with_escape(formula)),
        };
        let instance = build(&normal.cnf, variant, formula.clause_count());
        too_large(instance.colours)?;
        let mut reduction = Self { formula: formula.clone(), variant, normal, instance };
        if variant == Variant::Solvable {
            let witness = reduction.colour(|variable| variable == formula.variable_count());
            let checked = reduction.instance.check_colouring(&witness);
            checked.map_err(|fault| Error::Rejected(format!("the witness {fault}")))?;
            reduction.instance.witness = Some(witness);
        }
        Ok(reduction)
    }

    /// The two blocks and the question, without the formula.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The formula in which each variable occurs once plain and twice negated.
    pub fn normal_form(&self) -> &Cnf {
        &self.normal.cnf
    }

    /// A model of the original formula, from a colouring that answers yes.
    ///
    /// Both are verified, and the error is [`Error::Rejected`].
    pub fn assignment_of(&self, colouring: &[usize]) -> Result<Vec<bool>> {
        self.instance.verify(colouring)?;
        let mut values = vec![false; self.normal.cnf.variable_count()];
        for &colour in &colouring[..self.normal.cnf.clause_count()] {
            values[colour / 3] |= colour.is_multiple_of(3);
        }
        let assignment = self.normal.values_of_source(&values, self.formula.variable_count());
        self.formula.verify(&assignment).map(|()| assignment)
    }

    /// A colouring that answers yes, from a model of the original formula.
    ///
    /// Both are verified, and the error is [`Error::Rejected`].
    pub fn colouring_of(&self, assignment: &[bool]) -> Result<Vec<usize>> {
        self.formula.verify(assignment)?;
        let colouring = self.colour(|variable| assignment.get(variable) == Some(&true));
        self.instance.verify(&colouring).map(|()| colouring)
    }

    /// Each clause takes its first true occurrence, and each variable's two elements keep out of
    /// the way of the true ones.
    fn colour(&self, source: impl Fn(usize) -> bool) -> Vec<usize> {
        let values = self.normal.values_from(source);
        let clauses = self.normal.cnf.clause_count();
        let choose = |(element, list): (usize, Option<&[usize]>)| {
            let is_true =
                |colour: usize| Some(values.get(colour / 3)? == &colour.is_multiple_of(3));
            let wanted = element < clauses;
            list?.iter().copied().find(|&colour| is_true(colour).is_none_or(|is| is == wanted))
        };
        self.instance.fill(self.instance.elements().enumerate().map(choose).collect())
    }
}

/// Adds a new variable `y` to every clause, and then the clause `¬y ∨ y`.
fn with_escape(formula: &Cnf) -> Cnf {
    let mut cnf = Cnf::new(formula.variable_count());
    let escape = cnf.add_variable();
    for clause in formula.clauses() {
        cnf.add_clause(clause.iter().copied().chain([escape]));
    }
    cnf.add_clause([!escape, escape]);
    cnf
}

/// `added` is the index of the clause that [`with_escape`] adds.
fn build(normal: &Cnf, variant: Variant, added: usize) -> Instance {
    let (variables, clauses) = (normal.variable_count(), normal.clause_count());
    let mut colours = 3 * variables + clauses.saturating_sub(2 * variables);
    let mut negations = vec![0; variables];
    let mut elements: Vec<Option<Vec<usize>>> = Vec::new();
    for clause in normal.clauses() {
        let occurrences = clause.iter().map(|literal| {
            let negations = &mut negations[literal.variable()];
            *negations += usize::from(!literal.is_positive());
            3 * literal.variable() + if literal.is_positive() { 0 } else { *negations }
        });
        elements.push(Some(occurrences.collect()));
    }
    let element = match variant {
        Variant::Plain => {
            elements.push(Some(vec![colours]));
            colours += 1;
            clauses
        }
        Variant::Solvable => added,
    };
    let colour = elements[element].as_ref().map_or(0, |list| list[0]);
    let shared = elements.len();
    let blocks = [1, 2].map(|negation| {
        let start = elements.len();
        elements.extend((0..variables).map(|v| Some(vec![3 * v, 3 * v + negation])));
        elements.resize(start + colours - shared, None);
        (0..shared).chain(start..elements.len()).collect()
    });
    Instance { colours, elements, blocks, element, colour, witness: None }
}
