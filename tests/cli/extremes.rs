//! No input panics, overflows or hangs. In the dev profile an overflow is a panic.

use bloodied::{
    balance::verdict::Assessment,
    combat::Plan,
    dice::Roller,
    report::{self, CommandLine, Subject, narrate},
    scenario::Scenario,
    simulation::{self, Options},
};

use super::support::{mean, run};

const RICH: &str = r#"max_rounds = 6
[rules]
npc_death = "exact-zero"
[field]
distance = 15
[creature.knight]
hp = 44
hit_dice = "5d10+10"
ac = 15
speed = 30
abilities = { str = 18, con = 14 }
saves = { con = 5 }
skills = { medicine = 3 }
initiative = 1
vulnerable = ["cold", "bleed"]
reduce = { fire = 3, all = 1 }
carrying = 120
healers_kit = 10
regeneration = { hp = 2, from_zero = true, stopped_by = ["cold"] }
start = { hp = 30, temp_hp = 5, exhaustion = 1, intoxicated = 2, drinks = 3, bleed_stacks = 2, conditions = ["bleeding"] }
[[creature.knight.action]]
name = "Sword"
times = 2
attack = 7
reach = 10
damage = "1d8+4 slashing + 1d4 bleed"
push = 5
[[creature.knight.action]]
cost = "bonus"
on = "self"
heal = "2d4+2"
temp_hp = "5"
change_max_hp = "3"
uses = 1
[creature.witch]
hp = 30
size = "large"
fixed_initiative = 12
spellcasting = { ability = "int", dc = 13, slots = [2, 1] }
spells = ["magic-missile"]
trait = [{ name = "Ward", ac = 1, speed = 10, max_hp = 5, dc = 1, bonus = { save = "1d4" }, damage_bonus = "2" }]
[[creature.witch.action]]
cost = "extra"
save = { ability = "wis", dc = 13 }
range = [30, 90]
area = { sphere = 10 }
damage = "2d6 cold"
on_success = "half"
drain = "cold"
leech = "half"
inflict = [{ condition = "frightened", rounds = 2 }, { condition = "intoxicated", levels = 2 }]
recharge = 5
[[creature.witch.action]]
cost = "bonus"
teleport = 30
[side.party]
members = { knight = 2 }
first_aid = "always"
roll_hp = true
[side.foes]
members = { witch = 1 }
reinforcements = [{ round = 2, members = { witch = 1 } }]
morale = { losses = 50, dc = 10 }
finish_downed = true
[[stage]]
drink = { party = 4 }
[[stage]]
fight = ["party", "foes"]
[[stage]]
hours = 2
[[stage]]
rest = "short"
"#;

/// Takes a text as far as it goes: to an error, or through a run, its reports and a replay. Returns whether it ran.
fn survives(text: &str) -> bool {
    let attempt = || {
        let Ok(encounter) = Scenario::parse(text).and_then(|scenario| scenario.compile()) else { return false };
        // A crowd or a very long fight is slow, not wrong.
        if encounter.roster.len() > 200 || encounter.max_rounds > 100 {
            return false;
        }
        let plan = Plan::new(encounter);
        let results = simulation::run(&plan, &Options { threads: 1.try_into().ok(), ..Options::trials(2) }, &());
        let assessment = &Assessment::new(&plan.encounter, results.clone());
        let subject = Subject { plan: &plan, assessment, details: None, replay_command: "" };
        assert!(!report::run(&subject, &CommandLine::new("run")).text().contains("NaN"));
        let sheet = report::csv::run(&results);
        let mut rows = csv::Reader::from_reader(&sheet[..]).into_records().map(Result::unwrap);
        assert!(rows.all(|row| (4..7).all(|column| row[column].parse().is_ok_and(f64::is_finite))));
        narrate(&plan, &simulation::replay(&plan, 1, 0), |_, _| Ok::<_, ()>(())).is_ok()
    };
    std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("this scenario panics:\n{text}"))
}

/// Where each run of digits lies.
fn numbers(text: &str) -> Vec<std::ops::Range<usize>> {
    regex_lite::Regex::new("[0-9]+").unwrap().find_iter(text).map(|found| found.range()).collect()
}

fn replaced(text: &str, range: std::ops::Range<usize>, new: &str) -> String {
    format!("{}{new}{}", &text[..range.start], &text[range.end..])
}

#[test]
fn each_number_survives_its_smallest_and_largest_values() {
    assert!(survives(RICH));
    for range in numbers(RICH) {
        for values in [&["-1000000", "-1000", "0", "1"][..], &["1000000", "10000", "2000", "1000", "100", "6"]] {
            assert!(
                values.iter().any(|value| survives(&replaced(RICH, range.clone(), value)))
                    || values[0].starts_with('-')
            );
        }
    }
}

#[test]
fn mangled_text_is_an_error_or_a_run() {
    const PIECES: [&str; 20] = [
        "", "\"", "[", "]", "{", "}", "=", ",", ".", "\n", "-", "0", "999", "d", "+", "é", "\u{0}", "\u{202e}", "İ",
        "{1/0}",
    ];
    let (mut dice, lines): (_, Vec<_>) = (Roller::new(7, 0), RICH.lines().collect());
    let mut mangled = || {
        let mut lines: Vec<String> = lines.iter().map(|&line| line.into()).collect();
        let (here, there) = (dice.pick(lines.len()), dice.pick(lines.len()));
        match dice.pick(5) {
            0 => drop(lines.remove(here)),
            1 => lines.swap(here, there),
            2 => lines.insert(here, lines[there].clone()),
            _ => {
                let start = dice.pick(lines[here].len());
                let end = (start + dice.pick(3)).min(lines[here].len());
                lines[here].replace_range(start..end, PIECES[dice.pick(PIECES.len())]);
            }
        }
        lines.join("\n")
    };
    let ran = (0..600).filter(|_| survives(&mangled())).count();
    assert!((60..540).contains(&ran), "{ran} of 600 ran, so the mangling tests only one of the two");
}

const TITANS: &str = r#"max_rounds = 3
field.grid = false
[creature.titan]
kind = "pc"
hp = 1000000
vulnerable = ["all"]
start = { temp_hp = 1000000, bleed_stacks = 1000000, intoxicated = 5 }
[[creature.titan.action]]
times = 100
attack = 1000
damage = "1000000+10d1000 bleed + 1000000 fire + 1000000 true"
inflict = [{ condition = "intoxicated", levels = 10000 }, { condition = "bleeding", levels = 10000 }]
[side.red]
members.titan = 2
finish_downed = true
[side.blue]
members.titan = 2
"#;

#[test]
fn many_limits_at_once_do_not_overflow() {
    assert!(survives(TITANS));
    assert!(survives(&format!("rules.preset = 'srd'\n{TITANS}")));
}

#[test]
fn stacks_and_damage_that_outgrow_32_bits_do_not_overflow() {
    let undying =
        "regeneration = { hp = 1000000, from_zero = true }\nimmune = ['intoxicated', 'exhaustion']\nvulnerable";
    let text = TITANS.replace("vulnerable", undying).replace("max_rounds = 3", "max_rounds = 30");
    assert!(survives(&text.replace("finish_downed = true", "tactics = 'listed'")));
}

#[test]
fn a_fight_that_nobody_can_win_is_a_draw() {
    let text = TITANS.replace("vulnerable", "immune").replace(" + 1000000 true", "").replace("inflict", "# inflict");
    for tactics in ["best", "listed", "random"] {
        let results = run(&text.replace("members.titan = 2", &format!("members.titan = 2\ntactics = '{tactics}'")), 2);
        assert_eq!((mean(&results, "draw"), mean(&results, "rounds")), (1.0, 3.0));
    }
}
