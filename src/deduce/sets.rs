//! The named sets of rules.

/// A name for several rules.
pub(super) struct NamedSet {
    pub(super) name: &'static str,
    /// Rules and other sets, easiest first.
    pub(super) members: &'static [&'static str],
}

const fn set(name: &'static str, members: &'static [&'static str]) -> NamedSet {
    NamedSet { name, members }
}

/// The forcing chains, which are by far the slowest rules.
pub(super) const FORCING: &[&str] = &[
    "nishio",
    "multiple-chain",
    "dynamic-chain",
    "dynamic-plus-chain",
    "nested-chain",
    "nested-multiple-chain",
    "nested-dynamic-chain",
    "nested-dynamic-plus-chain",
];

pub(super) const SETS: &[NamedSet] = &[
    set("singles", &["full-house", "hidden-single", "naked-single"]),
    set("locked-candidates", &["pointing", "claiming"]),
    set(
        "subsets",
        &[
            "naked-pair",
            "hidden-pair",
            "naked-triple",
            "hidden-triple",
            "naked-quad",
            "hidden-quad",
        ],
    ),
    set("basics", &["singles", "locked-candidates", "subsets"]),
    set("one-block", &["singles", "hall-set"]),
    set("two-block-shared", &["one-block", "block-pair-shared"]),
    // Locked candidates are two-block eliminations that are quick to find and easy to read.
    set("two-block", &["singles", "locked-candidates", "hall-set", "block-pair"]),
    set("fish", &["x-wing", "swordfish", "jellyfish"]),
    set(
        "finned-fish",
        &[
            "finned-x-wing",
            "sashimi-x-wing",
            "finned-swordfish",
            "sashimi-swordfish",
            "finned-jellyfish",
            "sashimi-jellyfish",
        ],
    ),
    set(
        "unique-rectangles",
        &[
            "unique-loop",
            "unique-rectangle-5",
            "unique-rectangle-6",
            "hidden-rectangle",
            "incomplete-rectangle",
        ],
    ),
    // The techniques that the article on Everest names.
    set(
        "patterns",
        &["basics", "fish", "xy-wing", "unique-rectangles", "two-string-kite", "w-wing"],
    ),
    set(
        "more-patterns",
        &["patterns", "skyscraper", "xyz-wing", "bug", "finned-fish", "extended-rectangle"],
    ),
    set(
        "chains",
        &[
            "more-patterns",
            "x-chain",
            "xy-chain",
            "aic",
            "grouped-aic",
            "aligned-exclusion",
            "als-aic",
        ],
    ),
    set("forcing", FORCING),
    // Two-block elimination is last because it matters only on other shapes.
    set("all", &["chains", "forcing", "two-block"]),
];
