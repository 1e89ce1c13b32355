//! From the end of a battle to an `Outcome`. The screen and the result form both come this way.

use super::Ranks;
use crate::base::engine::{ByRole, Role, Side};
use crate::model::army::{Engagement, Fate, Loss, Meeting, Outcome, share_out};
use crate::model::rules::{MusterRules, Rearguard, Rules};
use crate::systems::battle::{Battle, Cause, Control, Field, Presence, UnitId, Verdict};

/// What a finished battle means for the ledger.
pub fn outcome(
    battle: &Battle,
    field: &Field,
    verdict: Verdict,
    ranks: &Ranks,
    engagement: &Engagement,
    rules: &Rules,
) -> Outcome {
    let is_lost = |id: UnitId| battle[id].presence == Presence::Lost;
    let fates = match verdict {
        Verdict { winner: None, cause: Cause::GaveIn } => ByRole::new(|_| Fate::Withdraws),
        Verdict { winner, .. } => {
            let losers = battle.ids().filter(|&id| winner == Some(!battle[id].side));
            fates(engagement, winner, defeat(losers.map(is_lost)))
        }
    };
    let losses = battle.ids().zip(ranks).flat_map(|(id, members)| {
        let (unit, full) = (&battle[id], field.card(id).hit_points);
        let hits = if is_lost(id) { full } else { full - unit.hp };
        let is_beaten = verdict.winner == Some(!unit.side);
        spread(men_for_hits(men_in(members), hits, full, is_beaten, &rules.muster), members)
    });
    let mut outcome = Outcome::new(fates, losses.collect());
    // An army that gives in has paid already. One that walks away has yet to.
    let walks_away = |&role: &Role| verdict.cause != Cause::GaveIn && fates[role] > fates[!role];
    if let Some(role) = Role::BOTH.into_iter().find(walks_away) {
        let (force, least) =
            (&engagement.forces[role], rearguard(battle, field, ranks, engagement, role, rules));
        let left = force
            .troops
            .iter()
            .map(|it| Loss { regiment: it.regiment, men: it.men - outcome.loss_of(it.regiment) });
        let left: Vec<_> = left.collect();
        let more = least.saturating_sub(force.men() - men_in(&left));
        outcome.losses.extend(spread(more, &left));
    }
    outcome
}

/// The fewest men that an army loses by breaking off the battle as it stands.
pub fn rearguard(
    battle: &Battle,
    field: &Field,
    ranks: &Ranks,
    engagement: &Engagement,
    role: Role,
    rules: &Rules,
) -> u32 {
    let [own, enemy] = [role, !role].map(|role| &engagement.forces[role]);
    let cavalry = |side| -> u32 {
        let in_good_order = battle.army(side).filter(|&(id, unit)| {
            unit.troop.is_cavalry()
                && unit.control == Control::InHand
                && !battle.is_shaken(id, field)
        });
        in_good_order.filter_map(|(id, _)| ranks.get(usize::from(id.0))).map(|it| men_in(it)).sum()
    };
    let Rearguard { usual, with_more_cavalry } = rules.muster.rearguard;
    let share = if cavalry(own.side) > cavalry(enemy.side) { with_more_cavalry } else { usual };
    rules.off_table.loss(share, own.men(), enemy.men())
}

/// The fate of a beaten army, from whether each of its units is LOST.
pub fn defeat(lost: impl Iterator<Item = bool>) -> Fate {
    let balance: i32 = lost.map(|is_lost| if is_lost { 1 } else { -1 }).sum();
    if balance >= 0 { Fate::Routed } else { Fate::Defeated }
}

pub fn fates(engagement: &Engagement, winner: Option<Side>, defeat: Fate) -> ByRole<Fate> {
    ByRole::new(|role| match winner {
        Some(winner) if winner == engagement.forces[role].side => Fate::Holds,
        Some(_) => defeat,
        None if role == Role::Attacker || engagement.meeting == Meeting::Encounter => {
            Fate::Withdraws
        }
        None => Fate::Holds,
    })
}

/// Hit points are nerve as well as blood, so each costs only a part of the men that it stands for.
pub fn men_for_hits(men: u32, hits: u8, full: u8, is_beaten: bool, rules: &MusterRules) -> u32 {
    let share = match is_beaten {
        _ if hits == full => rules.casualties.destroyed,
        true => rules.casualties.loser,
        false => rules.casualties.winner,
    };
    part_of(men, u32::from(hits) * u32::from(share.0), u32::from(full) * 100)
}

/// To the nearest man.
pub fn part_of(men: u32, parts: u32, out_of: u32) -> u32 {
    let out_of = u64::from(out_of.max(1));
    ((u64::from(men) * u64::from(parts) + out_of / 2) / out_of) as u32
}

pub fn men_in(members: &[Loss]) -> u32 {
    members.iter().map(|member| member.men).sum()
}

/// Shares some men among the regiments that a unit stands for.
pub fn spread(men: u32, members: &[Loss]) -> Vec<Loss> {
    let shares = share_out(men, &members.iter().map(|member| member.men).collect::<Vec<_>>());
    members.iter().zip(shares).map(|(member, men)| Loss { men, ..*member }).collect()
}
