//! `ninefold solve`

use super::answer::Question;
use super::search::SearchArgs;
use crate::cli::common::{Exit, Host};
use crate::solve::{Entry, Goal};
use crate::{Error, Result};

/// The solutions of one puzzle wait in memory until its search ends.
const MAX_LISTED_SOLUTIONS: u64 = 1_000_000;
const DEFAULT_LISTED_SOLUTIONS: u64 = 1000;

/// Solve puzzles, and say whether each solution is unique
///
/// Without --format, prints one line for each puzzle: the solution alone if it is unique, and
/// otherwise a line marked `multiple`, `none` or `unknown`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold solve @everest
  ninefold solve puzzles.txt --format csv --out answers.csv
  ninefold solve puzzles.txt --solver cover --all --limit 50")]
pub(crate) struct Args {
    #[command(flatten)]
    search: SearchArgs,
    /// Stop at this many solutions; 1 skips the proof of uniqueness [default: 2, with --all 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print every solution up to the limit, not only the first
    #[arg(long)]
    all: bool,
    /// List the solvers and exit
    #[arg(long)]
    list_solvers: bool,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<Exit> {
        if self.list_solvers {
            return self.list_solvers();
        }
        self.search.run(host, Question::Solve, self.goal()?)
    }

    fn goal(&self) -> Result<Goal> {
        if !self.all {
            return Ok(self.limit.map_or(Goal::UNIQUENESS, Goal::up_to));
        }
        let limit = self.limit.unwrap_or(DEFAULT_LISTED_SOLUTIONS);
        Error::check_limit("--limit with --all", limit, MAX_LISTED_SOLUTIONS)?;
        Ok(Goal::up_to(limit).keeping(limit as usize))
    }

    fn list_solvers(&self) -> Result<Exit> {
        let mut rows = self.search.output.rows(["solver", "summary"])?;
        for entry in Entry::all() {
            rows.write(&[entry.name.into(), entry.summary.into()])?;
        }
        rows.finish().map(|()| Exit::DONE)
    }
}
