//! The DIMACS text of a formula.

use std::io::{self, Read, Write};

use super::formula::{MAX_CLAUSES, MAX_VARIABLES};
use super::{Cnf, Literal, MAX_TEXT_BYTES, numbered_lines};
use crate::error::quoted;
use crate::{Error, Result, os};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

impl Cnf {
    /// Reads DIMACS in UTF-8 or UTF-16 from `source`, which messages call `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        Self::parse(&os::read_to_string(source, name, MAX_TEXT_BYTES)?, name)
    }

    /// Reads DIMACS, with or without SATLIB's trailer. The header's counts must be right.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let mut lines =
            numbered_lines(text).filter(|(_, line)| !line.is_empty() && !line.starts_with('c'));
        let (number, header) =
            lines.next().ok_or_else(|| Error::malformed(name, 1, "no formula", HEADER))?;
        let mut parser = Parser::new(header, name, number)?;
        for (number, line) in lines.by_ref().take_while(|(_, line)| *line != "%") {
            parser.line = number;
            line.split_whitespace().try_for_each(|word| parser.take(word))?;
        }
        if let Some((number, line)) = lines.find(|(_, line)| *line != "0") {
            return Err(Error::malformed(name, number, quoted(line), "only `0` after `%`"));
        }
        parser.finish()
    }

    /// Writes DIMACS.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        for comment in &self.comments {
            writeln!(out, "c {comment}")?;
        }
        writeln!(out, "p cnf {} {}", self.variable_count(), self.clause_count())?;
        let mut line = Vec::new();
        for clause in self.clauses() {
            line.clear();
            clause.iter().try_for_each(|literal| write!(line, "{literal} "))?;
            line.extend(b"0\n");
            out.write_all(&line)?;
        }
        Ok(())
    }
}

struct Parser<'a> {
    name: &'a str,
    line: u64,
    promised_clauses: u64,
    cnf: Cnf,
    open_clause: Vec<Literal>,
}

impl<'a> Parser<'a> {
    fn new(header: &str, name: &'a str, line: u64) -> Result<Self> {
        let words: Vec<&str> = header.split_whitespace().take(5).collect();
        let counts = match words[..] {
            ["p" | "P", kind, variables, clauses] if kind.eq_ignore_ascii_case("cnf") => {
                variables.parse().ok().zip(clauses.parse().ok())
            }
            _ => None,
        };
        let (variables, promised_clauses) =
            counts.ok_or_else(|| Error::malformed(name, line, quoted(header), HEADER))?;
        Error::check_limit(&format!("{name}:{line}: variables"), variables, MAX_VARIABLES)?;
        Error::check_limit(&format!("{name}:{line}: clauses"), promised_clauses, MAX_CLAUSES)?;
        let cnf = Cnf::new(variables as usize);
        Ok(Self { name, line, promised_clauses, cnf, open_clause: Vec::new() })
    }

    fn take(&mut self, word: &str) -> Result<()> {
        let variables = self.cnf.variable_count();
        let number = word.parse::<i64>().ok().filter(|n| n.unsigned_abs() <= variables as u64);
        let Some(number) = number else {
            let expected = format!("0 or a literal whose variable is at most {variables}");
            return Err(Error::malformed(self.name, self.line, quoted(word), expected));
        };
        if self.cnf.clause_count() as u64 == self.promised_clauses {
            return Err(self.wrong_count("one more clause".to_owned()));
        }
        match Literal::from_dimacs(number) {
            Some(literal) => self.open_clause.push(literal),
            None => self.cnf.add_clause(self.open_clause.drain(..)),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Cnf> {
        // The format lets the last clause go without its 0.
        if !self.open_clause.is_empty() {
            self.cnf.add_clause(self.open_clause.drain(..));
        }
        let found = self.cnf.clause_count();
        if (found as u64) < self.promised_clauses {
            return Err(self.wrong_count(format!("the end after clause {found}")));
        }
        Ok(self.cnf)
    }

    fn wrong_count(&self, found: String) -> Error {
        let expected = format!("as many clauses as the header says, {}", self.promised_clauses);
        Error::malformed(self.name, self.line, found, expected)
    }
}
