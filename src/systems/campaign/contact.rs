//! Meeting the enemy, and coming to blows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Area, Campaign, ColumnId, Duty, Event, Member, Order, PlaceKind, Referee, Step, Theatre, Travel,
};
use crate::base::engine::{ByRole, EventSink, Role, Side};
use crate::model::army::{Engagement, Force, Meeting, RegimentId, Site, Troops, Unit};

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

    /// `coming` are counted as if they had marched to the guns.
    pub(super) fn engagement_for(
        &self,
        clash: Clash,
        coming: &[ColumnId],
        theatre: &Theatre,
    ) -> Engagement {
        let ByRole { attacker, defender } = clash.columns;
        let (map, area) = (theatre.map(), self[defender].area);
        let [high, low] = match area {
            Area::Cell(cell) => [cell.x, cell.y],
            Area::Node(number) => number.to_be_bytes(),
        };
        let (walls, is_a_relief) = (self.walls_in(clash, theatre), self.is_a_relief(clash));
        let is_in_a_town = map.is(area, PlaceKind::Location) && !is_a_relief;
        let is_cornered = || {
            self.line_of_retreat(defender, self[attacker].area, 1, theatre).is_empty()
                && !self.melts_away(defender, theatre)
                && self.check_shelter(&[defender], theatre).is_err()
        };
        Engagement {
            cornered: walls.is_some() || (self[defender].marches() && is_cornered()),
            site: Site {
                number: u32::from_be_bytes([map.ground.width(), map.ground.height(), high, low]),
                river: map.carries(area, Travel::ByWater),
                town: is_in_a_town,
            },
            // Besiegers do not have the town to fight from.
            terrain: map
                .ground_at(area)
                .terrain()
                .filter(|_| is_a_relief)
                .unwrap_or(map.terrain(area)),
            meeting: clash.meeting,
            walls,
            forces: ByRole::new(|role| {
                let (side, mut columns) =
                    (self[clash.columns[role]].side, self.engaged(clash, role, theatre));
                columns.extend(coming.iter().filter(|&&id| self[id].side == side));
                let ranks = self.ranks_in(clash, role, &columns, theatre);
                let leaders = self.leaders(&ranks, is_in_a_town, theatre);
                let mut force = self.force_from(side, &columns, ranks, theatre);
                force.troops.iter_mut().for_each(|it| it.leads = leaders.contains(&it.regiment));
                force
            }),
        }
    }

    /// The role of a column that takes part in a fight.
    pub fn role_in(&self, clash: Clash, column: ColumnId, theatre: &Theatre) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.engaged(clash, role, theatre).contains(&column))
    }

    /// With its name and quality of the day.
    pub fn unit_today(&self, regiment: RegimentId, theatre: &Theatre) -> Unit {
        let mut unit = self.unit(regiment, theatre).clone();
        unit.quality = self.quality(regiment, theatre);
        if self[regiment].detached.is_some() {
            unit.name = self.regiment_name(regiment, theatre).into();
        }
        unit
    }

    /// A column as it would come to a fight now.
    pub fn force(&self, id: ColumnId, theatre: &Theatre) -> Force {
        self.force_of(self[id].side, &[id], theatre)
    }

    /// Some columns of a side, fighting as one under the senior of their generals.
    pub fn force_of(&self, side: Side, columns: &[ColumnId], theatre: &Theatre) -> Force {
        self.force_from(side, columns, self.ranks(columns, theatre), theatre)
    }

    /// Some members of a column as they would come to a fight, or else the rest of it.
    pub fn force_with(
        &self,
        id: ColumnId,
        members: &[Member],
        them: bool,
        theatre: &Theatre,
    ) -> Force {
        let is_in = |member| members.contains(&member) == them;
        let mut force = self.force(id, theatre);
        force.troops.retain(|troops| is_in(Member::Regiment(troops.regiment)));
        let generals = self[id].generals.iter().copied().filter(|&it| is_in(Member::General(it)));
        force.general = theatre.scenario.senior(generals).map(|it| self.general_today(it, theatre));
        force
    }

    fn force_from(
        &self,
        side: Side,
        columns: &[ColumnId],
        ranks: Vec<(RegimentId, u32)>,
        theatre: &Theatre,
    ) -> Force {
        let troops = ranks.into_iter().map(|(regiment, men)| Troops {
            regiment,
            unit: self.unit_today(regiment, theatre),
            leads: false,
            men,
            full: self[regiment].strength.starting().max(men),
            condition: self.condition(regiment),
        });
        let troops = troops.collect();
        let scenario = &theatre.scenario;
        let senior = scenario.senior(columns.iter().flat_map(|&id| &self[id].generals).copied());
        let general = senior.map(|id| self.general_today(id, theatre));
        Force {
            side,
            profile: scenario.sides[side].profile.clone(),
            general,
            subordinates: Vec::new(),
            troops,
        }
    }

    /// The active column attacks into the enemy's area. If both are on the march in open country,
    /// neither has chosen the ground.
    pub(super) fn assault(&self, enemy: ColumnId, theatre: &Theatre) -> Clash {
        let in_a_town = theatre.map().is(self[enemy].area, PlaceKind::Location);
        let both_moving = self.step == Step::Facing && self.is_on_the_move(enemy) && !in_a_town;
        Clash {
            columns: ByRole { attacker: self.active, defender: enemy },
            meeting: if both_moving { Meeting::Encounter } else { Meeting::Attack },
        }
    }

    /// The enemy falls on the active column as it marches.
    pub(super) fn onset(&self, enemy: ColumnId) -> Clash {
        Clash {
            columns: ByRole { attacker: enemy, defender: self.active },
            meeting: Meeting::Ambush,
        }
    }

    pub(super) fn battle_for(&self, contact: Contact, theatre: &Theatre) -> Clash {
        match contact.threat {
            Threat::Ambush => self.onset(contact.enemy),
            Threat::Near | Threat::Garrison { .. } => self.assault(contact.enemy, theatre),
        }
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn make_contact(&mut self, contact: Contact) {
        self.campaign.arrived = false;
        self.ask(Step::Contact(contact));
        match (self.campaign.men(self.active()) > 0, contact.threat.must_fight()) {
            _ if self.campaign.is_on_the_beach(self.active(), self.theatre) => self.give_battle(),
            // A fortress's garrison keeps to its walls, so the column may do as it likes.
            _ if self.campaign.is_behind_walls(contact.enemy, self.theatre) => {
                self.campaign.arrived = true;
                self.carry_on()
            }
            (false, true) => self.boats_flee(contact.enemy),
            (false, false) => self.try_to_avoid(),
            (true, true) if !self.campaign.can_retreat_from(contact.enemy, self.theatre) => {
                self.give_battle()
            }
            (true, _) => {}
        }
    }

    pub(super) fn attack(&mut self, area: Area) {
        let column = self.active();
        if let Some(enemy) = self.campaign.column_at(area, !self.campaign.moving) {
            self.campaign[column].duty = Duty::Marching;
            self.campaign.use_turn(column);
            let clash = self.campaign.assault(enemy, self.theatre);
            match self.campaign[enemy].marches() {
                true if self.campaign.is_swept_up(clash, self.theatre) => self.sweep_up(clash),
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
}
