//! The charts, and the medians that they show.

use super::analysis::{VARIANTS, of_variant, settled_shares};
use super::row::{METHODS, Part, Row, Run};
use crate::experiment::Findings;
use crate::figure::{Axis, Chart, Mark};
use crate::stats::{Share, median};

/// The plain instances at one point of a series.
pub(super) struct Group<'a> {
    pub(super) x: f64,
    rows: Vec<&'a Row>,
}

impl<'a> Group<'a> {
    pub(super) fn all(rows: &'a [Row], part: Part, x: impl Fn(&Row) -> f64) -> Vec<Self> {
        let mut rows: Vec<_> = of_variant(rows, false).filter(|row| row.part == part).collect();
        rows.sort_by(|a, b| x(a).total_cmp(&x(b)));
        let groups = rows.chunk_by(|a, b| x(a) == x(b));
        groups.map(|rows| Self { x: x(rows[0]), rows: rows.to_vec() }).collect()
    }

    /// The median cost of a method. A run that gave up counts as dearer than any other.
    pub(super) fn median(&self, method: usize, cost: impl Fn(Run) -> f64) -> Option<f64> {
        let runs = self.rows.iter().map(|row| row.runs()[method]);
        let costs: Vec<f64> = runs.map(|run| run.answer.map_or(f64::MAX, |_| cost(run))).collect();
        let finished = costs.iter().filter(|&&cost| cost < f64::MAX).count();
        median(&costs).filter(|_| 2 * finished > costs.len())
    }

    pub(super) fn one_block_seconds(&self) -> Option<f64> {
        median(&self.rows.iter().filter_map(|row| row.one_block_seconds).collect::<Vec<_>>())
    }

    pub(super) fn satisfiable(&self) -> Share {
        self.rows.iter().map(|row| row.satisfiable).collect()
    }
}

fn cost_chart(title: &str, x: &str, groups: &[Group]) -> Chart {
    let mut chart = Chart::new(title, Axis::linear(x), Axis::log("median time (ms)"));
    let line = |seconds: &dyn Fn(&Group) -> Option<f64>| {
        groups.iter().filter_map(|group| Some((group.x, 1e3 * seconds(group)?))).collect::<Vec<_>>()
    };
    for (method, name) in METHODS.iter().enumerate() {
        let points = line(&|group| group.median(method, |run| run.seconds));
        chart.add(format!("two blocks, by {name}"), Mark::Line, points);
    }
    chart.add("one block", Mark::Line, line(&|group| group.one_block_seconds()));
    chart
}

fn nodes_chart(sweep: &[Group]) -> Chart {
    let (x, y) = (Axis::linear("clauses for each variable"), Axis::log("median nodes"));
    let mut chart = Chart::new("Search across the 3-SAT threshold", x, y);
    for (method, name) in METHODS.iter().enumerate() {
        let point = |group: &Group| Some((group.x, group.median(method, |run| run.nodes as f64)?));
        chart.add(format!("by {name}"), Mark::Line, sweep.iter().filter_map(point));
    }
    chart
}

fn size_chart(rows: &[Row]) -> Chart {
    let (x, y) = (Axis::linear("literals in the formula"), Axis::linear("colours in each block"));
    let mut chart = Chart::new("Instance size against formula size", x, y);
    for (solvable, name) in VARIANTS {
        let rows = of_variant(rows, solvable).filter(|row| row.part == Part::Growth);
        let mut sizes: Vec<_> = rows.map(|row| (row.literals, row.colours)).collect();
        sizes.sort_unstable();
        sizes.dedup();
        chart.add(name, Mark::Line, sizes.into_iter().map(|(x, y)| (x as f64, y as f64)));
    }
    chart
}

fn settled_chart(rows: &[Row]) -> Chart {
    let parts = settled_shares(rows);
    let x = Axis::categories("formulas", parts.map(|(name, _)| name));
    let y = Axis::percent("instances settled");
    let mut chart = Chart::new("What one-block elimination settles alone", x, y);
    for (kind, name) in ["satisfiable", "unsatisfiable"].into_iter().enumerate() {
        let points = (0..).zip(&parts).filter_map(|(x, (_, shares))| shares[kind].at(x.into()));
        chart.add(name, Mark::Bars, points);
    }
    chart
}

pub(super) fn show(findings: &mut Findings, rows: &[Row], sweep: &[Group], growth: &[Group]) {
    findings.show(
        "growth",
        cost_chart("Two blocks against one, as formulas grow", "Variables in the formula", growth),
        "Deciding one colour of two blocks, beside settling every candidate of one block of the \
         same size. A line ends where its method gives up on half the instances.",
    );
    findings.show(
        "threshold",
        nodes_chart(sweep),
        "A node is a guess or a dead end, except for matchings, where it is one colour tried.",
    );
    findings.show(
        "threshold-time",
        cost_chart("Time across the 3-SAT threshold", "Clauses for each variable", sweep),
        "The same instances by time, which includes building each method's problem.",
    );
    findings.show("size", size_chart(rows), "Random 3-SAT at the threshold, in both variants.");
    findings.show(
        "one-block",
        settled_chart(rows),
        "Plain instances that one-block elimination refutes or fixes, with 95% intervals.",
    );
}
