//! Meeting the enemy: fight, avoid or retreat.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Campaign, ColumnId, Duty, Event, Order, PlaceKind, Referee, Roll, Step, Theatre, Travel,
};
use crate::base::engine::{ByRole, EventSink, Role, Side};
use crate::base::grid::Square;
use crate::model::army::{Arm, Engagement, Force, Meeting, Site, Troops};

/// An enemy that the active column must do something about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contact {
    pub enemy: ColumnId,
    pub threat: Threat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Threat {
    /// In the next area.
    Near,
    /// In the column's own area.
    Ambush,
    Garrison {
        must_fight: bool,
    },
}

/// A fight between two columns. It takes place in the defender's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Clash {
    pub columns: ByRole<ColumnId>,
    pub meeting: Meeting,
}

impl Threat {
    /// Whether the choice is to fight now or retreat, rather than to fight next turn or avoid.
    pub fn must_fight(self) -> bool {
        matches!(self, Self::Ambush | Self::Garrison { must_fight: true })
    }
}

impl Campaign {
    pub(super) fn list_contact_orders(
        &self,
        contact: Contact,
        theatre: &Theatre,
        out: &mut Vec<Order>,
    ) {
        let has_troops = self.men(self.active) > 0;
        if contact.threat.must_fight() {
            out.push(Order::GiveBattle);
            out.extend(self.can_retreat_from(contact.enemy, theatre).then_some(Order::Retreat));
        } else {
            out.extend(has_troops.then_some(Order::FightNextTurn));
            out.push(Order::Avoid);
        }
    }

    /// The score that the column in question needs to avoid an enemy. Columns that are attacked
    /// together get away together, at the pace of the slowest.
    pub fn score_to_avoid(&self, theatre: &Theatre) -> u8 {
        let (rules, column) = (theatre.campaign_rules().avoid, self.in_question());
        let is_nimble = |id| {
            self.travel(id, theatre) == Travel::ByWater
                || self.arms(id, theatre).all(|arm| arm == Arm::Cavalry)
        };
        let nimble = match self[column].side == self.moving {
            true => is_nimble(column),
            false => self.marching_with(column).all(is_nimble),
        };
        if nimble { rules.mounted_or_afloat.0 } else { rules.on_foot.0 }
    }

    pub fn avoids(&self, die: u8, theatre: &Theatre) -> bool {
        die >= self.score_to_avoid(theatre)
    }

    /// The fight that an order would lead to, as it would then stand.
    ///
    /// For [`Order::Avoid`] that is the encounter which follows a failure.
    pub fn prospect(&self, order: Order, theatre: &Theatre) -> Option<Engagement> {
        let clash = match (order, &self.step) {
            (Order::Attack(area), _) => {
                return self.prospect_of_attack(self.column_at(area, !self.moving)?, theatre);
            }
            (Order::GiveBattle, &Step::Contact(contact)) => self.battle_for(contact, theatre),
            (Order::Avoid, Step::Contact(contact)) => self.onset(contact.enemy, Meeting::Encounter),
            (Order::FightNextTurn, Step::Contact(contact)) => {
                let mut next_turn = self.clone();
                next_turn.turn += 1;
                next_turn.return_wounded();
                return next_turn.prospect_of_attack(contact.enemy, theatre);
            }
            (Order::GiveBattle, &Step::Attacked(clash)) => clash,
            (Order::Avoid, &Step::Attacked(clash)) => {
                Clash { meeting: Meeting::Encounter, ..clash }
            }
            (Order::MarchToTheGuns, Step::Guns(call)) => {
                let mut arrived = self.clone();
                arrived.supports.push(call.column);
                return Some(arrived.engagement_for(call.clash, theatre));
            }
            (Order::Stay, Step::Guns(call)) => call.clash,
            _ => return None,
        };
        self.fight_in_prospect(clash, theatre)
    }

    /// The fight if the active column were to attack an enemy now, wherever that enemy is.
    pub fn prospect_of_attack(&self, enemy: ColumnId, theatre: &Theatre) -> Option<Engagement> {
        self.fight_in_prospect(self.assault(enemy, theatre), theatre)
    }

    /// Empty boats do not fight.
    fn fight_in_prospect(&self, clash: Clash, theatre: &Theatre) -> Option<Engagement> {
        let has_men = |role| self.men(clash.columns[role]) > 0;
        Role::BOTH.into_iter().all(has_men).then(|| self.engagement_for(clash, theatre))
    }

    pub(super) fn engagement_for(&self, clash: Clash, theatre: &Theatre) -> Engagement {
        let ByRole { attacker, defender } = clash.columns;
        let (map, area) = (theatre.map(), self[defender].area);
        Engagement {
            cornered: self[defender].marches()
                && self.line_of_retreat(defender, self[attacker].area, 1, theatre).is_empty(),
            site: Site {
                number: u32::from_be_bytes([
                    map.ground.width(),
                    map.ground.height(),
                    area.x,
                    area.y,
                ]),
                river: map.carries(area, Travel::ByWater),
                town: map.is(area, PlaceKind::Location),
            },
            terrain: map.terrain(area),
            meeting: clash.meeting,
            forces: ByRole::new(|role| {
                self.force_of(
                    self[clash.columns[role]].side,
                    &self.engaged(clash, role, theatre),
                    theatre,
                )
            }),
        }
    }

    /// A column as it would come to a fight now.
    pub fn force(&self, id: ColumnId, theatre: &Theatre) -> Force {
        self.force_of(self[id].side, &[id], theatre)
    }

    /// Some columns of a side, fighting as one under the senior of their generals.
    pub fn force_of(&self, side: Side, columns: &[ColumnId], theatre: &Theatre) -> Force {
        let mut troops: Vec<_> = (columns.iter().flat_map(|&id| &self[id].regiments))
            .map(|&regiment| Troops {
                regiment,
                unit: self.unit(regiment, theatre).clone(),
                men: self[regiment].strength.present(),
                full: self[regiment].strength.starting(),
                condition: self[regiment].condition(self.turn),
            })
            .filter(|troops| troops.men > 0)
            .collect();
        troops.sort_by_key(|troops| troops.regiment);
        let scenario = &theatre.scenario;
        let senior = scenario.senior(columns.iter().flat_map(|&id| &self[id].generals).copied());
        let general = senior.map(|id| scenario.general(id).clone());
        Force { side, profile: scenario.sides[side].profile.clone(), general, troops }
    }

    /// The active column attacks into the enemy's area. If both are on the march in open country,
    /// neither has chosen the ground.
    fn assault(&self, enemy: ColumnId, theatre: &Theatre) -> Clash {
        let in_a_town = theatre.map().is(self[enemy].area, PlaceKind::Location);
        let both_moving = self.step == Step::Facing && self.is_on_the_move(enemy) && !in_a_town;
        Clash {
            columns: ByRole { attacker: self.active, defender: enemy },
            meeting: if both_moving { Meeting::Encounter } else { Meeting::Attack },
        }
    }

    /// The enemy falls on the active column where it stands.
    fn onset(&self, enemy: ColumnId, meeting: Meeting) -> Clash {
        Clash { columns: ByRole { attacker: enemy, defender: self.active }, meeting }
    }

    fn battle_for(&self, contact: Contact, theatre: &Theatre) -> Clash {
        match contact.threat {
            Threat::Ambush => self.onset(contact.enemy, Meeting::Ambush),
            Threat::Near | Threat::Garrison { .. } => self.assault(contact.enemy, theatre),
        }
    }

    fn can_retreat_from(&self, enemy: ColumnId, theatre: &Theatre) -> bool {
        !self.line_of_retreat(self.active, self[enemy].area, 1, theatre).is_empty()
    }

    /// The enemy that the player is being asked about.
    pub fn enemy_at_hand(&self) -> Option<ColumnId> {
        match self.step {
            Step::Contact(Contact { enemy, .. })
            | Step::Avoided(enemy)
            | Step::Roll(Roll::Avoid(enemy)) => Some(enemy),
            _ => None,
        }
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn make_contact(&mut self, contact: Contact) {
        self.campaign.arrived = false;
        self.ask(Step::Contact(contact));
        match (self.campaign.men(self.active()) > 0, contact.threat.must_fight()) {
            (false, true) => self.boats_flee(contact.enemy),
            (false, false) => self.try_to_avoid(),
            (true, true) if !self.campaign.can_retreat_from(contact.enemy, self.theatre) => {
                self.give_battle()
            }
            (true, _) => {}
        }
    }

    pub(super) fn attack(&mut self, area: Square) {
        let column = self.active();
        if let Some(enemy) = self.campaign.column_at(area, !self.campaign.moving) {
            self.campaign[column].duty = Duty::Marching;
            self.campaign.use_turn(column);
            let clash = self.campaign.assault(enemy, self.theatre);
            match self.campaign[enemy].marches() {
                true => self.challenge(clash),
                false => self.join_battle(clash),
            }
        }
    }

    pub(super) fn fight_next_turn(&mut self) {
        let (column, Some(enemy)) = (self.active(), self.campaign.enemy_at_hand()) else { return };
        self.campaign[column].duty = Duty::Attacking(self.campaign[enemy].area);
        self.emit(Event::AttackOrdered { column, enemy });
        self.carry_on();
    }

    pub(super) fn give_battle(&mut self) {
        match self.campaign.step {
            Step::Contact(contact) => {
                self.join_battle(self.campaign.battle_for(contact, self.theatre))
            }
            Step::Attacked(clash) => self.join_battle(clash),
            _ => {}
        }
    }

    pub(super) fn try_to_avoid(&mut self) {
        let roll = match (&self.campaign.step, self.campaign.enemy_at_hand()) {
            (&Step::Attacked(clash), _) => Roll::Evade(clash),
            (_, Some(enemy)) => Roll::Avoid(enemy),
            _ => return,
        };
        match self.campaign.score_to_avoid(self.theatre) {
            // No die can fail, so none is asked for.
            1 => self.rolled(roll, 1),
            _ => self.roll_for(roll),
        }
    }

    pub(super) fn avoidance_rolled(&mut self, enemy: ColumnId, die: u8) {
        let (column, needed) = (self.active(), self.campaign.score_to_avoid(self.theatre));
        let escaped = self.campaign.avoids(die, self.theatre);
        self.emit(Event::AvoidanceTried { column, enemy, needed, escaped });
        if escaped {
            self.ask(Step::Avoided(enemy));
            if !self.campaign.can_retreat_from(enemy, self.theatre) {
                self.stay();
            }
        } else if self.campaign.men(column) > 0 {
            self.join_battle(self.campaign.onset(enemy, Meeting::Encounter));
        } else {
            self.boats_flee(enemy);
        }
    }

    pub(super) fn retreat(&mut self) {
        let Some(enemy) = self.campaign.enemy_at_hand() else { return };
        self.fall_back(self.active(), self.campaign[enemy].area, 1);
        self.break_off(enemy);
    }

    pub(super) fn stay(&mut self) {
        if let Step::Guns(call) = self.campaign.step {
            return self.call_to_the_guns(call.clash, Some(call.column));
        }
        self.emit(Event::StayedPut { column: self.active() });
        match self.campaign.enemy_at_hand() {
            Some(enemy) => self.break_off(enemy),
            None => self.carry_on(),
        }
    }

    /// Boats with no troops aboard cannot fight: they retreat, or are taken.
    fn boats_flee(&mut self, enemy: ColumnId) {
        self.flee(self.active(), self.campaign[enemy].area);
        self.break_off(enemy);
    }

    pub(super) fn flee(&mut self, column: ColumnId, threat: Square) {
        if !self.fall_back(column, threat, 1) {
            self.surrender(column);
        }
    }

    fn break_off(&mut self, enemy: ColumnId) {
        self.leave_unbeaten(enemy);
        self.carry_on();
    }
}
