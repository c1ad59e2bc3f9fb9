//! `ninefold rate`

use serde_json::Value;

use crate::cli::common::{BudgetArgs, Exit, InputArgs, OutputArgs, ThreadArgs, for_each_record};
use crate::format::Record;
use crate::rate::{
    Depth, Mode, Rated, SeOptions, SeRating, assumption_level, se_rating, trial_depth,
};
use crate::solve::Status;
use crate::{Budget, Puzzle, Result};

/// Many times what the hardest known Sudoku needs. Pencil marks can need far more.
const DEFAULT_BUDGET: Budget = Budget::UNLIMITED.with_nodes(500_000_000);

const COLUMNS: [&str; 8] =
    ["puzzle", "se", "trial_depth", "assumption_level", "technique", "ed", "mode", "status"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Measure {
    /// The hardest step on Sudoku Explainer's scale
    Se,
    /// How deeply assumptions must be nested
    Trial,
    /// The same for cells with two candidates, where luck counts
    Assumption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModeName {
    /// Take one step at a time, as Sudoku Explainer does
    Single,
    /// Take every nested chain of a search that cannot raise the rating
    Batch,
}

/// Rate the difficulty of 9×9 puzzles
///
/// The status is `unique`, or `multiple` or `none` for a puzzle that has no rating. It is
/// `lower-bound` if a measure was cut short, and that measure is then written as in `>=9.5`.
/// The budget is 500,000,000 nodes for each measure of a puzzle unless you set --max-nodes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold rate @everest
  ninefold rate puzzles.txt --by se --format csv
  ninefold rate @named --mode batch --timeout 30")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The measures to take, separated by commas; the others' columns stay empty
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "se,trial,assumption")]
    by: Vec<Measure>,
    /// How nested chains are taken; ratings below 9.5 do not depend on it
    #[arg(long, default_value = "single")]
    mode: ModeName,
    /// Let dynamic chains also stop at Inkala's three wider contradictions
    #[arg(long)]
    wide_contradictions: bool,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let mut rows = self.output.rows(COLUMNS)?;
        let work = |record: &Record| self.row(&record.puzzle);
        let exit = for_each_record(&self.input, self.threads, work, |_, row| rows.write(&row));
        rows.finish_after(exit)
    }

    fn options(&self) -> SeOptions {
        let mode = match self.mode {
            ModeName::Batch => Mode::Batch,
            ModeName::Single => Mode::Single,
        };
        SeOptions { mode, wide_contradictions: self.wide_contradictions, ceiling: None }
    }

    /// Takes a measure if it was asked for, and notes what that showed about the solutions.
    fn take<T>(
        &self,
        measure: Measure,
        status: &mut Status,
        take: impl FnOnce(&Budget) -> Result<Rated<T>>,
    ) -> Result<Option<T>> {
        if !self.by.contains(&measure) {
            return Ok(None);
        }
        let rated = take(&self.budget.over(DEFAULT_BUDGET))?;
        *status = rated.status();
        Ok(rated.value())
    }

    fn row(&self, puzzle: &Puzzle) -> Result<[Value; COLUMNS.len()]> {
        let (options, mut status) = (self.options(), Status::Unknown);
        let se =
            self.take(Measure::Se, &mut status, |budget| se_rating(puzzle, &options, budget))?;
        let depth = self.take(Measure::Trial, &mut status, |budget| trial_depth(puzzle, budget))?;
        let level =
            self.take(Measure::Assumption, &mut status, |budget| assumption_level(puzzle, budget))?;
        let se = se.as_ref();
        let cut_short = se.is_some_and(|se| !se.complete)
            || [depth, level].iter().any(|depth| matches!(depth, Some(Depth::AtLeast(_))));
        let wide = if options.wide_contradictions { "+wide" } else { "" };
        Ok([
            puzzle.to_string().into(),
            se.map(rating_cell).into(),
            depth.map(depth_cell).into(),
            level.map(depth_cell).into(),
            se.and_then(|se| se.technique).into(),
            se.and_then(SeRating::forum_form).into(),
            se.map(|_| format!("{}{wide}", options.mode.name())).into(),
            if cut_short { "lower-bound" } else { status.name() }.into(),
        ])
    }
}

fn rating_cell(rating: &SeRating) -> Value {
    if rating.complete { rating.score.value().into() } else { rating.to_string().into() }
}

fn depth_cell(depth: Depth) -> Value {
    match depth {
        Depth::Exactly(depth) => depth.into(),
        bound => bound.to_string().into(),
    }
}
