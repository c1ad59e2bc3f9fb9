//! The program as a process: closed pipes, interrupts, completions and pictures.

mod support;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use support::{CLASHING, EVEREST, Folder, program, run};

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in ["solve", "show", "rate"] {
        let mut child = program()
            .args([command, "@minimal"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{command}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell]).ok().contains("reproduce"));
    }
}

#[test]
fn show_draws_text_and_svg() {
    assert!(run(&["show", EVEREST]).ok().contains("| 8 . . | . . . | . . . |"));
    run(&["show", CLASHING]).fails(0, "r1c1 and r1c2");
    let folder = Folder::new();
    run(&["show", EVEREST, "--candidates", "--out", &folder.path("board.svg")]).ok();
    // The givens, the candidates that they leave, and the numbers of the rows and columns.
    assert_eq!(folder.read("board.svg").matches("<text").count(), 21 + 254 + 18);
    run(&["show", "@named", "--out", &folder.path("five.svg")]).fails(2, "takes only one");
}

#[cfg(target_os = "linux")]
mod interrupts {
    use std::fs;
    use std::process::Child;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn wait_for(what: &str, holds: impl Fn() -> bool) {
        let held = (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            holds()
        });
        assert!(held, "waited in vain for {what}");
    }

    fn interrupt(mut child: Child) {
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }

    fn file_count(folder: &str) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn no_half_written_file_is_left() {
        let folder = Folder::new();
        let arguments = ["count", &".".repeat(81), "--out", &folder.path("count.csv")];
        let child = program().args(arguments).spawn().unwrap();
        wait_for("the staged file", || file_count(&folder.path("")) == 1);
        interrupt(child);
        assert_eq!(file_count(&folder.path("")), 0);
    }

    #[test]
    fn no_child_process_or_temporary_file_is_left() {
        let (folder, temporary) = (Folder::new(), Folder::new());
        let pid_file = folder.write("pid", "");
        let script = folder.write("slow.sh", format!("sleep 600 & echo $! > '{pid_file}'; wait"));
        let child = program()
            .args([
                "compare",
                EVEREST,
                "--solvers",
                "slow",
                "--timeout",
                "600",
                "--out",
                &folder.path("out"),
            ])
            .args(["--sat-solver", &format!("slow=sh '{script}'")])
            .env("TMPDIR", temporary.path(""))
            .spawn()
            .unwrap();
        wait_for("the outside solver", || folder.read("pid").ends_with('\n'));
        interrupt(child);
        let state = format!("/proc/{}/stat", folder.read("pid").trim());
        wait_for("its end", || {
            fs::read_to_string(&state).map_or(true, |stat| stat.contains(") Z "))
        });
        assert_eq!(file_count(&temporary.path("")), 0);
        assert!(fs::metadata(folder.path("out/runs.csv")).is_err());
    }
}
