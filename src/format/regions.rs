//! The region maps of jigsaw Sudoku.

use std::collections::HashMap;
use std::hash::Hash;

use super::cell::Cell;

/// Whether labels look like a region map, even a damaged one: about as many labels as the grid's
/// side, none much too common, and neighbours often alike, as a puzzle's digits never are.
pub(super) fn resembles_map<T: Eq + Hash>(labels: &[T]) -> bool {
    let alike = labels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    if labels.len() < 15 || alike * 4 < labels.len() {
        return false;
    }
    let mut counts: HashMap<&T, usize> = HashMap::new();
    labels.iter().for_each(|label| *counts.entry(label).or_default() += 1);
    let order = (labels.len() + 2).isqrt();
    counts.len().abs_diff(order) <= 1 && counts.values().all(|&count| count <= order + order / 3)
}

/// As [`resembles_map`], for a word with one label a cell.
pub(super) fn word_resembles_map(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric()) && resembles_map(word.as_bytes())
}

/// As [`resembles_map`], for a grid.
pub(super) fn cells_resemble_map(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| !cell.is_blank() || *cell == Cell::Char('0')) && resembles_map(cells)
}

/// The shape tag of a map.
pub(super) fn tag(labels: &[Cell]) -> String {
    let mut numbers: HashMap<&Cell, usize> = HashMap::new();
    let number = |label| {
        let next = numbers.len();
        numbers.entry(label).or_insert(next).to_string()
    };
    format!("jigsaw-{}", labels.iter().map(number).collect::<Vec<_>>().join("_"))
}
