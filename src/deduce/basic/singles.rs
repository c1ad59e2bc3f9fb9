//! Singles: a cell with one digit left, or a digit with one place left in a block.

use super::{boxes_first, is_line};
use crate::Structure;
use crate::bits::{Mask, ones_of_words};
use crate::deduce::{Context, Finds, Halt, Memo, Position, Reason, Rule, Scan, Step};
use crate::model::nine::{HOUSE_CELLS, HOUSES};
use crate::model::{Block, Candidate, Element};

/// The last open cell of a block.
pub(crate) struct FullHouse;
/// A digit's only place in a block. Boxes come first, and score less than lines.
pub(crate) struct HiddenSingle;
/// A cell's only candidate.
pub(crate) struct NakedSingle;

fn last_of(position: &Position, block: Block) -> Option<Candidate> {
    let element = if let Some(nine) = position.nine() {
        let open = nine.open & HOUSES[block.index()];
        let alone = open != 0 && open & (open - 1) == 0;
        alone.then(|| Element::new(open.trailing_zeros() as usize))?
    } else {
        let mut open = position.open_in(block);
        open.next().filter(|_| open.next().is_none())?
    };
    position.live().given(element).map(|colour| Candidate { element, colour })
}

/// Adds the candidates that are their colour's only place in a block.
#[inline]
fn push_hidden(position: &Position, block: Block, found: &mut Vec<Candidate>) {
    let Some(nine) = position.nine() else { return push_hidden_anywhere(position, block, found) };
    let house = block.index();
    if nine.open & HOUSES[house] == 0 {
        return;
    }
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for (marks, cell) in nine.marks_in(house).into_iter().zip(HOUSE_CELLS[house]) {
        twice |= once & marks;
        once |= marks;
        placed |= marks * u16::from(position.is_placed(Element::new(cell.into())));
    }
    for digit in (once & !twice & !placed).ones() {
        let cell = (nine.places[digit] & HOUSES[house]).trailing_zeros();
        found.push(Candidate::new(cell as usize, digit));
    }
}

fn push_hidden_anywhere(position: &Position, block: Block, found: &mut Vec<Candidate>) {
    let live = position.live();
    let mut tallies = vec![(0, 0); live.structure().colour_count().div_ceil(64)];
    for element in position.open_in(block) {
        for ((once, twice), word) in tallies.iter_mut().zip(live.words_of(element)) {
            *twice |= *once & word;
            *once |= word;
        }
    }
    let alone: Vec<u64> = tallies.into_iter().map(|(once, twice)| once & !twice).collect();
    for colour in ones_of_words(&alone) {
        let places = position.open_in(block).map(|element| Candidate::new(element.index(), colour));
        found.extend(places.into_iter().find(|&candidate| live.allows(candidate)));
    }
}

/// Adds the candidates that stand alone in an open element.
fn push_naked(position: &Position, found: &mut Vec<Candidate>) {
    if let Some(nine) = position.nine() {
        let only = |cell: usize| Candidate::new(cell, nine.marks[cell].trailing_zeros() as usize);
        found.extend(nine.cells_with_one_and_two().0.ones().map(only));
    } else {
        found.extend(position.live().givens().filter(|given| !position.is_placed(given.element)));
    }
}

/// Places and forgets what was found, except what an earlier placement has ruled out: the engine
/// then reports the contradiction.
#[inline]
fn place_all(position: &mut Position, found: &mut Vec<Candidate>) -> bool {
    let any = !found.is_empty();
    for candidate in found.drain(..) {
        if position.live().allows(candidate) {
            position.place(candidate);
        }
    }
    any
}

fn reason(text: String, candidate: Candidate, block: Option<Block>) -> Reason {
    let blocks = block.into_iter().collect();
    Reason { text, blocks, pattern: vec![candidate], ..Reason::default() }
}

impl Rule for FullHouse {
    fn scan(&self, position: &Position, finds: &mut Finds) -> Scan {
        let structure = position.live().structure();
        for block in boxes_first(structure) {
            let Some(last) = last_of(position, block) else { continue };
            finds.offer(Step::placing("full house", last).scored(10), || {
                let cell = structure.element_name(last.element);
                let house = structure.block_in_words(block);
                reason(format!("{cell} is the last open cell of {house}"), last, Some(block))
            })?;
        }
        Ok(())
    }

    fn sweep(&self, position: &mut Position, _: &mut Memo, _: &mut Context) -> Result<bool, Halt> {
        let mut progress = false;
        for block in position.live().structure().blocks() {
            progress |= last_of(position, block).inspect(|&last| position.place(last)).is_some();
        }
        Ok(progress)
    }

    fn summary(&self) -> &'static str {
        "the last open cell of a house"
    }

    fn supports(&self, _: &Structure) -> bool {
        true
    }
}

impl Rule for HiddenSingle {
    fn scan(&self, position: &Position, finds: &mut Finds) -> Scan {
        let structure = position.live().structure();
        let mut found = Vec::new();
        for block in boxes_first(structure) {
            push_hidden(position, block, &mut found);
            for single in found.drain(..) {
                let score = if is_line(structure, block) { 15 } else { 12 };
                finds.offer(Step::placing("hidden single", single).scored(score), || {
                    let text = format!(
                        "{} is the only place for {} in {}",
                        structure.element_name(single.element),
                        single.colour.index() + 1,
                        structure.block_in_words(block)
                    );
                    reason(text, single, Some(block))
                })?;
            }
        }
        Ok(())
    }

    fn sweep(&self, position: &mut Position, _: &mut Memo, _: &mut Context) -> Result<bool, Halt> {
        let (mut found, mut progress) = (Vec::new(), false);
        for block in boxes_first(position.live().structure()) {
            push_hidden(position, block, &mut found);
            progress |= place_all(position, &mut found);
        }
        Ok(progress)
    }

    fn summary(&self) -> &'static str {
        "a digit with one place in a house"
    }

    fn supports(&self, _: &Structure) -> bool {
        true
    }
}

impl Rule for NakedSingle {
    fn scan(&self, position: &Position, finds: &mut Finds) -> Scan {
        let mut found = Vec::new();
        push_naked(position, &mut found);
        found.into_iter().try_for_each(|single| {
            finds.offer(Step::placing("naked single", single).scored(23), || {
                let cell = position.live().structure().element_name(single.element);
                let digit = single.colour.index() + 1;
                reason(format!("{digit} is the only candidate of {cell}"), single, None)
            })
        })
    }

    fn sweep(&self, position: &mut Position, _: &mut Memo, _: &mut Context) -> Result<bool, Halt> {
        let (mut found, mut progress) = (Vec::new(), false);
        loop {
            push_naked(position, &mut found);
            if !place_all(position, &mut found) {
                return Ok(progress);
            }
            progress = true;
        }
    }

    fn summary(&self) -> &'static str {
        "a cell with one candidate"
    }

    fn supports(&self, _: &Structure) -> bool {
        true
    }
}
