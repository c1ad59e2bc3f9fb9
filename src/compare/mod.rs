//! Solvers side by side: timed runs, and the check of every answer outside the clock.

mod answer;
mod contestant;
mod dimacs_program;
mod line_program;
mod program;
mod referee;

use std::time::Duration;

pub(crate) use answer::{Answer, Ending};
pub(crate) use contestant::{Commands, Contestant};
pub(crate) use referee::{Referee, Ruling};

/// What every contestant is asked, and allowed, for each puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    /// The number of solutions at which to stop.
    pub(crate) limit: u64,
    pub(crate) timeout: Duration,
    pub(crate) max_nodes: Option<u64>,
}

impl Task {
    /// Two solutions are kept, as the evidence for "multiple".
    fn goal(&self) -> crate::solve::Goal {
        crate::solve::Goal::up_to(self.limit).keeping(2)
    }

    fn budget(&self) -> crate::Budget {
        let budget = crate::Budget::UNLIMITED.with_time(self.timeout);
        self.max_nodes.map_or(budget, |nodes| budget.with_nodes(nodes))
    }
}
