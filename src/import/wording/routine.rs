//! Wording that strings other actions together: Multiattack, and "makes one Claw attack" anywhere else.
//!
//! The grammar gives a tree: `all` of a list, `any` of a list, or so many `times` one of some `names`. A name is an
//! entry's slug, a spell's id after `cast `, or a kind of action after `#`.

use serde_json::{Value, json};

use super::{
    Context, Reading,
    grammar::Chart,
    name_of, relevance, spells,
    tokens::{self, Token},
};
use crate::{
    import::table::{has_any, items, merge},
    text::slug,
};

const MAX_ROUTINES: usize = 16;
const ANY_ATTACK: &str = "any attack";

/// So many uses, each of any one of these actions.
#[derive(Clone, PartialEq)]
struct Step {
    times: u64,
    options: Vec<String>,
}

type Routine = Vec<Step>;

/// Turns names into actions, and remembers whether one stood for none.
struct Resolver<'a> {
    context: &'a Context<'a>,
    is_whole: bool,
}

/// One action for each routine that a Multiattack offers.
pub fn multiattack(sentences: &[&[Token]], context: &Context, reading: &mut Reading) -> Vec<Value> {
    let mut routines: Vec<Routine> = Vec::new();
    let mut guarded: Vec<Value> = Vec::new();
    for (index, sentence) in sentences.iter().enumerate() {
        let mut chart = Chart::of_start(sentence, context);
        let tokens = chart.tokens;
        let mut resolver = Resolver { context, is_whole: true };
        let matches = chart.at("multiattack", 0);
        let read = matches.iter().find_map(|(end, meaning)| {
            (chart.is_end(*end) || chart.fits("next-step", *end)).then_some(())?;
            // Any later words might limit a guarded routine too.
            (meaning["when"].is_null() || (index + 1 == sentences.len() && chart.is_end(*end))).then_some(())?;
            resolver.is_whole = true;
            Some((*end, resolver.add(meaning, &routines)?, meaning))
        });
        let mut end = 0;
        if let Some((after, more, meaning)) = read {
            end = after;
            if meaning["when"].is_null() {
                routines = more;
            } else {
                let new = more.iter().filter(|routine| !routines.iter().any(|old| written(old) == written(routine)));
                guarded.extend(new.filter_map(|routine| action(routine, &meaning["when"], context)));
            }
            let assumed = meaning["assume"].as_str();
            assumed.iter().for_each(|choice| reading.findings.assume(format!("{}: {choice}", context.passage.name)));
        }
        if chart.finds("limits-routine", end..tokens.len()) {
            resolver.hold_back(&mut routines, &tokens[end..]);
        }
        let from = if resolver.is_whole { chart.firm(end) } else { 0 };
        if from < sentence.len() {
            reading.findings.miss(relevance::missing(context.passage, tokens::span(&sentence[from..])));
        }
    }
    routines.dedup();
    routines.iter().filter_map(|routine| action(routine, &Value::Null, context)).chain(guarded).collect()
}

fn action(routine: &Routine, guard: &Value, context: &Context) -> Option<Value> {
    let steps = Some(written(routine)).filter(|steps| !steps.is_empty())?;
    let mut action = json!({ "name": context.passage.name, "use": steps });
    merge(&mut action, json!({ "when": guard })).map(|()| action)
}

/// The `use` list for a tree that offers one routine, if all of it is known.
pub fn steps(tree: &Value, context: &Context) -> Option<Vec<String>> {
    let mut resolver = Resolver { context, is_whole: true };
    let routines = resolver.routines(tree)?;
    resolver.is_whole.then_some(())?;
    match &routines[..] {
        [only] => Some(written(only)),
        // "Makes one Claw attack or uses Spit" is one step.
        several if several.iter().all(|routine| matches!(routine[..], [Step { times: 1, .. }])) => {
            Some(vec![several.iter().flat_map(written).collect::<Vec<_>>().join(" or ")])
        }
        _ => None,
    }
}

fn written(routine: &Routine) -> Vec<String> {
    let step = |step: &Step| match step.times {
        1 => step.options.join(" or "),
        times => format!("{times} {}", step.options.join(" or ")),
    };
    routine.iter().filter(|step| step.times > 0 && !step.options.is_empty()).map(step).collect()
}

/// Each of the first, followed by each of the second.
fn joined(first: &[Routine], then: &[Routine]) -> Vec<Routine> {
    let pairs = first.iter().flat_map(|first| then.iter().map(move |then| [&first[..], then].concat()));
    pairs.take(MAX_ROUTINES).collect()
}

impl Resolver<'_> {
    /// The routines after one more sentence.
    fn add(&mut self, meaning: &Value, known: &[Routine]) -> Option<Vec<Routine>> {
        if has_any(meaning, &["swap"]) {
            return self.swap(&meaning["swap"], &meaning["new"], known);
        } else if has_any(meaning, &["once"]) {
            let once = self.options(&meaning["once"]);
            return Some(known.iter().map(|routine| self.at_most_once(routine, &once)).collect());
        } else if !has_any(meaning, &["does"]) {
            return Some(known.to_vec());
        }
        let offered = self.routines(&meaning["does"])?;
        let mut all = match meaning["link"].as_str() {
            _ if known.is_empty() => offered,
            Some("after") => joined(known, &offered),
            Some("instead") => [known, &offered].concat(),
            _ => return None,
        };
        all.truncate(MAX_ROUTINES);
        Some(all)
    }

    fn routines(&mut self, tree: &Value) -> Option<Vec<Routine>> {
        let mut routines = if has_any(tree, &["names"]) {
            vec![vec![Step { times: tree["times"].as_u64().unwrap_or(1), options: self.options(&tree["names"]) }]]
        } else if has_any(tree, &["any"]) {
            items(&tree["any"]).iter().map(|each| self.routines(each)).collect::<Option<Vec<_>>>()?.concat()
        } else {
            items(&tree["all"])
                .iter()
                .try_fold(vec![Vec::new()], |so_far, each| Some(joined(&so_far, &self.routines(each)?)))?
        };
        // The total before a colon only sums up the list after it.
        let count = |routine: &Routine| routine.iter().map(|step| step.times).sum::<u64>();
        tree["total"]
            .as_u64()
            .is_none_or(|total| routines.first().is_some_and(|it| count(it) == total))
            .then_some(())?;
        if has_any(tree, &["once"]) {
            let once = self.options(&tree["once"]);
            routines = routines.iter().map(|routine| self.at_most_once(routine, &once)).collect();
        }
        routines.truncate(MAX_ROUTINES);
        Some(routines)
    }

    /// "It can replace one attack with a use of Spit."
    fn swap(&mut self, swap: &Value, new: &Value, known: &[Routine]) -> Option<Vec<Routine>> {
        let new: Vec<Step> = self.routines(new)?.concat();
        let new: Vec<String> =
            new.iter().all(|step| step.times == 1).then(|| new.into_iter().flat_map(|it| it.options).collect())?;
        let old = if items(&swap["old"]).is_empty() { self.all(is_plain_attack) } else { self.options(&swap["old"]) };
        let old = self.spelled_out(&old);
        let is_old = |step: &Step| self.spelled_out(&step.options).iter().any(|name| old.contains(name));
        known.iter().flatten().any(is_old).then_some(())?;
        let (mut routines, mut more) = (known.to_vec(), Vec::new());
        for routine in routines.iter_mut().filter(|_| !new.is_empty()) {
            let places: Vec<usize> = (0..routine.len()).filter(|&place| is_old(&routine[place])).collect();
            match (swap["count"].as_u64(), &places[..]) {
                (None, _) if swap["count"] == "any" => {
                    places.iter().for_each(|&at| routine[at].options.extend(new.clone()))
                }
                (Some(1), &[place]) | (None, &[place]) if swap["count"] == 1 || routine[place].times == 1 => {
                    routine[place].times = routine[place].times.saturating_sub(1);
                    let options = [&routine[place].options[..], &new].concat();
                    routine.insert(place + 1, Step { times: 1, options });
                }
                (given_up, _) => {
                    for &place in &places {
                        let mut other = routine.clone();
                        let times = other[place].times;
                        let Some(left) = times.checked_sub(given_up.unwrap_or(times)) else { continue };
                        other[place].times = left;
                        other.push(Step { times: 1, options: new.clone() });
                        more.push(other);
                    }
                }
            }
        }
        routines.extend(more);
        routines.truncate(MAX_ROUTINES);
        Some(routines)
    }

    fn at_most_once(&self, routine: &Routine, once: &[String]) -> Routine {
        let split = |step: &Step| {
            let all = self.spelled_out(&step.options);
            let others: Vec<String> = all.iter().filter(|name| !once.contains(name)).cloned().collect();
            if others.len() == all.len() || step.times < 2 {
                return vec![step.clone()];
            }
            vec![Step { times: 1, options: all }, Step { times: step.times - 1, options: others }]
        };
        routine.iter().flat_map(split).collect()
    }

    /// After a limit that is not understood, the actions that it names go; if it names none, all but the first.
    fn hold_back(&mut self, routines: &mut [Routine], limit: &[Token]) {
        let named = (0..limit.len()).flat_map(|place| self.context.repertoire.named(&limit[place..]));
        let named: Vec<String> = named.flat_map(|(_, entries)| self.known_options(&entries)).collect();
        for routine in routines {
            let mut kept = routine.clone();
            for step in &mut kept {
                step.options =
                    self.spelled_out(&step.options).into_iter().filter(|name| !named.contains(name)).collect();
            }
            if named.is_empty() || written(&kept).is_empty() {
                routine.truncate(1);
                routine.iter_mut().for_each(|step| step.times = 1);
            } else {
                *routine = kept;
            }
        }
    }

    fn options(&mut self, names: &Value) -> Vec<String> {
        self.is_whole &= items(names).iter().all(|name| !self.actions(name.as_str().unwrap_or_default()).is_empty());
        self.known_options(names)
    }

    fn known_options(&self, names: &Value) -> Vec<String> {
        let actions = items(names).iter().filter_map(Value::as_str).flat_map(|name| self.actions(name));
        indexmap::IndexSet::<String>::from_iter(actions).into_iter().collect()
    }

    fn spelled_out(&self, options: &[String]) -> Vec<String> {
        let each = |name: &String| if name == ANY_ATTACK { self.all(is_plain_attack) } else { vec![name.clone()] };
        options.iter().flat_map(each).collect()
    }

    fn all(&self, fits: impl Fn(&Value) -> bool) -> Vec<String> {
        let is_usable = |action: &&Value| !has_any(action, &["trigger"]) && action["cost"] != "legendary";
        self.context.actions().iter().filter(is_usable).filter(|it| fits(it)).map(|it| slug(name_of(it))).collect()
    }

    fn actions(&self, name: &str) -> Vec<String> {
        let spell = |action: &Value| action["cast"].as_str().and_then(spells::built_in);
        let is_spell_action = |action: &Value| {
            !has_any(action, &["cost"])
                && spell(action).map_or(action["spell"] == true, |spell| !has_any(spell, &["cost", "trigger"]))
        };
        let level = |action: &Value| action["level"].as_u64().or(spell(action).and_then(|it| it["level"].as_u64()));
        match name {
            "#attack" => match &self.all(is_plain_attack)[..] {
                [_, _, ..] => vec![ANY_ATTACK.into()],
                fewer => fewer.to_vec(),
            },
            "#melee" => self.all(|it| is_plain_attack(it) && (has_any(it, &["reach"]) || !has_any(it, &["range"]))),
            "#ranged" => self.all(|action| is_plain_attack(action) && has_any(action, &["range"])),
            "#cantrip" => self.all(|action| is_spell_action(action) && level(action).unwrap_or(0) == 0),
            "#at-will" => self.all(|it| is_spell_action(it) && !has_any(it, &["uses", "spend", "recharge", "slot"])),
            "#spell" | "spellcasting" | "innate-spellcasting" => self.all(is_spell_action),
            _ => match name.strip_prefix("cast ") {
                Some(cast) => {
                    let (id, at) = cast.split_once(' ').map_or((cast, None), |(id, level)| (id, level.parse().ok()));
                    let is_it = |it: &Value| it["cast"] == id || (it["spell"] == true && slug(name_of(it)) == id);
                    self.all(|action| is_it(action) && (at.is_none() || level(action) == at))
                }
                // An entry may have become several actions: "Shove (Push)", "Bite 2".
                None => self.all(|action| {
                    let whole = name_of(action);
                    let stem = whole.split(" (").next().unwrap_or_default().trim_end_matches(char::is_numeric);
                    slug(whole) == name || slug(stem) == name
                }),
            },
        }
    }
}

fn is_plain_attack(action: &Value) -> bool {
    has_any(action, &["attack"]) && !has_any(action, &["cost", "uses", "recharge", "cast", "spend", "spell"])
}
