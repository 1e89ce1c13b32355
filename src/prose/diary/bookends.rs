//! The first paragraph of a campaign's diary, and the last.

use super::memory::chief;
use crate::base::words::{capitalised, count, date, in_words, list, men, number, with_article};
use crate::game::Chronicle;
use crate::prose::annals::Fight;
use crate::prose::names::Names;
use crate::systems::campaign::{Cause, Step, Theatre};

pub fn opening(names: Names, opening: &Theatre) -> String {
    const MOST_LISTED: usize = 8;
    let (scenario, side) = (&opening.scenario, names.side);
    let army: Vec<_> = scenario.army(side).collect();
    let columns = army.chunk_by(|one, next| one.1 == next.1).map(|together| {
        format!(
            "{} {}",
            list(together.iter().map(|(column, _)| with_article(&column.name))),
            names.near(together[0].1)
        )
    });
    let columns = match army.len() {
        ..=MOST_LISTED => format!(": {}", list(columns)),
        many => format!(", in {}", count(many as u64, "column")),
    };
    let objectives: Vec<_> = scenario.map.objectives().map(|at| names.area(at)).collect();
    let worth = scenario.map.worth(scenario.map.objectives());
    let task = match scenario.objectives_to_win {
        all if all == worth => format!("to take {}", list(objectives)),
        _ if objectives.len() > MOST_LISTED && scenario.opposed => {
            let worth = |at| scenario.map.worth(std::iter::once(at));
            let most = scenario.map.objectives().map(worth).max();
            let chief = scenario.map.objectives().filter(|&at| Some(worth(at)) == most).take(3);
            let (all, chief) = (objectives.len(), list(chief.map(|at| names.area(at))));
            format!(
                "to score more points than the enemy from {all} objectives, {chief} among them,"
            )
        }
        some if worth > objectives.len() => {
            format!(
                "to hold objectives worth {some}, of the {worth} that {} are worth together,",
                list(objectives)
            )
        }
        some => format!("to hold any {} of {}", in_words(some as u64), list(objectives)),
    };
    let (army, last_day) =
        (men(scenario.men_in_army(side)), date(scenario.date(scenario.turn_limit)));
    let chief = chief(opening, side)
        .map(|it| format!(" {} had the chief command.", capitalised(&names.general(it))))
        .unwrap_or_default();
    capitalised(&format!(
        "{} opened the campaign with {army}{columns}.{chief} The task was {task} by {last_day}.",
        names.party(side)
    ))
}

pub fn closing(chronicle: &Chronicle, fights: &[Fight], names: Names) -> Option<String> {
    let Names { campaign, theatre, side } = names;
    let &Step::Ended(ending) = campaign.step() else {
        let play = chronicle.game.play();
        let on_the_table = play
            .table()
            .map(|layout| format!("{} is set out on the table.", layout.scenario.title));
        return on_the_table.or_else(|| {
            Some(format!("{} is still being fought.", play.battle()?.1.scenario.title))
        });
    };
    let [own, enemy] = [side, !side].map(|side| names.party(side));
    let wanting = list(
        theatre
            .map()
            .objectives()
            .filter(|&at| !campaign.is_held_by(at, side))
            .map(|at| names.area(at)),
    );
    let end = match (ending.cause, ending.winner.map(|winner| winner == side)) {
        (Cause::Objectives, Some(true)) if !theatre.scenario.opposed => {
            "So the campaign was won".into()
        }
        (Cause::Objectives, Some(true)) => {
            format!("{own} had secured their objectives, and the campaign was won")
        }
        (Cause::Objectives, _) => {
            format!("{enemy} had secured their objectives, and the campaign was lost")
        }
        (Cause::Recalled, Some(true)) => {
            let lost = men(campaign.toll(!side).1);
            format!(
                "{enemy} had lost {lost} from all causes, too many to keep the field, and the campaign was won"
            )
        }
        (Cause::Recalled, Some(false)) => {
            "The army had lost too many men to keep the field, and the campaign was lost".into()
        }
        (Cause::Recalled, None) => {
            "Neither army could keep the field any longer, and the campaign was drawn".into()
        }
        (Cause::TurnLimit, _) if !theatre.scenario.opposed && wanting.is_empty() => {
            "Time had run out before what was taken could be made safe, and the campaign was lost"
                .into()
        }
        (Cause::TurnLimit, _) if !theatre.scenario.opposed => {
            format!("Time had run out with {wanting} still untaken, and the campaign was lost")
        }
        (Cause::TurnLimit, Some(won)) => {
            let [ours, theirs] = [side, !side].map(|side| campaign.objectives_held(side, theatre));
            let result = if won { "won" } else { "lost" };
            format!(
                "When time ran out, our objectives were worth {} to the enemy’s {}, and the campaign was {result}",
                count(ours as u64, "point"),
                in_words(theirs as u64)
            )
        }
        (Cause::TurnLimit, None) => {
            "Time ran out with the objectives evenly shared, and the campaign was drawn".into()
        }
    };
    let (served, lost) = campaign.toll(side);
    let mut in_action = fights.iter().flat_map(|it| &it.record.casualties[it.own]);
    let aside = match in_action.any(|it| campaign[it.regiment].local) {
        true => ", not counting garrisons and local bands",
        false => "",
    };
    let cost = format!(
        "It had lasted {} and seen {}. Of the {} who served in the army{aside}, {} lost for good",
        match theatre.scenario.half_days {
            true => count(campaign.turn().div_ceil(2), "day"),
            false => names.turns(campaign.turn()),
        },
        count(fights.len() as u64, "fight"),
        men(served),
        match lost {
            0 => "none was".into(),
            1 => "only one was".into(),
            _ => format!("{} were", number(lost)),
        }
    );
    let toll = |fight: &Fight| fight.losses()[0] + fight.prisoners;
    // The last fight has only just been told.
    let is_earlier = |fight: &&Fight| fights.len() > 2 && fight.turn < campaign.turn();
    let costly = fights.iter().filter(|fight| toll(fight) > 1);
    let dearest = costly.max_by_key(|fight| toll(fight)).filter(is_earlier).map(|fight| {
        format!(
            " Our costliest day had been {}, when {} were killed, wounded or taken {}.",
            names.date(fight.turn),
            men(toll(fight)),
            fight.site(names)
        )
    });
    Some(capitalised(&format!("{end}. {cost}.{}", dearest.unwrap_or_default())))
}
