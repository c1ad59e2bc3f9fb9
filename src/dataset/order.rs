//! A random order: each item draws a key, and the keys are sorted.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};

use crate::rng::Stream;

/// The text that is held in memory before it moves to temporary files.
const HELD_BYTES: usize = 16 << 20;
/// The files, one for each range of keys. Each must fit in memory by itself.
const PILES: usize = 128;

fn keys(seed: u64) -> Stream {
    Stream::new(seed, "dataset order", 0)
}

/// The items in a uniformly random order.
pub fn shuffled<T>(items: impl IntoIterator<Item = T>, seed: u64) -> Vec<T> {
    let mut keys = keys(seed);
    let mut keyed: Vec<(u64, T)> = items.into_iter().map(|item| (keys.next_u64(), item)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, item)| item).collect()
}

/// Texts that come out in the order of [`shuffled`], even when they do not fit in memory.
pub(crate) struct Deck {
    keys: Stream,
    /// Each text after its key and its length.
    held: Vec<u8>,
    held_limit: usize,
    piles: Vec<BufWriter<File>>,
}

/// The key, the text and the whole of each entry.
fn entries(mut bytes: &[u8]) -> impl Iterator<Item = (u64, &[u8], &[u8])> {
    std::iter::from_fn(move || {
        let (key, rest) = bytes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (text, rest) = rest.split_at_checked(usize::from_le_bytes(*length))?;
        let whole = &bytes[..bytes.len() - rest.len()];
        bytes = rest;
        Some((u64::from_le_bytes(*key), text, whole))
    })
}

fn deal_sorted(bytes: &[u8], take: &mut impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let mut texts: Vec<(u64, &[u8])> = entries(bytes).map(|(key, text, _)| (key, text)).collect();
    texts.sort_by_key(|&(key, _)| key);
    texts.into_iter().try_for_each(|(_, text)| take(text))
}

impl Deck {
    pub(crate) fn new(seed: u64) -> Self {
        Self { keys: keys(seed), held: Vec::new(), held_limit: HELD_BYTES, piles: Vec::new() }
    }

    pub(crate) fn add(&mut self, text: &str) -> io::Result<()> {
        self.held.extend(self.keys.next_u64().to_le_bytes());
        self.held.extend(text.len().to_le_bytes());
        self.held.extend(text.as_bytes());
        if self.held.len() > self.held_limit { self.spill() } else { Ok(()) }
    }

    fn spill(&mut self) -> io::Result<()> {
        while self.piles.len() < PILES {
            self.piles.push(BufWriter::new(tempfile::tempfile()?));
        }
        for (key, _, whole) in entries(&self.held) {
            self.piles[(key >> (64 - PILES.ilog2())) as usize].write_all(whole)?;
        }
        self.held.clear();
        Ok(())
    }

    /// Hands over every text.
    pub(crate) fn deal(mut self, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        if self.piles.is_empty() {
            return deal_sorted(&self.held, &mut take);
        }
        self.spill()?;
        for pile in self.piles {
            let mut file = pile.into_inner()?;
            file.rewind()?;
            self.held.clear();
            file.read_to_end(&mut self.held)?;
            deal_sorted(&self.held, &mut take)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_the_same_in_memory_and_on_disk() {
        let texts = || (0..1000).map(|number| format!("{number}\n"));
        let expected = shuffled(texts(), 7).concat();
        assert_ne!(expected, texts().collect::<String>());
        for held_limit in [100, HELD_BYTES] {
            let (mut deck, mut out) = (Deck { held_limit, ..Deck::new(7) }, Vec::new());
            texts().for_each(|text| deck.add(&text).unwrap());
            deck.deal(|text| out.write_all(text)).unwrap();
            assert_eq!(out, expected.as_bytes());
        }
    }
}
