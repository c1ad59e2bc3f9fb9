//! Contestants take turns, so that a change in the machine's speed meets them all.

use std::time::Instant;

use crate::Result;

/// Does some work once, and returns its seconds.
pub type Turn<'a> = Box<dyn Fn() -> Result<f64> + 'a>;

/// The wall-clock seconds that `work` takes.
pub fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Each contestant's best time, in microseconds for each of its `puzzles`.
pub fn best_micros(turns: &[Turn], rounds: u32, puzzles: usize) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; turns.len()];
    for _ in 0..rounds {
        for (best, turn) in best.iter_mut().zip(turns) {
            *best = best.min(turn()? * 1e6 / puzzles as f64);
        }
    }
    Ok(best)
}

pub fn print_row<T: std::fmt::Display>(label: &str, cells: impl IntoIterator<Item = T>) {
    let cells: String = cells.into_iter().map(|cell| format!("{cell:>13}")).collect();
    println!("{label:<24}{cells}");
}
