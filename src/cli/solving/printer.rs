//! Answers are laid out in pages on the threads that find them, and printed in order.

use serde_json::Value;

use super::answer::{Answer, Grid, Question};
use crate::Result;
use crate::cli::common::{Format, OutputArgs, RowWriter, Sink};
use crate::spreadsheet::write_csv_line;

/// What is asked, and the format of the answers; `None` is plain lines.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) question: Question,
    pub(super) format: Option<Format>,
}

/// The answers to consecutive puzzles.
pub(super) struct Page {
    style: Style,
    text: Vec<u8>,
    /// In place of the text, for the formats that a [`RowWriter`] lays out.
    cells: Vec<Value>,
}

impl Page {
    /// With room for this many 9×9 answers.
    pub(super) fn new(style: Style, answers: usize) -> Self {
        let bytes = if style.format.is_some() { 192 } else { 128 };
        Self { style, text: Vec::with_capacity(answers * bytes), cells: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, answer: &Answer<impl Grid>) {
        let Style { question, format } = self.style;
        match format {
            None => answer.write_lines(question, &mut self.text),
            Some(Format::Csv) => answer.write_csv(question, &mut self.text),
            Some(Format::Json | Format::Table) => answer.write_cells(question, &mut self.cells),
        }
    }
}

pub(super) enum Printer {
    Text(Sink),
    Rows(RowWriter),
}

impl Printer {
    pub(super) fn open(output: &OutputArgs, style: Style) -> Result<Self> {
        let columns = style.question.columns();
        if matches!(style.format, Some(Format::Json | Format::Table)) {
            return output.rows(columns).map(Self::Rows);
        }
        let mut sink = output.sink()?;
        if style.format.is_some() {
            sink.with(|out| write_csv_line(out, columns))?;
        }
        Ok(Self::Text(sink))
    }

    pub(super) fn print(&mut self, page: &Page) -> Result<()> {
        match self {
            Self::Text(sink) => sink.with(|out| out.write_all(&page.text)),
            Self::Rows(rows) => {
                let width = page.style.question.columns().len();
                page.cells.chunks(width).try_for_each(|row| rows.write(row))
            }
        }
    }

    /// Ends the output after the work that made it; a failure leaves no file that looks whole.
    pub(super) fn finish_after<T>(self, work: Result<T>) -> Result<T> {
        match self {
            Self::Text(sink) => work.and_then(|done| sink.finish().map(|()| done)),
            Self::Rows(rows) => rows.finish_after(work),
        }
    }
}
