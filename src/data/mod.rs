//! The puzzles that ship inside the program, which commands take as `@name`.

mod collections;

use crate::{Error, Puzzle, Result};

const NAMED: &str = include_str!("../../data/named.csv");

/// Each named puzzle's name and line.
pub(crate) fn named_lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED.lines().skip(1).filter_map(|record| {
        let mut fields = record.split(',');
        fields.next().zip(fields.next())
    })
}

/// The names of the built-in puzzles and collections, without the `@`.
pub fn names() -> Vec<&'static str> {
    let collections = collections::COLLECTIONS.iter().map(|&(name, _)| name);
    named_lines().map(|(name, _)| name).chain(["named"]).chain(collections).collect()
}

/// The text of a built-in puzzle or collection.
pub(crate) fn text(name: &str) -> Result<&'static str> {
    let mut all =
        named_lines().chain([("named", NAMED)]).chain(collections::COLLECTIONS.iter().copied());
    all.find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, text)| text)
        .ok_or_else(|| Error::unknown_name("built-in puzzle or collection", name, names()))
}

/// A famous puzzle by name: `everest`, `escargot`, `efamol`, `golden-nugget` or `loki`.
///
/// ```
/// assert_eq!(ninefold::data::puzzle("everest")?.clue_count(), 21);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn puzzle(name: &str) -> Result<Puzzle> {
    match named_lines().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, line)) => Puzzle::from_line(line),
        None => Err(Error::unknown_name("puzzle", name, named_lines().map(|(name, _)| name))),
    }
}
