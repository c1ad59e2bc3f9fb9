//! Rules that deduce, and the engine that runs them.

pub(crate) mod basic;
pub(crate) mod cells;
mod engine;
pub(crate) mod explainer;
pub(crate) mod notation;
mod position;
mod rule;
mod step;

pub(crate) use engine::{End, close, run_rules};
pub(crate) use position::{NineView, Position};
pub(crate) use rule::{Context, Finding, Finds, Halt, Memo, Rule, RuleEntry, Scan};
pub(crate) use step::Reason;
pub use step::Step;
