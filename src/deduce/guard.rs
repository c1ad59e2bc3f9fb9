//! Spares the deepest rules a search that cannot succeed.
//!
//! In a puzzle with several solutions the rules may reach a point where every candidate is in some
//! solution. No sound rule has a step there, but nested chains would take minutes to find that out.

use super::{Context, Finding, Halt, Memo, Position, Rule};
use crate::solve::{Goal, solver};
use crate::{Budget, Puzzle};

/// The budget for finding a solution with one candidate. Past it the rule is simply tried.
const PROBE: Budget = Budget::UNLIMITED.with_nodes(10_000);

/// A rule that, if it is slow, is tried only while some candidate may be false.
pub(super) struct Guarded {
    pub(super) rule: &'static dyn Rule,
    pub(super) is_slow: bool,
}

fn every_candidate_has_a_solution(live: &Puzzle) -> bool {
    let Ok(solver) = solver("auto") else { return false };
    let mut unseen = live.clone();
    live.candidates().all(|candidate| {
        if unseen.allows(candidate) {
            let mut trial = live.clone();
            trial.assign(candidate);
            let found = solver.solve(&trial, Goal::ANY, &PROBE).map(|outcome| outcome.solutions);
            for used in found.iter().flatten().flat_map(|solution| solution.candidates()) {
                unseen.remove(used);
            }
        }
        !unseen.allows(candidate)
    })
}

impl Guarded {
    fn is_hopeless(&self, position: &Position) -> bool {
        self.is_slow && every_candidate_has_a_solution(position.live())
    }
}

impl Rule for Guarded {
    fn find(&self, position: &Position, context: &mut Context) -> Finding {
        if self.is_hopeless(position) { Ok(None) } else { self.rule.find(position, context) }
    }

    fn sweep(
        &self,
        position: &mut Position,
        memo: &mut Memo,
        context: &mut Context,
    ) -> Result<bool, Halt> {
        if self.is_hopeless(position) {
            Ok(false)
        } else {
            self.rule.sweep(position, memo, context)
        }
    }
}
