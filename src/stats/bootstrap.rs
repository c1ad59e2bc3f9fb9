//! Percentile bootstrap intervals.

use statrs::function::factorial::ln_binomial;

use super::summary::quantile;
use crate::rng::Stream;

/// A number of resamples that places a 95% interval to about a twentieth of its half-width.
pub(crate) const RESAMPLES: usize = 1_000;

/// The interval of a statistic over [`RESAMPLES`] resamples of `sample`. For a rank correlation,
/// [`Joint`](super::Joint) is much faster.
pub(crate) fn bootstrap<T: Clone>(
    sample: &[T],
    stream: &mut Stream,
    statistic: impl Fn(&[T]) -> Option<f64>,
) -> Option<(f64, f64)> {
    percentile_interval(RESAMPLES, || {
        let draw = |_| sample[stream.below(sample.len())].clone();
        statistic(&sample.iter().map(draw).collect::<Vec<T>>())
    })
}

/// The middle 95% of the draws. There is none if more than a tail's worth of them are undefined.
pub(super) fn percentile_interval(
    resamples: usize,
    draw: impl FnMut() -> Option<f64>,
) -> Option<(f64, f64)> {
    let values: Vec<f64> = std::iter::repeat_with(draw).take(resamples).flatten().collect();
    if (resamples - values.len()) * 40 > resamples {
        return None;
    }
    Some((quantile(&values, 0.025)?, quantile(&values, 0.975)?))
}

/// The counts of a resample of the sample that has these positive `counts`: one multinomial draw,
/// whose cost depends on the number of counts and hardly on their size.
pub(super) fn resample_counts(counts: &[u64], stream: &mut Stream) -> Vec<u64> {
    /// Up to this count, drawing the members one by one costs less than one binomial draw.
    const FEW: u64 = 16;
    let mut weight_left: u64 = counts.iter().sum();
    let mut draws_left = weight_left;
    let (mut drawn, mut members) = (vec![0; counts.len()], Vec::new());
    for (index, &count) in counts.iter().enumerate() {
        if count <= FEW {
            members.extend(std::iter::repeat_n(index, count as usize));
        } else {
            drawn[index] = binomial(draws_left, count as f64 / weight_left as f64, stream);
            weight_left -= count;
            draws_left -= drawn[index];
        }
    }
    (0..draws_left).for_each(|_| drawn[members[stream.below(members.len())]] += 1);
    drawn
}

/// A binomial draw by inversion, walking outwards from a likely value.
fn binomial(trials: u64, chance: f64, stream: &mut Stream) -> u64 {
    /// Below this mean, walking up from zero costs less than finding the mass of the mode.
    const SMALL_MEAN: f64 = 20.0;
    if chance >= 1.0 {
        return trials;
    }
    let (mean, odds) = (trials as f64 * chance, chance / (1.0 - chance));
    let start = if mean < SMALL_MEAN && chance < 0.5 { 0 } else { mean as u64 };
    let ways = if start == 0 { 0.0 } else { ln_binomial(trials, start) + start as f64 * odds.ln() };
    let mass = (ways + trials as f64 * (-chance).ln_1p()).exp();
    let (mut low, mut low_mass, mut high, mut high_mass) = (start, mass, start, mass);
    let mut left = stream.fraction() - mass;
    let mut drawn = start;
    while left >= 0.0 {
        if low > 0 && (low_mass > high_mass || high == trials) {
            low_mass *= low as f64 / ((trials - low + 1) as f64 * odds);
            low -= 1;
            (drawn, left) = (low, left - low_mass);
        } else if high < trials && high_mass > 0.0 {
            high_mass *= (trials - high) as f64 * odds / (high + 1) as f64;
            high += 1;
            (drawn, left) = (high, left - high_mass);
        } else {
            // Rounding left the masses a hair short of one.
            return start;
        }
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{mean, variance};

    #[test]
    fn binomial_draws_have_the_right_mean_and_variance() {
        let mut stream = Stream::new(1, "binomial", 0);
        for (trials, chance) in [(5, 0.3), (4, 0.9), (1_000, 0.004), (1_000_000, 0.37)] {
            let draws: Vec<f64> =
                (0..10_000).map(|_| binomial(trials, chance, &mut stream) as f64).collect();
            let (centre, spread) =
                (trials as f64 * chance, trials as f64 * chance * (1.0 - chance));
            assert!((mean(&draws).unwrap() - centre).abs() < 0.04 * spread.sqrt());
            assert!((variance(&draws).unwrap() / spread - 1.0).abs() < 0.06);
        }
    }

    #[test]
    fn resampled_counts_are_multinomial() {
        let (counts, mut stream) = ([1, 500, 9, 470, 20], Stream::new(1, "counts", 0));
        let draws: Vec<_> = (0..10_000).map(|_| resample_counts(&counts, &mut stream)).collect();
        assert!(draws.iter().all(|drawn| drawn.iter().sum::<u64>() == 1_000));
        for (index, count) in counts.map(|count| count as f64).into_iter().enumerate() {
            let drawn: Vec<f64> = draws.iter().map(|drawn| drawn[index] as f64).collect();
            let spread = count * (1.0 - count / 1_000.0);
            assert!((mean(&drawn).unwrap() - count).abs() < 0.04 * spread.sqrt());
            assert!((variance(&drawn).unwrap() / spread - 1.0).abs() < 0.07);
        }
    }

    /// `scipy.stats.bootstrap(method="percentile")` with 100,000 resamples.
    #[test]
    fn the_interval_of_a_mean_matches_scipy() {
        let values: Vec<f64> = (0..100).map(f64::from).collect();
        let mut stream = Stream::new(1, "mean", 0);
        let (low, high) = bootstrap(&values, &mut stream, mean).unwrap();
        assert!((low - 43.85).abs() < 0.6 && (high - 55.17).abs() < 0.6, "{low} to {high}");
        assert_eq!(bootstrap(&[], &mut stream, mean), None);
    }
}
