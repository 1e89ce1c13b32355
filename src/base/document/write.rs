//! Writing TOML that a person can read: headings for the big things, and a line for each small one.

use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde_json::{Map, Value};

/// A table that would be longer than this on one line has a heading instead.
const LINE: usize = 100;

/// A file, leaving out whatever its schema says is the default.
pub fn to_toml<T: Serialize + JsonSchema>(file: &T) -> String {
    let (mut value, schema) = (serde_json::to_value(file).unwrap_or_default(), schema_for!(T));
    prune(&mut value, schema.as_value(), schema.as_value());
    value_to_toml(&value)
}

pub fn value_to_toml(value: &Value) -> String {
    let mut text = String::new();
    value.as_object().into_iter().for_each(|table| write_table(table, "", &mut text));
    text.trim_start().to_owned()
}

/// What must be laid over `base` to make `value`. Nothing, if they are the same.
pub fn changes(base: &Value, value: &Value) -> Option<Value> {
    match (base, value) {
        _ if base == value => None,
        (Value::Object(base), Value::Object(value)) => {
            let changed = value.iter().filter_map(|(key, new)| {
                Some((
                    key.clone(),
                    base.get(key).map_or(Some(new.clone()), |old| changes(old, new))?,
                ))
            });
            Some(changed.collect())
        }
        _ => Some(value.clone()),
    }
}

fn prune(value: &mut Value, schema: &Value, root: &Value) {
    let schema = super::walk::resolve(schema, root);
    match value {
        Value::Object(table) => table.retain(|key, item| {
            let field = &schema["properties"][key];
            let is_wanted = !item.is_null() && field.get("default") != Some(item);
            prune(item, field, root);
            is_wanted
        }),
        Value::Array(items) => {
            items.iter_mut().for_each(|item| prune(item, &schema["items"], root))
        }
        _ => {}
    }
}

fn write_table(table: &Map<String, Value>, path: &str, text: &mut String) {
    let holds_a_list = |item: &Value| {
        item.as_object().is_some_and(|table| {
            table.values().any(|inner| inner.get(0).is_some_and(Value::is_object))
        })
    };
    let has_heading = |item: &Value| match item {
        Value::Object(inner) => !inner.is_empty() && (path.is_empty() || inline(item).len() > LINE),
        Value::Array(items) => items.iter().any(holds_a_list),
        _ => false,
    };
    for (key, item) in table.iter().filter(|(_, item)| !has_heading(item) && !item.is_null()) {
        let written = match item {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                format!(
                    "[\n{}]",
                    items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
                )
            }
            _ => inline(item),
        };
        *text += &format!("{} = {written}\n", bare(key));
    }
    for (key, item) in table.iter().filter(|(_, item)| has_heading(item)) {
        let path = if path.is_empty() { bare(key) } else { format!("{path}.{}", bare(key)) };
        let (heading, tables) = match item {
            Value::Array(items) => (format!("\n[[{path}]]\n"), &items[..]),
            _ => (format!("\n[{path}]\n"), std::slice::from_ref(item)),
        };
        for table in tables.iter().filter_map(Value::as_object) {
            *text += &heading;
            write_table(table, &path, text);
        }
    }
}

fn inline(value: &Value) -> String {
    toml::Value::try_from(value).map_or_else(|_| "\"\"".into(), |value| value.to_string())
}

fn bare(key: &str) -> String {
    let is_bare = !key.is_empty()
        && key.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if is_bare { key.to_owned() } else { Value::from(key).to_string() }
}
