//! A proof as a list of what each step must remove, and the changes that make it cheaper.

use std::collections::HashMap;

use super::{cost, total_cost};
use crate::Puzzle;
use crate::budget::{Meter, OutOfBudget};
use crate::counting::linear::lightest::Goal;
use crate::counting::trail::Trail;
use crate::counting::{Argument, Basis};
use crate::model::Candidate;

/// Where a proof has to end.
pub(super) enum End {
    At(Puzzle),
    Refuted,
}

impl End {
    /// The live candidates that the end does not have.
    pub(super) fn surplus(&self, live: &Puzzle) -> Vec<Candidate> {
        let kept = |one| matches!(self, Self::At(end) if end.allows(one));
        live.candidates().filter(|&one| !kept(one)).collect()
    }
}

/// What one step must remove.
#[derive(Clone)]
pub(super) struct Aim {
    targets: Vec<Candidate>,
    /// A step that did so in some position, and is used again wherever it still holds.
    known: Option<Argument>,
}

impl Aim {
    pub(super) fn strong(targets: Vec<Candidate>, step: Argument) -> Self {
        Self { targets, known: Some(step) }
    }

    pub(super) fn tight(targets: Vec<Candidate>) -> Self {
        Self { targets, known: None }
    }

    /// An aim for each strong step and each MSLS, and one for each run of other tight steps.
    pub(super) fn of_steps(steps: &[Argument]) -> Vec<Self> {
        let plain = |step: &Argument| {
            step.weights.total() == 0 && !matches!(step.basis, Basis::Crossing(_))
        };
        let aim = |run: &[Argument]| Self {
            targets: run.iter().flat_map(|step| step.eliminates.iter().copied()).collect(),
            known: (run.len() == 1).then(|| run[0].clone()),
        };
        steps.chunk_by(|a, b| plain(a) && plain(b)).map(aim).collect()
    }

    /// An MSLS stays as it is, because people can follow it.
    fn is_kept(&self) -> bool {
        self.known.as_ref().is_some_and(|step| matches!(step.basis, Basis::Crossing(_)))
    }
}

/// Turns plans into steps.
pub(super) struct Planner {
    start: Puzzle,
    end: End,
    stop_at: u64,
    /// The lightest step for the live candidates and the targets, since plans share most of them.
    found: HashMap<(Vec<Candidate>, Vec<Candidate>), Option<Argument>>,
}

impl Planner {
    pub(super) fn new(start: Puzzle, end: End, stop_at: u64) -> Self {
        Self { start, end, stop_at, found: HashMap::new() }
    }

    /// The steps of the cheapest plan that dropping and merging aims leads to.
    pub(super) fn polish(
        &mut self,
        mut plan: Vec<Aim>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Argument>>, OutOfBudget> {
        let Some(mut best) = self.realise(&plan, f64::INFINITY, meter)? else { return Ok(None) };
        loop {
            let mut improved = None;
            for changed in changes(&plan) {
                if let Some(steps) = self.realise(&changed, total_cost(&best), meter)? {
                    (best, improved) = (steps, Some(changed));
                }
            }
            match improved {
                Some(changed) => plan = changed,
                None => return Ok(Some(best)),
            }
        }
    }

    /// A step for each aim and a last one for all that is left, if they cost less than `bound`.
    fn realise(
        &mut self,
        plan: &[Aim],
        bound: f64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Argument>>, OutOfBudget> {
        let (mut trail, mut spent) = (Trail::at(self.start.clone()), 0.0);
        for aim in plan.iter().map(Some).chain([None]) {
            let targets = aim.map_or_else(
                || self.end.surplus(&trail.live),
                |aim| trail.still_live(&aim.targets),
            );
            if targets.is_empty() || trail.is_refuted() {
                continue;
            }
            let step = match aim.and_then(|aim| reused(aim, &targets, &trail.live)) {
                Some(step) => Some(step),
                None => self.lightest(&trail.live, targets, aim.is_none(), meter)?,
            };
            spent += step.as_ref().map_or(f64::INFINITY, cost);
            let Some(step) = step.filter(|_| spent < bound) else { return Ok(None) };
            trail.push(step);
        }
        Ok(Some(trail.arguments))
    }

    fn lightest(
        &mut self,
        live: &Puzzle,
        targets: Vec<Candidate>,
        last: bool,
        meter: &mut Meter,
    ) -> Result<Option<Argument>, OutOfBudget> {
        let key = (live.candidates().collect(), targets);
        if !self.found.contains_key(&key) && meter.spent() < self.stop_at {
            let mut trial = Trail::at(live.clone());
            let tight = crate::counting::survey::tight_eliminations(live, meter)?;
            let goal = match (&self.end, &tight) {
                (End::Refuted, None) if last => Some(Goal::Refutation),
                (_, Some(all))
                    if all.len() == key.1.len() && key.1.iter().all(|one| all.contains(one)) =>
                {
                    Some(Goal::AllOf(all))
                }
                // Two values that are 1 together, or a whole cell, cannot go in one strong step.
                _ if last => None,
                _ => Some(Goal::Strong(&key.1)),
            };
            goal.map(|goal| trial.take_lightest(goal, meter)).transpose()?;
            self.found.insert(key.clone(), trial.arguments.pop());
        }
        Ok(self.found.get(&key).cloned().flatten())
    }
}

fn reused(aim: &Aim, targets: &[Candidate], live: &Puzzle) -> Option<Argument> {
    let known = aim.known.as_ref()?;
    let basis = if aim.is_kept() { known.basis.clone() } else { Basis::Weights };
    let step = Argument::new(known.weights.clone(), basis, live)?;
    targets.iter().all(|target| step.eliminates.contains(target)).then_some(step)
}

/// The plan without one aim, or with two strong or neighbouring aims as one.
fn changes(plan: &[Aim]) -> Vec<Vec<Aim>> {
    let mut changes = Vec::new();
    for at in (0..plan.len()).filter(|&at| !plan[at].is_kept()) {
        let mut dropped = plan.to_vec();
        let aim = dropped.remove(at);
        for next in (at..dropped.len().min(at + 2)).take_while(|&next| !dropped[next].is_kept()) {
            let mut merged = dropped.clone();
            let other = merged.remove(next);
            merged.insert(at, Aim::tight([&aim.targets[..], &other.targets].concat()));
            changes.push(merged);
        }
        changes.push(dropped);
    }
    changes
}
