//! Reproducible experiments: parameters in, rows out, and findings from the rows.

mod catalogue;
mod definition;
mod findings;
mod population;

pub(crate) use definition::{Entry, Experiment, Listing, Rows, Setting};
pub(crate) use findings::{Claim, Exhibit, Findings, Picture, Verdict};
pub(crate) use population::{Population, PopulationSpec};
