//! Files and child processes that leave nothing behind when the program is interrupted.

mod child;
mod leftovers;
mod staged;

pub(crate) use child::{Finished, Supervised, run_to_end};
pub(crate) use leftovers::remove_leftovers;
pub(crate) use staged::{Scratch, StagedFile, read_to_string, write_file};
