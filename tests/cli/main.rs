//! The command line, run as a script would run it.
#![cfg(test)]

mod calculators;
mod diary;
mod games;
mod growth;
mod kills;
mod lab;
mod opposed;
mod outputs;
mod released;
mod serving;
mod table;

use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> assert_cmd::assert::Assert {
        Command::from_std(self.command(arguments)).assert()
    }

    fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sabretache"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// A saved game, through the library.
    fn open(&self, name: &str) -> sabretache::Game {
        sabretache::Game::open(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn text(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.run(arguments).success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// Holds that a command fails as it should, and that its message has these words.
    #[track_caller]
    fn fails(&self, arguments: &[&str], words: &str) {
        let message =
            String::from_utf8(self.run(arguments).code(1).stdout("").get_output().stderr.clone())
                .unwrap();
        assert!(message.contains(words), "{message}");
    }
}
