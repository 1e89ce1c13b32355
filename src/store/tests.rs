use std::fs;

use tempfile::TempDir;

use rusqlite::Connection;

use super::*;
use crate::base::engine::Side;
use crate::game::tests::egypt;
use crate::game::{Anchor, Chronicle, NewNote, Refused};
use crate::opponent::Player;

pub(super) struct Saved {
    pub game: Game,
    pub revision: u32,
    pub can_redo: bool,
    pub history: Vec<Entry>,
}

impl GameFile {
    pub(super) fn load(&mut self, entries: usize) -> Result<Saved, Error> {
        self.read(|timeline| {
            let (history, can_redo) = (timeline.history(entries)?.0, timeline.can_redo()?);
            Ok(Saved { revision: timeline.revision, game: timeline.game, can_redo, history })
        })
    }

    pub(super) fn decide(
        &mut self,
        decide: impl FnOnce(&mut Game) -> Result<Entry, Refused>,
    ) -> Result<(), Error> {
        self.change(|timeline| {
            let mut game = timeline.game.clone();
            let entry = decide(&mut game)?;
            Ok(Edit::Append(Box::new(game), entry))
        })
    }

    fn undo(&mut self) -> Result<(), Error> {
        self.change(|_| Ok(Edit::Undo))
    }

    fn redo(&mut self) -> Result<(), Error> {
        self.change(|_| Ok(Edit::Redo))
    }

    fn chronicle(&mut self) -> Chronicle {
        self.read(|timeline| timeline.chronicle(Side::First, usize::MAX)).unwrap()
    }

    fn note(&self, note: &NewNote) -> Result<(), Error> {
        self.write_note(Side::First, note.anchor.unwrap_or_default(), note)
    }
}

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
    open(path).decide(|game| game.command(command)).unwrap();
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
        open(&path).decide(|game| game.autoplay(Player::Script)).unwrap();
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
    open(&path).undo().unwrap();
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
        open(&path).decide(|game| game.autoplay(Player::Script)).unwrap();
        open(&path).undo().unwrap();
        assert_eq!(open(&path).load(0).unwrap().game.position, before);
        open(&path).redo().unwrap();
        assert_eq!(open(&path).load(0).unwrap().game.position, unbroken.position);
    }
    assert!(was_in_melee);
}

#[test]
fn redo_retraces_undone_decisions_until_another_is_made() {
    let (_folder, path) = new_game(3);
    let positions = ["rest", "rest", "march"].map(|command| play(&path, command).game.position);
    for _ in &positions {
        open(&path).undo().unwrap();
    }
    assert!(matches!(open(&path).undo().unwrap_err().fault, Fault::NothingToUndo));
    for position in &positions[..2] {
        open(&path).redo().unwrap();
        assert_eq!(&open(&path).load(0).unwrap().game.position, position);
    }
    play(&path, "rest");
    assert!(matches!(open(&path).redo().unwrap_err().fault, Fault::NothingToRedo));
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
    let message = fault_opening(&path).to_string();
    for words in ["format 99", "up to format 2", env!("CARGO_PKG_VERSION")] {
        assert!(message.contains(words), "{message}");
    }
    assert!(fs::read(&path).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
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
            match file.decide(|game| game.autoplay(Player::Script)) {
                Ok(()) => last = file.load(0).unwrap().game,
                Err(error) => break error.to_string(),
            }
        };
        assert!(error.contains(words) && error.contains("nothing was changed"), "{error}");
        assert_eq!(open(&path).load(0).unwrap().game.position, last.position);
        open(&path).decide(|game| game.autoplay(Player::Script)).unwrap();
    }
}

#[test]
fn a_deleted_game_comes_back_whole_and_never_replaces_another() {
    let (folder, path) = new_game(3);
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let (bytes, game) = (fs::read(&path).unwrap(), FolderItem::Game("game".into()));
    let deleted = games.delete(&game).unwrap();
    assert!(games.games().unwrap().next().is_none());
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
fn a_deleted_game_keeps_its_number_until_it_is_put_back() {
    let (folder, path) = new_game(3);
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let saved = open(&path).load(1).unwrap();
    let add = || games.add("war", &saved.game, &saved.history[0]).unwrap();
    let first = add();
    let deleted = games.delete(&FolderItem::Game(first.clone())).unwrap();
    assert_ne!(add(), first);
    assert!(matches!(games.put_back(&deleted).unwrap(), FolderItem::Game(id) if id == first));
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
    for retouching in [
        "UPDATE document SET deflated = (SELECT deflated FROM document WHERE id = 1)",
        "UPDATE document SET deflated = substr(deflated, 1, 20)",
        "UPDATE document SET base = id",
    ] {
        assert!(matches!(spoilt(&sql(retouching)), Fault::Damaged(_)), "{retouching}");
    }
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
        games.games().unwrap().map(|listed| (listed.id, listed.game.is_ok())).collect();
    listed.sort();
    assert_eq!(listed, [("broken".to_owned(), false), ("game".to_owned(), true)]);

    let inner = GamesFolder::open(Some(folder.path().join("inner"))).unwrap();
    assert!(matches!(inner.game("../game").err().unwrap().fault, Fault::Missing));
}

fn note(text: &str, replaces: Option<u32>) -> NewNote {
    NewNote { text: text.into(), replaces, ..NewNote::default() }
}

fn notes(path: &Path) -> Vec<String> {
    open(path).chronicle().notes.into_iter().map(|note| note.text).collect()
}

#[test]
fn a_note_is_never_overwritten_by_undo_or_by_another_tab() {
    let (_folder, path) = new_game(3);
    play(&path, "rest");
    open(&path).note(&note("First thoughts", None)).unwrap();
    open(&path).undo().unwrap();
    assert_eq!(notes(&path), ["First thoughts"]);
    for text in ["From one tab", "From another"] {
        open(&path).note(&note(text, Some(1))).unwrap();
    }
    assert_eq!(notes(&path), ["From one tab", "From another"]);
    open(&path).note(&note("", Some(2))).unwrap();
    assert_eq!(notes(&path), ["From another"]);
    for bad in [note("Of nothing", Some(99)), NewNote { photograph: Some(7), ..NewNote::default() }]
    {
        assert!(matches!(open(&path).note(&bad).unwrap_err().fault, Fault::Refused(_)));
    }
}

#[test]
fn what_is_played_after_an_export_is_new_even_after_an_undo() {
    let (_folder, path) = new_game(3);
    (0..3).for_each(|_| drop(play(&path, "rest")));
    let chronicle = open(&path).chronicle();
    open(&path).mark_exported(ExportMark::of(&chronicle).unwrap()).unwrap();
    open(&path).undo().unwrap();
    play(&path, "stand fast");
    let chronicle = open(&path).chronicle();
    assert_eq!((chronicle.instalments[0].entries, chronicle.history.len()), (3, 4));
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

#[test]
fn a_branch_keeps_only_the_photographs_of_the_notes_that_it_keeps() {
    let (folder, path) = new_game(3);
    let write = |jpeg: &str, turn, replaces| {
        let photograph = Some(open(&path).keep_photograph(jpeg.as_bytes()).unwrap());
        let anchor = Some(Anchor { turn, ..Anchor::default() });
        open(&path).note(&NewNote { anchor, photograph, ..note("Look", replaces) }).unwrap();
    };
    write("a withdrawn picture", 1, None);
    write("a picture of today", 1, Some(1));
    write("a picture of the future", 2, None);
    let branch = folder.path().join("what if");
    open(&path).branch(1, &branch).unwrap();
    let bytes = String::from_utf8_lossy(&fs::read(&branch).unwrap()).into_owned();
    assert_eq!(
        ["withdrawn", "of today", "the future"].map(|words| bytes.contains(words)),
        [false, true, false]
    );
    assert_eq!(notes(&branch), ["Look"]);
}

/// The journal that a kill in mid-commit would leave beside `path`.
fn journal_of(path: &Path) -> Vec<u8> {
    let connection = Connection::open(path).unwrap();
    connection
        .execute_batch("BEGIN; UPDATE head SET revision = 99; UPDATE document SET checksum = 0")
        .unwrap();
    connection.cache_flush().unwrap();
    fs::read(format!("{}-journal", path.display())).unwrap()
}

#[test]
fn a_copy_comes_back_whole_whatever_journal_a_crash_has_left() {
    let (folder, path) = new_game(3);
    let journal = journal_of(&path);
    let marched = play(&path, "march");
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let copy = open(&path).serialize().unwrap();
    let id = games.add_copy("That file", &copy).unwrap();

    // The file is gone, and its journal lies in wait for the next of that name.
    let restored = games.game(&id).unwrap().path().to_owned();
    fs::remove_file(&restored).unwrap();
    fs::write(format!("{}-journal", restored.display()), journal).unwrap();
    assert_eq!(games.add_copy("That file", &copy).unwrap(), id);
    assert_eq!(open(&restored).load(usize::MAX).unwrap().history, marched.history);
}

#[test]
fn a_copy_that_is_no_game_is_refused_and_leaves_nothing() {
    let (folder, path) = new_game(3);
    let games = GamesFolder::open(Some(folder.path().into())).unwrap();
    let whole = fs::read(&path).unwrap();
    for bytes in [&b""[..], b"Dear Sir", &whole[..whole.len() - 4096]] {
        assert!(
            games
                .add_copy("That file", bytes)
                .unwrap_err()
                .to_string()
                .starts_with("That file: this")
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_game_is_made_as_any_other_file_is_and_is_synced_in_full() {
    let (folder, path) = new_game(3);
    let (branch, other) = (folder.path().join("what if"), folder.path().join("letter"));
    open(&path).branch(1, &branch).unwrap();
    fs::write(&other, "Dear Sir").unwrap();
    let permissions = |path: &Path| path.metadata().unwrap().permissions();
    assert_eq!(
        [permissions(&path), permissions(&branch)],
        [permissions(&other), permissions(&other)]
    );
    assert!(
        open(&path)
            .connection
            .pragma_query_value(None, "fullfsync", |row| row.get::<_, bool>(0))
            .unwrap()
    );
}
