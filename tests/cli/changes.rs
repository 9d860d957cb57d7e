//! `--set` with `+=`, `-=` and `*=`, and paths with stray characters.

use bloodied::scenario::{Error, Scenario};

use super::{DUEL, Folder, assert_says};

const FIGHT: &str = r#"
creature.fighter-5 = { extends = "fighter-5", abilities.con = 14 }

[creature.plain]
hit_dice = "4d8+4"
abilities = { wis = 14, dex = 16 }
resist = "cold"
trait = [{ name = "Tough", max_hp = 1 }]
action = [{ name = "Hammer +1", attack = "+5", range = 60, damage = "13 (2d8 + 4) Bludgeoning damage." }]

[side.party]
members = { plain = 1, wizard-5 = 1, fighter-5 = 1 }
morale = {}

[side.foes]
members = { ogre = 2 }
"#;

/// Everything about the encounter after these changes.
fn after(changes: &[&str]) -> Result<String, Error> {
    let mut scenario = Scenario::parse(FIGHT)?;
    for change in changes {
        let (path, value) = change.split_once('=').unwrap();
        scenario.set(path, value)?;
    }
    scenario.compile().map(|encounter| format!("{encounter:#?}"))
}

#[track_caller]
fn assert_same(changes: &[&str], plain: &[&str]) {
    let [changed, plain] = [changes, plain].map(|changes| after(changes).unwrap_or_else(|error| panic!("{error}")));
    assert!(changed == plain, "{changes:?}: {:?}", changed.lines().zip(plain.lines()).find(|(a, b)| a != b));
}

#[test]
fn numbers_are_added_to_taken_from_and_multiplied() {
    // An ogre has 68 hit points, and this fighter 4 + 5 * (6 + 2).
    assert_same(&["creature.ogre.hp+=20"], &["creature.ogre.hp=88"]);
    assert_same(&["creature.ogre.hp -= 8"], &["creature.ogre.hp=60"]);
    assert_same(&["creature.ogre.hp−=8"], &["creature.ogre.hp=60"]);
    assert_same(&["creature.ogre.hp*=1.1"], &["creature.ogre.hp=74"]);
    assert_same(&["creature.ogre.hp=100", "creature.ogre.hp*=1.15"], &["creature.ogre.hp=115"]);
    assert_same(&["creature.ogre.hp+=2", "creature.ogre.hp*=2"], &["creature.ogre.hp=140"]);
    assert_same(&["creature.fighter-5.hp+=6"], &["creature.fighter-5.hp=50"]);
    assert_same(&["creature.plain.action.Hammer +1.attack+=1"], &["creature.plain.action.hammer-1.attack=6"]);
    assert_same(&["creature.plain.action.0.range+=120"], &["creature.plain.action.0.range=180"]);
    assert_same(&["creature.plain.trait.tough.ac=+2"], &["creature.plain.trait.tough.ac+=2"]);
    assert_same(&["side.foes.members.ogre*=2"], &["side.foes.members.ogre=4"]);
    assert_same(&["side.foes.members.wolf+=2"], &["side.foes.members.wolf=2"]);
    assert_same(&["side.party.skill*=0.8"], &["side.party.skill=0.8"]);
}

#[test]
fn a_change_reaches_what_is_inherited_from_a_spell_or_an_earlier_level() {
    assert_same(
        &["creature.wizard-5.action.fireball.damage+=1d6 cold"],
        &["creature.wizard-5.action.fireball.damage={slot + 5}d6 fire + 1d6 cold"],
    );
    // Intelligence 19 and a proficiency bonus of 3.
    assert_same(&["creature.wizard-5.action.fireball.save.dc+=2"], &["creature.wizard-5.action.fireball.save.dc=17"]);
    assert_same(&["creature.wizard-5.spellcasting.dc+=1"], &["creature.wizard-5.spellcasting.dc=16"]);
    assert_same(&["creature.wizard-5.spellcasting.attack+=1"], &["creature.wizard-5.spellcasting.attack=8"]);
    assert_same(&["class.fighter.level.4.hp+=6"], &["creature.fighter-5.hp=50"]);
}

#[test]
fn a_change_to_a_spell_keeps_what_its_casters_class_adds() {
    for (hero, spell, key) in [("wizard-10", "fire-bolt", "damage"), ("cleric-5", "cure-wounds", "heal")] {
        let member = format!("side.party.members.{hero}=1");
        let action = format!("creature.{hero}.action.{spell}");
        assert_same(&[&member, &format!("{action}.{key}+=0")], &[&member, &format!("{action}.magical=true")]);
    }
}

#[test]
fn a_stages_distance_is_not_changed_from_a_default_that_it_may_not_have() {
    let mut day =
        Scenario::parse(&format!("field.distance = 120\n{FIGHT}\n[[stage]]\nfight = ['party', 'foes']")).unwrap();
    assert!(day.set("stage.0.field.distance+", "10").and_then(|()| day.compile()).is_err());
}

#[test]
fn damage_and_lists_are_added_to() {
    let club = "creature.ogre.action.greatclub.damage";
    assert_same(&[&format!("{club}+=1d4 bleed")], &[&format!("{club}=2d8+4 bludgeoning + 1d4 bleed")]);
    assert_same(&[&format!("{club}+=2")], &[&format!("{club}=2d8+6 bludgeoning")]);
    assert_same(&[&format!("{club}-=2")], &[&format!("{club}=2d8+2 bludgeoning")]);
    assert_same(&["creature.plain.action.0.damage+=1d6"], &["creature.plain.action.0.damage=2d8+1d6+4 bludgeoning"]);
    assert_same(&["creature.plain.hit_dice+=1d8"], &["creature.plain.hit_dice=4d8+1d8+4"]);
    assert_same(&["creature.plain.resist+=fire"], &["creature.plain.resist=['cold', 'fire']"]);
    assert_same(&["creature.plain.resist-=Cold"], &["creature.plain.resist=[]"]);
    assert_same(&["creature.ogre.vulnerable+=['fire', 'acid']"], &["creature.ogre.vulnerable=['fire', 'acid']"]);
    assert_same(&["creature.ogre.action-=javelin"], &["creature.ogre.action.javelin.remove=true"]);
    assert_same(&["creature.wizard-5.spells-=fireball"], &["creature.wizard-5.action.fireball.remove=true"]);
    assert!(!after(&[]).unwrap().contains("\"Haste\""));
    assert!(after(&["creature.wizard-5.spells+=haste"]).unwrap().contains("\"Haste\""));
}

#[test]
fn a_key_that_is_left_out_changes_from_its_default() {
    let keys = "ac hp speed initiative abilities.str saves.wis skills.acrobatics reactions legendary_actions \
        legendary_resistance healers_kit carrying fly swim start.temp_hp start.exhaustion start.intoxicated \
        start.drinks start.bleed_stacks action.0.times action.0.targets trait.tough.ac trait.tough.speed trait.tough.dc";
    let others =
        ["max_rounds", "field.distance", "side.party.skill", "side.party.morale.dc", "side.party.morale.losses"];
    for path in keys.split(' ').map(|key| format!("creature.plain.{key}")).chain(others.map(String::from)) {
        assert_same(&[&format!("{path}+=0")], &[]);
    }
    assert_same(&["creature.plain.saves.wis+=3"], &["creature.plain.saves.wis=5"]);
    assert_same(&["creature.plain.reduce.fire+=3"], &["creature.plain.reduce.fire=3"]);
    assert_same(&["creature.plain.hp+=3"], &["creature.plain.hp=25"]);
}

#[test]
fn a_change_that_has_no_clear_meaning_is_refused() {
    for (change, words) in [
        ("creature.ogre.action.greatclub.damage*=2", "a number by a number"),
        ("creature.ogre.action.greatclub.damage-=1d4", "only by a number"),
        ("creature.ogre.action.greatclub.damage+=1d4 bled", "`bleed`"),
        ("creature.ogre.action.greatclub.heal+=1d4", "no value here"),
        ("creature.ogre.action.javelin.range+=30", "position"),
        ("creature.wizard-5.spellcasting.slots+=1", "position"),
        ("creature.ogre.ac=+2", "write `+=`"),
        ("creature.ogre.action.greatclub.damage=+1d4 bleed", "write `+=`"),
        ("creature.ogre.hp+=lots", "+="),
        ("creature.ogre.hp-=68", "limits"),
        ("creature.ogre.name+=1", "use `=`"),
        ("creature.plain.resist-=fire", "`cold`"),
        ("creature.wizard-5.action.sleep.times=2", "has been removed"),
    ] {
        assert_says(&after(&[change]).err().unwrap().to_string(), &["--set", words]);
    }
}

#[test]
fn any_other_stray_character_in_a_path_is_refused() {
    let ends =
        ["/", ":", "!", ">", "%", "^", "++", "--", "+-", "_", "?", "[0]"].map(|end| format!("creature.ogre.hp{end}"));
    let others =
        ["creature.ogre!.hp", "$creature.ogre.hp", "creature.ogre.action.greatclub+.attack", "side.foes.members.ogre/"];
    for path in ends.iter().map(String::as_str).chain(others) {
        assert_says(&after(&[&format!("{path}=2")]).err().unwrap().to_string(), &["stray"]);
    }
}

#[test]
fn set_and_vary_take_the_operators() {
    let folder = Folder::with(DUEL);
    let plain = folder.json("run s.toml --trials 20 --set creature.brute.hp=60");
    assert_eq!(folder.json("run s.toml --trials 20 --set creature.brute.hp+=20"), plain);
    assert_eq!(folder.json("sweep s.toml --trials 20 --vary creature.brute.hp*=1,1.5")[1]["result"], plain);
}

#[test]
fn variants_of_one_scenario_are_those_of_a_fresh_one() {
    let shared = Scenario::parse(FIGHT).unwrap();
    let paths = ["creature.wizard-5.ac", "spell.fireball.range", "class.fighter.level.5.ac", "creature.ogre.ac"];
    for (path, value) in paths.iter().flat_map(|path| [(path, "20"), (path, "25")]) {
        let mut variant = shared.clone();
        variant.set(path, value).unwrap();
        assert!(
            format!("{:#?}", variant.compile().unwrap()) == after(&[&format!("{path}={value}")]).unwrap(),
            "{path}"
        );
        assert!(format!("{:#?}", shared.compile().unwrap()) == after(&[]).unwrap(), "{path}");
    }
}
