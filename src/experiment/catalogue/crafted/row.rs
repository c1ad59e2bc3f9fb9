//! Crafting one puzzle, and measuring it.

use serde::{Deserialize, Serialize};

use crate::deduce::RuleSet;
use crate::generate::{Contrast, Contrasted, Generator, Kind, Need, Recipe};
use crate::model::Symmetry;
use crate::rng::Stream;
use crate::solve::{Solver, SolverOptions, solver_with};
use crate::{Budget, Puzzle, Result, counting, data};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    /// Made to need a technique.
    #[default]
    Technique,
    /// Made to split two solvers.
    Crafted,
    /// Such a puzzle under a random symmetry.
    Shuffled,
    /// A random minimal puzzle.
    Random,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) part: Part,
    /// The technique, or the solver that should guess little.
    pub(super) favoured: String,
    /// The solver that should guess much.
    pub(super) against: Option<String>,
    /// Empty if the search gave up.
    pub(super) puzzle: Option<String>,
    /// The random puzzles that were tried.
    pub(super) tries: Option<u64>,
    /// Whether the two paths, step by step, end as the definition says.
    pub(super) confirmed: Option<bool>,
    /// The other techniques that also solve it with the easier rules, joined by spaces.
    pub(super) rivals: Option<String>,
    pub(super) easy_guesses: Option<u64>,
    pub(super) hard_guesses: Option<u64>,
    /// If false, `hard_guesses` is a lower bound.
    hard_finished: Option<bool>,
}

pub(super) struct Technique {
    name: String,
    need: Need,
    generator: Generator,
}

impl Technique {
    pub(super) fn new(name: &str, seed: u64, max_tries: u64) -> Result<Self> {
        let mut recipe = Recipe::new(Kind::Minimal);
        recipe.needs = Some(name.to_owned());
        recipe.budget = Budget::UNLIMITED.with_nodes(max_tries);
        let (need, generator) = (Need::new(name, None)?, Generator::new(&recipe, seed)?);
        Ok(Self { name: name.to_owned(), need, generator })
    }

    pub(super) fn craft(&self, index: u64, all: &[Self]) -> Result<Row> {
        let (puzzle, tries) = self.generator.puzzle_and_tries(index)?;
        let row = Row { favoured: self.name.clone(), tries: Some(tries), ..Row::default() };
        let Some(puzzle) = puzzle else { return Ok(row) };
        let solves = |rules: &RuleSet| {
            rules.explain(&puzzle, &Budget::UNLIMITED).map(|path| path.is_solved())
        };
        let stuck = !self.need.easier().map_or(Ok(false), solves)?;
        let confirmed = stuck && solves(&self.easier_with(&self.name)?)?;
        let mut rivals = Vec::new();
        for other in all.iter().filter(|other| other.name != self.name) {
            if self.easier_with(&other.name)?.close(&puzzle, &Budget::UNLIMITED)?.is_solved() {
                rivals.push(other.name.as_str());
            }
        }
        let (puzzle, rivals) = (Some(puzzle.to_string()), Some(rivals.join(" ")));
        Ok(Row { puzzle, confirmed: Some(confirmed), rivals, ..row })
    }

    fn easier_with(&self, technique: &str) -> Result<RuleSet> {
        let mut names = self.need.easier().map_or(Vec::new(), RuleSet::names);
        names.push(technique);
        counting::registry().select(&names.join(","))
    }
}

pub(super) struct Pair {
    names: [String; 2],
    solvers: [Box<dyn Solver>; 2],
}

impl Pair {
    pub(super) fn new(names: &[String; 2], options: &SolverOptions) -> Result<Self> {
        let solvers = [solver_with(&names[0], options)?, solver_with(&names[1], options)?];
        // A solver that counts no guesses is refused now, not after the other units have run.
        Contrast::new(&*solvers[0], &*solvers[1]).measure(data::puzzle("escargot")?)?;
        Ok(Self { names: names.clone(), solvers })
    }

    pub(super) fn search(
        &self,
        tries: u64,
        controls: u64,
        stream: &mut Stream,
    ) -> Result<Vec<Row>> {
        let mut contrast = Contrast::new(&*self.solvers[0], &*self.solvers[1]);
        contrast.tries = tries;
        let found = contrast.search(stream.next_u64(), 0)?;
        let mut others: Vec<(Part, Puzzle)> = Vec::new();
        if let Some(Contrasted { puzzle, .. }) = &found {
            let shuffled = |_| Symmetry::random(puzzle.structure(), stream).apply(puzzle);
            others.extend((0..controls).map(shuffled).map(|puzzle| (Part::Shuffled, puzzle)));
        }
        for puzzle in
            Generator::new(&Recipe::new(Kind::Minimal), stream.next_u64())?.puzzles(0..controls)
        {
            others.extend(puzzle?.map(|puzzle| (Part::Random, puzzle)));
        }
        let control = |(part, puzzle)| Ok(self.row(part, contrast.measure(puzzle)?));
        std::iter::once(Ok(self.row(Part::Crafted, found)))
            .chain(others.into_iter().map(control))
            .collect()
    }

    fn row(&self, part: Part, found: Option<Contrasted>) -> Row {
        Row {
            part,
            favoured: self.names[0].clone(),
            against: Some(self.names[1].clone()),
            puzzle: found.as_ref().map(|found| found.puzzle.to_string()),
            easy_guesses: found.as_ref().map(|found| found.easy_guesses),
            hard_guesses: found.as_ref().map(|found| found.hard_guesses),
            hard_finished: found.map(|found| found.hard_finished),
            ..Row::default()
        }
    }
}
