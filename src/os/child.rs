//! Child processes with a bounded wait.

use std::io::{Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::leftovers::{Leftover, Tracked};
use crate::{Error, Result};

/// More output than this from one stream is drained and dropped.
const MAX_OUTPUT_BYTES: u64 = 1 << 30;

/// A child with piped streams. It and its own children die when this is dropped.
pub(crate) struct Supervised {
    child: Child,
    group: Tracked,
}

impl Supervised {
    /// Starts the command in a process group of its own.
    pub(crate) fn spawn(command: &mut Command) -> Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = Tracked::create(|| {
            let child = command.spawn()?;
            let group = Leftover::ProcessGroup(child.id());
            Ok((child, group))
        });
        let program = command.get_program().display();
        let (child, group) =
            started.map_err(|error| Error::External(format!("cannot run `{program}`: {error}")))?;
        Ok(Self { child, group })
    }

    /// The child's standard input and output. Only the first call gets them.
    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    fn kill(&mut self) {
        self.group.0.remove();
        let _ = self.child.kill();
    }

    /// The exit status, or `None` if the child still runs at the deadline.
    fn wait_until(&mut self, deadline: Option<Instant>) -> Option<ExitStatus> {
        let Some(deadline) = deadline else {
            return self.child.wait().ok();
        };
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_micros(100)),
                waited => return waited.ok().flatten(),
            }
        }
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// What a child left when it ended or was killed.
#[derive(Debug)]
pub(crate) struct Finished {
    /// `None` if it was killed at the deadline.
    pub(crate) status: Option<ExitStatus>,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

/// Feeds `input` to a command and collects its output, killing it at the deadline.
pub(crate) fn run_to_end(
    command: &mut Command,
    input: &[u8],
    deadline: Option<Instant>,
) -> Result<Finished> {
    let mut supervised = Supervised::spawn(command)?;
    let (Some((mut stdin, stdout)), Some(stderr)) =
        (supervised.take_pipes(), supervised.child.stderr.take())
    else {
        return Err(Error::External("the child process has no pipes".to_owned()));
    };
    // Every pipe has its own thread, because one that nobody drains blocks the child.
    Ok(thread::scope(|scope| {
        // A child may exit without reading its input, which is its own business.
        scope.spawn(move || drop(stdin.write_all(input)));
        let stderr = scope.spawn(move || drain(stderr));
        let (closed, on_close) = mpsc::channel::<()>();
        let stdout = scope.spawn(move || {
            let _signal_on_drop = closed;
            drain(stdout)
        });
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let late =
            left.is_some_and(|left| on_close.recv_timeout(left) == Err(RecvTimeoutError::Timeout));
        let status = if late { None } else { supervised.wait_until(deadline) };
        supervised.kill();
        Finished {
            status,
            stdout: stdout.join().unwrap_or_default(),
            stderr: stderr.join().unwrap_or_default(),
        }
    }))
}

/// What could be read: a broken pipe only means that the child was killed.
fn drain(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
    let _ = std::io::copy(&mut pipe, &mut std::io::sink());
    bytes
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn more_than_a_pipe_of_input_comes_back() {
        let input = vec![b'x'; 1 << 20];
        let finished = run_to_end(&mut Command::new("cat"), &input, None).unwrap();
        assert!(finished.status.unwrap().success());
        assert_eq!(finished.stdout, input);
    }

    #[test]
    fn a_deadline_kills_grandchildren_too() {
        let deadline = Instant::now() + Duration::from_millis(50);
        let mut command = Command::new("sh");
        command.args(["-c", "sleep 600 & sleep 600"]);
        assert_eq!(run_to_end(&mut command, b"", Some(deadline)).unwrap().status, None);
    }
}
