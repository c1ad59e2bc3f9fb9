//! Checks answers against the puzzle and against each other.
//!
//! A solution proves itself. "There are no more" does not, so it needs a second solver's word.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Answer, Task};
use crate::solve::{Solver, SolverOptions, solver_with};
use crate::{Puzzle, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Right,
    Wrong(String),
    /// There is no answer, or nobody could confirm it.
    Open,
}

/// A solver that stands by to confirm what no other contestant has.
pub(crate) struct Referee {
    nine: (&'static str, Box<dyn Solver>),
    other: (&'static str, Box<dyn Solver>),
}

impl Referee {
    /// Picks solvers that are not in the contest where it can, since a solver agrees with itself.
    pub(crate) fn new(contestants: &[String], options: &SolverOptions) -> Result<Self> {
        let takes_part = |names: &[&str]| {
            contestants
                .iter()
                .any(|name| name.split(':').next().is_some_and(|stem| names.contains(&stem)))
        };
        let named = |name| solver_with(name, options).map(|solver| (name, solver));
        Ok(Self {
            nine: named(if takes_part(&["auto", "fast"]) { "cover" } else { "fast" })?,
            other: named(if takes_part(&["auto", "cdcl"]) { "varisat" } else { "auto" })?,
        })
    }

    /// A ruling for each named answer to `puzzle`.
    pub(crate) fn rule(
        &self,
        puzzle: &Puzzle,
        answers: &[(&str, &Answer)],
        task: &Task,
    ) -> Vec<Ruling> {
        let rulings = rulings(puzzle, answers, None);
        let mut settled = rulings.iter().zip(answers);
        if settled.all(|(ruling, (_, answer))| {
            *ruling == Ruling::Right || !answer.ending.is_answer() && !answer.garbled
        }) {
            return rulings;
        }
        let (name, solver) = if puzzle.structure().is_classic() { &self.nine } else { &self.other };
        let task = Task { max_nodes: None, limit: task.limit.max(2), ..*task };
        let own = Answer::new(
            solver.solve(puzzle, task.goal(), &task.budget()),
            Duration::ZERO,
            task.timeout,
        );
        self::rulings(puzzle, answers, Some((name, &own)))
    }
}

/// What is wrong with an answer's own solutions.
fn flaw(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let distinct: BTreeSet<_> = answer.solutions.iter().collect();
    let invalid = || answer.solutions.iter().find_map(|solution| puzzle.verify(solution).err());
    if answer.garbled {
        Some(answer.remark.clone())
    } else if distinct.len() < answer.solutions.len() {
        Some("it gave the same solution twice".to_owned())
    } else {
        invalid().map(|error| error.to_string())
    }
}

/// Whether `one` says that there are fewer solutions than `other` says it found.
fn undercounts(one: &Answer, other: &Answer) -> bool {
    one.exhaustive && one.count < other.count
}

fn rulings(
    puzzle: &Puzzle,
    answers: &[(&str, &Answer)],
    referee: Option<(&str, &Answer)>,
) -> Vec<Ruling> {
    let everyone: Vec<_> = answers.iter().copied().chain(referee).collect();
    let flaws: Vec<_> = everyone.iter().map(|(_, answer)| flaw(puzzle, answer)).collect();
    let sound =
        || everyone.iter().zip(&flaws).filter(|(_, flaw)| flaw.is_none()).map(|(named, _)| *named);
    let proven =
        sound().flat_map(|(_, answer)| &answer.solutions).collect::<BTreeSet<_>>().len() as u64;
    let refuted = |answer: &Answer| answer.exhaustive && answer.count < proven;
    // Where the referee has counted them all, its word settles a dispute.
    let umpire = referee.filter(|(_, own)| own.exhaustive && !refuted(own));
    let rule = |(&(name, answer), flaw): (&(&str, &Answer), &Option<String>)| {
        if let Some(flaw) = flaw {
            return Ruling::Wrong(flaw.clone());
        }
        if refuted(answer) {
            return Ruling::Wrong(format!(
                "it counted {}, but {proven} or more solutions check out",
                answer.count
            ));
        }
        let witnesses: Vec<_> = match umpire {
            Some(umpire) => vec![umpire],
            None => sound().filter(|&(other, said)| other != name && !refuted(said)).collect(),
        };
        if let Some((other, said)) = witnesses
            .iter()
            .find(|(_, said)| undercounts(answer, said) || undercounts(said, answer))
        {
            return Ruling::Wrong(format!(
                "it counted {}, but {other} counted {}",
                answer.count, said.count
            ));
        }
        let enough =
            answer.count <= proven || witnesses.iter().any(|(_, said)| said.count >= answer.count);
        let no_more = !answer.exhaustive || witnesses.iter().any(|(_, said)| said.exhaustive);
        if answer.ending.is_answer() && enough && no_more { Ruling::Right } else { Ruling::Open }
    };
    answers.iter().zip(&flaws).map(rule).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solution;
    use crate::model::Structure;
    use crate::solve::{Outcome, Stop};

    /// Rules on answers to the blank Latin square of order 2, which has two solutions.
    fn ruled(answers: &[(&[[u8; 4]], u64, Stop)]) -> Vec<Ruling> {
        let answer = |&(grids, count, stop): &(&[[u8; 4]], u64, Stop)| {
            let solutions = grids.iter().map(|grid| Solution::from_digits(grid)).collect();
            Answer::new(Ok(Outcome::new(solutions, count, stop)), Duration::ZERO, Duration::MAX)
        };
        let answers: Vec<Answer> = answers.iter().map(answer).collect();
        let named: Vec<_> = ["a", "b"].into_iter().zip(&answers).collect();
        rulings(&Puzzle::blank(Structure::latin(2).unwrap()), &named, None)
    }

    const FIRST: [u8; 4] = [1, 2, 2, 1];
    const SECOND: [u8; 4] = [2, 1, 1, 2];

    #[test]
    fn a_false_claim_of_uniqueness_is_blamed_on_its_maker() {
        let rulings =
            ruled(&[(&[FIRST], 1, Stop::Exhausted), (&[FIRST, SECOND], 2, Stop::LimitReached)]);
        assert!(matches!(rulings[..], [Ruling::Wrong(_), Ruling::Right]), "{rulings:?}");
    }

    #[test]
    fn broken_and_repeated_solutions_are_wrong() {
        let rulings = ruled(&[
            (&[[1, 1, 2, 2]], 1, Stop::LimitReached),
            (&[FIRST, FIRST], 2, Stop::LimitReached),
        ]);
        assert!(matches!(rulings[..], [Ruling::Wrong(_), Ruling::Wrong(_)]), "{rulings:?}");
    }

    #[test]
    fn no_solution_stays_open_without_a_second_word() {
        assert_eq!(
            ruled(&[(&[], 0, Stop::Exhausted), (&[], 0, Stop::OutOfBudget)]),
            [Ruling::Open, Ruling::Open]
        );
    }
}
