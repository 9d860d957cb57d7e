//! Spells that summon, transform, control, enclose or ward. Every die shows a 2 unless faces are given.

use bloodied::{combat::Life, rules::Edge};

use super::duel::{Duel, JABS, PASSES, STINGS, cast};
use crate::support::Setup;

const ROOTED: &str = "speed = 0";

#[test]
fn these_deal_their_damage_in_the_first_round() {
    for (spell, taken) in [
        ("arcane-hand", 5 * 2),
        ("arcane-sword", 4 * 2 + 4),
        ("conjure-fey", 3 * 2 + 4),
        ("contagion", 11 * 2),
        ("delayed-blast-fireball", 12 * 2),
        ("find-steed", 2 + 2),
        ("giant-insect", 2 * (2 + 3 + 4 + 2)),
        ("prismatic-spray", 12 * 2),
        ("summon-dragon", 2 * (2 + 4 + 5) + 2 * 2),
        ("wind-wall", 4 * 2),
    ] {
        assert_eq!(cast(spell).bonus_spent().twos().lost("foe"), taken, "{spell}");
    }
}

trait Busy {
    fn bonus_spent(self) -> Self;
}

impl Busy for Setup {
    /// The spell is all that the caster does on the turn that it casts it.
    fn bonus_spent(self) -> Self {
        self.caster("trait = [{ features = ['action-or-bonus'] }]")
    }
}

#[test]
fn these_strike_as_they_are_made_and_as_a_turn_inside_ends() {
    for (spell, each) in [("blade-barrier", 6 * 2), ("wall-of-thorns", 7 * 2)] {
        assert_eq!(cast(spell).apart(30).foe(ROOTED).twos().lost("foe"), 2 * each, "{spell}");
    }
    assert_eq!(cast("conjure-celestial").apart(30).foe(ROOTED).twos().lost("foe"), 2 * 6 * 2);
    assert_eq!(cast("wall-of-fire").apart(30).foe(ROOTED).foe(PASSES).twos().lost("foe"), 5 + 10);
}

#[test]
fn a_wall_runs_across_the_enemy_s_rank() {
    let trial = cast("wind-wall").apart(30).foes(5).foe(ROOTED).twos();
    assert_eq!(trial.combatants.iter().filter(|each| each.taken == 8).count(), 5);
}

#[test]
fn these_strike_later() {
    let lost = |spell, rounds| cast(spell).apart(30).foe(ROOTED).rounds(rounds).twos().lost("foe");
    assert_eq!(lost("conjure-elemental", 2), 8 * 2 + 4 * 2);
    assert_eq!(lost("faithful-hound", 3), 2 * 4 * 2);
    assert_eq!(lost("guardian-of-faith", 9), 60);
    assert_eq!(lost("phantasmal-force", 1), 2 * 2);
    assert_eq!(lost("flaming-sphere", 1), 2 * 2 * 2);
}

#[test]
fn these_give_a_new_way_to_strike() {
    assert_eq!(cast("dragons-breath").twos().lost("foe"), 3 * 2);
    assert_eq!(cast("flame-blade").twos().lost("foe"), 3 * 2 + 4);
    assert_eq!(cast("magic-weapon").armed().twos().lost("foe"), 11);
    assert_eq!(cast("conjure-minor-elementals").armed().rounds(2).twos().lost("foe"), 10 + 2 * 2);
    assert_eq!(cast("heat-metal").rounds(2).twos().lost("foe"), 0);
    assert_eq!(
        cast("heat-metal").foe("trait = [{ name = 'Metal Armor' }]").bonus_spent().rounds(2).twos().lost("foe"),
        2 * 2 * 2
    );
}

#[test]
fn a_spell_that_moves_about_is_held_to_its_pace() {
    let setup = cast("spiritual-weapon").set("side.party", "target = 'first'").caster(ROOTED).foe("hp = 1").add(
        "foes",
        "far",
        "hp = 99, ac = 1, speed = 0",
    );
    let setup = setup.field("map = '1.a........b', legend = { a.start = 'foe', b.start = 'far' }");
    assert_eq!([2, 3].map(|rounds| setup.clone().rounds(rounds).twos().lost("far")), [0, 6]);
}

#[test]
fn an_orb_leaps_on_a_match() {
    let setup = cast("chromatic-orb").foes(3);
    let lost = |faces| {
        let trial = setup.roll(faces);
        [1, 2, 3].map(|copy| trial.lost(&format!("foe #{copy}")))
    };
    assert_eq!((lost(&[10, 1, 2, 3, 35]), lost(&[10, 1, 1, 1, 34, 10, 2, 2, 2, 1])), ([6, 0, 0], [3, 6, 0]));
}

#[test]
fn these_leave_a_condition() {
    for (spell, condition) in [
        ("compulsion", "charmed"),
        ("eyebite", "unconscious"),
        ("flesh-to-stone", "restrained"),
        ("irresistible-dance", "charmed"),
    ] {
        assert!(cast(spell).twos()["foe"].has(condition), "{spell}");
    }
    assert!(cast("flesh-to-stone").rounds(3).twos()["foe"].has("petrified"));
    assert!(!cast("flesh-to-stone").rounds(2).twos()["foe"].has("petrified"));
    for (spell, distance) in [("grease", 30), ("sleet-storm", 60)] {
        assert!(cast(spell).apart(distance).foe(ROOTED).twos()["foe"].has("prone"), "{spell}");
    }
}

#[test]
fn these_take_a_foe_out_of_the_fight() {
    for (spell, rounds) in [
        ("forcecage", 2),
        ("mass-suggestion", 2),
        ("maze", 2),
        ("resilient-sphere", 2),
        ("suggestion", 2),
        ("wall-of-force", 2),
        ("wall-of-stone", 2),
        ("wall-of-ice", 2),
    ] {
        assert_eq!(cast(spell).foe(STINGS).rounds(rounds).twos().lost("caster"), 0, "{spell}");
    }
    let blinks = "action = [{ name = 'Sting', range = 60, damage = '1 piercing' }, { name = 'Step', cost = 'bonus', teleport = 30 }]";
    assert_eq!(cast("wall-of-force").foe(blinks).twos().lost("caster"), 1);
}

#[test]
fn the_dominated_turn_on_their_friends() {
    for (spell, kind) in [("dominate-beast", "beast"), ("dominate-person", "humanoid"), ("dominate-monster", "giant")] {
        let trial = cast(spell)
            .foes(2)
            .foe(JABS)
            .foe(&format!("type = '{kind}'"))
            .orders("party", "tactics = 'listed', target = 'first'")
            .twos();
        assert_eq!(trial.lost("foe #2"), 10, "{spell}");
    }
}

#[test]
fn divine_word_goes_by_hit_points() {
    let foe = |keys| cast("divine-word").foe(keys).twos().combatants.remove(1);
    assert_eq!(foe("hp = 20").life, Life::Dead);
    assert!(foe("hp = 30").has("stunned") && foe("hp = 40").has("blinded") && foe("hp = 50").has("deafened"));
    assert!(foe("hp = 51").conditions.is_empty() && foe("type = 'fiend'").fled);
}

#[test]
fn these_give_a_form_and_its_hit_points() {
    for (spell, level, hp) in [
        ("polymorph", 8, 136),
        ("polymorph", 7, 168),
        ("animal-shapes", 1, 82),
        ("shapechange", 17, 256),
        ("true-polymorph", 20, 337),
    ] {
        assert_eq!(
            cast(spell).caster(&format!("level = {level}")).twos().count(&format!("caster has {hp} temporary")),
            1,
            "{spell}"
        );
    }
    let trial = cast("enlarge-reduce").armed().rounds(2).twos();
    assert_eq!((trial.lost("foe"), trial["caster"].has("enlarged")), (12, true));
}

#[test]
fn these_lessen_what_their_target_takes() {
    let lost = |spell, kind: &str| {
        cast(spell).foe(&format!("action = [{{ range = 60, damage = '10 {kind}' }}]")).twos().lost("caster")
    };
    assert_eq!((lost("mind-blank", "psychic"), lost("protection-from-energy", "fire")), (0, 5));
    assert_eq!((lost("protection-from-poison", "poison"), lost("resistance", "slashing")), (5, 8));
    assert_eq!(cast("ray-of-enfeeblement").foe(JABS).twos().lost("caster"), 8);
    assert_eq!(cast("barkskin").twos()["caster"].ac, 17);
    assert_eq!([3, 4].map(|face| cast("blink").foe(STINGS).roll(&[face]).lost("caster")), [1, 0]);
}

#[test]
fn an_aura_of_life_raises_the_fallen() {
    let trial = cast("aura-of-life").apart(30).ally("start.hp = 0, fixed_initiative = 1, kind = 'pc'").twos();
    assert_eq!(trial["ally"].hp, 1);
}

#[test]
fn a_globe_stops_the_lower_spells() {
    let lost = |level: u8| {
        let spell = format!("action = [{{ spell = true, level = {level}, range = 60, damage = '9 force' }}]");
        cast("globe-of-invulnerability").caster(ROOTED).apart(40).foe(&spell).twos().lost("caster")
    };
    assert_eq!((lost(5), lost(6)), (0, 9));
}

#[test]
fn sanctuary_turns_a_blow_and_a_warding_bond_shares_it() {
    assert_eq!(cast("sanctuary").foe(JABS).twos().lost("caster"), 0);
    assert_eq!(cast("sanctuary").foe(JABS).foe(PASSES).twos().lost("caster"), 10);
    let trial =
        cast("warding-bond").ally("").foe("action = [{ when = 'target warding-bond', damage = '10 force' }]").twos();
    assert_eq!((trial.lost("ally"), trial.lost("caster")), (5, 5));
}

#[test]
fn these_hide_a_target_or_show_one() {
    let shoots = "action = [{ sight = true, range = 100, damage = '1 force' }]";
    for (spell, lost) in [("darkness", 0), ("fog-cloud", 0), ("silence", 1)] {
        assert_eq!(cast(spell).apart(60).foe(ROOTED).foe(shoots).twos().lost("caster"), lost, "{spell}");
    }
    let trial = cast("see-invisibility").armed().foe("start.conditions = ['invisible']").rounds(2).twos();
    assert_eq!(trial.attack_edges("caster"), [Edge::Normal]);
}

#[test]
fn these_bear_on_movement() {
    let foe = cast("spike-growth").apart(60).foe(JABS).twos().combatants.remove(1);
    assert!(foe.taken > 0 && foe.taken.is_multiple_of(4));
    let gap = |trial: crate::support::Trial| trial["foe"].square.x - trial["caster"].square.x;
    assert_eq!(gap(cast("gust-of-wind").apart(30).caster(ROOTED).foe(ROOTED).bonus_spent().twos()), 6 + 3 + 3);
    assert_eq!(cast("expeditious-retreat").apart(60).armed().foe(ROOTED).twos().lost("foe"), 10);
    assert!(!cast("freedom-of-movement").foe("action = [{ inflict = ['grappled'] }]").twos()["caster"].has("grappled"));
}

#[test]
fn a_goodberry_heals_one() {
    assert_eq!(cast("goodberry").caster("start.hp = 5").rounds(3).twos()["caster"].hp, 8);
}

#[test]
fn a_fiend_that_is_banished_for_the_whole_minute_stays_away() {
    let is_gone =
        |kind: &str, rounds| cast("banishment").foe(&format!("type = '{kind}'")).rounds(rounds).twos()["foe"].fled;
    assert_eq!((is_gone("fiend", 9), is_gone("fiend", 10), is_gone("giant", 11)), (false, true, false));
}

#[test]
fn animated_objects_strike_only_on_the_orders_of_a_bonus_action() {
    let slams = 2 * (2 * 2 + 3 + 4);
    let setup = cast("animate-objects").then("cost = 'bonus', damage = '1 fire'").rounds(2);
    assert_eq!(setup.twos().lost("foe"), 2 * slams);
    assert_eq!(cast("animate-objects").bonus_spent().twos().lost("foe"), 0);
    let with_a_friend_down = setup.ally("kind = 'pc', start.hp = 0").twos();
    assert_eq!(with_a_friend_down.lost("foe"), 2);
}

#[test]
fn the_six_dice_of_a_critical_orb_match_more_often() {
    // Six d8 all differ with a chance of 8!/2! in 8^6, or 8 in 100.
    let setup = cast("chromatic-orb").foes(2);
    let roll = |rest: &[u16]| setup.roll(&[&[20, 1, 1, 1, 1, 1, 1], rest].concat()).attacks("caster").len();
    assert_eq!((roll(&[93]), roll(&[92, 1])), (1, 2));
}
