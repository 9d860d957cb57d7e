//! Reads and changes a scenario's text for the forms, and leaves the rest of it as its author wrote it.

use bloodied::text::slug;
use serde::Deserialize;
use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use crate::comments;

/// The one table whose keys are taken letter for letter.
const LEGEND: &str = "legend";

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum Edit {
    /// Gives a key a value, making the tables above it.
    Set { path: Vec<Step>, value: Json },
    /// Takes out a key or an entry of a list, if it is there.
    Remove { path: Vec<Step> },
    /// Gives a key another name, in the same place.
    Rename { path: Vec<Step>, to: String },
    /// Adds a table to the end of a list.
    Push { path: Vec<Step>, value: Json },
    /// Exchanges an entry of a list with the next.
    Swap { path: Vec<Step>, index: usize },
}

pub fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| error.message().into())
}

pub fn outline(text: &str) -> Result<Json, String> {
    Ok(to_json(parse(text)?.as_item(), false))
}

fn to_json(item: &Item, is_legend: bool) -> Json {
    if let Some(table) = item.as_table_like() {
        let key = |key: &str| if is_legend { key.into() } else { slug(key) };
        let mut json = Json::Object(Default::default());
        table.iter().for_each(|(name, item)| merge(&mut json[key(name)], to_json(item, slug(name) == LEGEND)));
        return json;
    }
    match item {
        Item::Value(Value::String(text)) => text.value().as_str().into(),
        Item::Value(Value::Integer(number)) => (*number.value()).into(),
        Item::Value(Value::Float(number)) => (*number.value()).into(),
        Item::Value(Value::Boolean(flag)) => (*flag.value()).into(),
        Item::Value(Value::Datetime(date)) => date.value().to_string().into(),
        list => (0..).map_while(|index: usize| list.get(index)).map(|item| to_json(item, false)).collect(),
    }
}

/// `[side.a]` and `[Side.b]` are two tables to TOML, and one to a scenario.
fn merge(into: &mut Json, more: Json) {
    match more {
        Json::Object(entries) if into.is_object() => {
            entries.into_iter().for_each(|(key, json)| merge(&mut into[key], json))
        }
        other => *into = other,
    }
}

fn to_value(json: &Json) -> Result<Value, String> {
    Ok(match json {
        Json::Null => return Err("a value is missing".into()),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_value).collect::<Result<Array, _>>()?.into(),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, json)| Ok((key, to_value(json)?)));
            entries.collect::<Result<InlineTable, String>>()?.into()
        }
    })
}

pub fn edit(text: &str, edit: Edit) -> Result<String, String> {
    let text = text.replace("\r\n", "\n");
    let mut document = parse(&text)?;
    let (Edit::Set { path, .. }
    | Edit::Remove { path }
    | Edit::Rename { path, .. }
    | Edit::Push { path, .. }
    | Edit::Swap { path, .. }) = &edit;
    descend(document.as_item_mut(), path, 0, &edit)?;
    Ok(comments::restore(&text, document.to_string()))
}

/// The table's key for step `depth` of `path`, however it is spelt there, with how many steps it can be followed.
/// Of several spellings, it is the one that leads furthest.
fn spelling(table: &dyn TableLike, path: &[Step], depth: usize) -> Option<(usize, String)> {
    let Step::Key(name) = path.get(depth)? else { return None };
    let is_legend = matches!(path[..depth].last(), Some(Step::Key(key)) if key == LEGEND);
    let is_same = |key: &str| if is_legend { key == name } else { slug(key) == slug(name) };
    let further = |item: &Item| Some(spelling(item.as_table_like()?, path, depth + 1)?.0);
    table.iter().filter(|(key, _)| is_same(key)).map(|(key, item)| (1 + further(item).unwrap_or(0), key.into())).max()
}

/// `item` is what the first `depth` steps of `path` lead to.
fn descend(item: &mut Item, path: &[Step], depth: usize, edit: &Edit) -> Result<(), String> {
    let is_last = depth + 1 == path.len();
    let name = match path.get(depth) {
        None => return change(item, edit),
        Some(&Step::Index(index)) => {
            item.get(index).ok_or("the list has no such entry")?;
            match (edit, &mut *item) {
                (Edit::Remove { .. }, Item::ArrayOfTables(tables)) if is_last => drop(tables.remove(index)),
                (Edit::Remove { .. }, Item::Value(Value::Array(values))) if is_last => drop(values.remove(index)),
                _ => descend(&mut item[index], path, depth + 1, edit)?,
            }
            tidy(item);
            return Ok(());
        }
        Some(Step::Key(name)) => name,
    };
    let has_a_header = item.as_table().is_some_and(|table| !table.is_dotted());
    let table = item.as_table_like_mut().ok_or_else(|| format!("`{name}` belongs in a table, and there is none"))?;
    match (edit, spelling(table, path, depth).map(|(_, key)| key)) {
        (Edit::Remove { .. }, None) => {}
        (Edit::Remove { .. }, Some(key)) if is_last => drop(table.remove(&key)),
        (Edit::Rename { to, .. }, Some(key)) if is_last => rename(table, &key, to),
        (_, Some(key)) => descend(table.get_mut(&key).expect("it was just found"), path, depth + 1, edit)?,
        (Edit::Set { value, .. }, None) if is_last => drop(table.insert(name, to_value(value)?.into())),
        (_, None) => {
            let is_list = is_last && matches!(edit, Edit::Push { .. });
            let mut child = match (is_list, has_a_header && (is_list || deserves_a_header(&path[..=depth]))) {
                (true, true) => Item::ArrayOfTables(ArrayOfTables::new()),
                (true, false) => Array::new().into(),
                (false, true) => Item::Table(Table::new()),
                (false, false) => InlineTable::new().into(),
            };
            child.as_table_mut().into_iter().for_each(|table| table.set_implicit(true));
            descend(&mut child, path, depth + 1, edit)?;
            table.insert(name, child);
        }
    }
    tidy(item);
    Ok(())
}

/// As in `[rules]`, `[side.foes]` and `[stage.field.legend]`.
fn deserves_a_header(path: &[Step]) -> bool {
    path.len() <= 2 || matches!(path.last(), Some(Step::Key(key)) if key == "field" || key == LEGEND)
}

fn change(item: &mut Item, edit: &Edit) -> Result<(), String> {
    match (edit, &mut *item) {
        (Edit::Set { value, .. }, Item::Value(old)) => {
            let decor = old.decor().clone();
            *old = to_value(value)?;
            *old.decor_mut() = decor;
        }
        (Edit::Set { value, .. }, Item::Table(old)) if value.is_object() => {
            old.clear();
            old.extend(to_table(value)?);
        }
        (Edit::Push { value, .. }, Item::Value(Value::Array(values))) => values.push(to_value(value)?),
        (Edit::Push { value, .. }, Item::ArrayOfTables(tables)) => tables.push(to_table(value)?),
        (&Edit::Swap { index, .. }, Item::Value(Value::Array(values))) if index + 1 < values.len() => {
            let first = values.remove(index);
            values.insert_formatted(index + 1, first);
        }
        (&Edit::Swap { index, .. }, Item::ArrayOfTables(tables)) if index + 1 < tables.len() => {
            let mut all: Vec<_> = tables.iter().cloned().collect();
            let start = all[0].position();
            all.swap(index, index + 1);
            // A table with no position is written after the one before it.
            all.iter_mut().for_each(forget_positions);
            all[0].set_position(start);
            *tables = all.into_iter().collect();
        }
        _ => return Err("the text has something else there, so change it in the text".into()),
    }
    tidy(item);
    Ok(())
}

fn to_table(json: &Json) -> Result<Table, String> {
    Item::from(to_value(json)?).into_table().map_err(|_| "that is not a table".into())
}

fn forget_positions(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(forget_positions),
            _ => {}
        }
    }
}

fn rename(table: &mut dyn TableLike, from: &str, to: &str) {
    let keys: Vec<Key> = table.iter().filter_map(|(key, _)| table.key(key).cloned()).collect();
    for key in keys {
        let item = table.remove(key.get()).expect("it was just listed");
        let key = if key.get() == from { Key::new(to).with_leaf_decor(key.leaf_decor().clone()) } else { key };
        table.entry_format(&key).or_insert(item);
    }
}

/// Evens out the spaces in braces or brackets that are on one line.
fn tidy(item: &mut Item) {
    let Item::Value(value) = item else { return };
    if value.clone().decorated("", "").to_string().contains('\n') {
        return;
    }
    match value {
        Value::InlineTable(table) => table.fmt(),
        Value::Array(values) => values.fmt(),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn edited(text: &str, change: Json) -> String {
        edit(text, serde_json::from_value(change).unwrap()).unwrap()
    }

    #[test]
    fn a_value_changes_under_any_spelling_and_keeps_its_comments() {
        let text = "# Ours\n[Side.Foes]\nmembers = { \"Dire Wolf\" = 2 } # a pack\nFirst-Aid = 'wise' # why\n";
        let text = edited(text, json!({ "op": "set", "path": ["side", "foes", "members", "dire-wolf"], "value": 3 }));
        let text = edited(&text, json!({ "op": "set", "path": ["side", "foes", "members", "ogre"], "value": 1 }));
        let text = edited(&text, json!({ "op": "set", "path": ["side", "foes", "first_aid"], "value": "never" }));
        let wanted =
            "# Ours\n[Side.Foes]\nmembers = { \"Dire Wolf\" = 3, ogre = 1 } # a pack\nFirst-Aid = \"never\" # why\n";
        assert_eq!(text, wanted);
    }

    #[test]
    fn tables_that_differ_only_in_case_are_one() {
        let set = json!({ "op": "set", "path": ["side", "b", "skill"], "value": 0 });
        let text = edited("[side.a]\nskill = 1\n[Side.B]\nskill = 1\n", set);
        assert_eq!(text, "[side.a]\nskill = 1\n[Side.B]\nskill = 0\n");
        assert_eq!(outline(&text).unwrap(), json!({ "side": { "a": { "skill": 1 }, "b": { "skill": 0 } } }));
    }

    #[test]
    fn new_keys_make_their_tables() {
        let text =
            edited("name = 'A'\n", json!({ "op": "set", "path": ["creature", "a", "abilities", "str"], "value": 8 }));
        let text = edited(&text, json!({ "op": "push", "path": ["stage"], "value": { "rest": "short" } }));
        assert_eq!(text, "name = 'A'\n\n[creature.a]\nabilities = { str = 8 }\n\n[[stage]]\nrest = \"short\"\n");
    }

    #[test]
    fn comments_outlive_what_is_removed_and_never_land_in_a_map() {
        let stage = |row| format!("[[stage]]\nfield.map = '''\n#1#\n{row}\n'''");
        let text = format!("{} # first\n{}\n", stage("#2#"), stage("#2."));
        let text = edited(&text, json!({ "op": "remove", "path": ["stage", 0] }));
        assert!(text.contains("# first\n"), "{text}");
        assert_eq!(outline(&text).unwrap(), json!({ "stage": [{ "field": { "map": "#1#\n#2.\n" } }] }));
    }

    #[test]
    fn stages_change_places_with_their_own_tables() {
        let text = "[[stage]]\nname = 'a'\n[stage.field]\nlight = 'dim'\n[[stage]]\nname = 'b'\n[rules]\n";
        let text = edited(text, json!({ "op": "swap", "path": ["stage"], "index": 0 }));
        assert_eq!(text, "[[stage]]\nname = 'b'\n[[stage]]\nname = 'a'\n[stage.field]\nlight = 'dim'\n[rules]\n");
    }

    #[test]
    fn a_renamed_key_keeps_its_place() {
        let rename = json!({ "op": "rename", "path": ["members", "a-1"], "to": "a-2" });
        assert_eq!(edited("members = { a-1 = 1, b = 2 }\n", rename.clone()), "members = { a-2 = 1, b = 2 }\n");
        assert_eq!(edited("[members]\n# x\na-1 = 1 # y\nb = 2\n", rename), "[members]\n# x\na-2 = 1 # y\nb = 2\n");
    }

    #[test]
    fn the_legend_tells_capitals_from_small_letters() {
        let set = json!({ "op": "set", "path": ["field", "legend", "P"], "value": { "height": -20 } });
        let legend = &outline(&edited("field.legend.p = { water = true }\n", set)).unwrap()["field"]["legend"];
        assert_eq!(*legend, json!({ "p": { "water": true }, "P": { "height": -20 } }));
    }
}
