//! Engagements of every sort that the tables tell apart.

use std::ops::RangeInclusive;

use crate::base::dice::{Generator, Stream};
use crate::base::engine::{ByRole, Role, Side};
use crate::model::army::{
    Arm, BEST_RATING, Condition, Engagement, Force, General, Meeting, Quality, RegimentId, Site,
    Style, Terrain, Troops, Unit, share_out,
};
use crate::model::rules::{Key, Rules};
use crate::systems::off_table::{Army, Matchup};

/// The smaller army, from a brigade group to a strong division.
const HUNDREDS_OF_MEN: RangeInclusive<u8> = 30..=80;
/// The larger army's men, in percent of the smaller's.
const CLOSE: RangeInclusive<u8> = 100..=133;
const UNEVEN: RangeInclusive<u8> = 134..=200;
/// The kind of each engagement in turn, so that three in five are close.
const STRENGTHS: [RangeInclusive<u8>; 5] = [CLOSE, UNEVEN, CLOSE, UNEVEN, CLOSE];
/// One army in so many is tired, and as many out of supply. As many attacks follow a forced march.
const HARD_PRESSED: u8 = 6;
/// Of each thousand men. The rest are infantry.
const OTHER_ARMS: [(Arm, Style, RangeInclusive<u8>); 3] = [
    (Arm::Cavalry, Style::Light, 30..=110),
    (Arm::Cavalry, Style::Line, 30..=110),
    (Arm::Artillery, Style::Line, 15..=40),
];

pub(super) fn matchups(count: usize, rules: &Rules, seed: u64) -> Vec<Matchup> {
    let dice = &mut Generator::new(seed, Stream::Terrain);
    let pairs: Vec<_> = (rules.off_table.outcomes.values())
        .flat_map(|table| {
            table.first.iter().flat_map(|one| table.second.iter().map(move |other| [one, other]))
        })
        .collect();
    let marches = &mut Generator::new(seed, Stream::Rehearsal);
    let each = STRENGTHS.iter().cycle().take(count).filter_map(|strength| {
        let hundreds = within(&HUNDREDS_OF_MEN, dice);
        let men = shuffled([100 * hundreds, within(strength, dice) * hundreds], dice);
        let profiles = shuffled(*dice.choose(&pairs)?, dice);
        let mut armies = ByRole::new(|role| army(profiles[role], men[role], dice));
        armies.attacker.forced_march = marches.face(HARD_PRESSED) == 1;
        Some(Matchup {
            armies,
            terrain: if dice.face(2) == 1 { Terrain::Rough } else { Terrain::Open },
            meeting: if dice.face(3) == 1 { Meeting::Encounter } else { Meeting::Attack },
        })
    });
    each.collect()
}

fn army(profile: &Key, men: u32, dice: &mut Generator) -> Army {
    let quality = dice.face(4);
    Army {
        general: dice.face(BEST_RATING + 1) - 1,
        raw: quality == 1,
        veteran: quality == 4,
        tired: dice.face(HARD_PRESSED) == 1,
        unsupplied: dice.face(HARD_PRESSED) == 1,
        ..Army::new(profile.clone(), men)
    }
}

/// One of the many battles that a matchup stands for. The tables know nothing of the lie of the
/// land, of the mix of arms, or of whether rough ground is a town, so those differ each time.
pub(super) fn engagement(matchup: &Matchup, seed: u64) -> Engagement {
    let dice = &mut Generator::new(seed, Stream::Terrain);
    let may_be_a_town = (matchup.terrain, matchup.meeting) == (Terrain::Rough, Meeting::Attack);
    Engagement {
        terrain: matchup.terrain,
        meeting: matchup.meeting,
        forces: ByRole::new(|role| force(&matchup.armies[role], role, dice)),
        cornered: false,
        site: Site {
            number: (seed ^ (seed >> 32) << 16) as u32,
            town: may_be_a_town && dice.face(2) == 1,
            river: false,
        },
    }
}

fn force(army: &Army, role: Role, dice: &mut Generator) -> Force {
    let Army { ref profile, general: rating, tired, forced_march, unsupplied, .. } = *army;
    let quality = match (army.raw, army.veteran) {
        (true, _) => Quality::Raw,
        (_, true) => Quality::Veteran,
        _ => Quality::Trained,
    };
    let mut arms: Vec<_> =
        OTHER_ARMS.iter().map(|(arm, style, share)| (*arm, *style, within(share, dice))).collect();
    arms.push((Arm::Infantry, Style::Line, 1000 - arms.iter().map(|arm| arm.2).sum::<u32>()));
    let strengths = share_out(army.men, &arms.iter().map(|arm| arm.2).collect::<Vec<_>>());
    let ids = (role as usize * arms.len()..).map(RegimentId);
    let troops =
        arms.into_iter().zip(strengths).zip(ids).map(|(((arm, style, _), men), regiment)| {
            let profile = profile.clone();
            let unit = Unit { name: String::new(), arm, style, profile, quality, men, capacity: 0 };
            let condition = Condition { tired, forced_march, unsupplied, demoralised: false };
            Troops { regiment, unit, men, full: men, condition }
        });
    let general = General { name: String::new(), rating, rank: 0, profile: profile.clone() };
    Force {
        side: if role == Role::Attacker { Side::First } else { Side::Second },
        profile: profile.clone(),
        general: (rating > 0).then_some(general),
        troops: troops.collect(),
    }
}

fn within(range: &RangeInclusive<u8>, dice: &mut Generator) -> u32 {
    u32::from(range.start() - 1 + dice.face(range.len() as u8))
}

fn shuffled<T: Copy>(pair: [T; 2], dice: &mut Generator) -> ByRole<T> {
    let attacker = usize::from(dice.face(2) - 1);
    ByRole { attacker: pair[attacker], defender: pair[1 - attacker] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_see_each_battle_as_the_matchup_that_it_was_made_from() {
        let rules = Rules::with("");
        for (seed, matchup) in (0..).zip(matchups(200, &rules, 1)) {
            assert_eq!(Matchup::of(&engagement(&matchup, seed), &rules), matchup);
        }
    }
}
