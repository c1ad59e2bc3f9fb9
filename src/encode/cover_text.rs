//! Knuth's text format for exact cover: a line of items, then a line for each option.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use super::cover::{MAX_ITEMS, first_repeat};
use super::{ExactCover, MAX_TEXT_BYTES, numbered_lines};
use crate::error::quoted;
use crate::{Error, Result, os};

impl ExactCover {
    /// Reads Knuth's format in UTF-8 or UTF-16 from `source`, which messages call `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        Self::parse(&os::read_to_string(source, name, MAX_TEXT_BYTES)?, name)
    }

    /// Reads Knuth's format. Lines that start with `|` or `//` are comments.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let is_content =
            |line: &str| !(line.is_empty() || line.starts_with('|') || line.starts_with("//"));
        let mut lines = numbered_lines(text).filter(|(_, line)| is_content(line));
        let (number, header) =
            lines.next().ok_or_else(|| Error::malformed(name, 1, "no items", "a line of items"))?;
        let (mut problem, indices) = parse_items(header, name, number)?;
        let mut items = Vec::new();
        for (number, line) in lines {
            items.clear();
            for word in line.split_whitespace() {
                let unknown = || Error::malformed(name, number, quoted(word), wanted_for(word));
                items.push(*indices.get(word).ok_or_else(unknown)?);
            }
            if let Some(item) = first_repeat(&items) {
                let found = format!("{} twice", quoted(&problem.item_name(item)));
                return Err(Error::malformed(name, number, found, "distinct items in an option"));
            }
            problem.add_option(&items)?;
        }
        Ok(problem)
    }

    /// Writes Knuth's format, which needs at least one primary item.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        if self.primary_count() == 0 {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "there is no primary item"));
        }
        for comment in &self.comments {
            writeln!(out, "| {comment}")?;
        }
        write!(out, "{}", self.names_of(0..self.primary_count()))?;
        if self.primary_count() < self.item_count() {
            write!(out, " | {}", self.names_of(self.primary_count()..self.item_count()))?;
        }
        writeln!(out)?;
        (0..self.option_count())
            .try_for_each(|option| writeln!(out, "{}", self.option_line(option)))
    }

    /// An option as the file lists it.
    pub(crate) fn option_line(&self, option: usize) -> String {
        self.names_of(self.option(option))
    }

    fn names_of(&self, items: impl Iterator<Item = usize>) -> String {
        items.map(|item| self.item_name(item)).collect::<Vec<_>>().join(" ")
    }
}

/// The problem without its options, and the index of each name.
fn parse_items<'a>(
    header: &'a str,
    file: &str,
    line: u64,
) -> Result<(ExactCover, HashMap<&'a str, usize>)> {
    let count = header.split_whitespace().filter(|&word| word != "|").count();
    Error::check_limit(&format!("{file}:{line}: items"), count as u64, MAX_ITEMS)?;
    let (mut names, mut indices, mut primary) = (Vec::new(), HashMap::new(), None);
    for word in header.split_whitespace() {
        if word == "|" && primary.is_none() {
            primary = Some(names.len());
        } else if word.contains([':', '|']) {
            let expected = "a name without `:` or `|` (multiplicities are not supported)";
            return Err(Error::malformed(file, line, quoted(word), expected));
        } else if word.starts_with("//") {
            // An option that began with this item would be passed over as a comment.
            return Err(Error::malformed(
                file,
                line,
                quoted(word),
                "comments on lines of their own",
            ));
        } else if indices.insert(word, names.len()).is_some() {
            let found = format!("{} twice", quoted(word));
            return Err(Error::malformed(file, line, found, "distinct items"));
        } else {
            names.push(word.to_owned());
        }
    }
    let primary = primary.unwrap_or(count);
    let mut problem = ExactCover::new(primary, count - primary)?;
    problem.names = names;
    Ok((problem, indices))
}

fn wanted_for(unknown: &str) -> &'static str {
    if unknown.contains(':') {
        "an item without a colour (colours are not supported)"
    } else {
        "one of the items of the first line"
    }
}
