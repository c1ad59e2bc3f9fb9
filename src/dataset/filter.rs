//! Choosing records by their clues, solutions and fields.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::clues::judge;
use crate::error::quoted;
use crate::format::Record;
use crate::solve::Status;
use crate::{Budget, Error, Result};

/// Each operator and the orders that satisfy it; longer ones come first.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A test of one field, parsed from text such as `se>=9.5` or `author=tarek`.
#[derive(Clone, Debug)]
pub struct Condition {
    field: String,
    orders: &'static [Ordering],
    value: String,
}

/// A number, also with a decimal comma.
fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

impl Condition {
    fn is_equality(&self) -> bool {
        self.orders.contains(&Less) == self.orders.contains(&Greater)
    }

    /// An empty field is neither less nor more than a number.
    fn holds(&self, record: &Record) -> Result<bool> {
        let Some(text) = record.field(&self.field) else {
            let named = record.header.iter().flat_map(|header| header.fields.clone());
            let numbered = (1..=record.fields.len().max(1)).map(|index| format!("field_{index}"));
            return Err(Error::unknown_name("field", &self.field, named.chain(numbered)));
        };
        match number(text).zip(number(&self.value)) {
            Some((found, value)) => {
                Ok(found.partial_cmp(&value).is_some_and(|o| self.orders.contains(&o)))
            }
            None if self.is_equality() => Ok(self.orders.contains(&text.cmp(&self.value))),
            None if text.is_empty() => Ok(false),
            None => Err(Error::invalid(format!(
                "the field `{}` holds {}, not a number",
                self.field,
                quoted(text)
            ))),
        }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (field, rest) = text.split_at(text.find(['<', '>', '=', '!']).unwrap_or(0));
        let parsed = OPERATORS.iter().find_map(|&(operator, orders)| {
            let value = rest.strip_prefix(operator)?.trim().to_owned();
            Some(Self { field: field.trim().to_owned(), orders, value })
        });
        let sound = |test: &Self| {
            !test.field.is_empty() && (test.is_equality() || number(&test.value).is_some())
        };
        parsed.filter(sound).ok_or_else(|| {
            Error::invalid(format!(
                "{} is not a condition such as `se>=9` or `author=tarek`",
                quoted(text)
            ))
        })
    }
}

/// What a record must be like. The default admits all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// The statuses to keep; empty for any.
    pub statuses: Vec<Status>,
    /// Whether the puzzle has one solution and no redundant clue.
    pub minimal: Option<bool>,
    /// Tests of the other fields, which must all hold.
    pub conditions: Vec<Condition>,
}

impl Filter {
    /// Whether the record passes, or `None` if the budget ran out before that was clear.
    pub fn admits(&self, record: &Record, budget: &Budget) -> Result<Option<bool>> {
        for condition in &self.conditions {
            if !condition.holds(record)? {
                return Ok(Some(false));
            }
        }
        let counted =
            self.clues.as_ref().is_none_or(|range| range.contains(&record.puzzle.clue_count()));
        if !counted || (self.statuses.is_empty() && self.minimal.is_none()) {
            return Ok(Some(counted));
        }
        let (status, minimal) = judge(&record.puzzle, self.minimal.is_some(), budget)?;
        if !self.statuses.is_empty() && !self.statuses.contains(&status) {
            return Ok((status != Status::Unknown).then_some(false));
        }
        Ok(self.minimal.map_or(Some(true), |wanted| minimal.map(|minimal| minimal == wanted)))
    }
}
