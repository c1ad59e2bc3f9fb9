//! A 9×9 position as its 324 exact-cover constraints, so that cells and houses are treated alike.
//!
//! A candidate is `cell * 9 + digit`. Constraints are the 81 cells, then `81 + house * 9 + digit`.

use crate::bits::Mask;
use crate::model::nine::{HOUSE_CELLS, Marks, houses_of};

pub(crate) const CANDIDATES: usize = 729;
pub(crate) const CONSTRAINTS: usize = 324;

/// The constraint that a house holds a digit once.
#[inline]
pub(crate) const fn house_constraint(house: usize, digit: usize) -> usize {
    81 + house * 9 + digit
}

/// A candidate's place in one of its constraints.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    constraint: u16,
    pub(crate) bit: u16,
}

impl Slot {
    #[inline]
    pub(crate) fn constraint(self) -> usize {
        self.constraint.into()
    }
}

/// The candidates of each constraint.
static MEMBERS: [[u16; 9]; CONSTRAINTS] = {
    let mut members = [[0; 9]; CONSTRAINTS];
    let mut entry = 0;
    while entry < CONSTRAINTS * 9 {
        let (constraint, index) = (entry / 9, entry % 9);
        members[constraint][index] = match constraint.checked_sub(81) {
            None => entry as u16,
            Some(rest) => HOUSE_CELLS[rest / 9][index] as u16 * 9 + (rest % 9) as u16,
        };
        entry += 1;
    }
    members
};

/// Each candidate's cell, box, row and column: the order in which chains follow links.
pub(crate) static SLOTS: [[Slot; 4]; CANDIDATES] = {
    const fn slot(constraint: usize, index: usize) -> Slot {
        Slot { constraint: constraint as u16, bit: 1 << index }
    }
    let mut slots = [[slot(0, 0); 4]; CANDIDATES];
    let mut candidate = 0;
    while candidate < CANDIDATES {
        let (cell, digit) = (candidate / 9, candidate % 9);
        let [row, column, square] = houses_of(cell);
        slots[candidate] = [
            slot(cell, digit),
            slot(house_constraint(square, digit), row % 3 * 3 + cell % 3),
            slot(house_constraint(row, digit), cell % 9),
            slot(house_constraint(column, digit), row),
        ];
        candidate += 1;
    }
    slots
};

/// The candidate at a position of a constraint.
#[inline]
pub(crate) fn member(constraint: usize, index: usize) -> usize {
    MEMBERS[constraint][index].into()
}

/// The candidates at some positions of a constraint.
#[inline]
pub(crate) fn members(constraint: usize, mask: u16) -> impl Iterator<Item = usize> + Clone {
    mask.ones().map(move |index| member(constraint, index))
}

/// Whether a mask has at most one bit.
#[inline]
pub(crate) fn at_most_one(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// Whether a mask has exactly two bits.
#[inline]
pub(crate) fn is_pair(mask: u16) -> bool {
    let rest = mask & mask.wrapping_sub(1);
    (rest != 0) & at_most_one(rest)
}

/// The live candidates of each constraint.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) options: [u16; CONSTRAINTS],
}

impl Grid {
    /// The candidates of the given cells.
    pub(crate) fn new(marks: &Marks, cells: u128) -> Self {
        let mut options = [0; CONSTRAINTS];
        for cell in cells.ones() {
            for slot in members(cell, marks[cell]).flat_map(|candidate| SLOTS[candidate]) {
                options[slot.constraint()] |= slot.bit;
            }
        }
        Self { options }
    }

    #[inline]
    pub(crate) fn has(&self, candidate: usize) -> bool {
        let slot = SLOTS[candidate][0];
        self.options[slot.constraint()] & slot.bit != 0
    }

    /// The live candidates of a constraint.
    #[inline]
    pub(crate) fn live_in(&self, constraint: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        members(constraint, self.options[constraint])
    }

    #[inline]
    pub(crate) fn remove(&mut self, candidate: usize) {
        for slot in SLOTS[candidate] {
            self.options[slot.constraint()] &= !slot.bit;
        }
    }
}
