//! Spearman's rank correlation, from a table of counts.

use std::collections::HashMap;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::bootstrap::{percentile_interval, resample_counts};
use super::inference::Estimate;
use crate::rng::Stream;

/// A rank correlation with its test against zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Correlation {
    pub(crate) rho: f64,
    pub(crate) p: f64,
    /// The number of pairs.
    pub(crate) n: u64,
}

/// A sample of pairs, in memory that grows only with the distinct ones. Collect one from pairs.
/// Infinity ranks above everything else, which suits a censored value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Joint(HashMap<[u64; 2], u64>);

impl Joint {
    /// Counts one more pair.
    pub(crate) fn add(&mut self, x: f64, y: f64) {
        // Adding zero turns -0.0 into 0.0, so that the two tie.
        *self.0.entry([x, y].map(|value| (value + 0.0).to_bits())).or_default() += 1;
    }

    /// The correlation with its bootstrap interval. It needs some variety on both sides.
    pub(crate) fn estimate(&self, resamples: usize, stream: &mut Stream) -> Option<Estimate> {
        Some(Self::pooled([self], resamples, stream)?.1)
    }

    /// The mean of the correlations within independent strata, weighted by size, so that a
    /// difference between strata cannot pass for a correlation. Each stratum is resampled on its
    /// own. Strata without a correlation are left out, and do not count towards `n`.
    pub(crate) fn pooled<'a>(
        strata: impl IntoIterator<Item = &'a Self>,
        resamples: usize,
        stream: &mut Stream,
    ) -> Option<(Correlation, Estimate)> {
        let tables = strata.into_iter().map(Table::of);
        let tables: Vec<Table> =
            tables.filter(|table| table.rho(&table.counts).is_some()).collect();
        let rho = weighted_rho(&tables, |table| table.counts.clone())?;
        let interval = percentile_interval(resamples, || {
            weighted_rho(&tables, |table| resample_counts(&table.counts, stream))
        })?;
        let n: u64 = tables.iter().map(Table::size).sum();
        // Student's t, as in SciPy, with one degree of freedom spent on each stratum's mean.
        let freedom = (n - tables.len() as u64 - 1) as f64;
        let t = rho.abs() * (freedom / (1.0 - rho * rho)).sqrt();
        let p = 2.0 * StudentsT::new(0.0, 1.0, freedom).ok()?.sf(t);
        Some((Correlation { rho, p, n }, Estimate { value: rho, interval }))
    }
}

impl FromIterator<(f64, f64)> for Joint {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(pairs: I) -> Self {
        let mut joint = Self::default();
        pairs.into_iter().for_each(|(x, y)| joint.add(x, y));
        joint
    }
}

fn weighted_rho(tables: &[Table], mut counts: impl FnMut(&Table) -> Vec<u64>) -> Option<f64> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for table in tables {
        if let Some(rho) = table.rho(&counts(table)) {
            let weight = (table.size() - 1) as f64;
            sum += weight * rho;
            weights += weight;
        }
    }
    (weights > 0.0).then(|| sum / weights)
}

/// The occupied cells of a contingency table, in a fixed order.
struct Table {
    /// For x and for y: each cell's position among the distinct values.
    levels: [Vec<usize>; 2],
    counts: Vec<u64>,
}

impl Table {
    fn of(joint: &Joint) -> Self {
        let mut cells: Vec<_> = joint.0.iter().collect();
        cells.sort_unstable();
        let levels = [0, 1].map(|side| {
            let values: Vec<f64> = cells.iter().map(|(key, _)| f64::from_bits(key[side])).collect();
            let mut distinct = values.clone();
            distinct.sort_by(f64::total_cmp);
            distinct.dedup();
            let level = |value| distinct.partition_point(|other| other.total_cmp(value).is_lt());
            values.iter().map(level).collect()
        });
        Self { levels, counts: cells.into_iter().map(|(_, &count)| count).collect() }
    }

    fn size(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The correlation if the cells held `counts`.
    fn rho(&self, counts: &[u64]) -> Option<f64> {
        let [xs, ys] = &self.levels;
        let ((x_ranks, x_squares), (y_ranks, y_squares)) =
            (centred_ranks(xs, counts), centred_ranks(ys, counts));
        let product =
            |((&x, &y), &count): ((&usize, &usize), &u64)| count as f64 * x_ranks[x] * y_ranks[y];
        let products: f64 = xs.iter().zip(ys).zip(counts).map(product).sum();
        let scale = (x_squares * y_squares).sqrt();
        (scale > 0.0 && self.size() > 2).then(|| (products / scale).clamp(-1.0, 1.0))
    }
}

/// The mid-rank of each level less the mean rank, and the sum of their squares over the sample.
fn centred_ranks(levels: &[usize], counts: &[u64]) -> (Vec<f64>, f64) {
    let mut sizes = vec![0; levels.iter().max().map_or(0, |last| last + 1)];
    levels.iter().zip(counts).for_each(|(&level, count)| sizes[level] += count);
    let mut below = -(sizes.iter().sum::<u64>() as f64) / 2.0;
    let mut squares = 0.0;
    let rank = |size: u64| {
        let rank = below + size as f64 / 2.0;
        below += size as f64;
        squares += size as f64 * rank * rank;
        rank
    };
    (sizes.into_iter().map(rank).collect(), squares)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_close;
    use crate::stats::bootstrap::RESAMPLES;

    fn spearman(pairs: impl IntoIterator<Item = (f64, f64)>) -> Option<Correlation> {
        let mut stream = Stream::new(1, "spearman", 0);
        Some(Joint::pooled([&Joint::from_iter(pairs)], 40, &mut stream)?.0)
    }

    /// Two hundred pairs with many ties on both sides.
    fn tied_pairs() -> impl Iterator<Item = (f64, f64)> {
        (0..200).map(|i| (f64::from(i % 7 - 3), f64::from(i * i % 11 + i % 7 / 2)))
    }

    /// `scipy.stats.spearmanr`.
    #[test]
    fn correlation_matches_scipy_with_ties() {
        let found = spearman(tied_pairs()).unwrap();
        assert_close(found.rho, 0.3540659435985674);
        assert_close(found.p, 2.697264368026795e-07);
        assert_eq!(found.n, 200);
    }

    /// `scipy.stats.bootstrap(paired=True, method="percentile")` with 10,000 resamples.
    #[test]
    fn resampling_the_table_matches_resampling_the_pairs() {
        let mut stream = Stream::new(1, "table", 0);
        let estimate = Joint::from_iter(tied_pairs()).estimate(RESAMPLES, &mut stream).unwrap();
        let (low, high) = estimate.interval;
        assert!((low - 0.226).abs() < 0.015 && (high - 0.476).abs() < 0.015, "{estimate}");
    }

    #[test]
    fn a_difference_between_strata_is_no_correlation() {
        let stratum = |shift: i32| -> Joint {
            (0..100).map(|i| (f64::from(shift + i / 10), f64::from(shift + i % 10))).collect()
        };
        let mut stream = Stream::new(1, "strata", 0);
        let (test, _) = Joint::pooled([&stratum(0), &stratum(50)], 100, &mut stream).unwrap();
        assert_eq!(test, Correlation { rho: 0.0, p: 1.0, n: 200 });
    }

    #[test]
    fn edge_cases_are_absent_or_exact() {
        assert_eq!(spearman([]), None);
        assert_eq!(spearman([(1.0, 2.0), (2.0, 3.0)]), None);
        assert_eq!(spearman([(0.0, 1.0), (-0.0, 2.0), (0.0, 3.0)]), None);
        let perfect = spearman([(1.0, f64::INFINITY), (2.0, 5.0), (3.0, -1.0)].repeat(8)).unwrap();
        assert_eq!((perfect.rho, perfect.p), (-1.0, 0.0));
    }
}
