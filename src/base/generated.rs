//! Keeps files that are made from the code equal to it.

use std::fs;
use std::path::Path;

/// Fails if a file of the project differs from `fresh`, or with `REGENERATE=1` set, rewrites it.
pub fn keep_fresh(path: &str, fresh: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("REGENERATE").is_some() {
        return fs::write(file, fresh).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    assert!(
        stored == fresh,
        "{path} is out of date: run `REGENERATE=1 cargo test`, and review the change"
    );
}
