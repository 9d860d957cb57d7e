//! Seeded random fights among the built-in monsters and heroes keep the field in order.

use std::collections::HashMap;

use bloodied::{
    combat::{Event, Id, Plan, bounds},
    report::narrate,
    rules::Feature,
    scenario::{Ground, Square, Terrain},
    simulation::replay,
};

use super::support::random;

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
    let (mut corners, mut gone, mut away) = (HashMap::<u32, (Square, i32)>::new(), Vec::<Id>::new(), Vec::new());
    for event in events {
        match *event {
            Event::Moved { who, to, span, .. } => _ = corners.insert(who.0, (to, span)),
            Event::Clambered { target: who, .. } | Event::Vanished { who } => _ = corners.remove(&who.0),
            Event::Died { who } | Event::Fled { who } => gone.push(who),
            Event::Revived { who } => {
                gone.retain(|&id| id != who);
                away.retain(|&(id, _)| id != who);
            }
            Event::Gained { who, effect } if takes_away(effect) => away.push((who, effect)),
            Event::Lost { who, effect } => away.retain(|&held| held != (who, effect)),
            Event::Stage { index: 1.. } => break,
            Event::Turn { .. } => {
                let mut taken = HashMap::new();
                let is_there = |id: Id| !gone.contains(&id) && away.iter().all(|&(other, _)| other != id);
                for (&id, &(corner, span)) in corners.iter().filter(|(id, _)| is_there(Id(**id))) {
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
    random::check_each(100, random::ANY_ORDERS, |encounter| {
        let plan = Plan::new(encounter);
        let replay = replay(&plan, 1, 0);
        narrate(&plan, &replay, |_, _| Ok::<_, String>(()))?;
        assert!(!replay.verdicts.is_empty());
        check_squares(&plan, &replay.events)
    });
}

#[test]
fn every_spell_can_be_cast_by_both_sides_of_a_brawl_with_the_oddest_monsters() {
    let monsters =
        ["black-pudding", "ghost", "goblin-boss", "harpy", "hydra", "troll", "werewolf", "wraith", "gibbering-mouther"];
    let fields = [
        "distance = 20",
        "grid = false",
        "map = '111...#..222/111......222/111..#...222/111......222/111..##..222/111......222'",
    ];
    for (index, spells) in bloodied::scenario::library::Shelf::Spells.ids().chunks(3).enumerate() {
        let (monster, field) =
            (monsters[index % monsters.len()], fields[index % 4 % 3].replace("'", "\"").replace('/', "\\n"));
        let text = format!(
            "max_rounds = 8\n[field]\n{field}\n[creature.caster]\nhp = 90\nlevel = 17\nspells = {spells:?}\n\
             spellcasting = {{ dc = 16, slots = [2, 2, 2, 2, 2, 2, 2, 2, 2] }}\nabilities.int = 18\n\
             [side.red]\nmembers = {{ caster = 2, knight = 1 }}\ntactics = 'random'\n\
             [side.blue]\nmembers = {{ caster = 1, {monster} = 1, ogre = 1 }}\nskill = 0.6"
        );
        let plan = crate::support::plan(&text);
        for trial in 0..4 {
            let replay = replay(&plan, 1, trial);
            narrate(&plan, &replay, |_, _| Ok::<_, String>(())).unwrap();
            assert_eq!(replay.verdicts.len(), 1, "{spells:?}");
        }
    }
}
