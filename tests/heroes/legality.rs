//! Builds that the rules allow, that they forbid, and that make no sense.

use bloodied::{
    dice::Roller,
    scenario::{Scenario, library::Shelf},
};

use super::support::{error, mean, plan, run};

fn fight(keys: &str) -> String {
    format!(
        "max_rounds = 5\nside.party.members = {{ hero = 1 }}\nside.foes.members = {{ post = 1 }}\n\
         creature.post = {{ hp = 5000, ac = 5, action = [{{ name = 'Poke', attack = 0, damage = '1 piercing' }}] }}\n\
         [creature.hero]\n{keys}"
    )
}

fn one_of<'a>(dice: &mut Roller, choices: &[&'a str]) -> &'a str {
    choices[dice.pick(choices.len())]
}

/// The ids on a shelf whose definitions have one text and lack the others.
fn ids(shelf: Shelf, with: &str, without: &[&str]) -> Vec<&'static str> {
    let fits = |text: &str| text.contains(with) && !without.iter().any(|words| text.contains(words));
    shelf.ids().into_iter().filter(|id| fits(shelf.text(id).unwrap())).collect()
}

/// Every score is at least 13, so any classes go together.
fn legal_character(dice: &mut Roller) -> String {
    let (mut classes, mut left) = (Vec::<(&str, u16)>::new(), dice.die(20));
    while left > 0 {
        let class = one_of(dice, &Shelf::Classes.ids());
        let level = if classes.len() == 2 || dice.pick(2) == 0 { left } else { dice.die(left) };
        if classes.iter().all(|(other, _)| *other != class) {
            classes.push((class, level));
            left -= level;
        }
    }
    let level = |wanted: &str| classes.iter().find(|(class, _)| *class == wanted).map_or(0, |(_, level)| *level);
    let mut feats = vec![one_of(dice, &["alert", "savage-attacker", "skilled", "magic-initiate (shield)"])];
    if level("fighter") > 0 || level("paladin") > 1 || level("ranger") > 1 {
        feats.push(one_of(dice, &["archery", "defense", "great-weapon-fighting", "two-weapon-fighting"]));
    }
    if level("warlock") > 1 {
        feats.push(one_of(dice, &["agonizing-blast", "armor-of-shadows", "devils-sight", "pact-of-the-blade"]));
    }
    if level("sorcerer") > 1 {
        feats.push(one_of(dice, &["careful-spell", "empowered-spell", "quickened-spell", "seeking-spell"]));
    }
    let armor: &[&str] = match classes[0].0 {
        "fighter" | "paladin" => &["leather", "half-plate", "ring-mail", "plate +1", "adamantine-armor (splint)"],
        "barbarian" | "cleric" | "ranger" => &["padded", "hide", "breastplate +2"],
        "bard" | "druid" | "rogue" | "warlock" => &["leather", "studded-leather +3"],
        _ => &["torch"],
    };
    let weapon = one_of(dice, &ids(Shelf::Items, "mastery =", &["base ="])).to_owned() + one_of(dice, &["", " +1"]);
    let mut gear = vec![one_of(dice, armor), &weapon];
    let others = ids(Shelf::Items, "", &["requires", "armor", "shield", "mail", "plate", "mastery ="]);
    gear.extend((0..dice.pick(4)).map(|_| one_of(dice, &others)));
    let scores = ["str", "dex", "con", "int", "wis", "cha"].map(|ability| format!("{ability} = {}", 12 + dice.die(8)));
    let classes: Vec<_> = classes.iter().map(|(class, level)| format!("{class} = {level}")).collect();
    format!(
        "classes = {{ {} }}\nspecies = '{}'\nabilities = {{ {} }}\nfeats = {feats:?}\ngear = {gear:?}",
        classes.join(", "),
        one_of(dice, &Shelf::Species.ids()),
        scores.join(", ")
    )
}

#[test]
fn a_random_legal_character_loads_without_a_warning_and_deals_damage() {
    for number in 0..120 {
        let text = fight(&legal_character(&mut Roller::new(16, number)));
        assert_eq!(plan(&text).encounter.warnings, [""; 0], "{text}");
        assert!(mean(&run(&text, 2), "sides.party.members.hero.damage_dealt") > 0.0, "{text}");
    }
}

#[test]
fn every_built_in_part_loads() {
    for (shelf, key) in [(Shelf::Species, "species"), (Shelf::Feats, "feats"), (Shelf::Items, "gear")] {
        for id in shelf.ids() {
            let value = if shelf == Shelf::Species { format!("'{id}'") } else { format!("['{id}']") };
            plan(&fight(&format!(
                "classes = {{ warlock = 2, sorcerer = 2 }}\nspells = ['fire-bolt', 'sleep']\n{key} = {value}"
            )));
        }
    }
}

#[test]
fn a_build_that_the_rules_forbid_gets_a_warning_and_still_loads() {
    let rings = "'ring-of-protection', 'ring-of-evasion', 'ring-of-warmth', 'cloak-of-protection'";
    for (keys, words) in [
        ("classes = { fighter = 3 }\nfeats = ['grappler']", "`grappler` needs `level 4`"),
        ("classes = { fighter = 3, wizard = 2 }", "multiclassing with `wizard` needs `int 13`"),
        ("classes = { wizard = 3 }\ngear = ['plate']", "without training, `plate`"),
        ("classes = { wizard = 3 }\nspells = ['fire-bolt', 'fireball']", "`fireball` is left out"),
        ("classes = { wizard = 3 }\nspells = ['fire-bolt', 'bless']", "none of its classes: `bless`"),
        ("classes = { fighter = 1 }\nfeats = ['archery', 'defense']", "allow 1 of the category `fighting-style`"),
        ("classes = { fighter = 4 }\nabilities.str = 22", "no Strength above 20"),
        ("classes = { fighter = 2 }\nsubclasses = ['champion']", "nothing before level 3"),
        ("classes = { fighter = 20, barbarian = 1 }", "the rules stop at level 20"),
        (&format!("classes = {{ monk = 9 }}\ngear = [{rings}]"), "attunement to 3 items"),
    ] {
        let warnings = plan(&fight(keys)).encounter.warnings.join("\n");
        assert!(warnings.contains(words), "{keys}\n{warnings}");
    }
}

#[test]
fn an_unknown_name_is_an_error_with_the_nearest_one() {
    for (keys, words) in [
        ("feats = ['savage-atacker']", "`savage-attacker`"),
        ("gear = ['longswrod +1']", "`longsword`"),
        ("species = 'dwraf'", "`dwarf`"),
        ("species = 'elf (wod)'", "`wood`"),
        ("subclasses = ['champoin']", "`champion`"),
        ("subclasses = ['thief']", "subclass of `rogue`"),
        ("gear = ['torch +1']", "takes no `+1`"),
        ("gear = ['flame-tongue (plate)']", "is a kind of weapon"),
    ] {
        let error = error(&fight(&format!("classes = {{ fighter = 5 }}\n{keys}")));
        assert!(error.contains(words) && error.contains("scenario.toml:7:"), "{error}");
    }
    assert!(error(&fight("classes = { figther = 5 }")).contains("`fighter`"));
}

#[test]
fn names_may_be_written_as_in_a_book() {
    let hero = |gear: &str| {
        let file = Scenario::parse(&fight(&format!("classes = {{ fighter = 5 }}\ngear = [{gear}]"))).unwrap();
        file.creature("hero").unwrap().to_json("hero")
    };
    assert_eq!(
        hero("'Chain Mail', '+1 Longsword', '2 Potions of Greater Healing'"),
        hero("'chain-mail', 'longsword +1', '2 potion-of-healing (greater)'")
    );
}

#[test]
fn a_stock_hero_is_its_class_with_every_choice_left_out() {
    for class in Shelf::Classes.ids() {
        let file = Scenario::parse(&format!("creature.hero.classes = {{ {class} = 9 }}")).unwrap();
        let [mut built, mut stock] = ["hero", &format!("{class}-9")].map(|id| file.creature(id).unwrap().to_json(id));
        for key in ["id", "name"] {
            (built[key], stock[key]) = Default::default();
        }
        assert_eq!(built, stock, "{class}");
    }
}
