//! A unit imagined in one square and formation, so that its eight facings are quick to weigh.

use arrayvec::ArrayVec;

use super::Appreciation;
use super::combat::ImaginedCharge;
use super::goals::Goal;
use crate::base::engine::ByRole;
use crate::base::grid::{Facing, Square};
use crate::opponent::battle::odds_cache::Reach;
use crate::opponent::battle::worth::{Motive, Worth};
use crate::systems::battle::{Battle, Control, Fighter, Formation, Kind, Posture, Shelter, UnitId};

/// No more enemies than this are weighed, of each kind.
const MOST: usize = 12;
/// Steps beyond this are all one, so that a square with no way to the goal has a finite worth.
const FAR: u16 = 60;

pub(super) struct Stand {
    id: UnitId,
    at: Square,
    formation: Formation,
    fighter: Fighter,
    /// All that does not depend on its facing.
    fixed: Worth,
    /// The worth of its fire at each enemy in range and sight.
    shots: ArrayVec<(UnitId, f32), MOST>,
    /// Each charge that it could suffer: whence, and its worth from outside and inside its arc.
    threats: ArrayVec<(UnitId, Square, [f32; 2]), MOST>,
    /// The enemies near enough to charge next.
    marks: ArrayVec<UnitId, MOST>,
    /// The ways that it would like to face, a bit for each, and what an eighth of a turn from them costs.
    onward: u8,
    turning: f32,
    /// Whether a melee or a pursuit is in a next square.
    beside_contact: bool,
}

impl Stand {
    pub fn new(
        view: &Appreciation,
        battle: &Battle,
        id: UnitId,
        at: Square,
        formation: Formation,
        goal: &Goal,
    ) -> Self {
        let (field, unit) = (view.staff.field, &battle[id]);
        let fighter = Fighter {
            kind: Kind::of(unit.troop, formation),
            limbered: formation == Formation::Limbered,
            shelter: field.scenario.ground_at(at).shelter(),
            routing: false,
            intercepted: false,
            ..view.note(id).fighter
        };
        let mut stand = Self {
            id,
            at,
            formation,
            fighter,
            fixed: Worth::default(),
            shots: ArrayVec::new(),
            threats: ArrayVec::new(),
            marks: ArrayVec::new(),
            onward: 0,
            turning: 0.0,
            beside_contact: false,
        };
        stand.weigh_enemies(view, battle);
        stand.weigh_ground(view, battle);
        stand.weigh_progress(view, battle, goal);
        stand
    }

    pub fn is(&self, posture: Posture) -> bool {
        (self.at, self.formation) == (posture.at, posture.formation)
    }

    fn weigh_enemies(&mut self, view: &Appreciation, battle: &Battle) {
        let (field, troop) = (view.staff.field, battle[self.id].troop);
        let firer = self.fighter;
        let range = firer.reach(&field.rules);
        let may_charge = troop.may_charge_in(self.formation);
        let mut worst_fire = 0.0;
        let (here, interest) = (self.at, range.max(field.allowance(troop)).max(1));
        for &enemy in view.enemies.iter().filter(|&&enemy| battle[enemy].at != here) {
            let (other, note) = (&battle[enemy], view.note(enemy));
            let distance = other.at.distance(self.at);
            if distance > interest.max(note.range).max(note.allowance) {
                continue;
            }
            self.beside_contact |= distance == 1 && !note.alone;
            if note.alone && distance <= range && battle.can_see(troop, self.at, other.at, field) {
                let worth = view.imagined_volley(battle, &firer, (enemy, &note.fighter), distance);
                let _ = self.shots.try_push((enemy, worth));
            }
            if may_charge && note.free && distance <= field.allowance(troop) {
                let _ = self.marks.try_push(enemy);
            }
            if !note.free {
                continue;
            }
            if distance <= note.range
                && battle.has_in_arc(enemy, self.at, field)
                && battle.can_see(other.troop, other.at, self.at, field)
            {
                let target = (self.id, &self.fighter);
                let loss = view.imagined_volley(battle, &note.fighter, target, distance);
                let sum = self.fixed[Motive::Exposure] + loss * view.doctrine.exposure;
                self.fixed[Motive::Exposure] = sum;
                if loss < worst_fire {
                    worst_fire = loss;
                    self.fixed.set(Motive::Exposure, sum, Some(enemy));
                }
            }
            if other.may_charge() && distance <= note.allowance {
                self.weigh_threat(view, battle, enemy);
            }
        }
        if self.formation == Formation::Deployed {
            self.weigh_outlook(view, battle, range);
        }
    }

    /// Guns stay in action while an enemy is in view or about to be, even if friends mask them.
    fn weigh_outlook(&mut self, view: &Appreciation, battle: &Battle, range: u8) {
        let blocks = |between| view.staff.field.scenario.ground_at(between).blocks_sight();
        let in_view = |&enemy: &UnitId| {
            battle[enemy].at.distance(self.at) <= range + 1
                && self.at.can_see(battle[enemy].at, blocks)
        };
        match !self.shots.is_empty() || view.enemies.iter().any(in_view) {
            true => self.fixed[Motive::Fire] = view.doctrine.guns_in_action,
            false if view.content => {}
            false => self.fixed[Motive::Advance] -= view.doctrine.idle_guns,
        }
    }

    fn weigh_threat(&mut self, view: &Appreciation, battle: &Battle, enemy: UnitId) {
        let other = &battle[enemy];
        let reach = view.staff.odds_cache.reach(battle, enemy, other.posture());
        let Some(way) = self.way_in(reach, battle, other.at, self.at) else { return };
        let worth = |under_fire| {
            view.imagined_charge(
                battle,
                ImaginedCharge {
                    units: ByRole { attacker: enemy, defender: self.id },
                    fighters: ByRole { attacker: view.note(enemy).fighter, defender: self.fighter },
                    straight: way.straight,
                    under_fire,
                    formation: self.formation,
                    path: [other.at, way.via, self.at],
                },
            )
        };
        let unseen = worth(false);
        if unseen < 0.0 {
            let _ = self.threats.try_push((enemy, way.via, [unseen, worth(true).min(0.0)]));
        }
    }

    /// The best way into a square that nobody stands across. This unit will have left its own.
    fn way_in(&self, reach: &[Reach], battle: &Battle, from: Square, to: Square) -> Option<Reach> {
        let is_clear = |via| via == from || via == battle[self.id].at || battle.is_empty(via);
        let ways = reach.iter().filter(|way| way.at == to && is_clear(way.via));
        ways.max_by_key(|way| way.straight).copied()
    }

    fn weigh_ground(&mut self, view: &Appreciation, battle: &Battle) {
        let (doctrine, scenario) = (view.doctrine, &view.staff.field.scenario);
        if scenario.objectives.iter().any(|objective| objective.at == self.at) {
            // A side that wins by keeping what it has is not to be drawn out. An attacker moves on.
            let weight = match (view.content, battle[self.id].at == self.at) {
                (true, _) => 3.0,
                (false, true) => 0.5,
                (false, false) => 1.0,
            };
            self.fixed[Motive::Objective] = doctrine.objective * weight;
        }
        if self.fighter.shelter != Shelter::Open {
            self.fixed[Motive::Shelter] = doctrine.shelter * if view.content { 2.0 } else { 1.0 };
        }
        let (mut neighbours, mut masks) = (0_u8, false);
        for &friend in view.friends.iter().filter(|&&friend| friend != self.id) {
            let other = &battle[friend];
            let distance = other.at.distance(self.at);
            neighbours += u8::from(distance == 1);
            masks |= distance <= 2
                && other.formation == Formation::Deployed
                && other.at.facing_towards(self.at) == other.facing;
        }
        // Horse in the next square give no time to form, so a square is no waste then.
        let is_upon_it = |&enemy: &UnitId| {
            let other = &battle[enemy];
            other.troop.is_cavalry() && view.note(enemy).free && other.at.distance(self.at) == 1
        };
        let habit = match self.formation {
            Formation::Square if view.enemies.iter().any(is_upon_it) => 0.0,
            Formation::Column => doctrine.column,
            Formation::Square => doctrine.square,
            _ => 0.0,
        };
        self.fixed[Motive::GoodOrder] = habit + doctrine.company * f32::from(neighbours.min(2))
            - doctrine.masking * f32::from(masks);
    }

    fn weigh_progress(&mut self, view: &Appreciation, battle: &Battle, goal: &Goal) {
        let steps = |at| goal.steps.get(at).map_or(FAR, |&steps| steps.min(FAR));
        let here = steps(self.at);
        let to_go = (f32::from(here) - goal.near_enough).max(0.0);
        let is_travelling = to_go > 0.0 && goal.pull > 0.0 && self.formation != Formation::Deployed;
        let is_blocked = |next| {
            let friend = battle.unit_at(next, view.side);
            friend.is_some_and(|friend| friend != self.id && battle[friend].troop.is_artillery())
        };
        for way in Facing::ALL.into_iter().filter(|_| is_travelling) {
            let leads_on =
                self.at.step(way).is_some_and(|next| steps(next) < here && !is_blocked(next));
            self.onward |= u8::from(leads_on) << way as u8;
        }
        let detour = f32::from(is_travelling && self.onward == 0) / 2.0;
        if self.onward == 0 {
            self.onward = 1 << self.at.facing_towards(goal.watch) as u8;
        }
        self.turning = view.doctrine.turning * goal.pull.abs();
        let progress = self.fixed[Motive::Advance] - goal.pull * (to_go + detour);
        self.fixed.set(Motive::Advance, progress, goal.enemy);
    }

    pub fn worth(
        &self,
        view: &Appreciation,
        battle: &Battle,
        facing: Facing,
        may_fire: bool,
    ) -> Worth {
        let (doctrine, mut worth) = (view.doctrine, self.fixed);
        let all_round = self.fighter.has_no_flanks();
        let in_arc = |square| all_round || self.at.has_in_arc(facing, square);

        let ahead = self.onward.rotate_right(facing as u32);
        let eighths = ahead.trailing_zeros().min(ahead.leading_zeros() + 1);
        // The first eighth of a turn is free, and any more take a move.
        worth[Motive::Advance] -= self.turning * [0.0, 1.0, 4.0, 4.5, 5.0][eighths as usize];

        let shots = self.shots.iter().filter(|(enemy, _)| in_arc(battle[*enemy].at));
        if let Some(&(enemy, fire)) = shots.max_by(|one, other| one.1.total_cmp(&other.1)) {
            let weight = doctrine.fire_later + doctrine.fire_now * f32::from(may_fire);
            worth.set(Motive::Fire, worth[Motive::Fire] + fire * weight, Some(enemy));
        }

        let (mut worst, mut all) = ((0.0, None), 0.0);
        for &(enemy, via, values) in &self.threats {
            let value = values[usize::from(in_arc(via))];
            all += value;
            if value < worst.0 {
                worst = (value, Some(enemy));
            }
        }
        let danger = worst.0 * doctrine.danger + (all - worst.0) * doctrine.more_danger;
        worth.set(Motive::Danger, danger, worst.1);

        let posture = Posture { at: self.at, facing, formation: self.formation };
        if !self.marks.is_empty() {
            self.weigh_prospects(view, battle, posture, &mut worth);
        }
        if self.beside_contact {
            self.weigh_help(view, battle, posture, &mut worth);
        }
        worth
    }

    fn weigh_prospects(
        &self,
        view: &Appreciation,
        battle: &Battle,
        from: Posture,
        worth: &mut Worth,
    ) {
        let reach = view.staff.odds_cache.reach(battle, self.id, from);
        for &enemy in &self.marks {
            let at = battle[enemy].at;
            let Some(way) = self.way_in(reach, battle, self.at, at) else { continue };
            let charge = ImaginedCharge {
                units: ByRole { attacker: self.id, defender: enemy },
                fighters: ByRole { attacker: self.fighter, defender: view.note(enemy).fighter },
                straight: way.straight,
                under_fire: battle.has_in_arc(enemy, way.via, view.staff.field),
                formation: battle[enemy].formation,
                path: [self.at, way.via, at],
            };
            let value = view.imagined_charge(battle, charge) * view.doctrine.prospect;
            if value > worth[Motive::Prospect] {
                worth.set(Motive::Prospect, value, Some(enemy));
            }
        }
    }

    /// Supporting the melee that it points at, or intercepting the pursuit.
    fn weigh_help(&self, view: &Appreciation, battle: &Battle, to: Posture, worth: &mut Worth) {
        let ahead = to.at.step(to.facing).and_then(|square| battle.unit_at(square, !view.side));
        let Some(enemy) = ahead.filter(|&enemy| !view.note(enemy).alone) else { return };
        let Some(friend) = battle.in_contact_with(enemy).filter(|&friend| friend != self.id) else {
            return;
        };
        let mut table = battle.clone();
        let unit = &mut table[self.id];
        (unit.at, unit.facing, unit.formation) = (to.at, to.facing, to.formation);
        if battle[enemy].control == Control::Pursuing {
            if table.interceptors(enemy, view.staff.field).any(|id| id == self.id) {
                worth.set(Motive::Interception, view.doctrine.interception, Some(enemy));
            }
        } else if table.is_supporting(self.id) {
            let attacker = if battle[friend].bound.charged { friend } else { enemy };
            let with = view.worth_of_contact(&table, attacker);
            table[self.id].facing = to.facing.opposite();
            let gain = with
                .zip(view.worth_of_contact(&table, attacker))
                .map_or(0.0, |(with, without)| with.0 - without.0);
            worth.set(Motive::Support, gain * view.doctrine.support, Some(friend));
        }
    }
}
