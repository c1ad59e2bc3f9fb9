//! The lanes in an AVX2 register. This is the only module with unsafe code.
//!
//! An AVX2 instruction is safe on a processor that has it. [`Vector`] is private to this module
//! and reaches other code only through [`Avx2::run`], and an [`Avx2`] comes only from
//! [`Avx2::detect`]. So every method of `Vector` runs after the processor has been asked.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::lanes::{Job, Lanes, Plain};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_features<J: Job>(job: J) -> J::Output {
            job.run::<Vector>()
        }
        // SAFETY: `self` shows that `detect` found these features.
        unsafe { with_features(job) }
    }
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

/// Calls instructions that work on registers alone.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: they touch no memory, and the processor has them: see the module's comment.
        unsafe { $call }
    };
}

macro_rules! operator {
    ($($name:ident, $method:ident, $instruction:ident;)*) => {$(
        impl $name for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($instruction(self.0, other.0)))
            }
        }
    )*};
}

operator! {
    BitAnd, bitand, _mm256_and_si256;
    BitOr, bitor, _mm256_or_si256;
    BitXor, bitxor, _mm256_xor_si256;
    Add, add, _mm256_add_epi16;
}

impl Vector {
    #[inline(always)]
    fn halves(self) -> (__m128i, __m128i) {
        avx2!((_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)))
    }
}

/// Shuffle orders that turn three places by one and by two, and leave the fourth.
const BY_ONE: i32 = 0b11_00_10_01;
const BY_TWO: i32 = 0b11_01_00_10;

impl Lanes for Vector {
    #[inline(always)]
    fn load(plain: &Plain) -> Self {
        // SAFETY: both types are 32 bytes, and any bytes are valid for both.
        Self(unsafe { transmute::<[u16; 16], __m256i>(plain.0) })
    }

    #[inline(always)]
    fn store(self) -> Plain {
        // SAFETY: as in `load`.
        Plain(unsafe { transmute::<__m256i, [u16; 16]>(self.0) })
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value.cast_signed())))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn when(self, condition: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, condition.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn greatest(self) -> u16 {
        let (low, high) = (self ^ Self::splat(u16::MAX)).halves();
        !avx2!(_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high)))) as u16
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn zero_lanes(self) -> u16 {
        let (low, high) = self.is_zero().halves();
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u16
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        // SAFETY: as in `load`.
        let words = unsafe { transmute::<__m256i, [u64; 4]>(self.0) };
        words.into_iter().map(u64::count_ones).sum()
    }

    #[inline(always)]
    fn others_in_band(self) -> [Self; 2] {
        [
            Self(avx2!(_mm256_shufflehi_epi16::<BY_ONE>(_mm256_shufflelo_epi16::<BY_ONE>(self.0)))),
            Self(avx2!(_mm256_shufflehi_epi16::<BY_TWO>(_mm256_shufflelo_epi16::<BY_TWO>(self.0)))),
        ]
    }

    #[inline(always)]
    fn others_in_stack(self) -> [Self; 2] {
        [
            Self(avx2!(_mm256_permute4x64_epi64::<BY_ONE>(self.0))),
            Self(avx2!(_mm256_permute4x64_epi64::<BY_TWO>(self.0))),
        ]
    }
}
