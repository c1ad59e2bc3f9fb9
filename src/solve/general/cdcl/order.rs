//! Which variable to decide next, and to what: activity in a heap, and remembered values.

use super::trail::Trail;
use crate::encode::Literal;

const DECAY: f32 = 0.9;
const RESCALE_ABOVE: f32 = 1e30;
const ABSENT: u32 = u32::MAX;

pub(super) struct Order {
    activity: Vec<f32>,
    increment: f32,
    /// A binary heap of variables, the most active first. It holds at least the open ones.
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// The value that each variable last had.
    saved: Vec<bool>,
    /// Decisions that come before all others, the last first, until the next conflict.
    pub(super) hints: Vec<Literal>,
}

impl Order {
    pub(super) fn new(variables: usize) -> Self {
        let heap: Vec<u32> = (0..variables as u32).collect();
        let (activity, saved) = (vec![0.0; variables], vec![true; variables]);
        Self { activity, increment: 1.0, positions: heap.clone(), heap, saved, hints: Vec::new() }
    }

    pub(super) fn next_decision(&mut self, trail: &Trail) -> Option<Literal> {
        loop {
            let literal = self.hints.pop().or_else(|| {
                let variable = self.pop()?;
                Some(Literal::new(variable, self.saved[variable]))
            })?;
            if trail.is_open(literal) {
                return Some(literal);
            }
        }
    }

    /// Takes back a literal that has left the trail.
    #[inline]
    pub(super) fn release(&mut self, literal: Literal) {
        let variable = literal.variable();
        self.saved[variable] = literal.is_positive();
        if self.positions[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
        if self.positions[variable] != ABSENT {
            self.sift_up(self.positions[variable] as usize);
        }
    }

    pub(super) fn note_conflict(&mut self) {
        self.hints.clear();
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            self.activity.iter_mut().for_each(|activity| *activity /= RESCALE_ABOVE);
            self.increment /= RESCALE_ABOVE;
        }
    }

    #[inline]
    fn activity_at(&self, position: usize) -> f32 {
        self.activity[self.heap[position] as usize]
    }

    #[inline]
    fn put(&mut self, variable: u32, position: usize) {
        self.heap[position] = variable;
        self.positions[variable as usize] = position as u32;
    }

    #[inline]
    fn sift_up(&mut self, mut position: usize) {
        let (variable, activity) = (self.heap[position], self.activity_at(position));
        while position > 0 && self.activity_at((position - 1) / 2) < activity {
            self.put(self.heap[(position - 1) / 2], position);
            position = (position - 1) / 2;
        }
        self.put(variable, position);
    }

    fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()? as usize;
        let last = self.heap.pop()?;
        let (activity, len, mut position) = (self.activity[last as usize], self.heap.len(), 0);
        while 2 * position + 1 < len {
            let left = 2 * position + 1;
            let right_wins = left + 1 < len && self.activity_at(left + 1) > self.activity_at(left);
            let child = left + usize::from(right_wins);
            if self.activity_at(child) <= activity {
                break;
            }
            self.put(self.heap[child], position);
            position = child;
        }
        if len > 0 {
            self.put(last, position);
        }
        self.positions[top] = ABSENT;
        Some(top)
    }
}
