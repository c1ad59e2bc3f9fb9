//! The rows of a comparison, gathered by dataset and solver.

use std::collections::BTreeMap;

use super::Row;
use crate::Result;
use crate::compare::Ending;
use crate::experiment::Rows;
use crate::stats::mean;

/// A puzzle's index and shuffle.
pub(super) type Instance = (usize, u32);

/// One solver on one dataset.
#[derive(Default)]
pub(super) struct Standing {
    pub(super) solver: String,
    /// The median over its repetitions, and infinite where it gave no right answer in time.
    pub(super) times: BTreeMap<Instance, f64>,
    pub(super) timeouts: usize,
    pub(super) wrong: usize,
    pub(super) failed: usize,
    pub(super) unconfirmed: usize,
    pub(super) confirmed: usize,
    pub(super) unsupported: usize,
    samples: BTreeMap<Instance, Vec<f64>>,
    guesses: Vec<f64>,
    timeout: f64,
}

pub(super) struct Dataset {
    pub(super) name: String,
    pub(super) standings: Vec<Standing>,
}

impl Standing {
    fn add(&mut self, row: &Row) {
        let solved = row.status.is_answer() && row.verified != Some(false);
        match (row.status, row.verified) {
            (Ending::Unsupported, _) => return self.unsupported += 1,
            (_, Some(false)) => self.wrong += 1,
            (_, Some(true)) => self.confirmed += 1,
            (Ending::Timeout | Ending::Unknown, _) => self.timeouts += 1,
            (Ending::Error, _) => self.failed += 1,
            _ => self.unconfirmed += 1,
        }
        let time = if solved { row.seconds } else { f64::INFINITY };
        self.samples.entry((row.index, row.shuffle)).or_default().push(time);
        self.guesses.extend(row.guesses.filter(|_| solved).map(|guesses| guesses as f64));
    }

    /// Its times in ascending order, the unsolved last.
    pub(super) fn sorted_times(&self) -> Vec<f64> {
        sorted(self.times.values().copied().collect())
    }

    pub(super) fn solved(&self) -> usize {
        self.times.values().filter(|time| time.is_finite()).count()
    }

    /// The mean time, counting twice the time-out for each unsolved puzzle.
    pub(super) fn par2(&self) -> Option<f64> {
        let penalised = self
            .times
            .values()
            .map(|&time| if time.is_finite() { time } else { 2.0 * self.timeout });
        mean(&penalised.collect::<Vec<_>>())
    }

    pub(super) fn mean_guesses(&self) -> Option<f64> {
        mean(&self.guesses)
    }
}

fn sorted(mut times: Vec<f64>) -> Vec<f64> {
    times.sort_by(f64::total_cmp);
    times
}

/// The time within which this share of the runs ended. It is always one of the times, since
/// nothing can be interpolated towards an unsolved run.
pub(super) fn time_within(sorted_times: &[f64], share: f64) -> Option<f64> {
    let rank = (share * sorted_times.len() as f64).ceil() as usize;
    sorted_times.get(rank.max(1) - 1).copied()
}

/// The entry that `is_it` picks, which is added at the end if there is none yet.
fn entry<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &mut T {
    let index = list.iter().position(is_it).unwrap_or_else(|| {
        list.push(make());
        list.len() - 1
    });
    &mut list[index]
}

/// Datasets and solvers in the order of the rows.
pub(super) fn collect(rows: Rows<Row>, timeout: f64) -> Result<Vec<Dataset>> {
    let mut datasets = Vec::new();
    for row in rows {
        let row = row?;
        let new_dataset = || Dataset { name: row.dataset.clone(), standings: Vec::new() };
        let dataset = entry(&mut datasets, |dataset| dataset.name == row.dataset, new_dataset);
        let new_standing =
            || Standing { solver: row.solver.clone(), timeout, ..Standing::default() };
        entry(&mut dataset.standings, |standing| standing.solver == row.solver, new_standing)
            .add(&row);
    }
    for standing in datasets.iter_mut().flat_map(|dataset| &mut dataset.standings) {
        let median = |(instance, times)| Some((instance, time_within(&sorted(times), 0.5)?));
        standing.times =
            std::mem::take(&mut standing.samples).into_iter().filter_map(median).collect();
    }
    Ok(datasets)
}
