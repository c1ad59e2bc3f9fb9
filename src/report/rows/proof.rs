//! A counting proof as a row.

use serde_json::Value;

use crate::Budget;
use crate::certificate::Conclusion;
use crate::counting::Proof;

/// A minute or two. A hard 9×9 needs under a million nodes.
pub(crate) const DEFAULT_BUDGET: Budget = Budget::UNLIMITED.with_nodes(20_000_000);

pub(crate) const COLUMNS: [&str; 12] = [
    "puzzle",
    "solved",
    "steps",
    "eliminated",
    "status",
    "open_candidates",
    "tight_eliminations",
    "strong_eliminations",
    "open_at_end",
    "constraints",
    "largest_weight",
    "rounds",
];

pub(crate) fn row(proof: &Proof) -> [Value; COLUMNS.len()] {
    let (checked, size) = (proof.checked(), proof.size());
    let status = match checked.conclusion {
        Conclusion::Solved => "solved",
        Conclusion::Refuted => "refuted",
        _ if proof.gave_up().is_some() => "gave-up",
        Conclusion::Open => "open",
        Conclusion::NoTightStep => "no-tight-step",
        Conclusion::NoStep => "no-step",
    };
    let sizes: Vec<usize> = proof.rounds().iter().map(|round| round.eliminates.len()).collect();
    let nothing_strong = (checked.conclusion == Conclusion::NoStep).then_some(0);
    [
        proof.certificate().puzzle().to_string().into(),
        (checked.conclusion == Conclusion::Solved).into(),
        size.steps.into(),
        checked.eliminated.into(),
        status.into(),
        proof.open_after_singles().into(),
        sizes.first().copied().into(),
        sizes.get(1).copied().or(nothing_strong).into(),
        checked.live.open_candidates().into(),
        size.constraints.into(),
        size.largest_weight.into(),
        proof.rounds_in_words().into(),
    ]
}
