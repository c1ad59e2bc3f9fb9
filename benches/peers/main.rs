//! Times ninefold and its peers in turn, and prints ratios. See `docs/performance.md`.

mod file;
mod generating;
mod peer;
mod solving;
mod timing;

use std::process::ExitCode;

use clap::Parser;

use self::peer::Peer;
use self::solving::Set;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times ninefold and its peers in turn, and prints ratios
#[derive(Parser)]
struct Arguments {
    /// Files or built-in collections of 9×9 Sudoku; the first also fills the long file
    #[arg(default_value = "@minimal")]
    sets: Vec<String>,
    /// A solver: `COMMAND FILE LIMIT` prints its seconds and the solutions that it counted
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,
    /// A generator: `COMMAND COUNT` prints that many minimal puzzles, one a line
    #[arg(long, value_name = "NAME=COMMAND")]
    generator: Vec<Peer>,
    /// Solutions at which each search stops
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Turns that each contestant takes; its best counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Lines of the long file; 0 leaves that table out
    #[arg(long, default_value_t = 1_000_000)]
    lines: usize,
    /// Puzzles to generate; 0 leaves that table out
    #[arg(long, default_value_t = 20_000)]
    generate: usize,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn run(arguments: &Arguments) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let sets: Vec<Set> =
        arguments.sets.iter().map(|name| Set::read(name)).collect::<Result<_>>()?;
    solving::table(&sets, arguments, folder.path())?;
    if arguments.lines > 0 {
        file::table(&sets[0], arguments, folder.path())?;
    }
    if arguments.generate > 0 {
        generating::table(arguments)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.bench
        && let Err(error) = run(&arguments)
    {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
