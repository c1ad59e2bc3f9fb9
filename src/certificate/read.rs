//! Reads a certificate from JSON.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, MapAccess, Visitor};
use serde_json::{Number, Value};
use serde_path_to_error::Segment;

use super::check::rejected_step;
use super::{Certificate, Fractional, Step, VERSION};
use crate::error::quoted;
use crate::model::{Candidate, Puzzle, Structure};
use crate::{Error, Result};

/// The longest certificate.
pub(crate) const MAX_BYTES: u64 = 64 << 20;
/// The longest puzzle line.
const MAX_PUZZLE_BYTES: u64 = 8 << 20;
/// The most digits of a numerator or a denominator.
const MAX_DIGITS: usize = 2_000;
/// The most bits of the common denominator of a fractional solution.
const MAX_DENOMINATOR_BITS: u64 = 6_400;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Head {
    version: u64,
}

#[derive(Deserialize)]
struct File {
    puzzle: String,
    steps: Vec<FileStep>,
    solved: Option<bool>,
    refuted: Option<bool>,
    fractional: Option<Pairs<Value>>,
    #[serde(default)]
    witnesses: Vec<Pairs<Value>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with weights and eliminates")]
struct FileStep {
    name: Option<String>,
    weights: Pairs<Number>,
    eliminates: Vec<String>,
    total: Option<Number>,
}

/// An object's entries as they were written. A map would hide a repeated key.
struct Pairs<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Pairs<T> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl Certificate {
    /// Reads JSON in UTF-8 or, after a byte order mark, UTF-16. Messages call it `file`.
    ///
    /// A name that the puzzle lacks, a repeated name and a weight that is not a 64-bit integer
    /// are [`Error::Rejected`], as the faults that [`Self::check`] finds are.
    pub fn from_json(bytes: impl AsRef<[u8]>, file: &str) -> Result<Self> {
        let bytes = bytes.as_ref();
        Error::check_limit(&format!("{file}: bytes"), bytes.len() as u64, MAX_BYTES)?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let Head { version } = parse(&text, file)?;
        if version != VERSION {
            return Err(Error::Unsupported(format!(
                "{file}: found a certificate of version {version}, but this ninefold reads version {VERSION}"
            )));
        }
        let read: File = parse(&text, file)?;
        let length = read.puzzle.len() as u64;
        Error::check_limit(&format!("{file}: bytes of the puzzle"), length, MAX_PUZZLE_BYTES)?;
        let puzzle = Puzzle::from_line(&read.puzzle)
            .map_err(|error| Error::invalid(format!("{file}: puzzle: {error}")))?;
        read.resolve(puzzle)
    }
}

fn parse<T: DeserializeOwned>(text: &str, file: &str) -> Result<T> {
    let malformed = |error: &serde_json::Error, place: String| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(front, _)| front);
        let (found, expected) =
            message.rsplit_once(", expected ").unwrap_or((message, "a certificate in JSON"));
        let found = format!("a fault at column {}{place} ({found:.120})", error.column());
        Error::malformed(file, error.line().max(1) as u64, found, expected)
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let too_large = error.inner().to_string().starts_with("number out of range");
        match error.path().iter().take(2).collect::<Vec<_>>()[..] {
            [Segment::Map { key }, Segment::Seq { index }] if key == "steps" && too_large => {
                rejected_step(*index, "a number overflows 64 bits")
            }
            [] | [Segment::Unknown] => malformed(error.inner(), String::new()),
            _ => malformed(error.inner(), format!(" in {}", quoted(&error.path().to_string()))),
        }
    })?;
    json.end().map_err(|error| malformed(&error, String::new()))?;
    Ok(value)
}

impl File {
    fn resolve(self, puzzle: Puzzle) -> Result<Certificate> {
        let structure = puzzle.structure();
        let step = |(index, step): (usize, FileStep)| {
            step.resolve(structure).map_err(|reason| rejected_step(index, &reason))
        };
        let solution = |pairs, label: String| {
            fractional(pairs, structure).map_err(|why| Error::Rejected(format!("{label}: {why}")))
        };
        let witness = |(pairs, number)| solution(pairs, format!("witness {number}"));
        let fractional = self.fractional.map(|pairs| solution(pairs, "fractional solution".into()));
        Ok(Certificate {
            steps: self.steps.into_iter().enumerate().map(step).collect::<Result<_>>()?,
            fractional: fractional.transpose()?,
            witnesses: self.witnesses.into_iter().zip(1..).map(witness).collect::<Result<_>>()?,
            solved: self.solved,
            refuted: self.refuted,
            puzzle,
        })
    }
}

impl FileStep {
    fn resolve(self, structure: &Structure) -> Result<Step, String> {
        let constraint = |name: &str| {
            let unknown = || format!("{} is not a constraint of a {structure}", quoted(name));
            structure.parse_constraint(name).ok_or_else(unknown)
        };
        let weights = self.weights.resolve(constraint, integer)?;
        let total: i128 = weights.iter().map(|&(_, weight)| i128::from(weight)).sum();
        if let Some(stated) = self.total.filter(|stated| stated.as_i128() != Some(total)) {
            return Err(format!("the total is stated as {stated}, but the weights sum to {total}"));
        }
        let eliminates = self.eliminates.iter().map(|name| candidate(name, structure));
        Ok(Step { name: self.name, weights, eliminates: eliminates.collect::<Result<_, _>>()? })
    }
}

impl<T> Pairs<T> {
    fn resolve<K: Copy + Eq + Hash, V>(
        self,
        key: impl Fn(&str) -> Result<K, String>,
        value: impl Fn(&T) -> Result<V, String>,
    ) -> Result<Vec<(K, V)>, String> {
        let mut seen = HashSet::new();
        let entry = |(name, text): &(String, T)| match key(name)? {
            key if seen.insert(key) => {
                Ok((key, value(text).map_err(|reason| format!("{name}: {reason}"))?))
            }
            _ => Err(format!("{name} is listed twice")),
        };
        self.0.iter().map(entry).collect()
    }
}

fn candidate(name: &str, structure: &Structure) -> Result<Candidate, String> {
    let unknown = || format!("{} is not a candidate of a {structure}", quoted(name));
    structure.parse_candidate(name).ok_or_else(unknown)
}

fn integer(weight: &Number) -> Result<i64, String> {
    weight.as_i64().ok_or_else(|| match weight.as_f64() {
        Some(size) if size.abs() < i64::MAX as f64 => {
            format!("the weight {weight} is not written as an integer")
        }
        _ => format!("the weight {weight} overflows 64 bits"),
    })
}

fn fractional(pairs: Pairs<Value>, structure: &Structure) -> Result<Fractional, String> {
    let values = pairs.resolve(|name| candidate(name, structure), fraction)?;
    let mut denominator = BigUint::one();
    for (_, (_, below)) in &values {
        denominator = denominator.lcm(below);
        if denominator.bits() > MAX_DENOMINATOR_BITS {
            return Err(format!("the common denominator overflows {MAX_DENOMINATOR_BITS} bits"));
        }
    }
    let widen = |(candidate, (above, below))| (candidate, above * (&denominator / below));
    let numerators = values.into_iter().map(widen).collect();
    Ok(Fractional { denominator, numerators })
}

/// Reads `"3/7"`, `"1"` or `1`.
fn fraction(value: &Value) -> Result<(BigUint, BigUint), String> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let natural = |digits: &str| {
        let plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
        plain.then(|| digits.parse::<BigUint>().ok()).flatten()
    };
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    natural(above).zip(natural(below).filter(|below| !below.is_zero())).ok_or_else(|| {
        let text = quoted(&text);
        format!("{text} is not a fraction such as \"3/7\", of at most {MAX_DIGITS} digits a side")
    })
}
