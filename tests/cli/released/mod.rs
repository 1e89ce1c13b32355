//! What players saved with each released format. These files are never made again or changed.

mod format_1;
mod format_2;

use std::fs;

use serde_json::Value;

use crate::Desk;

fn desk_with(folder: &str) -> Desk {
    let desk = Desk::new();
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        fs::write(desk.0.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    desk
}

/// A later version may add keys, and may put things in other words.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(table) => table
            .iter()
            .for_each(|(key, then)| assert_keeps(&now[key], then, &format!("{path}.{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(at, then)| assert_keeps(&now[at], then, path))
        }
        Value::String(sentence) if sentence.ends_with(['.', '?']) => {
            assert!(now.is_string(), "{path}")
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// Opens a game, compares where it stands and its history, takes it back to its start and forward
/// again, and returns it ready to play on.
fn opened_from(folder: &str, name: &str) -> (Desk, String) {
    let (desk, game) = (desk_with(folder), format!("{name}.sabretache"));
    let then: Value = serde_json::from_slice(&desk.read(&format!("{name}.json"))).unwrap();
    assert_keeps(&desk.json(&["show", &game]), &then, name);
    let history = desk.text(&["show", &game, "--history"]);
    insta::assert_snapshot!(name, history);

    let mut file = desk.open(&game);
    let undone = std::iter::from_fn(|| file.undo().ok()).count();
    // The revision counts the decisions, except in a game that has had undos or began as a copy.
    let decisions = match name {
        "with-redo" => then["revision"].as_u64().unwrap() - 2 * 5,
        "upgraded" => then["revision"].as_u64().unwrap() - 2 * 2,
        "what-if" => 60,
        _ => then["revision"].as_u64().unwrap(),
    };
    assert_eq!(undone as u64, decisions);
    (0..undone).for_each(|_| drop(file.redo().unwrap()));
    assert_eq!(desk.text(&["show", &game, "--history"]), history);
    (desk, game)
}

fn plays_to_its_end((desk, game): (Desk, String)) -> String {
    assert_eq!(desk.json(&["autoplay", &game])["finished"], true);
    desk.text(&["diary", &game, "--out", "diary.html"]);
    String::from_utf8(desk.read("diary.html")).unwrap()
}
