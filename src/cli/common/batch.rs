//! Runs a command's work over every record of its input.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Exit, InputArgs, Progress, ThreadArgs};
use crate::format::Record;
use crate::parallel::map_in_order;
use crate::{Error, Result};

/// Jobs grow until they take about this long: quick puzzles then share the cost of a hand-over,
/// while slow ones still spread over the threads.
const JOB_TIME: Duration = Duration::from_millis(2);
const MAX_JOB_RECORDS: usize = 128;

/// Runs `work` on the threads and `emit` in input order, streaming, with progress.
///
/// An error from `work` is reported with its file and line, like a malformed record.
pub(crate) fn for_each_record<T: Send>(
    input: &InputArgs,
    threads: ThreadArgs,
    work: impl Fn(&Record) -> Result<T> + Sync,
    mut emit: impl FnMut(Record, T) -> Result<()>,
) -> Result<Exit> {
    let mut reader = input.open()?;
    let name = reader.name().to_owned();
    let mut faults = input.faults();
    let progress = Progress::counting("puzzles");
    let job_records = AtomicUsize::new(1);
    let jobs = std::iter::from_fn(|| {
        let job: Vec<_> = reader.by_ref().take(job_records.load(Relaxed)).collect();
        (!job.is_empty()).then_some(job)
    });
    let work_on = |record: Result<Record>| {
        let record = record?;
        let done = work(&record).map_err(|error| located(error, &name, record.line))?;
        Ok((record, done))
    };
    let run_job = |job: Vec<Result<Record>>| {
        let (start, size) = (Instant::now(), job.len());
        let done: Vec<_> = job.into_iter().map(work_on).collect();
        let next_size = if start.elapsed() < JOB_TIME { size * 2 } else { size / 2 };
        job_records.store(next_size.clamp(1, MAX_JOB_RECORDS), Relaxed);
        done
    };
    map_in_order(threads.count(), jobs, run_job, |job| {
        progress.advance(job.len() as u64);
        job.into_iter().try_for_each(|result| match faults.screen(result)? {
            Some((record, done)) => emit(record, done),
            None => Ok(()),
        })
    })?;
    Ok(faults.exit())
}

/// Puts the record's place in front of an error about it.
pub(crate) fn located(error: Error, file: &str, line: u64) -> Error {
    let place = |message| format!("{file}:{line}: {message}");
    match error {
        Error::Invalid(message) => Error::Invalid(place(message)),
        Error::Unsupported(message) => Error::Unsupported(place(message)),
        Error::Rejected(message) => Error::Rejected(place(message)),
        Error::TooLarge { what, found, limit } => {
            Error::TooLarge { what: place(what), found, limit }
        }
        other => other,
    }
}
