//! Builds whose figures are worked out here, by the SRD's arithmetic.

use bloodied::scenario::Scenario;
use serde_json::{Value, json};

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

struct Sheet(Value);

/// A legal character, with its scores in the usual order.
#[track_caller]
fn build(classes: &str, scores: [i32; 6], feats: &[&str], gear: &[&str], more: &str) -> Sheet {
    let scores = ABILITIES.iter().zip(scores).map(|(ability, score)| format!("{ability} = {score}"));
    let scores = scores.collect::<Vec<_>>().join(", ");
    let text = format!(
        "[creature.hero]\nclasses = {{ {classes} }}\nabilities = {{ {scores} }}\nfeats = {feats:?}\ngear = {gear:?}\n{more}"
    );
    let file = Scenario::parse(&text).unwrap();
    assert_eq!(file.check_definitions().unwrap_or_else(|error| panic!("{error}")), [""; 0]);
    Sheet(file.creature("hero").unwrap().to_json("hero"))
}

impl Sheet {
    #[track_caller]
    fn has(&self, path: &str, value: impl Into<Value>) -> &Self {
        assert_eq!(self.0.pointer(&format!("/{path}")), Some(&value.into()), "{path} in {}", self.0);
        self
    }

    #[track_caller]
    fn hp_and_ac(&self, hp: i32, ac: i32) -> &Self {
        self.has("hp", hp).has("ac", ac)
    }

    #[track_caller]
    fn action(&self, name: &str) -> &Value {
        let found = self.0["action"].as_array().unwrap().iter().find(|action| action["name"] == name);
        found.unwrap_or_else(|| panic!("no {name} in {}", self.0))
    }

    #[track_caller]
    fn attack(&self, name: &str, bonus: i32, damage: &str) -> &Self {
        assert_eq!(json!([self.action(name)["attack"], self.action(name)["damage"]]), json!([bonus, damage]), "{name}");
        self
    }

    #[track_caller]
    fn dc(&self, name: &str, dc: i32) -> &Self {
        assert_eq!(self.action(name)["save"]["dc"], dc, "{name}");
        self
    }

    #[track_caller]
    fn slots(&self, slots: &[i32]) -> &Self {
        self.has("spellcasting/slots", slots)
    }

    #[track_caller]
    fn saves(&self, saves: [i32; 6]) -> &Self {
        let modifier = |ability: &str| self.0["abilities"][ability].as_i64().unwrap() / 2 - 5;
        assert_eq!(ABILITIES.map(|it| self.0["saves"][it].as_i64().unwrap_or(modifier(it)) as i32), saves);
        self
    }
}

#[test]
fn armor_takes_as_much_dexterity_as_its_category_allows() {
    build("fighter = 1", [16, 8, 14, 10, 12, 10], &["defense"], &["chain-mail", "shield", "longsword"], "")
        .hp_and_ac(10 + 2, 16 + 2 + 1)
        .attack("Longsword", 3 + 2, "1d8+3 slashing")
        .saves([3 + 2, -1, 2 + 2, 0, 1, 0]);
    build("ranger = 4", [10, 18, 14, 10, 14, 8], &[], &["half-plate", "rapier"], "")
        .hp_and_ac(10 + 3 * 6 + 4 * 2, 15 + 2)
        .attack("Rapier", 4 + 2, "1d8+4 piercing")
        .slots(&[3]);
    build("rogue = 9", [8, 20, 12, 14, 10, 10], &[], &["studded-leather +2", "hand-crossbow"], "")
        .hp_and_ac(8 + 8 * 5 + 9, 12 + 2 + 5)
        .attack("Hand Crossbow", 5 + 4, "1d6+5 piercing")
        .saves([-1, 5 + 4, 1, 2 + 4, 0, 0]);
    // Plate asks for a Strength of 15.
    build("cleric = 8", [14, 10, 14, 10, 20, 10], &["protector"], &["plate", "shield +1", "warhammer"], "")
        .hp_and_ac(8 + 7 * 5 + 8 * 2, 18 + 2 + 1)
        .has("speed", 30 - 10)
        .attack("Warhammer", 2 + 3, "1d8+2 bludgeoning")
        .dc("Sacred Flame", 8 + 5 + 3)
        .slots(&[4, 3, 3, 2]);
}

#[test]
fn fighting_styles_and_magic_weapons_change_attacks() {
    build("fighter = 5", [10, 18, 14, 10, 12, 8], &["archery"], &["leather", "longbow +1", "shortsword"], "")
        .hp_and_ac(10 + 4 * 6 + 5 * 2, 11 + 4)
        .attack("Longbow +1", 4 + 3 + 2 + 1, "1d8+5 piercing")
        .attack("Shortsword", 4 + 3, "1d6+4 piercing");
    let styles = ["great-weapon-fighting", "defense"];
    build("fighter = 11", [20, 10, 16, 10, 12, 8], &styles, &["plate +1", "greatsword +2"], "")
        .hp_and_ac(10 + 10 * 6 + 11 * 3, 18 + 1 + 1)
        .attack("Greatsword +2", 5 + 4 + 2, "2d6min3+7 slashing");
    let blades = ["scale-mail", "shortsword", "scimitar (off-hand)"];
    build("ranger = 2", [10, 16, 14, 10, 14, 8], &["two-weapon-fighting"], &blades, "")
        .hp_and_ac(10 + 6 + 2 * 2, 14 + 2)
        .attack("Scimitar", 3 + 2, "1d6+3 slashing");
    build("rogue = 2", [10, 16, 14, 10, 14, 8], &[], &["leather", "shortsword", "dagger (off-hand)"], "")
        .hp_and_ac(8 + 5 + 2 * 2, 11 + 3)
        .attack("Dagger", 3 + 2, "1d4 piercing");
    // With no shield, a Versatile weapon is held in both hands.
    build("paladin = 3", [16, 10, 14, 8, 10, 15], &[], &["splint", "battleaxe"], "")
        .hp_and_ac(10 + 2 * 6 + 3 * 2, 17)
        .attack("Battleaxe", 3 + 2, "1d10+3 slashing")
        .slots(&[3]);
}

#[test]
fn a_weapon_that_a_class_is_not_trained_in_has_no_proficiency_bonus() {
    build("wizard = 5", [14, 12, 12, 18, 10, 10], &[], &["mace", "flail"], "")
        .hp_and_ac(6 + 4 * 4 + 5, 10 + 1)
        .attack("Mace", 2 + 3, "1d6+2 bludgeoning")
        .attack("Flail", 2, "1d8+2 bludgeoning")
        .dc("Fireball", 8 + 4 + 3)
        .slots(&[4, 3, 2]);
}

#[test]
fn the_unarmored_have_their_classes_defenses() {
    build("barbarian = 7", [18, 14, 16, 8, 10, 10], &[], &["shield", "battleaxe"], "")
        .hp_and_ac(12 + 6 * 7 + 7 * 3, 10 + 2 + 3 + 2)
        .has("speed", 30 + 10)
        .attack("Battleaxe", 4 + 3, "1d8+4 slashing");
    build("monk = 11", [10, 20, 14, 10, 16, 8], &[], &["dagger", "bracers-of-defense"], "")
        .hp_and_ac(8 + 10 * 5 + 11 * 2, 10 + 5 + 3 + 2)
        .has("speed", 30 + 20)
        .attack("Dagger", 5 + 4, "1d10+5 piercing");
    build("sorcerer = 6", [8, 14, 14, 10, 10, 18], &[], &[], "subclasses = ['draconic (cold)']")
        .hp_and_ac(6 + 5 * 4 + 6 * 2 + 6, 10 + 2 + 4)
        .has("resist", ["cold"])
        .slots(&[4, 3, 3]);
    // Only one way of working out Armor Class counts.
    build("barbarian = 2, monk = 3", [14, 16, 14, 8, 18, 8], &[], &["spear"], "")
        .hp_and_ac(12 + 7 + 3 * 5 + 5 * 2, 10 + 3 + 4)
        .saves([2 + 3, 3, 2 + 3, -1, 4, -1]);
}

#[test]
fn species_give_their_traits() {
    build("cleric = 6", [10, 12, 14, 10, 18, 10], &[], &["chain-shirt"], "species = 'dwarf'")
        .hp_and_ac(8 + 5 * 5 + 6 * 2 + 6, 13 + 1)
        .has("resist", ["poison"])
        .has("darkvision", 120);
    build("monk = 2", [10, 16, 12, 10, 14, 10], &[], &[], "species = 'elf (wood)'")
        .hp_and_ac(8 + 5 + 2, 10 + 3 + 2)
        .has("speed", 35 + 10)
        .attack("Unarmed Strike", 3 + 2, "1d6+3 bludgeoning");
    build("bard = 3", [8, 14, 12, 10, 10, 16], &["alert"], &["leather"], "species = 'halfling'")
        .hp_and_ac(8 + 2 * 5 + 3, 11 + 2)
        .has("size", "small")
        .has("initiative", 2 + 2)
        .slots(&[4, 2]);
    build("barbarian = 5", [18, 12, 16, 8, 10, 10], &[], &["hide", "greataxe"], "species = 'goliath'")
        .hp_and_ac(12 + 4 * 7 + 5 * 3, 12 + 1)
        .has("speed", 35 + 10)
        .attack("Greataxe", 4 + 3, "1d12+4 slashing");
}

#[test]
fn items_set_scores_and_add_to_figures() {
    let gear = ["breastplate", "maul", "gauntlets-of-ogre-power", "amulet-of-health", "cloak-of-protection"];
    build("fighter = 8", [13, 14, 10, 10, 12, 8], &[], &gear, "")
        .hp_and_ac(10 + 7 * 6 + 8 * 4, 14 + 2 + 1)
        .attack("Maul", 4 + 3, "2d6+4 bludgeoning")
        .saves([4 + 3 + 1, 2 + 1, 4 + 3 + 1, 1, 1 + 1, -1 + 1]);
    build("wizard = 9", [8, 14, 14, 14, 12, 10], &[], &["headband-of-intellect", "wand-of-the-war-mage +2"], "")
        .hp_and_ac(6 + 8 * 4 + 9 * 2, 10 + 2)
        .attack("Fire Bolt", 4 + 4 + 2, "2d10 fire")
        .dc("Fireball", 8 + 4 + 4)
        .slots(&[4, 3, 3, 3, 1]);
    build("barbarian = 13", [16, 14, 18, 8, 10, 10], &[], &["belt-of-giant-strength (fire)", "glaive +3"], "")
        .hp_and_ac(12 + 12 * 7 + 13 * 4, 10 + 2 + 4)
        .attack("Glaive +3", 7 + 5 + 3, "1d10+10 slashing");
}

#[test]
fn the_first_class_gives_the_full_hit_die_and_the_saves() {
    let scores = [14, 12, 14, 16, 10, 8];
    build("fighter = 1, wizard = 4", scores, &[], &["chain-mail"], "")
        .hp_and_ac(10 + 4 * 4 + 5 * 2, 16)
        .saves([2 + 3, 1, 2 + 3, 3, 0, -1])
        .attack("Fire Bolt", 3 + 3, "2d10 fire")
        .slots(&[4, 3]);
    build("wizard = 4, fighter = 1", scores, &[], &["scale-mail"], "")
        .hp_and_ac(6 + 3 * 4 + 6 + 5 * 2, 14 + 1)
        .saves([2, 1, 2, 3 + 3, 3, -1]);
}

#[test]
fn casters_of_several_classes_share_slots_but_not_abilities() {
    // Half of 5, rounded up, and 3 make a caster of level 6.
    build("paladin = 5, sorcerer = 3", [16, 10, 14, 8, 10, 16], &[], &["plate", "lance"], "")
        .hp_and_ac(10 + 4 * 6 + 3 * 4 + 8 * 2 + 3, 18)
        .slots(&[4, 3, 3]);
    build("cleric = 3, wizard = 7", [8, 10, 12, 20, 14, 8], &[], &[], "spells = ['sacred-flame', 'fireball']")
        .hp_and_ac(8 + 2 * 5 + 7 * 4 + 10, 10)
        .dc("Sacred Flame", 8 + 2 + 4)
        .dc("Fireball", 8 + 5 + 4)
        .slots(&[4, 3, 3, 3, 2]);
    build("ranger = 9, druid = 11", [8, 16, 14, 10, 20, 8], &[], &["studded-leather", "shield"], "")
        .hp_and_ac(10 + 8 * 6 + 11 * 5 + 20 * 2, 12 + 3 + 2)
        .slots(&[4, 3, 3, 3, 2, 1, 1, 1]);
}

#[test]
fn pact_magic_stands_apart() {
    build("warlock = 11", [8, 14, 14, 10, 10, 20], &["agonizing-blast"], &["leather"], "")
        .hp_and_ac(8 + 10 * 5 + 11 * 2, 11 + 2)
        .attack("Eldritch Blast", 5 + 4, "1d10+5 force")
        .slots(&[0, 0, 0, 0, 3]);
    build("paladin = 5, warlock = 3", [13, 10, 14, 8, 10, 18], &["pact-of-the-blade"], &["chain-mail", "halberd"], "")
        .hp_and_ac(10 + 4 * 6 + 3 * 5 + 8 * 2, 16)
        .attack("Halberd", 4 + 3, "1d10+4 slashing")
        .slots(&[4, 2])
        .has("spellcasting/pact", json!({ "level": 2, "slots": 2 }));
}

#[test]
fn extra_attack_does_not_add_up() {
    let both = build("fighter = 5, barbarian = 5", [18, 14, 14, 8, 10, 10], &[], &["breastplate", "pike"], "");
    both.hp_and_ac(10 + 4 * 6 + 5 * 7 + 10 * 2, 14 + 2)
        .attack("Pike", 4 + 4, "1d10+4 piercing")
        .has("values/attacks", 2);
}

#[test]
fn a_level_always_gives_a_hit_point_and_plain_figures_override() {
    build("wizard = 5", [8, 10, 1, 16, 10, 10], &[], &[], "").hp_and_ac(5, 10);
    build("druid = 4", [8, 14, 14, 10, 18, 10], &[], &["leather"], "ac = 21\nhp = 40\nsaves.wis = 9")
        .hp_and_ac(40, 21)
        .saves([-1, 2, 2, 2, 9, 0]);
}
