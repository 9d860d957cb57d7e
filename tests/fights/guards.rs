//! Each clause of the guard language, where it holds and where it does not.

use super::{setup::*, support::Setup};

/// Whether a hero may dart a mark under a guard.
fn holds(guard: &str, hero: &str, mark: &str) -> bool {
    let hero = open(1, 30).listed().red("hero", hero).does_with(DART, &format!("when = '{guard}'"));
    hero.blue("mark", mark).roll(&[])["mark"].taken == 1
}

/// Whether an action's rider with this guard lands, after the hero's earlier bonus action.
fn rides(ground: Setup, before: &str, action: &str, guard: &str, faces: &[u16]) -> bool {
    let hero = ground.listed().red("hero", "").does_with("cost = 'bonus'", before);
    let hero = hero.does_with(action, &format!("rider = [{{ when = '{guard}', inflict = ['deafened'] }}]"));
    hero.blue("mark", "").roll(faces)["mark"].has("deafened")
}

#[test]
fn clauses_about_a_creature_read_its_state() {
    for (clause, yes, no) in [
        ("bloodied", "start.hp = 50", "start.hp = 51"),
        ("hurt", "start.hp = 99", ""),
        ("hp <= 20", "start.hp = 20", "start.hp = 21"),
        ("hp < 20", "start.hp = 19", "start.hp = 20"),
        ("hp = 20", "start.hp = 20", "start.hp = 19"),
        ("hp >= 20", "start.hp = 20", "start.hp = 19"),
        ("hp > 20", "start.hp = 21", "start.hp = 20"),
        ("poisoned", "start.conditions = ['poisoned']", ""),
        ("undead", "type = 'undead'", ""),
        ("large", "size = 'large'", "size = 'huge'"),
        ("large or smaller", "size = 'large'", "size = 'huge'"),
        ("huge or larger", "size = 'gargantuan'", "size = 'large'"),
        ("temp-hp > 0", "start.temp_hp = 1", ""),
    ] {
        assert!(holds(clause, yes, no) && !holds(clause, no, yes), "{clause}");
        for subject in ["target", "enemy"] {
            let guard = format!("{subject} {clause}");
            assert!(holds(&guard, no, yes) && !holds(&guard, yes, no), "{guard}");
        }
    }
    assert!(holds("target object", "", "kind = 'object'") && !holds("target object", "", ""));
    assert!(holds("target within 30", ROOTED, "") && !holds("target within 25", ROOTED, ""));
}

#[test]
fn clauses_join_and_keep_their_subject() {
    let (undead, hurt) = ("type = 'undead'", "start.hp = 9");
    assert!(holds("target undead or hurt", "", hurt) && !holds("target undead or hurt", hurt, ""));
    assert!(holds("hurt and target undead", hurt, undead) && !holds("hurt and target undead", "", undead));
    assert!(holds("not (hurt or undead)", "", "") && !holds("not (hurt or undead)", undead, ""));
    assert!(holds("undead or hurt and large", undead, ""), "`and` binds tighter");
}

#[test]
fn ally_means_any_other_on_the_side() {
    let acts = |guard: &str, friend: &str, faces: &[u16]| {
        let hero = gridless(1).red("hero", "start.hp = 1").does_with(POKE, &format!("when = 'ally {guard}'"));
        hero.red("friend", friend).blue("mark", "").roll(faces)["mark"].taken == 1
    };
    assert!(acts("bloodied", "start.hp = 50", &[]) && !acts("bloodied", "", &[]));
    for guard in ["down", "dying"] {
        assert!(acts(guard, "kind = 'pc', start.hp = 0", &[10]) && !acts(guard, "start.hp = 1", &[]));
    }
}

#[test]
fn clauses_ask_who_holds_whom() {
    for guard in ["target grappled by me", "holding >= 1", "inflicting grappled"] {
        assert!(rides(gridless(1), "inflict = ['grappled']", POKE, guard, &[]), "{guard}");
        assert!(!rides(gridless(1), "inflict = ['poisoned']", POKE, guard, &[]), "{guard}");
    }
    assert!(!holds("target grappled by me", "", &starts("grappled")));
    let crab = gridless(1).blue("bystander", "").blue("crab", "").does("inflict = ['grappled']");
    let trial = crab.red("hero", "").does_with(POKE, "when = 'target inflicting grappled'").roll(&[]);
    assert_eq!((trial["bystander"].taken, trial["crab"].taken), (0, 1));
}

#[test]
fn source_is_whoever_inflicted_the_effect() {
    let mark = "cost = 'bonus', inflict = [{ when = 'target source', advantage = ['attacked'] }]";
    let heroes = gridless(1).red("hunter", "").does(mark).does(SWORD).red("friend", "").does(SWORD);
    let trial = heroes.blue("mark", "").roll(&[1, 10, 1]);
    assert_eq!((trial["hunter"].dealt, trial["friend"].dealt), (10, 0));
}

#[test]
fn engaged_and_flanked_look_at_who_is_adjacent() {
    let darts = |rows, guard: &str| {
        let hero =
            map(1, rows).listed().red("friend", "").red("hero", ROOTED).does_with(DART, &format!("when = '{guard}'"));
        hero.blue("mark", "").roll(&[])["mark"].taken == 1
    };
    assert!(darts("1..12", "target flanked") && !darts("1.1.2", "target flanked"));
    assert!(darts("1..12", "target engaged") && !darts("1..12", "engaged") && darts("121", "engaged"));
}

#[test]
fn clauses_ask_about_the_action_at_hand() {
    let spell = format!("{BOW}, spell = true");
    for (guard, yes, no) in [
        ("melee", SWORD, BOW),
        ("ranged", BOW, SWORD),
        ("weapon", SWORD, &spell),
        ("spell", &spell, &format!("{SWORD}, magical = true")),
        ("magical", &spell, SWORD),
    ] {
        assert!(rides(gridless(1), POKE, yes, guard, &[10]) && !rides(gridless(1), POKE, no, guard, &[10]), "{guard}");
    }
    let rolls = |before, guard, faces: &[u16]| rides(gridless(1), before, SWORD, guard, faces);
    assert!(rolls(POKE, "critical", &[20]) && !rolls(POKE, "critical", &[19]));
    assert!(rolls("inflict = ['blinded']", "advantage", &[10, 10]) && !rolls(POKE, "advantage", &[10]));
    assert!(rolls("inflict = ['invisible']", "disadvantage", &[10, 10]) && !rolls(POKE, "disadvantage", &[10]));
    assert!(rolls(POKE, "using sword", &[10]) && !rolls(POKE, "using poke", &[10]));
    assert!(rolls("damage = '1 fire', tags = ['light']", "used light", &[10]));
    assert!(!rides(gridless(1), POKE, "damage = '1 fire', name = 'Flame'", "not used poke", &[]));
    assert!(rolls("concentration = true, inflict = ['poisoned']", "concentrating", &[10]));
    assert!(!rolls(POKE, "concentrating", &[10]));
}

#[test]
fn clauses_ask_about_the_damage_at_hand() {
    let answers = |damage: &str, guard: &str| {
        let ooze = gridless(1).red("hero", "").does(&format!("damage = '{damage}'")).blue("ooze", "");
        ooze.does_with(POKE, &format!("trigger = 'damaged', when = '{guard}'")).roll(&[])["hero"].taken == 1
    };
    assert!(answers("1 fire", "damage fire") && !answers("1 cold", "damage fire"));
    assert!(answers("10 fire", "damage >= 10") && !answers("9 fire", "damage >= 10"));
    assert!(!answers("1 fire", "own-turn") && holds("own-turn", "", ""));
}

#[test]
fn a_charge_needs_its_run_up() {
    let after = |distance, guard| rides(open(1, distance), "on = 'self', temp_hp = 1", SWORD, guard, &[10]);
    assert!(after(25, "charged 20") && !after(20, "charged 20"));
    assert!(after(10, "moved") && !after(5, "moved"));
}

#[test]
fn clauses_ask_about_the_fight() {
    let pokes = |ground: Setup, guard: &str, marks| {
        let hero = ground.red("hero", "").does_with(POKE, &format!("when = '{guard}'"));
        hero.blue("mark", "").copies(marks).roll(&[])["hero"].dealt
    };
    assert_eq!((pokes(gridless(5), "round = 1", 1), pokes(gridless(5), "round >= 4", 1)), (1, 2));
    assert_eq!((pokes(gridless(1), "enemies >= 3", 3), pokes(gridless(1), "enemies >= 3", 2)), (1, 0));
    assert_eq!((pokes(field(1, "sunlight = true"), "sunlight", 1), pokes(field(1, ""), "sunlight", 1)), (1, 0));
}

#[test]
fn a_guard_about_spending_is_not_asked_again_once_the_action_is_paid_for() {
    let mage = gridless(1)
        .red("mage", "")
        .does("name = 'Burst', area.sphere = 10, damage = '7 fire', when = 'not used burst'");
    assert_eq!(mage.blue("mark", "").roll(&[])["mark"].taken, 7);
}
