//! Slots, speech, and the reactions that answer an attack or a spell.

use bloodied::rules::Ability::Con;

use super::{duel::Duel, duel::*, support::Setup};

fn knows(spells: &str, slots: &str) -> String {
    format!("spells = {spells}\nspellcasting = {{ ability = 'int', dc = 15, slots = {slots} }}")
}

#[test]
fn each_casting_spends_a_slot_and_cantrips_go_on() {
    let trial = duel().caster(&knows("['guiding-bolt', 'fire-bolt']", "[2]")).rounds(4).fight();
    assert_eq!(trial.dice(), "4d6 radiant, 4d6 radiant, 1d10 fire, 1d10 fire");
    assert_eq!(trial["caster"].left("slot-1"), 0);
}

#[test]
fn a_higher_slot_casts_a_stronger_spell_and_a_lower_one_cannot_cast_it() {
    let trial = duel().caster(&knows("['fireball']", "[1, 1, 1, 0, 1]")).rounds(4).fight();
    assert_eq!(trial.dice(), "8d6 fire, 10d6 fire");
    assert_eq!((trial["caster"].left("slot-1"), trial["caster"].left("slot-2")), (1, 1));
}

#[test]
fn a_spell_that_does_not_grow_takes_the_lowest_slot_left() {
    let trial = duel().caster(&knows("['blur']", "[1, 0, 1, 1]")).fight();
    assert_eq!(["slot-1", "slot-3", "slot-4"].map(|slot| trial["caster"].left(slot)), [1, 0, 1]);
}

#[test]
fn a_turn_has_one_slot_but_room_for_a_cantrip() {
    let caster = knows("['healing-word', 'guiding-bolt', 'fire-bolt']", "[4]");
    let trial = duel().caster(&caster).caster("start = { hp = 1 }").fight();
    assert_eq!((trial.dice().as_str(), trial["caster"].left("slot-1")), ("2d4+4 healing, 1d10 fire", 3));
}

#[test]
fn a_reaction_on_anothers_turn_may_spend_a_second_slot_in_the_round() {
    let trial = duel().caster(&knows("['guiding-bolt', 'hellish-rebuke']", "[4]")).foe(STINGS).fight();
    assert_eq!(trial["caster"].left("slot-1"), 2);
}

#[test]
fn without_speech_only_a_spell_with_no_verbal_component_is_cast() {
    let mute = "trait = [{ deny = ['speech'] }]";
    let trial = duel().caster(&knows("['guiding-bolt', 'fire-bolt', 'mind-spike']", "[1, 1]")).caster(mute).fight();
    assert_eq!((trial.dice().as_str(), trial["caster"].left("slot-1")), ("3d8 psychic", 1));
}

fn shielded_from(attacks: u8) -> Setup {
    let foe = format!("action = [{{ times = {attacks}, attack = 0, damage = '10 slashing' }}]");
    duel().caster(&knows("['shield']", "[2]")).foe(&foe)
}

#[test]
fn shield_turns_a_near_hit_and_lasts_until_the_casters_turn() {
    let trial = shielded_from(3).roll(&[14, 14, 15]);
    assert_eq!((trial.lost("caster"), trial["caster"].ac, trial["caster"].left("slot-1")), (10, 15, 1));
    assert_eq!(
        cast("shield").foe_first().foe("action = [{ attack = 0, damage = '1 fire' }]").roll(&[10])["caster"].ac,
        10
    );
}

#[test]
fn shield_is_kept_against_a_miss_a_sure_hit_and_a_critical_hit() {
    let trial = shielded_from(3).roll(&[9, 15, 20]);
    assert_eq!((trial.lost("caster"), trial["caster"].left("slot-1")), (20, 2));
}

fn against_a_mage(spell: &str) -> Setup {
    cast("counterspell").foe(&knows(&format!("['{spell}']"), "[1]"))
}

#[test]
fn a_countered_spell_does_nothing_and_keeps_its_slot() {
    let trial = against_a_mage("magic-missile").fight();
    assert_eq!((trial.lost("caster"), trial["foe"].left("slot-1"), trial.saves("foe")), (0, 1, vec![(Con, 15)]));
}

#[test]
fn a_constitution_save_beats_counterspell() {
    let trial = against_a_mage("magic-missile").foe(PASSES).fight();
    assert!(trial.lost("caster") >= 6);
    assert_eq!((trial["foe"].left("slot-1"), trial["caster"].left("Counterspell")), (0, 0));
}

#[test]
fn counterspell_needs_sight_and_60_feet_and_is_not_spent_on_a_cantrip() {
    let is_cast = |duel: Setup| duel.caster("speed = 0").foe("speed = 0").fight()["caster"].left("Counterspell") == 0;
    assert!(is_cast(against_a_mage("magic-missile").apart(60)));
    assert!(!is_cast(against_a_mage("magic-missile").apart(65)));
    assert!(!is_cast(against_a_mage("magic-missile").foe("start = { conditions = ['invisible'] }")));
    assert!(!is_cast(against_a_mage("fire-bolt").played_well()));
}

#[test]
fn dispel_magic_ends_an_enemys_concentration() {
    let duel = cast("dispel-magic").foe_first().foe("action = [{ cast = 'blur' }]");
    assert_eq!(duel.fight().first_release("foe"), Some((1, "caster")));
}

#[test]
fn upcast_changes_a_spell_from_each_entrys_level_up() {
    let spell = "name = 'Zap'\nlevel = 1\nslot = true\nrange = 30\ndamage = '1 fire'\n\
        upcast = [{ level = 4, damage = '{slot} acid' }, { level = 2, damage = '2 cold' }]";
    let trial = duel().caster(&knows("[]", "[1, 1, 1, 1, 1]")).then(spell).rounds(5).fight();
    assert_eq!(trial.dice(), "1 fire, 2 cold, 2 cold, 4 acid, 5 acid");
}

#[test]
fn a_slip_in_upcast_is_refused_even_where_no_slot_reaches_it() {
    let error = |entry| super::support::error(&cast("bless").casting(&format!("upcast = [{entry}]")).to_string());
    assert!(error("{ level = 9, rnage = 5 }").contains("rnage"));
    assert!(error("{ range = 5 }").contains("needs its `level`"));
}

#[test]
fn each_enemy_may_try_to_counter_a_spell() {
    let setup = Setup::gridless(1).red("mage", "saves.con = 99").does("cast = 'magic-missile'");
    let setup = setup.blue("rival", "spellcasting = { dc = 10 }").does("cast = 'counterspell', uses = 1").copies(3);
    assert_eq!(setup.twos().count("casts Counterspell"), 3);
}

#[test]
fn a_blow_that_sanctuary_turns_meets_the_next_targets_sanctuary() {
    let setup = Setup::gridless(1).red("monk", "spellcasting = { dc = 30 }").does("cast = 'sanctuary', on = 'self'");
    let trial = setup.copies(2).blue("archer", "").does("attack = 20, range = 300, damage = '5 piercing'").twos();
    assert_eq!((trial.count("Wisdom save"), trial["archer"].dealt), (2, 0));
}

#[test]
fn dispelling_a_spell_that_is_kept_up_on_others_leaves_those_on_its_caster() {
    let setup = Setup::gridless(1).red("priest", "").does("cast = 'bless'");
    let setup = setup.does(
        "name = 'Ward', cost = 'free', on = 'self', spell = true, level = 1, inflict = [{ name = 'ward', ac = 1 }]",
    );
    let setup = setup.red("pal", "").blue("mage", "").does("cast = 'dispel-magic'").orders("blue", "target = 'first'");
    let trial = setup.twos();
    assert_eq!(
        (trial["priest"].has("ward"), trial["priest"].has("bless"), trial["pal"].has("bless")),
        (true, false, false)
    );
}
