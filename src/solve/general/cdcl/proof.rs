//! The learnt and forgotten clauses as a DRAT proof in text.

use std::io::{self, Write};

use crate::encode::Literal;

pub(super) struct Drat<'a> {
    out: &'a mut dyn Write,
    /// The formula's variable for each of the solver's.
    originals: &'a [u32],
    written: io::Result<()>,
}

impl<'a> Drat<'a> {
    pub(super) fn new(out: &'a mut dyn Write, originals: &'a [u32]) -> Self {
        Self { out, originals, written: Ok(()) }
    }

    pub(super) fn add(&mut self, clause: impl Iterator<Item = Literal>) {
        self.line("", clause);
    }

    pub(super) fn delete(&mut self, clause: impl Iterator<Item = Literal>) {
        self.line("d ", clause);
    }

    fn line(&mut self, prefix: &str, mut clause: impl Iterator<Item = Literal>) {
        let original = |literal: Literal| {
            Literal::new(self.originals[literal.variable()] as usize, literal.is_positive())
        };
        if self.written.is_ok() {
            self.written = write!(self.out, "{prefix}")
                .and_then(|()| clause.try_for_each(|l| write!(self.out, "{} ", original(l))))
                .and_then(|()| writeln!(self.out, "0"));
        }
    }

    /// The first failure to write, if there was one.
    pub(super) fn finish(self) -> io::Result<()> {
        self.written
    }
}
