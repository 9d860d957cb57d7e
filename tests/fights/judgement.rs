//! `best` does things in a sensible order, and keeps what it would waste.

use bloodied::{rules::Edge, scenario::Stance};

use super::{setup::*, support::Setup};

#[test]
fn invisibility_that_an_attack_would_end_comes_after_the_attack() {
    let vanish = "cost = 'bonus', on = 'self', inflict = [{ condition = 'invisible', ends_on = ['attack'] }]";
    let wisp = gridless(2).orders("red", "").red("wisp", "").does(vanish).does(SWORD);
    let trial = wisp.blue("guard", "").does(SWORD).roll(&[2; 7]);
    assert_eq!(attack_edges(&trial), [Edge::Normal, Edge::Disadvantage, Edge::Advantage, Edge::Disadvantage]);
}

#[test]
fn a_surge_is_kept_for_melee_until_its_owner_is_bloodied() {
    let surges = |distance, keys: &str, faces: &[u16]| {
        let hero = open(1, distance).red("hero", &format!("stance = 'melee', {keys}")).does(SWORD).does(BOW);
        let hero = hero.does("name = 'Surge', cost = 'extra', uses = 1, use = ['any attack']");
        hero.blue("mark", ROOTED).roll(faces).count("Surge")
    };
    assert_eq!(surges(60, "hp = 100", &[2]), 0);
    assert_eq!(surges(30, "hp = 100", &[2, 2]), 1);
    assert_eq!(surges(60, "start.hp = 50", &[2, 2]), 1);
}

#[test]
fn an_archer_does_not_walk_into_melee_for_an_extra_attack() {
    let archer = open(1, 30).red("archer", "stance = 'ranged'").does(DART).does_with(POKE, "cost = 'extra'");
    assert_eq!(archer.blue("mark", ROOTED).roll(&[]).count("Poke"), 0);
}

#[test]
fn a_spell_that_holds_only_the_fallen_gives_way_to_another() {
    let hold = "name = 'Hold', concentration = true, inflict = ['paralyzed']";
    let mage = gridless(2)
        .orders("red", "target = 'first'")
        .red("mage", "")
        .does(hold)
        .red("friend", "")
        .does("damage = '100 fire', uses = 1");
    let trial = mage.blue("ogre", "kind = 'pc'").copies(2).orders("blue", "first_aid = 'never'").roll(&[10, 10]);
    assert_eq!(trial.count("Hold"), 2, "{}", trial.story);
}

#[test]
fn a_mark_and_the_attack_after_it_go_to_one_enemy() {
    let hunter = gridless(1)
        .orders("red", "")
        .red("hunter", "spellcasting = { ability = 'wis', slots = [1] }, spells = ['hunters-mark']");
    let hunter = hunter.does(SWORD).blue("bear", "").does("damage = '12 slashing'");
    let trial = hunter.blue("wolf", "hp = 60").does("damage = '12 slashing'").roll(&[10, 6, 20, 20]);
    assert_eq!(trial["hunter"].dealt, 10 + 6, "{}", trial.story);
}

#[test]
fn a_front_line_caster_who_would_soon_lose_a_blessing_attacks_instead() {
    let blesses = |keys: &str, faces: &[u16]| {
        let bless = "name = 'Bless', on = 'ally', range = 30, concentration = true, inflict = [{ worth = 5 }]";
        let knight =
            gridless(1).orders("red", "").red("knight", keys).does("attack = 20, damage = '10 slashing'").does(bless);
        let trial =
            knight.blue("giant", "hp = 500, start.conditions = ['stunned']").does("damage = '99 cold'").roll(faces);
        trial.count("uses Bless")
    };
    assert_eq!((blesses("hp = 30", &[10, 10]), blesses("hp = 3000, saves.con = 10", &[])), (0, 1));
}

#[test]
fn a_charm_that_damage_would_end_comes_after_the_attack() {
    let charm = "cost = 'bonus', inflict = [{ condition = 'charmed', ends_on = ['damage'] }]";
    let vampire = gridless(1).orders("red", "").red("vampire", "").does(charm).does(POKE);
    let trial = vampire.blue("knight", "").roll(&[]);
    assert!(trial["knight"].has("charmed") && trial["knight"].taken == 1);
}

#[test]
fn a_charge_is_counted_before_it_is_made() {
    let taken = |distance| {
        let gore = "attack = 0, damage = '8 piercing', rider = [{ when = 'charged 20', damage = '8 piercing' }]";
        open(1, distance).red("bull", "").does(SWORD).does(gore).blue("mark", ROOTED).roll(&[10])["mark"].taken
    };
    assert_eq!((taken(20), taken(25)), (10, 16));
}

#[test]
fn a_legendary_action_is_not_worth_ending_invisibility_for() {
    let vanish = "on = 'self', inflict = [{ condition = 'invisible', ends_on = ['harm'] }]";
    let pokes = |setup: Setup| setup.does_with(POKE, "cost = 'legendary'").blue("mark", "").roll(&[]).count("Poke");
    let dragon = gridless(1).orders("red", "").red("dragon", "legendary_actions = 1");
    assert_eq!((pokes(dragon.clone()), pokes(dragon.does(vanish))), (1, 0));
}

#[test]
fn a_rampage_goes_on_from_a_killing_blow_to_another_enemy() {
    let hyena = gridless(1).orders("red", "").red("hyena", "").does(SWORD);
    let hyena = hyena.does("trigger = 'hit', uses = 1, move = 'half', use = ['Sword']");
    assert_eq!(hyena.blue("rat", "hp = 5").copies(2).roll(&[10, 10]).winner.as_deref(), Some("red"));
}

/// How often a creature gives an effect instead of striking, against a dangerous enemy.
fn inflictions(rules: &str, effect: &str, enemy: &str) -> usize {
    let hexer = gridless(1).rules(rules).orders("red", "").red("hexer", "").does("damage = '30 force'");
    let hexer = hexer.does(&format!("name = 'Hex', inflict = [{effect}]"));
    hexer.blue("giant", &format!("hp = 500, {enemy}")).does("damage = '60 cold'").twos().count("uses Hex")
}

#[test]
fn a_level_of_exhaustion_is_worth_an_action_if_it_kills() {
    let with = |rules| inflictions(rules, "{ condition = 'exhaustion' }", "start.exhaustion = 1");
    assert_eq!([with("exhaustion_death = 2"), with("exhaustion_death = 6")], [1, 0]);
}

#[test]
fn a_drink_is_worth_an_action_if_it_brings_a_blackout() {
    let with = |rules| inflictions(rules, "{ condition = 'intoxicated' }", "");
    assert_eq!(
        ["blackout_level = 1", "blackout_level = 1, blackout = false", "blackout_level = 6"].map(with),
        [1, 0, 0]
    );
}

#[test]
fn of_two_like_enemies_it_fells_the_one_that_the_drop_would_kill() {
    let victim = |rules| {
        let hero = gridless(1).rules(rules).orders("red", "").red("hero", "").does("damage = '100 force'");
        let fresh = hero.blue("fresh", "kind = 'pc'").does("damage = '41 cold'");
        let trial = fresh.blue("weary", "kind = 'pc', start.exhaustion = 3").does("damage = '40 cold'").twos();
        if trial["weary"].taken > 0 { "weary" } else { "fresh" }
    };
    assert_eq!(["exhaustion_per_drop = 3", "exhaustion_per_drop = 1"].map(victim), ["weary", "fresh"]);
}

#[test]
fn a_second_fear_is_worth_an_action_if_the_cowering_would_last() {
    let scares = |rules| {
        let hexer = gridless(1).rules(rules).orders("red", "").red("hexer", "").does("damage = '36 force'");
        let hexer = hexer.does("name = 'Scare', save = { ability = 'wis', dc = 19 }, inflict = ['frightened']");
        let giant = hexer.blue("giant", "hp = 500, start.conditions = ['frightened']").does("damage = '60 cold'");
        giant.twos().count("uses Scare")
    };
    assert_eq!(["cowering_dc = 20", "cowering_dc = 1"].map(scares), [1, 0]);
}

#[test]
fn a_bonus_move_is_not_taken_if_it_would_cost_the_attack() {
    let runner = open(1, 50).red("runner", "leaning = 'melee', trait = [{ features = ['action-or-bonus'] }]");
    let runner = runner.does("name = 'Run', cost = 'bonus', move = 'full'").does(SWORD).does(BOW);
    assert_eq!(runner.blue("mark", ROOTED).twos().count("uses Run"), 0);
}

#[test]
fn a_charge_with_an_area_moves_before_it_strikes() {
    let charge = "damage = '8 bludgeoning', area = { cube = 10 }, move = 20";
    let taken = |distance| {
        open(1, distance).red("bull", "speed = 10").does(charge).blue("mark", ROOTED).roll(&[])["mark"].taken
    };
    assert_eq!((taken(35), taken(45)), (8, 0));
}

#[test]
fn a_blow_goes_to_the_enemy_whose_healer_would_come_too_late() {
    let trial = |early: &str, late: &str| {
        let ogre = gridless(1).orders("red", "").red("ogre", "").does("damage = '10 bludgeoning'");
        let twins = ogre
            .blue("left", &format!("hp = 20, {early}"))
            .does(SWORD)
            .blue("right", &format!("hp = 20, {late}"))
            .does(SWORD);
        twins
            .blue("priest", "hp = 500, fixed_initiative = 10")
            .does("on = 'ally', heal = '20', when = 'target down'")
            .roll(&[2, 2])
    };
    let (before, after) = ("fixed_initiative = 15", "fixed_initiative = 5");
    assert_eq!((trial(before, after)["left"].taken, trial(after, before)["right"].taken), (10, 10));
}

#[test]
fn a_second_grab_of_a_routine_goes_to_an_enemy_who_is_still_free() {
    let grab = "name = 'Grab', cost = 'part', attack = 20, inflict = ['restrained']";
    let squid = gridless(1).orders("red", "").red("squid", "").does("use = ['2 grab']").does(grab);
    let trial = squid.blue("diver", "").does(POKE).copies(2).roll(&[10, 10]);
    assert!(trial["diver #1"].has("restrained") && trial["diver #2"].has("restrained"), "{}", trial.story);
}

#[test]
fn a_part_of_a_routine_that_would_help_the_enemy_is_left_out() {
    let demon = gridless(1).orders("red", "").red("demon", "").does("use = ['poke', 'purge']").does(POKE);
    let demon = demon.does("name = 'Purge', cost = 'part', cure = ['poisoned']");
    let trial = demon.blue("knight", &starts("poisoned")).does(POKE).roll(&[]);
    assert!(trial["knight"].has("poisoned") && trial["knight"].taken == 1, "{}", trial.story);
}

#[test]
fn a_slow_brute_dashes_rather_than_stop_for_a_minor_effect() {
    let glares = |worth: u8| {
        let glare = format!("name = 'Glare', range = 120, inflict = [{{ worth = {worth}, rounds = 1 }}]");
        let mummy = open(1, 60).red("mummy", "speed = 20").does("damage = '40 necrotic'").does(&glare);
        let trial = mummy.blue("mark", ROOTED).roll(&[]);
        (trial.count("uses Glare"), trial.count("mummy dashes"))
    };
    assert_eq!((glares(2), glares(99)), ((0, 1), (1, 0)));
}

#[test]
fn a_flier_that_is_attached_does_not_rise_and_lose_its_hold() {
    let latch = "attack = 20, damage = '5 piercing', inflict = [{ name = 'latched', features = ['attached'] }]";
    let height = |bite: &str| {
        let bat = open(1, 10).red("bat", "fly = 60, trait = [{ name = 'Flyby', features = ['flyby'] }]").does(bite);
        bat.blue("mark", ROOTED).does(POKE).roll(&[10])["bat"].height
    };
    assert_eq!((height(latch), height("attack = 20, damage = '5 piercing'")), (0, 10));
}

#[test]
fn a_giant_keeps_its_distance_only_from_those_who_cannot_shoot_back() {
    let stance = |weapon: &str, orders: &str| {
        let giant =
            open(1, 30).red("giant", "size = 'huge'").does(SWORD).does("attack = 0, range = 120, damage = '9 cold'");
        let plan = super::support::plan(&giant.blue("hero", orders).does(weapon).to_string());
        plan.encounter[plan.encounter.members[0].creature].stance
    };
    assert_eq!(
        (stance(SWORD, ""), stance(BOW, ""), stance(BOW, "stance = 'melee'")),
        (Stance::Ranged, Stance::Melee, Stance::Melee)
    );
}

#[test]
fn a_spell_that_is_brought_to_a_fight_cannot_be_countered() {
    let ward = "trigger = 'fight-start', on = 'self', spell = true, temp_hp = '5'";
    let counter = "trigger = 'enemy-spell', cost = 'reaction', range = 60, counter = true";
    let trial = gridless(1).red("mage", "").does(ward).blue("lich", "").does(counter).roll(&[]);
    assert_eq!(trial["mage"].temp_hp, 5, "{}", trial.story);
}

#[test]
fn a_ranged_part_of_a_routine_goes_where_it_does_most() {
    let devil = open(1, 5).red("devil", ROOTED).does("use = ['poke', 'bolt']").does(POKE);
    let devil = devil.does("name = 'Bolt', cost = 'part', range = 60, damage = '20 fire'");
    let guarded = devil.blue("guard", "hp = 500, speed = 0").blue("priest", "hp = 20, speed = 0, leaning = 'ranged'");
    let trial = guarded.does(DART).set("field", "map = '12...2'").unset("field", "distance").roll(&[]);
    assert_eq!((trial["guard"].taken, trial["priest"].taken), (1, 20), "{}", trial.story);
}

#[test]
fn a_brute_makes_no_bad_ground_round_an_archer_that_it_must_wade_to() {
    let thickets = |enemy: &str| {
        let thicket = "name = 'Thicket', cost = 'bonus', uses = 1, range = 90, area.sphere = 5, zone = { rounds = 9, difficult = true }, inflict = [{ worth = 1, rounds = 1 }]";
        let brute = open(1, 80).red("brute", "").does("damage = '30 piercing'").does(thicket);
        brute.blue("enemy", "speed = 5").does(enemy).roll(&[]).count("uses Thicket")
    };
    assert_eq!((thickets(DART), thickets(POKE)), (0, 1));
}

#[test]
fn a_legendary_flier_rises_out_of_reach_once_it_has_struck() {
    let keys = "fly = 60, legendary_actions = 1, trait = [{ name = 'Flyby', features = ['flyby'] }]";
    let dragon = open(1, 10).red("dragon", keys).does(SWORD);
    let trial = dragon.blue("knight", "").does("damage = '30 slashing'").twos();
    assert_eq!((trial.count("dragon uses Sword"), trial["knight"].dealt), (1, 0), "{}", trial.story);
}

#[test]
fn a_ranged_blow_fells_the_enemy_who_would_act_before_a_friend_could() {
    let archer = gridless(1).orders("red", "").red("archer", "").does("range = 60, damage = '10 piercing'");
    let line = archer.blue("soon", "hp = 10").does(POKE).red("friend", "").blue("late", "hp = 9").does(POKE);
    let trial = line.orders("blue", "first_aid = 'never'").twos();
    assert_eq!((trial["soon"].taken, trial["late"].taken), (10, 0), "{}", trial.story);
}

#[test]
fn a_bonus_spell_counts_with_the_cantrip_that_it_leaves_room_for() {
    let dealt = |cantrip: u8| {
        let spell = |keys: &str| format!("range = 60, spell = true, {keys}");
        let mage = gridless(1).orders("red", "").red("mage", "spellcasting = { ability = 'int', slots = [2] }");
        let mage = mage.does(&spell("level = 1, slot = true, damage = '20 force'"));
        let mage = mage.does(&spell("level = 1, slot = true, cost = 'bonus', damage = '12 force'"));
        mage.does(&spell(&format!("damage = '{cantrip} force'"))).blue("mark", "").roll(&[])["mark"].taken
    };
    assert_eq!([5, 10].map(dealt), [20, 12 + 10]);
}

#[test]
fn a_bonus_for_one_dart_is_not_counted_for_them_all() {
    let darts = "range = 60, times = 5, damage = '2 force', rider = [{ once = true, damage = '5 force' }]";
    let taken = |bolt: u8| {
        let mage = gridless(1).orders("red", "").red("mage", "").does(darts);
        mage.does(&format!("range = 60, damage = '{bolt} force'")).blue("mark", "").roll(&[])["mark"].taken
    };
    assert_eq!([14, 16].map(taken), [5 * 2 + 5, 16]);
}

#[test]
fn a_bonus_that_does_not_apply_takes_nothing_from_the_darts() {
    let holy = "rider = [{ once = true, when = 'target undead', damage = '20 force' }]";
    let mage = gridless(1).orders("red", "").red("mage", "").does("range = 60, damage = '5 force'");
    let mage = mage.does(&format!("range = 60, times = 5, damage = '2 force', {holy}"));
    assert_eq!(mage.blue("mark", "").roll(&[])["mark"].taken, 5 * 2);
}

#[test]
fn a_flier_that_only_pecks_from_the_air_comes_down_after_an_age() {
    let pokes = |rounds| {
        let imp = open(rounds, 10).at_their_best().red("imp", "fly = 30, hp = 10000");
        let imp = imp.does("range = 30, damage = '2 fire'").does("name = 'Poke', damage = '3 piercing'");
        imp.blue("bear", "hp = 10000").does("name = 'Maul', damage = '30 slashing'").twos().count("uses Poke")
    };
    assert!(pokes(60) == 0 && pokes(65) > 0);
}

#[test]
fn damage_that_legendary_resistance_would_cancel_is_not_counted_on() {
    let rays = |keys| {
        let ray = "name = 'Ray', save = { ability = 'dex', dc = 15 }, damage = '30 force', inflict = ['deafened']";
        let mage = gridless(1).orders("red", "").red("mage", "").does(ray).does("damage = '8 force'");
        mage.blue("dragon", keys).twos().count("uses Ray")
    };
    assert_eq!(["", "legendary_resistance = 1"].map(rays), [1, 0]);
}
