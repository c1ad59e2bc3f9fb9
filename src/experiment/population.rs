//! The sets of puzzles that experiments run on.

use serde::Deserialize;

use super::Setting;
use crate::Result;
use crate::format::{ReadOptions, Reader, Record};

/// A population as an experiment file names it: `{ input = "@minimal", sample = 2000 }`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PopulationSpec {
    /// `@name` for a built-in collection, `public:NAME` for one in the data folder, or a file.
    input: String,
    /// The most puzzles to take. They are spread evenly over the collection.
    sample: Option<usize>,
    /// Its name in rows and charts.
    name: Option<String>,
}

/// A named set of puzzles.
pub(crate) struct Population {
    pub(crate) name: String,
    pub(crate) records: Vec<Record>,
}

impl Population {
    /// Cuts populations into work units of at most `size` puzzles: a population's index and a
    /// range of its records.
    pub(crate) fn units(populations: &[Self], size: usize) -> Vec<(usize, std::ops::Range<usize>)> {
        let cut = |(index, population): (usize, &Self)| {
            let len = population.records.len();
            (0..len).step_by(size).map(move |start| (index, start..len.min(start + size)))
        };
        populations.iter().enumerate().flat_map(cut).collect()
    }
}

impl PopulationSpec {
    pub(super) fn load(&self, _setting: &mut Setting) -> Result<Option<Population>> {
        let records = Reader::open(&self.input, &ReadOptions::default())?;
        let records = records.take(self.sample.unwrap_or(usize::MAX)).collect::<Result<_>>()?;
        Ok(Some(Population {
            name: self.name.clone().unwrap_or_else(|| self.input.clone()),
            records,
        }))
    }
}
