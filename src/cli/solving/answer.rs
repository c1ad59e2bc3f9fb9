//! How an outcome is printed: as plain lines, or as rows.

use serde_json::Value;

use crate::cli::common::{OutputArgs, RowWriter, Sink};
use crate::figure::words::counted;
use crate::solve::{Outcome, Status, Stop};
use crate::{Puzzle, Result};

/// Which command asks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Solve,
    Count,
}

impl Question {
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Solve => &["puzzle", "status", "solution", "count", "guesses", "note"],
            Self::Count => &["puzzle", "count", "complete", "note"],
        }
    }
}

/// An outcome whose solutions have been verified and written out.
pub(super) struct Answer {
    solutions: Vec<String>,
    count: u64,
    stop: Stop,
    guesses: Option<u64>,
    /// Why there is no solution, where that shows without a search.
    clash: Option<String>,
}

impl Answer {
    pub(super) fn checked(puzzle: &Puzzle, outcome: Outcome) -> Result<Self> {
        let Outcome { solutions, count, stop, guesses, .. } = outcome;
        let structure = puzzle.structure();
        solutions.iter().try_for_each(|solution| puzzle.verify(solution))?;
        let solutions = solutions.iter().map(|s| s.to_puzzle(structure).to_string()).collect();
        let clash = (count == 0).then(|| puzzle.clash()).flatten();
        // A clash settles the question even where the solver gave up.
        let stop = if clash.is_some() { Stop::Exhausted } else { stop };
        Ok(Self { solutions, count, stop, guesses, clash: clash.map(|c| c.describe(structure)) })
    }

    fn status(&self) -> Status {
        Status::of(self.count, self.stop)
    }

    /// What the status and the count leave unsaid.
    fn note(&self) -> Option<&str> {
        let gave_up = self.stop == Stop::OutOfBudget;
        self.clash.as_deref().or(gave_up.then_some("timed out or ran out of nodes"))
    }

    fn with_note(&self, text: String, separator: &str) -> String {
        match self.note() {
            Some(note) => format!("{text}{separator}{note}"),
            None => text,
        }
    }

    fn solve_lines(&self) -> Vec<String> {
        let bound = if self.stop == Stop::Exhausted { "" } else { "at least " };
        let mark = match (self.status(), self.count) {
            (Status::Unique | Status::Solved, _) => return self.solutions.clone(),
            (status, 0) => return vec![self.with_note(status.to_string(), ": ")],
            (status, count) => format!("{status}: {bound}{}", counted(count, "solution")),
        };
        let mark = self.with_note(mark, "; ");
        self.solutions.iter().map(|solution| format!("{solution} {mark}")).collect()
    }

    fn count_line(&self) -> String {
        let bound = if self.stop == Stop::Exhausted { "" } else { " or more" };
        self.with_note(format!("{}{bound}", self.count), ": ")
    }

    fn rows(&self, question: Question, puzzle: &Puzzle) -> Vec<Vec<Value>> {
        let (puzzle, note) = (Value::from(puzzle.to_string()), Value::from(self.note()));
        if question == Question::Count {
            let complete = self.stop == Stop::Exhausted;
            return vec![vec![puzzle, self.count.into(), complete.into(), note]];
        }
        let row = |index: usize| {
            let solution = self.solutions.get(index).map(String::as_str).into();
            let (status, guesses) = (self.status().name().into(), self.guesses.into());
            vec![puzzle.clone(), status, solution, self.count.into(), guesses, note.clone()]
        };
        (0..self.solutions.len().max(1)).map(row).collect()
    }
}

enum Target {
    Lines(Sink),
    Rows(RowWriter),
}

/// Prints answers in the form that the user chose.
pub(super) struct Printer {
    question: Question,
    target: Target,
}

impl Printer {
    pub(super) fn open(output: &OutputArgs, question: Question) -> Result<Self> {
        let target = match output.chosen_format() {
            None => Target::Lines(output.sink()?),
            Some(_) => Target::Rows(output.rows(question.columns())?),
        };
        Ok(Self { question, target })
    }

    pub(super) fn print(&mut self, puzzle: &Puzzle, answer: &Answer) -> Result<()> {
        match (&mut self.target, self.question) {
            (Target::Lines(sink), Question::Count) => sink.line(answer.count_line()),
            (Target::Lines(sink), Question::Solve) => {
                answer.solve_lines().iter().try_for_each(|line| sink.line(line))
            }
            (Target::Rows(rows), question) => {
                answer.rows(question, puzzle).iter().try_for_each(|row| rows.write(row))
            }
        }
    }

    /// Ends the output after the work that made it; a failure leaves no file that looks whole.
    pub(super) fn finish_after<T>(self, work: Result<T>) -> Result<T> {
        match self.target {
            Target::Lines(sink) => work.and_then(|done| sink.finish().map(|()| done)),
            Target::Rows(rows) => rows.finish_after(work),
        }
    }
}
