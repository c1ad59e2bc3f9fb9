//! When to restart, and when to forget clauses.

/// The conflicts between two restarts are this times a term of Luby's sequence.
const RESTART_UNIT: u64 = 100;
/// The fewest conflicts between two reductions. The gap grows with the root of the conflicts.
const REDUCTION_GAP: u64 = 300;

pub(super) struct Schedule {
    conflicts: u64,
    next_restart: u64,
    /// Knuth's reluctant doubling, whose second number runs through Luby's sequence.
    luby: (u64, u64),
    next_reduction: u64,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self {
            conflicts: 0,
            next_restart: RESTART_UNIT,
            luby: (1, 1),
            next_reduction: REDUCTION_GAP,
        }
    }

    pub(super) fn note_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Whether to restart now. If so, the next restart is planned.
    pub(super) fn restart_is_due(&mut self) -> bool {
        let due = self.conflicts >= self.next_restart;
        if due {
            let (run, size) = self.luby;
            self.luby =
                if run & run.wrapping_neg() == size { (run + 1, 1) } else { (run, 2 * size) };
            self.next_restart = self.conflicts + RESTART_UNIT * self.luby.1;
        }
        due
    }

    /// Whether to forget clauses now. If so, the next time is planned.
    pub(super) fn reduction_is_due(&mut self) -> bool {
        let due = self.conflicts >= self.next_reduction;
        if due {
            self.next_reduction = self.conflicts + REDUCTION_GAP + 10 * self.conflicts.isqrt();
        }
        due
    }
}
