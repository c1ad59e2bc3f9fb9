//! `ninefold compare`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::running::{RunArgs, ShardArgs, present};
use crate::cli::common::{Host, parse_seconds};
use crate::experiment::Plan;
use crate::{Error, Result};

/// Time solvers side by side on datasets, and check every answer
///
/// Writes runs.csv, a summary and charts. A wrong answer makes the exit status 1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold compare @minimal --sample 500 --solvers fast,cover,varisat,dlx
  ninefold compare large.txt --solvers auto,cadical,cadical:minimal --timeout 60
  ninefold compare puzzles.txt --solvers fast --line-solver 'mine=./mine -q' --batch 1000")]
pub(crate) struct Arguments {
    /// The datasets: files, `-`, puzzles typed in place, or names such as @minimal
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<String>,
    /// Our solvers, or cadical, kissat, minisat, picosat, cryptominisat; a SAT solver takes an
    /// encoding after colons, as in cadical:minimal:sequential
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "auto,cover,varisat,dlx"
    )]
    solvers: Vec<String>,
    /// Add a DIMACS solver; {cnf} stands for the formula, {out} for a MiniSat-style result file
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    sat_solver: Vec<(String, String)>,
    /// Add a program that reads one puzzle a line; {puzzles} stands for a file of them, {limit}
    /// for the limit
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    line_solver: Vec<(String, String)>,
    /// Stop at this many solutions; 1 skips the proof of uniqueness
    #[arg(long, value_name = "N", default_value_t = 2)]
    limit: u64,
    /// Stop a solver on a puzzle after this many seconds
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// Stop a solver of ours on a puzzle after this many search nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Take at most this many puzzles, spread evenly over each dataset
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Replace each puzzle by N seeded images under its symmetries
    #[arg(long, value_name = "N", default_value_t = 0)]
    shuffles: u32,
    /// Time each run N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    repetitions: u32,
    /// Time N puzzles in one call, and give each the mean
    #[arg(long, value_name = "N", default_value_t = 1)]
    batch: u32,
    /// The shape, where an input does not say: latin, diagonal, sudoku-3x2 or jigsaw-REGIONS
    #[arg(long)]
    shape: Option<String>,
    /// The result folder [default: results/compare]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: ShardArgs,
}

fn named_command(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, command)) if !name.is_empty() && !name.contains([':', ',']) => {
            Ok((name.to_owned(), command.to_owned()))
        }
        _ => Err("expected NAME=COMMAND, with no colon or comma in the name"),
    }
}

impl Arguments {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let plan = Plan::named("solvers")?
            .with_rows_file("runs.csv")
            .with_parameters(self.parameters()?)?;
        let folder = self.out.unwrap_or_else(|| self.part.default_folder("compare"));
        present(self.run.run(plan, &folder, self.part.shard, host)?, self.run.threads.count())
    }

    fn parameters(&self) -> Result<impl Iterator<Item = (String, Value)> + use<>> {
        let mut solvers = self.solvers.clone();
        let named: Vec<&String> =
            self.sat_solver.iter().chain(&self.line_solver).map(|(name, _)| name).collect();
        for (index, &name) in named.iter().enumerate() {
            if named[..index].contains(&name) {
                return Err(Error::invalid(format!("two commands are named `{name}`")));
            }
            if !solvers.iter().any(|solver| solver.split(':').next() == Some(name)) {
                solvers.push(name.clone());
            }
        }
        let population =
            |input| json!({ "input": input, "sample": self.sample, "shape": self.shape });
        let table = |commands: &[(String, String)]| -> Map<String, Value> {
            commands.iter().map(|(name, command)| (name.clone(), command.as_str().into())).collect()
        };
        let parameters = [
            ("solvers", solvers.into()),
            ("large_grid_solvers", json!([])),
            ("populations", self.inputs.iter().map(population).collect()),
            ("limit", self.limit.into()),
            ("timeout", self.timeout.as_secs_f64().into()),
            ("max_nodes", self.max_nodes.unwrap_or(0).into()),
            ("shuffles", self.shuffles.into()),
            ("repetitions", self.repetitions.into()),
            ("batch", self.batch.into()),
            ("scatter", json!([])),
            ("sat_commands", table(&self.sat_solver).into()),
            ("line_commands", table(&self.line_solver).into()),
        ];
        Ok(parameters.into_iter().map(|(key, value)| (key.to_owned(), value)))
    }
}
