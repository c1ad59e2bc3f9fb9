//! Rules that deduce, and the engine that runs them.
//!
//! Choose a [`RuleSet`] by name, then ask it for a puzzle's closure or for the path of [`Step`]s
//! that leads there.

pub(crate) mod basic;
mod blocks;
pub(crate) mod cells;
mod chains;
mod deduction;
mod engine;
pub(crate) mod explainer;
mod guard;
pub(crate) mod matching;
pub(crate) mod notation;
mod patterns;
mod position;
mod registry;
mod rule;
mod rule_set;
mod sets;
mod step;
mod story;
#[cfg(test)]
mod tests;

pub use deduction::{Deduction, Ending, LeftOut};
pub(crate) use engine::{End, close, run_rules};
pub(crate) use position::{NineView, Position};
pub use registry::{Description, Registry};
pub(crate) use rule::{Context, Finding, Finds, Halt, Memo, Rule, RuleEntry, Scan};
pub use rule_set::RuleSet;
pub(crate) use step::Reason;
pub use step::Step;
