//! The experiment's charts.

use super::Row;
use super::runs::Runs;
use crate::experiment::Findings;
use crate::figure::{Axis, Chart, Mark};

pub(super) fn add(runs: &Runs, findings: &mut Findings) {
    if let Some((grid, largest)) = runs.largest_grid() {
        add_for_grid(grid, &largest, findings);
    }
    let sets = runs.first_form().by_set();
    if !sets.is_empty() {
        findings.show(
            "propagation",
            propagation(&sets),
            "Generated sets pool all shares of holes, and propagation cannot finish a puzzle that \
             has a second solution. Whiskers are 95% intervals.",
        );
    }
}

fn add_for_grid(grid: &str, runs: &Runs, findings: &mut Findings) {
    let title = |what| format!("{what} across the share of holes, {grid}");
    findings.show(
        "conflicts-by-holes",
        by_holes(title("Search"), "conflicts", runs.by_scheme(), |row| row.conflicts as f64),
        "Each point is the mean over its puzzles and the at-most-one forms. A run that gave up \
         counts with the conflicts that it had met, so the highest points are lower bounds.",
    );
    let open = |row: &Row| row.open.unwrap_or(0) as f64;
    findings.show(
        "open-by-holes",
        by_holes(title("What propagation leaves"), "open candidates", runs.by_scheme(), open),
        "The candidates that unit propagation leaves undecided. Lines that coincide hide each other.",
    );
    findings.show(
        "size-by-holes",
        by_holes(title("Size"), "clauses", runs.by_form(), |row| row.clauses as f64),
        "Each point is the mean over its puzzles and the encodings, unit clauses included.",
    );
    findings.show(
        "time-by-encoding",
        time_by_encoding(grid, runs),
        "The mean over all shares of holes. A run that gave up counts with the time that it had \
         used: read this beside the share decided in the table.",
    );
}

/// A line for each group, with the mean of `value` at each share of holes.
fn by_holes(
    title: String,
    quantity: &str,
    groups: Vec<(&str, Runs)>,
    value: fn(&Row) -> f64,
) -> Chart {
    let (x, y) = (Axis::percent("holes, share of cells"), Axis::log(format!("{quantity}, mean")));
    let mut chart = Chart::new(title, x, y);
    for (name, runs) in groups {
        chart.add(name, Mark::Line, runs.by_holes().into_iter().map(|(x, at)| (x, at.mean(value))));
    }
    chart
}

fn time_by_encoding(grid: &str, runs: &Runs) -> Chart {
    let x = Axis::categories("encoding", runs.by_scheme().iter().map(|(scheme, _)| scheme));
    let y = Axis::linear("time to encode and solve, mean (ms)");
    let mut chart = Chart::new(format!("Time by encoding and at-most-one form, {grid}"), x, y);
    for (form, runs) in runs.by_form() {
        let mean = |runs: Runs| 1e3 * runs.mean(Row::seconds);
        let bars = (0u32..).zip(runs.by_scheme()).map(|(x, (_, runs))| (f64::from(x), mean(runs)));
        chart.add(form, Mark::Bars, bars);
    }
    chart
}

fn propagation(sets: &[(&str, Runs)]) -> Chart {
    let x = Axis::categories("puzzles", sets.iter().map(|(set, _)| set));
    let mut chart = Chart::new("What unit propagation alone solves", x, Axis::percent("solved"));
    for (scheme, _) in sets[0].1.by_scheme() {
        let bar = |(x, (_, runs)): (u32, &(&str, Runs))| {
            runs.only(|row| row.encoding == scheme).propagated().at(x.into())
        };
        chart.add(scheme, Mark::Bars, (0..).zip(sets).filter_map(bar));
    }
    chart
}
