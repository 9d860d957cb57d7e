//! The rules that are code: numbers, the game's vocabulary, and names from the stat block.

use serde_json::{Value, json};

use super::{openers::Openers, pattern::Names};
use crate::{
    dice::Dice,
    import::{
        block::{Entry, Line},
        table::{self, has_any, items},
        wording::{
            context::Context,
            lexicon::Class,
            monsters, spells,
            title::Title,
            tokens::{self, Token},
        },
    },
    rules::{Ability, Condition, CreatureType, DamageType, Size},
    text::{Word, slug},
};

/// Gives each way in which it fits the start of some tokens: how many it takes, and what they mean.
pub type Slot = fn(&[Token], &Context) -> Vec<(usize, Value)>;

pub const ALL: &[(&str, Slot)] = &[
    ("n", |tokens, _| one(tokens, |token| token.number().map(Value::from))),
    ("dice", |tokens, _| one(tokens, |it| (it.is_roll() || it.number().is_some()).then(|| it.word.as_str().into()))),
    ("half-of", |tokens, _| one(tokens, |token| token.number().map(|whole| (whole / 2).into()))),
    ("average", |tokens, _| one(tokens, average)),
    ("ability", |tokens, _| one(tokens, word::<Ability>)),
    ("condition", |tokens, _| one(tokens, word::<Condition>)),
    ("type", |tokens, _| one(tokens, word::<DamageType>)),
    ("kind", |tokens, _| one(tokens, word::<CreatureType>)),
    ("size", |tokens, _| one(tokens, word::<Size>)),
    // Of the wildcards, only `word` takes one such as "unless". A phrase that gives something has to name those.
    ("word", |tokens, _| one(tokens, |_| Some(json!({})))),
    ("any", |tokens, _| one(tokens, |token| (!token.is(Class::Limits)).then(|| token.word.as_str().into()))),
    ("harmless", |tokens, _| one(tokens, |it| it.classes.is_disjoint(Class::Fight | Class::Limits).then(|| json!({})))),
    ("plain", |tokens, _| one(tokens, |token| is_plain(token).then(|| token.word.as_str().into()))),
    ("gerund", |tokens, _| one(tokens, |token| (is_plain(token) && token.word.ends_with("ing")).then(|| json!({})))),
    ("participle", |tokens, _| one(tokens, |it| (is_plain(it) && it.word.ends_with("ed")).then(|| json!({})))),
    ("coined", coined),
    ("echo", echo),
    ("aftermath", aftermath),
    ("one-more", |tokens, _| one(tokens, |token| token.number()?.checked_add(1).map(Value::from))),
    ("inflicted", inflicted),
    ("gain", gain),
    ("attack-name", |tokens, context| action_name(tokens, context, "attack")),
    ("save-name", |tokens, context| action_name(tokens, context, "save")),
    ("recharging", |tokens, context| action_name(tokens, context, "recharge")),
    ("plural", |tokens, _| one(tokens, |token| token.is_plural.then(|| json!({})))),
    ("deed", |tokens, context| context.repertoire.named(tokens)),
    ("title", title),
    ("spell", spell),
    ("spell-effect", spell_effect),
    ("uses", |_, context| context.passage.keys.get("uses").map(|uses| (0, uses.clone())).into_iter().collect()),
    ("reach", |_, context| vec![(0, context.reach.into())]),
    ("chosen", |_, context| only_if(context.passage.section.is_chosen())),
    ("an-option", |_, context| only_if(context.passage.parent.is_some())),
    ("a-row", |_, context| only_if(context.passage.is_row())),
    ("speed", speed),
    ("width", |_, context| vec![(0, context.width().into())]),
    ("aura", aura),
    ("likely-ability", likely_ability),
    ("heads", heads),
    ("type-in-entry", |tokens, context| in_entry(tokens, context, |text| text.iter().find_map(word::<DamageType>))),
    ("feet-in-entry", |tokens, context| in_entry(tokens, context, first_feet)),
    ("minus", |tokens, _| {
        one(tokens, |it| (it.is_roll() || it.number().is_some()).then(|| tokens::negated(&it.word).into()))
    }),
    ("monster", |tokens, _| Vec::from_iter(monsters::named(tokens).map(|(length, id)| (length, id.into())))),
];

/// What the slot of this name can start with.
pub fn openers(slot: &str, names: &mut Names) -> Openers {
    fn words<W: Word>(names: &mut Names) -> Openers {
        let spellings = W::words().flat_map(|word| [word, word.strip_suffix('s').unwrap_or(word)]);
        Openers { words: spellings.map(|word| names.word(word.into())).collect(), ..Openers::default() }
    }
    match slot {
        "n" | "dice" | "half-of" | "average" | "gain" | "minus" => Openers { numbers: true, ..Openers::default() },
        "ability" => words::<Ability>(names),
        "condition" => words::<Condition>(names),
        "type" => words::<DamageType>(names),
        "kind" => words::<CreatureType>(names),
        "size" => words::<Size>(names),
        _ => Openers { anything: true, ..Openers::default() },
    }
}

fn one(tokens: &[Token], meaning: impl Fn(&Token) -> Option<Value>) -> Vec<(usize, Value)> {
    tokens.first().and_then(meaning).map(|meaning| (1, meaning)).into_iter().collect()
}

/// Fits, and takes no words, if something is true of the entry.
fn only_if(holds: bool) -> Vec<(usize, Value)> {
    Vec::from_iter(holds.then(|| (0, json!({}))))
}

/// A word of the game, whose last `s` may have been taken for a plural.
fn word<W: Word>(token: &Token) -> Option<Value> {
    W::words().find(|word| *word == token.word || word.strip_suffix('s') == Some(&token.word)).map(Value::from)
}

fn is_plain(token: &Token) -> bool {
    token.classes.is_disjoint(Class::Governs | Class::Term | Class::Fight) && token.word != "@"
}

/// A word such as "buried" that the entry uses more than once, and so may explain.
fn coined(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let is_participle = |word: &str| word.len() > 5 && ["ed", "ing", "en"].iter().any(|ending| word.ends_with(ending));
    let recurs = |word: &str| context.passage.tokens.iter().filter(|token| token.word == word).count() > 1;
    let is_free = |token: &Token| is_plain(token) || matches!(token.word.as_str(), "slowed" | "confused");
    one(tokens, |it| (is_free(it) && is_participle(&it.word) && recurs(&it.word)).then(|| it.word.as_str().into()))
}

/// A word such as "raging" that starts like a word of the entry's name or first sentence, such as "rage".
fn echo(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let passage = context.passage;
    let opening = passage.sentences.iter().take(1).flatten().filter(|it| is_plain(it)).map(|token| &token.word);
    let stems: Vec<&str> = opening
        .chain(&passage.name_words)
        .filter(|word| word.len() > 3)
        .filter_map(|word| word.get(..word.len() - 1))
        .collect();
    one(tokens, |token| stems.iter().any(|stem| token.word.starts_with(stem)).then(|| json!({})))
}

/// A word such as "slime" that comes again and again after the damage and never before it, and so is not its cause.
fn aftermath(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let passage = context.passage;
    let Some(damage) = passage.tokens.iter().position(Token::is_roll) else { return Vec::new() };
    let (before, after) = passage.tokens.split_at(damage);
    one(tokens, |token| {
        let stem = token.word.get(..5).unwrap_or(&token.word);
        let is_new = !before.iter().map(|it| &it.word).chain(&passage.name_words).any(|word| word.starts_with(stem));
        let recurs = after.iter().filter(|it| it.word.starts_with(stem)).count() > 1;
        let is_damage = word::<DamageType>(token).is_some();
        (is_plain(token) && is_new && recurs && !is_damage).then(|| json!({}))
    })
}

/// The name of an effect that another entry inflicts, such as "caged".
fn inflicted(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    fn inflicts(part: &Value, name: &str) -> bool {
        items(&part["inflict"]).iter().any(|effect| effect["name"] == name)
            || items(&part["rider"]).iter().any(|rider| inflicts(rider, name))
    }
    let is_known = |word: &str| word.ends_with("ed") && context.actions().iter().any(|action| inflicts(action, word));
    one(tokens, |token| is_known(&token.word).then(|| token.word.as_str().into()))
}

/// The mean of dice, rounded down as a stat block does, and at least 1.
fn average(token: &Token) -> Option<Value> {
    let dice: Dice = token.is_roll().then(|| token.word.parse().ok())??;
    Some((dice.mean() as u32).max(1).into())
}

/// The feet that "30 feet by spending 10" comes to.
fn gain(tokens: &[Token], _: &Context) -> Vec<(usize, Value)> {
    let [gained, words @ .., spent] = &tokens[..tokens.len().min(5)] else { return Vec::new() };
    let fits = words.iter().map(|token| token.word.as_str()).eq(["feet", "by", "spending"]);
    let feet = gained.number().zip(spent.number()).and_then(|(gained, spent)| gained.checked_sub(spent));
    Vec::from_iter(feet.filter(|_| fits).map(|feet| (5, feet.into())))
}

/// The first of the creature's Speeds.
fn speed(_: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let feet = tokens::split(&context.block.lines[Line::Speed]).iter().filter_map(Token::number).find(|feet| *feet > 0);
    Vec::from_iter(feet.map(|feet| (0, feet.into())))
}

/// The radius of the creature's aura, if it has just one.
fn aura(_: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let is_aura = |action: &&Value| action["trigger"].as_str().is_some_and(|it| it.contains("turn-"));
    let radius = |action: &Value| action["area"]["emanation"].as_u64().or(action["range"].as_u64());
    let auras = context.actions().iter().filter(is_aura).filter(|action| !has_any(action, &["cost"]));
    match auras.filter_map(radius).collect::<Vec<_>>()[..] {
        [feet] => vec![(0, feet.into())],
        _ => Vec::new(),
    }
}

/// The ability of a save that names none, going by what the entry does.
fn likely_ability(_: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let ability = |token: &Token| match token.word.as_str() {
        "poison" | "poisoned" | "necrotic" | "cold" | "thunder" | "disease" => Some("con"),
        "psychic" | "charmed" | "frightened" => Some("wis"),
        _ => None,
    };
    vec![(0, context.passage.tokens.iter().find_map(ability).unwrap_or("dex").into())]
}

/// How many heads the creature is said to have.
fn heads(_: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let count = |words: &[Token]| words[1].number().filter(|_| words[0].word == "have" && words[2].word == "head");
    let mut texts = context.block.entries.iter().map(|entry| tokens::of(&entry.text));
    Vec::from_iter(texts.find_map(|text| text.windows(3).find_map(count)).map(|count| (0, count.into())))
}

/// The name of another entry, for something that is found in its text.
fn in_entry(tokens: &[Token], context: &Context, find: fn(&[Token]) -> Option<Value>) -> Vec<(usize, Value)> {
    let found = |(length, entries): (usize, Value)| {
        let is_named = |entry: &&Entry| items(&entries).contains(&slug(&Title::read(&entry.title).name).into());
        let text = tokens::of(&context.block.entries.iter().find(is_named)?.text);
        Some((length, find(&text)?))
    };
    context.repertoire.named(tokens).into_iter().filter_map(found).collect()
}

fn first_feet(text: &[Token]) -> Option<Value> {
    text.windows(2).find_map(|pair| pair[0].number().filter(|_| pair[1].word == "feet")).map(Value::from)
}

/// The slug of one of the creature's own actions, which has this key.
fn action_name(tokens: &[Token], context: &Context, key: &str) -> Vec<(usize, Value)> {
    let only = |(length, entries): (usize, Value)| {
        let [name] = items(&entries) else { return None };
        context.action_with(key, name.as_str()?).map(|_| (length, name.clone()))
    };
    context.repertoire.named(tokens).into_iter().filter_map(only).collect()
}

/// The name of the entry at hand.
fn title(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let name = &context.passage.name_words;
    let fits = !name.is_empty() && tokens.iter().take(name.len()).map(|token| &token.word).eq(name);
    Vec::from_iter(fits.then(|| (name.len(), json!({}))))
}

/// The id of a built-in spell, or of one that has no part in a fight.
fn spell(tokens: &[Token], context: &Context) -> Vec<(usize, Value)> {
    let named = |length: usize| {
        let id = spells::known(&slug(tokens::quote(&tokens[..length], &context.passage.text)))?;
        (!tokens[length - 1].is(Class::Soft)).then(|| (length, id.into()))
    };
    (1..=tokens.len().min(spells::MAX_WORDS)).filter_map(named).collect()
}

/// What a built-in spell leaves on one that fails its save, without its endings. "Slowed" stands for Slow.
fn spell_effect(tokens: &[Token], _: &Context) -> Vec<(usize, Value)> {
    one(tokens, |token| {
        let id = match token.word.as_str() {
            "slow" | "slowed" => "slow",
            "confusion" | "confused" => "confusion",
            _ => return None,
        };
        let mut effect = spells::built_in(id)?["inflict"][0].clone();
        _ = ["rounds", "repeat_save"].map(|key| table::take(&mut effect, key));
        effect["name"] = id.into();
        Some(effect)
    })
}
