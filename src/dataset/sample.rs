//! A uniform sample of a stream of unknown length, by reservoir sampling.

use crate::rng::Stream;

/// The sample of the items so far.
pub(crate) struct Reservoir<T> {
    size: usize,
    seen: usize,
    kept: Vec<(usize, T)>,
    stream: Stream,
}

impl<T> Reservoir<T> {
    pub(crate) fn new(size: usize, seed: u64) -> Self {
        Self { size, seen: 0, kept: Vec::new(), stream: Stream::new(seed, "dataset sample", 0) }
    }

    pub(crate) fn offer(&mut self, item: T) {
        self.seen += 1;
        if self.kept.len() < self.size {
            self.kept.push((self.seen, item));
        } else if let Some(slot) = self.kept.get_mut(self.stream.below(self.seen)) {
            *slot = (self.seen, item);
        }
    }

    /// The sample, in the order of the stream.
    pub(crate) fn finish(mut self) -> Vec<T> {
        self.kept.sort_unstable_by_key(|&(position, _)| position);
        self.kept.into_iter().map(|(_, item)| item).collect()
    }
}

/// `size` of the items, or all if there are fewer, in their order. Every choice is equally likely.
pub fn sample<T>(items: impl IntoIterator<Item = T>, size: usize, seed: u64) -> Vec<T> {
    let mut reservoir = Reservoir::new(size, seed);
    items.into_iter().for_each(|item| reservoir.offer(item));
    reservoir.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_is_equally_likely() {
        let mut counts = std::collections::BTreeMap::new();
        (0..10_000).for_each(|seed| *counts.entry(sample(0..5, 2, seed)).or_insert(0) += 1);
        assert_eq!(counts.len(), 10);
        // Four standard deviations.
        assert!(counts.values().all(|count| (880..=1120).contains(count)), "{counts:?}");
    }
}
