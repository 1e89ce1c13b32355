//! Splitting and joining, embarking and landing.

use std::sync::Arc;

use super::{
    Area, Campaign, Column, ColumnId, Duty, Event, GeneralId, Member, Order, Referee, Refusal,
    Step, Steps, Theatre, Travel,
};
use crate::base::engine::EventSink;
use crate::model::army::{Arm, RegimentId};

impl Campaign {
    pub(super) fn list_reorganising_orders(&self, theatre: &Theatre, out: &mut Vec<Order>) {
        out.extend(self.joinable(theatre).map(Order::Join));
        let others = self.own_columns().map(|(id, _)| id);
        out.extend(
            others.filter(|&id| self.check_embarking(id, theatre).is_ok()).map(Order::Embark),
        );

        let afloat = self.travel(self.active, theatre) == Travel::ByWater;
        if afloat && self.men(self.active) > 0 {
            let banks = banks(self[self.active].area, theatre);
            out.extend(banks.filter(|&bank| self.is_open(bank, theatre)).map(Order::Land));
        }
        let parts = self.arms(self.active, theatre).filter(|&arm| !afloat || arm == Arm::Boats);
        out.extend((parts.count() > 1).then_some(Order::Split));
    }

    /// The columns in the active column's area that travel as it does.
    pub(super) fn joinable(&self, theatre: &Theatre) -> impl Iterator<Item = ColumnId> {
        let (area, travel) = (self[self.active].area, self.travel(self.active, theatre));
        (self.own_columns())
            .filter(move |&(id, column)| {
                id != self.active && column.area == area && self.travel(id, theatre) == travel
            })
            .map(|(id, _)| id)
    }

    /// Each area in which the active column could stop to join or embark with another, and with whom.
    pub fn meeting_places(&self, theatre: &Theatre) -> impl Iterator<Item = (Area, ColumnId)> {
        let (start, travel) = (self[self.active].area, self.travel(self.active, theatre));
        self.own_columns().flat_map(move |(id, &Column { area: there, .. })| {
            let mut areas: Steps = match (travel, self.travel(id, theatre)) {
                (Travel::ByLand, Travel::ByWater) => banks(there, theatre).collect(),
                (Travel::ByWater, Travel::ByLand) => {
                    let near = theatre.map().touching(there).into_iter().chain([there]);
                    near.filter(|&river| banks(river, theatre).any(|bank| bank == there)).collect()
                }
                _ => Steps::from_slice(&[there]),
            };
            // Those that it could have joined without moving are no excuse for stopping short.
            if areas.contains(&start) {
                areas.clear();
            }
            areas.into_iter().map(move |area| (area, id))
        })
    }

    /// The boats and the troops, if the active column and `other` can embark together.
    pub(super) fn check_embarking(
        &self,
        other: ColumnId,
        theatre: &Theatre,
    ) -> Result<[ColumnId; 2], Refusal> {
        let is_ours = |it: &&Arc<Column>| {
            it.side == self.moving && it.marches() && it.exists() && !it.is_away()
        };
        let column = self.columns.get(other.0).filter(is_ours).ok_or(Refusal::NotNow)?;
        let [boats, troops] = match (self.travel(self.active, theatre), self.travel(other, theatre))
        {
            (Travel::ByWater, Travel::ByLand) => [self.active, other],
            (Travel::ByLand, Travel::ByWater) => [other, self.active],
            _ => return Err(Refusal::NotNow),
        };
        let at_the_bank = banks(self[boats].area, theatre).any(|bank| bank == self[troops].area);
        if !at_the_bank || !self.is_free(troops) || matches!(column.duty, Duty::Attacking(_)) {
            return Err(Refusal::NotNow);
        }
        let (men, room) =
            (self.men(troops), self.capacity(boats, theatre).saturating_sub(self.men(boats)));
        if men > room { Err(Refusal::NoRoomAboard { men, room }) } else { Ok([boats, troops]) }
    }

    /// Those who may leave the active column. Its commander stays with it.
    pub fn detachable(&self, theatre: &Theatre) -> impl Iterator<Item = Member> {
        self.detachable_from(self.active, theatre)
    }

    pub(super) fn detachable_from(
        &self,
        column: ColumnId,
        theatre: &Theatre,
    ) -> impl Iterator<Item = Member> {
        let column = &self[column];
        let commander = theatre.scenario.senior(column.generals.iter().copied());
        let generals = column.generals.iter().filter(move |&&general| Some(general) != commander);
        generals
            .map(|&id| Member::General(id))
            .chain(column.regiments.iter().map(|&id| Member::Regiment(id)))
    }

    pub(super) fn is_a_fit_split(&self, chosen: &[Member], theatre: &Theatre) -> bool {
        let afloat = self.travel(self.active, theatre) == Travel::ByWater;
        let is_fit = |going: bool| {
            let regiments = self[self.active].regiments.iter();
            let part = regiments.filter(|&&id| chosen.contains(&Member::Regiment(id)) == going);
            let (men, room) = part.fold((0, 0), |(men, room), &id| {
                (men + self[id].strength.present(), room + self.unit(id, theatre).capacity)
            });
            if afloat { room >= men.max(1) } else { men > 0 }
        };
        is_fit(true) && is_fit(false)
    }

    pub(super) fn list_split_orders(
        &self,
        chosen: &[Member],
        theatre: &Theatre,
        out: &mut Vec<Order>,
    ) {
        out.extend(self.is_a_fit_split(chosen, theatre).then_some(Order::FormColumn));
        out.extend(self.bodies(self.active, theatre).into_iter().map(|body| {
            let are_all_going = self.members_of(body, theatre).iter().all(|it| chosen.contains(it));
            if are_all_going { Order::KeepAll(body) } else { Order::SendAll(body) }
        }));
        out.extend(self.detachable(theatre).map(|member| match chosen.contains(&member) {
            true => Order::Keep(member),
            false => Order::Send(member),
        }));
        out.push(Order::Cancel);
    }

    /// Moves some of `parent` to a column of their own in `area`.
    pub(super) fn detach(
        &mut self,
        parent: ColumnId,
        going: &[Member],
        area: Area,
        theatre: &Theatre,
    ) -> ColumnId {
        let old = &mut self[parent];
        let regiments: Vec<_> =
            old.regiments.extract_if(.., |&mut id| going.contains(&Member::Regiment(id))).collect();
        let generals: Vec<_> =
            old.generals.extract_if(.., |&mut id| going.contains(&Member::General(id))).collect();
        let trail = if area == old.area { old.trail.clone() } else { Vec::new() };
        let (side, marched, attacked) = (old.side, old.marched, old.attacked);
        let name = self.name_for(parent, &generals, &regiments, theatre);
        let column = Column {
            name,
            side,
            area,
            trail,
            duty: Duty::Marching,
            marched,
            attacked,
            regiments,
            generals,
        };
        // A column that forms again under its old name takes its old place in the order of play.
        match self.columns.iter().position(|old| {
            old.side == side && old.marches() && !old.exists() && old.name == column.name
        }) {
            Some(index) => {
                self[ColumnId(index)] = column;
                ColumnId(index)
            }
            None => {
                self.columns.push(Arc::new(column));
                ColumnId(self.columns.len() - 1)
            }
        }
    }

    /// The name that its leader's column began the campaign with, or else its formation's, or one made from his own.
    fn name_for(
        &self,
        parent: ColumnId,
        generals: &[GeneralId],
        regiments: &[RegimentId],
        theatre: &Theatre,
    ) -> String {
        let (scenario, side) = (&theatre.scenario, self[parent].side);
        let commander = scenario.senior(generals.iter().copied());
        let first = regiments.iter().copied().min();
        let first_unit = first.filter(|&id| self[id].detached.is_none()).map(|id| self[id].unit);
        let original = scenario.formations().map(|(formation, _)| formation).find(|formation| {
            formation.side == side
                && !formation.garrison
                && !formation.units.is_empty()
                && scenario.senior(formation.generals.iter().copied()) == commander
                && (commander.is_some() || formation.units.first().copied() == first_unit)
        });
        let is_free = |name: &String| self.whole_army(side).all(|(_, it)| it.name != *name);
        let is_whole = regiments.iter().all(|&id| self[id].detached.is_none());
        let command =
            self.whole_command(regiments, &self[parent].regiments, theatre).filter(|_| is_whole);
        let made = match (command, commander, first.map(|id| self.regiment_name(id, theatre))) {
            (Some(command), ..) => command.name().to_owned(),
            (_, Some(general), _) => format!("{}’s column", self.general(general, theatre).name),
            (.., Some(name)) if regiments.len() == 1 => name.into(),
            (.., Some(ref name)) if let Some((owner, _)) = name.split_once("’s ") => {
                format!("{owner}’s column")
            }
            (.., name) => format!("{} detachment", name.unwrap_or_default()),
        };
        let numbered = (2..).map(|number| format!("{made} ({number})"));
        let original = original.map(|formation| formation.name.clone());
        original.into_iter().chain([made.clone()]).chain(numbered).find(is_free).unwrap_or_default()
    }

    fn absorb(&mut self, column: ColumnId, absorbed: ColumnId) {
        let regiments = std::mem::take(&mut self[absorbed].regiments);
        let generals = std::mem::take(&mut self[absorbed].generals);
        let bound_to_attack = [column, absorbed]
            .map(|id| self[id].duty)
            .into_iter()
            .find(|duty| matches!(duty, Duty::Attacking(_)));
        let attacked = self[absorbed].attacked;
        let (id, column) = (column, &mut self[column]);
        column.attacked = column.attacked.max(attacked);
        column.regiments.extend(regiments);
        column.regiments.sort();
        column.generals.extend(generals);
        column.duty = bound_to_attack.unwrap_or(Duty::Marching);
        self.reunite(id);
    }
}

/// Where troops can board or leave boats that lie in `river`: the area itself, if land forces
/// can use it, and the land that touches it.
fn banks(river: Area, theatre: &Theatre) -> impl Iterator<Item = Area> {
    let map = theatre.map();
    let beside =
        map.touching(river).into_iter().filter(|&area| !map.carries(area, Travel::ByWater));
    std::iter::once(river).chain(beside).filter(|&area| map.carries(area, Travel::ByLand))
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    /// The joined column goes by the name of the one with the senior general.
    pub(super) fn join(&mut self, other: ColumnId) {
        let active = self.active();
        let generals =
            [active, other].into_iter().flat_map(|id| self.campaign[id].generals.clone());
        let commander = self.theatre.scenario.senior(generals);
        let other_leads = match commander {
            Some(general) => self.campaign[other].generals.contains(&general),
            None => other < active,
        };
        let (column, absorbed) = if other_leads { (other, active) } else { (active, other) };
        self.campaign.absorb(column, absorbed);
        self.emit(Event::Joined { column, absorbed, at: self.campaign[column].area });
        match self.campaign.is_free(column) {
            true => self.call_for_orders(column),
            false => self.carry_on(),
        }
    }

    pub(super) fn embark(&mut self, other: ColumnId) {
        let Ok([boats, troops]) = self.campaign.check_embarking(other, self.theatre) else {
            return;
        };
        let (at, men) = (self.campaign[boats].area, self.campaign.men(troops));
        self.campaign.absorb(boats, troops);
        self.campaign.use_turn(boats);
        self.emit(Event::Embarked { boats, troops, at, men });
        self.carry_on();
    }

    pub(super) fn land(&mut self, at: Area) {
        let (boats, theatre) = (self.active(), self.theatre);
        let aboard = &self.campaign[boats];
        let passengers = aboard
            .regiments
            .iter()
            .filter(|&&id| self.campaign.unit(id, theatre).arm != Arm::Boats);
        let is_a_sailor = |general: &GeneralId| {
            let mut formations = theatre.scenario.columns.iter().map(|(formation, _)| formation);
            formations.any(|f| {
                f.generals.contains(general)
                    && f.units.iter().all(|&unit| theatre.scenario.unit(unit).arm == Arm::Boats)
            })
        };
        let generals =
            aboard.generals.iter().filter(|id| !is_a_sailor(id)).map(|&id| Member::General(id));
        let going: Vec<_> = passengers.map(|&id| Member::Regiment(id)).chain(generals).collect();
        let new_ground = at != aboard.area;
        self.campaign.use_turn(boats);
        let troops = self.campaign.detach(boats, &going, at, theatre);
        self.campaign.active = troops;
        self.emit(Event::Landed { boats, troops, at });
        if new_ground {
            self.campaign.pending.extend(self.campaign.roll_on_arrival(
                at,
                Travel::ByLand,
                theatre,
            ));
        }
        self.carry_on();
    }

    pub(super) fn choose_in_split(&mut self, members: Vec<Member>, are_going: bool) {
        if let Step::Splitting(chosen) = &mut self.campaign.step {
            chosen.retain(|member| !members.contains(member));
            chosen.extend(members.into_iter().filter(|_| are_going));
            chosen.sort();
        }
    }

    pub(super) fn form_column(&mut self) {
        if let Step::Splitting(members) = self.campaign.step.clone() {
            self.split_off(members);
        }
    }

    pub(super) fn split_off(&mut self, members: Vec<Member>) {
        let column = self.active();
        let detachment =
            self.campaign.detach(column, &members, self.campaign[column].area, self.theatre);
        self.emit(Event::Split { column, detachment, members, men: self.campaign.men(detachment) });
        self.ask(Step::Orders);
    }
}
