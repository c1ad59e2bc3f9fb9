//! The `--proof` options of `sat` and `solve`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::common::say;
use crate::encode::{self, Cnf, Encoding, Literal};
use crate::os::StagedFile;
use crate::solve::general::{ProofFormat, Refutation, refute};
use crate::solve::{Goal, Status, solver};
use crate::{Budget, Error, Puzzle, Result};

/// Past this many colours the plain encoding, which is the easiest to audit, is too large.
const MOST_COLOURS_UNSIMPLIFIED: usize = 16;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Drat,
    Lrat,
}

#[derive(clap::Args)]
pub(crate) struct ProofArgs {
    /// Write a proof that there is no solution, or no second one, for another program to check
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// The proof's format [default: lrat if FILE ends in .lrat, or else drat]
    #[arg(long, value_name = "FORMAT", requires = "proof")]
    proof_format: Option<Format>,
    /// Where to write the formula that the proof refutes [default: FILE.cnf]
    #[arg(long, value_name = "CNF", requires = "proof")]
    proof_cnf: Option<PathBuf>,
}

impl ProofArgs {
    pub(crate) fn is_requested(&self) -> bool {
        self.proof.is_some()
    }

    /// Writes the proof and its formula, if they were asked for. Where there is no proof to write
    /// the error is [`Error::Rejected`].
    pub(crate) fn write_for_puzzle(&self, puzzle: &Puzzle, budget: &Budget) -> Result<()> {
        let Some(path) = &self.proof else { return Ok(()) };
        let unwritten = |why| Error::Rejected(format!("no proof was written: {why}"));
        let outcome = solver("auto")?.solve(puzzle, Goal::UNIQUENESS, budget)?;
        match outcome.status() {
            Status::None | Status::Unique => {}
            Status::Multiple => return Err(unwritten("the puzzle has a second solution")),
            _ => return Err(unwritten("the budget ran out")),
        }
        let simplify = puzzle.structure().colour_count() > MOST_COLOURS_UNSIMPLIFIED;
        let mut cnf = encode::cnf(puzzle, Encoding::default().simplified(simplify))?;
        let mut claim = "no solution";
        if let Some(solution) = outcome.solutions.first() {
            cnf.add_comment("the last clause forbids the one solution");
            cnf.add_clause(encode::other_than(puzzle, solution));
            claim = "no second solution";
        }
        match self.write(path, &cnf, claim, budget)? {
            Refutation::Proved => Ok(()),
            Refutation::Satisfiable(_) => Err(unwritten("the two solvers disagree")),
            Refutation::OutOfBudget => Err(unwritten("the budget ran out")),
        }
    }

    /// If a proof was asked for, decides the formula, and writes one if it has at most one model.
    pub(super) fn write_for_formula(
        &self,
        cnf: &Cnf,
        budget: &Budget,
    ) -> Result<Option<Refutation>> {
        let Some(path) = &self.proof else { return Ok(None) };
        let answer = self.write(path, cnf, "no model", budget)?;
        let mut last = answer.clone();
        if let Refutation::Satisfiable(model) = &answer {
            let mut others = cnf.clone();
            others.add_comment("the last clause forbids the one model");
            others.add_clause((0..).zip(model).map(|(index, &value)| Literal::new(index, !value)));
            last = self.write(path, &others, "no second model", budget)?;
        }
        match last {
            Refutation::Proved => {}
            Refutation::Satisfiable(_) => say("no proof was written: there is a second model"),
            Refutation::OutOfBudget => say("no proof was written: the budget ran out"),
        }
        Ok(Some(answer))
    }

    fn format(&self) -> ProofFormat {
        let extension = self.proof.as_deref().and_then(Path::extension);
        match self.proof_format {
            Some(Format::Lrat) => ProofFormat::Lrat,
            None if extension.is_some_and(|e| e.eq_ignore_ascii_case("lrat")) => ProofFormat::Lrat,
            Some(Format::Drat) | None => ProofFormat::Drat,
        }
    }

    /// The files appear only if the formula is refuted.
    fn write(&self, path: &Path, cnf: &Cnf, claim: &str, budget: &Budget) -> Result<Refutation> {
        let cnf_path = self.proof_cnf.clone().unwrap_or_else(|| path.with_added_extension("cnf"));
        if cnf_path == path {
            return Err(Error::invalid("--proof and --proof-cnf name the same file"));
        }
        let mut proof = StagedFile::create(path)?;
        let result = refute(cnf, self.format(), budget, &mut proof)?;
        if result == Refutation::Proved {
            let mut formula = StagedFile::create(&cnf_path)?;
            let written = cnf.write(&mut formula).and_then(|()| formula.flush());
            written.map_err(Error::io(cnf_path.display()))?;
            proof.commit()?;
            formula.commit()?;
            say(format_args!("{claim}: {} refutes {}", path.display(), cnf_path.display()));
        }
        Ok(result)
    }
}
