//! For a player who starts the program from its icon. On Windows, its window closes when it ends.

use std::env::args_os;
use std::io::{IsTerminal, Write, stderr, stdin};
use std::path::Path;

pub fn is_a_bare_start() -> bool {
    args_os().len() == 1
}

pub fn hold_after_a_bare_start() {
    if is_a_bare_start() {
        hold();
    }
}

/// A file that is dropped on the icon comes as the one argument, with its whole path.
pub fn explain_a_dropped_file() {
    if let [_, file] = &args_os().collect::<Vec<_>>()[..]
        && Path::new(file).is_absolute()
        && Path::new(file).is_file()
    {
        let advice = "To open that file, start Sabretache by itself, and use its home page.";
        let _ = writeln!(stderr(), "{advice}");
        hold();
    }
}

fn hold() {
    if cfg!(windows) && stdin().is_terminal() {
        let _ = writeln!(stderr(), "Press Enter to close this window.");
        let _ = stdin().read_line(&mut String::new());
    }
}
