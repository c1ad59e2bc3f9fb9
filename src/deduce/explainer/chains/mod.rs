//! Sudoku Explainer's cycles and forcing chains, shortest first.

mod alternating;
mod fact;
mod forcing;
mod patterns;
mod trace;
mod wide;
mod words;

pub(crate) use self::alternating::Links;
use self::fact::Fact;
use self::forcing::{Chain, Search, Shape};
pub(crate) use self::wide::Wide;
use self::words::Narrator;
use super::grid::Grid;
use crate::deduce::{Context, Finding, Finds, Position, Rule, Scan, Step};

/// The tenths that a chain of this many facts adds to its base score.
fn length_bonus(length: u32) -> u16 {
    // The steps are at 4, 6, 8, 12, 16, 24, … facts between the two ends.
    let steps = (0..60).map(|step| (4 + 2 * (step % 2)) << (step / 2));
    steps.take_while(|&step: &u64| u64::from(length) > step + 2).count() as u16
}

fn grid_of(position: &Position) -> Option<Grid> {
    position.nine().map(|nine| Grid::new(&nine.marks, nine.open))
}

/// Cycles and chains without branches, on any of these kinds of links.
pub(crate) struct Alternating(pub(crate) &'static [Links]);

impl Rule for Alternating {
    fn find(&self, position: &Position, context: &mut Context) -> Finding {
        let Some(grid) = grid_of(position) else { return Ok(None) };
        let Some(path) = alternating::easiest(&grid, self.0, &mut context.meter)? else {
            return Ok(None);
        };
        let name = match (path.links, path.is_cycle) {
            (Links::X, true) => "X-cycle",
            (Links::X, false) => "forcing X-chain",
            (Links::Y, _) => "Y-cycle",
            (Links::Both, true) => "bidirectional cycle",
            (Links::Both, false) => "forcing chain",
        };
        let step = if path.is_cycle {
            let victims = path.cycle_victims(&grid).into_iter();
            Step::removing(name, victims.map(|victim| Fact::off(victim).in_model()).collect())
        } else {
            path.conclusion().step(name)
        };
        Ok(Some(Step { reason: context.reason(|| path.reason()), ..step.scored(path.score()) }))
    }

    fn summary(&self) -> &'static str {
        match self.0 {
            [Links::X] => "cycles and forcing chains on one digit",
            [Links::Y] => "cycles of cells with two candidates",
            _ => "cycles and forcing chains without branches",
        }
    }
}

/// What a forcing chain may infer on its way, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Hidden singles of one digit.
    Nishio,
    /// The links that the position has already.
    Multiple,
    /// Singles.
    Dynamic,
    /// Also locked candidates, pairs and X-wings.
    Plus,
    /// Also chains without branches.
    NestedPaths,
    /// Also cell and region chains.
    NestedMultiple,
    /// As `Plus`, and dynamic chains.
    NestedDynamic,
    /// As `NestedDynamic`, and dynamic plus chains.
    NestedPlus,
}

impl Level {
    pub(crate) fn base_score(self) -> u16 {
        75 + 5 * self as u16
    }

    fn nests_paths(self) -> bool {
        matches!(self, Self::NestedPaths | Self::NestedMultiple)
    }

    /// The levels of the inner forcing chains, in the order in which they are tried.
    fn nested_levels(self) -> &'static [Self] {
        match self {
            Self::NestedMultiple => &[Self::Multiple],
            Self::NestedDynamic => &[Self::Dynamic],
            Self::NestedPlus => &[Self::Dynamic, Self::Plus],
            _ => &[],
        }
    }
}

/// The forcing chains of one level, as a rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    pub(crate) level: Level,
    /// Only for `Dynamic` and above.
    pub(crate) wide: Wide,
}

impl From<Level> for Method {
    fn from(level: Level) -> Self {
        Self::plain(level)
    }
}

impl Method {
    pub(crate) const fn plain(level: Level) -> Self {
        Self { level, wide: Wide::NONE }
    }

    fn step(self, chain: &Chain) -> Step {
        let name = match (self.level, chain.shape) {
            (Level::Nishio, _) => "Nishio",
            (Level::Multiple, Shape::Cases(..81)) => "cell forcing chains",
            (Level::Multiple, _) => "region forcing chains",
            (Level::Dynamic, _) => "dynamic forcing chains",
            (Level::Plus, _) => "dynamic forcing chains plus",
            (Level::NestedPaths, _) => "nested forcing chains",
            (Level::NestedMultiple, _) => "nested multiple forcing chains",
            (Level::NestedDynamic, _) => "nested dynamic forcing chains",
            (Level::NestedPlus, _) => "nested dynamic forcing chains plus",
        };
        chain.conclusion.step(name).scored(self.level.base_score() + length_bonus(chain.length))
    }
}

impl Rule for Method {
    fn find(&self, position: &Position, context: &mut Context) -> Finding {
        let (Some(grid), mut search) = (grid_of(position), Search::default()) else {
            return Ok(None);
        };
        let best = search.best(&grid, *self, &mut context.meter)?;
        let narrator = Narrator { search: &search, grid: &grid };
        Ok(best.map(|chain| Step {
            reason: context.reason(|| narrator.reason(&chain)),
            ..self.step(&chain)
        }))
    }

    fn scan(&self, position: &Position, finds: &mut Finds) -> Scan {
        let (Some(grid), mut search) = (grid_of(position), Search::default()) else {
            return Ok(());
        };
        let chains = search.all(&grid, *self, &mut finds.context.meter)?;
        let narrator = Narrator { search: &search, grid: &grid };
        chains.iter().try_for_each(|chain| finds.offer(self.step(chain), || narrator.reason(chain)))
    }

    fn summary(&self) -> &'static str {
        match (self.level, self.wide) {
            (_, Wide::ALL) => "dynamic chains that also stop at Inkala's three contradictions",
            (_, Wide { cells: true, .. }) => {
                "dynamic chains that also stop at N cells with N−1 digits"
            }
            (_, Wide { lines: true, .. }) => {
                "dynamic chains that also stop at N lines with N−1 places"
            }
            (_, Wide { deadly: true, .. }) => "dynamic chains that also stop at a deadly rectangle",
            (Level::Nishio, _) => "an assumption leaves its digit no place in some house",
            (Level::Multiple, _) => "chains from all candidates of a cell or house agree",
            (Level::Dynamic, _) => "forcing chains that use what they have ruled out",
            (Level::Plus, _) => "dynamic chains that use locked candidates, pairs and X-wings",
            (Level::NestedPaths, _) => "dynamic chains that use chains without branches",
            (Level::NestedMultiple, _) => "dynamic chains that use cell and region chains",
            (Level::NestedDynamic, _) => "dynamic chains that use dynamic chains",
            (Level::NestedPlus, _) => "dynamic chains that use dynamic plus chains",
        }
    }

    fn assumes_uniqueness(&self) -> bool {
        self.wide.deadly
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_step() {
        let lengths = [4, 6, 7, 8, 10, 14, 18, 19, 98, 99, 386, 387];
        assert_eq!(lengths.map(length_bonus), [0, 0, 1, 1, 2, 3, 4, 5, 9, 10, 13, 14]);
    }
}
