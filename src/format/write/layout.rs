//! The layouts that ninefold writes, by name.

use std::fmt;
use std::str::FromStr;

use super::Writer;
use crate::{Error, Puzzle, Result};

macro_rules! layouts {
    ($($variant:ident, $name:literal, $summary:literal;)*) => {
        /// A way to write puzzles. The [`Reader`](crate::format::Reader) reads each one back.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Layout {
            $(#[doc = concat!("`", $name, "`: ", $summary, ".")] $variant,)*
        }

        impl Layout {
            /// Every layout.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that `convert --to` takes.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it is, in a few words.
            pub(crate) fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

layouts! {
    Line, "line", "one line, a dot for a blank; holds any puzzle";
    Zeros, "zeros", "one line, a zero for a blank";
    Dashes, "dashes", "one line, a dash for a blank";
    Stars, "stars", "one line, a star for a blank";
    Records, "records", "one line with the other fields, and the input's header if it has one";
    Csv, "csv", "one line with the other fields, below a header";
    Json, "json", "an array of objects with the other fields";
    Grid, "grid", "rows with borders, as on the forums";
    Euler, "euler", "a numbered title and rows of digits, as in Project Euler 96";
    Sdk, "sdk", "rows of digits and dots, as in SadMan Sudoku";
    Ss, "ss", "rows with bars, as in Simple Sudoku";
    Spreadsheet, "spreadsheet", "CSV with a field for each cell";
    List, "list", "a JSON array of rows";
    Wolfram, "wolfram", "Wolfram Language lists, an empty slot for a blank";
    Numbers, "numbers", "the box size, a spare line, then rows of numbers with -1 for a blank";
    Pls, "pls", "a Latin square: its order, then rows counted from 0 with -1 for a blank";
    Marks, "marks", "every cell's candidates on one line, 729 symbols for a 9×9";
    MarksGrid, "marks-grid", "every cell's candidates in rows with borders";
    Hodoku, "hodoku", "a record of HoDoKu's library: givens and deleted candidates";
}

impl Layout {
    /// Whether it has room for a record's other fields.
    pub fn keeps_fields(self) -> bool {
        matches!(self, Self::Records | Self::Csv | Self::Json)
    }

    /// One puzzle as a whole file. A layout that cannot hold it gives [`Error::Unsupported`].
    ///
    /// ```
    /// use ninefold::format::Layout;
    ///
    /// let puzzle = "1.....2..3.....4".parse()?;
    /// assert_eq!(Layout::Sdk.text(&puzzle)?, "1...\n..2.\n.3..\n...4\n");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn text(self, puzzle: &Puzzle) -> Result<String> {
        let mut writer = Writer::new(self);
        Ok(writer.text(&puzzle.clone().into())? + &writer.finish())
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = Self::ALL.iter().copied();
        let found = all.clone().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown_name("layout", name, all.by_ref().map(Self::name)))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
