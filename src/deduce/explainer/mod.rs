//! The techniques of Sudoku Explainer 1.2.1, with its order and scores.

mod aligned;
mod bug;
mod chains;
mod direct;
pub(crate) mod grid;
mod guardians;
#[cfg(test)]
mod tests;
mod unique_loop;
mod wings;

use self::aligned::AlignedExclusion;
use self::bug::Bug;
use self::chains::{Alternating, Links};
pub(crate) use self::chains::{Level, Method, Wide};
use self::direct::{DirectHidden, DirectLocked};
use self::unique_loop::UniqueLoop;
use self::wings::Wing;
use super::basic::fish::BasicFish;
use super::basic::locked::Locked;
use super::basic::singles::{FullHouse, HiddenSingle, NakedSingle};
use super::basic::subsets::Subsets;
use super::{Rule, RuleEntry};

const FORCING_CHAIN: Alternating = Alternating(&[Links::X, Links::Y, Links::Both]);

const fn entry(name: &'static str, rule: &'static dyn Rule) -> RuleEntry {
    RuleEntry { name, rule }
}

const fn dynamic(wide: Wide) -> Method {
    Method { level: Level::Dynamic, wide }
}

pub(crate) const ENTRIES: &[RuleEntry] = &[
    entry("direct-pointing", &DirectLocked(Locked::Pointing)),
    entry("direct-claiming", &DirectLocked(Locked::Claiming)),
    entry("direct-hidden-pair", &DirectHidden(2)),
    entry("direct-hidden-triple", &DirectHidden(3)),
    entry("xy-wing", &Wing::Xy),
    entry("xyz-wing", &Wing::Xyz),
    entry("unique-loop", &UniqueLoop),
    entry("bug", &Bug),
    entry("aligned-exclusion", &AlignedExclusion(2)),
    entry("x-cycle", &Alternating(&[Links::X])),
    entry("y-cycle", &Alternating(&[Links::Y])),
    entry("forcing-chain", &FORCING_CHAIN),
    entry("aligned-triple-exclusion", &AlignedExclusion(3)),
    entry("nishio", &Method::plain(Level::Nishio)),
    entry("multiple-chain", &Method::plain(Level::Multiple)),
    entry("dynamic-chain", &Method::plain(Level::Dynamic)),
    entry("crowded-cells-chain", &dynamic(Wide { cells: true, ..Wide::NONE })),
    entry("crowded-lines-chain", &dynamic(Wide { lines: true, ..Wide::NONE })),
    entry("deadly-pattern-chain", &dynamic(Wide { deadly: true, ..Wide::NONE })),
    entry("wide-chain", &dynamic(Wide::ALL)),
    entry("dynamic-plus-chain", &Method::plain(Level::Plus)),
    entry("nested-chain", &Method::plain(Level::NestedPaths)),
    entry("nested-multiple-chain", &Method::plain(Level::NestedMultiple)),
    entry("nested-dynamic-chain", &Method::plain(Level::NestedDynamic)),
    entry("nested-dynamic-plus-chain", &Method::plain(Level::NestedPlus)),
];

/// Sudoku Explainer's rules before the dynamic chains, in its order, each with its lowest score.
pub(crate) const BEFORE_DYNAMIC: &[(u16, &dyn Rule)] = &[
    (10, &FullHouse),
    (12, &HiddenSingle),
    (17, &DirectLocked(Locked::Pointing)),
    (19, &DirectLocked(Locked::Claiming)),
    (20, &DirectHidden(2)),
    (23, &NakedSingle),
    (25, &DirectHidden(3)),
    (26, &Locked::Pointing),
    (28, &Locked::Claiming),
    (30, &Subsets::Naked(2)),
    (32, &BasicFish(2)),
    (34, &Subsets::Hidden(2)),
    (36, &Subsets::Naked(3)),
    (38, &BasicFish(3)),
    (40, &Subsets::Hidden(3)),
    (42, &Wing::Xy),
    (44, &Wing::Xyz),
    (45, &UniqueLoop),
    (50, &Subsets::Naked(4)),
    (52, &BasicFish(4)),
    (54, &Subsets::Hidden(4)),
    (56, &Bug),
    (62, &AlignedExclusion(2)),
    (65, &FORCING_CHAIN),
    (75, &AlignedExclusion(3)),
    (75, &Method::plain(Level::Nishio)),
    (80, &Method::plain(Level::Multiple)),
];

/// The levels that follow, in order.
pub(crate) const DYNAMIC_LEVELS: [Level; 6] = [
    Level::Dynamic,
    Level::Plus,
    Level::NestedPaths,
    Level::NestedMultiple,
    Level::NestedDynamic,
    Level::NestedPlus,
];
