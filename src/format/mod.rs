//! Reading and writing puzzles.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use crate::{Error, Puzzle, Result};

/// What a file cannot say about itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of puzzles that do not name their own, such as `latin` or `diagonal`.
    pub shape: Option<String>,
}

/// One puzzle of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line where it starts, counted from 1.
    pub line: u64,
    /// The record's other fields, such as a name or a rating.
    pub fields: Vec<String>,
}

/// A stream of records. After a malformed one it carries on with the next.
pub struct Reader {
    name: String,
    lines: std::io::Lines<BufReader<Box<dyn Read + Send>>>,
    line: u64,
}

impl Reader {
    /// Reads from `source`, which messages call `name`.
    pub fn new(source: impl Read + Send + 'static, name: &str, _options: &ReadOptions) -> Self {
        let source: Box<dyn Read + Send> = Box::new(source);
        Self { name: name.to_owned(), lines: BufReader::new(source).lines(), line: 0 }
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
            Ok(Self::new(std::io::stdin(), "<stdin>", options))
        } else if let Some(name) = input.strip_prefix('@') {
            Ok(Self::new(crate::data::text(name)?.as_bytes(), input, options))
        } else if !Path::new(input).exists() && Puzzle::from_line(input).is_ok() {
            Ok(Self::new(Cursor::new(input.to_owned()), "<argument>", options))
        } else {
            Self::from_path(Path::new(input), options)
        }
    }

    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Iterator for Reader {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = match self.lines.next()? {
            Ok(text) => text,
            Err(error) => return Some(Err(Error::io(&self.name)(error))),
        };
        self.line += 1;
        if text.starts_with("puzzle,") {
            return self.next();
        }
        let mut fields = text.split(',');
        let puzzle = Puzzle::from_line(fields.next().unwrap_or_default()).map_err(|error| {
            Error::malformed(&self.name, self.line, error.to_string(), "a puzzle")
        });
        let fields = fields.map(str::to_owned).collect();
        Some(puzzle.map(|puzzle| Record { puzzle, line: self.line, fields }))
    }
}
