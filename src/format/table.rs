//! Records of one line each, with or without a header.

use std::ops::Range;

use super::draft::Draft;
use super::fault::fault;
use super::fields::{self, TABLE_SEPARATORS};
use super::line::Line;
use super::names::Role;
use super::{Header, plain};
use crate::Result;
use crate::error::quoted;

/// What programs write for a missing value, which is then no column's name.
const MISSING: [&str; 5] = ["n/a", "na", "nan", "null", "none"];

/// A header, and what it says about the lines below it.
pub(super) struct Table {
    separator: char,
    names: Vec<String>,
    column: usize,
    regions: Option<usize>,
    shape: Option<usize>,
}

/// The column of a record's puzzle, and how many it has.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) separator: char,
    pub(super) column: usize,
    pub(super) columns: usize,
}

impl Place {
    pub(super) fn of(text: &str, span: &Range<usize>) -> Self {
        let separator = fields::separator_beside(text, span);
        let [before, after] = fields::around(text, span, separator);
        Self { separator, column: before.len(), columns: before.len() + 1 + after.len() }
    }

    /// Whether a line above this record has the same columns, but no name in the puzzle's.
    pub(super) fn is_matched_by_damaged(&self, text: &str) -> bool {
        let fields = fields::split(text, self.separator);
        self.separator != ' '
            && fields.len() == self.columns
            && !fields[self.column].contains(' ')
            && fields.iter().filter(|field| !field.is_empty()).count() > 1
    }
}

fn column_named(names: &[String], role: Role) -> Option<usize> {
    names.iter().position(|name| Role::of(name) == role)
}

impl Table {
    /// The header among the lines above the first record, and which line it is. `place` is absent
    /// if that record is damaged.
    pub(super) fn find(
        titles: &[Line],
        first: &str,
        place: Option<Place>,
    ) -> Option<(usize, Self)> {
        let lines = || titles.iter().enumerate().rev();
        let named =
            lines().find_map(|(at, line)| Some((at, Self::named(&line.text, first, place)?)));
        named.or_else(|| {
            lines().find_map(|(at, line)| Some((at, Self::aligned(&line.text, place?)?)))
        })
    }

    fn new(separator: char, names: Vec<String>, column: usize) -> Self {
        let (regions, shape) =
            (column_named(&names, Role::Regions), column_named(&names, Role::Shape));
        Self { separator, names, column, regions, shape }
    }

    /// A header that names the puzzle's column.
    fn named(text: &str, first: &str, place: Option<Place>) -> Option<Self> {
        let shared = TABLE_SEPARATORS.into_iter().find(|&s| text.contains(s) && first.contains(s));
        let beside = place.map(|place| place.separator).filter(|&s| s != ' ' && text.contains(s));
        let separator = beside.or(shared).or(place.map(|place| place.separator)).unwrap_or(' ');
        let (names, values) = (fields::split(text, separator), fields::split(first, separator));
        let holds_puzzle = |&at: &usize| {
            Role::of(&names[at]) == Role::Puzzle
                && values.get(at).is_some_and(|value| fields::find_puzzle(value).is_some())
        };
        let named = column_named(&names, Role::Puzzle)?;
        // A column called `puzzle` may only number them, but a solution never stands in for one.
        let elsewhere = place.map(|place| place.column).filter(|&at| {
            names.get(at).is_some_and(|name| Role::of(name) != Role::Solution)
                && values.get(at).is_some_and(|value| !fields::is_full(value))
        });
        let column = (0..names.len()).find(holds_puzzle).or(elsewhere).unwrap_or(named);
        // `Sudoku 2012` and `Puzzle 1` are titles.
        let lower_case = !text.contains(char::is_uppercase);
        let loose = matches!(separator, ' ' | ':');
        let fits = names.len() == values.len() || (lower_case && values.len() > 1);
        (!loose || (fits && are_names(&names))).then(|| Self::new(separator, names, column))
    }

    /// A header that has a name above each field.
    fn aligned(text: &str, place: Place) -> Option<Self> {
        let names = fields::split(text, place.separator);
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        let fits = TABLE_SEPARATORS.contains(&place.separator)
            && names.len() == place.columns
            && (filled > 1 || place.column > 0)
            && names[place.column].contains(char::is_alphabetic)
            && !MISSING.iter().any(|word| word.eq_ignore_ascii_case(&names[place.column]));
        (fits && are_names(&names)).then(|| Self::new(place.separator, names, place.column))
    }

    /// Whether the columns are certain, so that every line below must be a record.
    pub(super) fn is_strict(&self) -> bool {
        TABLE_SEPARATORS.contains(&self.separator)
    }

    pub(super) fn is_repeated_by(&self, text: &str) -> bool {
        let names = fields::split(text, self.separator);
        names.len() == self.names.len()
            && names.iter().zip(&self.names).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    /// What may follow a puzzle at the start of a line, if that is where it stands and no other
    /// column bears on it.
    pub(super) fn plain_separators(&self) -> Option<&'static [u8]> {
        let at = plain::SEPARATORS.iter().position(|&byte| char::from(byte) == self.separator)?;
        let alone = self.column == 0 && self.regions.is_none() && self.shape.is_none();
        alone
            .then(|| if self.is_strict() { &plain::SEPARATORS[at..=at] } else { plain::SEPARATORS })
    }

    /// Whether the lines start with a bar, as in Markdown.
    fn is_framed(&self) -> bool {
        self.separator == '|' && self.names[0].is_empty() && self.column > 0
    }

    /// The fields apart from the puzzle, without those that only a frame or a last separator makes.
    fn others(&self, mut fields: Vec<String>) -> Vec<String> {
        let named = self.names.iter().rposition(|name| !name.is_empty()).unwrap_or(0) + 1;
        let filled = fields.iter().rposition(|field| !field.is_empty()).unwrap_or(0) + 1;
        fields.resize(named.max(filled).max(self.column + 1), String::new());
        fields.remove(self.column);
        if self.is_framed() && fields[0].is_empty() {
            fields.remove(0);
        }
        fields
    }

    pub(super) fn header(&self) -> Header {
        Header {
            puzzle: self.names[self.column].clone(),
            position: self.column - usize::from(self.is_framed()),
            fields: self.others(self.names.clone()),
        }
    }

    /// Reads a line of a strict table.
    pub(super) fn read(&self, line: &Line) -> Result<Draft> {
        let fields = fields::split(&line.text, self.separator);
        let expected = || format!("a puzzle in the column {}", quoted(&self.names[self.column]));
        let mut draft = match fields.get(self.column) {
            None => return Err(fault(quoted(&line.text), expected())),
            Some(text) if text.is_empty() => return Err(fault("an empty field", expected())),
            Some(text) if text.len() < 15 && !fields::resembles_puzzle(text) => {
                return Err(fault(quoted(text), expected()));
            }
            Some(text) => Draft::of_text(text, line.number)?,
        };
        let field = |column: Option<usize>| fields.get(column?).cloned();
        let (shape, map) = (field(self.shape), field(self.regions));
        draft.fields = self.others(fields);
        draft.take_shape(shape.as_deref(), map.as_deref())?;
        Ok(draft)
    }
}

fn are_names(names: &[String]) -> bool {
    names
        .iter()
        .all(|name| name.is_empty() || name.contains(|s: char| s.is_alphabetic() || s == '#'))
}

/// Reads a line whose puzzle stands at `span`, and gives that column too.
pub(super) fn read_loose(line: &Line, span: &Range<usize>) -> Result<(Draft, usize)> {
    let mut draft = Draft::of_text(&line.text[span.clone()], line.number)?;
    if span.len() == line.text.len() {
        return Ok((draft, 0));
    }
    let separator = fields::separator_beside(&line.text, span);
    let [before, after] = fields::around(&line.text, span, separator);
    let column = before.len();
    draft.fields = before;
    draft.fields.extend(after);
    while draft.fields.pop_if(|field| field.is_empty()).is_some() {}
    draft.take_shape(None, None)?;
    Ok((draft, column))
}
