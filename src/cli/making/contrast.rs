//! `ninefold contrast`.

use serde_json::json;

use crate::cli::common::{Exit, Host, OutputArgs, Progress, ThreadArgs};
use crate::generate::Contrast;
use crate::parallel::map_in_order;
use crate::solve::solver_with;
use crate::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold contrast --easy ariadne --hard first-cell --count 5")]
pub(in crate::cli) struct Arguments {
    /// The solver that should guess little
    #[arg(long, value_name = "SOLVER")]
    easy: String,
    /// The solver that should guess much
    #[arg(long, value_name = "SOLVER")]
    hard: String,
    /// How many puzzles, each from a search of its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed of the searches, and of solvers that guess at random
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many puzzles each search meets [default: 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    tries: Option<u64>,
    /// Stop a solver after this many nodes on one puzzle [default: 100000]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(arguments: &Arguments, host: &Host) -> Result<Exit> {
    let options = host.solver_options(arguments.seed);
    let easy = solver_with(&arguments.easy, &options)?;
    let hard = solver_with(&arguments.hard, &options)?;
    let mut contrast = Contrast::new(&*easy, &*hard);
    contrast.tries = arguments.tries.unwrap_or(contrast.tries);
    contrast.max_nodes = arguments.max_nodes.unwrap_or(contrast.max_nodes);
    let mut rows =
        arguments.output.rows(["puzzle", "easy_guesses", "hard_guesses", "hard_finished"])?;
    let progress = Progress::towards(arguments.count, "searching");
    let search = |index| contrast.search(arguments.seed, index);
    let work = map_in_order(arguments.threads.count(), 0..arguments.count, search, |found| {
        progress.advance(1);
        let found = found?.ok_or_else(|| {
            let (name, nodes) = (&arguments.easy, contrast.max_nodes);
            Error::invalid(format!("`{name}` finished no puzzle within --max-nodes {nodes}"))
        })?;
        rows.write(&[
            json!(found.puzzle.to_string()),
            json!(found.easy_guesses),
            json!(found.hard_guesses),
            json!(found.hard_finished),
        ])
    });
    rows.finish_after(work).map(|()| Exit::DONE)
}
