//! Writing TOML that a person can read: headings for the big things, and a line for each small one.

use schemars::{JsonSchema, schema_for};
use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::{Item, Table};

use super::{Problems, Source};

/// A table that would be longer than this on one line has a heading instead.
const LINE: usize = 100;

/// A file, leaving out whatever its schema says is the default.
pub fn to_toml<T: Serialize + JsonSchema>(name: &str, file: &T) -> Result<Source, Problems> {
    let (mut value, schema) = (json!(file), schema_for!(T));
    prune(&mut value, schema.as_value(), schema.as_value());
    value_to_toml(name, value)
}

/// A key whose value is null is left out.
pub fn value_to_toml(name: &str, mut value: Value) -> Result<Source, Problems> {
    prune(&mut value, &Value::Null, &Value::Null);
    let mut document = toml_edit::ser::to_document(&value).map_err(|error| {
        Problems::about(
            name,
            format!("a value in it is blank or too large to write down ({error})"),
        )
    })?;
    lay_out(&mut document, 0);
    Ok(Source::new(name, document.to_string().trim_start()))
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

/// The serializer puts every table on one line. Any that is longer than `room` gets a heading.
fn lay_out(table: &mut Table, room: usize) {
    for (_, item) in table.iter_mut() {
        match item {
            Item::Value(toml_edit::Value::InlineTable(inner))
                if !inner.is_empty() && inner.to_string().len() > room =>
            {
                let mut inner = std::mem::take(inner).into_table();
                lay_out(&mut inner, LINE);
                *item = Item::Table(inner);
            }
            Item::Value(toml_edit::Value::Array(items)) if items.iter().any(holds_a_list) => {
                *item = std::mem::take(item)
                    .into_array_of_tables()
                    .map_or_else(|same| same, Item::ArrayOfTables);
                let tables =
                    item.as_array_of_tables_mut().into_iter().flat_map(|all| all.iter_mut());
                tables.for_each(|inner| lay_out(inner, LINE));
            }
            Item::Value(toml_edit::Value::Array(items)) if is_a_list(items) => {
                items.iter_mut().for_each(|line| line.decor_mut().set_prefix("\n  "));
                items.set_trailing_comma(true);
                items.set_trailing("\n");
            }
            _ => {}
        }
    }
}

fn is_a_list(items: &toml_edit::Array) -> bool {
    items.iter().any(toml_edit::Value::is_inline_table)
}

fn holds_a_list(value: &toml_edit::Value) -> bool {
    let mut inside = value.as_inline_table().into_iter().flat_map(|table| table.iter());
    inside.any(|(_, inner)| inner.as_array().is_some_and(is_a_list))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn big_things_have_headings_and_small_ones_a_line_each() {
        let column = json!({ "name": "Hill", "units": [{ "men": 1 }, { "men": 2 }] });
        let file = json!({ "map": { "a b": 1, "gone": null }, "columns": [column], "title": "T" });
        assert_eq!(
            value_to_toml("a", file).unwrap().text,
            "title = \"T\"\n\n[map]\n\"a b\" = 1\n\n[[columns]]\nname = \"Hill\"\nunits = [\n  { men = 1 },\n  { men = 2 },\n]\n"
        );
    }

    #[test]
    fn what_toml_cannot_hold_is_refused_and_never_written_as_something_else() {
        for value in [json!([1, null]), json!(u64::MAX)] {
            assert!(value_to_toml("a", json!({ "dice": value })).is_err());
        }
    }
}
