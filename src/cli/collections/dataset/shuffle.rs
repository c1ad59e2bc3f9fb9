//! `ninefold dataset shuffle`.

use super::output::RecordArgs;
use crate::cli::common::{Exit, for_each_record};
use crate::dataset::{Deck, transformed};
use crate::format::Record;
use crate::{Error, Result};

/// Disguise each puzzle by a random symmetry, put the puzzles in a random order, or both
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold dataset shuffle @named --seed 7
  ninefold dataset shuffle puzzles.csv --by order")]
pub(crate) struct Args {
    #[command(flatten)]
    records: RecordArgs,
    /// What to shuffle
    #[arg(long, default_value = "symmetry")]
    by: By,
    /// The same seed and input give the same output
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Symmetry,
    Order,
    Both,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let mut indices = 0..;
        let mut disguise = |record: Record| match (self.by, indices.next()) {
            (By::Symmetry | By::Both, Some(index)) => transformed(&record, self.seed, index),
            _ => record,
        };
        if self.by == By::Symmetry {
            let written =
                self.records.write_chosen(|_| Ok(()), |record, ()| Some(disguise(record)));
            return written.map(|(exit, _)| exit);
        }
        let (mut output, mut deck) = (self.records.output()?, Deck::new(self.seed));
        let mut leads = Vec::new();
        let exit = for_each_record(
            &self.records.input,
            self.records.threads,
            |_| Ok(()),
            |record, ()| {
                let record = disguise(record);
                let (lead, text) =
                    output.writer.place(output.writer.prepare(&record.puzzle)?, &record);
                leads.extend((leads.len() < 2).then_some(lead));
                deck.add(&text).map_err(Error::io("a temporary file"))
            },
        )?;
        // The header, or a bracket, leads the first record; the same lead comes before all others.
        let mut leads = leads.first().into_iter().chain(leads.get(1).into_iter().cycle());
        output.sink.with(|out| {
            deck.deal(|text| {
                out.write_all(leads.next().map_or(&[], |lead| lead.as_bytes()))?;
                out.write_all(text)
            })
        })?;
        output.finish().map(|()| exit)
    }
}
