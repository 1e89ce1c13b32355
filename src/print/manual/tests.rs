use super::diagrams::DIAGRAMS;
use super::*;
use crate::base::generated::keep_fresh;

#[test]
fn the_tables_in_the_docs_are_the_printed_rules() {
    for (name, markdown) in CHAPTERS {
        let fresh = with_tables(markdown, &Rules::with(""));
        assert!(!fresh.contains("-->\n\n<!-- end"), "{name} asks for a table that there is not");
        keep_fresh(&format!("docs/manual/{name}.md"), &fresh);
    }
}

fn served(rules: &Rules) -> String {
    manual(rules).into_iter().map(|chapter| chapter.html).collect()
}

#[test]
fn every_image_in_a_chapter_is_a_known_diagram_and_is_served_inline() {
    let html = served(&Rules::with(""));
    assert!(!html.contains("<img"), "a chapter has an image that is not among the diagrams");
    assert_eq!(html.matches("<svg aria-label=\"").count(), DIAGRAMS.len());
    for (path, svg) in DIAGRAMS {
        assert!(CHAPTERS.iter().any(|(_, text)| text.contains(&format!("]({path})"))), "{path}");
        assert!(svg.contains("viewBox=") && svg.contains("<title>"), "{path}");
        assert!(!svg.contains(" style=") && !svg.contains("<style"), "the pages forbid {path}");
    }
}

#[test]
fn every_link_in_the_manual_leads_to_one_place() {
    let html = served(&Rules::with(""));
    let after = |opening| html.split(opening).skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(after("href=\"").find(|link| link.ends_with(".md")), None, "it has no anchor");
    let ids: Vec<_> = after(" id=\"").collect();
    for name in after("href=\"#").chain(ids.iter().copied()) {
        assert_eq!(ids.iter().filter(|&&id| id == name).count(), 1, "{name}");
    }
}

#[test]
fn the_battle_chapter_shows_the_house_rules() {
    let html = served(&Rules::with(
        "battle.melee.impact.light_cavalry.line = 9\nbattle.fire.columns_fire = true\nmuster.battalion = 1234",
    ));
    for cell in ["<td>3 (9)</td>", "<td>Fires as a line does</td>", "<td>1,234 men</td>"] {
        assert!(html.contains(cell), "{cell}");
    }
}
