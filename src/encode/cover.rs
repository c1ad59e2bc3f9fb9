//! Exact-cover problems.

use super::Lists;
use crate::{Error, Puzzle, Result};

/// The most items of an exact cover.
pub(super) const MAX_ITEMS: u64 = 50_000_000;
/// The most entries of a matrix: the summed length of its options.
pub(super) const MAX_ENTRIES: u64 = 200_000_000;

/// Items, and options that are sets of items. A cover is a set of options that holds each primary
/// item once and each secondary item at most once. As in Knuth's programs, an option without a
/// primary item is never chosen.
///
/// ```
/// let problem = ninefold::encode::ExactCover::parse("a b | x\na x\nb x\na\nb\n", "example")?;
/// problem.verify(&[0, 3])?;
/// assert!(problem.verify(&[0, 1]).is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactCover {
    primary: usize,
    items: usize,
    options: Lists<u32>,
    /// One for each item, or none at all.
    pub(super) names: Vec<String>,
    pub(super) comments: Vec<String>,
}

impl ExactCover {
    /// A problem without options. Items count from 0, the primary ones first.
    pub fn new(primary: usize, secondary: usize) -> Result<Self> {
        let items = primary.saturating_add(secondary);
        Error::check_limit("items", items as u64, MAX_ITEMS)?;
        Ok(Self { primary, items, options: Lists::default(), names: vec![], comments: vec![] })
    }

    /// Adds an option, which lists distinct items.
    pub fn add_option(&mut self, items: &[usize]) -> Result<()> {
        let entries = self.options.entries().len() + items.len();
        Error::check_limit("matrix entries", entries as u64, MAX_ENTRIES)?;
        if let Some(item) = items.iter().find(|&&item| item >= self.items) {
            return Err(Error::invalid(format!("there is no item {item} among {}", self.items)));
        }
        if let Some(item) = first_repeat(items) {
            let name = self.item_name(item);
            return Err(Error::invalid(format!("the option lists item `{name}` twice")));
        }
        self.options.push(items.iter().map(|&item| item as u32));
        Ok(())
    }

    /// One option for each of the puzzle's candidates, in their order; the items have no names.
    pub(crate) fn of_candidates(puzzle: &Puzzle) -> Result<Self> {
        let structure = puzzle.structure();
        let mut problem = Self::new(structure.constraint_count(), 0)?;
        let (options, entries) =
            structure.elements().fold((0, 0), |(options, entries), element| {
                let size = puzzle.colour_count_of(element);
                (options + size, entries + size * (1 + structure.blocks_of(element).len()))
            });
        Error::check_limit("matrix entries", entries as u64, MAX_ENTRIES)?;
        problem.options = Lists::with_capacity(options, entries);
        puzzle.candidates().for_each(|candidate| {
            let constraints = structure.constraints_of(candidate);
            problem.options.push(constraints.map(|c| structure.constraint_index(c) as u32));
        });
        Ok(problem)
    }

    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.items
    }

    /// The number of primary items.
    pub fn primary_count(&self) -> usize {
        self.primary
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// The items of an option. Panics if there is no such option.
    pub fn option(&self, option: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.options[option].iter().map(|&item| item as usize)
    }

    pub(crate) fn options(&self) -> &Lists<u32> {
        &self.options
    }

    /// Whether the option has a primary item, without which it is never chosen.
    pub(crate) fn is_usable(&self, option: usize) -> bool {
        self.option(option).any(|item| item < self.primary)
    }

    /// An item's name, or its number from 1 if it has none.
    pub fn item_name(&self, item: usize) -> String {
        self.names.get(item).cloned().unwrap_or_else(|| (item + 1).to_string())
    }

    /// Checks that these options are a cover. The error is [`Error::Rejected`].
    pub fn verify(&self, chosen: &[usize]) -> Result<()> {
        let fault = |item, what| Error::Rejected(format!("item `{}` {what}", self.item_name(item)));
        let mut covered = vec![false; self.items];
        for &option in chosen {
            if option >= self.option_count() {
                return Err(Error::Rejected(format!("there is no option with index {option}")));
            }
            for item in self.option(option) {
                if std::mem::replace(&mut covered[item], true) {
                    return Err(fault(item, "is covered twice"));
                }
            }
        }
        match covered[..self.primary].iter().position(|&covered| !covered) {
            Some(item) => Err(fault(item, "is not covered")),
            None => Ok(()),
        }
    }
}

pub(super) fn first_repeat(items: &[usize]) -> Option<usize> {
    if items.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

/// The puzzle as an exact cover: an item for each constraint, and an option for each candidate in
/// order. With `simplify`, candidates that a given excludes have no option.
pub fn exact_cover(puzzle: &Puzzle, simplify: bool) -> Result<ExactCover> {
    let applied = simplify.then(|| puzzle.with_givens_applied());
    let mut problem = ExactCover::of_candidates(applied.as_ref().unwrap_or(puzzle))?;
    let structure = puzzle.structure();
    problem.names = structure.constraints().map(|c| structure.constraint_name(c)).collect();
    problem.comments = super::system::describe(puzzle, simplify);
    problem
        .comments
        .push("items: r1c2 is a cell, r3#2 is digit 2 in row 3 (c column, b box)".into());
    problem.comments.push("options: one for each candidate, in reading order".into());
    Ok(problem)
}
