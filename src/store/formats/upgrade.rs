//! What takes one format's JSON to the next. It knows nothing of the engine's types, which move on.

use serde_json::Value;

use crate::store::Fault;

pub(super) struct Upgrade {
    /// The value that each new rule has in an old game, written as in a house-rules file. A new
    /// system is off, and a correction is on. The key `"*"` stands for every entry of a table.
    pub new_rules: &'static str,
    pub rewrite: fn(StoredAs, &mut Value),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StoredAs {
    Scenario,
    Rules,
    /// An object with the entry's `decision` and `position`, and in format 1 its `field`.
    Entry,
    Draft,
}

impl Upgrade {
    pub fn apply(&self, stored_as: StoredAs, json: &mut Value) -> Result<(), Fault> {
        (self.rewrite)(stored_as, json);
        let new_rules: Value =
            toml::from_str(self.new_rules).map_err(|error| Fault::Damaged(error.to_string()))?;
        match stored_as {
            StoredAs::Rules => fill_in(json, &new_rules),
            // A field carries the battle's rules with it.
            StoredAs::Entry => {
                let give = |field: Option<&mut Value>| {
                    field
                        .into_iter()
                        .for_each(|field| fill_in(&mut field["rules"], &new_rules["battle"]))
                };
                give(json.pointer_mut("/position/play/fight/screen/field"));
                events(json).for_each(|event| give(event.pointer_mut("/battle-began/field")));
            }
            StoredAs::Scenario | StoredAs::Draft => {}
        }
        Ok(())
    }
}

pub(super) fn events(entry: &mut Value) -> impl Iterator<Item = &mut Value> {
    entry.pointer_mut("/decision/events").and_then(Value::as_array_mut).into_iter().flatten()
}

/// Adds what is missing, and changes nothing that is there.
fn fill_in(rules: &mut Value, new: &Value) {
    let (Some(rules), Some(new)) = (rules.as_object_mut(), new.as_object()) else { return };
    for (key, value) in new {
        match key.as_str() {
            "*" => rules.values_mut().for_each(|each| fill_in(each, value)),
            _ => fill_in(rules.entry(key).or_insert_with(|| value.clone()), value),
        }
    }
}
