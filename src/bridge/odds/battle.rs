//! The odds of a volley, a melee, and a charge from its first step to its last.

use super::{Odds, Probability, exact};
use crate::base::dice::RollRequest;
use crate::base::engine::ByRole;
use crate::model::rules::BattleRules;
use crate::systems::battle::{
    Battle, Field, Manoeuvre, Melee, MeleeResult, Reaction, UnitId, Volley,
};

pub type MeleeOdds = Odds<ByRole<MeleeResult>>;

pub struct ChargeOdds {
    /// What the target may try, and its chance of doing it.
    pub reaction: Option<(Reaction, Probability)>,
    /// If it stands as it is. There is no melee with a router.
    pub standing: Option<Contact>,
    /// If it forms square, and the charger goes in regardless.
    pub in_square: Option<Contact>,
}

/// A charge that has gone home.
pub struct Contact {
    /// The charger's hit points after the defender's fire, if it meets any.
    pub fire: Option<Odds<u8>>,
    /// The melee that follows, with that fire allowed for.
    pub melee: MeleeOdds,
}

/// The hit points left to a target that has `hp`.
pub fn fire(volley: Volley, hp: u8) -> Odds<u8> {
    exact(volley, (), |hits| hp.saturating_sub(hits))
}

pub fn melee(melee: Melee, rules: &BattleRules) -> MeleeOdds {
    exact(melee, rules, |results| results)
}

pub fn charge(
    battle: &Battle,
    charger: UnitId,
    way: Manoeuvre,
    field: &Field,
) -> Option<ChargeOdds> {
    let (reaction, standing, in_square) = battle.foresee(charger, way, field)?;
    let chance = chance_of_reacting(battle, way.target?, field);
    Some(ChargeOdds {
        reaction: reaction.map(|reaction| (reaction, chance)),
        standing: contact(standing, charger, field),
        in_square: in_square.and_then(|battle| contact(battle, charger, field)),
    })
}

pub fn chance_of_reacting(battle: &Battle, unit: UnitId, field: &Field) -> Probability {
    Probability::of_roll(RollRequest::ONE_D6, |die| die >= battle.score_to_react(unit, field))
}

/// The melee that `attacker` is in, with the supports that are now in place.
pub fn contact(mut battle: Battle, attacker: UnitId, field: &Field) -> Option<Contact> {
    let units = battle.melees().find(|units| units.attacker == attacker)?;
    battle.fix_supports();
    let hp = battle[attacker].hp;
    let fire = battle.volley(units.defender, attacker, field).map(|volley| fire(volley, hp));
    let mut ends = MeleeOdds::new();
    for (&hp, &chance) in fire.as_ref().unwrap_or(&Odds::from([(hp, Probability::CERTAIN)])) {
        battle[attacker].hp = hp;
        for (results, then) in melee(battle.melee(units, field), &field.rules) {
            *ends.entry(results).or_default() += chance * then;
        }
    }
    Some(Contact { fire, melee: ends })
}
