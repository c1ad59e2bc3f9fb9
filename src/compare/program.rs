//! An outside program's command line. It is split into words and never given to a shell.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::error::quoted;
use crate::os::{Finished, run_to_end};
use crate::{Error, Result};

pub(super) struct Program {
    words: Vec<String>,
}

impl Program {
    /// Splits the command as a shell would, and checks that its program exists.
    pub(super) fn new(command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Error::invalid(format!("the command {} is empty or has an open quote", quoted(command)))
        })?;
        let program = Path::new(&words[0]);
        let search = std::env::var_os("PATH").unwrap_or_default();
        let mut places = std::env::split_paths(&search).map(|folder| folder.join(program));
        let is_program = |path: &Path| {
            path.is_file() || path.with_extension(std::env::consts::EXE_EXTENSION).is_file()
        };
        let named_by_path = program.components().count() > 1;
        if !(named_by_path && is_program(program) || places.any(|path| is_program(&path))) {
            return Err(Error::External(format!("the program `{}` is not installed", words[0])));
        }
        Ok(Self { words })
    }

    pub(super) fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    pub(super) fn append(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }

    /// Runs it with each placeholder replaced by its value, and times it.
    pub(super) fn run(
        &self,
        values: &[(&str, String)],
        input: &[u8],
        allowed: Duration,
    ) -> Result<(Finished, Duration)> {
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (key, value)| word.replace(key, value))
        };
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill));
        let start = Instant::now();
        let finished = run_to_end(&mut command, input, start.checked_add(allowed))?;
        Ok((finished, start.elapsed()))
    }

    /// The error for a run that ended badly, with the last thing that the program said.
    pub(super) fn failure(&self, finished: &Finished, what: &str) -> Error {
        let stderr = String::from_utf8_lossy(&finished.stderr);
        let last_words = stderr.lines().rfind(|line| !line.trim().is_empty());
        let said = last_words.map(|line| format!("; it said {}", quoted(line))).unwrap_or_default();
        let status = finished.status.map(|status| format!(" ({status})")).unwrap_or_default();
        Error::External(format!("`{}` {what}{status}{said}", self.words[0]))
    }
}
