//! A number on Sudoku Explainer's scale.

use std::fmt;

/// A score on Sudoku Explainer's scale, such as 7.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u16);

impl Score {
    /// The score of this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u16) -> Self {
        Self(tenths)
    }

    /// The score in tenths.
    pub const fn tenths(self) -> u16 {
        self.0
    }

    /// The score as a number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
