//! What is counted through a month, for its summing-up.

use std::collections::BTreeMap;

use super::episodes::Episode;
use crate::base::engine::Side;
use crate::prose::names::Names;
use crate::systems::campaign::{Area, Event, Turn};

#[derive(Default)]
pub struct Month {
    /// As it began.
    pub turn: Turn,
    pub towns: BTreeMap<Area, Side>,
    pub army: u32,
    pub fights: usize,
    /// Our men.
    pub to_hunger: u32,
    pub to_the_weather: u32,
}

impl Month {
    pub fn after(turn: Turn, towns: &BTreeMap<Area, Side>, army: u32) -> Self {
        Self { turn: turn + 1, towns: towns.clone(), army, ..Self::default() }
    }

    pub fn note(&mut self, episode: &Episode, names: Names) {
        self.fights += usize::from(episode.fight.is_some());
        for event in episode.campaign_events() {
            match *event {
                Event::CutOff { lost, .. } => self.to_hunger += lost,
                Event::Wasted { side, men, .. } if side == names.side => self.to_the_weather += men,
                _ => {}
            }
        }
    }
}
