//! The reduction from SAT to two blocks, checked and timed.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
