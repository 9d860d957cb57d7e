//! How a build names a part: `2 potion-of-healing (greater)`, `Longsword +1`, `Oath of Devotion`, `wood elf`.

use crate::{
    scenario::{
        catalog::Catalog,
        library::{MAX_COUNT, Shelf},
        source::{Node, Origin, Outcome},
    },
    text::{plain, quoted, slug, unknown},
};

const MAX_PLUS: i32 = 100;
const MAX_LENGTH: usize = 200;
/// The words of a subclass's full name that its id leaves out.
const TITLES: [&str; 13] = [
    "path",
    "college",
    "circle",
    "oath",
    "warrior",
    "way",
    "school",
    "domain",
    "patron",
    "sorcery",
    "bloodline",
    "of",
    "the",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Reference {
    pub id: String,
    /// How many, if that is given.
    pub count: Option<i32>,
    pub plus: Option<i32>,
    /// What is in brackets.
    pub choices: Vec<String>,
    pub origin: Origin,
}

impl Reference {
    pub fn to(id: &str, origin: Origin) -> Self {
        Self { id: id.into(), count: None, plus: None, choices: Vec::new(), origin }
    }

    pub fn read(catalog: &mut Catalog, shelf: Shelf, written: &Node) -> Outcome<Self> {
        let text: String = written.read()?;
        written.origin.require(text.len() <= MAX_LENGTH, &format!("the limit is {MAX_LENGTH} characters here"))?;
        let mut reference = match catalog.has(shelf, &text) {
            true => return Ok(Self::to(&slug(&text), written.origin)),
            false => Self::parse(&text, written.origin)?,
        };
        if !catalog.has(shelf, &reference.id) {
            let unknown = || written.origin.problem(unknown(shelf.key(), &reference.id, catalog.ids(shelf)));
            let (id, choice) = by_another_name(&mut catalog.clone(), shelf, &reference.id).ok_or_else(unknown)?;
            reference.id = id;
            reference.choices.splice(..0, choice);
        }
        Ok(reference)
    }

    pub fn parse(text: &str, origin: Origin) -> Outcome<Self> {
        let text = plain(text);
        let (name, choices, after) = match text.split_once('(') {
            Some((name, rest)) => {
                let unclosed = || origin.problem(format!("{} has no closing bracket", quoted(&text)));
                let (choices, after) = rest.rsplit_once(')').ok_or_else(unclosed)?;
                (name, choices, after)
            }
            None => (text.as_str(), "", ""),
        };
        let choices = choices.split(',').filter(|choice| !choice.trim().is_empty()).map(slug).collect();
        let (mut reference, mut words) = (Self { choices, ..Self::to("", origin) }, Vec::new());
        let within = |number: &str, most: i32| {
            let fits = number.parse().ok().filter(|number| (1..=most).contains(number));
            fits.ok_or_else(|| origin.problem(format!("{} is not a number from 1 to {most}", quoted(number))))
        };
        let spaced = format!("{name} {after}").replace(',', " ").replace("+ ", "+").replace('+', " +");
        for word in spaced.split_whitespace() {
            let count = word.trim_matches(['x', '×']);
            match word.strip_prefix('+') {
                Some(plus) => reference.plus = Some(within(plus, MAX_PLUS)?),
                None if !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()) => {
                    reference.count = Some(within(count, MAX_COUNT)?)
                }
                None => words.push(word),
            }
        }
        reference.id = slug(&words.join(" "));
        Ok(reference)
    }

    /// As a file would write it.
    pub fn written(&self) -> String {
        let count = self.count.map(|count| format!("{count} "));
        let choices = (!self.choices.is_empty()).then(|| format!(" ({})", self.choices.join(", ")));
        let plus = self.plus.map(|plus| format!(" +{plus}"));
        [count, Some(self.id.clone()), plus, choices].into_iter().flatten().collect()
    }
}

/// The id, and perhaps a choice, that a full name or a plural stands for.
fn by_another_name(catalog: &mut Catalog, shelf: Shelf, name: &str) -> Option<(String, Option<String>)> {
    let name = name.replace("armour", "armor");
    let mut words: Vec<_> = name.split('-').collect();
    words.retain(|word| shelf != Shelf::Subclasses || !TITLES.contains(word));
    let singular = |index: usize| {
        let mut words = words.clone();
        words[index] = words[index].strip_suffix('s')?;
        Some(words)
    };
    let forms: Vec<_> = [words.clone()].into_iter().chain((0..words.len()).filter_map(singular)).collect();
    let bare = |words: &[&str]| words.join("-").trim_end_matches("-armor").trim_end_matches("-mail").to_owned();
    let whole = forms.iter().flat_map(|words| [words.join("-"), bare(words)]).find(|id| catalog.has(shelf, id));
    if let Some(id) = whole {
        return Some((id, None));
    }
    // The choice may be among the words, as in `potion of greater healing`, or in place of one: `vicious greataxe`.
    for words in &forms {
        for (start, end) in (0..words.len()).flat_map(|start| (start + 1..=words.len()).map(move |end| (start, end))) {
            for stand_in in [&[][..], &["weapon"], &["armor"]] {
                let (id, choice) = ([&words[..start], stand_in, &words[end..]].concat().join("-"), &words[start..end]);
                let choice = [choice.join("-"), bare(choice)].into_iter().find(|it| offers(catalog, shelf, &id, it));
                if choice.is_some() {
                    return Some((id, choice));
                }
            }
        }
    }
    None
}

fn offers(catalog: &mut Catalog, shelf: Shelf, id: &str, choice: &str) -> bool {
    let Some(Ok(part)) = catalog.has(shelf, id).then(|| catalog.peek(shelf, id, Origin::default())) else {
        return false;
    };
    part.get("option").is_some_and(|options| options.get(choice).is_some())
        || part.list("choices").iter().any(|each| each.read().is_ok_and(|each: String| slug(&each) == choice))
        || (part.get("base").is_some() && catalog.has(Shelf::Items, choice))
        || (part.get("pick").is_some() && catalog.has(Shelf::Spells, choice))
}

/// A name from elsewhere as a build would write it, if it is that of a part in the catalog.
pub(in crate::scenario) fn recognize(catalog: &mut Catalog, shelf: Shelf, name: &str) -> Option<String> {
    let reference = Reference::read(catalog, shelf, &Node::text(name, Origin::default())).ok()?;
    super::part::Part::load(catalog, shelf, &reference, 20).ok().map(|_| reference.written())
}
