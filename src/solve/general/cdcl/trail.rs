//! The partial assignment, in the order that it was made.

use crate::encode::Literal;

/// Why a literal is true, packed into one word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reason(u32);

pub(super) enum Cause {
    /// A clause of two, or an at-most-one group: this other literal is false.
    Pair(Literal),
    /// The clause at this place in the store.
    Clause(usize),
}

impl Reason {
    /// For decisions and facts, which analysis never looks behind.
    pub(super) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn pair(other: Literal) -> Self {
        Self((other.code() as u32) << 1)
    }

    #[inline]
    pub(super) fn clause(place: usize) -> Self {
        Self((place as u32) << 1 | 1)
    }

    #[inline]
    pub(super) fn cause(self) -> Cause {
        match self.0 & 1 {
            0 => Cause::Pair(Literal::from_code(self.0 >> 1)),
            _ => Cause::Clause((self.0 >> 1) as usize),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) level: u32,
    pub(super) reason: Reason,
}

pub(super) struct Trail {
    /// For each literal: 1 if true, −1 if false, 0 if open.
    values: Vec<i8>,
    origins: Vec<Origin>,
    literals: Vec<Literal>,
    /// Where each decision stands in `literals`.
    level_starts: Vec<usize>,
    propagated: usize,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, reason: Reason::NONE }; variables],
            literals: Vec::with_capacity(variables),
            level_starts: Vec::new(),
            propagated: 0,
        }
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.code()] > 0
    }

    #[inline]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.code()] < 0
    }

    #[inline]
    pub(super) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.code()] == 0
    }

    #[inline]
    pub(super) fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub(super) fn is_complete(&self) -> bool {
        self.literals.len() == self.origins.len()
    }

    pub(super) fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.level_starts.iter().map(|&start| self.literals[start])
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.code()] = 1;
        self.values[(!literal).code()] = -1;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len());
        self.assign(literal, Reason::NONE);
    }

    /// The next literal whose consequences have not been drawn.
    #[inline]
    pub(super) fn next_to_propagate(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.propagated)?;
        self.propagated += 1;
        Some(literal)
    }

    /// Undoes the levels above `level`.
    pub(super) fn backtrack(&mut self, level: u32, mut on_undo: impl FnMut(Literal)) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for literal in self.literals.drain(start..) {
            self.values[literal.code()] = 0;
            self.values[(!literal).code()] = 0;
            on_undo(literal);
        }
        self.level_starts.truncate(level as usize);
        self.propagated = start;
    }
}
