//! What a volley or a melee is worth, from its odds.

use std::cell::Cell;

use super::Appreciation;
use crate::base::dice::D6;
use crate::base::engine::ByRole;
use crate::base::grid::Square;
use crate::opponent::battle::odds_cache::Harm;
use crate::systems::battle::{
    Battle, Fighter, Formation, Manoeuvre, Melee, Reaction, Unit, UnitId, Volley,
};

/// A charge that has not been made, between units as they would then stand.
pub(super) struct ImaginedCharge<'a> {
    pub units: ByRole<UnitId>,
    pub fighters: ByRole<&'a Fighter>,
    /// The defender's.
    pub formation: Formation,
    pub straight: bool,
    /// Where the charger would start, the square that it would close from, and where its target would be.
    pub path: [Square; 3],
}

/// The worth of the volleys and melees that he has lately imagined. Most come up again and again.
pub(super) struct Memo([Cell<(u32, f32)>; 256]);

impl Default for Memo {
    fn default() -> Self {
        Self([const { Cell::new((u32::MAX, 0.0)) }; _])
    }
}

impl Memo {
    /// Within a bound, nothing else about a unit changes while it can still fight.
    #[inline]
    fn get(&self, pair: [(UnitId, &Fighter); 2], how: u8, work_out: impl FnOnce() -> f32) -> f32 {
        let [one, other] = pair.map(|(id, it)| {
            (u32::from(id.0) << 4 | it.kind as u32) << 3
                | (it.shelter as u32) << 1
                | u32::from(it.limbered)
        });
        let key = (one << 13 | other) << 5 | u32::from(how);
        let slot = &self.0[(key.wrapping_mul(0x9e37_79b9) >> 24) as usize];
        if slot.get().0 != key {
            slot.set((key, work_out()));
        }
        slot.get().1
    }
}

impl Appreciation<'_> {
    /// What harm to a unit is worth to him: a gain if it is the enemy's, a loss if his own.
    fn worth_of_harm(&self, id: UnitId, harm: Harm) -> f32 {
        let (doctrine, note) = (self.doctrine, self.note(id));
        let worth = harm.hp * note.stake
            + harm.shaken * doctrine.shaken
            + harm.routs * doctrine.rout
            + harm.destroyed * doctrine.destroyed;
        if note.unit.side == self.side { -worth * doctrine.own_losses } else { worth }
    }

    fn worth_of_melee(&self, units: ByRole<UnitId>, harm: ByRole<Harm>) -> f32 {
        self.worth_of_harm(units.attacker, harm.attacker)
            + self.worth_of_harm(units.defender, harm.defender)
    }

    pub fn worth_of_volley(&self, volley: Volley, target: UnitId) -> f32 {
        let harm = self.staff.odds_cache.volley(volley, &self.note(target).fighter);
        self.worth_of_harm(target, harm)
    }

    /// The fire of the first of two units at the second, if it has the range.
    #[inline]
    pub(super) fn imagined_volley(
        &self,
        pair @ [(_, firer), (id, target)]: [(UnitId, &Fighter); 2],
        range: u8,
    ) -> f32 {
        self.memo.get(pair, 4 + range, || {
            let volley = Volley::new(firer, target, range, &self.staff.field.rules);
            volley.map_or(0.0, |volley| {
                self.worth_of_harm(id, self.staff.odds_cache.volley(volley, target))
            })
        })
    }

    /// The melee that `attacker` is in, and the attacker's chance of winning it.
    pub fn worth_of_contact(&self, table: &Battle, attacker: UnitId) -> Option<(f32, f32)> {
        let field = self.staff.field;
        let defender = table.in_contact_with(attacker).filter(|_| table[attacker].bound.charged)?;
        let units = ByRole { attacker, defender };
        let mut melee = table.melee(units, field);
        melee.fighters.attacker.supports = table.supporters(attacker).count() as u8;
        melee.fighters.defender.supports = table.supporters(defender).count() as u8;
        let harm = self.staff.odds_cache.charge(melee, table.volley(defender, attacker, field));
        Some((self.worth_of_melee(units, harm), 1.0 - harm.attacker.beaten))
    }

    /// A charge that is open to a unit now, and its chance of winning if it gets home.
    pub(super) fn charge_by(&self, battle: &Battle, id: UnitId, way: Manoeuvre) -> (f32, f32) {
        let Some(((reaction, table, _), target)) =
            battle.foresee(id, way, self.staff.field).zip(way.target)
        else {
            return (0.0, 0.0);
        };
        // Routers do not fight, and a pursuit will most likely finish them.
        let finished =
            Harm { hp: f32::from(battle[target].hp) / 2.0, destroyed: 0.5, ..Harm::default() };
        let (value, winning) = (self.worth_of_contact(&table, id)).unwrap_or_else(|| {
            (self.worth_of_harm(target, finished) - self.doctrine.rally / 2.0, 1.0)
        });
        let Some(reaction) = reaction.filter(|_| value > 0.0) else { return (value, winning) };
        let caught = self.chance_of_failing_to_react(battle, target);
        let pinned = if reaction == Reaction::FormSquare { self.doctrine.pinning } else { 0.0 };
        (value * caught + pinned * (1.0 - caught), winning * caught)
    }

    /// If it gets home, with or without a shot from the defender.
    #[inline]
    pub(super) fn imagined_melee(&self, charge: &ImaginedCharge, under_fire: bool) -> f32 {
        let &ImaginedCharge { units, fighters, straight, .. } = charge;
        let pair = [(units.attacker, fighters.attacker), (units.defender, fighters.defender)];
        self.memo.get(pair, u8::from(straight) << 1 | u8::from(under_fire), || {
            let rules = &self.staff.field.rules;
            let melee = Melee::new(ByRole::new(|role| *fighters[role]), straight);
            let ByRole { attacker, defender } = &melee.fighters;
            let fire = (under_fire && rules.fire.closing_fire).then(|| {
                Volley::new(defender, &Fighter { screen: false, ..*attacker }, 1, rules).ok()
            });
            self.worth_of_melee(units, self.staff.odds_cache.charge(melee, fire.flatten()))
        })
    }

    #[inline]
    pub(super) fn chance_of_getting_home(&self, battle: &Battle, charge: &ImaginedCharge) -> f32 {
        let &ImaginedCharge { units, formation, path: [from, via, at], .. } = charge;
        if !battle[units.defender].troop.is_infantry() {
            return 1.0;
        }
        let charger = Unit { at: via, facing: via.facing_towards(at), ..battle[units.attacker] };
        let target = Unit { at, formation, ..battle[units.defender] };
        let reaction = battle.reaction(&charger, &target, from, self.staff.field);
        reaction.map_or(1.0, |_| self.chance_of_failing_to_react(battle, units.defender))
    }

    fn chance_of_failing_to_react(&self, battle: &Battle, id: UnitId) -> f32 {
        f32::from(battle.score_to_react(id, self.staff.field) - 1) / f32::from(D6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::engine::Side;
    use crate::opponent::Stakes;
    use crate::opponent::battle::odds_cache::OddsCache;
    use crate::opponent::battle::{Doctrine, Staff};
    use crate::systems::battle::Ground;
    use crate::systems::battle::tests::scene::{Setup, at};

    /// Whether a charge from two squares off is thought worth less than one from the next square.
    fn expects_a_reaction(setup: Setup) -> bool {
        let scene = setup.begin();
        let (battle, field) = (&scene.battle, &scene.field);
        let units = ByRole { attacker: UnitId(0), defender: UnitId(1) };
        OddsCache::with(field, |odds_cache| {
            let staff = Staff { field, odds_cache, stakes: Stakes::default() };
            let view = Appreciation::new(battle, Side::First, &Doctrine::STEADY, staff);
            let [far, near] = ["D6", "D5"].map(|from| {
                let charge = ImaginedCharge {
                    units,
                    fighters: ByRole::new(|role| &view.note(units[role]).fighter),
                    formation: battle[units.defender].formation,
                    straight: true,
                    path: [from, "D5", "D4"].map(at),
                };
                view.chance_of_getting_home(battle, &charge)
            });
            far != near
        })
    }

    #[test]
    fn it_expects_only_the_reactions_that_the_rules_allow() {
        let against = |target| Setup::new(&format!("cavalry D6 v {target} D4"));
        assert!(expects_a_reaction(against("line")));
        assert!(expects_a_reaction(against("lights")));
        assert!(!expects_a_reaction(against("square")));
        assert!(!expects_a_reaction(against("line").ground(Ground::Buildings, "D4")));
        assert!(!expects_a_reaction(against("lights").ground(Ground::Impassable, "C3 D3 E3")));
    }
}
