//! What an experiment is. The runner supplies threads, shards, resuming and files.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::manifest::Input;
use super::{Findings, Population, PopulationSpec};
use crate::Result;
use crate::rng::Stream;
use crate::solve::SolverOptions;

/// A study that is cut into numbered work units.
pub(crate) trait Experiment: Sized + Sync + 'static {
    /// Its name on the command line.
    const NAME: &'static str;
    /// Its heading in the report.
    const TITLE: &'static str;
    /// The commented file from `experiments/`, which holds the default of every parameter.
    const FILE: &'static str;

    /// The file's `[parameters]` table. It should deny unknown fields.
    type Parameters: DeserializeOwned;
    /// One line of `rows.csv`: a flat struct, with `Option` for values that may be absent. Only
    /// columns whose names end in `seconds` may differ between two runs.
    type Row: Serialize + DeserializeOwned;

    /// Checks the parameters, naming the key of a bad one, and loads the inputs.
    fn prepare(parameters: Self::Parameters, setting: &mut Setting) -> Result<Self>;

    /// The number of work units. A unit should take from a millisecond to a second or so.
    fn unit_count(&self) -> u64;

    /// The rows of one unit, which depend only on the parameters, `index` and `stream`.
    fn run_unit(&self, index: u64, stream: &mut Stream) -> Result<Vec<Self::Row>>;

    /// Verdicts, tables and pictures from the saved rows. `stream` is for resampling.
    fn analyse(
        parameters: &Self::Parameters,
        rows: Rows<Self::Row>,
        stream: &mut Stream,
    ) -> Result<Findings>;

    /// Fails a finished run whose rows record a wrong answer. The rows and the report are kept.
    fn audit(_rows: Rows<Self::Row>) -> Result<()> {
        Ok(())
    }
}

/// The saved rows, read lazily in the order of their units.
pub(crate) type Rows<'a, Row> = &'a mut dyn Iterator<Item = Result<Row>>;

/// What a run offers an experiment beside its parameters.
pub(crate) struct Setting {
    pub(crate) seed: u64,
    pub(crate) solver_options: SolverOptions,
    /// Where the public collections are.
    pub(super) data: Option<PathBuf>,
    /// The folder of the experiment file, where its relative paths are looked for first.
    pub(super) base: Option<PathBuf>,
    /// What has been loaded, for the manifest.
    pub(super) inputs: Vec<Input>,
}

impl Setting {
    /// Loads the populations. A public collection that is not in the data folder is left out.
    pub(crate) fn load(&mut self, specs: &[PopulationSpec]) -> Result<Vec<Population>> {
        let loaded = specs.iter().filter_map(|spec| spec.load(self).transpose());
        let mut populations: Vec<Population> = loaded.collect::<Result<_>>()?;
        Population::make_names_distinct(&mut populations);
        Ok(populations)
    }
}
