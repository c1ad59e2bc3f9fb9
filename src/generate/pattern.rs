//! Symmetries of the pattern of clues, and the order in which clues are taken away.

use crate::choices::named_choices;
use crate::rng::Stream;

named_choices! {
    /// A symmetry of the cells that hold clues. The digits need not follow it.
    pub enum Symmetry ("symmetry") {
        /// Any pattern.
        None = "none",
        /// A half turn, as in newspapers.
        HalfTurn = "half-turn",
        /// A quarter turn.
        QuarterTurn = "quarter-turn",
        /// Left mirrors right.
        Mirror = "mirror",
        /// Top mirrors bottom.
        Flip = "flip",
        /// A mirror on the main diagonal.
        Diagonal = "diagonal",
        /// A mirror on the other diagonal.
        AntiDiagonal = "anti-diagonal",
        /// All eight symmetries of the square.
        Full = "full",
    }
}

impl Symmetry {
    /// The cells that hold a clue if this one does, in ascending order.
    fn orbit(self, cell: usize, order: usize) -> Vec<usize> {
        let (row, column) = (cell / order, cell % order);
        let (up, back) = (order - 1 - row, order - 1 - column);
        let turns = [(up, back), (column, up), (back, row)];
        let mirrors = [(row, back), (up, column), (column, row), (back, up)];
        let images = match self {
            Self::None => &[][..],
            Self::HalfTurn => &turns[..1],
            Self::QuarterTurn => &turns,
            Self::Mirror => &mirrors[0..1],
            Self::Flip => &mirrors[1..2],
            Self::Diagonal => &mirrors[2..3],
            Self::AntiDiagonal => &mirrors[3..4],
            Self::Full => &[&turns[..], &mirrors].concat(),
        };
        let mut orbit: Vec<_> = images.iter().map(|(r, c)| r * order + c).chain([cell]).collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}

/// How many orbits have 1, 2, 4 and 8 cells.
#[derive(Clone, Copy, Debug, Default)]
struct Sizes([usize; 4]);

impl Sizes {
    fn of(&mut self, orbit: &[usize]) -> &mut usize {
        &mut self.0[orbit.len().ilog2() as usize]
    }

    /// Whether some of the orbits have this many cells together. Each size divides the next, so
    /// taking the largest first is right.
    fn can_make(&self, cells: usize) -> bool {
        let take = |left: usize, size: usize| left - (self.0[size].min(left >> size) << size);
        (0..4).rev().fold(cells, take) == 0
    }
}

/// The groups of cells that are given or blank together, and the number of clues to stop at.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    orbits: Vec<Vec<usize>>,
    sizes: Sizes,
    /// The cells to blank, or `None` for as many as possible.
    blanks: Option<usize>,
}

impl Pattern {
    pub(super) fn new(symmetry: Symmetry, order: usize, blanks: Option<usize>) -> Self {
        let led_by = |cell| Some(symmetry.orbit(cell, order)).filter(|orbit| orbit[0] == cell);
        let orbits: Vec<_> = (0..order * order).filter_map(led_by).collect();
        let mut sizes = Sizes::default();
        orbits.iter().for_each(|orbit| *sizes.of(orbit) += 1);
        Self { orbits, sizes, blanks }
    }

    /// Whether a pattern with this symmetry can have the number of blanks.
    pub(super) fn is_possible(&self) -> bool {
        self.blanks.is_none_or(|blanks| self.sizes.can_make(blanks))
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.sizes.0[0] < self.orbits.len()
    }

    /// The orbits in a uniformly random order.
    pub(super) fn plan(&self, stream: &mut Stream) -> Plan<'_> {
        let queue = stream.permutation(self.orbits.len()).into_iter();
        Plan { orbits: &self.orbits, queue, sizes: self.sizes, blanks: self.blanks }
    }
}

/// Offers each orbit once, but none whose removal would put the clue count out of reach.
pub(super) struct Plan<'a> {
    orbits: &'a [Vec<usize>],
    queue: std::vec::IntoIter<usize>,
    /// Of the orbits in the queue.
    sizes: Sizes,
    /// Still to make.
    blanks: Option<usize>,
}

impl<'a> Plan<'a> {
    #[inline]
    pub(super) fn next_orbit(&mut self) -> Option<&'a [usize]> {
        loop {
            let orbit = &self.orbits[self.queue.next()?];
            let Some(blanks) = self.blanks else { return Some(orbit) };
            *self.sizes.of(orbit) -= 1;
            if blanks.checked_sub(orbit.len()).is_some_and(|left| self.sizes.can_make(left)) {
                return Some(orbit);
            }
        }
    }

    /// Records that the orbit last offered is now blank.
    #[inline]
    pub(super) fn blanked(&mut self, orbit: &[usize]) {
        self.blanks = self.blanks.map(|blanks| blanks - orbit.len());
    }

    /// Whether the clue count, if there is one, was reached.
    pub(super) fn is_met(&self) -> bool {
        self.blanks.is_none_or(|blanks| blanks == 0)
    }
}
