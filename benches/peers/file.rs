//! `ninefold solve` on a long file, against the same work in memory.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;

use crate::peer::Peer;
use crate::solving::{BATCH, Set, count_solutions};
use crate::timing::{Turn, best_micros, print_row, seconds};
use crate::{Arguments, Result};

/// A label, the options of `solve`, and whether the output is written to a file.
const OUTPUTS: [(&str, &[&str], bool); 4] = [
    ("lines, discarded", &[], false),
    ("CSV, discarded", &["--format=csv"], false),
    ("lines, to a file", &[], true),
    ("CSV, to a file", &["--format=csv"], true),
];

pub fn table(set: &Set, arguments: &Arguments, folder: &Path) -> Result<()> {
    let Arguments { lines, limit, rounds, .. } = *arguments;
    let (input, output) = (folder.join("long.txt"), &folder.join("answers"));
    set.write(&input, lines)?;
    let givens: Vec<[u8; 81]> = set.givens.iter().copied().cycle().take(lines).collect();
    let solve =
        &Peer::ninefold(&["solve", &input.to_string_lossy(), "--limit", &limit.to_string()]);

    let mut turns: Vec<Turn> =
        vec![Box::new(|| seconds(|| count_solutions(&givens, BATCH, limit).map(drop)))];
    for (_, options, kept) in OUTPUTS {
        for threads in ["--threads=1", "--threads=2"] {
            turns.push(Box::new(move || {
                let target = if kept { fresh_file(output)?.into() } else { Stdio::null() };
                seconds(|| solve.run(&[options, &[threads]].concat(), target).map(drop))
            }));
        }
    }
    let micros = best_micros(&turns, rounds, lines)?;

    println!("\n`ninefold solve` on {lines} lines of {}, µs a puzzle", set.name);
    print_row("output", ["in memory", "one thread", "two threads", "share", "speed-up"]);
    for ((label, ..), &[one, two]) in OUTPUTS.iter().zip(micros[1..].as_chunks().0) {
        let times = [micros[0], one, two].map(|time| format!("{time:.3}"));
        let ratios = [format!("{:.0}%", 100.0 * micros[0] / one), format!("{:.2}×", one / two)];
        print_row(label, times.into_iter().chain(ratios));
    }
    Ok(())
}

/// A new file, because some file systems flush one that was truncated as soon as it is closed.
fn fresh_file(path: &Path) -> Result<File> {
    if path.exists() {
        std::fs::remove_file(path)?;
    }
    Ok(File::create(path)?)
}
