//! Any program that reads one puzzle a line and prints one line for each, as a contestant.

use std::time::Duration;

use super::Task;
use super::program::Program;
use crate::error::quoted;
use crate::model::text::shape_tag;
use crate::os::{Scratch, write_file};
use crate::solve::{Outcome, Stop};
use crate::{Error, Puzzle, Result, Solution};

const PUZZLES: &str = "{puzzles}";
const LIMIT: &str = "{limit}";
const NO_SOLUTION: [&str; 6] =
    ["none", "no solution", "unsolvable", "unsat", "impossible", "invalid"];

pub(super) struct LineProgram(Program);

impl LineProgram {
    pub(super) fn new(command: &str) -> Result<Self> {
        Program::new(command).map(Self)
    }

    /// One run of the program on all the puzzles, and its time, start-up included.
    pub(super) fn solve_batch(
        &self,
        puzzles: &[Puzzle],
        task: &Task,
    ) -> (Vec<Result<Outcome>>, Duration) {
        let for_all = |make: &dyn Fn() -> Result<Outcome>| puzzles.iter().map(|_| make()).collect();
        match self.printed_lines(puzzles, task) {
            Ok((Some(lines), time)) => {
                let outcomes = puzzles
                    .iter()
                    .zip(&lines)
                    .map(|(puzzle, line)| read_line(line, puzzle, task.limit));
                (outcomes.collect(), time)
            }
            Ok((None, time)) => {
                (for_all(&|| Ok(Outcome::new(Vec::new(), 0, Stop::OutOfBudget))), time)
            }
            Err(error) => (for_all(&|| Err(Error::External(error.to_string()))), Duration::ZERO),
        }
    }

    /// A line for each puzzle, or `None` if the time ran out.
    fn printed_lines(
        &self,
        puzzles: &[Puzzle],
        task: &Task,
    ) -> Result<(Option<Vec<String>>, Duration)> {
        let input: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
        let scratch = Scratch::new()?;
        let file = scratch.path().join("puzzles.txt");
        write_file(&file, &input)?;
        let values = [(PUZZLES, file.display().to_string()), (LIMIT, task.limit.to_string())];
        let (finished, time) = self.0.run(&values, input.as_bytes(), task.timeout)?;
        let Some(status) = finished.status else { return Ok((None, time)) };
        let printed = String::from_utf8_lossy(&finished.stdout);
        let lines: Vec<String> =
            printed.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
        if !status.success() {
            return Err(self.0.failure(&finished, "failed"));
        }
        if lines.len() != puzzles.len() {
            let counts = format!("printed {} lines for {} puzzles", lines.len(), puzzles.len());
            return Err(self.0.failure(&finished, &counts));
        }
        Ok((Some(lines), time))
    }
}

/// Reads a filled grid, a count of solutions, or a word that stands for a count, in any order.
fn read_line(line: &str, puzzle: &Puzzle, limit: u64) -> Result<Outcome> {
    let words: Vec<&str> = line.split(|c: char| c.is_whitespace() || ":,;".contains(c)).collect();
    let solutions: Vec<Solution> =
        words.iter().rev().find_map(|word| filled_grid(word, puzzle)).into_iter().collect();
    let lower = line.to_lowercase();
    let says = |phrase: &str| lower.contains(phrase);
    // A longer run of digits is a grid, and a count in other places could be a time or a line number.
    let count = words
        .get(1)
        .filter(|word| line.contains(':') && word.len() < 16)
        .and_then(|word| word.parse().ok());
    let (count, stop) = match count {
        Some(count) if count < limit => (count, Stop::Exhausted),
        Some(_) => (limit, Stop::LimitReached),
        None if says("unknown") => (0, Stop::OutOfBudget),
        None if says("multiple") || says("not unique") => (2.min(limit), Stop::LimitReached),
        None if NO_SOLUTION.into_iter().any(says) => {
            return Ok(Outcome::new(Vec::new(), 0, Stop::Exhausted));
        }
        None if says("unique") && limit > 1 => (1, Stop::Exhausted),
        None if !solutions.is_empty() => (1, Stop::LimitReached),
        None => {
            return Err(Error::External(format!(
                "found {}, expected a solution or `none`",
                quoted(line)
            )));
        }
    };
    // With a count of zero, a filled grid is only the echo of the puzzle.
    Ok(Outcome::new(if count == 0 { Vec::new() } else { solutions }, count, stop))
}

fn filled_grid(word: &str, puzzle: &Puzzle) -> Option<Solution> {
    let tag = shape_tag(puzzle.structure()).map(|tag| tag + ":").unwrap_or_default();
    Puzzle::from_line(&(tag + word)).ok()?.filled()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Status;

    #[test]
    fn the_usual_styles_of_answer_are_read() {
        let puzzle = Puzzle::from_line("1...............").unwrap();
        let status = |line: &str| read_line(line, &puzzle, 2).map(|outcome| outcome.status()).ok();
        assert_eq!(status("1234341221434321"), Some(Status::Solved));
        assert_eq!(status("1234341221434321 unique"), Some(Status::Unique));
        assert_eq!(status("1...............:1:1234341221434321"), Some(Status::Unique));
        assert_eq!(status("1...............:72"), Some(Status::Multiple));
        assert_eq!(status("1...............:0"), Some(Status::None));
        assert_eq!(status("No solution."), Some(Status::None));
        assert_eq!(status("1..............."), None);
    }
}
