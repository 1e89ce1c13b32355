//! The odds of an off-table fight, ready to chart.

use std::cmp::Reverse;

use serde::Serialize;

use crate::base::engine::{ByRole, Role};
use crate::base::words::{men, number, percent};
use crate::bridge::odds;
use crate::bridge::odds::Probability;
use crate::model::army::{Engagement, Fate};
use crate::model::rules::{Halves, Rules};
use crate::prose::fight::{ModifierView, modifier_views};
use crate::prose::names::Names;
use crate::systems::off_table::{Fight, Matchup};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsView {
    /// From the best result for the first army listed to the worst.
    pub bars: Vec<Bar>,
    /// What the bars do not show.
    pub warning: Option<String>,
    pub armies: [Prospects; 2],
    /// Said when Table 2 itself favours one of them, since the modifiers do not show that.
    pub handicap: Option<String>,
    /// Every way that it can end, in the order of the bars.
    pub outcomes: Vec<OutcomeRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutcomeRow {
    pub label: String,
    pub exact: String,
    /// In the order of the armies.
    pub losses: [String; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bar {
    pub label: String,
    /// From 3, the best, to −3.
    pub grade: i8,
    pub chance: f64,
    /// `15 in 36`
    pub exact: String,
    pub percent: String,
}

/// What one army takes into the fight, and what it can expect to lose.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prospects {
    pub name: String,
    pub men: String,
    pub modifiers: Vec<ModifierView>,
    pub total: String,
    pub mean_loss: String,
}

impl OddsView {
    pub(super) fn for_player(
        engagement: &Engagement,
        Names { campaign, theatre, side }: Names,
    ) -> Self {
        let role = engagement.role_of(side);
        let enemies = engagement.forces[!role]
            .troops
            .iter()
            .filter_map(|troops| campaign.column_of(troops.regiment));
        let is_estimated = { enemies }.any(|enemy| campaign.is_estimated(enemy, side, theatre));
        let labels = [
            "Enemy routed",
            "Enemy defeated",
            "Draw: enemy withdraws",
            "Draw: both withdraw",
            "Draw: you withdraw",
            "You are defeated",
            "You are routed",
        ];
        let names = ByRole::new(|each| if each == role { "You" } else { "Enemy" });
        let matchup = Matchup::of(engagement, &theatre.rules);
        let mut view = Self::new(&matchup, role, labels, names, &theatre.rules);
        let may_draw = view.bars.iter().any(|bar| bar.grade.abs() <= 1);
        view.warning = match role {
            Role::Defender if engagement.cornered => {
                let odds = odds::off_table(&matchup, &theatre.rules);
                let risk =
                    percent(odds::chance_that(&odds, role, |own, _| own.is_beaten()).to_f64());
                Some(format!(
                    "No line of retreat: if beaten ({risk}), the whole column surrenders."
                ))
            }
            _ if is_estimated => Some(
                "By an estimate of the enemy, and without any who may march to the guns.".into(),
            ),
            Role::Attacker if engagement.site.town && may_draw => {
                Some("A draw leaves the garrison in the town.".into())
            }
            _ => None,
        };
        if is_estimated {
            view.armies[1].men.insert_str(0, "about ");
        }
        view
    }

    pub fn for_attacker(matchup: &Matchup, rules: &Rules) -> Self {
        let labels = [
            "Defender routed",
            "Defender defeated",
            "Draw: defender withdraws",
            "Draw: both withdraw",
            "Draw: attacker withdraws",
            "Attacker defeated",
            "Attacker routed",
        ];
        Self::new(
            matchup,
            Role::Attacker,
            labels,
            ByRole { attacker: "Attacker", defender: "Defender" },
            rules,
        )
    }

    fn new(
        matchup: &Matchup,
        role: Role,
        labels: [&str; 7],
        names: ByRole<&str>,
        rules: &Rules,
    ) -> Self {
        let odds = odds::off_table(matchup, rules);
        let bars = (-3..=3).rev().zip(labels).filter_map(|(grade, label)| {
            let chance = odds::chance_that(&odds, role, |own, enemy| graded(own, enemy) == grade);
            chance.is_possible().then(|| Bar {
                label: label.to_owned(),
                grade,
                chance: chance.to_f64(),
                exact: in_throws(chance),
                percent: percent(chance.to_f64()),
            })
        });
        let armies = [role, !role].map(|role| {
            let modifiers = matchup.modifiers(role, rules);
            Prospects {
                name: names[role].to_owned(),
                men: men(matchup.armies[role].men),
                total: match modifiers.iter().map(|modifier| modifier.value).sum() {
                    Halves::ZERO => "+0".to_owned(),
                    total => total.signed(),
                },
                modifiers: modifier_views(&modifiers),
                mean_loss: men(odds::mean_loss(&odds, role).round() as u32),
            }
        });

        let mut ends: Vec<_> =
            odds.iter().map(|(results, &chance)| (results[role], results[!role], chance)).collect();
        ends.sort_by_key(|(own, enemy, _)| {
            (-graded(own.fate, enemy.fate), own.losses, Reverse(enemy.losses))
        });
        let outcomes = ends.into_iter().map(|(own, enemy, chance)| OutcomeRow {
            label: labels[(3 - graded(own.fate, enemy.fate)) as usize].to_owned(),
            exact: in_throws(chance),
            losses: [number(own.losses), number(enemy.losses)],
        });
        let tables = matchup.tables(rules);
        let level = tables.fates_when_level().map(|fates| graded(fates[role], fates[!role]));
        let handicap = tables.name().zip(level.filter(|grade| grade.abs() > 1));
        let handicap = handicap.map(|(name, grade)| {
            let result = labels[(3 - grade) as usize].to_lowercase();
            format!("Table 2 is uneven for {name}. On level scores: {result}.")
        });
        Self { bars: bars.collect(), warning: None, armies, handicap, outcomes: outcomes.collect() }
    }
}

/// From 3 when the enemy is routed to −3 when one's own army is.
fn graded(own: Fate, enemy: Fate) -> i8 {
    enemy as i8 - own as i8
}

/// Out of all the throws of the two dice, so that the bars compare at a glance.
fn in_throws(chance: Probability) -> String {
    let throws = Fight::DIE.ways().pow(2);
    chance.out_of(throws).map_or_else(|| chance.to_string(), |ways| format!("{ways} in {throws}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::army::{Meeting, Terrain};
    use crate::model::rules::Key;
    use crate::systems::off_table::Army;

    #[test]
    fn an_uneven_half_of_the_table_is_pointed_out() {
        let handicap = |attacker| {
            let [attacker, defender] = [attacker, "french"].map(|it| Army::new(Key::new(it), 900));
            let armies = ByRole { attacker, defender };
            let matchup = Matchup { armies, terrain: Terrain::Open, meeting: Meeting::Attack };
            OddsView::for_attacker(&matchup, &Rules::with("")).handicap
        };
        assert!(handicap("spanish").unwrap().ends_with("On level scores: attacker defeated."));
        assert_eq!([handicap("british"), handicap("french")], [None, None]);
    }
}
