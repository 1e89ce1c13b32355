use super::Desk;

#[test]
fn each_side_is_shown_only_what_it_can_see() {
    let desk = Desk::new();
    let listed = desk.json(&["list"]);
    assert!(listed["campaigns"].as_array().unwrap().iter().all(|each| {
        each["opposed"]
            == ["salamanca", "hundred-days", "peninsula-1812"]
                .contains(&each["id"].as_str().unwrap())
    }));
    let allies = desk.json(&["new", "salamanca", "a", "--seed", "1"]).to_string();
    assert!(allies.contains("Hill’s corps") && !allies.contains("Drouet’s corps"));
    let french =
        desk.json(&["new", "salamanca", "f", "--seed", "1", "--play", "second"]).to_string();
    assert!(french.contains("Drouet’s corps") && !french.contains("1/50th Foot"));
    desk.fails(&["umpire", "a", "state", "Drouet’s corps", "tired"], "There is no column called");
    assert!(desk.text(&["fog", "a", "lift"]).contains("The fog of war was lifted for the Allies."));
    assert!(desk.text(&["show", "a"]).contains("Drouet’s corps"));
}

#[test]
fn people_are_asked_by_name() {
    let desk = Desk::new();
    desk.text(&["new", "salamanca", "war", "--seed", "1"]);
    desk.text(&["seat", "war", "the french", "Ben"]);
    let shown = desk.json(&["seat", "war", "wellington's army", "Anne"]);
    assert!(shown["prompt"].as_str().unwrap().starts_with("Anne, for Wellington’s army"));
    let shown = desk.json(&["seat", "war", "first", "computer"]);
    assert!(shown["prompt"].as_str().unwrap().starts_with("Anne"));
    assert!(
        desk.json(&["do", "war", "rest"])["prompt"]
            .as_str()
            .unwrap()
            .starts_with("Ben, for Marmont’s army")
    );
    desk.fails(&["seat", "war", "Hill's corps", "Ben"], "neither a side nor a column of yours");
}

#[test]
fn his_plans_are_in_the_diary_only_when_the_war_is_over_and_they_are_asked_for() {
    let desk = Desk::new();
    let diary = |flags: &[&str]| {
        let name = format!("war{}.md", flags[0]);
        desk.text(&[&["diary", "war", "--out", &name], flags].concat());
        String::from_utf8(desk.read(&name)).unwrap()
    };
    desk.text(&["new", "hundred-days", "war", "--seed=1"]);
    desk.text(&["autoplay", "war", "--steps=10"]);
    desk.text(&["fog", "war", "lift"]);
    desk.fails(&["diary", "war", "--out=war.md", "--hindsight"], "only when a campaign against");
    let turns = desk.json(&["autoplay", "war"])["state"]["turn"].as_u64().unwrap() as usize;
    let told = diary(&["--hindsight"]);
    assert!((turns - 1..=turns).contains(&told.matches("The other side of the hill").count()));
    assert!(told.contains("The Allies had word of") && told.contains(" to join "), "{told}");
    assert!(told.contains(" had orders to "), "{told}");
    assert!(!diary(&["--full"]).contains("The other side of the hill"));
}
