//! Commands that make new puzzles.

mod generate;

use super::common::{Exit, Host};
use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make new puzzles from a seed, one a line
    Generate(generate::Arguments),
}

impl Command {
    pub(super) fn run(self, _host: &Host) -> Result<Exit> {
        match self {
            Self::Generate(arguments) => generate::run(&arguments),
        }
    }
}
