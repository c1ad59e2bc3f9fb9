//! The JSON file of an instance.

use std::io::{self, Read, Write};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Instance;
use super::instance::MAX_COLOURS;
use crate::error::quoted;
use crate::{Error, Result, os};

const VERSION: u64 = 1;
/// The longest instance or colouring that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 200_000_000;

/// Read first, because a later version may change every other field.
#[derive(Deserialize)]
#[serde(expecting = "a two-block instance")]
struct Header {
    version: u64,
}

#[derive(Deserialize)]
struct Fields {
    colours: usize,
    elements: Vec<Option<Vec<usize>>>,
    blocks: Vec<Vec<usize>>,
    element: usize,
    colour: usize,
    witness: Option<Vec<usize>>,
}

fn from_json<T: DeserializeOwned>(text: &str, name: &str) -> Result<T> {
    let fault = |error: serde_json::Error, path: String| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let message: String = error.to_string().replace(&place, "").chars().take(200).collect();
        let field =
            if matches!(&path[..], "." | "?") { String::new() } else { quoted(&path) + ": " };
        Error::invalid(format!("{name}:{}: {field}{message}", error.line().max(1)))
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = error.path().to_string();
        fault(error.into_inner(), path)
    })?;
    json.end().map(|()| value).map_err(|error| fault(error, ".".to_owned()))
}

impl Instance {
    /// Reads an instance file in UTF-8 or UTF-16 from `source`, which messages call `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        Self::parse(&os::read_to_string(source, name, MAX_FILE_BYTES)?, name)
    }

    /// Reads an instance file, and refuses an inconsistent one. Unknown fields are passed over.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if !text.trim_start().starts_with('{') {
            let first = (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty());
            let (line, found) =
                first.map_or((1, "nothing".into()), |(at, line)| (at, quoted(line)));
            return Err(Error::malformed(name, line, found, "an instance, as `reduce` writes it"));
        }
        let refuse = |reason: String| Error::invalid(format!("{name}: {reason}"));
        let Header { version } = from_json(text, name)?;
        if version != VERSION {
            return Err(refuse(format!(
                "the file has version {version}, but this ninefold reads version {VERSION}"
            )));
        }
        let Fields { colours, elements, blocks, element, colour, witness } = from_json(text, name)?;
        Error::check_limit(&format!("{name}: colours"), colours as u64, MAX_COLOURS as u64)?;
        let blocks = blocks.try_into().map_err(|blocks: Vec<_>| {
            refuse(format!("an instance has 2 blocks, not {}", blocks.len()))
        })?;
        let instance = Self { colours, elements, blocks, element, colour, witness };
        instance.check().map(|()| instance).map_err(refuse)
    }

    /// Writes the instance file, one field a line.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        write!(out, "{{\n\"version\": {VERSION},\n\"colours\": {},\n\"elements\": ", self.colours)?;
        serde_json::to_writer(&mut out, &self.elements)?;
        write!(out, ",\n\"blocks\": ")?;
        serde_json::to_writer(&mut out, &self.blocks)?;
        write!(out, ",\n\"element\": {},\n\"colour\": {}", self.element, self.colour)?;
        if let Some(witness) = &self.witness {
            write!(out, ",\n\"witness\": ")?;
            serde_json::to_writer(&mut out, witness)?;
        }
        writeln!(out, "\n}}")
    }
}

/// Reads a colour for each element: what `two-block` prints after `yes`, or a JSON list.
pub(crate) fn parse_colouring(text: &str, name: &str) -> Result<Vec<usize>> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "[],".contains(symbol);
    let words = (1..).zip(text.lines()).flat_map(|(number, line)| {
        line.split(is_gap).filter(|word| !word.is_empty()).map(move |word| (number, word))
    });
    let mut words = words.peekable();
    words.next_if(|(_, word)| word.eq_ignore_ascii_case("yes"));
    let colour = |(line, word): (u64, &str)| {
        word.parse().map_err(|_| Error::malformed(name, line, quoted(word), "a colour's number"))
    };
    words.map(colour).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::encode::Cnf;
    use crate::reduction::{Method, Reduction, Variant};
    use crate::rng::Stream;

    #[test]
    fn damaged_files_are_refused_or_decided_alike_by_every_method() {
        let formula = Cnf::parse("p cnf 1 2\n1 0\n-1 0\n", "test").unwrap();
        let reduction = Reduction::new(&formula, Variant::Solvable).unwrap();
        let mut clean = Vec::new();
        reduction.instance().write(&mut clean).unwrap();
        assert_eq!(&Instance::read(&clean[..], "test").unwrap(), reduction.instance());
        let symbols = b"0123456789012345[],-\"{}:ne \xff";
        let mut accepted = 0;
        for case in 0..5000 {
            let (stream, mut bytes) = (&mut Stream::new(1, "mutation", case), clean.clone());
            let (at, symbol) = (stream.below(bytes.len()), symbols[stream.below(symbols.len())]);
            match stream.below(4) {
                0 => bytes.truncate(at),
                1 => drop(bytes.remove(at)),
                2 => drop(bytes.splice(at..at, vec![symbol; 1 + stream.below(25)])),
                _ => bytes[at] = symbol,
            }
            drop(parse_colouring(&String::from_utf8_lossy(&bytes), "test"));
            let Ok(instance) = Instance::read(&bytes[..], "test") else { continue };
            let answers = [Method::Sat, Method::Cover, Method::Matching]
                .map(|method| instance.decide(method, &Budget::UNLIMITED).unwrap().answer.name());
            assert_eq!(answers, [answers[0]; 3], "case {case}");
            accepted += 1;
        }
        assert!(accepted > 20, "{accepted}");
    }
}
