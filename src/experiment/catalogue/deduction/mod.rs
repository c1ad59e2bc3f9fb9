//! What each set of rules solves.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
