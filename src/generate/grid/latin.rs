//! Latin squares by the Markov chain of Jacobson and Matthews, whose limit is uniform.
//!
//! A square is a cube of zeros and ones with a single one on every line. A move adds and subtracts
//! one at the corners of a box in the cube, and may leave a single entry of −1 for a while.

use std::array::from_fn;

use crate::rng::Stream;

/// The chain stops after this many proper squares for each cell: about `2n³` moves.
const SQUARES_PER_CELL: usize = 2;

/// A row, a column and a symbol.
type Point = [usize; 3];

/// For each axis, where the one is on each line along it.
struct Cube {
    order: usize,
    ones: [Vec<u8>; 3],
}

impl Cube {
    fn cyclic(order: usize) -> Self {
        let opposite = |line: usize| ((2 * order - line / order - line % order) % order) as u8;
        Self { order, ones: from_fn(|_| (0..order * order).map(opposite).collect()) }
    }

    fn line(&self, axis: usize, point: Point) -> usize {
        point[(axis + 1) % 3] * self.order + point[(axis + 2) % 3]
    }

    fn one(&self, axis: usize, point: Point) -> usize {
        self.ones[axis][self.line(axis, point)].into()
    }

    fn set_one(&mut self, axis: usize, point: Point, position: usize) {
        let line = self.line(axis, point);
        self.ones[axis][line] = position as u8;
    }

    /// Moves from a proper square to the next proper square.
    fn step(&mut self, stream: &mut Stream) {
        let mut near: Point = [stream.below(self.order), stream.below(self.order), 0];
        near[2] = (self.one(2, near) + 1 + stream.below(self.order - 1)) % self.order;
        let mut far: Point = from_fn(|axis| self.one(axis, near));
        let mut kept = near;
        loop {
            for axis in 0..3 {
                self.set_one(axis, near, kept[axis]);
                for across in [(axis + 1) % 3, (axis + 2) % 3] {
                    let mut corner = near;
                    corner[across] = far[across];
                    self.set_one(axis, corner, far[axis]);
                }
            }
            if self.one(2, far) == far[2] {
                return (0..3).for_each(|axis| self.set_one(axis, far, near[axis]));
            }
            // The far corner is now −1, so each line through it has two ones to choose from.
            let choices: [_; 3] = from_fn(|axis| [self.one(axis, far), near[axis]]);
            let coins = stream.below(8);
            near = far;
            far = from_fn(|axis| choices[axis][coins >> axis & 1]);
            kept = from_fn(|axis| choices[axis][!coins >> axis & 1]);
        }
    }
}

/// The digits of a square, in reading order.
pub(super) fn draw(order: usize, stream: &mut Stream) -> Vec<u8> {
    let mut cube = Cube::cyclic(order);
    if order > 1 {
        (0..SQUARES_PER_CELL * order * order).for_each(|_| cube.step(stream));
    }
    let [rows, columns, symbols] = from_fn(|_| stream.permutation(order));
    let symbol = |cell: usize| symbols[cube.one(2, [rows[cell / order], columns[cell % order], 0])];
    (0..order * order).map(|cell| symbol(cell) as u8 + 1).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_576_squares_of_order_four_are_equally_likely() {
        let mut stream = Stream::new(1, "test", 0);
        let mut counts = HashMap::new();
        for _ in 0..576 * 30 {
            *counts.entry(draw(4, &mut stream)).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 =
            counts.values().map(|count: &f64| (count - 30.0).powi(2) / 30.0).sum();
        assert_eq!(counts.len(), 576);
        assert!(chi_square < 690.0, "{chi_square} on 575 degrees of freedom");
    }
}
