//! Commands that rewrite and examine collections.

mod convert;

use super::common::{Exit, Host};
use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Convert(convert::Args),
}

impl Command {
    pub(super) fn run(self, _host: &Host) -> Result<Exit> {
        match self {
            Self::Convert(args) => args.run(),
        }
    }
}
