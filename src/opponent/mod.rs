//! Computer players. They see what a person would, and never the dice to come.

mod battle;
mod campaign;
mod chance;

pub use battle::{
    Brief, BrigadeOrders, Intentions, Motive, Reason, SealedPlan, Stakes, Task, Temperament,
    UnitSet, steps_in_thought, written_order,
};
#[cfg(test)]
pub use campaign::goal;
use campaign::{Council, Effort};
pub use campaign::{Mission, Strategy, command, staff};
use chance::mix;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::dice::Generator;
use crate::base::engine::Engine;
use crate::systems::campaign::{Campaign, ColumnId, Order, Theatre};

/// Who gives a side's orders when a person does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    /// Any legal order: a baseline for measuring
    Random,
    /// Rules of thumb and the exact odds: the colonel
    Script,
    /// Rehearses his plans before choosing one: the general
    Search,
    /// The same, at greater length: the marshal
    DeepSearch,
    /// Monte Carlo tree search with the budget of search: a baseline for measuring
    Mcts,
    /// A script that attacks in column whatever the odds, and that search knows nothing of
    Columns,
    /// On the map, makes for the nearest objective and attacks at any odds
    Rush,
    /// This and those below are the script with one habit on the map, to find out if it pays
    #[value(hide = true)]
    AlwaysAvoid,
    #[value(hide = true)]
    AlwaysRetreat,
    #[value(hide = true)]
    AlwaysFight,
    #[value(hide = true)]
    AlwaysForce,
    #[value(hide = true)]
    NeverForce,
    #[value(hide = true)]
    Driblets,
    #[value(hide = true)]
    Concede,
    #[value(hide = true)]
    BestRoute,
}

/// How good an opponent the player wants.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Colonel,
    #[default]
    General,
    Marshal,
}

impl From<Level> for Player {
    fn from(level: Level) -> Self {
        match level {
            Level::Colonel => Self::Script,
            Level::General => Self::Search,
            Level::Marshal => Self::DeepSearch,
        }
    }
}

impl Brief {
    /// It joins and wakes only the columns that he `commands`. `random` must not be the generator that rolls the dice.
    pub fn campaign_order(
        self,
        (campaign, theatre): (&Campaign, &Theatre),
        commands: &dyn Fn(ColumnId) -> bool,
        strategy: &mut Strategy,
        random: &mut Generator,
    ) -> Option<Order> {
        let (mut legal, temperament) = (campaign.orders(theatre), self.temperament);
        legal.retain(|order| match *order {
            Order::Join(other) | Order::Embark(other) | Order::Wake(other) => commands(other),
            _ => true,
        });
        let effort = match self.player {
            Player::Random => return random.choose(&legal).copied(),
            Player::Rush => return campaign::rush(campaign, theatre, &legal),
            Player::Search | Player::Mcts => Effort::GENERAL,
            Player::DeepSearch => Effort::MARSHAL,
            _ => return command(campaign, theatre, temperament, &legal),
        };
        let seed = random.word();
        Council { campaign, theatre, legal: &legal, temperament, commands, seed }
            .order(strategy, effort)
    }
}
