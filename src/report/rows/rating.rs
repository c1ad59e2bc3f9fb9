//! A puzzle's ratings as a row.

use serde_json::Value;

use crate::rate::{Depth, Rated, SeOptions, SeRating, assumption_level, se_rating, trial_depth};
use crate::{Budget, Puzzle, Result};

/// Many times what the hardest known Sudoku needs. Pencil marks can need far more.
pub(crate) const DEFAULT_BUDGET: Budget = Budget::UNLIMITED.with_nodes(500_000_000);

pub(crate) const COLUMNS: [&str; 8] =
    ["puzzle", "se", "trial_depth", "assumption_level", "technique", "ed", "mode", "status"];

/// The measures to take, each with the whole budget. The others' columns stay empty.
pub(crate) struct Measures {
    pub(crate) se: Option<SeOptions>,
    pub(crate) trial: bool,
    pub(crate) assumption: bool,
    pub(crate) budget: Budget,
}

impl Measures {
    pub(crate) fn row(&self, puzzle: &Puzzle) -> Result<[Value; COLUMNS.len()]> {
        let budget = &self.budget;
        let se = self.se.as_ref().map(|options| se_rating(puzzle, options, budget)).transpose()?;
        let depth = self.trial.then(|| trial_depth(puzzle, budget)).transpose()?;
        let level = self.assumption.then(|| assumption_level(puzzle, budget)).transpose()?;
        let status = se
            .iter()
            .map(Rated::status)
            .chain(depth.iter().chain(&level).map(Rated::status))
            .next();

        let (se, depths) = (se.and_then(Rated::value), [depth, level].map(|rated| rated?.value()));
        let se = se.as_ref();
        let cut_short = se.is_some_and(|se| !se.complete)
            || depths.iter().any(|depth| matches!(depth, Some(Depth::AtLeast(_))));
        let mode = |options: &SeOptions| {
            format!(
                "{}{}",
                options.mode.name(),
                if options.wide_contradictions { "+wide" } else { "" }
            )
        };
        Ok([
            puzzle.to_string().into(),
            se.map(rating_cell).into(),
            depths[0].map(depth_cell).into(),
            depths[1].map(depth_cell).into(),
            se.and_then(|se| se.technique).into(),
            se.and_then(SeRating::forum_form).into(),
            se.and(self.se.as_ref()).map(mode).into(),
            status.map(|status| if cut_short { "lower-bound" } else { status.name() }).into(),
        ])
    }
}

fn rating_cell(rating: &SeRating) -> Value {
    if rating.complete { rating.score.value().into() } else { rating.to_string().into() }
}

fn depth_cell(depth: Depth) -> Value {
    match depth {
        Depth::Exactly(depth) => depth.into(),
        bound => bound.to_string().into(),
    }
}
