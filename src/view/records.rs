//! The service of each regiment and general, and the armies' strength over time.

use serde::Serialize;

use super::luck::Luck;
use crate::base::colour::Colour;
use crate::base::engine::Side;
use crate::game::Chronicle;
use crate::model::army::{GeneralId, Quality, RegimentId};
use crate::prose::annals::{Fight, fights, musters};
use crate::prose::names::{Known, Names};
use crate::prose::service::{Ledger, parts, regiments_of};
use crate::systems::campaign::{GeneralsFate, Turn};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Records {
    pub regiments: Vec<Service>,
    pub generals: Vec<GeneralsService>,
    /// Those of the other side who have been met in action.
    pub enemies: Vec<GeneralsService>,
    /// The side's own army, and the enemy's unless it is hidden.
    pub strengths: Vec<Series>,
    /// The date of each turn so far.
    pub dates: Vec<String>,
    /// Each fight in order, with its turn.
    pub fights: Vec<(Turn, String)>,
    pub luck: Luck,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Service {
    /// The number of its own page.
    pub page: usize,
    pub name: String,
    pub brigade: Option<String>,
    pub division: Option<String>,
    pub quality: Quality,
    /// The titles of the fights in which it won them.
    pub honours: Vec<String>,
    #[serde(flatten)]
    pub ranks: Ledger,
    pub actions: Vec<RegimentsAction>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RegimentsAction {
    /// Of the fight, from 1.
    pub number: u32,
    pub title: String,
    pub date: String,
    pub result: &'static str,
    pub had: u32,
    pub lost: u32,
    pub led: bool,
    /// As it stands on the colours.
    pub honour: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GeneralsService {
    /// The number of his own page.
    pub page: usize,
    pub name: String,
    pub rating: u8,
    pub fate: GeneralsFate,
    pub actions: Vec<GeneralsAction>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GeneralsAction {
    pub number: u32,
    pub title: String,
    pub date: String,
    /// For his own side.
    pub result: &'static str,
    pub commanded: bool,
    pub fate: GeneralsFate,
}

impl Service {
    pub fn of(id: RegimentId, fights: &[Fight], names: Names) -> Self {
        let actions = parts(id, fights, names).into_iter().map(|it| RegimentsAction {
            number: it.fight.number,
            title: it.fight.title.clone(),
            date: names.date(it.fight.turn),
            result: it.fight.result_for(it.fight.own),
            had: it.had,
            lost: it.lost,
            led: it.led,
            honour: it.fight.honoured.contains(&id).then(|| it.fight.name.clone()),
        });
        let actions: Vec<_> = actions.collect();
        let unit = names.campaign.unit_today(id, names.theatre);
        Self {
            page: names.regiment_number(id),
            name: unit.name,
            brigade: unit.brigade,
            division: unit.division,
            quality: unit.quality,
            honours: actions
                .iter()
                .filter(|it| it.honour.is_some())
                .map(|it| it.title.clone())
                .collect(),
            ranks: Ledger::of(id, names),
            actions,
        }
    }
}

impl GeneralsService {
    pub fn of(id: GeneralId, fights: &[Fight], names: Names) -> Self {
        let Names { campaign, theatre, .. } = names;
        let actions = fights.iter().filter_map(|fight| {
            let role = fight.role_of(id)?;
            Some(GeneralsAction {
                number: fight.number,
                title: fight.title.clone(),
                date: names.date(fight.turn),
                result: fight.result_for(role),
                commanded: fight.record.troops[role].general == Some(id),
                fate: fight.hit.get(&id).copied().unwrap_or(GeneralsFate::Serving),
            })
        });
        Self {
            page: names.general_number(id),
            name: campaign.general(id, theatre).name.clone(),
            rating: campaign.rating(id, theatre),
            fate: campaign.fate_of(id),
            actions: actions.collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// At the start of each turn, and then now.
    pub men: Vec<u32>,
}

impl Records {
    pub fn of(chronicle: &Chronicle) -> Self {
        let mut records = Self {
            regiments: Vec::new(),
            generals: Vec::new(),
            enemies: Vec::new(),
            strengths: Vec::new(),
            dates: Vec::new(),
            fights: Vec::new(),
            luck: Luck::of(chronicle),
        };
        if let Some(known) = Known::to(chronicle.side, &chronicle.game) {
            records.read(chronicle, known.names());
        }
        records
    }

    fn read(&mut self, chronicle: &Chronicle, names: Names) {
        let Names { campaign, theatre, side } = names;
        let fights = fights(&chronicle.history, names);
        self.fights = fights.iter().map(|fight| (fight.turn, fight.title.clone())).collect();
        self.dates = (1..=campaign.turn()).map(|turn| names.date(turn)).collect();
        self.regiments = regiments_of(names).map(|id| Service::of(id, &fights, names)).collect();
        let service = |id| GeneralsService::of(id, &fights, names);
        self.generals =
            campaign.generals_who_have_served(side, theatre).into_iter().map(service).collect();
        self.enemies = campaign.generals_of(!side, theatre).into_iter().map(service).collect();
        self.enemies.retain(|general| !general.actions.is_empty());

        let series = |army: Side| {
            let musters = musters(&chronicle.history, army, names);
            let (party, now) = (
                &theatre.scenario.sides[army],
                campaign.whole_army(army).map(|(id, _)| campaign.men(id)).sum(),
            );
            Series {
                name: party.name.clone(),
                colour: party.colour.on_paper(),
                men: [musters, vec![now]].concat(),
            }
        };
        self.strengths = theatre
            .scenario
            .marching_sides()
            .filter(|&army| army == side || !names.is_fogged())
            .map(series)
            .collect();
    }
}
