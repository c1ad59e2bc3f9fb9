//! `ninefold count`

use super::answer::Question;
use super::search::SearchArgs;
use crate::Result;
use crate::cli::common::{Exit, Host};
use crate::solve::Goal;

/// Count each puzzle's solutions
///
/// Without --format, prints one line for each puzzle. A count that was cut short says so.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold count @everest
  ninefold count puzzles.txt --limit 1000 --timeout 1 --format csv")]
pub(crate) struct Args {
    #[command(flatten)]
    search: SearchArgs,
    /// Stop at this many solutions [default: no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<Exit> {
        let goal = self.limit.map_or(Goal::COUNT, Goal::up_to).keeping(0);
        self.search.run(&self.search.answering(host, Question::Count, goal)?)
    }
}
