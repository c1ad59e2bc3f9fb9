//! `ninefold convert`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Result;
use crate::cli::common::{Exit, InputArgs, Progress, Sink, located, say};
use crate::figure::words::counted;
use crate::format::{Layout, Writer};

/// Rewrite puzzles in another layout
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold convert @everest --to grid
  ninefold convert puzzles.sdk --to csv --out puzzles.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The layout to write
    #[arg(long, value_name = "LAYOUT", value_parser = layouts(), ignore_case = true)]
    to: Layout,
    /// Separate the fields of records, csv or spreadsheet by this character, or by `tab`
    #[arg(long, value_name = "CHARACTER", value_parser = separator)]
    separator: Option<char>,
    /// First remove the candidates that a given excludes, as printed pencil marks do
    #[arg(long)]
    apply_givens: bool,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    let value = |layout: &Layout| PossibleValue::new(layout.name()).help(layout.summary());
    PossibleValuesParser::new(Layout::ALL.iter().map(value)).try_map(|name| name.parse())
}

fn separator(text: &str) -> Result<char, &'static str> {
    if text == "tab" {
        Ok('\t')
    } else {
        text.parse().map_err(|_| "expected one character, or `tab`")
    }
}

impl Args {
    pub(super) fn run(self) -> Result<Exit> {
        let mut reader = self.input.open()?;
        let mut writer = Writer::new(self.to, reader.header().cloned());
        if let Some(separator) = self.separator {
            writer = writer.with_separator(separator)?;
        }
        let (mut sink, mut faults) = (Sink::open(self.out.as_deref())?, self.input.faults());
        let (name, progress) = (reader.name().to_owned(), Progress::counting("puzzles"));
        let mut stripped = 0u64;
        while let Some(record) = reader.next() {
            progress.advance(1);
            let Some(mut record) = faults.screen(record)? else { continue };
            if self.apply_givens {
                record.puzzle = record.puzzle.with_givens_applied();
            }
            writer.follow(reader.known_header());
            let text = writer.text(&record).map_err(|error| located(error, &name, record.line));
            let Some(text) = faults.screen(text)? else { continue };
            sink.with(|out| out.write_all(text.as_bytes()))?;
            stripped += u64::from(!self.to.keeps_fields() && !record.fields.is_empty());
        }
        sink.with(|out| out.write_all(writer.finish().as_bytes()))?;
        sink.finish()?;
        if stripped > 0 {
            say(format_args!(
                "note: `{}` has no room for the other fields of {}; `records`, `csv` and `json` keep them",
                self.to,
                counted(stripped, "record")
            ));
        }
        Ok(faults.exit())
    }
}
