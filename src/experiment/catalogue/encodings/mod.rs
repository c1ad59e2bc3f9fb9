//! The CNF encodings side by side.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
