//! Puzzles that occur twice, in one collection or in two.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::canonical::canonical_digits;
use crate::format::Record;
use crate::model::text::shape_tag;
use crate::{Puzzle, Result};

/// When two puzzles count as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sameness {
    /// They have the same shape and the same cells.
    Identical,
    /// They have the same [canonical form](super::canonical).
    Equivalent,
}

/// 128 bits of a SHA-256 digest, which stand for a puzzle in a set. Among a billion puzzles the
/// chance that two share one is below 10⁻²⁰.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub(crate) fn of(puzzle: &Puzzle, sameness: Sameness) -> Result<Self> {
        let cells = match sameness {
            Sameness::Equivalent => canonical_digits(puzzle)?,
            Sameness::Identical => puzzle.digits().unwrap_or_else(|| format!("{puzzle:?}").into()),
        };
        let shape = shape_tag(puzzle.structure()).unwrap_or_default();
        let digest =
            Sha256::new().chain_update(shape).chain_update(":").chain_update(cells).finalize();
        Ok(Self(std::array::from_fn(|index| digest[index])))
    }
}

/// The records whose fingerprints pass, and every error.
fn passing(
    records: impl IntoIterator<Item = Result<Record>>,
    sameness: Sameness,
    mut passes: impl FnMut(Fingerprint) -> bool,
) -> impl Iterator<Item = Result<Record>> {
    let mut screen = move |record: Record| {
        Ok(passes(Fingerprint::of(&record.puzzle, sameness)?).then_some(record))
    };
    records.into_iter().filter_map(move |record| record.and_then(&mut screen).transpose())
}

/// The first record of each set of same puzzles, in order.
pub fn dedupe(
    records: impl IntoIterator<Item = Result<Record>>,
    sameness: Sameness,
) -> impl Iterator<Item = Result<Record>> {
    let mut seen = HashSet::new();
    passing(records, sameness, move |print| seen.insert(print))
}

/// The records whose puzzle is also among `others`, which are read first.
pub fn overlap(
    records: impl IntoIterator<Item = Result<Record>>,
    others: impl IntoIterator<Item = Result<Record>>,
    sameness: Sameness,
) -> Result<impl Iterator<Item = Result<Record>>> {
    let prints = others.into_iter().map(|other| Fingerprint::of(&other?.puzzle, sameness));
    let known: HashSet<Fingerprint> = prints.collect::<Result<_>>()?;
    Ok(passing(records, sameness, move |print| known.contains(&print)))
}
