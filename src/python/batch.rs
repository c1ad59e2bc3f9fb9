//! Long work with the interpreter lock released.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::Result;
use crate::parallel::{all_cores, map_in_order};

/// Taking the lock to look for Ctrl-C can mean a wait for other threads, so it is done rarely.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Looks for Ctrl-C from code that runs without the interpreter lock.
pub(super) struct Signals {
    last_look: Instant,
}

impl Signals {
    pub(super) fn new() -> Self {
        Self { last_look: Instant::now() }
    }

    pub(super) fn check(&mut self) -> PyResult<()> {
        if self.last_look.elapsed() < SIGNAL_INTERVAL {
            return Ok(());
        }
        self.last_look = Instant::now();
        Python::attach(|py| py.check_signals())
    }
}

/// Runs the jobs on threads and joins their results in order. Ctrl-C stops it between jobs.
pub(super) fn run_jobs<Job, Done: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> PyResult<Vec<Done>> + Send + Sync,
) -> PyResult<Vec<Done>> {
    py.detach(|| {
        let (mut all, mut signals) = (Vec::new(), Signals::new());
        map_in_order(threads.unwrap_or_else(all_cores), jobs, work, |done| {
            all.extend(done?);
            signals.check()
        })?;
        Ok(all)
    })
}

/// As [`run_jobs`], with one result for each item. Many items go in groups, to save hand-overs.
pub(super) fn run_each<Item: Sync, Done: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    items: &[Item],
    work: impl Fn(&Item) -> Result<Done> + Send + Sync,
) -> PyResult<Vec<Done>> {
    let group = (items.len() / 4096).clamp(1, 16);
    run_jobs(py, threads, items.chunks(group), |job| {
        job.iter().map(|item| Ok(work(item)?)).collect()
    })
}
