//! Characters to check a subclass, species, feat, item or mastery by, when nobody has it.

use crate::{
    scenario::{
        catalog::Catalog,
        class::MAX_CLASS_LEVEL,
        library::Shelf,
        source::{Node, Origin, Outcome},
    },
    text::slug,
};

/// Its class has weapons, armor and slots, which is all that most parts need.
const WIELDER: &str = "paladin";

/// A character of the highest level with the part, for each of the part's options.
pub(in crate::scenario) fn trial_builds(
    catalog: &mut Catalog,
    shelf: Shelf,
    id: &str,
    here: Origin,
) -> Outcome<Vec<Node>> {
    let definition = catalog.find(shelf, id, here)?;
    let required = definition.list("requires").iter().filter_map(|clause| clause.read::<String>().ok());
    let required: Vec<_> =
        required.filter_map(|clause| super::facts::terms(&clause).pop()).map(|term| term.name).collect();
    let named = definition.get("class").map(Node::read::<String>).transpose()?.map(|class| slug(&class));
    let class =
        named.or(required.iter().find(|name| catalog.has(Shelf::Classes, name)).cloned()).unwrap_or(WIELDER.into());
    let options = definition.get("option").map(Node::table).transpose()?;
    let mut names: Vec<_> =
        options.iter().flat_map(|options| options.keys()).map(|option| format!("{id} ({option})")).collect();
    names.push(id.into());
    let build = |name: String| {
        let mut keys = vec![("classes", Node::with_entry(&class, Node::whole(MAX_CLASS_LEVEL.into(), here)))];
        for (other, key) in [
            (Shelf::Subclasses, "subclasses"),
            (Shelf::Species, "species"),
            (Shelf::Feats, "feats"),
            (Shelf::Items, "gear"),
        ] {
            let names = required.iter().filter(|id| catalog.has(other, id)).chain((other == shelf).then_some(&name));
            let names: Vec<_> = names.map(|name| Node::text(name, here)).collect();
            keys.extend((!names.is_empty()).then(|| (key, Node::list_of(names, here))));
        }
        keys.extend((shelf == Shelf::Masteries).then(|| ("masteries", Node::text(format!("javelin ({name})"), here))));
        Node::table_of(keys, here)
    };
    Ok(names.into_iter().map(build).collect())
}
