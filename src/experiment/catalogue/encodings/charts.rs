//! The experiment's charts.

use super::runs::Runs;
use crate::experiment::Findings;
use crate::figure::{Axis, Chart, Mark};

const HOLES: &str = "holes, share of cells";

pub(super) fn add(runs: &Runs, findings: &mut Findings) {
    if let Some((grid, largest)) = runs.largest_grid() {
        findings.show(
            "conflicts-by-holes",
            conflicts_by_holes(grid, &largest),
            "Each point is the mean over its puzzles and the at-most-one forms. A run that gave up \
             counts with the conflicts that it had met, so the highest points are lower bounds.",
        );
        findings.show(
            "time-by-encoding",
            time_by_encoding(grid, &largest),
            "The mean over all shares of holes. A run that gave up counts with the time that it \
             had used: read this beside the share decided in the table.",
        );
        findings.show(
            "size-by-side",
            size_by_side(runs),
            "The median size of the formulas that were solved, for the last encoding in the list.",
        );
    }
    let sets = runs.first_form().by_set();
    if !sets.is_empty() {
        findings.show(
            "propagation",
            propagation(&sets),
            "Generated sets pool all shares of holes. Whiskers are 95% intervals.",
        );
    }
    let generated = runs.first_form().only(|row| row.holes.is_some());
    if let Some((scheme, last)) = generated.by_scheme().pop() {
        findings.show(
            "propagation-by-holes",
            propagation_by_holes(scheme, &last),
            "Propagation cannot finish a puzzle that has a second solution.",
        );
    }
}

fn conflicts_by_holes(grid: &str, runs: &Runs) -> Chart {
    let title = format!("Search effort across the share of holes, {grid}");
    let mut chart = Chart::new(title, Axis::percent(HOLES), Axis::log("conflicts, mean"));
    for (scheme, runs) in runs.by_scheme() {
        let points = runs.by_holes().into_iter();
        chart.add(scheme, Mark::Line, points.map(|(x, at)| (x, at.mean(|r| r.conflicts as f64))));
    }
    chart
}

fn time_by_encoding(grid: &str, runs: &Runs) -> Chart {
    let x = Axis::categories("encoding", runs.by_scheme().iter().map(|(scheme, _)| scheme));
    let y = Axis::linear("time to encode and solve, mean (ms)");
    let mut chart = Chart::new(format!("Time by encoding and at-most-one form, {grid}"), x, y);
    for (form, runs) in runs.by_form() {
        let mean = |runs: Runs| 1e3 * runs.mean(|row| row.encode_seconds + row.solve_seconds);
        let bars = (0u32..).zip(runs.by_scheme()).map(|(x, (_, runs))| (f64::from(x), mean(runs)));
        chart.add(form, Mark::Bars, bars);
    }
    chart
}

fn size_by_side(runs: &Runs) -> Chart {
    let generated = runs.only(|row| row.holes.is_some());
    let (scheme, last) = generated.by_scheme().pop().unwrap_or(("", generated));
    let x = Axis::categories("grid", last.by_set().iter().map(|(set, _)| set));
    let mut chart = Chart::new(format!("Size of the {scheme} encoding"), x, Axis::log("clauses"));
    for (form, runs) in last.by_form() {
        let sets = (0u32..).zip(runs.by_set());
        let size = |runs: Runs| runs.median(|row| row.clauses as f64);
        chart.add(form, Mark::Dots, sets.map(|(x, (_, runs))| (f64::from(x), size(runs))));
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

fn propagation_by_holes(scheme: &str, runs: &Runs) -> Chart {
    let title = format!("Unit propagation across the share of holes, {scheme} encoding");
    let mut chart = Chart::new(title, Axis::percent(HOLES), Axis::percent("solved"));
    for (set, runs) in runs.by_set() {
        let points = runs.by_holes().into_iter();
        chart.add(set, Mark::Line, points.filter_map(|(x, at)| at.propagated().at(x)));
    }
    chart
}
