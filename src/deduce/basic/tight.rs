//! Finds `n` sets that hold only `n` values between them: the heart of subsets and fish.

/// The most sets in one subset or fish.
pub(crate) const MAX_SIZE: usize = 4;

/// A set that the search can grow.
pub(crate) trait Values: Copy + Default {
    /// The union, unless it has more than `limit` values.
    fn union_within(self, other: Self, limit: usize) -> Option<Self>;
    fn count(self) -> usize;
}

impl Values for u16 {
    #[inline]
    fn union_within(self, other: Self, limit: usize) -> Option<Self> {
        Some(self | other).filter(|union| union.count() <= limit)
    }

    #[inline]
    fn count(self) -> usize {
        self.count_ones() as usize
    }
}

/// At most [`MAX_SIZE`] values of any size.
#[derive(Clone, Copy, Default)]
pub(super) struct Few {
    values: [usize; MAX_SIZE],
    len: usize,
}

impl Few {
    /// The values, unless there are more than `limit`.
    pub(super) fn within(values: impl IntoIterator<Item = usize>, limit: usize) -> Option<Self> {
        values.into_iter().try_fold(Self::default(), |few, value| few.with(value, limit))
    }

    fn with(mut self, value: usize, limit: usize) -> Option<Self> {
        if !self.values().contains(&value) {
            *self.values[..limit].get_mut(self.len)? = value;
            self.len += 1;
        }
        Some(self)
    }

    pub(super) fn values(&self) -> &[usize] {
        &self.values[..self.len]
    }
}

impl Values for Few {
    fn union_within(self, other: Self, limit: usize) -> Option<Self> {
        other.values().iter().try_fold(self, |few, &value| few.with(value, limit))
    }

    fn count(self) -> usize {
        self.len
    }
}

/// Visits each choice of `size` sets, all with at least two values, whose union has `size` values.
/// The visitor gets their indices and the union, and ends the search with an error.
#[inline]
pub(crate) fn each_tight<V: Values, E>(
    sets: &[V],
    size: usize,
    mut visit: impl FnMut(&[usize], V) -> Result<(), E>,
) -> Result<(), E> {
    if sets.iter().filter(|set| (2..=size).contains(&set.count())).count() < size {
        return Ok(());
    }
    extend(sets, &mut [0; MAX_SIZE][..size], 0, V::default(), &mut visit)
}

fn extend<V: Values, E>(
    sets: &[V],
    chosen: &mut [usize],
    depth: usize,
    union: V,
    visit: &mut impl FnMut(&[usize], V) -> Result<(), E>,
) -> Result<(), E> {
    let size = chosen.len();
    if depth == size {
        return if union.count() == size { visit(chosen, union) } else { Ok(()) };
    }
    let first = if depth == 0 { 0 } else { chosen[depth - 1] + 1 };
    for (index, &set) in sets.iter().enumerate().skip(first) {
        if let Some(union) = union.union_within(set, size).filter(|_| set.count() >= 2) {
            chosen[depth] = index;
            extend(sets, chosen, depth + 1, union, visit)?;
        }
    }
    Ok(())
}
