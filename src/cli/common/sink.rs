//! Standard output or the `--out` file.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::os::StagedFile;
use crate::{Error, Result};

enum Target {
    Terminal(io::Stdout),
    Pipe(BufWriter<io::Stdout>),
    File(StagedFile),
}

/// Where results go. A file appears only on [`Sink::finish`], so it is whole or absent.
pub(crate) struct Sink {
    target: Target,
    name: String,
}

impl Sink {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let stdout = io::stdout();
        let (target, name) = match path.filter(|path| *path != Path::new("-")) {
            Some(path) => (Target::File(StagedFile::create(path)?), path.display().to_string()),
            None if stdout.is_terminal() => (Target::Terminal(stdout), "<stdout>".to_owned()),
            None => {
                (Target::Pipe(BufWriter::with_capacity(1 << 16, stdout)), "<stdout>".to_owned())
            }
        };
        Ok(Self { target, name })
    }

    /// Opens, writes and finishes.
    pub(crate) fn write_whole(path: Option<&Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let mut sink = Self::open(path)?;
        sink.with(|out| out.write_all(content.as_ref()))?;
        sink.finish()
    }

    /// Runs a writer, and names the destination in its error.
    pub(crate) fn with<T>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> Result<T> {
        let written = match &mut self.target {
            Target::Terminal(out) => super::progress::suspend(|| write(out)),
            Target::Pipe(out) => write(out),
            Target::File(out) => write(out),
        };
        written.map_err(Error::io(&self.name))
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        self.with(|out| writeln!(out, "{text}"))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        match self.target {
            Target::File(file) => file.commit(),
            _ => self.with(|out| out.flush()),
        }
    }
}
