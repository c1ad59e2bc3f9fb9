//! `ninefold rate`

use crate::Result;
use crate::cli::common::{BudgetArgs, Exit, InputArgs, OutputArgs, ThreadArgs, for_each_record};
use crate::format::Record;
use crate::rate::{Mode, SeOptions};
use crate::report::rows::rating::{COLUMNS, DEFAULT_BUDGET, Measures};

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
        let measures = Measures {
            se: self.by.contains(&Measure::Se).then(|| self.options()),
            trial: self.by.contains(&Measure::Trial),
            assumption: self.by.contains(&Measure::Assumption),
            budget: self.budget.over(DEFAULT_BUDGET),
        };
        let work = |record: &Record| measures.row(&record.puzzle);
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
}
