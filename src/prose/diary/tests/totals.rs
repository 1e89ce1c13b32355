//! What the diary counts must agree with what happened, and with itself.

use super::*;
use crate::base::words::times;
use crate::prose::annals::fights;
use crate::prose::names::Names;

fn years() -> impl Iterator<Item = Chronicle> {
    let sides = [Side::First, Side::Second].into_iter().cycle();
    let year = |seed| played(begin("peninsula-1812", seed, false), 20_000);
    (1..=4).zip(sides).map(move |(seed, side)| Chronicle { side, ..year(seed) })
}

fn names(chronicle: &Chronicle) -> Names<'_> {
    let (campaign, theatre) = chronicle.game.on_map().unwrap();
    Names { campaign, theatre, side: chronicle.side }
}

fn figure(digits: &str) -> u32 {
    digits.replace(',', "").parse().unwrap()
}

#[test]
fn the_sieges_the_months_and_the_closing_figures_of_a_year_all_add_up() {
    let mut checked = [0; 4];
    for chronicle in years() {
        let told = short(&chronicle);
        checked[0] += sieges_are_numbered(&chronicle, &told);
        checked[1] += prisoners_count_in_the_costliest_day(&chronicle, &told);
        checked[2] += a_month_counts_every_victory(&chronicle, &told);
        checked[3] += a_capitulation_is_summed_up_in_its_own_month(&told);
        the_bill_comes_to_the_whole_loss(&chronicle, &told);
    }
    assert!(checked.iter().all(|&it| it > 0), "{checked:?}");
}

fn sieges_are_numbered(chronicle: &Chronicle, told: &str) -> usize {
    let mut sieges = std::collections::BTreeMap::<_, usize>::new();
    // One that is raised and laid again in a turn is told as one siege.
    let mut just_raised = Vec::new();
    for event in campaign_events(chronicle) {
        match *event {
            campaign::Event::TurnBegan { .. } => just_raised.clear(),
            campaign::Event::Siege { at, besieger, ref news } => match news {
                campaign::SiegeEvent::Raised { .. } => just_raised.push((at, besieger)),
                campaign::SiegeEvent::Begun { .. } if !just_raised.contains(&(at, besieger)) => {
                    *sieges.entry(at).or_default() += 1
                }
                _ => {}
            },
            _ => {}
        }
    }
    sieges.retain(|_, times| *times > 1);
    for (&at, &times) in &sieges {
        let siege = |number| format!("the {} siege of {}", nth(number), names(chronicle).area(at));
        let [last, next] = [times, times + 1].map(siege);
        assert!(told.contains(&last) && !told.contains(&next), "{last}: {told}");
    }
    sieges.len()
}

fn prisoners_count_in_the_costliest_day(chronicle: &Chronicle, told: &str) -> usize {
    let Names { campaign, side, .. } = names(chronicle);
    let surrenders = campaign_events(chronicle).filter_map(|event| match *event {
        campaign::Event::Surrendered { column, men } if campaign[column].side == side => Some(men),
        _ => None,
    });
    let (before, _) = told.split_once(" men were killed, wounded or taken").unwrap();
    let toll = figure(before.rsplit(' ').next().unwrap());
    surrenders.inspect(|&men| assert!(toll >= men, "{told}")).count()
}

fn a_month_counts_every_victory(chronicle: &Chronicle, told: &str) -> usize {
    let names = names(chronicle);
    let fights = fights(&chronicle.history, names);
    let counted = |review: &&str| (2..20).any(|it| review.contains(&format!("won {}", times(it))));
    let months = reviews(told).filter(|it| counted(&it.2));
    let check = |(month, _, review): &(&str, &str, &str)| {
        let won =
            fights.iter().filter(|it| it.is_a_victory() && names.date(it.turn).ends_with(month));
        assert!(review.contains(&format!("won {}", times(won.count()))), "{review}");
    };
    months.inspect(check).count()
}

fn a_capitulation_is_summed_up_in_its_own_month(told: &str) -> usize {
    let each = reviews(told).flat_map(|(_, entries, review)| {
        let towns = entries.split("Our governor surrendered ").skip(1);
        towns.map(move |rest| (rest.split_once(" to the enemy").unwrap().0, review))
    });
    let named = each.filter(|it| it.0 != "the place");
    named.inspect(|(town, review)| assert!(review.contains(town), "{town}: {review}")).count()
}

/// Each month's name, its entries and its summing-up.
fn reviews(told: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let parts: Vec<_> = told.split(" in review\n").collect();
    (1..parts.len()).map(move |next| {
        let (entries, month) = parts[next - 1].rsplit_once("# ").unwrap();
        (month, entries, parts[next].trim_start().lines().next().unwrap())
    })
}

fn the_bill_comes_to_the_whole_loss(chronicle: &Chronicle, told: &str) {
    let (_, bill) = told.rsplit_once("of all who served: ").unwrap();
    let entries = bill.trim_end().trim_end_matches('.').split("; ");
    let lost = entries.map(|it| figure(it.rsplit(", ").next().unwrap().split(' ').next().unwrap()));
    assert_eq!(lost.sum::<u32>(), names(chronicle).campaign.toll(chronicle.side).1);
}
