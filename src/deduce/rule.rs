//! What a rule is.

use super::{Position, Reason, Step};
use crate::Structure;
use crate::budget::{Meter, OutOfBudget};

/// Why a rule cannot go on.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The position has no solution, for this reason.
    Contradiction(String),
    OutOfBudget,
}

impl From<OutOfBudget> for Halt {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

/// A step that changes the position, or nothing, or a reason to stop.
pub(crate) type Finding = Result<Option<Step>, Halt>;

/// What a rule may use while it searches.
pub(crate) struct Context {
    pub(crate) meter: Meter,
    /// Whether somebody will read the reasons. They cost more than most searches.
    pub(crate) explain: bool,
}

impl Context {
    /// The reason, if anybody wants it.
    pub(crate) fn reason(&self, build: impl FnOnce() -> Reason) -> Reason {
        if self.explain { build() } else { Reason::default() }
    }
}

/// A way to deduce.
pub(crate) trait Rule: Send + Sync {
    /// The rule's best step in this position.
    fn find(&self, position: &Position, context: &mut Context) -> Finding;

    /// Whether the rule works on this structure.
    fn supports(&self, structure: &Structure) -> bool {
        structure.is_classic()
    }

    /// Whether its steps hold only in a puzzle with exactly one solution.
    fn assumes_uniqueness(&self) -> bool {
        false
    }
}

/// A rule's line in the registry.
#[derive(Clone, Copy)]
pub(crate) struct RuleEntry {
    /// The name that `--rules` takes.
    pub(crate) name: &'static str,
    pub(crate) rule: &'static dyn Rule,
}
