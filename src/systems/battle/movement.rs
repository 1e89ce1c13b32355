//! Phase 3: moving, turning, changing formation and rallying.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paces::Path;
use super::{
    Battle, Control, Event, Field, Formation, Order, Referee, Refusal, Roll, Troop, Unit, UnitId,
};
use crate::base::engine::{EventSink, Side};
use crate::base::grid::{Facing, Square};

/// Where and how a unit stands.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Posture {
    pub at: Square,
    pub facing: Facing,
    pub formation: Formation,
}

/// One unit's whole action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manoeuvre {
    pub to: Posture,
    /// The last square that it leaves: its own, unless it moves two or more.
    pub via: Square,
    /// The enemy whose square it enters.
    pub target: Option<UnitId>,
    /// Whether it keeps straight enough for Impact.
    pub straight: bool,
    pub may_fire: bool,
}

impl Manoeuvre {
    fn standing(unit: &Unit) -> Self {
        Self { to: unit.posture(), via: unit.at, target: None, straight: true, may_fire: false }
    }

    fn ending(self, facing: Facing, path: &Path) -> Self {
        let may_fire = path.may_fire >> facing as u8 & 1 == 1 && self.target.is_none();
        Self { to: Posture { facing, ..self.to }, may_fire, ..self }
    }
}

impl Field {
    /// How troops who stood so could charge into a square, as far as the ground goes: the square that
    /// they would close from, and whether they would be straight. The straight ways come first.
    #[inline]
    pub fn ways_in(
        &self,
        troop: Troop,
        from: Posture,
        to: Square,
    ) -> impl Iterator<Item = (Square, bool)> {
        self.paces(troop, from.facing).between(from.at, to).iter().filter_map(move |path| {
            let (mut via, mut at) = (from.at, from.at);
            for &way in &path.steps {
                (via, at) = (at, self.step(at, way, troop)?);
            }
            Some((via, path.straight))
        })
    }

    /// Whether some troops may stand so: squares cannot be formed in buildings.
    pub fn suits(&self, troop: Troop, Posture { at, formation, .. }: Posture) -> bool {
        let square_indoors =
            formation == Formation::Square && self.scenario.ground_at(at).is_built();
        self.scenario.is_open_to(at, troop) && !square_indoors
    }

    /// The squares that a unit moves in a bound.
    pub fn allowance(&self, troop: Troop) -> u8 {
        let rules = &self.rules.movement;
        match troop {
            Troop::Infantry | Troop::LightInfantry => rules.infantry,
            Troop::Cavalry | Troop::LightCavalry => rules.cavalry,
            Troop::Artillery | Troop::HeavyArtillery => rules.limbered,
            Troop::HorseArtillery => rules.horse_artillery,
        }
    }
}

impl Battle {
    /// The next square that way, if neither the ground nor a gap between enemies bars the step.
    /// It may have units in it.
    #[inline]
    pub fn step_from(
        &self,
        from: Square,
        facing: Facing,
        unit: &Unit,
        field: &Field,
    ) -> Option<Square> {
        let to = field.step(from, facing, unit.troop)?;
        let fits = unit.formation != Formation::Square
            || unit.is_routing()
            || field.suits(unit.troop, Posture { at: to, ..unit.posture() });
        (fits && !(facing.is_diagonal() && self.is_gap(from, facing, !unit.side, field)))
            .then_some(to)
    }

    /// Whether two of a side's units stretch across the corner that a diagonal step goes through.
    fn is_gap(&self, from: Square, diagonal: Facing, side: Side, field: &Field) -> bool {
        from.beside_corner(diagonal).into_iter().all(|beside| {
            let enemy = beside.and_then(|square| self.unit_at(square, side));
            enemy.is_some_and(|id| !self[id].is_routing() && !self.has_no_flanks(id, field))
        })
    }

    /// All that the movement rules let a unit do, whatever its commander can afford.
    pub fn manoeuvres(&self, id: UnitId, field: &Field) -> Vec<Manoeuvre> {
        let mut found = Vec::new();
        self.each_manoeuvre(id, field, |way| found.push(way));
        found
    }

    /// The same, one at a time. Those that end in one square and formation come together.
    #[inline]
    pub fn each_manoeuvre(&self, id: UnitId, field: &Field, mut visit: impl FnMut(Manoeuvre)) {
        let unit = &self[id];
        if !self.is_free(id) {
            return self.charge_on_the_interceptor(id, field).into_iter().for_each(visit);
        }
        let mut reached = (unit.at, 0);
        for path in field.paces(unit.troop, unit.facing).all() {
            let Some((way, facings)) = self.follow(path, unit, field) else { continue };
            let known = if reached.0 == way.to.at { reached.1 } else { 0 };
            reached = (way.to.at, known | facings);
            Facing::each(facings & !known).for_each(|facing| visit(way.ending(facing, path)));
        }
        Self::formation_changes(unit, field, visit);
    }

    pub fn manoeuvre_to(&self, id: UnitId, to: Posture, field: &Field) -> Option<Manoeuvre> {
        let unit = &self[id];
        if !self.is_free(id) {
            return self.charge_on_the_interceptor(id, field).filter(|way| way.to == to);
        } else if to.formation != unit.formation {
            let mut found = None;
            Self::formation_changes(unit, field, |way| {
                found = found.or((way.to == to).then_some(way))
            });
            return found;
        }
        field.paces(unit.troop, unit.facing).between(unit.at, to.at).iter().find_map(|path| {
            let (way, facings) = self.follow(path, unit, field)?;
            (facings >> to.facing as u8 & 1 == 1).then(|| way.ending(to.facing, path))
        })
    }

    /// Puts each unit's moves in the order that programs have been promised: by what it does first.
    pub(super) fn sort_moves(&self, orders: &mut [Order], field: &Field) {
        let mover =
            |order: &Order| if let Order::Move { unit, .. } = *order { Some(unit) } else { None };
        for moves in orders.chunk_by_mut(|one, other| mover(one) == mover(other)) {
            moves.sort_by_cached_key(|order| {
                let Order::Move { unit, to } = *order else { return u16::MAX };
                let unit = &self[unit];
                let paths = field.paces(unit.troop, unit.facing).between(unit.at, to.at).iter();
                let open = paths.filter(|path| {
                    to.formation == unit.formation && self.follow(path, unit, field).is_some()
                });
                open.map(|path| path.listed[to.facing as usize]).min().unwrap_or(u16::MAX)
            });
        }
    }

    /// A pursuer may go for the unit that it has turned to face, and nothing else.
    fn charge_on_the_interceptor(&self, id: UnitId, field: &Field) -> Option<Manoeuvre> {
        let unit = &self[id];
        let is_loose = unit.control == Control::Intercepted && self.in_contact_with(id).is_none();
        let charge = self.step_ahead(unit, Manoeuvre::standing(unit), unit.facing, field);
        charge.filter(|way| is_loose && way.target.is_some())
    }

    /// Where a path takes a unit, unless something is in the way, and the ways that it can end facing.
    #[inline]
    fn follow(&self, path: &Path, unit: &Unit, field: &Field) -> Option<(Manoeuvre, u8)> {
        let mut way = Manoeuvre { straight: path.straight, ..Manoeuvre::standing(unit) };
        for &step in &path.steps {
            way = self.step_ahead(unit, way, step, field).filter(|_| way.target.is_none())?;
        }
        Some((way, if way.target.is_some() { 1 << way.to.facing as u8 } else { path.facings }))
    }

    #[inline]
    fn step_ahead(
        &self,
        unit: &Unit,
        so_far: Manoeuvre,
        facing: Facing,
        field: &Field,
    ) -> Option<Manoeuvre> {
        let rooted = match unit.formation {
            Formation::Deployed => true,
            Formation::Square => !field.rules.movement.squares_may_move,
            _ => false,
        };
        let at = (!rooted).then(|| self.step_from(so_far.to.at, facing, unit, field))??;
        let target = self.unit_at(at, !unit.side);
        let has_room =
            self.unit_at(at, unit.side).is_none() && (target.is_none() || unit.may_charge());
        let to = Posture { at, facing, ..so_far.to };
        has_room.then_some(Manoeuvre { to, via: so_far.to.at, target, ..so_far })
    }

    #[inline]
    fn formation_changes(unit: &Unit, field: &Field, mut visit: impl FnMut(Manoeuvre)) {
        for &formation in unit.troop.formations().iter().filter(|&&other| other != unit.formation) {
            let any_facing =
                unit.formation == Formation::Square || formation == Formation::Deployed;
            let may_fire = unit.troop == Troop::HorseArtillery && formation == Formation::Deployed;
            let to = Posture { formation, ..unit.posture() };
            let facings = match any_facing {
                _ if !field.suits(unit.troop, to) => 0,
                true => u8::MAX,
                false => 0b1000_0011_u8.rotate_left(unit.facing as u32),
            };
            for facing in Facing::each(facings) {
                visit(Manoeuvre {
                    to: Posture { facing, ..to },
                    may_fire,
                    ..Manoeuvre::standing(unit)
                });
            }
        }
    }

    /// Whether a unit's turn to act has come, and has not gone.
    pub fn check_ready(&self, id: UnitId) -> Result<(), Refusal> {
        match self.units.get(usize::from(id.0)) {
            Some(unit) if unit.is_on_table() && unit.side == self.phasing => match unit.control {
                Control::Pursuing if !unit.bound.acted => Ok(()),
                _ if self.in_contact_with(id).is_some() => Err(Refusal::InContact),
                _ if unit.bound.acted => Err(Refusal::HasActed),
                _ => Ok(()),
            },
            _ => Err(Refusal::NotNow),
        }
    }

    pub(super) fn list_actions(&self, id: UnitId, field: &Field, out: &mut Vec<Order>) {
        if self.check_ready(id).is_err() {
            return;
        }
        let unit = &self[id];
        if unit.control != Control::InHand && self.rally_cost(id, field).is_ok() {
            let formations =
                unit.troop.formations().iter().filter(|formation| {
                    !matches!(formation, Formation::Square | Formation::Deployed)
                });
            let postures = formations.flat_map(|&formation| {
                Facing::ALL.map(|facing| Posture { at: unit.at, facing, formation })
            });
            out.extend(postures.map(|to| Order::Rally { unit: id, to }));
        }
        // Nothing is cheaper than acting on the spot, so this saves a search for those who cannot.
        if self.cost(id, unit.at, field).is_ok() {
            let mut affordable = (unit.at, true);
            self.each_manoeuvre(id, field, |Manoeuvre { to, .. }| {
                if affordable.0 != to.at {
                    affordable = (to.at, self.cost(id, to.at, field).is_ok());
                }
                out.extend(affordable.1.then_some(Order::Move { unit: id, to }));
            });
        }
    }

    pub fn can_act(&self, id: UnitId, field: &Field) -> bool {
        match self.check_ready(id) {
            Err(_) => false,
            // A free unit can always turn.
            Ok(()) if self.is_free(id) => self.cost(id, self[id].at, field).is_ok(),
            Ok(()) => {
                let mut actions = Vec::new();
                self.list_actions(id, field, &mut actions);
                !actions.is_empty()
            }
        }
    }
}

impl<Sink: EventSink<Event>> Referee<'_, Sink> {
    pub(super) fn act(&mut self, id: UnitId, way: Manoeuvre, pips: u8) {
        let to = way.to;
        let from = self.battle[id].posture();
        self.battle.spend(id, pips, self.field);
        self.battle[id].bound.cannot_fire |= !way.may_fire;
        self.battle[id].was_moving |= to.at != from.at;
        self.enter(id, Posture { at: way.via, ..to });
        match way.target {
            Some(target) => self.charge(id, target, from.at, way.straight),
            None => {
                self.enter(id, to);
                self.emit(Event::Moved { unit: id, from, to });
                self.movement_phase();
            }
        }
    }

    pub(super) fn enter(&mut self, id: UnitId, to: Posture) {
        self.battle[id].take(to);
        self.overrun(id);
    }

    pub(super) fn try_to_rally(&mut self, unit: UnitId, to: Posture) {
        let pips = self.battle.rally_cost(unit, self.field).unwrap_or(0);
        self.battle.spend(unit, pips, self.field);
        match self.battle.rally_score(unit, self.field) {
            Some(_) => self.roll_for(Roll::Rally { unit, to }),
            None => self.rally_rolled(unit, to, u8::MAX),
        }
    }

    pub(super) fn rally_rolled(&mut self, id: UnitId, to: Posture, die: u8) {
        let needed = self.battle.rally_score(id, self.field);
        let succeeded = needed.is_none_or(|needed| die >= needed);
        self.emit(Event::Rallied { unit: id, needed, succeeded });
        if succeeded {
            let unit = &mut self.battle[id];
            (unit.control, unit.bound.cannot_fire) = (Control::InHand, true);
            unit.take(to);
            if let Some(router) = self.battle.in_contact_with(id) {
                self.flee(router, 1);
            }
        }
        self.movement_phase();
    }
}
