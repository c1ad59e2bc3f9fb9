//! Our clause-learning solver. Beside clauses it takes at-most-one groups, which it propagates
//! directly, so an exact cover needs neither a quadratic encoding nor helper variables.

mod clauses;
mod exact_cover;
mod formula;
mod learning;
mod order;
mod proof;
mod propagation;
mod schedule;
mod trail;

pub(super) use exact_cover::CoverLearner;
pub use formula::solve_cnf;
pub(crate) use formula::{count_models, open_after_propagation, solve_with_drat};

use self::clauses::Clauses;
use self::learning::Learner;
use self::order::Order;
use self::proof::Drat;
use self::propagation::Groups;
use self::schedule::Schedule;
use self::trail::{Reason, Trail};
use super::tally::{Flow, Tally};
use crate::encode::Literal;

/// Why the engine stopped, with budget to spare.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// No model is left.
    Refuted,
    Paused,
}

struct Engine<'a> {
    trail: Trail,
    clauses: Clauses,
    groups: Option<Groups<'a>>,
    order: Order,
    learner: Learner,
    schedule: Schedule,
    proof: Option<Drat<'a>>,
    /// Whether the empty clause has been derived.
    refuted: bool,
    /// The work of propagation so far.
    effort: u64,
}

impl<'a> Engine<'a> {
    fn new(variables: usize, groups: Option<Groups<'a>>) -> Self {
        Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            groups,
            order: Order::new(variables),
            learner: Learner::new(variables),
            schedule: Schedule::new(),
            proof: None,
            refuted: false,
            effort: 0,
        }
    }

    /// Adds a clause of the problem, before the search starts. It may be reordered.
    fn add_clause(&mut self, literals: &mut Vec<Literal>) {
        literals.sort_unstable();
        literals.dedup();
        let is_tautology = literals.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || literals.iter().any(|&literal| self.trail.is_true(literal)) {
            return;
        }
        literals.retain(|&literal| !self.trail.is_false(literal));
        match literals[..] {
            [] => self.refuted = true,
            [unit] => self.trail.assign(unit, Reason::NONE),
            _ => _ = self.clauses.add(literals, None),
        }
    }

    /// Hands each model to `on_model`, which says whether to go on, and pauses when the effort
    /// reaches `until`.
    fn enumerate<T>(
        &mut self,
        until: u64,
        tally: &mut Tally<T>,
        mut on_model: impl FnMut(&Trail, &mut Tally<T>) -> Flow,
    ) -> Flow<Halt> {
        while !self.refuted {
            if let Some(conflict) = self.propagate() {
                if self.trail.level() == 0 {
                    self.refuted = true;
                } else {
                    tally.conflict()?;
                    self.learn_from(conflict);
                }
            } else if self.trail.is_complete() {
                on_model(&self.trail, tally)?;
                self.block_model();
            } else if self.effort >= until && self.order.hints.is_empty() {
                return Ok(Halt::Paused);
            } else if self.schedule.reduction_is_due() {
                self.backtrack(0);
                self.clauses.reduce(&self.trail, &mut self.proof);
            } else if self.schedule.restart_is_due() {
                self.backtrack(0);
            } else if let Some(decision) = self.order.next_decision(&self.trail) {
                tally.guess()?;
                self.trail.decide(decision);
            }
        }
        Ok(Halt::Refuted)
    }

    /// As [`Self::enumerate`], without a pause.
    fn exhaust<T>(
        &mut self,
        tally: &mut Tally<T>,
        on_model: impl FnMut(&Trail, &mut Tally<T>) -> Flow,
    ) -> Flow {
        self.enumerate(u64::MAX, tally, on_model).map(drop)
    }

    /// Forbids the decisions behind the model on the trail, and so that model alone.
    fn block_model(&mut self) {
        let clause: Vec<Literal> = self.trail.decisions().rev().map(|decision| !decision).collect();
        if clause.is_empty() {
            self.refuted = true;
        } else {
            self.backtrack(self.trail.level() - 1);
            self.assert_first(&clause, None);
        }
    }

    /// Adds a clause whose first literal is open and whose others are false, the latest second.
    fn assert_first(&mut self, clause: &[Literal], glue: Option<u32>) {
        let reason = if clause.len() == 1 { Reason::NONE } else { self.clauses.add(clause, glue) };
        self.trail.assign(clause[0], reason);
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level, |literal| self.order.release(literal));
    }
}
