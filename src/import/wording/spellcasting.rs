//! Entries that cast spells: lists by slot level or uses a day, and actions that cast one of a few.

use serde_json::{Value, json};

use super::{
    Context, Reading,
    casting::numbers,
    draft::Draft,
    grammar::Chart,
    relevance,
    spell_list::{self, Item},
    spells,
    tokens::{self, Token},
};
use crate::{
    import::{
        findings::Missing,
        table::{self, has_any, items},
    },
    text::slug,
};

/// The actions of an entry that casts spells; `None` for any other entry.
pub fn read(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    let lines = spell_list::lines(context.passage);
    let actions = if lines.is_empty() { one_of_a_few(context, reading)? } else { lists(&lines, context, reading) };
    if !actions.is_empty() || has_any(&reading.keys, &["spellcasting"]) {
        let mut casting = context.casting.numbers.clone();
        table::overlay(&mut casting, table::take(&mut reading.keys, "spellcasting"));
        reading.keys["spellcasting"] = casting;
    }
    Some(actions)
}

fn lists(lines: &[spell_list::Line], context: &Context, reading: &mut Reading) -> Vec<Value> {
    let passage = context.passage;
    let is_prose = |token: &&Token| !lines.iter().any(|line| line.bytes.contains(&token.span.start));
    let mut stretches: Vec<Vec<Token>> = vec![Vec::new()];
    for token in &passage.tokens {
        match stretches.last_mut().filter(|_| is_prose(&token)) {
            Some(stretch) => stretch.push(token.clone()),
            None => stretches.push(Vec::new()),
        }
    }
    for sentence in stretches.iter().flat_map(|stretch| tokens::sentences(stretch, &passage.text, true)) {
        match Chart::of(&sentence, context).and_then(|mut chart| chart.whole("about-casting").into_iter().next()) {
            Some(keys) if has_any(&keys, &["slots_per"]) => reading.keys["spellcasting"] = Value::clone(&keys),
            Some(_) => {}
            None => reading.findings.miss(relevance::missing(passage, tokens::span(&sentence))),
        }
    }
    let (mut actions, mut slots) = (Vec::new(), Vec::new());
    for line in lines {
        let mut spells: Vec<Value> = line.items.iter().filter_map(|item| cast(item, true, context, reading)).collect();
        let mut limit = line.limit.clone();
        if let Some((level, count)) = line.slots {
            slots.resize(slots.len().max(level), 0);
            slots[level - 1] = count;
        }
        if line.is_shared && spells.len() > 1 {
            let pool = slug(&format!(
                "{} {}",
                passage.name,
                limit["uses"].as_u64().or(limit["recharge"].as_u64()).unwrap_or(1)
            ));
            reading.keys["pools"][&pool] = json!({ "size": limit["uses"].as_u64().unwrap_or(1), "per": limit["per"], "recharge": limit["recharge"] });
            limit = json!({ "spend": { pool: 1 } });
        }
        spells.iter_mut().for_each(|spell| _ = table::merge(spell, limit.clone()));
        actions.extend(spells);
    }
    if !slots.is_empty() {
        reading.keys["spellcasting"]["slots"] = slots.into();
    }
    actions
}

fn one_of_a_few(context: &Context, reading: &mut Reading) -> Option<Vec<Value>> {
    let sentences = context.passage.statements();
    let (first, rest) = sentences.split_first()?;
    first.iter().any(|token| token.word == "cast").then_some(())?;
    let mut chart = Chart::of(first, context)?;
    let matches = chart.at("casts", 0);
    let (end, meaning) = matches.iter().find(|(end, _)| chart.is_end(*end) || chart.fits("next-step", *end))?;
    let named = items(&meaning["spells"]);
    let mut actions = Vec::new();
    for spell in named {
        let remark = spell["level"].as_u64().map_or(String::new(), |level| format!("level {level} version"));
        let item = Item { name: &spell["id"].as_str()?.replace('-', " "), remark: &remark };
        actions.extend(cast(&item, named.len() > 1, context, reading));
    }
    if actions.is_empty() {
        // What more it says is about a spell that is left out.
        return Some(actions);
    }
    let tail = (!chart.is_end(*end)).then(|| first[*end..].to_vec());
    let is_news = |sentence: &Vec<Token>| {
        Chart::of(sentence, context).is_none_or(|mut chart| chart.whole("about-casting").is_empty())
    };
    let rest: Vec<Vec<Token>> = tail.into_iter().chain(rest.iter().cloned()).filter(is_news).collect();
    let Some(more) = Draft::read(&rest, context).limits(context, reading) else { return Some(Vec::new()) };
    for action in &mut actions {
        let spell = action["cast"].as_str().and_then(spells::built_in)?;
        let is_repeatable = meaning["action"]["times"].is_null() || !has_any(spell, &["times", "use"]);
        let merged = table::merge(action, more.clone()).and(table::merge(action, meaning["action"].clone()));
        if merged.is_none() || !is_repeatable {
            reading.give_up();
            return Some(Vec::new());
        }
        if meaning["on_itself"] == true {
            aim_at_self(action);
        }
        if named.len() == 1 && action["cast"] != slug(&context.passage.name) {
            action["name"] = context.passage.name.as_str().into();
        }
    }
    Some(actions)
}

fn aim_at_self(action: &mut Value) {
    let spell = action["cast"].as_str().and_then(spells::built_in);
    if spell.is_some_and(|spell| spell["on"] == "ally" && !has_any(spell, &["area"])) {
        action["on"] = "self".into();
    }
}

/// The action for a spell that is built in. Any other is left out if idle, and else listed.
fn cast(item: &Item, is_one_of_many: bool, context: &Context, reading: &mut Reading) -> Option<Value> {
    let (name, remark, passage) = (item.name, item.remark.to_lowercase(), context.passage);
    if remark == "included in ac" || context.casting.is_written_out(&slug(name)) && passage.title.spell_level.is_none()
    {
        return None;
    }
    let entry = if is_one_of_many { format!("{}: {}", passage.name, capitalized(name)) } else { passage.name.clone() };
    let mut miss =
        |text: String, matters| reading.findings.miss(Missing { entry: entry.clone(), text, hinders: false, matters });
    let written = if remark.is_empty() { name.to_owned() } else { format!("{name} ({remark})") };
    // Some books put the name of a spell's inventor in front.
    let id = spells::known(&slug(name)).or_else(|| spells::known(&slug(name.split_once("'s ")?.1)));
    let Some((id, spell)) = id.and_then(|id| Some((id, spells::built_in(id)?))) else {
        if id.is_some() || remark.contains("no temporary hit points gained") {
            // An entry of the same name says what the spell does for this creature.
            if !context.block.entries.iter().any(|entry| slug(&entry.title) == slug(name)) {
                reading.findings.leave_out(&capitalized(name));
            }
        } else {
            miss(written, true);
        }
        return None;
    };
    let mut action = json!({ "cast": id });
    let level =
        regex!(r"^level (\d)( version)?$|^(?:cast )?(?:as an? |as |at )?(\d)\w\w[- ]level(?: spell| version| slot)?$");
    if remark == "self only" || remark == "self" {
        aim_at_self(&mut action);
    } else if let Some(found) = level.captures(&remark) {
        action["level"] = json!(found.get(1).or(found.get(3)).and_then(|digit| digit.as_str().parse::<u8>().ok()));
    } else if regex!(r"^\d+d\d+$").is_match(&remark)
        && spell["level"].as_u64().unwrap_or(0) == 0
        && has_any(spell, &["damage"])
    {
        let kind = spell["damage"].as_str().and_then(|damage| damage.rsplit(' ').next()).unwrap_or_default();
        action["damage"] = format!("{remark} {kind}").into();
    } else if !remark.is_empty() {
        // A remark is most often a limit: "snakes only".
        miss(written, true);
        return None;
    }
    let own = numbers(passage);
    let differs = |key: &str| !own[key].is_null() && own[key] != context.casting.numbers[key];
    if differs("attack") && has_any(spell, &["attack"]) {
        action["attack"] = own["attack"].clone();
    }
    if differs("dc") && has_any(spell, &["save"]) {
        action["save"] = json!({ "ability": spell["save"]["ability"], "dc": own["dc"] });
    } else if differs("dc") && spell.to_string().contains("{dc}") {
        miss("its own spell save DC".into(), false);
    }
    Some(action)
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
