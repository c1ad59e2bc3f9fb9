//! Runs rules to a fixpoint.

use super::{Context, Halt, Position, Rule, Step};

/// How a run of the engine ended.
#[derive(Clone, Debug)]
pub(crate) enum End {
    Solved,
    /// No rule finds a step.
    Stuck,
    Halted(Halt),
}

/// Applies the step of the first rule that has one, and starts again from the first rule.
///
/// `on_step` sees each step with the position that it was found in.
pub(crate) fn run_rules(
    position: &mut Position,
    rules: &[&dyn Rule],
    context: &mut Context,
    mut on_step: impl FnMut(&Position, &Step),
) -> End {
    while !position.is_filled() {
        let step = match rules.iter().find_map(|rule| rule.find(position, context).transpose()) {
            None => return End::Stuck,
            Some(Err(halt)) => return End::Halted(halt),
            Some(Ok(step)) => step,
        };
        on_step(position, &step);
        for &candidate in &step.removes {
            position.remove(candidate);
        }
        for &candidate in &step.places {
            position.place(candidate);
        }
    }
    match position.live().clash() {
        Some(clash) => {
            End::Halted(Halt::Contradiction(clash.describe(position.live().structure())))
        }
        None => End::Solved,
    }
}
