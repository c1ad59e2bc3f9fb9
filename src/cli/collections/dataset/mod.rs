//! `ninefold dataset`: commands that read a collection and write records.

mod canonical;
mod dedupe;
mod filter;
mod output;
mod overlap;
mod sample;
mod shuffle;
mod summary;

use crate::Result;
use crate::cli::common::Exit;
use crate::solve::Status;

/// What a search for two solutions can find.
const STATUSES: [Status; 4] = [Status::Unique, Status::Multiple, Status::None, Status::Unknown];

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Summary(summary::Args),
    Filter(filter::Args),
    Sample(sample::Args),
    Canonical(canonical::Args),
    Dedupe(dedupe::Args),
    Overlap(overlap::Args),
    Shuffle(shuffle::Args),
}

impl Command {
    pub(super) fn run(self) -> Result<Exit> {
        match self {
            Self::Summary(args) => args.run(),
            Self::Filter(args) => args.run(),
            Self::Sample(args) => args.run(),
            Self::Canonical(args) => args.run(),
            Self::Dedupe(args) => args.run(),
            Self::Overlap(args) => args.run(),
            Self::Shuffle(args) => args.run(),
        }
    }
}
