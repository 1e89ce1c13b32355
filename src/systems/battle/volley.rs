//! One unit's fire at another: dice to hit, saves, and a screen's second chance.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fighter::{applying, total};
use super::{Fighter, Kind, Modifier, Reason, Shelter};
use crate::base::dice::{D6, RollRequest};
use crate::base::engine::{Combat, Next};
use crate::model::rules::{BattleRules, Weapon};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Volley {
    pub dice: u8,
    /// The lowest face that hits, and the lowest that saves. Above 6, none does.
    pub to_hit: u8,
    pub to_save: u8,
    pub may_reroll: bool,
    /// The hits scored, once they have been rolled for.
    pub hits: Option<u8>,
    /// The hits saved, once they have been rolled for.
    pub saved: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotFire {
    /// Cavalry, limbered guns and columns.
    NoWeapon,
    OutOfRange {
        longest: u8,
    },
}

impl Fighter {
    /// The longest range at which it can fire; 0 if it cannot.
    pub fn reach(&self, rules: &BattleRules) -> u8 {
        let longest = |range| match self.weapon(range, rules) {
            Ok(weapon) => weapon.range.0,
            Err(CannotFire::OutOfRange { longest }) => longest,
            Err(CannotFire::NoWeapon) => 0,
        };
        longest(1).max(longest(u8::MAX))
    }

    /// Its row of the firing table at a range.
    #[inline]
    pub fn weapon(&self, range: u8, rules: &BattleRules) -> Result<Weapon, CannotFire> {
        let fire = &rules.fire;
        let weapon = match self.counts_as() {
            _ if self.limbered => return Err(CannotFire::NoWeapon),
            Kind::Line => fire.infantry,
            Kind::Column if fire.columns_fire => fire.infantry,
            Kind::Square => fire.square,
            Kind::LightInfantry => fire.light_infantry,
            Kind::HorseArtillery => fire.horse_artillery,
            Kind::Artillery | Kind::HeavyArtillery if range <= fire.artillery_close.range.0 => {
                fire.artillery_close
            }
            Kind::Artillery | Kind::HeavyArtillery => fire.artillery_long,
            Kind::Column | Kind::Cavalry | Kind::LightCavalry => return Err(CannotFire::NoWeapon),
        };
        if range <= weapon.range.0 {
            Ok(weapon)
        } else {
            Err(CannotFire::OutOfRange { longest: weapon.range.0 })
        }
    }
}

impl Volley {
    #[inline]
    pub fn new(
        firer: &Fighter,
        target: &Fighter,
        range: u8,
        rules: &BattleRules,
    ) -> Result<Self, CannotFire> {
        let weapon = firer.weapon(range, rules)?;
        let cramped =
            if firer.shelter == Shelter::Buildings { rules.fire.from_buildings.0 } else { 0 };
        let needed = |score: u8, bonus: i8| score.saturating_add_signed(-bonus).clamp(1, D6 + 1);
        Ok(Self {
            dice: weapon.dice.0.saturating_add_signed(cramped),
            to_hit: needed(weapon.to_hit.0, total(&hit_rows(firer, target, rules))),
            to_save: needed(rules.saves.needed.0, total(&save_rows(firer, target, rules))),
            may_reroll: target.screen
                && target.kind != Kind::Square
                && target.shelter != Shelter::Buildings,
            hits: None,
            saved: None,
        })
    }

    /// What is added to each of the firer's dice.
    pub fn hit_modifiers(
        firer: &Fighter,
        target: &Fighter,
        rules: &BattleRules,
    ) -> impl Iterator<Item = Modifier> {
        applying(hit_rows(firer, target, rules))
    }

    /// What is added to each of the target's dice.
    pub fn save_modifiers(
        firer: &Fighter,
        target: &Fighter,
        rules: &BattleRules,
    ) -> impl Iterator<Item = Modifier> {
        applying(save_rows(firer, target, rules))
    }
}

#[inline]
fn hit_rows(firer: &Fighter, target: &Fighter, rules: &BattleRules) -> [(bool, Reason, i8); 2] {
    let fire = &rules.fire;
    let sign = if fire.bonuses_help { 1 } else { -1 };
    let dense = !target.routing
        && (target.limbered || matches!(target.counts_as(), Kind::Column | Kind::Square));
    [
        (
            firer.first_volley && firer.kind.troop().is_infantry(),
            Reason::FirstVolley,
            sign * fire.first_volley.0,
        ),
        (dense, Reason::DenseTarget, sign * fire.dense_target.0),
    ]
}

#[inline]
fn save_rows(firer: &Fighter, target: &Fighter, rules: &BattleRules) -> [(bool, Reason, i8); 6] {
    let saves = &rules.saves;
    [
        (target.is_shaken(rules), Reason::Shaken, saves.shaken.0),
        (firer.kind == Kind::HeavyArtillery, Reason::HeavyArtillery, saves.heavy_artillery.0),
        (target.kind == Kind::LightInfantry, Reason::LightInfantry, saves.light_infantry.0),
        (target.is_deployed_artillery(), Reason::DeployedArtillery, saves.deployed_artillery.0),
        (target.shelter == Shelter::Cover, Reason::Cover, saves.cover.0),
        (target.shelter == Shelter::Buildings, Reason::Buildings, saves.buildings.0),
    ]
}

impl Combat for Volley {
    type Context<'a> = ();
    /// The hits that were not saved.
    type Outcome = u8;

    fn next(&self, (): ()) -> Next<u8> {
        match (self.hits, self.saved) {
            (None, _) if self.dice == 0 || self.to_hit > D6 => Next::Done(0),
            (None, _) => Next::Roll(RollRequest::hits(self.dice, self.to_hit)),
            (Some(hits), _) if hits == 0 || self.to_save > D6 => Next::Done(hits),
            (Some(hits), None) => Next::Roll(RollRequest::hits(hits, self.to_save)),
            (Some(hits), Some(saved)) if saved < hits && self.may_reroll => {
                Next::Roll(RollRequest::hits(1, self.to_save))
            }
            (Some(hits), Some(saved)) => Next::Done(hits - saved),
        }
    }

    fn roll(&mut self, (): (), reading: u8) {
        match (self.hits, self.saved) {
            (None, _) => self.hits = Some(reading),
            (_, None) => self.saved = Some(reading),
            (_, Some(saved)) => (self.saved, self.may_reroll) = (Some(saved + reading), false),
        }
    }
}
