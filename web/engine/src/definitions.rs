//! Takes the definitions out of a file, to be copied into another.

use bloodied::{
    scenario::library::Shelf,
    text::{Word, slug},
};
use toml_edit::{Item, KeyMut, Table};

use crate::document::parse;

/// Each definition gets a header, since a bare key would join whatever table it came to follow.
pub fn only(text: &str) -> Result<String, String> {
    let mut document = parse(text)?;
    document.retain(|key, _| Shelf::words().filter_map(Shelf::from_word).any(|shelf| shelf.key() == slug(key)));
    for (kind, item) in document.iter_mut() {
        let shelf = with_a_header(kind, item)?;
        shelf.set_implicit(true);
        for (id, definition) in shelf.iter_mut() {
            with_a_header(id, definition)?.set_implicit(false);
        }
    }
    Ok(document.to_string())
}

fn with_a_header<'a>(mut key: KeyMut, item: &'a mut Item) -> Result<&'a mut Table, String> {
    let mut table = std::mem::take(item).into_table().map_err(|_| format!("`{}` must be a table", key.get()))?;
    table.set_dotted(false);
    key.fmt();
    Ok(item.or_insert(Item::Table(table)).as_table_mut().expect("it was just put back"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::document::outline;

    #[test]
    fn only_definitions_are_kept_and_none_joins_the_table_before() {
        let file = "name = 'Book'\ncreature.a.hp = 1\ncreature.b = { hp = 2 }\n[rules]\n# Ours\n[spell.c]\nlevel = 1\n";
        let text = format!("[side.foes]\n{}", only(file).unwrap());
        let creatures = json!({ "a": { "hp": 1 }, "b": { "hp": 2 } });
        let wanted = json!({ "side": { "foes": {} }, "creature": creatures, "spell": { "c": { "level": 1 } } });
        assert_eq!(outline(&text).unwrap(), wanted);
        assert!(text.contains("# Ours\n[spell.c]"), "{text}");
    }
}
