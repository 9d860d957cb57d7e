//! Entries that cast spells: lists by slot level or uses a day, and actions that cast one of a few.

use serde_json::{Value, json};

use super::{Context, Reading, draft::Draft, title::Passage, vocabulary::count};
use crate::{
    import::table::{self, has_any},
    scenario::library::Shelf,
    text::slug,
};

const IDLE_SPELLS: &str = include_str!("phrases/idle-spells.txt");

/// The keys of a built-in spell.
pub fn built_in(id: &str) -> Option<Value> {
    let mut file: Value = toml::from_str(Shelf::Spells.text(id)?).ok()?;
    Some(file["spell"][id].take())
}

/// The creature's `spellcasting`, from the entry of that name or else the first that gives a DC.
pub fn main_numbers(passages: &[Passage]) -> Value {
    let casters = passages.iter().filter(|passage| !super::relevance::is_outside_fights(passage));
    let all = casters.map(|passage| (slug(&passage.name) != "spellcasting", numbers(&passage.sentences.join(". "))));
    let given = all.filter(|(_, numbers)| has_any(numbers, &["ability", "dc"]));
    given
        .min_by_key(|(is_other, numbers)| (!has_any(numbers, &["dc"]), *is_other))
        .map_or(json!({}), |(_, numbers)| numbers)
}

fn numbers(text: &str) -> Value {
    let find = |pattern: &regex_lite::Regex| {
        Some(pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str().to_owned())
    };
    json!({
        "ability": find(regex!(r"ability is (int|wis|cha|con|str|dex)|using (int|wis|cha|con|str|dex)\w* as")),
        "dc": find(regex!(r"spell save dc (\d+)")),
        "attack": find(regex!(r"([+-]\d+) to hit with spell")),
        "level": find(regex!(r"(\d+)\w\w[- ]level spellcaster")),
    })
}

/// The actions of an entry that casts spells; `None` for any other entry.
pub fn read(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    let text = context.passage.sentences.join(". ");
    let actions =
        if list_heading().is_match(&text) { lists(&text, context, reading) } else { one_of_a_few(context, reading)? };
    if !actions.is_empty() {
        let slots = table::take(&mut reading.keys, "slots");
        reading.keys["spellcasting"] = context.casting.clone();
        reading.keys["spellcasting"]["slots"] = slots;
        if text.contains("slots when it finishes a short") {
            reading.keys["spellcasting"]["slots_per"] = "short-rest".into();
        }
    }
    table::take(&mut reading.keys, "slots");
    Some(actions)
}

fn list_heading() -> &'static regex_lite::Regex {
    regex!(
        r"(?:- )?(?:(?P<cantrips>cantrips?(?: \(at will\))?)|at[- ]will|(?P<uses>\d+) ?/ ?(?P<per>day|rest|short rest)(?P<each> each)?",
        r"|(?:\d\w\w-)?(?P<level>[1-9])\w\w[- ]level \((?P<slots>\d*) ?(?:\d\w\w-level )?slots?\)):"
    )
}

fn lists(text: &str, context: &Context, reading: &mut Reading) -> Vec<Value> {
    let headings: Vec<_> = list_heading().captures_iter(text).collect();
    let starts: Vec<usize> = list_heading().find_iter(text).map(|found| found.start()).chain([text.len()]).collect();
    let preamble = regex!(
        r"^(@ is an? \d+\w\w[- ]level spellcaster|(its|@'s) (innate )?spell[- ]?casting ability is \w+( \([^)]*\))?",
        r"|(@|it) (has|knows) (the )?following [\w ]*spells( prepared)?( from [\w' ]+)?",
        r"|(@|it) (can )?(innately )?casts? (one of )?the following spells|it requires no [a-z ]*components to cast its spells|it regains its expended spell slots when[\w ]*)",
        MANNER,
        ":?$"
    );
    for sentence in text[..starts[0]].split(". ").map(str::trim).filter(|it| !it.is_empty() && !preamble.is_match(it)) {
        reading.miss(sentence, context);
    }
    let (mut actions, mut slots) = (Vec::new(), Vec::new());
    for (heading, span) in headings.iter().zip(starts.windows(2)) {
        let number = |name: &str| heading.name(name).and_then(|digits| count(digits.as_str()));
        let list = &text[span[0] + heading[0].len()..span[1]];
        // A sentence or a footnote may follow the last spell.
        let end = regex!(r"\. |^[^(]*?( @ )").captures(list).and_then(|found| found.get(1).or(found.get(0)));
        let (list, after) = list.split_at(end.map_or(list.len(), |end| end.start()));
        let after = after.trim_start_matches('.');
        if !after.trim().is_empty() {
            reading.miss(after.trim(), context);
        }
        let mut spells = casts(list, true, context, reading);
        let per = heading.name("per").filter(|per| per.as_str() != "day").map(|_| "short-rest");
        let mut limit = json!({ "uses": number("uses"), "per": per });
        if let Some(level) = number("level") {
            slots.resize(slots.len().max(level as usize), 0);
            slots[level as usize - 1] = number("slots").unwrap_or(0);
        }
        if number("level").is_some() || heading.name("cantrips").is_some() {
            limit = json!({ "slot": true });
        } else if number("uses").is_some() && heading.name("each").is_none() && spells.len() > 1 {
            let pool = slug(&format!("{} {}", context.passage.name, &heading["uses"]));
            reading.keys["pools"][&pool] = json!({ "size": number("uses"), "per": per });
            limit = json!({ "spend": { pool: 1 } });
        }
        spells.iter_mut().for_each(|spell| _ = table::merge(spell, limit.clone()));
        actions.extend(spells);
    }
    if !slots.is_empty() {
        reading.keys["slots"] = slots.into();
    }
    actions
}

/// How spells are cast, which changes nothing but the numbers.
const MANNER: &str = concat!(
    r"(?:,? (?:and )?(?:requiring (?:no|only) [a-z ,]*?components|without [a-z ]*components|in response to (?:the|that) spell's trigger",
    r"|using (?:the same spell-?casting ability as \w+|\w+ as (?:the |its )?spell-?casting ability)|\(spell save dc[^)]*\)))*"
);

fn one_of_a_few(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    let (first, rest) = context.passage.sentences.split_first()?;
    let sentence = regex!(
        r"^@ (?:touches another creature[a-z ]* and |can innately |can |innately )?casts? (?:the )?(?P<spells>(?:[^,()]|\([^)]*\)|, )+?)",
        r"(?: spell)?(?P<itself> on itself)?(?: on that creature)?(?P<twice> twice)?",
        MANNER,
        "(?:, (?:and|but) (?P<more>.*))?$"
    );
    let found = sentence.captures(first).filter(|found| !regex!(r"^(a|one) ").is_match(&found["spells"]))?;
    let mut rest = rest.to_vec();
    rest.extend(found.name("more").map(|more| more.as_str().to_owned()));
    let list = regex!(r",? or ").replace_all(&found["spells"], ", ");
    let is_choice = list.contains(", ");
    let mut actions = casts(&list, is_choice, context, reading);
    if actions.is_empty() {
        // What more it says is about a spell that is left out or already listed.
        return Some(actions);
    }
    let rest: Vec<String> = rest
        .iter()
        .filter(|it| !regex!(r"^its (innate )?spellcasting ability is \w+$").is_match(it))
        .cloned()
        .collect();
    let more = Draft::read(&rest, context, reading).action;
    for action in &mut actions {
        if table::merge(action, more.clone()).is_none() {
            reading.miss(&rest.join(". "), context);
        }
        if found.name("itself").is_some() {
            aim_at_self(action);
        }
        if !is_choice && action["cast"] != slug(&context.passage.name) {
            action["name"] = context.passage.name.as_str().into();
        }
    }
    if let Some(twice) = found.name("twice") {
        let [spell] = &mut actions[..] else {
            reading.miss(twice.as_str().trim(), context);
            return Some(actions);
        };
        match spell["cast"].as_str().and_then(built_in).filter(|spell| !has_any(spell, &["times", "use"])) {
            Some(_) => spell["times"] = 2.into(),
            None => reading.miss(twice.as_str().trim(), context),
        }
    }
    Some(actions)
}

fn aim_at_self(action: &mut Value) {
    if action["cast"]
        .as_str()
        .and_then(built_in)
        .is_some_and(|spell| spell["on"] == "ally" && !has_any(&spell, &["area"]))
    {
        action["on"] = "self".into();
    }
}

/// An action for each spell of a list that is built in. The others are left out if idle, and else listed.
fn casts(list: &str, is_one_of_many: bool, context: &Context, reading: &mut Reading) -> Vec<Value> {
    let own = numbers(&context.passage.sentences.join(". "));
    let mut actions = Vec::new();
    for found in regex!(r"([^,;()]+)(?:\(([^)]*)\))?").captures_iter(list) {
        let (name, remark) = (found[1].trim().trim_end_matches('.'), found.get(2).map_or("", |remark| remark.as_str()));
        let id = slug(name);
        let entry = if is_one_of_many {
            format!("{}: {}", context.passage.name, capitalized(name))
        } else {
            context.passage.name.clone()
        };
        if !name.contains(char::is_alphanumeric) || remark == "included in ac" {
            continue;
        }
        // Some books put the name of a spell's inventor in front.
        let ids = [Some(id.clone()), name.split_once("'s ").map(|(_, rest)| slug(rest))];
        let Some((id, spell)) = ids.iter().flatten().find_map(|id| Some((id, built_in(id)?))) else {
            let is_idle = |id: &String| IDLE_SPELLS.lines().any(|idle| idle.replace('-', "") == id.replace('-', ""));
            if ids.iter().flatten().any(is_idle) || remark.contains("no temporary hit points gained") {
                reading.findings.leave_out(&capitalized(name));
            } else {
                reading.findings.not_understood(&entry, &context.subject.restore(found[0].trim()), false);
            }
            continue;
        };
        let mut action = json!({ "cast": id });
        if let Some(level) =
            regex!(r"^level (\d) version$|^(?:as an? |at )?(\d)\w\w[- ]level(?: spell| version)?$").captures(remark)
        {
            action["level"] = json!(level.get(1).or(level.get(2)).and_then(|digit| count(digit.as_str())));
        } else if remark == "self only" {
            aim_at_self(&mut action);
        } else if !remark.is_empty() {
            reading.findings.not_understood(&entry, &context.subject.restore(found[0].trim()), false);
        }
        let differs = |key: &str| !own[key].is_null() && own[key] != context.casting[key];
        if differs("attack") && has_any(&spell, &["attack"]) {
            action["attack"] = own["attack"].clone();
        }
        if differs("dc") && has_any(&spell, &["save"]) {
            action["save"] = json!({ "ability": spell["save"]["ability"], "dc": own["dc"] });
        } else if differs("dc") && spell.to_string().contains("{dc}") {
            reading.findings.not_understood(&entry, "its own spell save DC", false);
        }
        actions.push(action);
    }
    actions
}

fn capitalized(name: &str) -> String {
    let word = |word: &str| match word.char_indices().nth(1) {
        Some((second, _)) if !matches!(word, "of" | "and" | "with" | "without" | "from" | "to" | "the") => {
            word[..second].to_uppercase() + &word[second..]
        }
        _ => word.to_owned(),
    };
    name.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
