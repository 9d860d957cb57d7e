//! Builds that the rules allow, that they forbid, and that make no sense.

use bloodied::{
    dice::Roller,
    scenario::{Scenario, library::Shelf},
};

use serde_json::Value;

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

fn definition(shelf: Shelf, id: &str) -> Value {
    toml::from_str::<Value>(shelf.text(id).unwrap()).unwrap()[shelf.key()][id].take()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// A part alone, and with each choice that it offers.
fn with_each_choice(shelf: Shelf, id: &str) -> Vec<String> {
    let part = definition(shelf, id);
    let options = part["option"].as_object().into_iter().flat_map(|all| all.keys()).map(String::as_str);
    let choices = options.chain(texts(&part["choices"])).map(|choice| format!("{id} ({choice})"));
    [id.to_owned()].into_iter().chain(choices).collect()
}

/// The feats of a category that ask for no more than this.
fn feats_of(category: &str, has: &[&str]) -> Vec<&'static str> {
    let fits = |feat: Value| feat["category"] == category && texts(&feat["requires"]).all(|need| has.contains(&need));
    Shelf::Feats.ids().into_iter().filter(|id| fits(definition(Shelf::Feats, id))).collect()
}

/// A low-level character that may have a part, with whatever that asks for.
#[derive(Default)]
struct Holder {
    class: Option<String>,
    level: u16,
    species: Vec<String>,
    subclasses: Vec<String>,
    feats: Vec<String>,
    gear: Vec<String>,
}

impl Holder {
    fn take(&mut self, shelf: Shelf, written: &str) {
        let part = definition(shelf, written.split(' ').next().unwrap());
        match shelf {
            Shelf::Species => &mut self.species,
            Shelf::Subclasses => &mut self.subclasses,
            Shelf::Feats => &mut self.feats,
            _ => &mut self.gear,
        }
        .push(written.into());
        let by_category = match part["category"].as_str() {
            Some("hunters-prey" | "defensive-tactics") => Some("ranger 7"),
            _ => None,
        };
        for need in texts(&part["requires"]).chain(part["class"].as_str()).chain(by_category) {
            let mut words = need.split(" or ").next().unwrap().split(' ');
            let (name, level) = (words.next().unwrap(), words.next().map_or(1, |level| level.parse().unwrap()));
            let shelf =
                [Shelf::Species, Shelf::Subclasses, Shelf::Feats].into_iter().find(|it| it.text(name).is_some());
            if name == "level" || Shelf::Classes.text(name).is_some() {
                self.level = self.level.max(level);
                self.class = Some(name.into()).filter(|_| name != "level").or(self.class.take());
            } else if let Some(shelf) = shelf {
                self.take(shelf, name);
            }
        }
    }

    fn keys(self) -> String {
        let Self { class, level, species, subclasses, feats, mut gear } = self;
        // A paladin can use every weapon, armor and wand.
        let class = class.unwrap_or("paladin".into());
        gear.push("dagger".into());
        let species = species.first().map_or(String::new(), |species| format!("species = '{species}'"));
        let subclasses = if subclasses.is_empty() { String::new() } else { format!("subclasses = {subclasses:?}") };
        format!("classes.{class} = {}\n{species}\n{subclasses}\nfeats = {feats:?}\ngear = {gear:?}", level.max(5))
    }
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
    let mut feats = vec![one_of(dice, &feats_of("origin", &[]))];
    if level("fighter") > 0 || level("paladin") > 1 || level("ranger") > 1 {
        feats.push(one_of(dice, &feats_of("fighting-style", &[])));
    }
    if level("warlock") > 1 {
        feats.push(one_of(dice, &feats_of("invocation", &["warlock", "warlock 2"])));
    }
    if level("sorcerer") > 1 {
        feats.push(one_of(dice, &["careful-spell", "empowered-spell", "quickened-spell", "seeking-spell"]));
    }
    if classes.iter().any(|(_, level)| *level >= 4) {
        let category = if classes.iter().any(|(_, level)| *level >= 19) { "epic-boon" } else { "general" };
        feats.push(one_of(dice, &feats_of(category, &["level 4", "level 19", "str 13 or dex 13"])));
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
    let species = with_each_choice(Shelf::Species, one_of(dice, &Shelf::Species.ids()));
    let classes: Vec<_> = classes.iter().map(|(class, level)| format!("{class} = {level}")).collect();
    format!(
        "classes = {{ {} }}\nspecies = '{}'\nabilities = {{ {} }}\nfeats = {feats:?}\ngear = {gear:?}",
        classes.join(", "),
        species[dice.pick(species.len())],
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
fn every_built_in_part_and_choice_fights_in_a_legal_build() {
    for shelf in [Shelf::Species, Shelf::Subclasses, Shelf::Feats, Shelf::Items] {
        // Every character is an `adventurer` already.
        for written in
            shelf.ids().into_iter().filter(|id| *id != "adventurer").flat_map(|id| with_each_choice(shelf, id))
        {
            let mut holder = Holder::default();
            holder.take(shelf, &written);
            let text = fight(&holder.keys());
            assert_eq!(plan(&text).encounter.warnings, [""; 0], "{text}");
            assert!(mean(&run(&text, 1), "sides.party.members.hero.damage_dealt") > 0.0, "{text}");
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
