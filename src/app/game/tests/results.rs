//! A real table's result form: kept through changes, and opened again.

use super::*;
use crate::bridge::kit::{Collection, Kit};
use crate::bridge::result_form::Answers;
use crate::view::table::TableView;

const ME: Asker = Asker::ToMove;

/// Before a garrison, with the battle on the table.
fn on_the_table() -> Saved {
    let saved = Saved::new("peninsula", Start::usual(4));
    saved.autoplay_to("fight table");
    saved.play(ME, "fight table");
    saved
}

/// The Allies win. The answers are for the first battalion that is one regiment, and the first general.
fn answers(table: &TableView, [defeat, battalion, general]: [&str; 3]) -> Answers {
    let is_a_battalion = |row: &crate::view::table::RowView| {
        row.had > Some(600) && row.unit.as_ref().is_some_and(|it| it.merged.is_empty())
    };
    let unit = table.rows.iter().position(is_a_battalion).unwrap();
    let leader = table.rows.iter().position(|row| row.item == "general").unwrap();
    let mut answers = table.answers.clone();
    let general = if general.is_empty() { "unharmed" } else { general };
    for (cell, _) in answers.cells.iter_mut().zip(&table.rows).filter(|it| it.1.item == "general") {
        *cell = "unharmed".into();
    }
    for (row, text) in
        [(0, "The Allies"), (1, defeat), (unit, battalion), (unit + 1, "90"), (leader, general)]
    {
        answers.cells[row] = text.into();
    }
    answers
}

fn fought(written: [&str; 3], turns_ago: u64) -> Saved {
    let saved = on_the_table();
    let answers = answers(&saved.by(ME).table(None).unwrap(), written);
    saved.by(ME).act(Action::Result(answers)).unwrap();
    let turn = || saved.page(ME)["view"]["state"]["turn"].as_u64().unwrap();
    let until = turn() + turns_ago;
    while turn() < until {
        let idle = ["rest", "wait"].into_iter().find(|&it| saved.commands().contains(&it.into()));
        saved.play(ME, idle.unwrap_or("choose 2"));
    }
    saved
}

fn refile(saved: &Saved, written: [&str; 3]) -> Result<(), Error> {
    let fight = saved.by(ME).fights().unwrap().len();
    let answers = answers(&saved.by(ME).table(Some(fight)).unwrap(), written);
    saved.by(ME).act(Action::Refile { fight, answers, reason: "A slip of the pen".into() })
}

fn for_readers(saved: &Saved) -> Value {
    let (mut game, page) = (saved.by(ME), saved.page(ME));
    let mut diary = json!(game.diary(Edition::default()).unwrap());
    let passages = diary["passages"].as_array_mut().unwrap().iter_mut();
    let mut blocks: Vec<_> = passages.map(|passage| passage["blocks"].take()).collect();
    // That is only where a paragraph stands in the file.
    blocks
        .iter_mut()
        .flat_map(|it| it.as_array_mut().unwrap())
        .for_each(|it| drop(it["paragraph"].take()));
    json!([page["view"]["state"], game.records().unwrap().strengths, blocks])
}

#[test]
fn a_reopened_form_leaves_the_ledger_the_graph_and_the_short_diary_as_if_it_had_been_right() {
    for turns_ago in [0, 1, 3] {
        let (wrong, right) =
            (fought(["", "600", "lost"], turns_ago), fought(["", "60", ""], turns_ago));
        let before = for_readers(&wrong);
        refile(&wrong, ["", "60", ""]).unwrap();
        assert_eq!(for_readers(&wrong), for_readers(&right), "{turns_ago} turns ago");
        let full = json!(wrong.by(ME).diary(Edition { full: true, ..Edition::default() }).unwrap());
        assert!(full.to_string().contains("A slip of the pen"));
        wrong.by(ME).act(Action::Undo).unwrap();
        assert_eq!(for_readers(&wrong), before);
    }
}

#[test]
fn the_verdict_can_be_changed_until_an_order_is_given() {
    let wrong = fought(["routed", "60", ""], 0);
    refile(&wrong, ["defeated", "70", ""]).unwrap();
    refile(&wrong, ["withdrew", "60", ""]).unwrap();
    assert_eq!(for_readers(&wrong), for_readers(&fought(["withdrew", "60", ""], 0)));
    let refusal = refile(&fought(["routed", "60", ""], 1), ["withdrew", "60", ""]).unwrap_err();
    assert!(refusal.to_string().contains("play has gone on"), "{refusal}");
}

#[test]
fn a_form_reopens_as_it_was_last_written() {
    let saved = fought(["", "10%", ""], 0);
    for written in [["", "10%", ""], ["", "2 hits", "lost"]] {
        refile(&saved, written).unwrap();
        let table = saved.by(ME).table(Some(1)).unwrap();
        assert_eq!(table.answers, answers(&table, written));
    }
}

#[test]
fn an_instalment_takes_in_a_corrected_result_and_a_later_note() {
    let saved = fought(["", "600", ""], 0);
    let export = Export { format: crate::print::diary::Format::Html, edition: Edition::default() };
    saved.by(ME).download_diary(export).unwrap();
    refile(&saved, ["", "61", ""]).unwrap();
    refile(&saved, ["", "60", ""]).unwrap();
    let read = |edition| json!(saved.by(ME).diary(edition).unwrap())["passages"].take();
    assert_eq!(read(Edition { new: true, ..Edition::default() }), json!([]));
    saved.by(ME).write_note(&NewNote { text: "Hot work".into(), ..NewNote::default() }).unwrap();
    let first = read(Edition { instalment: Some(1), ..Edition::default() }).to_string();
    assert!(first.contains("150 men") && first.contains("Hot work"), "{first}");
}

#[test]
fn a_note_written_while_the_battle_is_on_the_table_comes_just_before_it() {
    let saved = on_the_table();
    saved.by(ME).write_note(&NewNote { text: "Set out".into(), ..NewNote::default() }).unwrap();
    let answers = answers(&saved.by(ME).table(None).unwrap(), ["", "60", ""]);
    saved.by(ME).act(Action::Result(answers)).unwrap();
    saved.by(ME).autoplay(Some(8), Fights::default()).unwrap();
    let diary = json!(saved.by(ME).diary(Edition::default()).unwrap());
    let passages = diary["passages"].as_array().unwrap();
    let place = passages.iter().position(|it| it.to_string().contains("Set out")).unwrap();
    assert_eq!(passages[place + 1]["anchor"]["fight"], 1);
}

#[test]
fn a_garrison_that_withdrew_has_lost_the_fight_and_the_town() {
    let told = fought(["withdrew", "60", ""], 0).told(ME);
    assert!(
        told.contains("won the field, but could not break") && told.contains("Oporto was ours"),
        "{told}"
    );
    assert!(!told.contains("kept the town"));
}

#[test]
fn a_half_typed_form_outlasts_a_change_of_cards_and_says_what_it_could_not_place() {
    let saved = on_the_table();
    let table = saved.by(ME).table(None).unwrap();
    let mut typed = answers(&table, ["routed", "60", "lost"]);
    let units = typed.cells.iter_mut().zip(&table.rows).filter(|(_, row)| row.unit.is_some());
    units.for_each(|(cell, _)| *cell = "5".into());
    saved.by(ME).keep_draft(&typed).unwrap();
    let units = BySide::new(|_| Collection { infantry: Some(3), ..Collection::default() });
    saved.by(ME).act(Action::Kit(Kit { units, ..table.kit })).unwrap();
    let merged = saved.by(ME).table(None).unwrap();
    assert_eq!(merged.answers.cells[..2], ["The Allies", "routed"]);
    assert!(
        merged.answers.cells.contains(&"5".into()) && merged.answers.cells.contains(&"lost".into())
    );
    assert!(merged.warnings.iter().any(|it| it.contains("“5”, which is not counted")));
    saved.by(ME).keep_draft(&merged.answers).unwrap();
    saved.by(ME).act(Action::Undo).unwrap();
    let again = saved.by(ME).table(None).unwrap();
    assert_eq!((again.answers, again.warnings), (typed, Vec::new()));
}

#[test]
fn the_second_player_has_the_same_edge_on_the_page_and_in_the_pack() {
    let computer = BySide { first: true, second: false };
    let saved = Saved::new("salamanca", Start { computer, ..Start::usual(2) });
    saved.autoplay_to("fight table");
    saved.play(ME, "fight table");
    let edges = saved.by(ME).table(None).unwrap().edges;
    let pack = saved.by(ME).pack(crate::print::pack::Ruleset::FormSquare).unwrap();
    assert!(
        edges.second.ends_with("your edge") && pack.find(&edges.second) < pack.find("<svg xmlns")
    );
    assert!(pack.contains(&edges.second) && !pack.contains("50%"));
}

#[test]
fn more_men_than_the_boats_carry_bring_a_warning() {
    let saved = Saved::new("upper-egypt", Start::usual(1));
    let page = saved.page(ME);
    let boats =
        page["view"]["state"]["columns"].as_array().unwrap().iter().find(|it| it["arm"] == "boats");
    let column = boats.unwrap()["id"].as_u64().unwrap() as usize;
    let warnings = |men| {
        let with = Recruits {
            name: "A draft".into(),
            arm: Arm::Infantry,
            quality: Quality::Raw,
            men,
            nation: None,
        };
        let ruling = RulingRequest::Reinforce { column, with };
        saved.by(ME).act(Action::Umpire { ruling, reason: String::new() }).unwrap();
        saved.page(ME).to_string().matches("on boats for").count()
    };
    assert_eq!([warnings(1), warnings(4000)], [0, 1]);
}
