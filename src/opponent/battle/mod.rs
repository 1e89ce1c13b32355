//! The computer as a commander in "Form Square!".
//!
//! The `script` weighs each unit's actions by a `doctrine`. The `search` has scripts draft whole
//! bounds, and keeps the plan that comes out best in `rehearsal`. Neither has any source of chance
//! but the position itself, so the same table always gets the same orders.

mod action;
mod answers;
mod appreciation;
mod arrangement;
mod deployment;
mod doctrine;
mod fingerprint;
mod fortune;
mod mcts;
mod odds_cache;
mod plan;
mod race;
mod random;
mod rehearsal;
mod script;
mod sealed;
mod search;
mod second_thoughts;
mod standing;
#[cfg(test)]
mod tests;
mod worth;

pub use action::UnitSet;
use doctrine::Doctrine;
pub use doctrine::Temperament;
use odds_cache::OddsCache;
use plan::Draft;
pub use plan::Intentions;
use race::Effort;
pub use rehearsal::steps_in_thought;
pub use sealed::{BrigadeOrders, SealedPlan, Task};
pub use worth::{Motive, Reason};

use super::Player;
use crate::base::dice::Generator;
use crate::base::engine::{Engine, Need, Side};
use crate::model::army::{Engagement, Meeting};
use crate::systems::battle::{Battle, BrigadeId, Field, Order, Step};

/// What a computer commander is told before he decides.
#[derive(Clone, Copy, Debug)]
pub struct Brief {
    pub player: Player,
    pub temperament: Temperament,
    /// The units that he may move.
    pub units: UnitSet,
    pub stakes: Stakes,
}

/// What a campaign adds to the winning or losing of a battle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stakes {
    /// The side that keeps the field if nothing is decided.
    pub defender: Option<Side>,
    /// Whether a beaten army has somewhere to go, and men worth saving.
    pub may_withdraw: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub order: Order,
    pub reason: Option<Reason>,
}

/// What every part of a commander's thinking has to hand.
#[derive(Clone, Copy)]
struct Staff<'a> {
    field: &'a Field,
    odds_cache: &'a OddsCache,
    stakes: Stakes,
}

impl Stakes {
    pub fn of(engagement: &Engagement, side: Side) -> Self {
        let defender = engagement.forces.defender.side;
        Self {
            defender: (engagement.meeting == Meeting::Attack).then_some(defender),
            may_withdraw: !(engagement.cornered && side == defender),
        }
    }
}

impl From<Order> for Decision {
    fn from(order: Order) -> Self {
        Self { order, reason: None }
    }
}

/// The order that the computer would write to a brigade now, if it needs a new one.
pub fn written_order(
    brigade: BrigadeId,
    battle: &Battle,
    field: &Field,
    stakes: Stakes,
) -> Option<Order> {
    OddsCache::with(field, |odds_cache| {
        answers::new_order(brigade, battle, Staff { field, odds_cache, stakes })
    })
}

impl Brief {
    /// A steady commander of a whole army, with nothing at stake but the battle.
    pub fn of(player: Player) -> Self {
        Self {
            player,
            temperament: Temperament::Steady,
            units: UnitSet::ALL,
            stakes: Stakes::default(),
        }
    }

    /// The next order, if one is due. Only the random player draws on `random`.
    pub fn decide(
        self,
        battle: &Battle,
        field: &Field,
        intentions: &mut Intentions,
        random: &mut Generator,
    ) -> Option<Decision> {
        let Need::Order(_) = battle.need(field) else { return None };
        let doctrine = match self.player {
            Player::Random => return random::order(battle, field, random).map(Decision::from),
            Player::Columns => Doctrine::COLUMNS,
            Player::Search | Player::DeepSearch => Doctrine::GENERAL.tempered(self.temperament),
            _ => Doctrine::STEADY.tempered(self.temperament),
        };
        Some(OddsCache::with(field, |odds_cache| {
            let staff = Staff { field, odds_cache, stakes: self.stakes };
            if let Some(intended) = intentions.next(battle) {
                return intended;
            }
            match (battle.step(), self.effort()) {
                (Step::Move, _) => self.withdrawal(battle, staff).unwrap_or_else(|| {
                    *intentions = self.plan(battle, &doctrine, staff).into();
                    intentions.next(battle).unwrap_or(Order::Proceed.into())
                }),
                (_, Some(effort)) => {
                    second_thoughts::answer(battle, &doctrine, effort, staff, intentions)
                }
                (_, None) => answers::answer(battle, &doctrine, staff),
            }
        }))
    }

    fn effort(self) -> Option<Effort> {
        match self.player {
            Player::Search => Some(Effort::GENERAL),
            Player::DeepSearch => Some(Effort::MARSHAL),
            _ => None,
        }
    }

    fn plan<'a>(self, battle: &Battle, doctrine: &'a Doctrine, staff: Staff<'a>) -> Draft<'a> {
        let blank = Draft::new(battle, self.units, doctrine, staff);
        match (self.player, self.effort()) {
            (Player::Mcts, _) => mcts::plan(blank, Effort::GENERAL),
            (_, Some(effort)) => search::plan(blank, effort),
            _ => blank.finished(),
        }
    }

    fn withdrawal(self, battle: &Battle, staff: Staff) -> Option<Decision> {
        let is_free_to = self.stakes.may_withdraw && self.units == UnitSet::ALL;
        let is_beaten = || rehearsal::is_hopeless(battle, self.temperament, staff);
        (is_free_to && battle.check(Order::Concede, staff.field).is_ok() && is_beaten())
            .then_some(Decision { order: Order::Concede, reason: Some(Motive::Beaten.into()) })
    }
}
