//! The fights whose losses the umpire can correct.

use serde::Serialize;

use crate::base::engine::Side;
use crate::base::words::date;
use crate::game::{Entry, Game, past_fights};
use crate::prose::names::{Known, Names};
use crate::systems::campaign::PastFight;

/// A fight whose losses can be corrected.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightOnRecord {
    pub number: usize,
    pub title: String,
    pub regiments: Vec<LossOnRecord>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LossOnRecord {
    pub id: usize,
    pub name: String,
    pub side: Side,
    pub had: u32,
    pub lost: u32,
}

/// `history` is the whole of it.
pub fn fights_on_record(game: &Game, side: Side, history: &[Entry]) -> Vec<FightOnRecord> {
    let Some(known) = Known::to(side, game) else { return Vec::new() };
    let names = known.names();
    let Names { campaign, theatre, .. } = names;
    let record = |PastFight { number, turn, at, casualties, .. }| {
        let mut regiments: Vec<_> = (casualties.iter())
            .map(|entry| LossOnRecord {
                id: names.regiment_number(entry.regiment),
                name: campaign.unit(entry.regiment, theatre).name.clone(),
                side: campaign[entry.regiment].side,
                had: entry.had,
                lost: entry.lost,
            })
            .collect();
        regiments.sort_by_key(|regiment| regiment.side);
        FightOnRecord {
            number,
            title: format!("{}, {}", date(theatre.scenario.date(turn)), names.at(at)),
            regiments,
        }
    };
    past_fights(history).into_iter().map(record).collect()
}
