//! Breadth-first search for chains that remove something.

use super::graph::Graph;
use crate::bits::Mask;
use crate::budget::{Meter, OutOfBudget};
use crate::deduce::NineView;

/// Node numbers, taken as false and true in turn.
pub(super) type Chain = Vec<usize>;

/// How many nodes of the graph are visited for one node of the budget.
const VISITS_PER_NODE: usize = 16;

/// What follows when one node is false.
struct Wave<'a> {
    graph: &'a Graph,
    start: usize,
    /// For each node that is true, the false node that made it so.
    true_by: Vec<Option<usize>>,
    /// For each node that is false, the true node that made it so.
    false_by: Vec<usize>,
    is_false: Vec<u64>,
    /// The true nodes in the order found, each with the strong links of its chain.
    found: Vec<(usize, usize)>,
}

impl<'a> Wave<'a> {
    fn new(graph: &'a Graph) -> Self {
        let (true_by, false_by) = (vec![None; graph.nodes.len()], vec![0; graph.nodes.len()]);
        Self {
            graph,
            start: 0,
            true_by,
            false_by,
            is_false: vec![0; graph.words()],
            found: Vec::new(),
        }
    }

    /// Follows chains of at most `limit` strong links from `start`, until one ends in a node that
    /// is `wanted`. Returns that node with the chain's strong links.
    fn spread(
        &mut self,
        start: usize,
        limit: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<(usize, usize)> {
        self.found.drain(..).for_each(|(node, _)| self.true_by[node] = None);
        self.is_false.fill(0);
        self.is_false[start / 64] |= 1 << (start % 64);
        self.start = start;
        self.follow_strong(start, 1);
        let mut next = 0;
        while let Some(&(node, length)) = self.found.get(next) {
            if wanted(node) {
                return Some((node, length));
            }
            if length < limit {
                self.follow_weak(node, length);
            }
            next += 1;
        }
        None
    }

    #[inline]
    fn follow_strong(&mut self, from: usize, length: usize) {
        for &to in &self.graph.strong[from] {
            if self.true_by[to].is_none() {
                self.true_by[to] = Some(from);
                self.found.push((to, length));
            }
        }
    }

    #[inline]
    fn follow_weak(&mut self, from: usize, length: usize) {
        for (at, excluded) in self.graph.weak(from).iter().enumerate() {
            let fresh = excluded & !self.is_false[at];
            self.is_false[at] |= fresh;
            for to in fresh.ones().map(|bit| 64 * at + bit) {
                self.false_by[to] = from;
                self.follow_strong(to, length + 1);
            }
        }
    }

    fn chain_to(&self, end: usize) -> Chain {
        let (mut chain, mut next) = (Vec::new(), Some(end));
        while let Some(true_node) = next {
            let false_node = self.true_by[true_node].unwrap_or(self.start);
            chain.extend([true_node, false_node]);
            next = (false_node != self.start).then(|| self.false_by[false_node]);
        }
        chain.reverse();
        chain
    }

    fn pay(&self, meter: &mut Meter) -> Result<(), OutOfBudget> {
        meter.spend(self.found.len().div_ceil(VISITS_PER_NODE) as u64)
    }
}

/// A chain with the fewest links.
pub(super) fn shortest(
    graph: &Graph,
    nine: &NineView,
    meter: &mut Meter,
) -> Result<Option<Chain>, OutOfBudget> {
    let (mut wave, mut best, mut limit) = (Wave::new(graph), None, usize::MAX);
    for (start, first) in graph.nodes.iter().enumerate() {
        // A chain reads both ways, so those that end in an earlier node are known already.
        let removes = |end: usize| end >= start && first.has_common_foe(&graph.nodes[end], nine);
        if let Some((end, length)) = wave.spread(start, limit, removes) {
            (best, limit) = (Some(wave.chain_to(end)), length - 1);
        }
        wave.pay(meter)?;
        if limit == 0 {
            break;
        }
    }
    Ok(best)
}

/// For each candidate that some chain removes, a shortest such chain. The shortest come first.
pub(super) fn shortest_for_each_candidate(
    graph: &Graph,
    nine: &NineView,
    meter: &mut Meter,
) -> Result<Vec<Chain>, OutOfBudget> {
    let (mut wave, mut best) = (Wave::new(graph), vec![Chain::new(); 729]);
    for (start, first) in graph.nodes.iter().enumerate() {
        wave.spread(start, usize::MAX, |_| false);
        wave.pay(meter)?;
        for &(end, length) in &wave.found {
            if end < start || !first.has_common_foe(&graph.nodes[end], nine) {
                continue;
            }
            for victim in first.common_foes(&graph.nodes[end], nine) {
                let known = &mut best[victim.element.index() * 9 + victim.colour.index()];
                if known.is_empty() || known.len() > 2 * length {
                    *known = wave.chain_to(end);
                }
            }
        }
    }
    best.retain(|chain| !chain.is_empty());
    best.sort_unstable_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    best.dedup();
    Ok(best)
}
