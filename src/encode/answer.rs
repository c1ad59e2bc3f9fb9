//! What SAT, pseudo-Boolean and integer-programming solvers print.

use super::formula::MAX_VARIABLES;
use super::{Literal, numbered_lines};
use crate::error::quoted;
use crate::{Error, Result};

/// How far from 0 or 1 an integer-programming solver's value may lie.
const TOLERANCE: f64 = 1e-4;

/// What an outside solver says. Nothing in it has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A value for each variable up to the last one named. Those left out are false.
    Satisfiable(Vec<bool>),
    /// There is no model.
    Unsatisfiable,
    /// The solver gave up.
    Unknown,
}

impl Answer {
    /// Reads MiniSat's result file, or the `s` and `v` lines of a SAT or pseudo-Boolean solver.
    /// A text without a verdict is an error, and so is "satisfiable" without values.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let mut verdict: Option<(u64, Self)> = None;
        let mut values = Values::new(name);
        // Only MiniSat's style, whose verdict has no `s`, lists values without a `v`.
        let mut bare = false;
        for (number, line) in numbered_lines(text) {
            if let Some(said) = verdict_of(line) {
                if verdict.replace((number, said)).is_some() {
                    return Err(Error::malformed(name, number, quoted(line), "only one verdict"));
                }
                bare = after_tag(line, 's').is_none();
            } else if let Some(listed) = after_tag(line, 'v') {
                values.take_literals(listed, number)?;
            } else if bare && !line.starts_with('c') {
                values.take_literals(line, number)?;
            }
        }
        match verdict {
            Some((number, Self::Satisfiable(_))) if !values.listed => {
                let expected = "its values (MiniSat writes them to its second file argument)";
                Err(Error::malformed(name, number, "a verdict alone", expected))
            }
            Some((_, Self::Satisfiable(_))) => Ok(values.into_answer()),
            Some((number, Self::Unsatisfiable)) if values.listed => {
                Err(Error::malformed(name, number, "`unsatisfiable` with values", "only one"))
            }
            Some((_, other)) => Ok(other),
            None => {
                let first = numbered_lines(text).find(|(_, line)| !line.is_empty());
                let (number, found) =
                    first.map_or((1, "no output".into()), |(number, line)| (number, quoted(line)));
                Err(Error::malformed(name, number, found, "a solver's answer with a verdict"))
            }
        }
    }

    /// Reads the solution file of an integer-programming solver: lines on which a variable `xN` is
    /// followed by its value. `None` if the text is not of that kind.
    pub(super) fn parse_linear(text: &str, name: &str) -> Result<Option<Self>> {
        let mut values = Values::new(name);
        for (number, line) in numbered_lines(text) {
            let lower = line.to_ascii_lowercase();
            let words = lower.split(|c: char| c.is_whitespace() || "\"=,:".contains(c));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            match words[..] {
                // HiGHS names every variable again, with its dual value.
                ["#", "dual", ..] => break,
                ["infeasible", ..]
                | ["integer", "infeasible", ..]
                | ["solution" | "model", "status", "infeasible"]
                | ["status", "integer", "empty"] => return Ok(Some(Self::Unsatisfiable)),
                _ => values.take_assignment(&words, number)?,
            }
        }
        Ok(values.listed.then(|| values.into_answer()))
    }
}

/// The rest of a line whose first word is `tag`.
fn after_tag(line: &str, tag: char) -> Option<&str> {
    line.strip_prefix(tag).filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

/// The verdict that a line states, without its values.
pub(super) fn verdict_of(line: &str) -> Option<Answer> {
    let words = after_tag(line, 's').unwrap_or(line).trim_start();
    let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(words));
    if is(&["SAT", "SATISFIABLE", "OPTIMUM FOUND"]) {
        Some(Answer::Satisfiable(Vec::new()))
    } else if is(&["UNSAT", "UNSATISFIABLE"]) {
        Some(Answer::Unsatisfiable)
    } else {
        is(&["UNKNOWN", "INDET", "INDETERMINATE"]).then_some(Answer::Unknown)
    }
}

/// The values read so far.
struct Values<'a> {
    name: &'a str,
    values: Vec<Option<bool>>,
    /// Whether the text has a list of values, even an empty one.
    listed: bool,
}

impl<'a> Values<'a> {
    fn new(name: &'a str) -> Self {
        Self { name, values: Vec::new(), listed: false }
    }

    /// Takes `3 -4 0`, or `x3 -x4` from a pseudo-Boolean solver.
    fn take_literals(&mut self, words: &str, line: u64) -> Result<()> {
        for word in words.split_whitespace() {
            self.listed = true;
            let unsigned = word.strip_prefix(['-', '~']);
            let digits = unsigned.unwrap_or(word);
            match digits.strip_prefix('x').unwrap_or(digits).parse() {
                Ok(0) if word == "0" => {}
                Ok(number @ 1..) => self.set(number, unsigned.is_none(), line)?,
                _ => return Err(Error::malformed(self.name, line, quoted(word), "a literal")),
            }
        }
        Ok(())
    }

    /// Takes the first number after the variable, or the one after `value` in CPLEX's XML.
    fn take_assignment(&mut self, words: &[&str], line: u64) -> Result<()> {
        let variable = |(position, word): (usize, &&str)| {
            let number = word.strip_prefix('x')?.parse().ok().filter(|&number: &u64| number > 0)?;
            Some((number, &words[position + 1..]))
        };
        let Some((number, rest)) = words.iter().enumerate().find_map(variable) else {
            return Ok(());
        };
        let start = rest.iter().position(|&word| word == "value").unwrap_or(0);
        let value = rest[start..].iter().find_map(|word| word.parse::<f64>().ok());
        self.listed = true;
        match value {
            Some(value) if value.abs() < TOLERANCE => self.set(number, false, line),
            Some(value) if (value - 1.0).abs() < TOLERANCE => self.set(number, true, line),
            _ => {
                let expected = format!("the value 0 or 1 after x{number}");
                Err(Error::malformed(self.name, line, quoted(&words.join(" ")), expected))
            }
        }
    }

    fn set(&mut self, number: u64, value: bool, line: u64) -> Result<()> {
        if number > MAX_VARIABLES {
            let what = format!("{}:{line}: variable", self.name);
            return Error::check_limit(&what, number, MAX_VARIABLES);
        }
        let variable = number as usize - 1;
        if self.values.len() <= variable {
            self.values.resize(variable + 1, None);
        }
        if self.values[variable].replace(value) == Some(!value) {
            let literal = Literal::new(variable, value);
            let found = format!("both {} and {literal}", !literal);
            return Err(Error::malformed(self.name, line, found, "one value for each variable"));
        }
        Ok(())
    }

    fn into_answer(self) -> Answer {
        Answer::Satisfiable(self.values.into_iter().map(|value| value == Some(true)).collect())
    }
}
