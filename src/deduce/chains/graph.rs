//! The strong and weak links of a position.

use std::collections::HashMap;

use super::node::Node;
use crate::bits::Mask;
use crate::deduce::NineView;
use crate::deduce::cells::subsets_of;
use crate::model::nine::{HOUSE_CELLS, HOUSES, houses_of};

/// The kinds of link that a chain may use. Weak links on one digit are always allowed.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// Strong, between a digit's two places in a house.
    pub(super) in_houses: bool,
    /// Strong, between a cell's two candidates.
    pub(super) in_cells: bool,
    /// Strong, between two parts of a house that each lie in one box and one line.
    pub(super) groups: bool,
    /// Strong, between any two digits of `n` cells of a house with `n + 1` digits.
    pub(super) almost_locked: bool,
    /// Weak, between two candidates of a cell.
    pub(super) weak_in_cells: bool,
}

/// Only nodes with a strong link can be in a chain, so only they are here.
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// For each node, its strong partners.
    pub(super) strong: Vec<Vec<usize>>,
    /// For each node, a bit set of the nodes that it excludes.
    weak: Vec<u64>,
    /// The cells and almost locked sets that gave links, smallest first.
    sets: Vec<u128>,
    /// For each digit, its open places.
    places: [u128; 9],
}

/// Numbers nodes as they are met.
struct Builder {
    graph: Graph,
    /// The numbers of single candidates, which are most lookups.
    singles: [Option<u16>; 729],
    groups: HashMap<(usize, u128), usize>,
}

impl Builder {
    fn number(&mut self, digit: usize, cells: u128) -> usize {
        let next = self.graph.nodes.len();
        let number = if cells.is_power_of_two() {
            let candidate = cells.trailing_zeros() as usize * 9 + digit;
            usize::from(*self.singles[candidate].get_or_insert(next as u16))
        } else {
            *self.groups.entry((digit, cells)).or_insert(next)
        };
        if number == next {
            self.graph.nodes.push(Node::new(digit, cells));
            self.graph.strong.push(Vec::new());
        }
        number
    }

    fn link(&mut self, one: usize, other: usize) {
        if !self.graph.strong[one].contains(&other) {
            self.graph.strong[one].push(other);
            self.graph.strong[other].push(one);
        }
    }

    fn link_places(&mut self, digit: usize, parts: [u128; 2]) {
        let [one, other] = parts.map(|cells| self.number(digit, cells));
        self.link(one, other);
    }

    /// Links the digits of cells that have one digit to spare: only one of them can be absent.
    fn link_digits(&mut self, cells: u128, nine: &NineView) {
        let node = |digit: usize| self.number(digit, nine.places[digit] & cells);
        let numbers: Vec<usize> = nine.digits_in(cells).ones().map(node).collect();
        for (index, &one) in numbers.iter().enumerate() {
            numbers[..index].iter().for_each(|&other| self.link(one, other));
        }
        self.graph.sets.push(cells);
    }

    fn link_groups(&mut self, digit: usize, house: usize, nine: &NineView) {
        let places = nine.places[digit] & HOUSES[house];
        let crossing = |cell: usize| {
            houses_of(cell).into_iter().filter(move |&other| (other < 18) != (house < 18))
        };
        let is_group = |cells: u128| {
            cells != 0
                && crossing(cells.trailing_zeros() as usize)
                    .any(|other| cells & !HOUSES[other] == 0)
        };
        for other in places.ones().flat_map(crossing) {
            if is_group(places & !HOUSES[other]) {
                self.link_places(digit, [places & HOUSES[other], places & !HOUSES[other]]);
            }
        }
    }
}

/// The almost locked sets of two or more cells, smallest first.
fn almost_locked_sets(nine: &NineView) -> Vec<u128> {
    let mut sets = Vec::new();
    for (house, cells) in HOUSE_CELLS.iter().enumerate() {
        let marks = nine.marks_in(house);
        let open = (0..9).filter(|&slot| nine.open >> cells[slot] & 1 != 0);
        for slots in subsets_of(open.fold(0, |slots, slot| slots | 1 << slot)) {
            let digits = slots.ones().fold(0, |digits, slot| digits | marks[slot]);
            if slots.count_ones() >= 2 && digits.count_ones() == slots.count_ones() + 1 {
                sets.push(slots.ones().fold(0, |set: u128, slot| set | 1 << cells[slot]));
            }
        }
    }
    sets.sort_by_cached_key(|&set| (set.count_ones(), set));
    sets.dedup();
    sets
}

impl Graph {
    pub(super) fn new(nine: &NineView, links: Links) -> Self {
        let (nodes, strong, weak, sets) = Default::default();
        let graph = Self { nodes, strong, weak, sets, places: nine.places };
        let mut builder = Builder { graph, singles: [None; 729], groups: HashMap::new() };
        for digit in (0..9).filter(|_| links.in_houses) {
            for (_, pair) in nine.conjugate_pairs(digit) {
                builder.link_places(digit, pair.map(|cell| 1 << cell));
            }
        }
        for cell in nine.cells_with_one_and_two().1.ones().filter(|_| links.in_cells) {
            builder.link_digits(1 << cell, nine);
        }
        for digit in (0..9).filter(|_| links.groups) {
            (0..27).for_each(|house| builder.link_groups(digit, house, nine));
        }
        if links.almost_locked {
            almost_locked_sets(nine).into_iter().for_each(|set| builder.link_digits(set, nine));
        }
        builder.graph.with_weak_links(links)
    }

    fn with_weak_links(mut self, links: Links) -> Self {
        // Nodes can exclude each other only within a digit or within a cell.
        let mut families = vec![Vec::new(); 9 + 81];
        for (number, node) in self.nodes.iter().enumerate() {
            families[node.digit].push(number);
            if links.weak_in_cells && node.alone != 0 {
                families[9 + node.alone.trailing_zeros() as usize].push(number);
            }
        }
        let words = self.words();
        self.weak = vec![0; words * self.nodes.len()];
        for family in &families {
            for &from in family {
                for &to in family {
                    let excluded = self.nodes[from].excludes(&self.nodes[to]);
                    self.weak[from * words + to / 64] |= u64::from(excluded) << (to % 64);
                }
            }
        }
        self
    }

    /// The length of a bit set of nodes.
    pub(super) fn words(&self) -> usize {
        self.nodes.len().div_ceil(64)
    }

    /// The nodes that a node excludes.
    #[inline]
    pub(super) fn weak(&self, node: usize) -> &[u64] {
        &self.weak[node * self.words()..][..self.words()]
    }

    pub(super) fn resolve(&self, chain: &[usize]) -> Vec<Node> {
        chain.iter().map(|&node| self.nodes[node]).collect()
    }

    /// The cell or almost locked set that links two digits strongly.
    pub(super) fn set_behind(&self, from: usize, to: usize) -> Option<u128> {
        let ends = [self.nodes[from], self.nodes[to]];
        let gives =
            |set: &u128| ends.iter().all(|node| self.places[node.digit] & set == node.cells);
        self.sets.iter().copied().find(gives).filter(|_| ends[0].digit != ends[1].digit)
    }
}
