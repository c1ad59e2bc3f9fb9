//! Options that mean the same in every command.

use std::time::Duration;

use crate::Budget;

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct ThreadArgs {
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(crate) fn count(&self) -> usize {
        self.threads.map_or_else(crate::parallel::all_cores, usize::from)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct BudgetArgs {
    /// Give up on a puzzle after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Give up on a puzzle after this many search nodes, which is the same on every machine
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
}

impl BudgetArgs {
    pub(crate) fn budget(&self) -> Budget {
        self.over(Budget::UNLIMITED)
    }

    /// The command's own default, with the limits that the user gave in its place.
    pub(crate) fn over(&self, default: Budget) -> Budget {
        let budget = self.timeout.map_or(default, |time| default.with_time(time));
        self.max_nodes.map_or(budget, |nodes| budget.with_nodes(nodes))
    }
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a positive number of seconds, such as 2 or 0.5".to_owned())
}
