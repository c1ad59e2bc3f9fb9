//! Records as text in any layout. Nothing is written that would read back as another puzzle.

mod layout;
mod rows;

use serde_json::Value;

pub use self::layout::Layout;
pub(crate) use self::rows::grid_text;
use super::{Header, Record, parse};
use crate::model::Shape;
use crate::model::text::shape_tag;
use crate::spreadsheet::defuse;
use crate::{Error, Puzzle, Result};

/// Turns a stream of records into the pieces of one file.
///
/// ```
/// use ninefold::format::{Layout, Record, Writer};
///
/// let mut record = Record::from("1.....2..3.....4".parse::<ninefold::Puzzle>()?);
/// record.fields.push("small, easy".to_owned());
/// let mut writer = Writer::new(Layout::Records, None);
/// let file = writer.text(&record)? + &writer.finish();
/// assert_eq!(file, "1.....2..3.....4,\"small, easy\"\n");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    layout: Layout,
    header: Option<Header>,
    separator: char,
    written: u64,
    /// Whether a `# shape:` line is in force.
    shaped: bool,
}

impl Writer {
    /// A writer that names the fields as `header` does.
    pub fn new(layout: Layout, header: Option<Header>) -> Self {
        Self { layout, header, separator: ',', written: 0, shaped: false }
    }

    /// Uses a semicolon or a tab where the layout has commas between fields; `records` also takes
    /// a colon or a space.
    pub fn with_separator(mut self, separator: char) -> Result<Self> {
        let allowed = match self.layout {
            Layout::Records => ",;\t: ",
            Layout::Csv | Layout::Spreadsheet => ",;\t",
            _ => "",
        };
        if !allowed.contains(separator) {
            let layout = self.layout;
            return Err(Error::invalid(format!(
                "the layout `{layout}` cannot use the separator {separator:?}"
            )));
        }
        self.separator = separator;
        Ok(self)
    }

    /// Learns the names that a reader has met since the writer was made.
    pub(crate) fn follow(&mut self, header: Option<&Header>) {
        if let (Some(own), Some(newer)) = (&mut self.header, header) {
            own.fields.extend(newer.fields.iter().skip(own.fields.len()).cloned());
        }
    }

    /// The next piece of the file. A layout that cannot hold the puzzle gives
    /// [`Error::Unsupported`]; one that does not [keep fields](Layout::keeps_fields) leaves them out.
    pub fn text(&mut self, record: &Record) -> Result<String> {
        let puzzle = &record.puzzle;
        let text = puzzle.structure().order().and_then(|_| match self.layout {
            Layout::Records | Layout::Csv => {
                Some(self.heading(record.fields.len()) + &self.fields_line(record))
            }
            Layout::Json => Some(self.object(record)),
            Layout::Line => Some(format!("{puzzle}\n")),
            _ => self.checked(puzzle),
        });
        self.written += u64::from(text.is_some());
        text.ok_or_else(|| {
            let marks = if puzzle.digits().is_none() { " with pencil marks" } else { "" };
            let (layout, structure) = (self.layout, puzzle.structure());
            Error::Unsupported(format!("the layout `{layout}` cannot hold this {structure}{marks}"))
        })
    }

    /// The end of the file.
    pub fn finish(mut self) -> String {
        match self.layout {
            Layout::Json if self.written == 0 => "[]\n".to_owned(),
            Layout::Json => "\n]\n".to_owned(),
            Layout::Records | Layout::Csv => self.heading(0),
            _ => String::new(),
        }
    }

    fn field_name(&self, index: usize) -> String {
        let known = self.header.as_ref().and_then(|header| header.fields.get(index));
        known.cloned().unwrap_or_else(|| format!("field_{}", index + 1))
    }

    /// The header line, if it is due.
    fn heading(&mut self, fields: usize) -> String {
        if self.written > 0 || (self.header.is_none() && self.layout != Layout::Csv) {
            return String::new();
        }
        let known = self.header.as_ref().map_or(0, |header| header.fields.len());
        let names: Vec<String> =
            (0..fields.max(known)).map(|index| self.field_name(index)).collect();
        let header = self.header.as_ref().filter(|_| self.layout == Layout::Records);
        self.line_of(header.map_or("puzzle", |header| &header.puzzle), &names)
    }

    fn fields_line(&self, record: &Record) -> String {
        self.line_of(&record.puzzle.to_string(), &record.fields)
    }

    /// `csv` puts the puzzle first, and `records` where the input had it.
    fn line_of(&self, puzzle: &str, fields: &[String]) -> String {
        let header = self.header.as_ref().filter(|_| self.layout == Layout::Records);
        let (before, after) = fields.split_at(header.map_or(0, |h| h.position).min(fields.len()));
        let mut line = String::with_capacity(puzzle.len() + 1);
        for field in before {
            self.push_field(&mut line, field);
            line.push(self.separator);
        }
        line += &defuse(puzzle);
        for field in after {
            line.push(self.separator);
            self.push_field(&mut line, field);
        }
        line + "\n"
    }

    fn push_field(&self, line: &mut String, field: &str) {
        let field = defuse(field);
        // At the start of a line, these would open a comment or a list.
        let opens = line.is_empty() && field.starts_with(['#', '%', '/', '[', '{', '(', '`']);
        let splits = field.contains([',', ';', '"', '\t', '\r', '\n', self.separator]);
        if opens || splits || field.trim() != field || (field.is_empty() && self.separator == ' ') {
            *line += &format!("\"{}\"", field.replace('"', "\"\""));
        } else {
            *line += &field;
        }
    }

    fn object(&self, record: &Record) -> String {
        let mut text = if self.written == 0 { "[\n" } else { ",\n" }.to_owned();
        text += &format!("{{\"puzzle\":{}", Value::from(record.puzzle.to_string()));
        for (index, field) in record.fields.iter().enumerate() {
            let name = self.field_name(index);
            let name = if name == "puzzle" { format!("field_{}", index + 1) } else { name };
            text += &format!(",{}:{}", Value::from(name), Value::from(field.as_str()));
        }
        text + "}"
    }

    /// The cells in the writer's layout, without the shape.
    fn cells(&self, puzzle: &Puzzle) -> Option<String> {
        match self.layout {
            Layout::Zeros => rows::line(puzzle, "0"),
            Layout::Dashes => rows::line(puzzle, "-"),
            Layout::Stars => rows::line(puzzle, "*"),
            Layout::Marks => Some(puzzle.marks_text().to_string()),
            Layout::Hodoku => rows::hodoku(puzzle),
            Layout::List => Some(rows::list(puzzle)),
            Layout::Grid => Some(rows::grid(puzzle)),
            Layout::MarksGrid => Some(rows::marks_grid(puzzle)),
            Layout::Euler => {
                Some(format!("Grid {:02}\n{}", self.written + 1, rows::compact(puzzle, "0")?))
            }
            Layout::Sdk => rows::compact(puzzle, "."),
            Layout::Ss => rows::barred(puzzle),
            Layout::Spreadsheet => rows::delimited(puzzle, "", &self.separator.to_string()),
            Layout::Wolfram => rows::wolfram(puzzle),
            Layout::Numbers => rows::numbers(puzzle),
            Layout::Pls => rows::pls(puzzle),
            Layout::Line | Layout::Records | Layout::Csv | Layout::Json => None,
        }
    }

    /// The cells alone, or with the shape if they need it to read back as the puzzle.
    fn checked(&mut self, puzzle: &Puzzle) -> Option<String> {
        // HoDoKu always removes what the givens exclude, which changes no solution.
        let applied =
            self.layout == Layout::Hodoku && puzzle.digits().is_some() && puzzle.clash().is_none();
        let puzzle = &if applied { puzzle.with_givens_applied() } else { puzzle.clone() };
        let reads_back = |text: &String| parse(text).is_ok_and(|read| read == *puzzle);
        let (cells, tag) = (self.cells(puzzle)? + "\n", full_tag(puzzle));
        if !cells.trim_end().contains('\n') && self.layout != Layout::Spreadsheet {
            let shaped = match self.layout {
                Layout::List => {
                    format!("{{\"shape\":\"{tag}\",\"puzzle\":{}}}\n", cells.trim_end())
                }
                _ => format!("{}:{cells}", shape_tag(puzzle.structure()).unwrap_or(tag)),
            };
            return [cells, shaped].into_iter().find(reads_back);
        }
        let gap = if self.written == 0 || self.layout == Layout::Euler { "" } else { "\n" };
        if !self.shaped && reads_back(&cells) {
            return Some(format!("{gap}{cells}"));
        }
        let text = Some(format!("{gap}# shape: {tag}\n{cells}")).filter(reads_back)?;
        self.shaped = true;
        Some(text)
    }
}

/// The shape tag that also fixes the side of the grid.
fn full_tag(puzzle: &Puzzle) -> String {
    let structure = puzzle.structure();
    match structure.shape() {
        Shape::Sudoku { box_rows, box_columns } => format!("sudoku-{box_rows}x{box_columns}"),
        Shape::Diagonal { box_rows, box_columns } => format!("diagonal-{box_rows}x{box_columns}"),
        Shape::Latin => format!("latin-{}", structure.colour_count()),
        _ => shape_tag(structure).unwrap_or_default(),
    }
}
