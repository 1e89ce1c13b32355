use super::Desk;

fn a_campaign() -> Desk {
    let desk = Desk::new();
    desk.text(&["new", "upper-egypt", "war", "--seed", "4"]);
    desk.text(&["autoplay", "war", "--steps", "30"]);
    desk
}

fn text_of(desk: &Desk, name: &str) -> String {
    String::from_utf8(desk.read(name)).unwrap()
}

#[test]
fn a_campaign_without_loss_is_summed_up_in_words() {
    let desk = Desk::new();
    let campaign = std::fs::read_to_string("tests/fixtures/many-fights.toml").unwrap();
    desk.write("week.toml", &campaign.replace("turn_limit = 1000", "turn_limit = 1"));
    desk.text(&["new", "week.toml", "war", "--seed=1"]);
    for _column in 0..2 {
        desk.text(&["do", "war", "rest"]);
    }
    desk.text(&["diary", "war", "--out", "war.md"]);
    let told = text_of(&desk, "war.md");
    assert!(told.contains("served in the army, none was lost for good."), "{told}");
}

#[test]
fn the_diary_is_one_page_that_needs_nothing_else() {
    let desk = a_campaign();
    desk.text(&["note", "war", "Bread & <cheese>"]);
    desk.text(&["diary", "war", "--out", "war.html"]);
    let page = text_of(&desk, "war.html");
    assert!(
        page.contains("Desaix")
            && page.contains("<figure><svg")
            && page.contains("Bread &#38; &#60;cheese&#62;")
    );
    assert!(
        !page.contains("src=\"http") && !page.contains("href=\"http") && !page.contains("<script")
    );
}

#[test]
fn markdown_has_its_maps_beside_it_and_a_second_export_only_the_news() {
    let desk = a_campaign();
    let pictures = desk.json(&["diary", "war", "--out", "My post.md"])["pictures"].clone();
    let first = pictures[0].as_str().unwrap();
    assert!(
        text_of(&desk, "My post.md").contains(&format!("]({first})"))
            && desk.read(first).starts_with(b"\x89PNG")
    );
    desk.text(&["note", "war", "A postscript", "--photograph", first]);
    desk.text(&["diary", "war", "--out", "more.md", "--new"]);
    let more = text_of(&desk, "more.md");
    assert!(
        more.contains("A postscript")
            && more.contains("photograph-1.jpg")
            && !more.contains("Desaix"),
        "{more}"
    );
}

#[test]
fn what_cannot_be_written_is_refused_by_name() {
    let desk = a_campaign();
    desk.write("cat.jpg", "not a picture");
    desk.fails(&["diary", "war", "--out", "war"], "must end in .html or .md");
    desk.fails(&["diary", "war", "--out", "x.html", "--fight", "40"], "no fight number 40");
    desk.fails(&["note", "war", "Too soon", "--turn", "99"], "no turn 99");
    desk.fails(&["note", "war", "--photograph", "cat.jpg"], "cat.jpg: That is not a JPEG");
}

#[test]
fn the_story_so_far_has_the_last_note_and_the_decision_due() {
    let desk = a_campaign();
    desk.text(&["note", "war", "Keep to the river"]);
    let (recap, shown) = (desk.json(&["recap", "war"]), desk.json(&["show", "war"]));
    assert_eq!(
        (&recap["last_note"], &recap["decision"]),
        (&"Keep to the river".into(), &shown["prompt"])
    );
    assert!(
        recap["standing"].as_str().unwrap().starts_with(shown["state"]["date"].as_str().unwrap())
    );
    assert!(!recap["lately"].as_array().unwrap().is_empty());
}

#[test]
fn a_what_if_starts_from_the_moment_named() {
    let desk = a_campaign();
    let moments = desk.json(&["branch", "war"])["moments"].clone();
    let branched =
        desk.json(&["branch", "war", "other", "--moment", &moments[0]["id"].to_string()]);
    assert_eq!(
        branched["state"],
        desk.json(&["new", "upper-egypt", "fresh", "--seed", "4"])["state"]
    );
}
