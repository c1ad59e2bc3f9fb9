//! Lines become records, in order, and no line that could be a puzzle is passed over.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::builder::{Builder, tag_of_shape};
use super::draft::Draft;
use super::fault::Fault;
use super::grid::{self, Context, Taken};
use super::line::{Kind, Line};
use super::names::Role;
use super::scanner::Scanner;
use super::source::Source;
use super::table::{self, Place, Table};
use super::{Header, Record, fields, plain};
use crate::Result;
use crate::error::quoted;
use crate::figure::words::counted;
use crate::model::MAX_ORDER;
use crate::model::nine::Digits;

/// The most lines of text above a puzzle, and the longest of them in bytes.
const MAX_TITLES: usize = 200;
const MAX_TITLE_BYTES: usize = 1 << 16;
/// The most lines of one quoted field.
const MAX_QUOTED_LINES: usize = 100;
/// The most distinct keys in the objects of one input.
const MAX_KEYS: usize = 1000;

pub(super) struct Parser {
    scanner: Scanner,
    builder: Builder,
    ready: VecDeque<Result<Record, Fault>>,
    /// The records so far, sound or not.
    count: u64,
    /// The number of records that the first line announced, and that line.
    announced: Option<(u64, u64)>,
    table: Option<Table>,
    /// Lines of words whose meaning depends on what follows.
    titles: Vec<Line>,
    /// The numbers above the next puzzle, and their line.
    numbers: Option<(u64, Vec<u64>)>,
    /// The side of the next grid, which is a Latin square, and the line that said so.
    latin: Option<(u64, usize)>,
    /// The last grid, which its solution or its region map may still follow.
    held: Option<Draft>,
    /// The column of the last puzzle, if that was on one line.
    column: Option<usize>,
    /// Whether each one-line puzzle has a title of its own.
    titled: bool,
    /// Whether region maps come before their puzzles.
    maps_first: bool,
    section: Section,
    finished: bool,
}

/// Where the parser is in a SadMan file.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Outside,
    Puzzle,
    /// Play in progress, colours and the like.
    Other,
}

impl Parser {
    pub(super) fn new(source: Source, shape: Option<String>) -> Self {
        let mut builder = Builder::default();
        builder.shape = shape;
        Self {
            scanner: Scanner::new(source),
            builder,
            ready: VecDeque::new(),
            count: 0,
            announced: None,
            table: None,
            titles: Vec::new(),
            numbers: None,
            latin: None,
            held: None,
            column: None,
            titled: false,
            maps_first: false,
            section: Section::Outside,
            finished: false,
        }
    }

    /// The column names, which are known once the first record is.
    pub(super) fn header(&mut self) -> Option<&Header> {
        if self.count == 0 {
            self.prepare();
        }
        self.builder.header.as_deref()
    }

    /// Reads until a record is ready or the input ends.
    fn prepare(&mut self) {
        while self.ready.is_empty() && !self.finished {
            self.step();
        }
    }

    pub(super) fn next(&mut self) -> Option<Result<Record, Fault>> {
        self.prepare();
        self.ready.pop_front()
    }

    /// The first line and the digits of up to `most` plain records, if some come next.
    pub(super) fn plain_run(&mut self, most: usize) -> Option<(u64, Vec<Digits>)> {
        let settled = self.ready.is_empty()
            && self.column == Some(0)
            && (self.titles.is_empty() && self.held.is_none() && self.numbers.is_none())
            && (self.latin.is_none() && self.section != Section::Other)
            && self.builder.reads_classic();
        let separators =
            self.table.as_ref().map_or(Some(plain::SEPARATORS), Table::plain_separators)?;
        let source = self.scanner.idle_source().filter(|_| settled)?;
        source.settle();
        let (puzzles, bytes) = plain::run(source.buffered(), separators, most);
        let (line, lines) = (source.line(), puzzles.len() as u64);
        source.consume(bytes, lines);
        self.count += lines;
        (lines > 0).then_some((line, puzzles))
    }

    fn step(&mut self) {
        let strict = self.table.as_ref().is_some_and(Table::is_strict);
        let Some(line) = self.scanner.peek(0) else { return self.finish() };
        if matches!(line.kind, Kind::Row(_) | Kind::Rule(_))
            && !strict
            && self.section != Section::Other
        {
            return self.take_rows();
        }
        let Some(mut line) = self.scanner.pop().filter(|line| !line.is_filler()) else { return };
        match std::mem::replace(&mut line.kind, Kind::Blank) {
            Kind::Fault(error) => self.reject(Fault { line: line.number, error }),
            Kind::Section(name) if !strict => self.enter(name, line),
            _ if self.section == Section::Other => {}
            Kind::Shape(name) => self.set_shape(&name, line.number),
            _ if strict => self.take_table_line(line),
            Kind::Order(order) => self.start_latin(line.number, order),
            Kind::Draft(draft) => self.take_draft(*draft),
            Kind::Words => self.take_title(line),
            Kind::Record(span) => self.take_record(line, Some(span)),
            _ => self.take_record(line, None),
        }
    }

    fn finish(&mut self) {
        self.finished = true;
        self.release();
        if self.count == 0 {
            let first = self.titles.first();
            let found = first.map_or("no puzzle".to_owned(), |line| {
                format!("{} and no puzzle", quoted(line.text.trim()))
            });
            return self.reject(Fault::new(
                first.map_or(1, |line| line.number),
                found,
                "at least one",
            ));
        }
        self.reject_preamble();
        if let Some((stated, line)) = self.announced.filter(|&(stated, _)| stated != self.count) {
            let found = format!("the count {stated} above {}", counted(self.count, "record"));
            self.reject(Fault::new(line, found, "their number, or a puzzle"));
        }
    }

    /// Builds the grid that was held back.
    fn release(&mut self) {
        if let Some(draft) = self.held.take() {
            self.accept(Ok(draft));
        }
    }

    fn accept(&mut self, draft: Result<Draft, Fault>) {
        self.release();
        self.count += 1;
        self.ready.push_back(draft.and_then(|draft| self.builder.build(draft)));
    }

    fn reject(&mut self, fault: Fault) {
        self.accept(Err(fault));
    }

    /// Reports a line that is no record, and so does not count as one.
    fn reject_stray(&mut self, line: u64, text: &str) {
        self.release();
        let fault = Fault::new(line, quoted(text.trim()), "a puzzle (a comment starts with `#`)");
        self.ready.push_back(Err(fault));
    }

    /// Reports what waited for a grid that did not come.
    fn reject_preamble(&mut self) {
        for title in std::mem::take(&mut self.titles) {
            self.reject_stray(title.number, &title.text);
        }
        if let Some((line, numbers)) = self.numbers.take() {
            self.reject_stray(line, &numbers[0].to_string());
        }
        if let Some((line, order)) = self.latin.take() {
            self.reject(Fault::new(line, format!("`order {order}` alone"), "its rows below it"));
        }
    }

    fn set_shape(&mut self, name: &str, line: u64) {
        self.release();
        match tag_of_shape(name) {
            Ok(tag) => self.builder.shape = Some(tag),
            Err(error) => {
                // The puzzles below must not pass as the shape of those above.
                self.builder.shape = Some(name.to_owned());
                self.ready.push_back(Err(Fault { line, error }));
            }
        }
    }

    fn start_latin(&mut self, line: u64, order: usize) {
        if self.latin.is_some() {
            self.reject_preamble();
        }
        match crate::Error::check_limit("grid side", order as u64, MAX_ORDER as u64) {
            Ok(()) if order > 0 => self.latin = Some((line, order)),
            Ok(()) => self.reject(Fault::new(line, "`order 0`", "a positive order")),
            Err(error) => self.reject(Fault { line, error }),
        }
    }

    fn enter(&mut self, name: String, mut line: Line) {
        const SKIPPED: [&str; 5] = ["state", "options", "pencilmarks", "colours", "colors"];
        if name.eq_ignore_ascii_case("puzzle") {
            self.section = Section::Puzzle;
        } else if SKIPPED.iter().any(|known| name.eq_ignore_ascii_case(known)) {
            self.section = Section::Other;
        } else {
            self.section = Section::Outside;
            line.text = name;
            self.take_title(line);
        }
    }

    fn take_title(&mut self, line: Line) {
        if self.table.as_ref().is_some_and(|table| table.is_repeated_by(&line.text)) {
            return;
        }
        let too_long = line.text.len() > MAX_TITLE_BYTES;
        self.titles.push(line);
        if too_long || self.titles.len() > MAX_TITLES {
            self.reject_preamble();
        }
    }

    fn take_rows(&mut self) {
        let order = self.latin.map(|(_, order)| order).or_else(|| self.builder.order());
        match grid::take(&mut self.scanner, Context { order, after_line: self.column.is_some() }) {
            Taken::Nothing => {}
            Taken::Numbers(line, numbers) => match &self.numbers {
                // The second number of a file that starts with its box size says nothing.
                Some(_)
                    if self.count == 0
                        && self.held.is_none()
                        && numbers.len() == 1
                        && line <= 3 => {}
                Some(_) => {
                    self.reject_preamble();
                    self.numbers = Some((line, numbers));
                }
                None => self.numbers = Some((line, numbers)),
            },
            Taken::Line(draft) => {
                if self.count == 0 && draft.is_ok() {
                    self.titles.clear();
                }
                self.take_line(draft, 0);
            }
            Taken::Grid(draft) => self.take_grid(draft),
        }
    }

    fn take_grid(&mut self, draft: Result<Draft, Fault>) {
        let (titles, numbers, latin) =
            (std::mem::take(&mut self.titles), self.numbers.take(), self.latin.take());
        self.column = None;
        let mut draft = match draft {
            Ok(draft) => draft,
            Err(fault) => return self.reject(fault),
        };
        if latin.is_some() {
            (draft.shape, draft.leans_to_zero) = (Some("latin".to_owned()), true);
        }
        if let Some((_, numbers)) = numbers
            && let [height, width] = numbers[..]
            && height * width == draft.order as u64
            && height.min(width) > 1
        {
            draft.drawn_shape = Some(format!("sudoku-{height}x{width}"));
        }
        let names = titles.iter().map(|title| title.text.trim().trim_end_matches([',', ';', '\t']));
        let is_heading =
            |name: &&str| name.matches(fields::TABLE_SEPARATORS).count() + 1 >= draft.order.max(4);
        draft.fields = names.filter(|name| !is_heading(name)).map(str::to_owned).collect();
        self.pair(draft);
    }

    /// Holds a grid back, or joins it to the last one as its solution or its region map.
    fn pair(&mut self, draft: Draft) {
        let role = draft.fields.last().map_or(Role::Other, |title| Role::of(title));
        let is_map = role == Role::Regions || draft.resembles_map();
        match self.held.as_mut().filter(|held| held.order == draft.order) {
            Some(held) if role == Role::Solution && held.fields.len() < MAX_TITLES => {
                return held.fields.push(draft.as_field());
            }
            Some(held) if held.resembles_map() && !is_map => {
                self.builder.shape = Some(held.jigsaw_tag());
                (self.held, self.maps_first) = (None, true);
            }
            Some(held)
                if held.shape.is_none()
                    && !self.maps_first
                    && (is_map || self.builder.needs_maps()) =>
            {
                return held.shape = Some(draft.jigsaw_tag());
            }
            _ => self.release(),
        }
        self.held = Some(draft);
    }

    /// A puzzle from a nested list or a HoDoKu record.
    fn take_draft(&mut self, mut draft: Draft) {
        if self.count == 0 {
            self.titles.clear();
        }
        self.reject_preamble();
        self.column = None;
        let line = draft.line();
        let aligned = self.align_keys(&mut draft).map_err(Fault::at(line));
        self.accept(aligned.map(|()| draft));
    }

    /// Puts an object's fields in the order of the keys so far.
    fn align_keys(&mut self, draft: &mut Draft) -> Result<()> {
        let mut keys = std::mem::take(&mut draft.keys).into_iter();
        let Some(puzzle) = keys.next() else { return Ok(()) };
        let new = || Arc::new(Header { puzzle, position: 0, fields: Vec::new() });
        let header = self.builder.header.get_or_insert_with(new);
        let mut fields = vec![String::new(); header.fields.len()];
        for (key, value) in keys.zip(std::mem::take(&mut draft.fields)) {
            let free =
                (0..fields.len()).find(|&at| header.fields[at] == key && fields[at].is_empty());
            if let Some(at) = free {
                fields[at] = value;
            } else {
                crate::Error::check_limit("keys", fields.len() as u64 + 1, MAX_KEYS as u64)?;
                Arc::make_mut(header).fields.push(key);
                fields.push(value);
            }
        }
        draft.fields = fields;
        Ok(())
    }

    /// A line with a puzzle at `span`, or a damaged one.
    fn take_record(&mut self, mut line: Line, span: Option<Range<usize>>) {
        if self.count == 0 && self.held.is_none() {
            self.find_header(&line, span.as_ref());
            if self.table.as_ref().is_some_and(Table::is_strict) {
                return self.take_table_line(line);
            }
        }
        let Some(span) = span else {
            self.reject_preamble();
            return self.reject(Fault::new(line.number, quoted(line.text.trim()), "a puzzle"));
        };
        self.join_quoted(&mut line);
        let (last, is_full) = (self.column, fields::is_full(&line.text[span.clone()]));
        let read = table::read_loose(&line, &span).map_err(Fault::at(line.number));
        let column = read.as_ref().map_or(last.unwrap_or(0), |(_, column)| *column);
        // A solution must not stand in for the puzzle that is missing beside it.
        let displaced = last.map_or(line.text.starts_with([',', ';']), |last| last < column);
        if is_full && displaced && column > 0 {
            let found = format!("only a full grid in {}", quoted(&line.text));
            return self.take_line(
                Err(Fault::new(line.number, found, "a puzzle before it")),
                last.unwrap_or(0),
            );
        }
        self.take_line(read.map(|(draft, _)| draft), column);
    }

    /// Decides what the lines above the first record are.
    fn find_header(&mut self, first: &Line, span: Option<&Range<usize>>) {
        if self.titles.is_empty() {
            return;
        }
        let place = span.map(|span| Place::of(&first.text, span));
        if let Some((index, table)) = Table::find(&self.titles, &first.text, place) {
            // Words between the header and this record are damaged records.
            self.titles.drain(..=index);
            self.scanner.flat = table.is_strict();
            self.builder.header = Some(Arc::new(table.header()));
            self.table = Some(table);
        } else if self.has_title_of_its_own(first.number) {
            self.titled = true;
            self.titles.drain(..self.titles.len() - 1);
        } else {
            self.titles.retain(|title| {
                place.is_some_and(|place| place.is_matched_by_damaged(&title.text))
            });
        }
    }

    /// Whether the next puzzle has a title too, and one that cannot be a damaged record: it is set
    /// off by a blank line, or differs from the first only in its numbers.
    fn has_title_of_its_own(&mut self, line: u64) -> bool {
        let stem = |line: &Line| line.text.replace(|s: char| s.is_ascii_digit(), "");
        let Some(at) = self.scanner.next_content(0) else { return false };
        let next = self.scanner.seen(at);
        let alike = self
            .titles
            .last()
            .is_some_and(|title| title.number + 1 == line && (at > 0 || stem(title) == stem(next)));
        alike && matches!(next.kind, Kind::Words)
    }

    fn take_table_line(&mut self, mut line: Line) {
        self.join_quoted(&mut line);
        let Some(table) = self.table.as_ref().filter(|table| !table.is_repeated_by(&line.text))
        else {
            return;
        };
        let draft = table.read(&line).map_err(Fault::at(line.number));
        self.take_line(draft, 0);
    }

    /// Adds the lines that a quoted field runs over. A stray quote must not swallow records.
    fn join_quoted(&mut self, line: &mut Line) {
        if !fields::ends_in_quotes(&line.text) {
            return;
        }
        let has_puzzle = fields::find_puzzle(&line.text).is_some();
        for index in 0..MAX_QUOTED_LINES {
            let Some(next) = self.scanner.peek(index) else { return };
            let closes = next.text.matches('"').count() % 2 == 1;
            let is_record = matches!(next.kind, Kind::Record(_)) && (has_puzzle || !closes);
            if is_record || matches!(next.kind, Kind::Fault(_) | Kind::Draft(_)) {
                return;
            }
            if closes {
                let rest = (0..=index).filter_map(|_| self.scanner.pop());
                return line.text.extend(rest.map(|next| format!("\n{}", next.text)));
            }
        }
    }

    /// A puzzle on one line, found in this column.
    fn take_line(&mut self, mut draft: Result<Draft, Fault>, column: usize) {
        if let Ok(draft) = &mut draft {
            if let Some(title) = self.titles.pop_if(|_| self.titled) {
                draft.fields.insert(0, title.text.trim().to_owned());
            }
            if self.latin.take().is_some() {
                draft.shape.get_or_insert_with(|| "latin".to_owned());
            }
        }
        if let Some((line, numbers)) = self.numbers.take_if(|_| self.count == 0) {
            self.announced = Some((numbers[0], line));
        }
        self.reject_preamble();
        self.column = Some(column);
        match draft {
            Ok(draft) if self.builder.needs_maps() && draft.shape.is_none() => self.pair(draft),
            draft => self.accept(draft),
        }
    }
}
