//! Summaries of a list of values, which need not be sorted.

/// The arithmetic mean.
pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The sample variance, which divides by one less than the number of values.
pub(crate) fn variance(values: &[f64]) -> Option<f64> {
    let centre = mean(values).filter(|_| values.len() > 1)?;
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    Some(squares / (values.len() - 1) as f64)
}

/// The value that a `fraction` of the others lie below, interpolated as NumPy does.
pub(crate) fn quantile(values: &[f64], fraction: f64) -> Option<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    interpolate(sorted.len() as u64, fraction, |position| sorted[position as usize])
}

/// The middle value.
pub(crate) fn median(values: &[f64]) -> Option<f64> {
    quantile(values, 0.5)
}

/// A quantile of `len` values, given the value at each position of their sorted order.
pub(super) fn interpolate(len: u64, fraction: f64, sorted: impl Fn(u64) -> f64) -> Option<f64> {
    let position = len.checked_sub(1)? as f64 * fraction;
    (0.0..=1.0).contains(&fraction).then(|| {
        let (low, high) = (sorted(position.floor() as u64), sorted(position.ceil() as u64));
        // Equal values need no arithmetic, which keeps infinite ones from becoming NaN.
        if low == high { low } else { low + (high - low) * position.fract() }
    })
}

/// A straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    pub(crate) slope: f64,
    pub(crate) intercept: f64,
}

impl Line {
    /// The least-squares line through `(x, y)` points, of which two must differ in `x`.
    pub(crate) fn fit(points: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
        let (x_mean, y_mean) = (mean(&xs)?, mean(&ys)?);
        let spread = variance(&xs).filter(|_| xs.iter().any(|&x| x != xs[0]))?;
        let products: f64 = xs.iter().zip(&ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum();
        let slope = products / (xs.len() - 1) as f64 / spread;
        slope.is_finite().then_some(Self { slope, intercept: y_mean - slope * x_mean })
    }

    /// Its height at `x`.
    pub(crate) fn at(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_close;

    const VALUES: [f64; 10] = [3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0, 5.0, 3.0];

    /// `numpy.var(ddof=1)`, `numpy.quantile` and `scipy.stats.linregress`.
    #[test]
    fn summaries_match_scipy() {
        assert_close(variance(&VALUES).unwrap(), 6.1);
        assert_close(quantile(&VALUES, 0.93).unwrap(), 7.110000000000003);
        assert_eq!(median(&VALUES), Some(3.5));
        let line = Line::fit((0..10).map(f64::from).zip(VALUES)).unwrap();
        assert_close(line.slope, 0.2727272727272727);
        assert_close(line.at(0.0), 2.672727272727273);
    }

    #[test]
    fn too_few_values_give_nothing() {
        assert_eq!([mean(&[]), variance(&[1.0]), median(&[]), quantile(&VALUES, 1.5)], [None; 4]);
        assert_eq!(Line::fit([(0.1, 2.0), (0.1, 3.0), (0.1, 5.0)]), None);
    }
}
