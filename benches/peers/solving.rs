//! Solving in memory, against the peers.

use std::hint::black_box;
use std::path::Path;
use std::process::Stdio;

use ninefold::format::{ReadOptions, Reader};
use ninefold::solve::fast::solve_givens;
use ninefold::solve::{Goal, solver};
use ninefold::{Budget, Puzzle};

use crate::peer::Peer;
use crate::timing::{Turn, best_micros, print_row, seconds};
use crate::{Arguments, Result};

/// As many puzzles as `ninefold solve` hands to the solver at once.
pub const BATCH: usize = 2048;

pub struct Set {
    pub name: String,
    puzzles: Vec<Puzzle>,
    pub givens: Vec<[u8; 81]>,
}

impl Set {
    pub fn read(input: &str) -> Result<Self> {
        let name = Path::new(input).file_stem().unwrap_or_default().display().to_string();
        let mut set = Self { name, puzzles: Vec::new(), givens: Vec::new() };
        for record in Reader::open(input, &ReadOptions::default())? {
            let record = record?;
            let digits = record.puzzle.digits().filter(|_| record.puzzle.structure().is_classic());
            let givens = digits.and_then(|digits| digits.try_into().ok());
            set.givens.push(givens.ok_or(format!("{input}:{}: not plain 9×9", record.line))?);
            set.puzzles.push(record.puzzle);
        }
        if set.puzzles.is_empty() {
            return Err(format!("{input} holds no puzzle").into());
        }
        Ok(set)
    }

    /// Writes `lines` lines, starting again when the puzzles run out.
    pub fn write(&self, path: &Path, lines: usize) -> Result<()> {
        let texts: Vec<String> = self.puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
        let text: String = texts.iter().cycle().take(lines).map(String::as_str).collect();
        Ok(std::fs::write(path, text)?)
    }
}

/// The solutions that all puzzles have together, each up to `limit`.
pub fn count_solutions(givens: &[[u8; 81]], batch: usize, limit: u64) -> Result<u64> {
    let mut total = 0;
    for puzzles in givens.chunks(batch) {
        let all = black_box(solve_givens(puzzles, limit, &Budget::UNLIMITED)?);
        total += all.iter().map(|found| found.count).sum::<u64>();
    }
    Ok(total)
}

fn count_portably(puzzles: &[Puzzle], limit: u64) -> Result<u64> {
    let (portable, mut total) = (solver("fast:portable")?, 0);
    for puzzles in puzzles.chunks(BATCH) {
        for outcome in portable.solve_batch(puzzles, Goal::up_to(limit), &Budget::UNLIMITED) {
            total += outcome?.count;
        }
    }
    Ok(total)
}

/// A peer's seconds and count.
fn ask(peer: &Peer, file: &Path, limit: u64) -> Result<(f64, u64)> {
    let output = peer.run(&[&file.to_string_lossy(), &limit.to_string()], Stdio::piped())?;
    let mut words = output.split_whitespace();
    let mut parse = || Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?));
    Ok(parse().ok_or(format!("{} printed {output:?}, not `SECONDS SOLUTIONS`", peer.name))?)
}

/// The times of a batch, of single calls, of the portable path, and then of each peer.
fn measure(set: &Set, arguments: &Arguments, file: &Path) -> Result<Vec<f64>> {
    let limit = arguments.limit;
    set.write(file, set.givens.len())?;
    let expected = count_solutions(&set.givens, BATCH, limit)?;
    let check = move |name: &str, count: u64| -> Result<()> {
        if count == expected {
            return Ok(());
        }
        Err(format!("{}: {name} counts {count} solutions, not {expected}", set.name).into())
    };
    let mut turns: Vec<Turn> = vec![
        Box::new(|| seconds(|| check("batch", count_solutions(&set.givens, BATCH, limit)?))),
        Box::new(|| seconds(|| check("alone", count_solutions(&set.givens, 1, limit)?))),
        Box::new(|| seconds(|| check("portable", count_portably(&set.puzzles, limit)?))),
    ];
    for peer in &arguments.peer {
        turns.push(Box::new(move || {
            let (seconds, count) = ask(peer, file, limit)?;
            check(&peer.name, count).map(|()| seconds)
        }));
    }
    best_micros(&turns, arguments.rounds, set.givens.len())
}

pub fn table(sets: &[Set], arguments: &Arguments, folder: &Path) -> Result<()> {
    println!("Solving in memory with limit {}, µs a puzzle", arguments.limit);
    let peers = arguments.peer.iter().map(|peer| peer.name.as_str());
    let ratios = ["peer/batch", "peer/alone"].into_iter().filter(|_| !arguments.peer.is_empty());
    print_row("set", ["batch", "alone", "portable"].into_iter().chain(peers).chain(ratios));
    for set in sets {
        let micros = measure(set, arguments, &folder.join("set.txt"))?;
        let mut cells: Vec<String> = micros.iter().map(|time| format!("{time:.2}")).collect();
        if let Some(fastest_peer) = micros[3..].iter().copied().reduce(f64::min) {
            cells.extend(micros[..2].iter().map(|ours| format!("{:.1}×", fastest_peer / ours)));
        }
        print_row(&set.name, cells);
    }
    Ok(())
}
