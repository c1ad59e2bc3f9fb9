//! A run's findings as Markdown, which also reads well in a terminal.

use super::{Section, judge, legible};
use crate::figure::Table;

/// The findings, verdicts and tables of one experiment.
pub(crate) fn summary_text(section: &Section) -> String {
    let findings = &section.findings;
    let mut parts = vec![format!("# {}", section.title), plain(&findings.headline)];
    parts.extend(findings.summary.iter().map(|paragraph| plain(paragraph)));
    let claims = judge(std::slice::from_ref(section), false);
    if !claims.is_empty() {
        let line = |claim: &super::Judged| {
            format!("- `{}`: **{}**. {}", claim.published.id, claim.verdict, plain(&claim.measured))
        };
        parts.push("## Claims".to_owned());
        parts.push(claims.iter().map(line).collect::<Vec<_>>().join("\n"));
    }
    for table in &findings.tables {
        parts.extend([format!("## {}", plain(&table.title)), aligned(table)]);
    }
    parts.join("\n\n") + "\n"
}

/// Escapes what would let a name from a user's file become markup or break a table.
fn plain(text: &str) -> String {
    legible(text)
        .replace('\\', "\\\\")
        .replace('<', "\\<")
        .replace('|', "\\|")
        .replace("](", "]\\(")
}

/// A table in Markdown, with its columns lined up.
fn aligned(table: &Table) -> String {
    let lines = [&table.columns].into_iter().chain(&table.rows);
    let mut lines: Vec<Vec<String>> =
        lines.map(|cells| cells.iter().map(|cell| plain(cell)).collect()).collect();
    let widest = |column: usize| {
        lines
            .iter()
            .filter_map(|cells| cells.get(column))
            .map(|cell| cell.chars().count())
            .fold(3, usize::max)
    };
    let widths: Vec<usize> = (0..table.columns.len()).map(widest).collect();
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |cells: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            format!("| {cell}{} ", " ".repeat(width - cell.chars().count()))
        };
        cells.iter().zip(&widths).map(pad).collect::<String>() + "|"
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}
