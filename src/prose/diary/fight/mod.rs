//! A fight of the campaign, however it was settled. A small one has a paragraph, and a battle a page.

mod cost;
mod onset;
mod outcome;
mod people;
mod picture;

pub use picture::{bill, situation};

use super::episodes::Episode;
use super::writer::Writer;
use crate::base::engine::{ByRole, Role};
use crate::game::{Event, OffTableWorking};
use crate::prose::annals::Fight;
use crate::systems::battle::Field;

/// A fight with such a part of the army in it is a great one, whoever the enemy was.
const MOST_OF_THE_ARMY: u32 = 3;

/// A fight, and the events round it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub fight: &'a Fight,
    pub episode: &'a Episode<'a>,
}

impl<'a> Scene<'a> {
    pub fn working(self) -> Option<&'a OffTableWorking> {
        let mut events = self.episode.events.iter();
        events.find_map(
            |event| if let Event::OffTable(working) = event { Some(&**working) } else { None },
        )
    }

    pub fn field(self) -> Option<&'a Field> {
        let mut events = self.episode.events.iter();
        events.find_map(|event| {
            if let Event::BattleBegan { field, .. } = event { Some(&**field) } else { None }
        })
    }
}

impl Writer<'_> {
    fn is_great(&self, fight: &Fight) -> bool {
        let [own, enemy] = fight.men();
        fight.is_a_battle
            || fight.record.walls.is_some()
            || own.min(enemy) >= self.memory.army / MOST_OF_THE_ARMY
    }

    /// The column that fought in a role.
    fn column_of(&self, fight: &Fight, role: Role) -> String {
        let (names, column) = (self.names, fight.record.clash.columns[role]);
        match names.column(column).strip_prefix("a ").filter(|_| role == fight.own) {
            Some(irregulars) => format!("our {irregulars}"),
            None => names.fighting(column),
        }
    }

    fn general_of(&self, fight: &Fight, role: Role) -> Option<String> {
        fight.record.troops[role].general.map(|general| self.names.general(general))
    }

    /// How it came about.
    pub fn before_the_fight(&mut self, scene: Scene) -> Vec<String> {
        self.meeting(scene);
        self.latecomers(scene);
        self.history(scene.fight);
        if let Some(working) = scene.working().filter(|_| self.is_great(scene.fight)) {
            self.advantages(scene.fight, working);
        }
        self.paragraphs()
    }

    /// How it went, and what came of it.
    pub fn after_the_fight(&mut self, scene: Scene) -> Vec<String> {
        let sides = ByRole::new(|role| {
            if role == scene.fight.own { "our men" } else { "the enemy" }.to_owned()
        });
        self.result(scene, &sides);
        self.meaning(scene.fight);
        self.aftermath(scene);
        if self.is_great(scene.fight) {
            self.change_the_subject();
        }
        self.leaders(scene);
        self.generals(scene);
        self.regiments(scene);
        self.paragraphs()
    }

    /// In a sentence or two, for the story so far.
    pub fn fight_in_brief(&mut self, scene: Scene) -> String {
        self.quote(&format!("{}.", scene.fight.title));
        self.result(scene, &ByRole::new(|role| self.column_of(scene.fight, role)));
        self.generals(scene);
        self.paragraphs().join(" ")
    }
}
