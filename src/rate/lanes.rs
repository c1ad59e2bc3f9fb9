//! Singles after many different assumptions at once, one assumption to each bit of a wide word.
//!
//! A sweep over the constraints costs as much as a few trials made one by one, and has no
//! branch that depends on the data.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::singles::Board;
use crate::deduce::explainer::grid::{CANDIDATES, CONSTRAINTS, members};
use crate::model::nine::Marks;

/// How many assumptions are followed at once.
pub(super) const LANES: usize = 128;

/// Candidates, padded to a power of two so that indexing needs no check.
const STATES: usize = CANDIDATES.next_power_of_two();

/// One bit for each lane, in a shape that compilers keep in a vector register.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Lanes([u32; LANES / 32]);

impl Lanes {
    const NONE: Self = Self([0; LANES / 32]);

    fn of(bits: u128) -> Self {
        Self(from_fn(|word| (bits >> (32 * word)) as u32))
    }

    fn bits(self) -> u128 {
        self.0.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The lanes in which a candidate is still possible, and those in which it is placed.
#[derive(Clone, Copy)]
struct State {
    live: Lanes,
    placed: Lanes,
}

/// What a sweep saw, as sets of lanes.
struct Swept {
    contradicted: Lanes,
    changed: Lanes,
}

/// Up to [`LANES`] trials on one board.
pub(super) struct ParallelTrials {
    states: Box<[State; STATES]>,
    /// The candidates of the open constraints, grouped by the size of the constraint.
    by_size: [Vec<u16>; 10],
}

impl ParallelTrials {
    pub(super) fn new() -> Self {
        let blank = State { live: Lanes::NONE, placed: Lanes::NONE };
        Self { states: Box::new([blank; _]), by_size: Default::default() }
    }

    /// Starts trials of as many candidates outside `settled` as fit, and lists them by lane.
    /// Those in small constraints come first, as their removal does most.
    pub(super) fn start(&mut self, board: &Board, settled: &Marks) -> Vec<usize> {
        self.by_size.iter_mut().for_each(Vec::clear);
        for constraint in 0..CONSTRAINTS {
            let options = board.options(constraint);
            let group = &mut self.by_size[options.count_ones() as usize];
            members(constraint, options).for_each(|candidate| group.push(candidate as u16));
        }
        let mut waiting = [false; STATES];
        for candidate in board.candidates() {
            self.states[candidate] = State { live: !Lanes::NONE, placed: Lanes::NONE };
            waiting[candidate] = settled[candidate / 9] >> (candidate % 9) & 1 == 0;
        }
        let mut assumptions = Vec::with_capacity(LANES);
        for candidate in self.by_size.iter().flatten().map(|&candidate| usize::from(candidate)) {
            if assumptions.len() == LANES {
                break;
            } else if std::mem::take(&mut waiting[candidate]) {
                self.states[candidate].placed = Lanes::of(1 << assumptions.len());
                assumptions.push(candidate);
            }
        }
        assumptions
    }

    /// Removes a candidate from every trial.
    pub(super) fn remove(&mut self, candidate: usize) {
        self.states[candidate].live = Lanes::NONE;
    }

    /// Adds to `marks` the board's candidates that any of these lanes has placed.
    pub(super) fn mark_placed(&self, board: &Board, lanes: u128, marks: &mut Marks) {
        for candidate in board.candidates() {
            let placed = self.states[candidate].placed.bits() & lanes != 0;
            marks[candidate / 9] |= u16::from(placed) << (candidate % 9);
        }
    }

    /// Applies each constraint once. Returns the lanes with a contradiction, and those that changed.
    pub(super) fn sweep(&mut self) -> (u128, u128) {
        let mut swept = Swept { contradicted: Lanes::NONE, changed: Lanes::NONE };
        self.sweep_size::<2>(&mut swept);
        self.sweep_size::<3>(&mut swept);
        self.sweep_size::<4>(&mut swept);
        self.sweep_size::<5>(&mut swept);
        self.sweep_size::<6>(&mut swept);
        self.sweep_size::<7>(&mut swept);
        self.sweep_size::<8>(&mut swept);
        self.sweep_size::<9>(&mut swept);
        (swept.contradicted.bits(), swept.changed.bits())
    }

    #[inline(never)]
    fn sweep_size<const SIZE: usize>(&mut self, swept: &mut Swept) {
        let Swept { mut contradicted, mut changed } = *swept;
        let states = &mut *self.states;
        for constraint in self.by_size[SIZE].as_chunks::<SIZE>().0 {
            let index = |candidate: u16| usize::from(candidate) % STATES;
            let [mut any_live, mut two_live, mut any_placed, mut two_placed] = [Lanes::NONE; 4];
            for &candidate in constraint {
                let State { live, placed } = states[index(candidate)];
                (any_live, two_live) = (any_live | live, two_live | any_live & live);
                (any_placed, two_placed) = (any_placed | placed, two_placed | any_placed & placed);
            }
            contradicted = contradicted | !any_live | two_placed;
            // A single that is not placed yet, or a placed candidate that still has rivals.
            changed = changed | !(two_live ^ any_placed);
            for &candidate in constraint {
                let State { live, placed } = &mut states[index(candidate)];
                *live = *live & !(any_placed & !*placed);
                *placed = *placed | *live & !two_live;
            }
        }
        *swept = Swept { contradicted, changed };
    }
}
