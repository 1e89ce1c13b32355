//! Changing the rules in the middle of a game.

use serde_json::Value;

use super::event::RuleChange;
use super::fight::FightInHand;
use super::{Entry, Event, Game, Refused};
use crate::model::rules::Rules;
use crate::systems::battle::Field;

impl Game {
    /// Changes the rules from now on, and returns the event that says so, if anything changed.
    /// They must have every profile and table that the game's own have.
    pub fn adopt(&mut self, rules: Rules) -> Option<Event> {
        (rules != *self.setting.rules).then(|| {
            let [was, now] = [&*self.setting.rules, &rules].map(|rules| serde_json::json!(rules));
            if let Some(FightInHand::Screen(fight)) = &mut self.position.play.fight {
                fight.field = Field::new(fight.field.scenario.clone(), &rules);
            }
            self.setting = self.setting.under(rules);
            Event::RulesChanged(differences(&[], &was, &now))
        })
    }

    /// The same as a decision of its own, for any rules.
    pub fn change_rules(&mut self, rules: Rules) -> Result<Entry, Refused> {
        if let Some(missed) =
            self.on_map().and_then(|(_, theatre)| theatre.scenario.needs_from(&rules))
        {
            return Err(Refused::new(format!(
                "This campaign uses \"{missed}\", so that must stay in its rules."
            )));
        }
        let mut events =
            vec![self.adopt(rules).ok_or_else(|| Refused::new("Those are the rules already."))?];
        self.play_on(&mut events);
        Ok(Entry { command: String::new(), events, side: None })
    }
}

fn differences(path: &[String], was: &Value, now: &Value) -> Vec<RuleChange> {
    match (was, now) {
        _ if was == now => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)));
            keys.flat_map(|key| {
                differences(&[path, std::slice::from_ref(key)].concat(), &was[key], &now[key])
            })
            .collect()
        }
        _ => vec![RuleChange { path: path.to_vec(), was: was.clone(), now: now.clone() }],
    }
}
