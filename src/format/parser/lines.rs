//! The parser's part for records of one line each.

use std::ops::Range;
use std::sync::Arc;

use super::Parser;
use crate::error::quoted;
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::fields;
use crate::format::line::{Kind, Line};
use crate::format::table::{self, Place, Table};

/// The most lines that quoted fields may add to a record.
const MAX_QUOTED_LINES: usize = 100;

impl Parser {
    /// A line with a puzzle at `span`, or a damaged one.
    pub(super) fn take_record(&mut self, line: &Line, span: Option<Range<usize>>) {
        if self.output.is_unused() && !self.preamble.titles.is_empty() {
            self.read_opening_titles(line, span.as_ref());
            if self.is_in_strict_table() {
                return self.take_table_line(line);
            }
        }
        let read = match span {
            Some(span) => self.read_loose(line, &span),
            None => Err(Fault::new(line.number, quoted(line.text.trim()), "a puzzle")),
        };
        let column = read.as_ref().map_or(self.column.unwrap_or(0), |&(_, column)| column);
        self.take_line(read.map(|(draft, _)| draft), column);
    }

    /// The record and its column. A solution must not stand in for a puzzle that is missing.
    fn read_loose(&self, line: &Line, span: &Range<usize>) -> Result<(Draft, usize), Fault> {
        let (draft, column) = table::read_loose(line, span).map_err(Fault::at(line.number))?;
        let displaced = match self.column {
            Some(last) => last < column,
            None => line.text.starts_with([',', ';']),
        };
        if displaced && fields::is_full(&line.text[span.clone()]) {
            let found = format!("only a full grid in {}", quoted(&line.text));
            return Err(Fault::new(line.number, found, "a puzzle before it"));
        }
        Ok((draft, column))
    }

    /// Decides what the words above the first record are. Those that stay are damaged records.
    fn read_opening_titles(&mut self, first: &Line, span: Option<&Range<usize>>) {
        let place = span.map(|span| Place::of(&first.text, span));
        if let Some((index, table)) = Table::find(&self.preamble.titles, &first.text, place) {
            self.preamble.titles.drain(..=index);
            self.scanner.flat = table.is_strict();
            self.output.builder.header = Some(Arc::new(table.header()));
            self.table = Some(table);
        } else if self.has_title_of_its_own(first) {
            self.titled = true;
            self.preamble.titles.drain(..self.preamble.titles.len() - 1);
        } else {
            let is_record =
                |title: &Line| place.is_some_and(|p| p.is_matched_by_damaged(&title.text));
            self.preamble.titles.retain(is_record);
        }
    }

    /// Whether the next puzzle has a title too, and one that cannot be a damaged record: it is set
    /// off by a blank line, or differs from the first only in its numbers.
    fn has_title_of_its_own(&mut self, first: &Line) -> bool {
        let stem = |line: &Line| line.text.replace(|symbol: char| symbol.is_ascii_digit(), "");
        let Some(at) = self.scanner.next_content(0) else { return false };
        let next = self.scanner.seen(at);
        let alike = |title: &Line| {
            title.number + 1 == first.number && (at > 0 || stem(title) == stem(next))
        };
        matches!(next.kind, Kind::Words) && self.preamble.titles.last().is_some_and(alike)
    }

    pub(super) fn take_table_line(&mut self, line: &Line) {
        if let Some(table) = self.table.as_ref().filter(|table| !table.is_repeated_by(&line.text)) {
            self.take_line(table.read(line).map_err(Fault::at(line.number)), 0);
        }
    }

    /// The line with those that its quoted fields run over. A stray quote must not swallow
    /// records, so the lines may hold only one.
    pub(super) fn join_quoted(&mut self, line: Line) -> Line {
        if !fields::ends_in_quotes(&line.text) {
            return line;
        }
        let is_record = |line: &Line| usize::from(matches!(line.kind, Kind::Record(_)));
        let (mut records, mut text) = (is_record(&line), line.text.clone());
        for index in 0..MAX_QUOTED_LINES {
            let Some(next) = self.scanner.peek(index) else { break };
            records += is_record(next);
            if records > 1 || matches!(next.kind, Kind::Fault(_) | Kind::Draft(_)) {
                break;
            }
            text.extend(["\n", &next.text]);
            if next.text.contains('"') && !fields::ends_in_quotes(&text) {
                self.scanner.skip(index + 1);
                return Line::new(line.number, text);
            }
        }
        line
    }

    /// A list of 9×9 that breaks off can leave just the length of a smaller grid.
    fn is_cut_off(&self, draft: &Draft) -> bool {
        self.scanner.ends_within(draft.line())
            && self.output.builder.reads_classic()
            && draft.resembles_stump()
    }

    /// A puzzle on one line, found in this column.
    pub(super) fn take_line(&mut self, mut draft: Result<Draft, Fault>, column: usize) {
        let title = self.preamble.titles.pop_if(|_| self.titled);
        if let Ok(draft) = &mut draft {
            draft.fields.splice(..0, title.map(|title| title.text.trim().to_owned()));
            self.preamble.apply_latin(draft);
        }
        if self.output.is_unused() {
            self.announced = self.preamble.take_count();
        }
        self.preamble.reject(&mut self.output);
        self.column = Some(column);
        match draft {
            Ok(draft) if self.is_cut_off(&draft) => {
                let found = format!("the end of the input after {} cells", draft.order.pow(2));
                self.output.accept(Err(Fault::new(draft.line(), found, "81 cells")));
            }
            Ok(draft) if self.output.builder.needs_maps() && draft.shape.is_none() => {
                self.output.pair(draft)
            }
            draft => self.output.accept(draft),
        }
    }
}
