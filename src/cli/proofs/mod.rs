//! Commands that find and check counting proofs.

mod check;

use super::common::{Exit, Host};
use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Check(check::Arguments),
}

impl Command {
    pub(super) fn run(self, _host: &Host) -> Result<Exit> {
        match self {
            Self::Check(arguments) => arguments.run(),
        }
    }
}
