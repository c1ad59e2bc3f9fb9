//! Everything that is measured on one instance.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::formulas::reference_model;
use crate::deduce::{Ending, RuleSet, matching};
use crate::encode::Cnf;
use crate::reduction::{Answer, Instance, Method, Reduction, Variant};
use crate::{Budget, Puzzle, Result};

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MaxNodes {
    sat: u64,
    cover: u64,
    matching: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Part {
    Exhaustive,
    Small,
    Sweep,
    Growth,
}

/// Answers are `true` for yes, and empty where a method gave up or was not run.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub(super) part: Part,
    pub(super) variables: usize,
    pub(super) clauses: usize,
    pub(super) literals: usize,
    pub(super) solvable_variant: bool,
    pub(super) colours: usize,
    pub(super) elements: usize,
    pub(super) satisfiable: bool,
    sat: Option<bool>,
    cover: Option<bool>,
    matching: Option<bool>,
    /// Whether each colouring gave a model of the formula, and the reference model a colouring.
    maps_hold: bool,
    /// The answer, if one-block elimination alone gives it.
    pub(super) one_block: Option<bool>,
    sat_nodes: u64,
    cover_nodes: u64,
    matching_nodes: u64,
    sat_seconds: f64,
    cover_seconds: f64,
    matching_seconds: f64,
    /// One-block elimination on the first block, once.
    pub(super) one_block_seconds: Option<f64>,
}

/// What one method did.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) answer: Option<bool>,
    pub(super) nodes: u64,
    pub(super) seconds: f64,
}

/// The names of [`Row::runs`].
pub(super) const METHODS: [&str; 3] = ["SAT", "exact cover", "matchings"];

impl Row {
    pub(super) fn runs(&self) -> [Run; 3] {
        [
            (self.sat, self.sat_nodes, self.sat_seconds),
            (self.cover, self.cover_nodes, self.cover_seconds),
            (self.matching, self.matching_nodes, self.matching_seconds),
        ]
        .map(|(answer, nodes, seconds)| Run { answer, nodes, seconds })
    }

    /// Whether every answer is the formula's and the maps hold; `None` if nothing answered.
    pub(super) fn agrees(&self) -> Option<bool> {
        let answers = [self.sat, self.cover, self.matching, self.one_block];
        let wrong = !self.maps_hold || answers.contains(&Some(!self.satisfiable));
        (wrong || answers.contains(&Some(self.satisfiable))).then_some(!wrong)
    }
}

pub(super) fn both_variants(part: Part, formula: &Cnf, limits: MaxNodes) -> Result<[Row; 2]> {
    let model = reference_model(formula)?;
    let row = |variant| measure(part, formula, model.as_deref(), variant, limits);
    Ok([row(Variant::Plain)?, row(Variant::Solvable)?])
}

fn measure(
    part: Part,
    formula: &Cnf,
    model: Option<&[bool]>,
    variant: Variant,
    limits: MaxNodes,
) -> Result<Row> {
    let reduction = Reduction::new(formula, variant)?;
    let instance = reduction.instance();
    let mut maps_hold = model.is_none_or(|model| reduction.colouring_of(model).is_ok());
    let mut run = |method, nodes| -> Result<Run> {
        let start = Instant::now();
        let decision = instance.decide(method, &Budget::UNLIMITED.with_nodes(nodes))?;
        let seconds = start.elapsed().as_secs_f64();
        if let Answer::Yes(colouring) = &decision.answer {
            maps_hold &= reduction.assignment_of(colouring).is_ok();
        }
        let answer = (decision.answer != Answer::Unknown).then_some(decision.answer != Answer::No);
        Ok(Run { answer, nodes: decision.nodes, seconds })
    };
    let sat = run(Method::Sat, limits.sat)?;
    let cover = run(Method::Cover, limits.cover)?;
    let matching = run(Method::Matching, limits.matching)?;
    let asked = (variant == Variant::Plain).then(|| instance.to_puzzle()).transpose()?;
    Ok(Row {
        part,
        variables: formula.variable_count(),
        clauses: formula.clause_count(),
        literals: formula.literal_count(),
        solvable_variant: variant == Variant::Solvable,
        colours: instance.colour_count(),
        elements: instance.elements().len(),
        satisfiable: model.is_some(),
        sat: sat.answer,
        cover: cover.answer,
        matching: matching.answer,
        maps_hold,
        one_block: asked
            .as_ref()
            .map(|puzzle| by_one_block(instance, puzzle))
            .transpose()?
            .flatten(),
        sat_nodes: sat.nodes,
        cover_nodes: cover.nodes,
        matching_nodes: matching.nodes,
        sat_seconds: sat.seconds,
        cover_seconds: cover.seconds,
        matching_seconds: matching.seconds,
        one_block_seconds: asked.as_ref().and_then(|puzzle| time_one_block(instance, puzzle)),
    })
}

/// No on a contradiction. Yes if every shared element is left one colour: the blocks are then
/// independent, and each has a perfect matching.
fn by_one_block(instance: &Instance, puzzle: &Puzzle) -> Result<Option<bool>> {
    let closure = RuleSet::named("hall-set")?.close(puzzle, &Budget::UNLIMITED)?;
    if matches!(closure.ending, Ending::Contradiction(_)) {
        return Ok(Some(false));
    }
    let mut elements = puzzle.structure().elements().zip(instance.sides());
    let settled =
        |(element, sides)| sides != [true; 2] || closure.remaining.given(element).is_some();
    Ok(elements.all(settled).then_some(true))
}

fn time_one_block(instance: &Instance, puzzle: &Puzzle) -> Option<f64> {
    let structure = puzzle.structure();
    let members = structure.members(structure.blocks().next()?).iter();
    let mut sets: Vec<u64> =
        members.flat_map(|&element| puzzle.words_of(element)).copied().collect();
    let (stride, start) = (instance.colour_count().div_ceil(64), Instant::now());
    matching::prune(&mut sets, stride, &mut Budget::UNLIMITED.start()).ok()?;
    Some(start.elapsed().as_secs_f64())
}
