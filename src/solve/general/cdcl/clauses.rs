//! The clause store, its watch lists, and the forgetting of learnt clauses.

use super::proof::Drat;
use super::trail::{Reason, Trail};
use crate::encode::Literal;

/// A clause of the store is four words and then its literals, the two watched ones first.
pub(super) const LENGTH: usize = 0;
/// Where the search for a new watch last stopped.
pub(super) const RESUME: usize = 1;
/// The number of decision levels in a learnt clause, or 0 for a clause that is never forgotten.
const GLUE: usize = 2;
/// For how many more reductions the clause is spared.
const GRACE: usize = 3;
pub(super) const HEADER: usize = 4;

/// Clauses of at most this glue are kept for good.
const CORE_GLUE: u32 = 2;
/// Clauses of at most this glue are spared longer after each use.
const GOOD_GLUE: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub(super) blocker: Literal,
    /// The clause's place in the store, or [`Watch::PAIR`].
    pub(super) place: u32,
}

impl Watch {
    /// A clause of two literals lives in its watches alone.
    pub(super) const PAIR: u32 = u32::MAX;
}

pub(super) struct Clauses {
    pub(super) words: Vec<u32>,
    /// For each literal, the clauses to visit when it becomes false.
    pub(super) watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables] }
    }

    /// Stores two or more literals, with their glue if they may be forgotten. Returns the reason
    /// that the clause gives its first literal.
    pub(super) fn add(&mut self, literals: &[Literal], glue: Option<u32>) -> Reason {
        if let [first, second] = *literals {
            self.watch(first, second, Watch::PAIR);
            return Reason::pair(second);
        }
        let place = self.words.len();
        self.words.extend([literals.len() as u32, 2, glue.unwrap_or(0), 1]);
        self.words.extend(literals.iter().map(|literal| literal.code() as u32));
        self.watch(literals[0], literals[1], place as u32);
        Reason::clause(place)
    }

    fn watch(&mut self, first: Literal, second: Literal, place: u32) {
        self.watches[first.code()].push(Watch { blocker: second, place });
        self.watches[second.code()].push(Watch { blocker: first, place });
    }

    #[inline]
    pub(super) fn literals(&self, place: usize) -> impl Iterator<Item = Literal> + Clone {
        let codes = &self.words[place + HEADER..][..self.words[place + LENGTH] as usize];
        codes.iter().map(|&code| Literal::from_code(code))
    }

    /// Notes that the clause took part in a conflict.
    #[inline]
    pub(super) fn touch(&mut self, place: usize) {
        self.words[place + GRACE] = 1 + u32::from(self.words[place + GLUE] <= GOOD_GLUE);
    }

    fn places(&self) -> Vec<usize> {
        let after =
            |&place: &usize| Some(place + HEADER + *self.words.get(place + LENGTH)? as usize);
        std::iter::successors(Some(0), after)
            .take_while(|&place| place < self.words.len())
            .collect()
    }

    /// Drops satisfied clauses and the worse learnt ones. There must be no decision on the trail.
    pub(super) fn reduce(&mut self, trail: &Trail, proof: &mut Option<Drat>) {
        let mut places = self.places();
        for watches in &mut self.watches {
            watches.retain(|watch| watch.place == Watch::PAIR);
        }
        places.retain(|&place| !self.literals(place).any(|literal| trail.is_true(literal)));
        let forgotten = self.least_useful(&places);
        let mut end = 0;
        for place in places {
            if forgotten.binary_search(&place).is_ok() {
                proof.iter_mut().for_each(|proof| proof.delete(self.literals(place)));
                continue;
            }
            let size = HEADER + self.words[place + LENGTH] as usize;
            self.words.copy_within(place..place + size, end);
            self.words[end + GRACE] = self.words[end + GRACE].saturating_sub(1);
            let [first, second] = [0, 1].map(|i| Literal::from_code(self.words[end + HEADER + i]));
            self.watch(first, second, end as u32);
            end += size;
        }
        self.words.truncate(end);
    }

    /// The places of the clauses to forget, in ascending order.
    fn least_useful(&self, places: &[usize]) -> Vec<usize> {
        let word = |place: usize, field: usize| self.words[place + field];
        let is_idle = |&place: &usize| word(place, GLUE) > CORE_GLUE && word(place, GRACE) == 0;
        let mut idle: Vec<usize> = places.iter().copied().filter(is_idle).collect();
        idle.sort_by_key(|&place| std::cmp::Reverse((word(place, GLUE), word(place, LENGTH))));
        idle.truncate(idle.len() * 3 / 4);
        idle.sort_unstable();
        idle
    }
}
