//! What each element and colour of a reduced instance stands for.

use super::{Reduction, Variant};
use crate::encode::{Cnf, Literal};

/// An element's part in the construction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gadget {
    /// This clause of the original formula.
    Clause(usize),
    /// This clause of the normal form, which ties two stand-ins together.
    Ring(usize),
    /// The element that the question is about.
    Question,
    /// This variable of the normal form.
    Variable(usize),
    Filler,
}

/// A colour's part in the construction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// Occurrence 0 of a variable of the normal form is the plain one; 1 and 2 are negated.
    Occurrence { variable: usize, which: usize },
    /// Only a filler can take it.
    Spare(usize),
    /// The plain variant's extra colour.
    Question,
}

impl Reduction {
    pub(crate) fn formula(&self) -> &Cnf {
        &self.formula
    }

    /// The literal of the original formula that a variable of the normal form equals. The variable
    /// after the formula's last is the solvable variant's `y`.
    pub(crate) fn original_of(&self, variable: usize) -> Literal {
        self.normal.meaning(variable)
    }

    pub(crate) fn gadget(&self, element: usize) -> Gadget {
        match &self.instance.elements[element] {
            _ if element == self.instance.element => Gadget::Question,
            _ if element < self.formula.clause_count() => Gadget::Clause(element),
            _ if element < self.normal.cnf.clause_count() => Gadget::Ring(element),
            Some(colours) => Gadget::Variable(colours[0] / 3),
            None => Gadget::Filler,
        }
    }

    pub(crate) fn meaning(&self, colour: usize) -> Meaning {
        match colour.checked_sub(3 * self.normal.cnf.variable_count()) {
            None => Meaning::Occurrence { variable: colour / 3, which: colour % 3 },
            _ if self.variant == Variant::Plain && colour == self.instance.colour => {
                Meaning::Question
            }
            Some(spare) => Meaning::Spare(spare),
        }
    }
}
