//! What is left of an exact cover once its forced options are taken.

use super::sparse::Matrix;
use crate::encode::{ExactCover, Lists};

/// A problem in which every primary item has at least two options, numbered afresh.
pub(crate) struct Residue {
    /// Items below this are primary.
    pub(crate) primary: usize,
    pub(crate) items: usize,
    pub(crate) options: Lists<u32>,
    /// Each option's index in the whole problem.
    origins: Vec<u32>,
    /// The options of the whole problem that every cover has.
    forced: Vec<u32>,
}

impl Residue {
    /// `None` if the forced options already leave some item without one.
    pub(crate) fn of(problem: &ExactCover) -> Option<Self> {
        let (options, primary, items) =
            (problem.options(), problem.primary_count(), problem.item_count());
        let holders = options.transposed(items);
        let mut matrix = Matrix::new(options, &holders, primary);
        if primary < items || options.iter().any(<[u32]>::is_empty) {
            let unusable = (0..options.len()).filter(|&option| !problem.is_usable(option));
            unusable.for_each(|option| matrix.exclude(option as u32));
        }
        matrix.propagate().ok()?;
        let mut residue = Self {
            primary: 0,
            items: 0,
            options: Lists::default(),
            origins: matrix.live_options().collect(),
            forced: matrix.chosen().to_vec(),
        };
        let mut renumbered = vec![0; items];
        for item in (0..items).filter(|&item| matrix.is_held(item)) {
            renumbered[item] = residue.items as u32;
            residue.items += 1;
            residue.primary += usize::from(item < primary);
        }
        for &option in &residue.origins {
            let items = options[option as usize].iter();
            residue.options.push(items.map(|&item| renumbered[item as usize]));
        }
        Some(residue)
    }

    /// The cover of the whole problem that these options complete, in ascending order.
    pub(crate) fn complete(&self, chosen: impl IntoIterator<Item = u32>) -> Vec<usize> {
        let chosen = chosen.into_iter().map(|option| self.origins[option as usize]);
        let all = self.forced.iter().copied().chain(chosen);
        let mut cover: Vec<usize> = all.map(|option| option as usize).collect();
        cover.sort_unstable();
        cover
    }
}
