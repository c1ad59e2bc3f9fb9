//! `ninefold generate --kind minimal` against the peers' generators, each as a whole process.

use std::process::Stdio;

use crate::peer::Peer;
use crate::timing::{Turn, best_micros, print_row, seconds};
use crate::{Arguments, Result};

fn generate(peer: &Peer, count: usize) -> Result<()> {
    let printed = peer.run(&[&count.to_string()], Stdio::piped())?.lines().count();
    if printed != count {
        return Err(format!("{} printed {printed} puzzles, not {count}", peer.name).into());
    }
    Ok(())
}

pub fn table(arguments: &Arguments) -> Result<()> {
    let ours =
        Peer::ninefold(&["generate", "--kind=minimal", "--seed=1", "--threads=1", "--count"]);
    let all: Vec<&Peer> = std::iter::once(&ours).chain(&arguments.generator).collect();
    let count = arguments.generate;
    let turns: Vec<Turn> = all
        .iter()
        .map(|&peer| Box::new(move || seconds(|| generate(peer, count))) as Turn)
        .collect();
    let micros = best_micros(&turns, arguments.rounds, count)?;

    println!("\nGenerating {count} minimal puzzles on one thread");
    print_row("generator", ["µs a puzzle", "over ours"]);
    for (peer, time) in all.iter().zip(&micros) {
        print_row(&peer.name, [format!("{time:.1}"), format!("{:.1}×", time / micros[0])]);
    }
    Ok(())
}
