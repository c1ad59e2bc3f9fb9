//! A vector of sixteen 16-bit lanes, and its portable form.
//!
//! Either each puzzle of a batch has a lane, or each box of one puzzle has lane `4 * band + stack`.
//! The seven other lanes are then spare: rotations never carry them into a box.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor};

/// The lanes as plain numbers. They are also the portable vector, which the compiler maps to
/// whatever the target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Plain(pub(super) [u16; 16]);

/// The operations that the search needs. All work lane by lane unless they say otherwise, and
/// addition wraps.
pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Add<Output = Self>
{
    fn load(plain: &Plain) -> Self;
    fn store(self) -> Plain;
    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// All ones where the two are equal, and zero elsewhere.
    fn equals(self, other: Self) -> Self;
    /// `self` where `condition`, which is below 2¹⁵, is not zero, and zero elsewhere.
    fn when(self, condition: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The greatest of all lanes.
    fn greatest(self) -> u16;
    /// Whether any lane is not zero.
    fn any(self) -> bool;
    /// A bit for each lane that is zero.
    fn zero_lanes(self) -> u16;
    /// The number of set bits in all lanes together.
    fn count_ones(self) -> u32;
    /// For each box, the lanes of the two other boxes in its band.
    fn others_in_band(self) -> [Self; 2];
    /// For each box, the lanes of the two other boxes in its stack.
    fn others_in_stack(self) -> [Self; 2];

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self + Self::splat(u16::MAX))
    }
}

/// Work that can be compiled for any [`Lanes`].
pub(super) trait Job {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with lanes, to be compiled with the
    /// caller's instruction set.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// `[f(0), f(1), f(2)]`. A real closure would be compiled without the caller's instruction set.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        [three!($index = 0, $item), three!($index = 1, $item), three!($index = 2, $item)]
    };
    ($index:ident = $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}

/// As [`three`], for each row and column of a box.
macro_rules! nine {
    (|$row:ident, $column:ident| $item:expr) => {
        three!(|$row| three!(|$column| $item))
    };
}

pub(super) use {nine, three};

impl Plain {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..16 {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// Where each of three places and a spare one looks, one step on and two steps on.
const ROTATIONS: [[usize; 4]; 2] = [[1, 2, 0, 3], [2, 0, 1, 3]];

macro_rules! operator {
    ($($name:ident, $method:ident, $combine:expr;)*) => {$(
        impl $name for Plain {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }
    )*};
}

operator! {
    BitAnd, bitand, u16::bitand;
    BitOr, bitor, u16::bitor;
    BitXor, bitxor, u16::bitxor;
    Add, add, u16::wrapping_add;
}

impl Lanes for Plain {
    #[inline(always)]
    fn load(plain: &Plain) -> Self {
        *plain
    }

    #[inline(always)]
    fn store(self) -> Plain {
        self
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; 16])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| if a == b { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn when(self, condition: Self) -> Self {
        self.without(condition.is_zero())
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, u16::max)
    }

    #[inline(always)]
    fn greatest(self) -> u16 {
        self.0.into_iter().fold(0, u16::max)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; 16]
    }

    #[inline(always)]
    fn zero_lanes(self) -> u16 {
        self.0.into_iter().rfold(0, |bits, lane| bits << 1 | u16::from(lane == 0))
    }

    #[inline(always)]
    fn count_ones(self) -> u32 {
        self.0.into_iter().map(u16::count_ones).sum()
    }

    #[inline(always)]
    fn others_in_band(self) -> [Self; 2] {
        let rotate = |from: [usize; 4]| Self(from_fn(|lane| self.0[lane / 4 * 4 + from[lane % 4]]));
        [rotate(ROTATIONS[0]), rotate(ROTATIONS[1])]
    }

    #[inline(always)]
    fn others_in_stack(self) -> [Self; 2] {
        let rotate = |from: [usize; 4]| Self(from_fn(|lane| self.0[from[lane / 4] * 4 + lane % 4]));
        [rotate(ROTATIONS[0]), rotate(ROTATIONS[1])]
    }
}
