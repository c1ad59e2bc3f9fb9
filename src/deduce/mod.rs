//! Rules that deduce, and the engine that runs them.

mod engine;
pub(crate) mod explainer;
mod position;
mod rule;
mod step;

pub(crate) use engine::{End, run_rules};
pub(crate) use position::{NineView, Position};
pub(crate) use rule::{Context, Finding, Halt, Rule, RuleEntry};
pub(crate) use step::Reason;
pub use step::Step;
