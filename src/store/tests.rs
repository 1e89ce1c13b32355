use std::fs;

use tempfile::TempDir;

use super::*;
use crate::base::generated::keep_fresh;
use crate::game::tests::egypt;
use crate::game::{NewNote, Position};
use crate::opponent::Player;

fn new_game(seed: u64) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.sabretache");
    let (game, opening) = egypt(seed, false);
    GameFile::create(&path, &game, &opening).unwrap();
    (folder, path)
}

fn open(path: &Path) -> GameFile {
    GameFile::open(path).unwrap()
}

fn play(path: &Path, command: &str) -> Saved {
    open(path).decide(None, |game| game.command(command)).unwrap();
    open(path).load(usize::MAX).unwrap()
}

fn fault_opening(path: &Path) -> Fault {
    GameFile::open(path).and_then(|mut file| file.load(usize::MAX)).err().unwrap().fault
}

#[test]
fn reopening_after_every_decision_matches_unbroken_play() {
    let (_folder, path) = new_game(3);
    let (mut unbroken, opening) = egypt(3, false);
    let mut history = vec![opening];
    while !unbroken.is_finished() {
        history.push(unbroken.autoplay(Player::Script).unwrap());
        open(&path).decide(None, |game| game.autoplay(Player::Script)).unwrap();
    }
    let saved = open(&path).load(usize::MAX).unwrap();
    assert_eq!((saved.game.position, saved.history), (unbroken.position, history));
    assert_eq!(
        (saved.game.setting.theatre.unwrap().scenario, saved.game.setting.rules),
        (unbroken.setting.theatre.unwrap().scenario, unbroken.setting.rules)
    );
}

#[test]
fn undo_takes_back_state_dice_and_history_together() {
    let (_folder, path) = new_game(3);
    let before = play(&path, "rest");
    let marched = play(&path, "march");
    open(&path).undo(None).unwrap();
    let undone = open(&path).load(usize::MAX).unwrap();
    assert_eq!((undone.game.position, undone.history), (before.game.position, before.history));
    assert_eq!(undone.revision, 3);
    assert_eq!(play(&path, "march").history, marched.history, "the same order gets the same roll");
}

#[test]
fn a_battle_is_resumed_and_undone_anywhere_even_in_mid_melee() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("battle");
    let (mut unbroken, opening) = crate::game::tests::begin("tutorial", 4, true);
    GameFile::create(&path, &unbroken, &opening).unwrap();
    let mut was_in_melee = false;
    while !unbroken.is_finished() {
        let before = unbroken.position.clone();
        was_in_melee |= unbroken.play().battle().unwrap().0.melees().next().is_some()
            && unbroken.roll_due().is_some();
        unbroken.autoplay(Player::Script).unwrap();
        open(&path).decide(None, |game| game.autoplay(Player::Script)).unwrap();
        open(&path).undo(None).unwrap();
        assert_eq!(open(&path).load(0).unwrap().game.position, before);
        open(&path).redo(None).unwrap();
        assert_eq!(open(&path).load(0).unwrap().game.position, unbroken.position);
    }
    assert!(was_in_melee);
}

#[test]
fn redo_retraces_undone_decisions_until_another_is_made() {
    let (_folder, path) = new_game(3);
    let positions = ["rest", "rest", "march"].map(|command| play(&path, command).game.position);
    for _ in &positions {
        open(&path).undo(None).unwrap();
    }
    assert!(matches!(open(&path).undo(None).unwrap_err().fault, Fault::NothingToUndo));
    for position in &positions[..2] {
        open(&path).redo(None).unwrap();
        assert_eq!(&open(&path).load(0).unwrap().game.position, position);
    }
    play(&path, "rest");
    assert!(matches!(open(&path).redo(None).unwrap_err().fault, Fault::NothingToRedo));
}

#[test]
fn a_refused_or_stale_decision_leaves_the_file_as_it_was() {
    let (_folder, path) = new_game(3);
    play(&path, "rest");
    let bytes = fs::read(&path).unwrap();
    assert!(matches!(
        open(&path).decide(None, |game| game.command("fly")).unwrap_err().fault,
        Fault::Refused(_)
    ));
    assert!(matches!(
        open(&path).decide(Some(0), |game| game.command("rest")).unwrap_err().fault,
        Fault::Stale
    ));
    assert!(fs::read(&path).unwrap() == bytes);
}

#[test]
fn of_two_decisions_made_on_one_revision_exactly_one_is_played() {
    let (_folder, path) = new_game(3);
    for revision in 0..10 {
        let rest = || open(&path).decide(Some(revision), |game| game.command("rest")).is_ok();
        let (one, other) = std::thread::scope(|scope| {
            let other = scope.spawn(rest);
            (rest(), other.join().unwrap())
        });
        assert!(one != other);
    }
}

#[test]
fn a_game_is_one_file_and_never_replaces_another() {
    let (folder, path) = new_game(3);
    play(&path, "march");
    let bytes = fs::read(&path).unwrap();
    let (game, opening) = egypt(4, false);
    assert!(matches!(GameFile::create(&path, &game, &opening).err().unwrap().fault, Fault::Exists));
    assert!(fs::read(&path).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_that_is_no_game_is_refused_untouched() {
    let (folder, path) = new_game(3);
    let other_database = folder.path().join("other.db");
    Connection::open(&other_database).unwrap().execute("CREATE TABLE t (x)", []).unwrap();
    for bytes in [
        Vec::new(),
        b"Dear Sir, about the game last Tuesday".repeat(40),
        fs::read(other_database).unwrap(),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert!(matches!(fault_opening(&path), Fault::NotAGame));
        assert!(fs::read(&path).unwrap() == bytes);
    }
    assert!(matches!(fault_opening(folder.path()), Fault::NotAGame));
    assert!(matches!(fault_opening(&folder.path().join("absent")), Fault::Missing));
}

#[test]
fn a_newer_game_is_refused_untouched() {
    let (folder, path) = new_game(3);
    Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    let bytes = fs::read(&path).unwrap();
    assert!(matches!(fault_opening(&path), Fault::Newer));
    assert!(fs::read(&path).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_migration_first_makes_a_backup_and_one_that_fails_changes_nothing() {
    let (folder, path) = new_game(3);
    let marched = play(&path, "march");
    let migrate = |step| {
        let formats = [formats::FORMATS, &[rusqlite_migration::M::up(step)]].concat();
        formats::bring_up_to_date(&mut Connection::open(&path).unwrap(), &path, &formats)
    };
    let (backups, bytes) = (folder.path().join("backups"), fs::read(&path).unwrap());
    fs::write(&backups, "a file, where the folder should go").unwrap();
    assert!(migrate("DELETE FROM head").is_err());
    fs::remove_file(&backups).unwrap();
    assert!(migrate("DELETE FROM head; DELETE FROM nowhere").is_err());
    assert!(fs::read(&path).unwrap() == bytes);

    fs::remove_dir_all(&backups).unwrap();
    migrate("DELETE FROM head").unwrap();
    assert!(matches!(fault_opening(&path), Fault::Newer));
    let backup = backups.join(format!("game-format-{}-1.sabretache", formats::FORMATS.len()));
    assert_eq!(open(&backup).load(usize::MAX).unwrap().history, marched.history);
}

/// SQLite is told that it has no more room, or may not write, which is what the system would tell it.
#[test]
fn a_full_disk_or_a_read_only_file_is_named_and_leaves_the_last_state_good() {
    for (pragma, words) in [("max_page_count", "disk is full"), ("query_only", "cannot be written")]
    {
        let (_folder, path) = new_game(3);
        let (mut file, mut last) = (open(&path), play(&path, "rest").game);
        file.connection.pragma_update(None, pragma, 1).unwrap();
        let error = loop {
            match file.decide(None, |game| game.autoplay(Player::Script)) {
                Ok(game) => last = game,
                Err(error) => break error.to_string(),
            }
        };
        assert!(error.contains(words) && error.contains("nothing was changed"), "{error}");
        assert_eq!(open(&path).load(0).unwrap().game.position, last.position);
        open(&path).decide(None, |game| game.autoplay(Player::Script)).unwrap();
    }
}

#[test]
fn a_deleted_game_comes_back_whole_and_never_replaces_another() {
    let (folder, path) = new_game(3);
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let (bytes, game) = (fs::read(&path).unwrap(), FolderItem::Game("game".into()));
    let deleted = games.delete(&game).unwrap();
    assert!(games.games().unwrap().is_empty());
    fs::write(&path, "another of the same name").unwrap();
    assert!(matches!(games.put_back(&deleted).unwrap(), FolderItem::Game(id) if id == "game-1"));
    assert!(fs::read(folder.path().join("game-1.sabretache")).unwrap() == bytes);
    assert_eq!(fs::read_to_string(&path).unwrap(), "another of the same name");

    fs::write(folder.path().join("letter.txt"), "Dear Sir").unwrap();
    for id in ["letter.txt", "../game", "deleted", ""] {
        assert!(games.delete(&FolderItem::Game(id.into())).is_err(), "{id}");
    }
}

#[test]
fn a_damaged_game_is_refused() {
    let spoilt = |spoil: &dyn Fn(&Path)| {
        let (_folder, path) = new_game(3);
        spoil(&path);
        fault_opening(&path)
    };
    let sql = |statement: &'static str| {
        move |path: &Path| Connection::open(path).unwrap().execute_batch(statement).unwrap()
    };
    let retouched = sql("UPDATE document SET json = replace(json, '\"active\":0', '\"active\":9')");
    assert!(matches!(spoilt(&retouched), Fault::Damaged(_)));
    assert!(matches!(spoilt(&sql("UPDATE entry SET parent = id")), Fault::Damaged(_)));
    let cut_short = |path: &Path| fs::write(path, &fs::read(path).unwrap()[..9000]).unwrap();
    assert!(matches!(spoilt(&cut_short), Fault::Damaged(_)));
}

#[test]
fn a_damaged_game_hides_no_other_and_an_id_is_never_a_path() {
    let (folder, _) = new_game(3);
    fs::write(folder.path().join("broken.sabretache"), "oops").unwrap();
    fs::write(folder.path().join("notes.txt"), "not a game, and not listed").unwrap();
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let mut listed: Vec<_> =
        games.games().unwrap().into_iter().map(|(game, file)| (game.id, file.is_ok())).collect();
    listed.sort();
    assert_eq!(listed, [("broken".to_owned(), false), ("game".to_owned(), true)]);

    let inner = GamesFolder::open(Some(folder.path().join("inner"))).unwrap();
    assert!(matches!(inner.game("../game").err().unwrap().fault, Fault::Missing));
}

/// Saved games hold these types as JSON. A change that shows up here needs a migration, unless
/// every released file still reads the same.
#[test]
fn the_stored_shapes_are_those_of_the_current_format() {
    #[derive(schemars::JsonSchema)]
    #[expect(dead_code, reason = "only its schema is wanted")]
    struct Documents {
        scenario: crate::systems::campaign::Scenario,
        rules: crate::model::rules::Rules,
        decision: Entry,
        position: Position,
        draft: crate::bridge::result_form::Answers,
    }
    let without_prose = schemars::transform::RecursiveTransform(|schema: &mut schemars::Schema| {
        drop(schema.remove("description"))
    });
    let settings = schemars::generate::SchemaSettings::default().with_transform(without_prose);
    let schema = settings.into_generator().into_root_schema_for::<Documents>();
    let shapes = schema.as_value()["$defs"].as_object().unwrap();
    let mut lines: Vec<_> =
        shapes.iter().map(|(name, shape)| format!("{name} {shape}\n")).collect();
    lines.sort();
    keep_fresh(&format!("src/store/format-{}.shapes", formats::FORMATS.len()), &lines.concat());
}

fn note(text: &str, replaces: Option<u32>) -> NewNote {
    NewNote { text: text.into(), replaces, ..NewNote::default() }
}

fn notes(path: &Path) -> Vec<String> {
    open(path).chronicle(None, 1).unwrap().0.notes.into_iter().map(|note| note.text).collect()
}

#[test]
fn a_note_is_never_overwritten_by_undo_or_by_another_tab() {
    let (_folder, path) = new_game(3);
    play(&path, "rest");
    open(&path).write_note(None, &note("First thoughts", None)).unwrap();
    open(&path).undo(None).unwrap();
    assert_eq!(notes(&path), ["First thoughts"]);
    for text in ["From one tab", "From another"] {
        open(&path).write_note(None, &note(text, Some(1))).unwrap();
    }
    assert_eq!(notes(&path), ["From one tab", "From another"]);
    open(&path).write_note(None, &note("", Some(2))).unwrap();
    assert_eq!(notes(&path), ["From another"]);
    for bad in [
        note(" ", None),
        note("Of nothing", Some(99)),
        NewNote { photograph: Some(7), ..NewNote::default() },
    ] {
        assert!(matches!(open(&path).write_note(None, &bad).unwrap_err().fault, Fault::Refused(_)));
    }
}

#[test]
fn what_is_played_after_an_export_is_new_even_after_an_undo() {
    let (_folder, path) = new_game(3);
    (0..3).for_each(|_| drop(play(&path, "rest")));
    let (chronicle, ids) = open(&path).chronicle(None, usize::MAX).unwrap();
    open(&path).mark_exported(Receipt::of(&chronicle, &ids)).unwrap();
    open(&path).undo(None).unwrap();
    play(&path, "stand fast");
    let (chronicle, _) = open(&path).chronicle(None, usize::MAX).unwrap();
    assert_eq!((chronicle.exported.entries, chronicle.history.len()), (3, 4));
}

#[test]
fn a_branch_has_the_history_so_far_and_plays_on_by_itself() {
    let (folder, path) = new_game(3);
    let then = play(&path, "rest");
    let marched = play(&path, "march");
    let (original, branch) = (fs::read(&path).unwrap(), folder.path().join("what if.sabretache"));
    open(&path).branch(2, &branch).unwrap();
    let saved = open(&branch).load(usize::MAX).unwrap();
    assert_eq!(
        (saved.game.position, saved.history, saved.can_redo),
        (then.game.position, then.history, false)
    );
    assert_eq!(play(&branch, "march").history, marched.history);
    assert!(matches!(open(&path).branch(1, &branch).unwrap_err().fault, Fault::Exists));
    assert!(open(&path).branch(99, &folder.path().join("never")).is_err());
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (original, 2)
    );
}
