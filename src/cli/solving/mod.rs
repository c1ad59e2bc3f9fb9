//! Commands that solve and count.

use super::common::{Exit, Host};
use crate::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {}

impl Command {
    pub(super) fn run(self, _host: &Host) -> Result<Exit> {
        match self {}
    }
}
