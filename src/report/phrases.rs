//! The words for each event that stands alone.

use serde_json::json;

use super::{Line, combatant_name, effect_words, scenery, side_words};
use crate::{
    combat::{Aid, Event, Id, Passage},
    rules::{Condition, Kind},
    scenario::{ActionId, Encounter, FEET, InflictionId, On},
    simulation::Board,
};

pub(super) fn line(encounter: &Encounter, board: &Board, event: &Event) -> Option<Line> {
    let name = |id: Id| combatant_name(encounter, id);
    let of = |who: Id, event, depth, words: &str, fields| {
        let mut line = Line::new(event, depth, format!("{} {words}", name(who)), json!({ "who": name(who) }));
        line.fields.extend(Line::new(event, depth, String::new(), fields).fields);
        line
    };
    let plain = |who, event, depth, words: &str| of(who, event, depth, words, json!({}));
    Some(match *event {
        Event::Stage { index } if encounter.staged => {
            let stage = &encounter.stages[index].name;
            Line::new("stage", 0, format!("Stage {}: {stage}", index + 1), json!({ "index": index, "name": stage }))
        }
        Event::Round { number } => {
            let text = format!("Round {number}{}", if board.decided { ", after the fight" } else { "" });
            Line::new("round", 0, text, json!({ "round": number }))
        }
        Event::Joined { who, hp, max_hp, initiative } => of(
            who,
            "join",
            1,
            &format!("joins at initiative {initiative} with {hp}/{max_hp} hp"),
            json!({ "hp": hp, "max_hp": max_hp, "initiative": initiative }),
        ),
        Event::Turn { who } => {
            let piece = Some(board.pieces[who.index()]).filter(|piece| piece.in_play)?;
            of(who, "turn", 1, &format!("({}/{} hp)", piece.hp, piece.max_hp), json!({ "hp": piece.hp }))
        }
        Event::Used { who, action, target } => {
            let target = target.filter(|_| {
                encounter[action].area.is_none() && encounter[action].steps.is_empty() && encounter[action].targets == 1
            });
            let target = target.filter(|&target| target != who || encounter[action].on == On::Ally).map(name);
            let words = format!(
                "{}{}",
                deed(encounter, action),
                target.as_ref().map_or(String::new(), |target| format!(" on {target}"))
            );
            of(who, "action", 2, &words, json!({ "action": encounter[action].name, "target": target }))
        }
        Event::Repeated { who, action, target } => {
            let (spec, target) = (&encounter[action], name(target));
            let words = match spec.area {
                Some(area) if area.zone.is_some() => format!("catches {target} in {}", spec.name),
                Some(_) => format!("uses {} again", spec.name),
                None if spec.spell.is_some() => format!("goes on with {} on {target}", spec.name),
                None => format!("uses {} on {target}", spec.name),
            };
            of(who, "action", 2, &words, json!({ "action": spec.name, "target": target }))
        }
        Event::Swayed { who, amount } if amount != 0 => {
            of(who, "bonus", 3, &format!("adds {amount}"), json!({ "amount": amount }))
        }
        Event::Provoked { who, target } => of(
            who,
            "opportunity-attack",
            2,
            &format!("gets an opportunity attack on {}", name(target)),
            json!({ "target": name(target) }),
        ),
        Event::Countered { who } => plain(who, "countered", 3, "loses the spell"),
        Event::Blocked { who, action } => {
            plain(who, "blocked", 2, &format!("is untouched by {}", encounter[action].name))
        }
        Event::LegendaryResistance { who, left } => of(
            who,
            "legendary-resistance",
            3,
            &format!("succeeds by Legendary Resistance ({left} left)"),
            json!({ "left": left }),
        ),
        Event::Recharge { who, form, pool, face, refilled } => {
            let pool = &encounter[form].pools[pool.index()].name;
            let words = format!("rolls {face} to recharge {pool}: {}", if refilled { "ready" } else { "not yet" });
            of(who, "recharge", 2, &words, json!({ "action": pool, "d6": face, "ready": refilled }))
        }
        Event::Sapped { who, amount, hp } => {
            of(who, "hp-loss", 3, &format!("loses {amount} (now {hp} hp)"), json!({ "amount": amount, "hp": hp }))
        }
        Event::Healed { who, amount, hp } => {
            of(who, "heal", 3, &format!("regains {amount} (now {hp} hp)"), json!({ "amount": amount, "hp": hp }))
        }
        Event::TempHp { who, offered, kept } => {
            let words = if kept > offered {
                format!("keeps {kept} temporary hit points over {offered}")
            } else {
                format!("has {kept} temporary hit points")
            };
            of(who, "temp-hp", 3, &words, json!({ "temp_hp": kept }))
        }
        Event::MaxHp { who, max_hp, hp } => of(
            who,
            "max-hp",
            3,
            &format!("now has a maximum of {max_hp} ({hp} hp)"),
            json!({ "max_hp": max_hp, "hp": hp }),
        ),
        Event::Stacks { who, stacks } => of(
            who,
            "bleed-stacks",
            3,
            &format!("has {stacks} Bleed Stack{}", if stacks == 1 { "" } else { "s" }),
            json!({ "stacks": stacks }),
        ),
        Event::Gained { who, effect } if effect == encounter[InflictionId::DODGE].name => {
            of(who, "condition", 2, "dodges", json!({ "condition": encounter[effect] }))
        }
        Event::Lost { who, effect } if effect == Condition::Prone.into() => {
            of(who, "condition-ends", 2, "stands up", json!({ "condition": encounter[effect] }))
        }
        Event::Gained { who, effect } => {
            let gist = effect_words::gist(encounter, effect).map(|gist| format!(" ({gist})")).unwrap_or_default();
            let words = format!("is {}{gist}", effect_words::state(encounter, effect));
            of(who, "condition", 3, &words, json!({ "condition": encounter[effect] }))
        }
        Event::Lost { who, effect } => of(
            who,
            "condition-ends",
            3,
            &format!("is no longer {}", effect_words::state(encounter, effect)),
            json!({ "condition": encounter[effect] }),
        ),
        Event::Faded { who, action, .. } => of(
            who,
            "zone-ends",
            3,
            &format!("no longer keeps up {}", encounter[action].name),
            json!({ "action": encounter[action].name }),
        ),
        Event::Unaffected { who, effect } => of(
            who,
            "immune",
            3,
            &format!("is immune to {}", effect_words::name(encounter, effect)),
            json!({ "condition": encounter[effect] }),
        ),
        Event::Level { who, effect, level } => of(
            who,
            "level",
            3,
            &format!("is at {} level {level}", encounter[effect]),
            json!({ "condition": encounter[effect], "level": level }),
        ),
        Event::Vomited { who } => plain(who, "vomit", 2, "spends its action being sick"),
        Event::Dropped { who } => plain(who, "drop", 3, "drops"),
        Event::Endured { who, hp } => of(who, "endure", 3, &format!("stays up with {hp} hp"), json!({ "hp": hp })),
        Event::Dying { who, successes, failures } => of(
            who,
            "dying",
            3,
            &format!("is dying: {successes} passed, {failures} failed"),
            json!({ "successes": successes, "failures": failures }),
        ),
        Event::Stabilized { who } => plain(who, "stable", 3, "is stable"),
        Event::Died { who } => {
            let is_object = encounter[encounter.roster[who.index()].member].kind == Kind::Object;
            plain(who, "death", 3, if is_object { "is destroyed" } else { "dies" })
        }
        Event::Revived { who } => plain(who, "revive", 3, "returns to life"),
        Event::Fled { who } => plain(who, "flee", 2, "flees"),
        Event::Aided { who, target, aid, kit } => {
            let verb = match aid {
                Aid::Patch => "patch up",
                Aid::Stabilize => "stabilize",
                Aid::Rouse => "help",
            };
            let words = format!(
                "{} to {verb} {}",
                if kit { "uses a Healer's Kit" } else { "tries" },
                if target == who { "itself".into() } else { name(target) }
            );
            of(who, "aid", 2, &words, json!({ "target": name(target), "aid": verb, "kit": kit }))
        }
        Event::Struggled { who, effect } => of(
            who,
            "escape",
            2,
            &format!("tries to stop being {}", effect_words::state(encounter, effect)),
            json!({ "condition": encounter[effect] }),
        ),
        Event::Dragged { who, target } => {
            of(who, "drag", 2, &format!("drags {} aside", name(target)), json!({ "target": name(target) }))
        }
        Event::Dashed { who } => plain(who, "dash", 2, "dashes"),
        Event::Disengaged { who } => plain(who, "disengage", 2, "disengages"),
        Event::Clambered { who, target } => {
            of(who, "clamber", 2, &format!("finds a way over {}", name(target)), json!({ "target": name(target) }))
        }
        Event::Readied { who } => plain(who, "ready", 2, "readies an attack"),
        Event::Sprang { who, target } => {
            of(who, "readied-attack", 2, &format!("was ready for {}", name(target)), json!({ "target": name(target) }))
        }
        Event::Searched { who } => plain(who, "search", 2, "searches"),
        Event::Found { who, by } => {
            of(who, "found", 3, &format!("is found by {}", name(by)), json!({ "by": name(by) }))
        }
        Event::Covered { who, cover } => {
            of(who, "cover", 3, &format!("has {}", scenery::cover(cover)), json!({ "cover": cover }))
        }
        Event::Hazard { who, action } => of(
            who,
            "hazard",
            2,
            &format!("is caught in {}", encounter[action].name),
            json!({ "hazard": encounter[action].name }),
        ),
        Event::Moved { who, to, level, span, feet, how } => {
            let (verb, depth) = match how {
                Passage::Placed => ("starts at".into(), 2),
                Passage::Walked => (format!("moves {feet} ft to"), 2),
                Passage::Flew => (format!("flies {feet} ft to"), 2),
                Passage::Climbed => (format!("climbs {feet} ft to"), 2),
                Passage::Swam => (format!("swims {feet} ft to"), 2),
                Passage::Burrowed => (format!("burrows {feet} ft to"), 2),
                Passage::Fell => (format!("falls {feet} ft to"), 3),
                Passage::Dragged => (format!("is dragged {feet} ft to"), 3),
                Passage::Shoved => (format!("is forced {feet} ft to"), 3),
                Passage::Teleported => (format!("teleports {feet} ft to"), 3),
                Passage::Carried => ("ends up at".into(), 3),
            };
            let (column, row, height) = (to.x + 1, to.y + 1, FEET * level);
            let at = scenery::height(level).map(|height| format!(", {height}")).unwrap_or_default();
            of(
                who,
                "move",
                depth,
                &format!("{verb} column {column}, row {row}{at}"),
                json!({ "column": column, "row": row, "height": height, "span": span, "feet": feet }),
            )
        }
        Event::Vanished { who } => plain(who, "vanish", 3, "vanishes"),
        Event::Became { who, creature } => {
            let form = &encounter[creature].id;
            let is_itself = creature == encounter[encounter.roster[who.index()].member].creature;
            let words = if is_itself { "returns to its own form".into() } else { format!("takes the form of {form}") };
            of(who, "form", 3, &words, json!({ "form": form }))
        }
        Event::Turned { who, side } => {
            let side = &encounter[side].name;
            of(who, "allegiance", 3, &format!("now fights for {side}"), json!({ "side": side }))
        }
        Event::Tabled { who, sides, face } => {
            of(who, "table", 3, &format!("gets {face} on a d{sides}"), json!({ "sides": sides, "face": face }))
        }
        Event::Diverted { who, to } => {
            let to = to.map(name);
            let words = to.as_ref().map_or("turns the blow away".into(), |to| format!("turns the blow on {to}"));
            of(who, "divert", 3, &words, json!({ "to": to }))
        }
        Event::Held { who } => plain(who, "no-teleport", 3, "cannot be teleported"),
        Event::Stalemate => {
            Line::new("stalemate", 0, "Nothing more can happen, so the remaining rounds are skipped.".into(), json!({}))
        }
        Event::Decided { winner, round } => {
            let winner = winner.map(|side| &encounter[side].name);
            let text = winner.map_or(format!("No side has won by round {round}."), |winner| {
                format!("{} in round {round}.", side_words::does(winner, "wins"))
            });
            Line::new("decision", 0, text, json!({ "winner": winner, "round": round }))
        }
        _ => return None,
    })
}

fn deed(encounter: &Encounter, id: ActionId) -> String {
    let action = &encounter[id];
    match action.spell {
        _ if action.granted
            && action.on == On::User
            && action.payload.is_some_and(|payload| encounter[payload].mean_total() > 0.0) =>
        {
            format!("suffers {}", action.name)
        }
        Some(level) if !action.slots.is_empty() => format!("casts {} (level {level})", action.name),
        Some(_) if !action.granted => format!("casts {}", action.name),
        _ => format!("uses {}", action.name),
    }
}
