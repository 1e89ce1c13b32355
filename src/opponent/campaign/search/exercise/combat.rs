//! Fights in an exercise: who takes part, who gets away, and what is left of them.

use smallvec::SmallVec;

use super::{Counter, Counters, Exercise, Holding, Roll, State};
use crate::base::dice::D6;
use crate::base::engine::{ByRole, Role, Side};
use crate::model::army::{Fate, Meeting, Terrain, Walls};
use crate::opponent::campaign::search::chart::Spot;
use crate::opponent::campaign::search::fortunes::{Fight, Troops};

/// The turns for which irregulars are taken to melt away.
const MELTED_FOR: u16 = 3;
/// A garrison is no more than one part in so many of the column that leaves it.
const SPARED: u32 = 4;

impl Exercise<'_> {
    pub(super) fn with_town(&mut self, at: Spot, change: impl FnOnce(&mut Holding)) {
        if let Some(town) = self.chart.site(at).town {
            change(&mut self.towns[town]);
        }
    }

    pub fn walls(&self, at: Spot) -> u8 {
        self.chart.site(at).town.map_or(0, |town| self.chart.towns[town].walls)
    }

    fn stack(&self, at: Spot, side: Side) -> Counters {
        let is_there = |it: &Counter| it.at == at && it.stands_in_the_way_of(!side);
        (0..self.counters.len()).filter(|&id| is_there(&self.counters[id])).collect()
    }

    fn together(&self, counters: &[usize]) -> Troops {
        counters.iter().fold(Troops::default(), |all, &id| all.with(self.counters[id].troops))
    }

    /// A garrison that has no walls to keep to.
    fn open_garrison(&self, at: Spot, side: Side) -> Troops {
        let town = self.town_at(at).filter(|it| it.holder == Some(side) && self.walls(at) == 0);
        town.map(|town| town.garrison).unwrap_or_default()
    }

    /// All of a side's that would meet an attack on an area, without any who march to the guns.
    pub(super) fn defenders(&self, at: Spot, side: Side) -> Troops {
        self.together(&self.stack(at, side)).with(self.open_garrison(at, side))
    }

    /// The attacker's troops come first.
    pub(super) fn fight_at(
        &self,
        at: Spot,
        [attacker, mut defender]: [Troops; 2],
        meeting: Meeting,
    ) -> Fight {
        let (site, town) = (self.chart.site(at), self.town_at(at));
        if let Some(town) = town.filter(|town| town.is_besieged) {
            defender.men -=
                self.rules.siege.lines.in_the_trenches.of(town.garrison.men).min(defender.men / 2);
        }
        let terrain =
            if town.is_some_and(|it| !it.is_besieged) { Terrain::Rough } else { site.terrain };
        Fight { troops: ByRole { attacker, defender }, terrain, meeting, walls: None }
    }

    /// The storm of a fortress by some troops.
    pub(super) fn storm_by(&self, troops: Troops, at: Spot) -> Fight {
        let (rules, town) = (&self.rules.siege, self.town_at(at).copied().unwrap_or_default());
        let standing = u32::from(self.walls(at)).saturating_sub(town.hits / rules.walls.hits);
        let walls = Walls {
            manned: standing.min(town.garrison.men / rules.walls.manned_by) as u8,
            breach: 2 * standing <= self.walls(at).into(),
            defiance: if town.food.is_some_and(|food| food <= 0) { 0 } else { town.defiance },
        };
        let party = if walls.breach { rules.storm.by_a_breach } else { rules.storm.by_ladders };
        let attacker = Troops { men: troops.men.min(party.at_least(town.garrison.men)), ..troops };
        let troops = ByRole { attacker, defender: town.garrison };
        Fight { troops, terrain: Terrain::Rough, meeting: Meeting::Attack, walls: Some(walls) }
    }

    /// Each side's counters who could come to the fight if a counter attacked an area, each with the
    /// face that it needs. Those who are there already need none.
    fn hearers(&self, id: usize, at: Spot) -> impl Iterator<Item = (usize, u8)> {
        let attacker = &self.counters[id];
        let [from_field, from_attacker] = [at, attacker.at].map(|it| self.chart.ranges(it));
        self.counters.iter().enumerate().filter_map(move |(other, it)| {
            let is_a_friend = it.side == attacker.side;
            let range = from_field[usize::from(it.at)];
            let is_near = range <= 1 || (is_a_friend && from_attacker[usize::from(it.at)] <= 1);
            match it.state {
                _ if !is_near => None,
                State::InTheField | State::Blocking if range == 0 || other == id => {
                    Some((other, 0))
                }
                State::InTheField if it.is_only_a_train || self.is_besieging(other) => None,
                State::InTheField if is_a_friend && it.at == attacker.at => Some((other, 0)),
                State::InTheField if self.is_opposed() => {
                    Some((other, self.rules.guns.needed.saturating_sub(it.troops.general)))
                }
                _ => None,
            }
        })
    }

    /// The fight that an attack would be, with each friend who might come counted by his chance of it.
    pub(super) fn prospect(&self, id: usize, at: Spot, meeting: Meeting) -> Fight {
        let side = self.counters[id].side;
        let mut troops = [Troops::default(), self.open_garrison(at, !side)];
        for (other, needed) in self.hearers(id, at) {
            let Counter { troops: theirs, side: whose, .. } = self.counters[other];
            let faces = u32::from((D6 + 1).saturating_sub(needed.max(1)));
            let army = &mut troops[usize::from(whose != side)];
            *army = army.with(Troops { men: theirs.men * faces / u32::from(D6), ..theirs });
        }
        self.fight_at(at, troops, meeting)
    }

    pub(super) fn attack(&mut self, id: usize, at: Spot, meeting: Meeting) {
        let defenders = self.stack(at, !self.counters[id].side);
        match defenders.first() {
            None if self.walls(at) > 0 => self.storm(id, at),
            Some(&first) if self.would_evade(first, id, meeting) => self.evade(id, at),
            _ => self.fight(id, at, meeting),
        }
    }

    /// The lowest face on which a counter gets away from some troops.
    pub(super) fn score_to_escape(&self, id: usize, enemy: Troops) -> u8 {
        let (rules, own) = (self.rules.avoid, &self.counters[id]);
        let score = if own.is_mounted || own.is_irregular {
            rules.mounted_or_afloat
        } else {
            rules.on_foot
        };
        let generals = own.troops.general.cmp(&enemy.general) as i8 * rules.better_general.0;
        score.0.saturating_add_signed(-generals - i8::from(own.troops.tired) * rules.tired.0)
    }

    pub(super) fn evade(&mut self, id: usize, at: Spot) {
        let Counter { at: threat, side, troops, .. } = self.counters[id];
        let defenders = self.stack(at, !side);
        let Some(&first) = defenders.first() else { return };
        if self.luck.die(first, Roll::Escape) < self.score_to_escape(first, troops) {
            return self.fight(id, at, Meeting::Ambush);
        }
        for defender in defenders {
            self.fall_back(defender, threat);
            let defender = &mut self.counters[defender];
            defender.was_attacked = self.turn;
            defender.shy_until = self.turn + u16::from(side == Side::Second);
        }
        self.review_the_siege(at);
        match self.defenders(at, !side).men {
            0 => self.follow_up(id, at),
            _ => self.fight(id, at, Meeting::Attack),
        }
    }

    /// A counter tries to avoid an enemy of the tables.
    pub(super) fn decline(&mut self, id: usize, enemy: Troops) {
        let Counter { at, troops, .. } = self.counters[id];
        self.counters[id].shy_until = self.turn + 1;
        if self.luck.die(id, Roll::Escape) < self.score_to_escape(id, enemy) {
            self.skirmish(id, Role::Defender, &self.fight_at(at, [enemy, troops], Meeting::Ambush));
        }
    }

    /// Each army's fate, and its loss in men.
    fn resolve(&mut self, at: Spot, fight: &Fight) -> ByRole<(Fate, u32)> {
        self.chart.reckoner.result(fight, self.luck.draw(at.into(), Roll::Fight, (D6 * D6).into()))
    }

    pub(super) fn fight(&mut self, id: usize, at: Spot, meeting: Meeting) {
        let Counter { at: threat, side, .. } = self.counters[id];
        let mut engaged = ByRole::<Counters>::default();
        for (other, needed) in self.hearers(id, at).collect::<SmallVec<[_; 8]>>() {
            if self.luck.die(other, Roll::Guns) >= needed {
                let is_a_friend = self.counters[other].side == side;
                engaged[if is_a_friend { Role::Attacker } else { Role::Defender }].push(other);
            }
        }
        let garrison = self.open_garrison(at, !side);
        let all =
            [self.together(&engaged.attacker), self.together(&engaged.defender).with(garrison)];
        let results = self.resolve(at, &self.fight_at(at, all, meeting));
        for (role, all) in [(Role::Defender, all[1]), (Role::Attacker, all[0])] {
            let (fate, loss) = results[role];
            for &other in &engaged[role] {
                let counter = &mut self.counters[other];
                match role {
                    Role::Attacker => counter.free_from = counter.free_from.max(self.turn + 1),
                    Role::Defender => counter.was_attacked = self.turn,
                }
                self.take_losses(other, share(loss, self.counters[other].troops.men, all.men));
                self.bear(other, fate, [at, threat]);
            }
        }
        if garrison.men > 0 {
            let (fate, loss) = results.defender;
            let lost =
                if fate.is_beaten() { garrison.men } else { share(loss, garrison.men, all[1].men) };
            let turn = self.turn;
            self.with_town(at, |town| {
                (town.garrison.men, town.was_attacked) = (garrison.men - lost, turn)
            });
        }
        self.review_the_siege(at);
        if results.attacker.0 == Fate::Holds && self.defenders(at, !side).men == 0 {
            self.follow_up(id, at);
        }
    }

    /// With an enemy who is not on the board, and bars the road for a while unless he is beaten.
    pub(super) fn skirmish(&mut self, id: usize, role: Role, fight: &Fight) {
        let at = self.counters[id].at;
        let results = self.resolve(at, fight);
        self.take_losses(id, results[role].1);
        self.counters[id].troops.tired |= results[role].0.is_beaten();
        if !results[!role].0.is_beaten() {
            self.fall_back(id, at);
            self.counters[id].free_from += 1;
        }
    }

    pub(super) fn storm(&mut self, id: usize, at: Spot) {
        let Counter { at: from, side, .. } = self.counters[id];
        let stormers = self.together(&self.stack(from, side));
        let results = self.resolve(at, &self.storm_by(stormers, at));
        self.take_losses(id, results.attacker.1);
        if results.defender.0.is_beaten() {
            self.counters[id].enter(at);
            return self.capture(id, at);
        }
        self.with_town(at, |town| {
            town.garrison.men = town.garrison.men.saturating_sub(results.defender.1)
        });
        self.defy(at);
    }

    pub(super) fn defy(&mut self, at: Spot) {
        let (most, turn) = (self.rules.siege.most_defiance, self.turn);
        self.with_town(at, |town| {
            (town.defiance, town.was_attacked) = (most.min(town.defiance + 1), turn)
        });
    }

    fn take_losses(&mut self, id: usize, men: u32) {
        let counter = &mut self.counters[id];
        let men = men.min(counter.troops.men);
        let [soon, slow] = self.rules.wounded.of(men);
        counter.troops.men -= men;
        counter.recovering += soon + slow;
        if counter.state != State::Blocking {
            self.lost[counter.side] += men - soon - slow;
        }
    }

    /// `threat` is where the attacker came from.
    fn bear(&mut self, id: usize, fate: Fate, [field, threat]: [Spot; 2]) {
        let setback = match fate {
            Fate::Holds => return,
            Fate::Withdraws | Fate::GivesWay => self.rules.aftermath.withdraws,
            Fate::Defeated => self.rules.aftermath.defeated,
            Fate::Routed => self.rules.aftermath.routed,
        };
        let counter = &mut self.counters[id];
        counter.troops.tired |= setback.tired;
        counter.troops.demoralised |= setback.demoralised;
        counter.task = counter.task.filter(|_| !fate.is_beaten());
        match *counter {
            Counter { state: State::Blocking, .. } if fate.is_beaten() => {
                counter.state = State::Gone
            }
            Counter { is_irregular: true, .. }
                if fate.is_beaten() && self.rules.irregulars.disperse =>
            {
                (counter.state, counter.free_from) = (State::Away, self.turn + MELTED_FOR);
            }
            Counter { is_only_a_train: true, .. } if fate.is_beaten() => self.surrender(id),
            Counter { at, .. } => {
                if at == field && !self.fall_back(id, threat) && fate.is_beaten() {
                    self.surrender(id);
                }
                for _ in 1..setback.areas {
                    self.fall_back(id, field);
                }
            }
        }
    }

    pub(super) fn surrender(&mut self, id: usize) {
        let counter = &mut self.counters[id];
        self.lost[counter.side] += counter.troops.men + counter.recovering;
        counter.state = State::Gone;
    }

    /// On to the field, unless it is a fortress that the enemy still mans.
    fn follow_up(&mut self, id: usize, at: Spot) {
        let side = self.counters[id].side;
        let is_manned =
            self.town_at(at).is_some_and(|it| it.holder != Some(side) && it.garrison.men > 0);
        if !is_manned && self.counters[id].is_afield(side) {
            self.advance(id, at);
        }
    }

    /// The town falls to a counter, which mans its walls if it can spare the men.
    pub(super) fn capture(&mut self, id: usize, at: Spot) {
        let Counter { side, troops, .. } = self.counters[id];
        for other in 0..self.counters.len() {
            let it = &self.counters[other];
            if (it.at, it.state, it.side) == (at, State::Inside, !side) {
                self.surrender(other);
            }
        }
        let wanted = u32::from(self.walls(at)) * self.rules.siege.walls.manned_by;
        let can_spare = wanted * SPARED <= troops.men && self.is_opposed();
        let garrison =
            Troops { men: if can_spare { wanted } else { 0 }, general: 0, r#trait: None, ..troops };
        self.counters[id].troops.men -= garrison.men;
        self.with_town(at, |town| {
            let food = town.food.map(|food| food.max(2));
            *town = Holding {
                holder: Some(side),
                garrison,
                hits: town.hits,
                food,
                ..Holding::default()
            }
        });
    }

    pub(super) fn raise(&mut self, at: Spot, besieger: Side) {
        self.with_town(at, |town| town.is_besieged = false);
        for id in self.stack(at, besieger) {
            if !self.fall_back(id, at) {
                self.surrender(id);
            }
        }
    }

    pub(super) fn besiegers(&self, at: Spot) -> Counters {
        let holder = self.town_at(at).filter(|town| town.is_besieged).and_then(|town| town.holder);
        holder.map(|side| self.stack(at, !side)).unwrap_or_default()
    }

    /// It is over if too few are left in the lines.
    pub(super) fn review_the_siege(&mut self, at: Spot) {
        if let Some(&Holding { is_besieged: true, holder: Some(side), garrison, .. }) =
            self.town_at(at)
            && self.together(&self.besiegers(at)).men
                < self.rules.siege.lines.to_keep_up.of(garrison.men).max(1)
        {
            self.raise(at, !side);
        }
    }
}

fn share(loss: u32, men: u32, of: u32) -> u32 {
    (u64::from(loss) * u64::from(men) / u64::from(of.max(1))) as u32
}
