//! `price`, against a duel that is solved exactly and against riders whose worth is plain.

use bloodied::simulation::Estimate;
use serde_json::Value;

use super::{duel::assert_near, shell::Shell, support::Setup};

const ROUNDS: u16 = 8;
const HERO_HP: i32 = 10;
const BRUTE_HP: i32 = 40;

/// Each hits half of the time for 3, and the hero strikes first.
fn duel() -> Shell {
    let duel = Setup::gridless(ROUNDS)
        .rules("npc_death = 'instant'")
        .add("party", "hero", &format!("ac = 11, hp = {HERO_HP}"))
        .does("attack = 0, damage = '3 piercing'")
        .add("foes", "brute", &format!("ac = 11, hp = {BRUTE_HP}"))
        .does("attack = 0, damage = '3 bludgeoning'");
    let shell = Shell::new();
    shell.write("duel.toml", &duel.to_string());
    shell
}

/// What the hero's hits add, and how fast stacks fade.
#[derive(Clone, Copy)]
struct Extra {
    flat: i32,
    bleed: i32,
    decay: i32,
}

impl Extra {
    /// The hero's mean margin, over every way that the rounds left can go.
    fn margin(self, rounds: u16, hero: i32, brute: i32, stacks: i32) -> f64 {
        let share = |left: i32, of: i32| f64::from(left.max(0)) / f64::from(of);
        if hero <= 0 {
            // The winner goes on bleeding.
            let ticks: i32 = (1..=stacks).rev().step_by(self.decay as usize).sum();
            return -share(brute - ticks, BRUTE_HP);
        }
        if brute <= 0 || rounds == 0 {
            return share(hero, HERO_HP) - share(brute, BRUTE_HP);
        }
        let brutes_turn = |brute: i32, stacks: i32| {
            let (brute, stacks) = (brute - stacks, (stacks - self.decay).max(0));
            let after = |blow: i32| self.margin(rounds - 1, hero - blow, brute, stacks);
            if brute <= 0 { after(0) } else { (after(0) + after(3)) / 2.0 }
        };
        (brutes_turn(brute, stacks) + brutes_turn(brute - 3 - self.flat - self.bleed, stacks + self.bleed)) / 2.0
    }

    /// The flat damage with the same margin, on a straight line between whole amounts.
    fn price(self) -> f64 {
        let margin = |extra: Self| extra.margin(ROUNDS, HERO_HP, BRUTE_HP, 0);
        let (wanted, flat) = (margin(self), |flat| margin(Self { flat, bleed: 0, ..self }));
        let below = (0..).take_while(|&amount| flat(amount) < wanted).last().unwrap();
        f64::from(below) + (wanted - flat(below)) / (flat(below + 1) - flat(below))
    }
}

fn damage(price: &Value) -> Estimate {
    serde_json::from_value(price["damage"].clone()).unwrap()
}

#[test]
fn the_price_of_bleed_in_a_duel_is_that_of_the_exact_solution() {
    let mut prices = Vec::new();
    for (bleed, decay) in [(2, 1), (2, 2), (1, 1)] {
        let exact = Extra { flat: 0, bleed, decay }.price();
        let options = format!("--in duel.toml --set rules.bleed_decay={decay} --trials 4000");
        let found = damage(&duel().json(&format!("price '{bleed} bleed' {options}")));
        assert_near(Estimate { low: found.low - 0.01, high: found.high + 0.01, ..found }, exact);
        assert!(found.margin() < 0.15, "{found:?}");
        prices.push(exact);
    }
    // Stacks that are gone after one tick double the damage, which comes before the brute acts.
    assert!(prices[0] > 4.5 && (prices[1] - 4.0).abs() < 1e-9 && (prices[2] - 2.0).abs() < 1e-9, "{prices:?}");
}

#[test]
fn the_second_side_gains_what_the_first_loses() {
    let price = duel().json("price '3 fire' --in duel.toml --side Foes --trials 200");
    assert_eq!((damage(&price).mean, &price["side"]), (3.0, &"foes".into()));
    assert!(price["gain"]["low"].as_f64() > Some(0.0));
    let resisted = duel().json("price '4 fire' --in duel.toml --set creature.brute.resist=fire --trials 200");
    assert_eq!(damage(&resisted).mean, 2.0);
}

#[test]
fn four_force_is_worth_four_in_every_shape_of_standard_encounter() {
    let price = Shell::new().json("price 4 force --trials 40");
    assert!((damage(&price).mean - 4.0).abs() < 0.5, "{price}");
    assert_eq!((&price["level"], &price["encounters"]), (&5.into(), &9.into()));
    for shape in ["solo", "elite", "horde"] {
        let Estimate { low, high, .. } = damage(&price["shapes"][shape]);
        assert!((low..=high).contains(&4.0), "{shape}: {low} to {high}");
    }
}

#[test]
fn an_amount_between_those_that_are_fought_is_worth_itself() {
    let price = Shell::new().json("price 5 force --level 1 --trials 40");
    assert!((damage(&price).mean - 5.0).abs() < 1.0, "{price}");
}

#[test]
fn a_condition_is_worth_nothing_where_it_changes_nothing_and_more_the_harder_it_is_to_avoid() {
    let price = |rider: &str| damage(&duel().json(&format!("price {rider} --in duel.toml --trials 800")));
    assert_eq!(price("muted").mean, 0.0);
    assert_eq!(price("shocked --set rules.shocked=false").mean, 0.0);
    let [easy, certain, long] = ["shocked --dc 6", "shocked", "shocked --rounds 3"].map(price);
    assert!(easy.high < certain.low && certain.high < long.low, "{easy:?} {certain:?} {long:?}");
    assert!(price("'{ on = \"self\", damage = \"1 true\" }'").high < 0.0);
}

#[test]
fn a_price_does_not_depend_on_the_threads_and_its_summary_says_what_it_means() {
    let price =
        |threads: u8| Shell::new().text(&format!("price dazed --dc 14 --level 1 --trials 20 --threads {threads}"));
    assert_eq!(price(1), price(2));
    for words in ["For party at level 1, dazed for 1 round (DC 14 con save) on each hit", "horde", "The margin is"] {
        assert!(price(1).contains(words), "{}", price(1));
    }
}

#[test]
fn mistakes_are_refused_before_any_fighting() {
    for (arguments, cause) in [
        ("dazd", "`dazed`"),
        ("bleed", "1d4 bleed"),
        ("'1d4 blood'", "unknown damage type"),
        ("dazed --level 4", "1, 5, 11, 17"),
        ("dazed --level 5 --in duel.toml", "not both"),
        ("dazed --side heroes", "unknown side"),
        ("dazed --rounds 0", "from 1"),
        ("dazed --save wis", "needs --dc"),
        ("dazed --dc 9 --save luck", "unknown ability"),
        ("1d6 --dc 12", "needs a type"),
        ("'{ pusj = 5 }'", "`push`"),
    ] {
        duel().refuses(&format!("price {arguments}"), cause);
    }
}
