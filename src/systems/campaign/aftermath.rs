//! After a fight: the losses, giving ground, surrender, and the wounded.

use super::{
    Area, Beaten, Campaign, Casualties, Clash, Column, ColumnId, Duty, Event, FightRecord, Referee,
    Roll, RollCall, Step, Theatre,
};
use crate::base::engine::{ByRole, EventSink, Role, Side};
use crate::model::army::{Arm, Fate, Loss, Outcome, RegimentId, Unit};
use crate::model::rules::{Aftermath, Setback};

fn setback(rules: Aftermath, fate: Fate) -> Option<Setback> {
    match fate {
        Fate::Holds => None,
        Fate::Withdraws | Fate::GivesWay => Some(rules.withdraws),
        Fate::Defeated => Some(rules.defeated),
        Fate::Routed => Some(rules.routed),
    }
}

impl Campaign {
    pub(super) fn strongest_column(&self, side: Side) -> Option<ColumnId> {
        self.army(side).map(|(id, _)| id).max_by_key(|&id| self.men(id))
    }

    /// Up to `areas` steps away from an enemy in `threat`: back along the column's own trail
    /// while that is open, and otherwise to any area that is farther off.
    pub fn line_of_retreat(
        &self,
        id: ColumnId,
        threat: Area,
        areas: u8,
        theatre: &Theatre,
    ) -> Vec<Area> {
        let (column, travel) = (&self[id], self.travel(id, theatre));
        let (beside_threat, from_threat) =
            (theatre.steps(threat, travel), theatre.map().ranges_from(threat));
        let mut trail = column.trail.iter().rev();
        let mut path = Vec::new();
        let mut here = column.area;
        for _ in 0..areas {
            let mut ways = theatre.steps(here, travel);
            ways.retain(|&mut area| {
                let open = if column.marches() {
                    self.is_open_to(column.side, area, theatre)
                } else {
                    self.is_vacant(area, theatre)
                };
                open && area != threat && area != column.area && !path.contains(&area)
            });
            let farther_off = (ways.iter().rev())
                .filter(|area| here == threat || !beside_threat.contains(area))
                .max_by_key(|&&area| from_threat.to(area));
            let Some(&next) = trail.next().filter(|area| ways.contains(area)).or(farther_off)
            else {
                break;
            };
            path.push(next);
            here = next;
        }
        path
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn settle(&mut self, clash: Clash, outcome: &Outcome) {
        let ByRole { attacker, defender } = clash.columns;
        let at = self.campaign[defender].area;
        let engaged = ByRole::new(|role| self.campaign.engaged(clash, role, self.theatre));
        let ranks =
            ByRole::new(|role| self.campaign.ranks_in(clash, role, &engaged[role], self.theatre));
        let walls = self.campaign.walls_in(clash, self.theatre);
        let before =
            self.theatre.careers().map(|_| self.campaign.engagement_for(clash, &[], self.theatre));
        let leaders =
            ByRole::new(|role| self.campaign.who_led(&ranks[role], outcome, self.theatre));
        let generals = ByRole::new(|role| {
            let stormers = walls.filter(|_| role == Role::Attacker).map(|_| &ranks[role][..]);
            self.campaign.generals_at_risk(&engaged[role], stormers, self.theatre)
        });
        let is_a_relief = self.campaign.is_a_relief(clash);
        self.campaign.supports.clear();
        self.campaign.mark_fought(clash);
        for &id in &engaged.attacker {
            let (turn, column) = (self.campaign.turn, &mut self.campaign[id]);
            column.attacked = turn;
            if column.duty == Duty::Attacking(at) {
                column.duty = Duty::Marching;
            }
        }
        let troops = ByRole::new(|role| RollCall {
            men: ranks[role].iter().map(|&(_, men)| men).sum(),
            ..self.campaign.roll_call(&engaged[role], self.theatre)
        });
        let (from, fates) = (self.campaign[attacker].area, outcome.fates);
        let casualties = ByRole::new(|role| {
            let is_pursued = fates[role] == Fate::Routed
                && before
                    .as_ref()
                    .is_some_and(|it| self.campaign.would_be_pursued(it, role, self.theatre));
            self.take_losses(&ranks[role], outcome, is_pursued)
        });
        let fight = FightRecord {
            clash,
            at,
            from,
            engaged,
            troops,
            fates,
            casualties,
            walls,
            is_a_relief,
            leaders,
            were_chosen: !outcome.leaders.is_empty(),
            generals,
        };
        self.events.emit(|| Event::Fought(Box::new(fight.clone())));
        self.advance_careers(&fight, outcome);
        self.take_mishaps(outcome);
        Role::BOTH.into_iter().for_each(|role| self.pursue(&fight, role));
        self.leave_the_ground(&fight);
    }

    /// Each column bears its army's fate, and the wounded are counted.
    fn leave_the_ground(&mut self, fight: &FightRecord) {
        let &FightRecord { clash, at, fates, walls, ref engaged, ref casualties, .. } = fight;
        let ByRole { attacker, defender } = clash.columns;
        let mut beaten = None;
        for role in [Role::Defender, Role::Attacker] {
            let (threat, fate) = (self.campaign[clash.columns[!role]].area, fates[role]);
            if walls.is_some() && role == Role::Defender {
                self.end_the_storm(at, engaged, fate);
                continue;
            }
            for &column in &engaged[role] {
                let may_shelter =
                    column == defender && fate.is_beaten() && fates.attacker == Fate::Holds;
                match self.bear_fate(column, at, fate) {
                    true if may_shelter
                        && !self.campaign.sheltered(column, self.theatre).is_empty() =>
                    {
                        beaten = Some(Beaten { clash, fate })
                    }
                    true if walls.is_none()
                        || !self.campaign.is_besieged_by(at, self.campaign[column].side) =>
                    {
                        self.give_ground(column, [at, threat], fate)
                    }
                    _ => {}
                }
            }
        }
        if fates.attacker == Fate::Holds && beaten.is_none() {
            self.follow_up(attacker, at);
        }
        for role in Role::BOTH {
            self.count_wounded(&casualties[role]);
            engaged[role].iter().for_each(|&column| self.leave_unbeaten(column));
        }
        match beaten {
            Some(beaten) => self.ask(Step::Beaten(beaten)),
            None => self.carry_on(),
        }
    }

    /// An attacker who has cleared the field moves on to it.
    pub(super) fn follow_up(&mut self, attacker: ColumnId, field: Area) {
        self.review_the_sieges();
        let winner = &self.campaign[attacker];
        let is_clear = self.campaign.column_at(field, !winner.side).is_none();
        let is_free = winner.marches() && !winner.is_away();
        if is_clear && is_free && winner.area != field && self.campaign.men(attacker) > 0 {
            self.advance(attacker, field);
            let travel = self.campaign.travel(attacker, self.theatre);
            let on_arrival = self.campaign.roll_on_arrival(field, travel, self.theatre);
            self.campaign.pending.extend(on_arrival.filter(|roll| *roll == Roll::Cataract));
        }
    }

    fn take_losses(
        &mut self,
        ranks: &[(RegimentId, u32)],
        outcome: &Outcome,
        is_pursued: bool,
    ) -> Vec<Casualties> {
        let each = ranks.iter().map(|&(regiment, had)| {
            let lost = outcome.loss_of(regiment).min(had);
            self.campaign[regiment].strength.lose(lost);
            self.campaign.count_the_fallen(regiment, [0, lost]);
            Casualties {
                regiment,
                had,
                lost,
                for_good: outcome.lost_for_good(regiment).min(lost),
                is_pursued,
            }
        });
        each.collect()
    }

    /// Says whether the column is still there, and has ground to give.
    fn bear_fate(&mut self, column: ColumnId, field: Area, fate: Fate) -> bool {
        let rules = self.theatre.campaign_rules().aftermath;
        let fewest = if fate == Fate::Holds { 1 } else { rules.disband_below };
        let remnant = self.campaign.men(column) < fewest;
        let Column { area, duty, .. } = self.campaign[column];
        // A garrison that sallies out has its walls to go back to, and is itself again behind them.
        let has_sallied = matches!(duty, Duty::Garrison { .. }) && area != field;
        if (has_sallied && !remnant) || duty == Duty::Besieged {
            if fate != Fate::Holds {
                self.emit(Event::SallyEnded { column, town: area });
            }
            return false;
        }
        if !duty.marches() && (remnant || fate.is_beaten()) {
            if self.campaign.serves(column) {
                self.surrender(column)
            } else {
                self.disperse(column)
            }
            return false;
        }
        if remnant {
            self.disband(column);
        }
        let Some(setback) = setback(rules, fate) else { return false };
        self.campaign.each_regiment(column, |regiment| {
            let has_men = regiment.strength.starting() > 0;
            regiment.tired |= setback.tired && has_men;
            regiment.demoralised |= setback.demoralised && has_men;
        });
        self.campaign[column].exists()
    }

    /// `threat` is where the enemy came from.
    pub(super) fn give_ground(&mut self, column: ColumnId, [field, threat]: [Area; 2], fate: Fate) {
        let Some(setback) = setback(self.theatre.campaign_rules().aftermath, fate) else { return };
        let is_lost = fate == Fate::Routed
            || (fate.is_beaten() && self.campaign.is_only_a_train(column, self.theatre));
        if is_lost && self.campaign.has_a_train(column, self.theatre) {
            self.abandon_the_train(column);
        }
        let Column { area, duty, .. } = self.campaign[column];
        if !self.campaign[column].exists() {
            return;
        }
        if let Duty::Garrison { .. } = duty {
            self.emit(Event::StoodItsGround { column, garrison: true });
        } else if self.campaign.is_on_the_beach(column, self.theatre) {
            // It has its ships to go back to, when the landing ends.
        } else if fate.is_beaten() && self.campaign.melts_away(column, self.theatre) {
            self.melt_away(column);
        } else if area != field {
            // The first area back for an attacker or a support is the one that it set out from.
            let path =
                self.campaign.line_of_retreat(column, field, setback.areas - 1, self.theatre);
            self.retrace(column, &path);
            self.emit(Event::FellBack { column, from: field, path: [&[area], &path[..]].concat() });
        } else if !self.fall_back(column, threat, setback.areas) {
            match fate.is_beaten() {
                true => self.surrender(column),
                false => self.emit(Event::StoodItsGround { column, garrison: false }),
            }
        }
    }

    /// Moves a column away from `threat` as far as it can go, and says whether it moved at all.
    pub(super) fn fall_back(&mut self, column: ColumnId, threat: Area, areas: u8) -> bool {
        let from = self.campaign[column].area;
        let path = self.campaign.line_of_retreat(column, threat, areas, self.theatre);
        if path.is_empty() {
            return false;
        }
        self.retrace(column, &path);
        self.emit(Event::FellBack { column, from, path });
        true
    }

    /// A siege train cannot follow a retreat down a track.
    fn retrace(&mut self, id: ColumnId, path: &[Area]) {
        let (column, mut takes_a_track) = (&mut self.campaign[id], false);
        for &area in path {
            if column.trail.pop() != Some(area) {
                column.trail.clear();
            }
            takes_a_track |= self.theatre.map().is_by_track(column.area, area);
            column.area = area;
        }
        if takes_a_track && self.campaign.has_a_train(id, self.theatre) {
            self.abandon_the_train(id);
        }
    }

    pub(super) fn surrender(&mut self, column: ColumnId) {
        if self.campaign.melts_away(column, self.theatre) {
            return self.melt_away(column);
        }
        self.emit(Event::Surrendered { column, men: self.campaign.men(column) });
        self.capture_the_generals(column);
        self.campaign.take_the_enemy(column);
        self.strike_off(column, |_| true);
    }

    pub(super) fn disband(&mut self, column: ColumnId) {
        self.emit(Event::Disbanded { column, men: self.campaign.men(column) });
        self.strike_off(column, |unit| unit.arm != Arm::Boats);
    }

    /// Removes regiments for good. Generals survive, and join the strongest column left.
    pub(super) fn strike_off(&mut self, column: ColumnId, which: impl Fn(&Unit) -> bool) {
        for regiment in std::mem::take(&mut self.campaign[column].regiments) {
            match which(self.campaign.unit(regiment, self.theatre)) {
                true => self.campaign[regiment].strength.lose_all(),
                false => self.campaign[column].regiments.push(regiment),
            }
        }
        self.campaign.rehouse_the_generals(column);
    }

    /// Only an army's columns look after their wounded.
    fn count_wounded(&mut self, casualties: &[Casualties]) {
        let campaign = &*self.campaign;
        let marches_on =
            |regiment| campaign.column_of(regiment).is_some_and(|id| campaign.serves(id));
        let losses: Vec<_> = (casualties.iter())
            .filter(|entry| entry.lost > entry.for_good && marches_on(entry.regiment))
            .map(|entry| Loss { regiment: entry.regiment, men: entry.lost - entry.for_good })
            .collect();
        if !losses.is_empty() {
            self.campaign.pending.push(Roll::Wounded(losses));
        }
    }

    pub(super) fn wounded_rolled(&mut self, losses: &[Loss], die: u8) {
        let rules = self.theatre.campaign_rules().wounded;
        let later_after = rules.later_after.on(die).0;
        let (mut next_turn, mut later) = (0, 0);
        for loss in losses {
            // A beaten column may have been taken since the wounded were counted.
            if self.campaign.column_of(loss.regiment).is_none() {
                continue;
            }
            let (regiment, [soon, slow]) = (&mut self.campaign[loss.regiment], rules.of(loss.men));
            let stragglers = if std::mem::take(&mut regiment.is_pursued) { 0 } else { soon };
            let [soon, slow] = regiment.strength.tend([stragglers, slow], later_after);
            next_turn += soon;
            later += slow;
        }
        self.emit(Event::WoundedTended {
            side: self.campaign.deciding(),
            next_turn,
            later,
            later_after,
        });
        self.carry_on();
    }
}
