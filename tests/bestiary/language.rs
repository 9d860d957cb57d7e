//! The parts of the action language that the stranger monsters need, with scripted dice.

use bloodied::combat::Life;

use super::support::{Trial, scripted};

/// `first` takes one turn and then `second` does, each going down its list of actions. Both have 50 hit points.
fn duel(first: &str, second: &str, faces: &[u16]) -> Trial {
    scripted(&scenario(first, second, ""), faces)
}

fn scenario(first: &str, second: &str, more: &str) -> String {
    format!(
        "max_rounds = 1\n[field]\ndistance = 15\n\
         [creature.first]\nhp = 50\nspeed = 0\nfixed_initiative = 20\n{first}\n\
         [creature.second]\nhp = 50\nspeed = 0\nfixed_initiative = 10\n{second}\n\
         [side.a]\nmembers = {{ first = 1 }}\ntactics = 'listed'\n[side.b]\nmembers = {{ second = 1 }}\ntactics = 'listed'\n{more}"
    )
}

#[test]
fn blindsight_and_truesight_reach_only_so_far_and_only_blindsight_serves_the_blinded() {
    let glare = |senses: &str| {
        let first = format!("{senses}\naction = [{{ range = 30, sight = true, damage = '5 fire' }}]");
        duel(&first, "start = { conditions = ['invisible'] }", &[])["second"].taken
    };
    let blinded = "start = { conditions = ['blinded'] }";
    assert_eq!([glare("blindsight = 10"), glare("blindsight = 15"), glare("truesight = 15")], [0, 5, 5]);
    assert_eq!([glare(&format!("blindsight = 15\n{blinded}")), glare(&format!("truesight = 15\n{blinded}"))], [5, 0]);
}

#[test]
fn a_guard_can_name_a_trait() {
    let first = "trait = [{ name = 'Kin' }]\naction = [{ range = 30, when = 'not target kin', damage = '5 fire' }]";
    assert_eq!(duel(first, "", &[])["second"].taken, 5);
    assert_eq!(duel(first, "trait = [{ name = 'Kin' }]", &[])["second"].taken, 0);
}

#[test]
fn a_later_rider_is_judged_after_the_damage() {
    let is_prone = |later: bool| {
        let rider = format!("{{ later = {later}, when = 'target bloodied', inflict = ['prone'] }}");
        duel(&format!("action = [{{ range = 30, damage = '25 fire', rider = [{rider}] }}]"), "", &[])["second"]
            .has("prone")
    };
    assert_eq!([is_prone(false), is_prone(true)], [false, true]);
}

#[test]
fn dispelling_a_higher_spell_takes_a_check() {
    let stays = |level: u8, faces: &[u16]| {
        let ward = format!(
            "action = [{{ name = 'Ward', on = 'self', spell = true, level = {level}, inflict = [{{ ac = 2 }}] }}]"
        );
        duel(&ward, "action = [{ range = 30, dispel = { level = 3, bonus = 4 } }]", faces)["first"].has("ward")
    };
    assert_eq!([stays(3, &[]), stays(5, &[10]), stays(5, &[11])], [false, true, false]);
}

#[test]
fn dispelling_an_enemy_ends_the_spell_that_it_concentrates_on() {
    let hex = "action = [{ range = 30, spell = true, level = 2, concentration = true, inflict = ['poisoned'] }]";
    assert!(duel(hex, "", &[])["second"].has("poisoned"));
    assert!(!duel(hex, "action = [{ range = 30, dispel = { level = 3, bonus = 0 } }]", &[])["second"].has("poisoned"));
}

#[test]
fn a_bond_holds_until_attacks_destroy_it() {
    let is_held = |damage: &str, faces: &[u16]| {
        let web = "action = [{ range = 30, inflict = [{ condition = 'restrained', bond = { ac = 10, hp = 6, vulnerable = ['fire'] } }] }]";
        duel(web, &format!("action = [{{ times = 2, attack = 0, damage = '{damage}' }}]"), faces)["second"]
            .has("restrained")
    };
    // The Restrained attack with Disadvantage.
    assert!(!is_held("3 slashing", &[10, 10, 10, 10]));
    assert!(is_held("3 slashing", &[10, 10, 9, 20]));
    assert!(!is_held("4 fire", &[10, 10]));
    assert!(is_held("9 poison", &[]));
}

#[test]
fn an_ally_who_helps_makes_the_escape_check() {
    let is_wounded = |face: u16| {
        let wound = "name = 'wound', escape = 12, escape_skill = 'medicine', ends_on = ['help'], deny = ['action']";
        let text = format!(
            "max_rounds = 1\n[field]\ngrid = false\n\
             [creature.devil]\nhp = 50\nfixed_initiative = 20\naction = [{{ inflict = [{{ {wound} }}] }}]\n\
             [creature.victim]\nhp = 50\nfixed_initiative = 10\naction = [{{ damage = '9 fire' }}]\n\
             [creature.medic]\nhp = 50\nfixed_initiative = 5\nskills = {{ medicine = 3 }}\n\
             [side.a]\nmembers = {{ devil = 1 }}\ntactics = 'listed'\ntarget = 'first'\n\
             [side.b]\nmembers = {{ victim = 1, medic = 1 }}"
        );
        scripted(&text, &[face])["victim"].has("wound")
    };
    assert_eq!([is_wounded(8), is_wounded(9)], [true, false]);
}

#[test]
fn only_a_blow_that_is_wholly_absorbed_is_turned_back() {
    let taken = |face: u16| {
        let deflect =
            "action = [{ cost = 'reaction', trigger = 'damaged', range = 30, absorb = '1d10', damage = '7 force' }]";
        let trial = duel("action = [{ range = 30, damage = '6 fire' }]", deflect, &[face]);
        [trial["first"].taken, trial["second"].taken]
    };
    assert_eq!([taken(5), taken(6)], [[0, 1], [7, 0]]);
}

#[test]
fn a_damage_penalty_comes_off_damage_without_an_attack_but_a_bonus_does_not_add() {
    let dealt = |change: i32| {
        let first =
            format!("trait = [{{ damage_bonus = '{change}' }}]\naction = [{{ range = 30, damage = '10 fire' }}]");
        duel(&first, "", &[])["second"].taken
    };
    assert_eq!([dealt(-3), dealt(3)], [7, 10]);
}

#[test]
fn a_denied_rest_gives_nothing() {
    let hp = |denied: &str| {
        let first = format!("start = {{ hp = 5 }}\ntrait = [{{ deny = ['{denied}'] }}]");
        scripted(&scenario(&first, "", "[[stage]]\nrest = 'long'"), &[])["first"].hp
    };
    assert_eq!([hp("long-rest"), hp("short-rest")], [5, 50]);
}

#[test]
fn an_effect_can_end_when_its_holder_deals_damage() {
    let stays_unseen = |damage: u8| {
        let fade =
            "{ trigger = 'fight-start', on = 'self', inflict = [{ condition = 'invisible', ends_on = ['harm'] }] }";
        duel(
            &format!("action = [{fade}, {{ name = 'Spit', range = 30, damage = '{damage} fire' }}]"),
            "reduce = { fire = 5 }",
            &[],
        )["first"]
            .has("invisible")
    };
    assert_eq!([stays_unseen(5), stays_unseen(6)], [true, false]);
}

#[test]
fn lost_hit_points_pass_by_resistance_and_temporary_hit_points_and_can_drop() {
    let after = |lost: &str, faces: &[u16]| {
        let second = "resist = ['all']\nstart = { temp_hp = 20 }";
        let trial = duel(&format!("action = [{{ range = 30, lose_hp = '{lost}' }}]"), second, faces);
        (trial["second"].hp, trial["second"].taken, trial["second"].life)
    };
    assert_eq!(after("2d6", &[3, 4]), (43, 0, Life::Up));
    // A 20 on the first death save brings it back with 1.
    assert_eq!(after("50", &[20]), (1, 0, Life::Up));
}
