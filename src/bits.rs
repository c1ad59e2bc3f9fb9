//! Walking the set bits of a mask.

/// An unsigned integer used as a set of small numbers.
pub(crate) trait Mask: Copy {
    /// The positions of the set bits, lowest first.
    fn ones(self) -> impl Iterator<Item = usize> + Clone;
}

macro_rules! impl_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            #[inline]
            fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    if self == 0 {
                        return None;
                    }
                    let position = self.trailing_zeros() as usize;
                    self &= self - 1;
                    Some(position)
                })
            }
        }
    )*};
}

impl_mask!(u8, u16, u32, u64, u128);

/// The positions of the set bits of a set that spans several words, lowest first.
#[inline]
pub(crate) fn ones_of_words(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    let words = words.iter().enumerate();
    words.flat_map(|(index, word)| word.ones().map(move |bit| index * 64 + bit))
}
