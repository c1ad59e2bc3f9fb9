//! Every experiment, a folder for each topic.

mod counting;
mod crafted;
mod deduction;
mod encodings;
mod guessing;
mod rating;
mod reduction;

use super::Entry;

/// The experiments in the order of the report.
pub(super) fn all() -> impl Iterator<Item = Entry> {
    let topics = [
        guessing::ENTRIES,
        deduction::ENTRIES,
        reduction::ENTRIES,
        counting::ENTRIES,
        rating::ENTRIES,
        crafted::ENTRIES,
        encodings::ENTRIES,
    ];
    topics.into_iter().flatten().copied()
}
