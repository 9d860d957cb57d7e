//! How lasting effects end, and grapples, swallowing and attachment.

use super::{
    setup::*,
    support::{Setup, Trial},
};

/// A witch inflicts an effect, once, on a victim that goes after it.
fn cursed(rounds: u16, effect: &str) -> Setup {
    gridless(rounds).red("witch", "").does(&format!("uses = 1, inflict = [{{ {effect} }}]")).blue("victim", "")
}

#[test]
fn an_effect_lasts_until_its_moment() {
    // While it lasts, the victim's pokes are denied and the witch's darts, which follow the curse, are halved.
    for (ending, pokes, darts) in [
        ("name = 'forever'", 0, 4),
        ("rounds = 2", 2, 6),
        ("until = 'this-turn-end'", 4, 7),
        ("until = 'target-turn-start'", 4, 7),
        ("until = 'target-turn-end'", 3, 7),
        ("until = 'source-turn-start'", 3, 7),
        ("until = 'source-turn-end'", 3, 6),
        ("until = 'source-turn-start', rounds = 3", 1, 5),
    ] {
        let curse = format!("uses = 1, inflict = [{{ deny = ['action'], resist = ['fire'], {ending} }}]");
        let witch = gridless(4).red("witch", "").does(&curse).does("cost = 'bonus', damage = '2 fire'");
        let trial = witch.blue("victim", "").does(POKE).roll(&[]);
        assert_eq!((trial["witch"].taken, trial["victim"].taken), (pokes, darts), "{ending}");
    }
}

#[test]
fn rounds_do_not_count_the_turn_in_progress() {
    let stance = "cost = 'bonus', uses = 1, on = 'self', inflict = [{ damage_bonus = 1, rounds = 1 }]";
    let trial = gridless(3).red("hero", "").does(stance).does(SWORD).blue("mark", "").roll(&[10, 10, 10]);
    assert_eq!(trial["mark"].taken, 32);
}

#[test]
fn some_effects_last_until_a_rest() {
    for (until, rest, lasts) in
        [("short-rest", "short", false), ("long-rest", "short", true), ("long-rest", "long", false)]
    {
        let day = gridless(1).with(&format!("stage = [{{ fight = ['red', 'blue'] }}, {{ rest = '{rest}' }}]"));
        let witch =
            day.blue("witch", "hp = 1").does(&format!("inflict = [{{ condition = 'poisoned', until = '{until}' }}]"));
        assert_eq!(witch.red("hero", "").does(POKE).roll(&[])["hero"].has("poisoned"), lasts, "{until}, {rest}");
    }
}

#[test]
fn an_effect_ends_on_its_own_cue_and_no_other() {
    let deeds: [(&str, &str, &str, &[u16]); 6] = [
        ("damage", POKE, "", &[]),
        ("attacked", SWORD, "", &[2]),
        ("save", "save = { ability = 'wis', dc = 10 }, damage = '1 psychic'", "", &[10]),
        ("attack", "", SWORD, &[2]),
        ("spell", "", "spell = true, damage = '1 fire'", &[]),
        ("healing", "", "on = 'self', magical = true, heal = 1", &[]),
    ];
    for (cue, ..) in deeds {
        for (deed, by_witch, by_victim, faces) in deeds {
            let curse = format!("cost = 'bonus', inflict = [{{ condition = 'deafened', ends_on = ['{cue}'] }}]");
            let witch = gridless(1).red("witch", "").does(&curse).does(by_witch);
            let trial = witch.blue("victim", "start.hp = 50").does(by_victim).roll(faces);
            assert_eq!(trial["victim"].has("deafened"), cue != deed, "ends on {cue}, after {deed}");
        }
    }
}

#[test]
fn an_effect_can_end_with_its_source_or_the_sight_of_it() {
    let witch =
        gridless(1).red("witch", "hp = 1").does("inflict = [{ condition = 'deafened', ends_on = ['source-down'] }]");
    assert!(!witch.blue("victim", "").does(POKE).roll(&[])["victim"].has("deafened"));
    for (then, lasts) in [("temp_hp = 1", true), ("inflict = ['invisible']", false)] {
        let witch = open(1, 5)
            .listed()
            .red("witch", "")
            .does("inflict = [{ condition = 'deafened', ends_on = ['out-of-sight'] }]");
        let trial = witch.does_with("cost = 'bonus', on = 'self'", then).blue("victim", "").roll(&[]);
        assert_eq!(trial["victim"].has("deafened"), lasts);
    }
}

#[test]
fn an_ally_rouses_a_sleeper_unless_it_is_a_dumb_beast() {
    let sleep = cursed(1, "condition = 'unconscious', ends_on = ['help']").does("damage = '30 fire'");
    let outcome = |keys| {
        let trial = sleep.clone().blue("friend", keys).does(POKE).orders("blue", "").roll(&[]);
        (trial["victim"].has("unconscious"), trial["friend"].dealt)
    };
    assert_eq!(["", "abilities.int = 7"].map(outcome), [(false, 0), (true, 1)]);
}

const WIS_10: &str = "save = { ability = 'wis', dc = 10 }";

#[test]
fn a_repeated_save_ends_an_effect_at_the_start_or_end_of_a_turn() {
    for (moment, pokes) in [("turn-start", 2), ("turn-end", 1)] {
        let held = cursed(3, &format!("condition = 'stunned', repeat_save = ['{moment}'], {WIS_10}")).does(POKE);
        assert_eq!(held.roll(&[9, 10])["witch"].taken, pokes, "{moment}");
    }
}

#[test]
fn damage_can_bring_a_repeated_save_against_the_actions_own_dc() {
    let charm = format!("cost = 'bonus', {WIS_10}, inflict = [{{ condition = 'charmed', repeat_save = ['damage'] }}]");
    let fight = gridless(1).red("witch", "").does(&charm).does(POKE).blue("victim", "");
    assert!(fight.roll(&[9, 9])["victim"].has("charmed") && !fight.roll(&[9, 10])["victim"].has("charmed"));
}

#[test]
fn a_second_failure_brings_the_next_stage() {
    let gaze =
        cursed(1, &format!("condition = 'restrained', repeat_save = ['turn-end'], {WIS_10}, then = ['petrified']"));
    let (stone, free) = (gaze.roll(&[9]), gaze.roll(&[10]));
    assert!(stone["victim"].has("petrified") && !stone["victim"].has("restrained"));
    assert_eq!((stone.winner.as_deref(), free["victim"].conditions.len()), (Some("red"), 0));
}

#[test]
fn immunity_to_the_condition_stops_the_whole_entry() {
    let witch = gridless(1).red("witch", "").does("inflict = [{ condition = 'poisoned', includes = ['paralyzed'] }]");
    assert!(witch.clone().blue("victim", "").roll(&[])["victim"].has("paralyzed"));
    assert!(!witch.blue("victim", "immune = ['poisoned']").roll(&[])["victim"].has("paralyzed"));
}

#[test]
fn levels_add_up_but_effects_of_one_name_do_not() {
    assert_eq!(cursed(1, "condition = 'exhaustion', levels = 2").roll(&[])["victim"].exhaustion, 2);
    assert_eq!(cursed(1, "condition = 'bleeding', levels = 4").roll(&[])["victim"].taken, 4);
    let witches = gridless(2).red("witch", "").copies(2).does("inflict = [{ name = 'corroded', ac = -1 }]");
    assert_eq!(witches.blue("victim", "").roll(&[])["victim"].ac, 9);
}

#[test]
fn a_granted_action_uses_up_its_charges() {
    let gift = "cost = 'bonus', uses = 1, on = 'self', inflict = [{ charges = 2, action = [{ damage = '1 fire', consume = true }] }]";
    assert_eq!(gridless(5).red("hero", "").does(gift).blue("mark", "").roll(&[])["mark"].taken, 2);
}

#[test]
fn a_scenario_defines_a_condition_of_its_own() {
    let frost =
        cursed(2, "condition = 'frostbitten'").with("condition.frostbitten = { speed = -10, ongoing = '1d4 cold' }");
    let victim = &frost.roll(&[3, 4])["victim"];
    assert_eq!((victim.speed, victim.taken, victim.has("frostbitten")), (20, 7, true));
}

#[test]
fn a_grapple_is_escaped_with_an_action_and_the_better_skill() {
    let grip = |keys: &str| {
        let crab =
            gridless(1).red("crab", "").does(&format!("inflict = [{{ condition = 'grappled', escape = 14{keys} }}]"));
        crab.blue("victim", "skills.acrobatics = 4")
    };
    assert!(grip("").roll(&[9])["victim"].has("grappled") && !grip("").roll(&[10])["victim"].has("grappled"));
    assert!(grip(", escape_skill = 'athletics'").roll(&[13])["victim"].has("grappled"));
}

#[test]
fn a_grapple_ends_when_its_source_is_incapacitated_or_out_of_reach() {
    for (answer, holds) in [(POKE, true), ("inflict = ['stunned']", false), ("push = 5", false)] {
        let crab = open(1, 5).listed().red("crab", "").does("inflict = ['grappled']");
        assert_eq!(crab.blue("victim", "").does(answer).roll(&[])["victim"].has("grappled"), holds, "{answer}");
    }
}

/// A worm swallows the victim, who strikes back with this much damage. Its friend pokes the worm.
fn swallowed(worm: &str, damage: u16, faces: &[u16]) -> Trial {
    let gulp = "inflict = [{ name = 'gulped', features = ['swallowed'], regurgitate = { damage = 30, dc = 14 } }]";
    let worm = open(1, 5).listed().red("worm", worm).does(gulp).red("leech", "").does(DART);
    worm.blue("victim", "").does(&format!("damage = '{damage} slashing'")).blue("friend", "").roll(faces)
}

#[test]
fn the_swallowed_are_out_of_everyone_elses_reach() {
    let trial = swallowed("", 29, &[]);
    assert_eq!(["worm", "victim", "friend"].map(|name| trial[name].taken), [29, 0, 1]);
}

#[test]
fn enough_damage_from_inside_or_the_hosts_death_frees_the_swallowed() {
    assert!(swallowed("", 30, &[14])["victim"].has("gulped"));
    assert_eq!(swallowed("", 30, &[13])["victim"].conditions, ["prone"]);
    assert_eq!(swallowed("hp = 5", 5, &[])["victim"].conditions, ["prone"]);
}

#[test]
fn an_attached_creature_is_carried_along() {
    let stirge = map(1, "21.....2")
        .listed()
        .blue("stirge", ROOTED)
        .does("inflict = [{ name = 'bitten', features = ['attached'] }]");
    let trial =
        stirge.blue("mark", "type = 'undead'").red("hero", "").does_with(POKE, "when = 'target undead'").roll(&[]);
    assert!(trial["hero"].has("bitten") && trial["mark"].taken == 1);
    assert_eq!(feet_between(&trial["hero"], &trial["stirge"]), 5);
}

#[test]
fn the_banished_neither_strike_nor_are_struck_and_then_return() {
    let banish = "cost = 'bonus', uses = 1, inflict = [{ features = ['banished'], rounds = 2 }]";
    let trial = open(3, 5).listed().red("mage", ROOTED).does(banish).does(POKE).blue("victim", "").does(POKE).roll(&[]);
    assert_eq!((trial["mage"].taken, trial["victim"].taken), (1, 1));
}

#[test]
fn the_charmed_do_not_attack_their_charmer() {
    assert_eq!(cursed(2, "condition = 'charmed'").does(POKE).roll(&[])["witch"].taken, 0);
    let breath = cursed(2, "condition = 'charmed'").does("area.cone = 15, damage = '1 fire'");
    assert_eq!(breath.roll(&[])["witch"].taken, 0);
    let witch = open(2, 5).listed().red("witch", "").does("inflict = ['charmed']").blue("victim", "");
    assert_eq!(witch.does("area.emanation = 15, damage = '1 fire'").roll(&[])["witch"].taken, 0);
}

#[test]
fn an_effect_whose_condition_is_suppressed_brings_nothing_with_it() {
    let trance = "inflict = [{ condition = 'charmed', includes = ['incapacitated'] }]";
    let acts = |calm: &str| {
        let fight = gridless(1).red("hypnotist", "").does(trance).does(calm);
        fight.blue("mark", "").does(POKE).red("bystander", "").roll(&[]).count("Poke")
    };
    assert_eq!(
        (
            acts("cost = 'bonus', damage = '1 cold'"),
            acts("cost = 'bonus', inflict = [{ name = 'calm', immune = ['charmed'] }]")
        ),
        (0, 1)
    );
}
