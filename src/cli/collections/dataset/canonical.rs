//! `ninefold dataset canonical`.

use super::output::RecordArgs;
use crate::Result;
use crate::cli::common::Exit;
use crate::dataset::canonical_record;

/// Rewrite each puzzle in its minimal lexicographic form
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold dataset canonical @named")]
pub(crate) struct Args {
    #[command(flatten)]
    records: RecordArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        self.records.write_chosen(canonical_record, |_, form| Some(form)).map(|(exit, _)| exit)
    }
}
