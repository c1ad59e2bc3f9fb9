//! `ninefold dataset summary`.

use serde_json::json;

use crate::Result;
use crate::cli::common::{BudgetArgs, Exit, InputArgs, OutputArgs, ThreadArgs, for_each_record};
use crate::dataset::{Facts, Summary, Tally};
use crate::format::Record;

/// Count a collection by shape, status, clues, minimality and repeats
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold dataset summary @minimal")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let (budget, mut tally) = (self.budget.budget(), Tally::default());
        let mut rows = self.output.rows(["measure", "value", "puzzles"])?;
        let work = |record: &Record| Facts::of(&record.puzzle, &budget);
        let exit = for_each_record(&self.input, self.threads, work, |_, facts| {
            tally.add(&facts);
            Ok(())
        })?;
        for (measure, value, puzzles) in counts(&tally.summary) {
            rows.write(&[json!(measure), json!(value), json!(puzzles)])?;
        }
        rows.finish().map(|()| exit)
    }
}

fn counts(summary: &Summary) -> Vec<(&'static str, String, u64)> {
    let row = |measure, value: &dyn ToString, puzzles| (measure, value.to_string(), puzzles);
    let with_status = |status| summary.statuses.get(&status).copied().unwrap_or(0);
    let mut rows = vec![row("total", &"all", summary.puzzles)];
    rows.extend(summary.shapes.iter().map(|(shape, &count)| row("shape", shape, count)));
    rows.extend(super::STATUSES.map(|status| row("status", &status, with_status(status))));
    rows.extend(summary.clues.iter().map(|(clues, &count)| row("clues", clues, count)));
    rows.extend([
        row("minimal", &true, summary.minimal),
        row("minimal", &false, summary.puzzles - summary.minimal - summary.minimality_unknown),
        row("minimal", &"unknown", summary.minimality_unknown),
        row("duplicates", &"identical", summary.identical),
        row("duplicates", &"equivalent", summary.equivalent),
        row("duplicates", &"no canonical form", summary.without_canonical_form),
    ]);
    // Gaps in the counts are news only when there are some.
    rows.retain(|(_, value, count)| {
        *count > 0 || !matches!(value.as_str(), "unknown" | "no canonical form")
    });
    rows
}
