//! The command line, as a user runs it, in a folder of its own.

mod alpha_and_keys;
mod drawing;
mod files;
mod moves;
mod pictures;
mod pitfalls;
mod suite;
mod traces;

use std::path::PathBuf;
use std::process::Command;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blitbench"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// Standard output, or standard error for status 2.
    fn exits(&self, status: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let (out, error) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{error}");
        if status == 2 { error } else { out }
    }

    /// What a command that succeeds says on standard error.
    fn warnings(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let text = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}\n{text}");
        text
    }

    fn refuses(&self, line: &str, cause: &str) {
        let message = self.exits(2, line);
        assert!(message.contains(cause), "{line}: no '{cause}' in {message}");
    }
}
