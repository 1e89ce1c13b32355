//! A change of rules, in words.

use serde_json::Value;

use crate::base::words::list;
use crate::game::RuleChange;

const MOST_TOLD: usize = 6;

pub fn changed(changes: &[RuleChange]) -> String {
    let told = changes.iter().take(MOST_TOLD).map(|RuleChange { path, was, now }| {
        let name =
            path.iter().skip(1).map(|key| key.replace('_', " ")).collect::<Vec<_>>().join(" › ");
        match was {
            Value::Null => format!("{name} was added"),
            _ if now.is_null() => format!("{name} was dropped"),
            _ => format!("{name} went from {} to {}", in_words(was), in_words(now)),
        }
    });
    let more = (changes.len() > MOST_TOLD).then(|| format!("{} more", changes.len() - MOST_TOLD));
    format!("The house rules were changed from this point on: {}.", list(told.chain(more)))
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::String(word) => word.replace('-', " "),
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(in_words).collect::<Vec<_>>().join(", ")
        }
        Value::Object(table) => table
            .iter()
            .map(|(key, value)| format!("{key} {}", in_words(value)))
            .collect::<Vec<_>>()
            .join(", "),
        _ => "none".into(),
    }
}
