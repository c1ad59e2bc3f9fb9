//! Answers a stream of puzzles on many threads, with runs of plain 9×9 Sudoku in bulk.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::printer::{Page, Printer, Style};
use crate::cli::common::{Exit, InputArgs, Progress, located};
use crate::format::{Chunk, Reader, Record};
use crate::model::nine::Digits;
use crate::parallel::map_in_order;
use crate::solve::fast::{BATCH_PUZZLES, Fast, Found};
use crate::solve::{Goal, Outcome, Solver, Stop};
use crate::{Budget, Puzzle, Result};

/// Jobs grow until they take about this long, so that slow puzzles still spread over the threads.
const JOB_TIME: Duration = Duration::from_millis(10);
/// Records are larger than plain puzzles, and gain nothing from a long job.
const MAX_JOB_PARTS: usize = 64;

/// A piece of a job.
enum Part {
    Plain(Fast, Vec<Digits>),
    Other(Result<Record>),
}

/// How each puzzle is answered.
pub(super) struct Answering {
    pub(super) solver: Box<dyn Solver>,
    /// The solver again, if it takes plain puzzles in bulk.
    pub(super) bulk: Option<Fast>,
    pub(super) goal: Goal,
    pub(super) budget: Budget,
    pub(super) style: Style,
}

impl Answering {
    pub(super) fn all(
        &self,
        input: &InputArgs,
        threads: usize,
        printer: &mut Printer,
    ) -> Result<Exit> {
        keep_freed_memory();
        let mut reader = input.open()?;
        let name = reader.name().to_owned();
        let mut faults = input.faults();
        let progress = Progress::counting("puzzles");
        let job_size = AtomicUsize::new(1);
        let jobs = std::iter::from_fn(|| self.read_job(&mut reader, job_size.load(Relaxed)));
        let answer = |part| match part {
            Part::Plain(fast, puzzles) => Ok(self.plain(fast, &puzzles)),
            Part::Other(record) => record.and_then(|record| {
                self.one(&record.puzzle).map_err(|error| located(error, &name, record.line))
            }),
        };
        let run_job = |(size, parts): (usize, Vec<Part>)| {
            let start = Instant::now();
            let pages: Vec<Result<Page>> = parts.into_iter().map(answer).collect();
            let next_size = if start.elapsed() < JOB_TIME { size * 2 } else { size / 2 };
            job_size.store(next_size.clamp(1, BATCH_PUZZLES), Relaxed);
            (size, pages)
        };
        map_in_order(threads, jobs, run_job, |(size, pages)| {
            progress.advance(size as u64);
            pages.into_iter().try_for_each(|page| match faults.screen(page)? {
                Some(page) => printer.print(&page),
                None => Ok(()),
            })
        })?;
        Ok(faults.exit())
    }

    /// Up to `most` puzzles, and how many they are.
    fn read_job(&self, reader: &mut Reader, most: usize) -> Option<(usize, Vec<Part>)> {
        let (mut size, mut parts) = (0, Vec::new());
        while size < most && parts.len() < MAX_JOB_PARTS {
            let Some(part) = self.read_part(reader, most - size) else { break };
            size += if let Part::Plain(_, puzzles) = &part { puzzles.len() } else { 1 };
            match (parts.last_mut(), part) {
                (Some(Part::Plain(_, run)), Part::Plain(_, puzzles)) => {
                    run.reserve_exact(most - run.len());
                    run.extend(puzzles);
                }
                (_, part) => parts.push(part),
            }
        }
        (size > 0).then_some((size, parts))
    }

    fn read_part(&self, reader: &mut Reader, most: usize) -> Option<Part> {
        let Some(fast) = self.bulk else { return reader.next().map(Part::Other) };
        Some(match reader.next_chunk(most)? {
            Chunk::Plain { puzzles, .. } => Part::Plain(fast, puzzles),
            Chunk::Record(record) => {
                match record.as_ref().ok().and_then(|record| record.puzzle.nine_digits()) {
                    Some(digits) => Part::Plain(fast, vec![digits]),
                    None => Part::Other(record),
                }
            }
        })
    }

    fn plain(&self, fast: Fast, puzzles: &[Digits]) -> Page {
        let all = fast.search_batch(puzzles, self.goal.limit(), &self.budget);
        let mut page = Page::new(self.style, puzzles.len());
        for (puzzle, &Found { count, ref solution, guesses, stop }) in puzzles.iter().zip(&all) {
            let clash = if count == 0 { clash_in(&Puzzle::from_nine(puzzle)) } else { None };
            page.add(&Answer {
                puzzle,
                solutions: if count > 0 { std::slice::from_ref(solution) } else { &[] },
                count,
                stop: if clash.is_some() { Stop::Exhausted } else { stop },
                guesses: Some(guesses),
                clash: clash.as_deref(),
            });
        }
        page
    }

    /// Solves any puzzle, and verifies the solutions.
    pub(super) fn one(&self, puzzle: &Puzzle) -> Result<Page> {
        let Outcome { solutions, count, stop, guesses, .. } =
            self.solver.solve(puzzle, self.goal, &self.budget)?;
        solutions.iter().try_for_each(|solution| puzzle.verify(solution))?;
        let filled = solutions.into_iter().map(|solution| solution.to_puzzle(puzzle.structure()));
        let clash = if count == 0 { clash_in(puzzle) } else { None };
        let mut page = Page::new(self.style, 1);
        page.add(&Answer {
            puzzle,
            solutions: &filled.collect::<Vec<_>>(),
            count,
            // A clash settles the question even where the solver gave up.
            stop: if clash.is_some() { Stop::Exhausted } else { stop },
            guesses,
            clash: clash.as_deref(),
        });
        Ok(page)
    }
}

fn clash_in(puzzle: &Puzzle) -> Option<String> {
    puzzle.clash().map(|clash| clash.describe(puzzle.structure()))
}

/// glibc keeps free memory up to twice the largest block that it has seen freed. Without this
/// block it hands back each job's buffers, and the next job pays for their pages again.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}
