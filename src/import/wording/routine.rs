//! Wording that strings other actions together: Multiattack, and "makes one Claw attack" anywhere else.

use serde_json::{Value, json};

use super::{
    Context, Reading, name_of, spellcasting,
    vocabulary::{COUNT, count},
};
use crate::{import::table::has_any, text::slug};

/// So many uses, each of any one of these actions.
#[derive(Clone)]
struct Step {
    times: u64,
    options: Vec<String>,
}

type Routine = Vec<Step>;

/// One action for each routine that a Multiattack offers.
pub fn multiattack(context: &Context, reading: &mut Reading) -> Vec<Value> {
    let mut routines: Vec<Routine> = Vec::new();
    for sentence in &context.passage.sentences {
        let mut unread = Vec::new();
        if replace(sentence, &mut routines, context, &mut unread).is_none() {
            let offered = alternatives(sentence, context, &mut unread);
            if routines.is_empty() || regex!(r"^(or|alternatively)\b").is_match(sentence) {
                routines.extend(offered);
            } else if regex!(r"^(@|it) (then|also|can also|can then) ").is_match(sentence) {
                let joined =
                    |first: &Routine| offered.iter().map(|then| [&first[..], then].concat()).collect::<Vec<_>>();
                routines = if offered.is_empty() {
                    routines
                } else {
                    routines.iter().flat_map(joined).take(MAX_ROUTINES).collect()
                };
            } else {
                unread = vec![sentence.clone()];
            }
        }
        unread.iter().for_each(|words| reading.miss(words, context));
    }
    let action = |routine: &Routine| json!({ "name": context.passage.name, "use": written(routine) });
    routines.iter().take(MAX_ROUTINES).map(action).collect()
}

const MAX_ROUTINES: usize = 16;

/// The `use` list for words that offer one routine, if all of them are understood.
pub fn steps(words: &str, context: &Context) -> Option<Vec<String>> {
    let mut unread = Vec::new();
    match &alternatives(words, context, &mut unread)[..] {
        _ if !unread.is_empty() => None,
        [only] => Some(written(only)),
        // "Makes one Claw attack or uses Spit" is one step.
        several if several.iter().all(|routine| matches!(routine[..], [Step { times: 1, .. }])) => {
            Some(vec![several.iter().flat_map(written).collect::<Vec<_>>().join(" or ")])
                .filter(|_| !several.is_empty())
        }
        _ => None,
    }
}

/// The names in "Claw or Tail" as `use` writes them, if all are known.
pub fn choice(words: &str, context: &Context) -> Option<String> {
    let mut unread = Vec::new();
    Some(options(words, context, &mut unread).join(" or ")).filter(|names| unread.is_empty() && !names.is_empty())
}

fn written(routine: &Routine) -> Vec<String> {
    let step = |step: &Step| match step.times {
        1 => step.options.join(" or "),
        times => format!("{times} {}", step.options.join(" or ")),
    };
    routine.iter().filter(|step| step.times > 0).map(step).collect()
}

fn alternatives(sentence: &str, context: &Context, unread: &mut Vec<String>) -> Vec<Routine> {
    const LEAD: &str = r"(?:(?:or|alternatively,?|@|it|can|then|also|either) )*";
    let start = regex!("(,? or|,? and|,) ", LEAD, "((?:makes?|uses?|", COUNT, ") )");
    let sentence =
        regex!(r"^(or|alternatively),? |, using a spell slot as normal$|:? ?\beither ").replace_all(sentence, " ");
    let sentence = regex!(r"attacks,? +with (.+) or (.+)").replace(sentence.trim(), "attacks with $1 or $2");
    let marked = start.replace_all(&sentence, |found: &regex_lite::Captures| {
        format!("{}{}", if found[1].ends_with("or") { '|' } else { ';' }, &found[2])
    });
    let routine = |words: &str| -> Routine {
        let words = regex!("^", LEAD).replace(words, "");
        // The total before a colon only sums up the list after it.
        let listed =
            regex!("^makes? (?:", COUNT, r") (?:\w+ )*?attacks(?::|,) ((?:", COUNT, ") .*)").replace(&words, "$1");
        let total =
            regex!("^makes? (?:", COUNT, r") (?:\w+ )?attacks;((?:", COUNT, ") with .*)").replace(&listed, "$1");
        total.split(';').filter_map(|piece| step(piece.trim(), context, unread)).collect()
    };
    marked.split('|').map(routine).filter(|routine| !routine.is_empty()).collect()
}

fn step(words: &str, context: &Context, unread: &mut Vec<String>) -> Option<Step> {
    let attacks = regex!(
        "^(?:makes? )?(",
        COUNT,
        r") (?:(?:other |melee |ranged |weapon )*attacks?,? (?:using|with) (.+?)(?: in any combination)?",
        r"|(?:with|to) (.+)|(.+) attacks?|attacks?)$"
    );
    let uses = regex!(
        r"^(?:uses?|attacks with|casts) (?:either )?(.+?)( twice)?(?:,? if (?:it is |it's )?(?:available|able)| if it can)?$"
    );
    let (times, names) = if let Some(found) = attacks.captures(words) {
        (count(&found[1])?, found.iter().skip(2).flatten().next().map_or("weapon", |names| names.as_str()))
    } else if let Some(found) = uses.captures(words) {
        (1 + u64::from(found.get(2).is_some()), found.get(1)?.as_str())
    } else {
        unread.push(words.into());
        return None;
    };
    Some(Step { times, options: options(names, context, unread) }).filter(|step| !step.options.is_empty())
}

/// Reads "It can replace one attack with a use of…" into the routines so far.
fn replace(sentence: &str, routines: &mut Vec<Routine>, context: &Context, unread: &mut Vec<String>) -> Option<()> {
    let replaces = regex!(
        "^(?:@|it) can replace (?P<count>any|the|",
        COUNT,
        ")(?: of (?:its|the|these|those))? (?:(?P<old>.+?) )?attacks? ",
        "with (?:(?:a|one) use of |an? |one )?(?P<new>.+?)(?: attack)?(?: if available)?$"
    );
    let in_place = regex!(
        "^(?:@|it) can (?:use|make) (?P<new>.+) (?:in place|instead) of (?:its )?(?P<count>any|its|",
        COUNT,
        ") (?:(?P<old>.+?) )??(?:attacks?)?$"
    );
    let found = replaces.captures(sentence).or(in_place.captures(sentence))?;
    let new = options(&found["new"], context, unread);
    let old = found.name("old").map(|old| options(old.as_str(), context, unread));
    let is_attack = |name: &String| {
        name == ANY_ATTACK || context.actions.iter().any(|it| slug(name_of(it)) == *name && has_any(it, &["attack"]))
    };
    let is_replaceable =
        |step: &Step| step.options.iter().any(|name| old.as_ref().map_or(is_attack(name), |old| old.contains(name)));
    let mut more = Vec::new();
    for routine in routines.iter_mut().filter(|_| !new.is_empty()) {
        let places: Vec<usize> = (0..routine.len()).filter(|&place| is_replaceable(&routine[place])).collect();
        match (count(&found["count"]).unwrap_or(1), &places[..]) {
            _ if &found["count"] == "any" => {
                places.iter().for_each(|&place| routine[place].options.extend(new.clone()))
            }
            (1, &[place]) => {
                routine[place].times = routine[place].times.saturating_sub(1);
                let options = [&routine[place].options[..], &new].concat();
                routine.insert(place + 1, Step { times: 1, options });
            }
            (given_up, _) => {
                for &place in places.iter().filter(|&&place| routine[place].times >= given_up) {
                    let mut other = routine.clone();
                    other[place].times -= given_up;
                    other.push(Step { times: 1, options: new.clone() });
                    more.push(other);
                }
            }
        }
    }
    routines.extend(more);
    routines.truncate(MAX_ROUTINES);
    routines
        .iter()
        .flatten()
        .any(|step| step.options.iter().any(|name| new.contains(name)) || new.is_empty())
        .then_some(())
}

const ANY_ATTACK: &str = "any attack";

/// The actions that a list of names stands for. Names that fit none go in `unread`.
fn options(names: &str, context: &Context, unread: &mut Vec<String>) -> Vec<String> {
    let whole = named(names, context);
    if !whole.is_empty() {
        return whole;
    }
    let unlettered = regex!(r"\([a-e]\) ").replace_all(names, "");
    let mut found = Vec::new();
    for name in regex!(r",? (?:or|and) |, ").split(&unlettered) {
        let actions = named(name, context);
        if actions.is_empty() {
            unread.push(name.into());
        }
        found.extend(actions);
    }
    found
}

fn named(words: &str, context: &Context) -> Vec<String> {
    let name =
        regex!(r"^(its|an?|one|the) | (on itself|attack|from its list of prepared spells)$").replace_all(words, "");
    let all = |fits: &dyn Fn(&Value) -> bool| -> Vec<String> {
        let usable =
            context.actions.iter().filter(|action| !has_any(action, &["trigger"]) && action["cost"] != "legendary");
        usable.filter(|action| fits(action)).map(|action| slug(name_of(action))).collect()
    };
    let is_plain_attack =
        |action: &Value| has_any(action, &["attack"]) && !has_any(action, &["cost", "uses", "recharge", "cast"]);
    let spell = |action: &Value| action["cast"].as_str().and_then(spellcasting::built_in);
    if let Some(found) = regex!(r"^spellcasting to cast ([^(]+?)(?: \(level (\d) version\))?$").captures(&name) {
        let level = json!(found.get(2).and_then(|level| count(level.as_str())));
        return all(&|action| action["cast"] == slug(&found[1]) && (level.is_null() || action["level"] == level));
    }
    let singular = |name: &str| slug(name).replace("ves", "f").trim_end_matches('s').to_owned();
    let exact = all(&|action| [slug(&name), slug(words)].contains(&slug(name_of(action))));
    match name.trim_end_matches(" weapon") {
        _ if !exact.is_empty() => exact,
        "weapon" if !all(&is_plain_attack).is_empty() => match &all(&is_plain_attack)[..] {
            [only] => vec![only.clone()],
            _ => vec![ANY_ATTACK.into()],
        },
        "melee" => {
            all(&|action| is_plain_attack(action) && (has_any(action, &["reach"]) || !has_any(action, &["range"])))
        }
        "ranged" => all(&|action| is_plain_attack(action) && has_any(action, &["range"])),
        "cantrip" => all(&|action| spell(action).is_some_and(|spell| spell["level"].as_u64().unwrap_or(0) == 0)),
        "spellcasting" | "spell" => all(&|action| {
            !has_any(action, &["cost"]) && spell(action).is_some_and(|spell| !has_any(&spell, &["cost", "trigger"]))
        }),
        // "Its stinger" will do for a Tail Stinger, if nothing else fits.
        _ => [
            all(&|action| singular(name_of(action)) == singular(&name)),
            all(&|action| singular(name_of(action)).ends_with(&format!("-{}", singular(&name)))),
        ]
        .into_iter()
        .find(|found| found.len() == 1)
        .unwrap_or_default(),
    }
}
