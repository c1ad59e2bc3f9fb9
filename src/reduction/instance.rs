//! Two overlapping blocks, and a question about one element.

use crate::model::{Candidate, Colour, Element};
use crate::{Error, Puzzle, Result, Structure};

/// The most colours of an instance.
pub(super) const MAX_COLOURS: usize = 3_000_000;

/// Can two overlapping blocks be coloured so that one element has one colour?
///
/// A colouring is a colour for each element. Elements and colours count from 0. Unlike a
/// [`Puzzle`], an instance stores only the lists of the elements that are restricted, so that it
/// can have millions of colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub(super) colours: usize,
    /// `None` allows every colour.
    pub(super) elements: Vec<Option<Vec<usize>>>,
    pub(super) blocks: [Vec<usize>; 2],
    pub(super) element: usize,
    pub(super) colour: usize,
    pub(super) witness: Option<Vec<usize>>,
}

impl Instance {
    /// The number of colours, which is also the size of each block.
    pub fn colour_count(&self) -> usize {
        self.colours
    }

    /// Each element's colours, or `None` where it allows all of them.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Option<&[usize]>> {
        self.elements.iter().map(Option::as_deref)
    }

    /// The elements of the two blocks.
    pub fn blocks(&self) -> [&[usize]; 2] {
        [&self.blocks[0], &self.blocks[1]]
    }

    /// The element and the colour that the question is about.
    pub fn question(&self) -> Candidate {
        Candidate::new(self.element, self.colour)
    }

    /// A colouring that need not answer the question, if the instance comes with one.
    pub fn witness(&self) -> Option<&[usize]> {
        self.witness.as_deref()
    }

    /// The blocks and lists in the common model, without the question. The model has a limit of
    /// 40,000 colours.
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        let structure =
            Structure::general(self.elements.len(), self.colours, self.blocks.to_vec())?;
        let mut puzzle = Puzzle::blank(structure);
        for (element, list) in self.elements().enumerate() {
            if let Some(list) = list {
                puzzle.set_colours(Element::new(element), list.iter().copied().map(Colour::new));
            }
        }
        Ok(puzzle)
    }

    /// Checks that a colouring answers the question with yes. The error is [`Error::Rejected`].
    pub fn verify(&self, colouring: &[usize]) -> Result<()> {
        self.check_colouring(colouring)
            .map_err(|fault| Error::Rejected(format!("the colouring {fault}")))?;
        let (element, wanted, found) = (self.element, self.colour, colouring[self.element]);
        if found != wanted {
            return Err(Error::Rejected(format!(
                "the colouring gives element {element} colour {found}, but the question is about \
                 colour {wanted}"
            )));
        }
        Ok(())
    }

    pub(super) fn allows(&self, element: usize, colour: usize) -> bool {
        self.elements[element].as_ref().map_or(colour < self.colours, |list| list.contains(&colour))
    }

    /// For each element, whether it is in the first block, and in the second.
    pub(crate) fn sides(&self) -> Vec<[bool; 2]> {
        let mut sides = vec![[false; 2]; self.elements.len()];
        for (side, block) in self.blocks.iter().enumerate() {
            block.iter().for_each(|&element| sides[element][side] = true);
        }
        sides
    }

    /// Gives the colours that a block has left to its elements that have none. Those must be in
    /// that block alone, and allow every colour.
    pub(super) fn fill(&self, mut partial: Vec<Option<usize>>) -> Vec<usize> {
        for block in &self.blocks {
            let mut used = vec![false; self.colours];
            block.iter().filter_map(|&element| partial[element]).for_each(|c| used[c] = true);
            let mut left = (0..self.colours).filter(|&colour| !used[colour]);
            for &element in block {
                partial[element] = partial[element].or_else(|| left.next());
            }
        }
        // Enough colours are left unless some clash, which verification then reports.
        partial.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// Checks the lists and the blocks, but not the question.
    pub(super) fn check_colouring(&self, colouring: &[usize]) -> Result<(), String> {
        let (found, expected) = (colouring.len(), self.elements.len());
        if found != expected {
            return Err(format!("has {found} colours for {expected} elements"));
        }
        if let Some(element) = (0..expected).find(|&at| !self.allows(at, colouring[at])) {
            let colour = colouring[element];
            return Err(format!(
                "gives element {element} colour {colour}, which it does not allow"
            ));
        }
        for (side, block) in self.blocks.iter().enumerate() {
            let colours = block.iter().map(|&element| colouring[element]);
            check_indices(colours, self.colours, "colour")
                .map_err(|fault| format!("is wrong in block {side}, which {fault}"))?;
        }
        Ok(())
    }

    /// The first inconsistency of an instance that came from outside.
    pub(super) fn check(&self) -> Result<(), String> {
        let (colours, elements) = (self.colours, self.elements.len());
        for (side, block) in self.blocks.iter().enumerate() {
            if block.len() != colours {
                let size = block.len();
                return Err(format!(
                    "block {side} has size {size}, but there are {colours} colours"
                ));
            }
            check_indices(block.iter().copied(), elements, "element")
                .map_err(|fault| format!("block {side} {fault}"))?;
        }
        for (element, list) in self.elements.iter().enumerate() {
            check_indices(list.iter().flatten().copied(), colours, "colour")
                .map_err(|fault| format!("element {element} {fault}"))?;
        }
        if let Some(element) = self.sides().iter().position(|&sides| sides == [false; 2]) {
            return Err(format!("element {element} is in neither block"));
        }
        check_indices([self.element], elements, "element")
            .and(check_indices([self.colour], colours, "colour"))
            .map_err(|fault| format!("the question {fault}"))?;
        let checked = self.witness().map_or(Ok(()), |witness| self.check_colouring(witness));
        checked.map_err(|fault| format!("the witness {fault}"))
    }
}

/// Checks that indices are distinct and below `count`.
fn check_indices(
    indices: impl IntoIterator<Item = usize>,
    count: usize,
    noun: &str,
) -> Result<(), String> {
    let mut sorted: Vec<usize> = indices.into_iter().collect();
    sorted.sort_unstable();
    if let Some(last) = sorted.last().filter(|&&last| last >= count) {
        return Err(format!(
            "has {noun} {last}, which is out of range: there are {count}, counted from 0"
        ));
    }
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("has {noun} {} twice", pair[0])),
        None => Ok(()),
    }
}
