//! One puzzle's answer as plain lines, CSV or rows. Text is built by hand, because formatting
//! would take as long as solving.

use serde_json::Value;

use crate::Puzzle;
use crate::model::nine::Digits;
use crate::solve::{Status, Stop};
use crate::spreadsheet::write_csv_field;

/// Which command asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Solve,
    Count,
}

impl Question {
    pub(super) fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Solve => &["puzzle", "status", "solution", "count", "guesses", "note"],
            Self::Count => &["puzzle", "count", "complete", "note"],
        }
    }
}

/// A puzzle or a solution.
pub(super) trait Grid {
    /// Appends its one-line text, which never needs quotes.
    fn write(&self, out: &mut Vec<u8>);
}

impl Grid for Puzzle {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.to_string().as_bytes());
    }
}

impl Grid for Digits {
    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        let mut text = [0; 81];
        for (symbol, &digit) in text.iter_mut().zip(self) {
            *symbol = if digit == 0 { b'.' } else { b'0' + digit };
        }
        out.extend(&text);
    }
}

pub(super) struct Answer<'a, G> {
    pub(super) puzzle: &'a G,
    pub(super) solutions: &'a [G],
    pub(super) count: u64,
    pub(super) stop: Stop,
    pub(super) guesses: Option<u64>,
    /// Why there is no solution, where that shows without a search.
    pub(super) clash: Option<&'a str>,
}

/// A cell of a row.
enum Field<'a, G> {
    Grid(&'a G),
    Status(Status),
    Sentence(&'a str),
    Number(u64),
    Flag(bool),
    Empty,
}

impl<G: Grid> Answer<'_, G> {
    fn status(&self) -> Status {
        Status::of(self.count, self.stop)
    }

    /// What the status and the count leave unsaid.
    fn note(&self) -> Option<&str> {
        let gave_up = self.stop == Stop::OutOfBudget;
        self.clash.or(gave_up.then_some("timed out or ran out of nodes"))
    }

    #[inline(always)]
    pub(super) fn write_lines(&self, question: Question, out: &mut Vec<u8>) {
        let exact = self.stop == Stop::Exhausted;
        if question == Question::Count {
            write_number(self.count, out);
            out.extend(if exact { &[][..] } else { b" or more" });
            return self.end_line(": ", out);
        }
        let status = self.status();
        if self.solutions.is_empty() {
            out.extend(status.name().as_bytes());
            self.end_line(": ", out);
        }
        for solution in self.solutions {
            solution.write(out);
            if !matches!(status, Status::Unique | Status::Solved) {
                out.push(b' ');
                out.extend(status.name().as_bytes());
                out.extend(if exact { &b": "[..] } else { b": at least " });
                write_number(self.count, out);
                out.extend(if self.count == 1 { &b" solution"[..] } else { b" solutions" });
            }
            self.end_line("; ", out);
        }
    }

    #[inline(always)]
    fn end_line(&self, separator: &str, out: &mut Vec<u8>) {
        if let Some(note) = self.note() {
            out.extend(separator.as_bytes());
            out.extend(note.as_bytes());
        }
        out.push(b'\n');
    }

    /// Gives each field of each row to `take`, and says whether it is the row's last.
    #[inline(always)]
    fn fields(&self, question: Question, mut take: impl FnMut(Field<G>, bool)) {
        for index in 0..self.solutions.len().max(1) {
            take(Field::Grid(self.puzzle), false);
            if question == Question::Solve {
                take(Field::Status(self.status()), false);
                take(self.solutions.get(index).map_or(Field::Empty, Field::Grid), false);
                take(Field::Number(self.count), false);
                take(self.guesses.map_or(Field::Empty, Field::Number), false);
            } else {
                take(Field::Number(self.count), false);
                take(Field::Flag(self.stop == Stop::Exhausted), false);
            }
            take(self.note().map_or(Field::Empty, Field::Sentence), true);
        }
    }

    #[inline(always)]
    pub(super) fn write_csv(&self, question: Question, out: &mut Vec<u8>) {
        self.fields(
            question,
            #[inline(always)]
            |field, last| {
                match field {
                    Field::Grid(grid) => grid.write(out),
                    // The usual word has a copy of its own, whose length is a constant.
                    Field::Status(Status::Unique) => out.extend(Status::Unique.name().as_bytes()),
                    Field::Status(status) => out.extend(status.name().as_bytes()),
                    // Writing to memory cannot fail.
                    Field::Sentence(text) => drop(write_csv_field(out, text)),
                    Field::Number(number) => write_number(number, out),
                    Field::Flag(flag) => out.extend(if flag { &b"true"[..] } else { b"false" }),
                    Field::Empty => {}
                }
                out.push(if last { b'\n' } else { b',' });
            },
        );
    }

    /// Adds the cells of its rows, one row after another.
    pub(super) fn write_cells(&self, question: Question, out: &mut Vec<Value>) {
        self.fields(question, |field, _| {
            out.push(match field {
                Field::Grid(grid) => {
                    let mut text = Vec::new();
                    grid.write(&mut text);
                    String::from_utf8_lossy(&text).into()
                }
                Field::Status(status) => status.name().into(),
                Field::Sentence(text) => text.into(),
                Field::Number(number) => number.into(),
                Field::Flag(flag) => flag.into(),
                Field::Empty => Value::Null,
            });
        });
    }
}

#[inline(always)]
fn write_number(number: u64, out: &mut Vec<u8>) {
    if number >= 10 {
        write_tens(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}

/// Keeps the recursion out of the common case.
#[inline(never)]
fn write_tens(tens: u64, out: &mut Vec<u8>) {
    write_number(tens, out);
}
