//! From regiments of any size to units and brigades that fit a table.

use crate::base::engine::{ByRole, Role};
use crate::base::words::ordinal;
use crate::bridge::kit::Kit;
use crate::model::army::{Arm, Force, Loss, Quality, Style, Troops, share_out};
use crate::model::rules::{MusterRules, Rules};
use crate::systems::battle::Troop;

/// The scale at which a unit has its usual number of men, in percent.
const LIFE_SIZE: u64 = 100;
const UNITS_IN_A_BRIGADE: usize = 4;

pub(super) struct Brigade {
    pub name: String,
    pub is_headquarters: bool,
    pub parts: Vec<Part>,
}

/// One unit on the table: a regiment, part of one, or several small ones together.
pub(super) struct Part {
    pub name: String,
    pub troop: Troop,
    pub hit_points: u8,
    pub lancers: bool,
    pub screen: bool,
    pub ranks: Vec<Loss>,
    pub arrives: u16,
}

/// For each arm, the least scale at which both armies fit the table and, unless they come in waves,
/// the collection. The armies share it, so that their odds are kept.
pub(super) fn scales(forces: &ByRole<Force>, kit: &Kit, rules: &MusterRules) -> [u64; 3] {
    let least = |from: u64, fits: &dyn Fn(&Force, u64) -> bool| {
        let mut scales = std::iter::successors(Some(from), |scale| scale.checked_add(scale / 20));
        scales
            .find(|&scale| Role::BOTH.into_iter().all(|role| fits(&forces[role], scale)))
            .unwrap_or(from)
    };
    let on_the_table = least(LIFE_SIZE, &|force, scale| {
        Arm::FIGHTING.iter().map(|&arm| units_of(force, arm, scale, rules)).sum::<usize>()
            <= kit.room(rules.most_units)
    });
    Arm::FIGHTING.map(|arm| {
        least(on_the_table, &|force, scale| {
            kit.waves || units_of(force, arm, scale, rules) <= kit.units[force.side].of(arm)
        })
    })
}

/// In a unit at full strength.
pub fn usual_men(arm: Arm, rules: &MusterRules) -> u32 {
    match arm {
        Arm::Cavalry => rules.squadrons,
        Arm::Artillery => rules.battery,
        _ => rules.battalion,
    }
}

fn units_of(force: &Force, arm: Arm, scale: u64, rules: &MusterRules) -> usize {
    let usual = usual_men(arm, rules);
    let of_arm = || force.troops.iter().filter(|troops| troops.unit.arm == arm);
    let (full, size) = (
        of_arm().map(|troops| u64::from(troops.full)).sum::<u64>() * LIFE_SIZE,
        u64::from(usual) * scale,
    );
    let men: u64 = of_arm().map(|troops| u64::from(troops.men)).sum();
    ((full + size / 2) / size).max(1).min(men) as usize
}

/// The guns stay with the commander; the rest go into brigades of one arm.
pub(super) fn brigades(force: &Force, scales: [u64; 3], kit: &Kit, rules: &Rules) -> Vec<Brigade> {
    let [foot, horse, guns] = std::array::from_fn(|index| {
        let arm = Arm::FIGHTING[index];
        let mut parts =
            parts(force, arm, units_of(force, arm, scales[index], &rules.muster), rules);
        let waves = parts.chunks_mut(kit.units[force.side].of(arm).max(1));
        for (wave, parts) in (0..).zip(waves).skip(1) {
            parts.iter_mut().for_each(|part| part.arrives = 1 + wave * rules.muster.wave_turns);
        }
        parts
    });
    let commander = force.general.as_ref().map_or("The commander", |general| &general.name);
    let mut brigades =
        vec![Brigade { name: commander.to_owned(), is_headquarters: true, parts: guns }];
    for (mut parts, kind) in [(foot, "Brigade"), (horse, "Cavalry Brigade")] {
        let count = parts.len().div_ceil(UNITS_IN_A_BRIGADE);
        for number in 0..count {
            let parts = parts.drain(..parts.len().div_ceil(count - number)).collect();
            brigades.push(Brigade {
                name: format!("{} {kind}", ordinal(number + 1)),
                is_headquarters: false,
                parts,
            });
        }
    }
    brigades
}

/// Divides or merges the regiments of one arm until there are `wanted` units.
fn parts(force: &Force, arm: Arm, wanted: usize, rules: &Rules) -> Vec<Part> {
    let mut groups: Vec<Vec<&Troops>> = force
        .troops
        .iter()
        .filter(|troops| troops.unit.arm == arm)
        .map(|troops| vec![troops])
        .collect();
    let men = |group: &[&Troops]| group.iter().map(|troops| troops.men).sum::<u32>();
    while groups.len() > wanted.max(1) {
        groups.sort_by_key(|group| std::cmp::Reverse(men(group)));
        let smallest = groups.pop().unwrap_or_default();
        // With its own nation and its own sort, if it has any left to join.
        let kinship = |&at: &usize| {
            let (ours, theirs) = (&smallest[0].unit, &groups[at][0].unit);
            (ours.profile == theirs.profile, ours.style == theirs.style)
        };
        let host = (0..groups.len()).max_by_key(kinship).unwrap_or(0);
        groups[host].extend(smallest);
    }
    groups.sort_by_key(|group| group[0].regiment);
    let mut counts = vec![1; groups.len()];
    for _ in groups.len()..wanted {
        if let Some(biggest) =
            (0..groups.len()).max_by_key(|&at| men(&groups[at]) / (counts[at] + 1))
        {
            counts[biggest] += 1;
        }
    }
    groups
        .iter()
        .zip(counts)
        .flat_map(|(group, count)| (0..count).map(move |index| part(group, index, count, rules)))
        .collect()
}

fn part(group: &[&Troops], index: u32, count: u32, rules: &Rules) -> Part {
    let unit = &group[0].unit;
    let troop = troop_for(unit.arm, unit.style);
    let profile = rules.profiles.get(&unit.profile);
    let national =
        profile.filter(|_| !troop.is_artillery()).map_or(0, |profile| profile.hit_points.0);
    let at_full =
        u64::from(troop.hit_points(unit.quality, &rules.battle).saturating_add_signed(national));
    let (men, full) = group.iter().fold((0, 0), |(men, full), troops| {
        (men + u64::from(troops.men), full + u64::from(troops.full))
    });
    let share = |troops: &&Troops| share_out(troops.men, &vec![1; count as usize])[index as usize];
    Part {
        name: match (group, count) {
            (_, 2..) => format!("{} ({})", unit.name, ordinal(index as usize + 1)),
            ([_], _) => unit.name.clone(),
            ([_, other], _) => format!("{} and {}", unit.name, other.unit.name),
            _ => format!("{} and others", unit.name),
        },
        troop,
        hit_points: ((at_full * men + full / 2) / full.max(1)).max(1) as u8,
        arrives: 0,
        lancers: unit.style == Style::Lancers,
        screen: troop == Troop::Infantry
            && unit.quality != Quality::Raw
            && profile.is_some_and(|profile| profile.screens),
        ranks: group
            .iter()
            .map(|troops| Loss { regiment: troops.regiment, men: share(troops) })
            .collect(),
    }
}

/// What a regiment of a campaign fights as.
pub fn troop_for(arm: Arm, style: Style) -> Troop {
    match (arm, style) {
        (Arm::Artillery, Style::Heavy) => Troop::HeavyArtillery,
        (Arm::Artillery, Style::Horse) => Troop::HorseArtillery,
        (Arm::Artillery, _) => Troop::Artillery,
        (Arm::Cavalry, Style::Light | Style::Lancers) => Troop::LightCavalry,
        (Arm::Cavalry, _) => Troop::Cavalry,
        (_, Style::Light) => Troop::LightInfantry,
        _ => Troop::Infantry,
    }
}
