//! A unit imagined in one square and formation, so that its eight facings are quick to weigh.

use arrayvec::ArrayVec;

use super::Appreciation;
use super::combat::ImaginedCharge;
use super::goals::Goal;
use crate::base::engine::ByRole;
use crate::base::grid::{Facing, Square};
use crate::opponent::battle::worth::{Motive, Worth};
use crate::systems::battle::{Battle, Control, Fighter, Formation, Kind, Posture, Shelter, UnitId};

/// No more enemies than this are weighed, of each kind.
const MOST: usize = 8;
/// Steps beyond this are all one, so that a square with no way to the goal has a finite worth.
const FAR: u16 = 60;

/// What something is worth, and the unit that it concerns.
type Part = (f32, Option<UnitId>);

pub(super) struct Stand<'a> {
    view: &'a Appreciation<'a>,
    battle: &'a Battle,
    id: UnitId,
    at: Square,
    formation: Formation,
    fighter: Fighter,
    /// All that does not depend on its facing, and the sum of it.
    fixed: Worth,
    base: f32,
    is_complete: bool,
    /// The worth of its fire at each enemy in range and sight, and the facings that bear on him.
    shots: ArrayVec<(UnitId, u8, f32), MOST>,
    /// Each charge that it could suffer, the facings that meet it, and its worth unmet and met.
    threats: ArrayVec<(UnitId, u8, [f32; 2]), MOST>,
    /// For each enemy at hand who could charge, the facings that have him in front.
    neighbours: ArrayVec<u8, MOST>,
    /// The enemies near enough to charge next, a bit for each.
    marks: u64,
    /// The ways that it would like to face, a bit for each, and what an eighth of a turn from them costs.
    onward: u8,
    turning: f32,
    /// The facings that point at a melee or a pursuit.
    at_contact: u8,
}

/// What a facing adds to the worth of a stand.
pub(super) struct Facets {
    turning: f32,
    fire: Part,
    danger: Part,
    prospect: Part,
    help: (Motive, Part),
}

impl<'a> Stand<'a> {
    #[inline]
    pub fn new(
        view: &'a Appreciation<'a>,
        battle: &'a Battle,
        id: UnitId,
        to: Posture,
        goal: &Goal,
    ) -> Self {
        let (Posture { at, formation, .. }, note) = (to, view.note(id));
        let fighter = Fighter {
            kind: Kind::of(note.unit.troop, formation),
            limbered: formation == Formation::Limbered,
            shelter: view.staff.field.scenario.ground_at(at).shelter(),
            routing: false,
            intercepted: false,
            ..note.fighter
        };
        let mut stand = Self {
            view,
            battle,
            id,
            at,
            formation,
            fighter,
            fixed: Worth::default(),
            base: 0.0,
            is_complete: false,
            shots: ArrayVec::new(),
            threats: ArrayVec::new(),
            neighbours: ArrayVec::new(),
            marks: 0,
            onward: 0,
            turning: 0.0,
            at_contact: 0,
        };
        stand.weigh_targets();
        stand.weigh_ground();
        stand.weigh_progress(goal);
        stand.base = stand.fixed.total();
        stand
    }

    /// The most that it could be worth. The enemy's menaces, which are most of the work, only take from it.
    pub fn at_best(&self) -> f32 {
        let (view, doctrine) = (self.view, self.view.doctrine);
        let fire = self.shots.iter().fold(0.0, |most, shot| shot.2.max(most));
        let charges = UnitId::each(self.marks)
            .map(|enemy| view.imagined_melee(&self.charge_on(enemy, self.at, true), false));
        let help = if self.at_contact == 0 { 0.0 } else { f32::INFINITY };
        self.base
            + fire * (doctrine.fire_later + doctrine.fire_now)
            + charges.fold(0.0, f32::max) * doctrine.prospect
            + help
    }

    #[inline]
    fn charge_on(&self, enemy: UnitId, via: Square, straight: bool) -> ImaginedCharge<'_> {
        let note = self.view.note(enemy);
        ImaginedCharge {
            units: ByRole { attacker: self.id, defender: enemy },
            fighters: ByRole { attacker: &self.fighter, defender: &note.fighter },
            straight,
            formation: note.unit.formation,
            path: [self.at, via, note.unit.at],
        }
    }

    pub fn is(&self, posture: Posture) -> bool {
        (self.at, self.formation) == (posture.at, posture.formation)
    }

    /// The facings that have a square in their arc.
    fn bearing_on(&self, square: Square) -> u8 {
        if self.fighter.has_no_flanks() { u8::MAX } else { self.at.arcs_with(square) }
    }

    fn weigh_targets(&mut self) {
        let &mut Self { view, battle, at, .. } = self;
        let (field, own) = (view.staff.field, view.note(self.id));
        let (troop, range) = (own.unit.troop, self.fighter.reach(&field.rules));
        let charge = if troop.may_charge_in(self.formation) { own.allowance } else { 0 };
        for (enemy, other) in battle.within(range.max(charge).max(1), at, !view.side) {
            let (note, distance) = (view.note(enemy), other.at.distance(at));
            if distance == 1 && !note.alone {
                self.at_contact |= 1 << at.facing_towards(other.at) as u8;
            }
            if note.alone
                && (1..=range).contains(&distance)
                && battle.can_see(troop, at, other.at, field)
            {
                let worth = view
                    .imagined_volley([(self.id, &self.fighter), (enemy, &note.fighter)], distance);
                let _ = self.shots.try_push((enemy, self.bearing_on(other.at), worth));
            }
            self.marks |= u64::from(note.free && (1..=charge).contains(&distance)) << enemy.0;
        }
        if self.formation == Formation::Deployed {
            self.weigh_outlook(range);
        }
    }

    /// Guns stay in action while an enemy is in view or about to be, even if friends mask them.
    fn weigh_outlook(&mut self, range: u8) {
        let (view, at) = (self.view, self.at);
        let blocks = |between| view.staff.field.scenario.ground_at(between).blocks_sight();
        let in_view = || {
            self.battle.within(range + 1, at, !view.side).any(|(_, it)| at.can_see(it.at, blocks))
        };
        match !self.shots.is_empty() || in_view() {
            true => self.fixed[Motive::Fire] = view.doctrine.guns_in_action,
            false if view.content => {}
            false => self.fixed[Motive::Advance] -= view.doctrine.idle_guns,
        }
    }

    /// The enemy's fire, and his charges. This must be done before any facing is weighed.
    pub fn weigh_menaces(&mut self) {
        if std::mem::replace(&mut self.is_complete, true) {
            return;
        }
        let &mut Self { view, battle, at, .. } = self;
        let (mut all, mut worst) = (0.0, (0.0, None));
        for enemy in UnitId::each(view.fire.at(at)) {
            let (note, other) = (view.note(enemy), &view.note(enemy).unit);
            let distance = other.at.distance(at);
            let is_in_arc = note.fighter.has_no_flanks() || other.at.has_in_arc(other.facing, at);
            if is_in_arc
                && note.free
                && (1..=note.range).contains(&distance)
                && battle.can_see(other.troop, other.at, at, view.staff.field)
            {
                let loss = view
                    .imagined_volley([(enemy, &note.fighter), (self.id, &self.fighter)], distance);
                all += loss;
                worst = if loss < worst.0 { (loss, Some(enemy)) } else { worst };
            }
        }
        all *= view.doctrine.exposure;
        self.fixed.set(Motive::Exposure, all, worst.1);
        self.base += all;
        if view.doctrine.open_flank > 0.0 {
            let fronts = view.chargers_at_hand(at, battle).map(|it| self.bearing_on(it.at));
            self.neighbours = fronts.take(MOST).collect();
        }
        for enemy in UnitId::each(view.charges.at(at)) {
            let note = view.note(enemy);
            let is_able = note.free && note.unit.may_charge() && note.unit.at != at;
            let Some((via, straight)) =
                is_able.then(|| self.way_in(enemy, note.unit.posture(), at)).flatten()
            else {
                continue;
            };
            let charge = ImaginedCharge {
                units: ByRole { attacker: enemy, defender: self.id },
                fighters: ByRole { attacker: &note.fighter, defender: &self.fighter },
                straight,
                formation: self.formation,
                path: [note.unit.at, via, at],
            };
            let unseen = view.imagined_melee(&charge, false);
            if unseen < 0.0 {
                let worth = [unseen, view.imagined_melee(&charge, true).min(0.0)];
                let caught = view.chance_of_getting_home(battle, &charge);
                let _ = self.threats.try_push((
                    enemy,
                    self.bearing_on(via),
                    worth.map(|it| it * caught),
                ));
            }
        }
    }

    /// The best way into a square that nobody stands across. This unit will have left its own.
    #[inline]
    fn way_in(&self, charger: UnitId, from: Posture, to: Square) -> Option<(Square, bool)> {
        let (view, own) = (self.view, self.view.note(self.id).unit.at);
        let mut ways = view.staff.field.ways_in(view.note(charger).unit.troop, from, to);
        ways.find(|&(via, _)| via == from.at || via == own || self.battle.is_empty(via))
    }

    fn weigh_ground(&mut self) {
        let &mut Self { view, battle, at, id, .. } = self;
        let (doctrine, scenario) = (view.doctrine, &view.staff.field.scenario);
        if scenario.objectives.iter().any(|objective| objective.at == at) {
            // A side that wins by keeping what it has is not to be drawn out. An attacker moves on.
            let weight = match (view.content, view.note(id).unit.at == at) {
                (true, _) => 3.0,
                (false, true) => 0.5,
                (false, false) => 1.0,
            };
            self.fixed[Motive::Objective] = doctrine.objective * weight;
        }
        if self.fighter.shelter != Shelter::Open {
            self.fixed[Motive::Shelter] = doctrine.shelter * if view.content { 2.0 } else { 1.0 };
        }
        let neighbours =
            battle.within(1, at, view.side).filter(|&(friend, it)| friend != id && it.at != at);
        let masks = view.own_guns(id).any(|guns| {
            guns.formation == Formation::Deployed
                && guns.at.distance(at) <= 2
                && guns.at.facing_towards(at) == guns.facing
        });
        // Horse in the next square give no time to form, so a square is no waste then.
        let habit = match self.formation {
            Formation::Square if view.has_horse_within(1, at, battle) => 0.0,
            Formation::Column => doctrine.column,
            Formation::Square => doctrine.square,
            _ => 0.0,
        };
        let (company, abreast) = neighbours.fold((0_u8, 0_u8), |(all, abreast), (_, it)| {
            (all + 1, abreast + u8::from(it.at.y == at.y))
        });
        let in_front = view.array.rows_in_front(scenario.depth(at, view.side));
        self.fixed[Motive::GoodOrder] = habit
            + doctrine.company * f32::from(company.min(2))
            + doctrine.abreast * f32::from(abreast)
            - doctrine.out_in_front * in_front / view.urgency
            - doctrine.masking * f32::from(masks);
    }

    fn weigh_progress(&mut self, goal: &Goal) {
        let &mut Self { view, at, .. } = self;
        let (steps, onward) =
            goal.ways.get(at).map_or((FAR, 0), |&(steps, onward)| (steps.min(FAR), onward));
        let to_go = (f32::from(steps) - goal.near_enough).max(0.0);
        let is_travelling = to_go > 0.0 && goal.pull > 0.0 && self.formation != Formation::Deployed;
        if is_travelling {
            let in_the_way = view.own_guns(self.id).filter(|guns| guns.at.distance(at) == 1);
            self.onward = in_the_way
                .fold(onward, |ways, guns| ways & !(1 << at.facing_towards(guns.at) as u8));
        }
        let detour = f32::from(is_travelling && self.onward == 0) / 2.0;
        if self.onward == 0 {
            self.onward = 1 << at.facing_towards(goal.watch) as u8;
        }
        self.turning = view.doctrine.turning * goal.pull.abs();
        let progress = self.fixed[Motive::Advance] - goal.pull * (to_go + detour);
        self.fixed.set(Motive::Advance, progress, goal.enemy);
    }

    #[inline]
    pub fn facing(&self, facing: Facing, may_fire: bool) -> Facets {
        let (doctrine, bit) = (self.view.doctrine, 1 << facing as u8);
        let ahead = self.onward.rotate_right(facing as u32);
        let eighths = ahead.trailing_zeros().min(ahead.leading_zeros() + 1);
        let (mut fire, mut worst, mut all) = ((0.0, None), (0.0, None), 0.0);
        for &(enemy, _, worth) in self.shots.iter().filter(|shot| shot.1 & bit != 0) {
            fire = if worth >= fire.0 { (worth, Some(enemy)) } else { fire };
        }
        for &(enemy, meeting, values) in &self.threats {
            let value = values[usize::from(meeting & bit != 0)];
            all += value;
            worst = if value < worst.0 { (value, Some(enemy)) } else { worst };
        }
        let on_the_flank = self.neighbours.iter().filter(|&&front| front & bit == 0).count();
        let posture = Posture { at: self.at, facing, formation: self.formation };
        Facets {
            // The first eighth of a turn is free, and any more take a move.
            turning: self.turning * [0.0, 1.0, 4.0, 4.5, 5.0][eighths as usize],
            fire: (
                fire.0 * (doctrine.fire_later + doctrine.fire_now * f32::from(may_fire)),
                fire.1,
            ),
            danger: (
                worst.0 * doctrine.danger + (all - worst.0) * doctrine.more_danger
                    - doctrine.open_flank * on_the_flank as f32,
                worst.1,
            ),
            prospect: if self.marks == 0 { (0.0, None) } else { self.best_charge(posture) },
            help: (self.at_contact & bit != 0)
                .then(|| self.help(posture))
                .flatten()
                .unwrap_or((Motive::Support, (0.0, None))),
        }
    }

    #[inline]
    pub fn total(&self, Facets { turning, fire, danger, prospect, help }: &Facets) -> f32 {
        (self.base - turning) + (fire.0 + danger.0) + (prospect.0 + help.1.0)
    }

    /// The same in its parts.
    pub fn worth(&self, &Facets { turning, fire, danger, prospect, help }: &Facets) -> Worth {
        let mut worth = self.fixed;
        worth[Motive::Advance] -= turning;
        worth.set(Motive::Fire, worth[Motive::Fire] + fire.0, fire.1);
        for (motive, (value, about)) in
            [(Motive::Danger, danger), (Motive::Prospect, prospect), help]
        {
            worth.set(motive, value, about);
        }
        worth
    }

    /// That it could make in its next bound.
    fn best_charge(&self, from: Posture) -> Part {
        let (view, mut best) = (self.view, (0.0, None));
        for enemy in UnitId::each(self.marks) {
            let (note, other) = (view.note(enemy), &view.note(enemy).unit);
            let Some((via, straight)) = self.way_in(self.id, from, other.at) else { continue };
            let charge = self.charge_on(enemy, via, straight);
            let under_fire = note.fighter.has_no_flanks() || other.at.has_in_arc(other.facing, via);
            let value = view.imagined_melee(&charge, under_fire) * view.doctrine.prospect;
            if value > best.0 {
                let value = value * view.chance_of_getting_home(self.battle, &charge);
                best = if value > best.0 { (value, Some(enemy)) } else { best };
            }
        }
        best
    }

    /// Supporting the melee that it points at, or intercepting the pursuit.
    fn help(&self, to: Posture) -> Option<(Motive, Part)> {
        let &Self { view, battle, id, .. } = self;
        let enemy = battle.unit_at(to.at.step(to.facing)?, !view.side)?;
        let friend = battle.in_contact_with(enemy).filter(|&friend| friend != id)?;
        let mut table = battle.clone();
        let unit = &mut table[id];
        (unit.at, unit.facing, unit.formation) = (to.at, to.facing, to.formation);
        if battle[enemy].control == Control::Pursuing {
            let intercepts = table.interceptors(enemy, view.staff.field).any(|it| it == id);
            return intercepts
                .then_some((Motive::Interception, (view.doctrine.interception, Some(enemy))));
        }
        let attacker = if battle[friend].bound.charged { friend } else { enemy };
        let with = table.is_supporting(id).then(|| view.worth_of_contact(&table, attacker))??;
        table[id].facing = to.facing.opposite();
        let gain = with.0 - view.worth_of_contact(&table, attacker)?.0;
        Some((Motive::Support, (gain * view.doctrine.support, Some(friend))))
    }
}
