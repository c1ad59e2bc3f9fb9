//! The stream of records, and the ways to open one.

use std::fs::File;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use super::builder::tag_of_shape;
use super::parser::Parser;
use super::source::Source;
use super::{Header, ReadOptions, Record, fields};
use crate::model::nine::Digits;
use crate::{Error, Result};

/// A stream of records. After a malformed one it carries on with the next.
///
/// An input without any puzzle gives one error.
pub struct Reader {
    name: String,
    /// The parser; or why the options are wrong, until that is reported.
    parser: Result<Parser, Option<Error>>,
}

/// What [`Reader::next_chunk`] gives.
pub(crate) enum Chunk {
    /// 9×9 Sudoku without their other fields. Never empty.
    Plain { puzzles: Vec<Digits> },
    /// Anything else.
    Record(Result<Record>),
}

impl Reader {
    /// Reads from `source`, which messages call `name`.
    pub fn new(source: impl Read + Send + 'static, name: &str, options: &ReadOptions) -> Self {
        let shape = options.shape.as_deref().map(tag_of_shape).transpose();
        let parser = shape.map(|shape| Parser::new(Source::new(Box::new(source)), shape));
        Self { name: name.to_owned(), parser: parser.map_err(Some) }
    }

    /// Opens a file.
    pub fn from_path(path: &Path, options: &ReadOptions) -> Result<Self> {
        let file = File::open(path).map_err(Error::io(path.display()))?;
        Ok(Self::new(file, &path.display().to_string(), options))
    }

    /// Opens what a user names as input: a file, `-` for standard input, a built-in `@name`, or a
    /// puzzle typed in place.
    pub fn open(input: &str, options: &ReadOptions) -> Result<Self> {
        if input == "-" {
            return Ok(Self::new(std::io::stdin(), "<stdin>", options));
        }
        let exists = Path::new(input).exists();
        if let Some(name) = input.strip_prefix('@').filter(|_| !exists) {
            Ok(Self::new(crate::data::text(name)?.as_bytes(), input, options))
        } else if !exists && is_typed_puzzle(input) {
            Ok(Self::new(Cursor::new(input.to_owned()), "<argument>", options))
        } else {
            Self::from_path(Path::new(input), options).map_err(|error| with_hint(error, input))
        }
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The column names, if the input has any. This reads as far as the first record.
    ///
    /// JSON objects can bring new keys at any point, and those are added at the end.
    pub fn header(&mut self) -> Option<&Header> {
        self.parser.as_mut().ok()?.header()
    }

    /// The next up to `most` records in bulk, if they are plain 9×9 lines, and otherwise the next
    /// record. The puzzles and errors are those that [`Iterator::next`] would give.
    pub(crate) fn next_chunk(&mut self, most: usize) -> Option<Chunk> {
        match self.parser.as_mut().ok().and_then(|parser| parser.plain_run(most)) {
            Some(puzzles) => Some(Chunk::Plain { puzzles }),
            None => self.next().map(Chunk::Record),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.parser {
            Ok(parser) => Some(parser.next()?.map_err(|fault| fault.in_file(&self.name))),
            Err(error) => error.take().map(Err),
        }
    }
}

/// Whether an argument that names no file is meant as a puzzle, however mistyped.
fn is_typed_puzzle(input: &str) -> bool {
    let is_word =
        |part: &str| part.len() > 1 && part.bytes().all(|byte| matches!(byte, b'a'..=b'w'));
    let is_path = input.rsplit_once('.').is_some_and(|(_, end)| is_word(end) || end == "txt")
        || (input.len() < 81 && (1..8).contains(&input.matches(['/', '\\']).count()))
        || input.split(['/', '\\']).any(is_word);
    let cells =
        input.matches(|symbol: char| symbol.is_ascii_digit() || ".,".contains(symbol)).count();
    let resembles = cells * 2 > input.len().max(8) || fields::find_puzzle(input).is_some();
    input.contains('\n') || input.starts_with(['[', '{']) || (resembles && !is_path)
}

/// Points to the built-in puzzle, if a missing file has its name.
fn with_hint(error: Error, input: &str) -> Error {
    match &error {
        Error::Io { source, .. }
            if source.kind() == ErrorKind::NotFound && crate::data::text(input).is_ok() =>
        {
            Error::invalid(format!("{input}: no such file (did you mean `@{input}`?)"))
        }
        _ => error,
    }
}
