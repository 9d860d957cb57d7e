//! Changing a creature that is inherited: misspelt names, and what goes with the things that are taken away.

use bloodied::scenario::{
    Encounter, Scenario,
    library::{self, Shelf},
};
use serde_json::Value;

use super::assert_says;
use crate::support;

/// A creature `a`, on line 1, against an ogre.
fn fight(parent: &str, keys: &str) -> String {
    format!("[creature.a]\nextends = '{parent}'\n{keys}\n[side.red]\nmembers.a = 1\n[side.blue]\nmembers.ogre = 1")
}

#[track_caller]
fn load(parent: &str, keys: &str) -> Encounter {
    let encounter = Scenario::parse(&fight(parent, keys)).and_then(|scenario| scenario.compile());
    encounter.unwrap_or_else(|error| panic!("{parent} with {keys}:\n{error}"))
}

/// The names of the actions that `a` can choose or have set off, each once.
fn actions(encounter: &Encounter) -> Vec<&str> {
    let creature = &encounter.creatures[0];
    let ids = creature.choices.iter().chain(&creature.triggers);
    let mut names: Vec<_> = ids.map(|&id| encounter[id].name.as_str()).collect();
    names.dedup();
    names
}

#[test]
fn a_near_name_that_cannot_stand_on_its_own_is_refused() {
    for (parent, keys, meant) in [
        ("ogre", "action = [{ name = 'Great Club', damage = '2d8+4 bludgeoning' }]", "`Greatclub`"),
        ("ogre", "action = [{ name = 'Greatculb', attack = 9 }]", "`Greatclub`"),
        ("ogre", "action = [{ name = 'Club', damage = '2d8+4 bludgeoning' }]", "`Greatclub`"),
        ("fighter-5", "action = [{ name = 'Flaming Greatsword', cost = 'part', damage = '9 fire' }]", "`Greatsword`"),
        ("ogre", "action = [{ name = 'Greatclub Attack', cost = 'action', damage = '9 fire' }]", "`Greatclub`"),
        ("ogre", "action = [{ name = 'Javelins', remove = true }]", "`Javelin`"),
        ("ogre", "action = [{ name = 'Longsword', remove = true }]", "to remove"),
        (
            "young-red-dragon",
            "action = [{ name = 'Fire Breth', damage = '9d6 fire', area.cone = 30 }]",
            "`Fire Breath`",
        ),
        ("wizard-5", "action = [{ name = 'Fire Ball', damage = '9d6 fire' }]", "`fireball`"),
        ("fighter-5", "action = [{ name = 'Second Wnd', heal = '2d10' }]", "`Second Wind`"),
        ("rogue-5", "action = [{ name = 'Sneak Atack', damage = '5d6 fire' }]", "`Sneak Attack`"),
        ("paladin-6", "trait = [{ name = 'Aura of Protecton', aura = 30 }]", "`Aura of Protection`"),
        ("paladin-6", "trait = [{ name = 'Aura of Protecton', bonus.save = 5 }]", "`Aura of Protection`"),
        ("wizard-6", "spell_feature = [{ name = 'Sculpt Spell', spare = 9 }]", "`Sculpt Spells`"),
        ("fighter-5", "values.atacks = 3", "`attacks`"),
        ("fighter-5", "pools.secnd-wind.size = 5", "`second-wind`"),
    ] {
        assert_says(&support::error(&fight(parent, keys)), &[meant, "scenario.toml:3:"]);
    }
    let class = "[class.x]\nlevel.1 = { hp = 5, action = [{ name = 'Fist', attack = 1, damage = '1 fire' }] }\n\
        level.5.action = [{ name = 'Fists', times = 2 }]\n";
    assert_says(&support::error(&(class.to_owned() + &fight("x-1", ""))), &["`Fist`", "scenario.toml:3:"]);
    let mut scenario = Scenario::between("fighter-5", "ogre").unwrap();
    scenario.set("creature.fighter-5.values.atacks", "3").unwrap();
    assert_says(&scenario.compile().unwrap_err().to_string(), &["`attacks`"]);
}

#[test]
fn a_near_name_that_stands_on_its_own_is_a_new_action() {
    let whole = "attack = 6, damage = '2d8+4 bludgeoning'";
    let suspect = load("ogre", &format!("action = [{{ name = 'Great Club', {whole} }}]"));
    assert_eq!(actions(&suspect), ["Greatclub", "Javelin", "Great Club"]);
    assert_says(&suspect.warnings[0], &["beside `Greatclub`"]);
    for keys in [
        format!("action = [{{ name = 'Greatclub +1', {whole} }}]"),
        "action = [{ name = 'Greatclub Flames', trigger = 'hit', damage = '1d6 fire' }]".into(),
        "action = [{ name = 'Greatclub Sparks', cost = 'part', damage = '1 fire' }, { name = 'Greatclub', rider = [{ use = 'Greatclub Sparks' }] }]".into(),
"action = [{ name = 'Stench', damage = '1 poison' }]".into(),
    ] {
        assert_eq!(load("ogre", &keys).warnings, [""; 0]);
    }
}

#[test]
fn a_misspelt_id_that_leaves_a_member_unchanged_is_pointed_out() {
    let encounter = load("wolf", "[creature.oger]\nextends = 'ogre'\nhp = 200");
    assert_says(&encounter.warnings[0], &["`oger` is on no side", "`ogre`"]);
}

#[test]
fn a_spell_list_of_its_own_keeps_just_what_belongs_to_those_spells() {
    let spells = |encounter: &Encounter| {
        let spells = encounter.actions.iter().filter(|action| action.spell.is_some() && !action.granted);
        let mut names: Vec<_> = spells.map(|action| action.name.clone()).collect();
        names.sort();
        names.dedup();
        names
    };
    let wizard = load("wizard-6", "spells = ['fire-bolt', 'sleep', 'fireball']");
    assert_eq!(spells(&wizard), ["Fire Bolt", "Fireball", "Sleep"], "Sleep is one that the class has outgrown");
    assert!(!actions(&wizard).iter().any(|name| ["Lightning Bolt", "Mage Armor", "Ray of Frost"].contains(name)));
    let bolt = wizard.actions.iter().find(|action| action.name == "Fire Bolt").unwrap();
    assert!(bolt.attack.as_ref().unwrap().half_on_miss, "Potent Cantrip stays");

    let master = load("wizard-20", "spells = ['fire-bolt']\naction = [{ name = 'Wand', cast = 'fireball', uses = 3 }]");
    assert_eq!(spells(&master), ["Fire Bolt", "Wand"]);
    assert_says(&master.warnings.concat(), &["`Signature Fireball`", "scenario.toml:1:"]);

    let stray = fight("wizard-6", "spells = []\naction = [{ name = 'Fireball', damage = '9d6 fire' }]");
    assert_says(&support::error(&stray), &["no longer in `spells`", "scenario.toml:4:"]);
}

#[test]
fn what_a_class_has_outgrown_can_be_given_back_and_an_action_can_be_replaced_outright() {
    assert!(actions(&load("wizard-6", "action = [{ cast = 'sleep', slot = true }]")).contains(&"Sleep"));
    let anew = "action = [{ name = 'Javelin', remove = true }, { name = 'Javelin', attack = 1, damage = '1 fire' }]";
    let ogre = load("ogre", anew);
    let javelin = ogre.actions.iter().find(|action| action.name == "Javelin").unwrap();
    assert_eq!((javelin.attack.as_ref().unwrap().bonus, javelin.range), (1, None));
}

#[test]
fn dependants_go_with_what_they_depend_on() {
    let calm = load("barbarian-3", "action = [{ name = 'Rage', remove = true }]");
    assert!(!actions(&calm).contains(&"Frenzy") && actions(&calm).contains(&"Reckless Attack"));
    assert_says(&calm.warnings.concat(), &["`Frenzy`", "scenario.toml:1:"]);

    let novice = load("wizard-5", "spellcasting.slots = [4, 3]");
    assert!(!actions(&novice).contains(&"Fireball") && actions(&novice).contains(&"Scorching Ray"));

    let lesser = load("adult-red-dragon", "legendary_actions = 0");
    assert!(lesser.actions.iter().all(|action| action.cost != bloodied::scenario::Cost::Legendary));

    let toothless = load("brown-bear", "action = [{ name = 'Bite', remove = true }]");
    let routine = toothless.actions.iter().find(|action| action.name == "Multiattack").unwrap();
    let parts: Vec<_> = routine.steps.iter().flat_map(|step| &step.options).map(|&id| &toothless[id].name).collect();
    assert_eq!(parts, ["Claw"]);
}

#[test]
fn a_creature_left_with_nothing_to_use_at_will_is_pointed_out() {
    let is_said = |parent, keys| load(parent, keys).warnings.concat().contains("nothing to use on an enemy at will");
    assert!(is_said("wizard-5", "spells = ['fireball']\naction = [{ name = 'Dagger', remove = true }]"));
    assert!(is_said("fighter-5", "action = [{ name = 'Attack', remove = true }]"));
    assert!(is_said(
        "fighter-5",
        "action = [{ name = 'Greatsword', remove = true }, { name = 'Javelin', remove = true }]"
    ));
    assert!(!is_said("fighter-5", "action = [{ name = 'Greatsword', remove = true }]"));
}

fn names(creature: &Value, list: &str) -> Vec<String> {
    let entries = creature[list].as_array().into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry["name"].to_string()).collect();
    names.dedup();
    names
}

#[test]
fn every_action_and_trait_of_every_class_can_be_removed_or_replaced() {
    for class in Shelf::Classes.ids() {
        let mut tried = Vec::new();
        // From the top, so that each is taken away when the most could depend on it.
        for hero in (1..=20).rev().map(|level| format!("{class}-{level}")) {
            let creature = library::creature(&hero).unwrap().to_json(&hero);
            for (list, body) in [("action", "attack = 5, damage = '1d6 fire'"), ("trait", "ac = 1")] {
                for name in names(&creature, list) {
                    if tried.contains(&(list, name.clone())) {
                        continue;
                    }
                    let removal = format!("{{ name = {name}, remove = true }}");
                    let without = Scenario::parse(&fight(&hero, &format!("{list} = [{removal}]"))).unwrap();
                    without.compile().unwrap_or_else(|error| panic!("{hero} without {name}:\n{error}"));
                    assert!(!names(&without.creature("a").unwrap().to_json("a"), list).contains(&name));
                    load(&hero, &format!("{list} = [{removal}, {{ name = {name}, {body} }}]"));
                    tried.push((list, name));
                }
            }
        }
        for keys in ["spells = []", "spells = ['fire-bolt']", "spellcasting.slots = []", "level = 1"] {
            for level in [2, 6, 11, 20] {
                let encounter = load(&format!("{class}-{level}"), keys);
                assert!(!encounter.warnings.concat().contains("built-in"), "{}", encounter.warnings.concat());
            }
        }
    }
}

#[test]
fn the_weapon_swap_of_the_heroes_page_works_for_every_class() {
    for hero in Shelf::Classes.ids().into_iter().map(|class| format!("{class}-5")) {
        let creature = library::creature(&hero).unwrap();
        let is_weapon = |action: &&bloodied::scenario::spec::At<bloodied::scenario::spec::ActionSpec>| {
            action.attack.is_some() && !action.spell && action.spend.is_empty()
        };
        let weapon = creature.actions.iter().find(is_weapon).unwrap().name.as_ref().unwrap();
        let maul = "{ name = 'Sun Maul', cost = 'part', attack = 20, damage = '200 radiant' }";
        let text = fight(&hero, &format!("hp = 500\naction = [{{ name = '{weapon}', remove = true }}, {maul}]"));
        let results = support::run(&format!("field.grid = false\n{text}"), 10);
        assert_eq!(results.day.sides["blue"].deaths[0].cause, "Sun Maul", "{hero}");
    }
}

#[test]
fn a_built_in_that_is_extended_or_copied_without_change_is_the_same_creature() {
    let heroes = Shelf::Classes.ids().into_iter().flat_map(|class| [3, 10, 20].map(|level| format!("{class}-{level}")));
    for id in heroes.chain(Shelf::Creatures.ids().into_iter().map(String::from)) {
        let same = Scenario::parse(&format!("creature.{id}.extends = '{id}'")).unwrap();
        assert_eq!(same.creature(&id).unwrap().to_json(&id), library::creature(&id).unwrap().to_json(&id));
    }
    for class in Shelf::Classes.ids() {
        let copy = Scenario::parse(Shelf::Classes.text(class).unwrap()).unwrap();
        assert_eq!(copy.check_definitions().unwrap_or_else(|error| panic!("{error}")), [""; 0]);
        let id = format!("{class}-20");
        assert_eq!(copy.creature(&id).unwrap().to_json(&id), library::creature(&id).unwrap().to_json(&id));
    }
}

#[test]
fn a_fault_that_shows_in_a_built_in_points_at_the_users_line_first() {
    let error = Scenario::parse(&fight("fighter-5", "values.attacks = 0")).unwrap().compile().unwrap_err();
    assert_says(&error.to_string(), &["scenario.toml:1:", "built-in fighter.toml", "any attack"]);
    assert_eq!(error.place.map(|place| (place.file, place.line)), Some(("scenario.toml".into(), 1)));

    let mut scenario = Scenario::between("fighter-5", "ogre").unwrap();
    scenario.set("creature.fighter-5.values.attacks", "0").unwrap();
    assert_eq!(scenario.compile().unwrap_err().place.unwrap().file, "--set");
}
