//! Seeded random fights among the built-in monsters and heroes keep the field in order.

use std::{collections::HashMap, fmt::Write};

use bloodied::{
    combat::{Event, Id, Plan, bounds},
    dice::Roller,
    report::narrate,
    rules::Feature,
    scenario::{Ground, Scenario, Square, Terrain, library::Shelf},
    simulation::replay,
};

/// Set `BLOODIED_SCENARIOS` to try more.
const SCENARIOS: u64 = 100;

fn one_of<'a>(dice: &mut Roller, choices: &[&'a str]) -> &'a str {
    choices[dice.pick(choices.len())]
}

fn members(dice: &mut Roller) -> String {
    let mut members = std::collections::BTreeMap::new();
    for _ in 0..dice.die(3) {
        let id = match dice.pick(3) {
            0 => format!("{}-{}", one_of(dice, &Shelf::Classes.ids()), dice.die(20)),
            _ => one_of(dice, &Shelf::Creatures.ids()).into(),
        };
        members.insert(id, if dice.pick(25) == 0 { 20 } else { dice.die(3) });
    }
    members.iter().map(|(id, count)| format!("{id} = {count}")).collect::<Vec<_>>().join(", ")
}

fn map(dice: &mut Roller, sides: usize) -> String {
    let (width, height, walls) = (10 + dice.pick(12), 8 + dice.pick(10), dice.pick(20));
    let square = |roll| {
        if roll < walls {
            '#'
        } else if roll >= 90 {
            '~'
        } else {
            '.'
        }
    };
    let mut squares: Vec<char> = (0..width * height).map(|_| square(dice.pick(100))).collect();
    let share = squares.len() / sides;
    for (side, digit) in ('1'..='9').take(sides).enumerate() {
        squares[side * share + dice.pick(share)] = digit;
    }
    squares.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

fn scenario(dice: &mut Roller) -> String {
    let sides = 2 + usize::from(dice.pick(4) == 0);
    let mut text = match dice.pick(7) {
        0 => "field.grid = false".into(),
        1..=3 => format!("field.distance = {}", 5 * dice.die(24)),
        _ => format!("field.map = '''\n{}'''", map(dice, sides)),
    };
    text += "\nmax_rounds = 20\n";
    for side in ["party", "foes", "others"].iter().take(sides) {
        let orders = [
            "",
            "",
            "",
            "tactics = 'listed'",
            "tactics = 'random'",
            "skill = 0.5",
            "morale = {}",
            "finish_downed = true",
        ];
        writeln!(text, "[side.{side}]\nmembers = {{ {} }}\n{}", members(dice), one_of(dice, &orders)).unwrap();
        if dice.pick(5) == 0 {
            writeln!(text, "reinforcements = [{{ round = {}, members = {{ {} }} }}]", 1 + dice.die(3), members(dice))
                .unwrap();
        }
    }
    text
}

/// Follows a trial. As each turn begins, everyone on the field must have open squares to itself.
fn check_squares(plan: &Plan, events: &[Event]) -> Result<(), String> {
    let (encounter, Some((width, height))) = (&plan.encounter, bounds(plan, 0)) else { return Ok(()) };
    let ground = &encounter.stages[0].battle().unwrap().ground;
    let is_open = |at: Square| match ground {
        Ground::Map(map) => map.at(at) != Terrain::Wall,
        _ => (0..width).contains(&at.x) && (0..height).contains(&at.y),
    };
    let takes_away = |name| {
        let away = Feature::Swallowed | Feature::Banished;
        encounter.inflictions.iter().any(|each| each.name == name && !each.features.is_disjoint(away))
    };
    let (mut corners, mut gone, mut away) = (HashMap::<u32, Square>::new(), Vec::<Id>::new(), Vec::new());
    for event in events {
        match *event {
            Event::Moved { who, to, .. } => _ = corners.insert(who.0, to),
            Event::Died { who } | Event::Fled { who } => gone.push(who),
            Event::Revived { who } => {
                gone.retain(|&id| id != who);
                away.retain(|&(id, _)| id != who);
            }
            Event::Gained { who, effect } if takes_away(effect) => away.push((who, effect)),
            Event::Lost { who, effect } => away.retain(|&held| held != (who, effect)),
            Event::Turn { .. } => {
                let mut taken = HashMap::new();
                let is_there = |id: Id| !gone.contains(&id) && away.iter().all(|&(other, _)| other != id);
                for (&id, corner) in corners.iter().filter(|(id, _)| is_there(Id(**id))) {
                    let span = encounter[encounter[encounter.roster[id as usize].member].creature].size.squares();
                    for (x, y) in (0..span * span).map(|index| (corner.x + index % span, corner.y + index / span)) {
                        let other = taken.insert((x, y), id);
                        if other.is_some() || !is_open(Square { x, y }) {
                            return Err(format!("combatant {id} shares ({x}, {y}) with {other:?}, or with a wall"));
                        }
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn random_fights_end_and_never_put_two_creatures_on_one_square() {
    let count = std::env::var("BLOODIED_SCENARIOS").map_or(SCENARIOS, |count| count.parse().unwrap());
    let (mut fought, mut faults) = (0, Vec::new());
    for number in 0..count {
        let text = scenario(&mut Roller::new(3, number));
        let plan = match Scenario::parse(&text).and_then(|scenario| scenario.compile()) {
            Ok(encounter) => Plan::new(encounter),
            Err(error) if error.to_string().contains("no room") => continue,
            Err(error) => panic!("{error}"),
        };
        fought += 1;
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let replay = replay(&plan, 1, 0);
            narrate(&plan, &replay, |_, _| Ok::<_, String>(()))?;
            assert_eq!(replay.verdicts.len(), 1);
            check_squares(&plan, &replay.events)
        }));
        faults.extend(outcome.unwrap_or(Err("a panic".into())).err().map(|why| format!("{number}: {why} in\n{text}")));
    }
    assert!(faults.is_empty(), "{} faults, with --seed 1:\n{}", faults.len(), faults.join("\n"));
    assert!(4 * fought > 3 * count, "only {fought} of {count} had room on their maps");
}
