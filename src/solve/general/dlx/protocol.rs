//! What ninefold and its dlx child say to each other: frames of 64-bit numbers.

use std::io::{self, Read, Write};

use crate::encode::ExactCover;
use crate::solve::Goal;

fn write_frame(mut out: impl Write, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
    let mut bytes = vec![0; 8];
    words.into_iter().for_each(|word| bytes.extend(word.to_le_bytes()));
    let length = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&length.to_le_bytes());
    out.write_all(&bytes)?;
    out.flush()
}

/// `None` once the other side is gone.
fn read_frame(mut input: impl Read) -> Option<Vec<u64>> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    input.read_exact(&mut length).ok()?;
    let length = u64::from_le_bytes(length);
    let whole = input.take(length).read_to_end(&mut bytes).ok()? as u64 == length;
    whole.then(|| bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
}

pub(super) fn write_request(out: impl Write, problem: &ExactCover, goal: Goal) -> io::Result<()> {
    let secondary = problem.item_count() - problem.primary_count();
    let sizes = [goal.kept(), problem.primary_count(), secondary].into_iter();
    let options = (0..problem.option_count()).map(|option| problem.option(option));
    let options = options.flat_map(|items| std::iter::once(items.len()).chain(items));
    write_frame(out, [goal.limit()].into_iter().chain(sizes.chain(options).map(|n| n as u64)))
}

pub(super) fn read_request(input: impl Read) -> Option<(ExactCover, Goal)> {
    let frame = read_frame(input)?;
    let (&limit, sizes) = frame.split_first()?;
    let sizes: Vec<usize> = sizes.iter().map(|&size| size as usize).collect();
    let (&[kept, primary, secondary], mut rest) = sizes.split_first_chunk()?;
    let mut problem = ExactCover::new(primary, secondary).ok()?;
    while let Some((&length, after)) = rest.split_first() {
        let items;
        (items, rest) = after.split_at_checked(length)?;
        problem.add_option(items).ok()?;
    }
    Some((problem, Goal::up_to(limit).keeping(kept)))
}

pub(super) enum Reply {
    /// One more cover, to keep.
    Cover(Vec<usize>),
    /// This many more covers.
    Counted(u64),
    /// This many more covers, and the end of the search.
    Done(u64),
}

impl Reply {
    pub(super) fn write(&self, out: impl Write) -> io::Result<()> {
        match self {
            Self::Cover(cover) => {
                write_frame(out, [0].into_iter().chain(cover.iter().map(|&option| option as u64)))
            }
            Self::Counted(count) => write_frame(out, [1, *count]),
            Self::Done(count) => write_frame(out, [2, *count]),
        }
    }

    pub(super) fn read(input: impl Read) -> Option<Self> {
        match read_frame(input)?[..] {
            [0, ref cover @ ..] => Some(Self::Cover(cover.iter().map(|&o| o as usize).collect())),
            [1, count] => Some(Self::Counted(count)),
            [2, count] => Some(Self::Done(count)),
            _ => None,
        }
    }
}
