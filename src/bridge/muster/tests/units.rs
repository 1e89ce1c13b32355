use super::*;
use crate::bridge::kit::Collection;

/// The first side's units: what each fights as, and its hit points.
fn cards(army: &str, kit: &Kit) -> Vec<(Troop, u8)> {
    let scenario = laid_out(&between(army, "men = 700"), kit, "");
    let own = scenario.units.iter().filter(|card| card.side == Side::First);
    own.map(|card| (card.troop, card.hit_points)).collect()
}

#[test]
fn hit_points_follow_the_men() {
    let points =
        ["men = 700", "men = 350", "men = 1000", "men = 700, quality = 'veteran'", "men = 20"]
            .map(|army| cards(army, &Kit::default())[0].1);
    assert_eq!(points, [8, 4, 11, 10, 1]);
}

#[test]
fn a_company_joins_a_battalion() {
    for company in ["men = 56", "men = 56, style = 'light'"] {
        let cards =
            cards(&format!("men = 1000; men = 1000; men = 1000; {company}"), &Kit::default());
        assert!(
            cards.iter().all(|&(troop, points)| troop == Troop::Infantry && points >= 6),
            "{cards:?}"
        );
        assert_eq!(cards.iter().map(|card| card.1).sum::<u8>(), 34);
    }
}

#[test]
fn hussars_keep_apart_from_dragoons_and_when_merged_are_what_most_of_them_are() {
    let horse = |hussars, dragoons, kit: &Kit| {
        let hussars =
            format!("arm = 'cavalry', style = 'light', quality = 'veteran', men = {hussars}");
        cards(&format!("arm = 'cavalry', men = {dragoons}; {hussars}"), kit)
    };
    assert_eq!(horse(270, 240, &Kit::default()), [(Troop::Cavalry, 4), (Troop::LightCavalry, 6)]);
    let one = Collection { cavalry: Some(1), ..Collection::default() };
    let kit = Kit { units: BySide::new(|_| one), ..Kit::default() };
    assert_eq!(horse(270, 240, &kit), [(Troop::LightCavalry, 10)]);
    assert_eq!(horse(100, 350, &Kit::default()), [(Troop::Cavalry, 8)]);
}

#[test]
fn however_few_figures_are_owned_the_odds_in_hit_points_stay_within_a_tenth() {
    let dice = &mut Generator::new(1, Stream::Terrain);
    for (campaign, seed) in ["upper-egypt", "peninsula", "khartoum", "salamanca"]
        .into_iter()
        .flat_map(|id| (0..6).map(move |seed| (id, seed)))
    {
        let engagement = due(campaign, seed);
        let odds = |kit: &Kit| {
            let units = laid_out(&engagement, kit, "").units;
            let [first, second] = Side::BOTH.map(|side| {
                let own = units.iter().filter(|card| card.side == side);
                let horse = own.clone().filter(|card| card.troop.is_cavalry()).count();
                assert!(horse <= kit.units[side].of(crate::model::army::Arm::Cavalry));
                own.map(|card| f64::from(card.hit_points)).sum::<f64>()
            });
            first / second
        };
        let full = odds(&Kit::default());
        for _ in 0..25 {
            let mut owned = || Some(u32::from(dice.face(6))).filter(|&units| units < 5);
            let units = BySide::new(|_| Collection {
                infantry: owned(),
                cavalry: owned(),
                artillery: owned(),
            });
            let drift = odds(&Kit { units, ..Kit::default() }) / full;
            assert!((1.0 / 1.1..=1.1).contains(&drift), "{campaign} {seed} {units:?}: {drift}");
        }
    }
}
