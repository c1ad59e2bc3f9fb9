//! The search for narrow matrices: each option is a bit set, and each node keeps a list of the
//! options that still fit. Nothing is undone, and all items are counted at once, bit-sliced.

use std::array::from_fn;

use super::Residue;
use crate::bits::ones_of_words;
use crate::solve::general::tally::{Flow, Tally};

/// The widest set of items. It also bounds the depth of the recursion.
const MAX_ITEMS: usize = 256;
/// Each level may copy the list of options, so longer lists go to the sparse search.
const MAX_OPTIONS: usize = 100_000;
/// Repacking a shorter list into fewer words costs more than it saves.
const WORTH_REPACKING: usize = 128;

type Set<const W: usize> = [u64; W];

#[derive(Clone, Copy)]
struct Row<const W: usize> {
    items: Set<W>,
    option: u32,
}

#[inline(always)]
fn both<const W: usize>(a: Set<W>, b: Set<W>) -> Set<W> {
    from_fn(|word| a[word] & b[word])
}

#[inline(always)]
fn without<const W: usize>(a: Set<W>, b: Set<W>) -> Set<W> {
    from_fn(|word| a[word] & !b[word])
}

#[inline(always)]
fn is_empty<const W: usize>(set: Set<W>) -> bool {
    set.iter().fold(0, |any, word| any | word) == 0
}

fn set_of<const W: usize>(items: impl IntoIterator<Item = usize>) -> Set<W> {
    let mut set = [0; W];
    items.into_iter().for_each(|item| set[item / 64] |= 1 << (item % 64));
    set
}

/// Whether this search is the faster one: a choice must remove a good share of the options.
pub(super) fn suits(residue: &Residue) -> bool {
    let (items, options) = (residue.items, residue.options.len());
    items <= 64 && options <= MAX_OPTIONS
        || items <= MAX_ITEMS && (2 * items..=MAX_OPTIONS).contains(&options)
}

pub(super) fn search(residue: &Residue, tally: &mut Tally<Vec<usize>>) -> Flow {
    let rows = residue.options.iter().map(|items| items.iter().map(|&item| item as usize));
    let mut search = Search { residue, tally, chosen: Vec::new() };
    search.pack(residue.items, residue.primary, rows.zip(0..))
}

struct Search<'a> {
    residue: &'a Residue,
    tally: &'a mut Tally<Vec<usize>>,
    chosen: Vec<u32>,
}

impl Search<'_> {
    /// Searches these options, in as few words as hold their items.
    fn pack<I: Iterator<Item = usize>>(
        &mut self,
        items: usize,
        primary: usize,
        rows: impl Iterator<Item = (I, u32)>,
    ) -> Flow {
        fn packed<const W: usize, I: Iterator<Item = usize>>(
            rows: impl Iterator<Item = (I, u32)>,
        ) -> Vec<Row<W>> {
            rows.map(|(items, option)| Row { items: set_of(items), option }).collect()
        }
        match items {
            ..=64 => self.start::<1>(packed(rows), primary),
            65..=128 => self.start::<2>(packed(rows), primary),
            _ => self.start::<4>(packed(rows), primary),
        }
    }

    fn start<const W: usize>(&mut self, mut stack: Vec<Row<W>>, primary: usize) -> Flow {
        let end = stack.len();
        self.visit(&mut stack, 0..end, set_of(0..primary))
    }

    /// Covers `needed` with the options in `stack[live]`. What lies above them is free space.
    fn visit<const W: usize>(
        &mut self,
        stack: &mut Vec<Row<W>>,
        live: std::ops::Range<usize>,
        needed: Set<W>,
    ) -> Flow {
        if is_empty(needed) {
            return self.tally.record(|| self.residue.complete(self.chosen.iter().copied()));
        }
        let rows = &mut stack[live.clone()];
        let Some(item) = scarcest(rows, needed) else { return self.tally.conflict() };
        if W > 1 && rows.len() >= WORTH_REPACKING {
            let held = rows.iter().fold([0; W], |held, row| from_fn(|w| held[w] | row.items[w]));
            if held.iter().map(|word| word.count_ones() as usize).sum::<usize>() <= 32 * W {
                return self.repack(rows, held, needed);
            }
        }
        let others = live.start + bring_forward(rows, item)..live.end;
        if stack.len() < live.end + others.len() {
            stack.resize(live.end + others.len(), stack[0]);
        }
        for branch in live.start..others.start {
            if branch + 1 < others.start {
                self.tally.guess()?;
            }
            let Row { items, option } = stack[branch];
            let (below, free) = stack.split_at_mut(live.end);
            let kept = copy_disjoint(&below[others.clone()], items, free);
            self.chosen.push(option);
            self.visit(stack, live.end..live.end + kept, without(needed, items))?;
            self.chosen.pop();
        }
        Ok(())
    }

    /// Carries on with the `held` items numbered afresh, which halves the width.
    #[cold]
    fn repack<const W: usize>(&mut self, rows: &[Row<W>], held: Set<W>, needed: Set<W>) -> Flow {
        let (mut ranks, mut items) = ([0; MAX_ITEMS], 0);
        for item in ones_of_words(&held) {
            ranks[item] = items;
            items += 1;
        }
        let rows = rows.iter().map(|row| (ones_of_words(&row.items).map(|i| ranks[i]), row.option));
        self.pack(items, ones_of_words(&needed).count(), rows)
    }
}

/// The needed item with the fewest options, or `None` if one has no option.
#[inline(always)]
fn scarcest<const W: usize>(rows: &[Row<W>], needed: Set<W>) -> Option<usize> {
    // Bit `k` of each item's count, and whether the count went past them.
    let (mut bits, mut many) = ([[0; W]; 3], [0; W]);
    for row in rows {
        for word in 0..W {
            let mut carry = row.items[word];
            for bit in &mut bits {
                (bit[word], carry) = (bit[word] ^ carry, bit[word] & carry);
            }
            many[word] |= carry;
        }
    }
    let mut fewest = without(needed, many);
    if is_empty(fewest) {
        return scarcest_among_many(rows, needed);
    }
    let mut has_options = false;
    for bit in bits.into_iter().rev() {
        let smaller = without(fewest, bit);
        has_options |= is_empty(smaller);
        fewest = if is_empty(smaller) { fewest } else { smaller };
    }
    has_options.then(|| ones_of_words(&fewest).next()).flatten()
}

#[inline(never)]
fn scarcest_among_many<const W: usize>(rows: &[Row<W>], needed: Set<W>) -> Option<usize> {
    let mut counts = [0u32; MAX_ITEMS];
    rows.iter().for_each(|row| ones_of_words(&row.items).for_each(|item| counts[item] += 1));
    ones_of_words(&needed).min_by_key(|&item| counts[item])
}

/// Moves the rows that hold the item to the front, and counts them.
#[inline(always)]
fn bring_forward<const W: usize>(rows: &mut [Row<W>], item: usize) -> usize {
    let mut holders = 0;
    for position in 0..rows.len() {
        if rows[position].items[item / 64 % W] >> (item % 64) & 1 != 0 {
            rows.swap(holders, position);
            holders += 1;
        }
    }
    holders
}

/// Copies the rows that share no item with `taken`, without a branch, and counts them.
#[inline(always)]
fn copy_disjoint<const W: usize>(rows: &[Row<W>], taken: Set<W>, out: &mut [Row<W>]) -> usize {
    let mut kept = 0;
    for row in rows {
        out[kept] = *row;
        kept += usize::from(is_empty(both(row.items, taken)));
    }
    kept
}
