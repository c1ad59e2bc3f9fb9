//! `ninefold generate`.

use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::common::{BudgetArgs, Exit, Progress, Sink, ThreadArgs};
use crate::error::quoted;
use crate::figure::words::{counted, duration};
use crate::generate::{Generator, Kind, Recipe, Symmetry};
use crate::model::text::structure_of_tag;
use crate::parallel::map_in_order;
use crate::{Error, Result, Structure};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold generate --kind minimal --count 1000 --seed 1
  ninefold generate --kind unique --clues 30 --symmetry half-turn
  ninefold generate --kind holes --shape latin --size 30 --holes 320")]
pub(in crate::cli) struct Arguments {
    /// What to make [default: minimal, or unique with --clues]
    #[arg(long, value_parser = choice::<Kind>(Kind::NAMES))]
    kind: Option<Kind>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed and options always give the same puzzles
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The exact number of clues
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// The exact number of blank cells, or their share such as 55%
    #[arg(long, value_name = "N", conflicts_with = "clues")]
    holes: Option<String>,
    /// The side of the grid [default: what --shape implies, or 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// sudoku, sudoku-3x2 (box height and width), diagonal, latin or jigsaw-REGIONS
    #[arg(long, default_value = "sudoku")]
    shape: String,
    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = choice::<Symmetry>(Symmetry::NAMES))]
    symmetry: Symmetry,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn choice<T>(names: &'static [(&str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    let value = |&(name, about): &(&'static str, &'static str)| {
        PossibleValue::new(name).help(about.trim().trim_end_matches('.'))
    };
    PossibleValuesParser::new(names.iter().map(value)).try_map(|name| name.parse())
}

impl Arguments {
    fn structure(&self) -> Result<Arc<Structure>> {
        structure_of_tag(&self.shape, self.size.or(side_in(&self.shape)).unwrap_or(9))
    }

    fn recipe(&self) -> Result<Recipe> {
        let structure = self.structure()?;
        let cells = structure.element_count();
        let holes = self.holes.as_deref().map(|text| parse_holes(text, cells)).transpose()?;
        let clues = self.clues.or(holes.map(|holes| cells - holes));
        let implied = if clues.is_some() { Kind::Unique } else { Kind::Minimal };
        let mut recipe = Recipe::new(self.kind.unwrap_or(implied));
        recipe.structure = structure;
        recipe.clues = clues;
        recipe.symmetry = self.symmetry;
        recipe.budget = self.budget.over(recipe.budget);
        Ok(recipe)
    }
}

/// The side that a shape's box size or region map implies.
fn side_in(shape: &str) -> Option<usize> {
    let (family, detail) = shape.split_once('-')?;
    if family.eq_ignore_ascii_case("jigsaw") {
        let numbered = detail.contains('_');
        return Some(
            if numbered { detail.split('_').count() } else { detail.chars().count() }.isqrt(),
        );
    }
    let (height, width) = detail.split_once(['x', 'X', '×'])?;
    height.parse::<usize>().ok()?.checked_mul(width.parse().ok()?)
}

fn parse_holes(text: &str, cells: usize) -> Result<usize> {
    let holes = match text.strip_suffix('%') {
        Some(share) => (share.parse::<f64>().ok())
            .filter(|share| (0.0..=100.0).contains(share))
            .map(|share| (share * cells as f64 / 100.0).round() as usize),
        None => text.parse().ok().filter(|&holes| holes <= cells),
    };
    holes.ok_or_else(|| {
        let found = quoted(text);
        Error::invalid(format!("--holes: found {found}, expected 0 to {cells}, or 0% to 100%"))
    })
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit> {
    let recipe = arguments.recipe()?;
    let generator = Generator::new(&recipe, arguments.seed)?;
    let mut sink = Sink::open(arguments.out.as_deref())?;
    let progress = Progress::towards(arguments.count, "generating");
    let (count, size) = (arguments.count, generator.job_size());
    let jobs = (0..count).step_by(size).map(|at| at..count.min(at.saturating_add(size as u64)));
    let work = |job: Range<u64>| {
        let mut lines = String::new();
        let outcome =
            job.clone().zip(generator.puzzles(job.clone())).try_for_each(|(index, made)| {
                let puzzle = made?.ok_or_else(|| gave_up(index, &recipe))?;
                writeln!(lines, "{puzzle}").map_err(|error| Error::invalid(error.to_string()))
            });
        (job.end - job.start, lines, outcome)
    };
    map_in_order(arguments.threads.count(), jobs, work, |(done, lines, outcome)| {
        progress.advance(done);
        sink.with(|out| out.write_all(lines.as_bytes()).and_then(|()| out.flush())).and(outcome)
    })?;
    sink.finish().map(|()| Exit::DONE)
}

fn gave_up(index: u64, recipe: &Recipe) -> Error {
    let time = recipe.budget.time().map(|time| duration(time.as_secs_f64()));
    let tries = recipe.budget.nodes().map(|nodes| counted(nodes, "attempt"));
    let limits: Vec<String> = time.into_iter().chain(tries).collect();
    Error::invalid(format!(
        "gave up on puzzle {} at the limit of {}: such puzzles are rare or slow to check, if they \
         exist; ask for less, or raise the limit with --timeout or --max-nodes",
        index + 1,
        limits.join(" or ")
    ))
}
