//! Named patterns of the 9×9 Sudoku that Sudoku Explainer does not have.

mod deadly;
mod extended_rectangle;
mod finned_fish;
mod rectangle;
mod turbot;
mod w_wing;

use self::extended_rectangle::ExtendedRectangle;
use self::finned_fish::FinnedFish;
use self::rectangle::Rectangle;
use self::turbot::Turbot;
use self::w_wing::WWing;
use super::RuleEntry;

pub(super) const ENTRIES: &[RuleEntry] = &[
    RuleEntry { name: "skyscraper", rule: &Turbot::Skyscraper },
    RuleEntry { name: "two-string-kite", rule: &Turbot::Kite },
    RuleEntry { name: "w-wing", rule: &WWing },
    RuleEntry { name: "finned-x-wing", rule: &FinnedFish { size: 2, sashimi: false } },
    RuleEntry { name: "sashimi-x-wing", rule: &FinnedFish { size: 2, sashimi: true } },
    RuleEntry { name: "finned-swordfish", rule: &FinnedFish { size: 3, sashimi: false } },
    RuleEntry { name: "sashimi-swordfish", rule: &FinnedFish { size: 3, sashimi: true } },
    RuleEntry { name: "finned-jellyfish", rule: &FinnedFish { size: 4, sashimi: false } },
    RuleEntry { name: "sashimi-jellyfish", rule: &FinnedFish { size: 4, sashimi: true } },
    RuleEntry { name: "unique-rectangle-5", rule: &Rectangle::Type5 },
    RuleEntry { name: "unique-rectangle-6", rule: &Rectangle::Type6 },
    RuleEntry { name: "hidden-rectangle", rule: &Rectangle::Hidden },
    RuleEntry { name: "incomplete-rectangle", rule: &Rectangle::Incomplete },
    RuleEntry { name: "extended-rectangle", rule: &ExtendedRectangle },
];
