//! Reading and writing puzzles.
//!
//! A [`Reader`] recognises the layout by itself and streams [`Record`]s; a [`Writer`] writes them
//! in any [`Layout`]. `docs/formats.md` describes the layouts.
//!
//! ```
//! use ninefold::format::{ReadOptions, Reader};
//!
//! let text = "name;puzzle\nsmall;1000002003000004\n";
//! let mut reader = Reader::new(text.as_bytes(), "example", &ReadOptions::default());
//! let record = reader.next().unwrap()?;
//! assert_eq!(record.puzzle.to_string(), "1.....2..3.....4");
//! assert_eq!(record.fields, ["small"]);
//! # Ok::<(), ninefold::Error>(())
//! ```

// Bytes become lines (`source`), lines get a kind (`line`, `nested`) and wait in the `scanner`.
// The `parser` groups them into drafts (`grid`, `table`), and the `builder` makes the puzzles.
mod alphabet;
mod builder;
mod cell;
mod draft;
mod fault;
mod fields;
mod grid;
mod hodoku;
mod line;
mod names;
mod nested;
mod parser;
mod plain;
mod reader;
mod regions;
mod row;
mod scanner;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod write;

use std::io::Cursor;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use reader::Chunk;
pub use reader::Reader;
pub(crate) use write::grid_text;
pub use write::{Layout, Writer};

use crate::{Error, Puzzle, Result};

/// What a file cannot say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of puzzles that do not name their own, such as `latin` or `diagonal`.
    pub shape: Option<String>,
}

/// One puzzle of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line where it starts, counted from 1.
    pub line: u64,
    /// The record's other fields, such as a name or a rating.
    pub fields: Vec<String>,
    /// The names of the fields, if the input gives any.
    pub header: Option<Arc<Header>>,
}

impl Record {
    /// The field with this name in any letter case, or the `N`th one for `field_N`.
    pub fn field(&self, name: &str) -> Option<&str> {
        let mut names = self.header.iter().flat_map(|header| &header.fields);
        let numbered = || name.strip_prefix("field_")?.parse::<usize>().ok()?.checked_sub(1);
        let index = names.position(|known| known.eq_ignore_ascii_case(name)).or_else(numbered)?;
        Some(self.fields.get(index).map_or("", String::as_str))
    }
}

/// A record without other fields.
impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, line: 1, fields: Vec::new(), header: None }
    }
}

/// The column names of a table, or the keys of JSON objects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The name of the puzzle's column.
    pub puzzle: String,
    /// How many fields stand before the puzzle.
    pub position: usize,
    /// The names of [`Record::fields`].
    pub fields: Vec<String>,
}

/// Reads a text that holds exactly one puzzle, in any layout.
///
/// ```
/// let puzzle = ninefold::format::parse("[[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]]")?;
/// assert_eq!(puzzle, "1.....2..3.....4".parse()?);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Puzzle> {
    const NAME: &str = "<text>";
    let mut reader = Reader::new(Cursor::new(text.to_owned()), NAME, &ReadOptions::default());
    match (reader.next().transpose()?, reader.next().transpose()?) {
        (Some(only), None) => Ok(only.puzzle),
        (_, Some(second)) => {
            Err(Error::malformed(NAME, second.line, "a second puzzle", "only one"))
        }
        (None, None) => Err(Error::malformed(NAME, 1, "no puzzle", "one")),
    }
}

/// As [`parse`].
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text)
    }
}
