//! Gabor and Woeginger's eliminations: keep only what some colouring of one block, or of two
//! blocks at once, can use.

mod colourings;
mod one_block;
mod two_block;

use self::one_block::OneBlock;
use self::two_block::TwoBlock;
use super::{Memo, Position, RuleEntry};
use crate::bits::Mask;
use crate::model::{Block, Candidate, Element};

pub(super) const ENTRIES: &[RuleEntry] = &[
    RuleEntry { name: "hall-set", rule: &OneBlock },
    RuleEntry { name: "block-pair-shared", rule: &TwoBlock::Shared },
    RuleEntry { name: "block-pair", rule: &TwoBlock::Everywhere },
];

/// A copy of some elements' candidates, laid end to end as the matchings want them.
struct Sheet {
    elements: Vec<Element>,
    sets: Vec<u64>,
    stride: usize,
}

impl Sheet {
    fn new(position: &Position) -> Self {
        let colours = position.live().structure().colour_count();
        let (elements, sets) = (Vec::with_capacity(2 * colours), Vec::with_capacity(2 * colours));
        Self { elements, sets, stride: colours.div_ceil(64) }
    }

    fn clear(&mut self) {
        self.elements.clear();
        self.sets.clear();
    }

    #[inline]
    fn extend(&mut self, position: &Position, elements: impl Iterator<Item = Element>) {
        for element in elements {
            self.elements.push(element);
            match position.live().words_of(element) {
                &[word] => self.sets.push(word),
                words => self.sets.extend_from_slice(words),
            }
        }
    }

    /// The live candidates that the sheet has lost.
    fn losses(&self, position: &Position) -> Vec<Candidate> {
        let mut lost = Vec::new();
        for (&element, set) in self.elements.iter().zip(self.sets.chunks_exact(self.stride)) {
            for (at, (live, kept)) in position.live().words_of(element).iter().zip(set).enumerate()
            {
                let colours = (live & !kept).ones();
                lost.extend(colours.map(|bit| Candidate::new(element.index(), 64 * at + bit)));
            }
        }
        lost
    }

    /// Removes those from the position, and says whether there were any.
    fn write_back(&self, position: &mut Position) -> bool {
        self.losses(position).into_iter().fold(false, |any, lost| position.remove(lost) | any)
    }
}

/// A number that falls whenever the block loses a candidate.
#[inline]
fn digest(position: &Position, block: Block) -> u128 {
    if let Some(nine) = position.nine() {
        return nine.marks_in(block.index()).iter().sum::<u16>().into();
    }
    let members = position.live().structure().members(block).iter();
    members.flat_map(|&member| position.live().words_of(member)).map(|&word| u128::from(word)).sum()
}

impl Memo {
    /// Notes a unit's digest, and says whether it is new.
    fn note(&mut self, unit: usize, unit_count: usize, digest: u128) -> bool {
        self.settled.resize(unit_count, u128::MAX);
        std::mem::replace(&mut self.settled[unit], digest) != digest
    }
}
