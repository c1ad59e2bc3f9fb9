//! Ratings, and how measures of difficulty agree.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
