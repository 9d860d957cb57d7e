//! Seeded random scenarios among the built-in monsters and heroes.

use std::{fmt::Write, panic};

use bloodied::{
    dice::Roller,
    scenario::{Encounter, Scenario, library::Shelf},
};

pub const ANY_ORDERS: &[&str] = &[
    "",
    "",
    "",
    "tactics = 'listed'",
    "tactics = 'random'",
    "skill = 0.5",
    "morale = {}",
    "finish_downed = true",
    "target = 'weakest'",
];

const LEGEND: &str = "{ o.cover = 'half', O.cover = 'three-quarters', L.hazard.damage = '3d10 fire', P.height = -15, \
                      H.height = 10, W.water = true, f.obscured = 'heavily', b.light = 'bright' }";

/// Checks `count` scenarios, or as many as `BLOODIED_SCENARIOS` says, or only number `BLOODIED_SCENARIO`.
/// Each side has one of the `orders`.
pub fn check_each(count: u64, orders: &[&str], mut check: impl FnMut(Encounter) -> Result<(), String>) {
    let count = std::env::var("BLOODIED_SCENARIOS").map_or(count, |count| count.parse().unwrap());
    let (mut fought, mut faults) = (0, Vec::new());
    let only = std::env::var("BLOODIED_SCENARIO").ok().map(|number| number.parse().unwrap());
    for number in only.map_or(0..count, |number| number..number + 1) {
        let text = scenario(&mut Roller::new(3, number), orders);
        let encounter = match Scenario::parse(&text).and_then(|scenario| scenario.compile()) {
            Ok(encounter) => encounter,
            Err(error) if error.to_string().contains("no room") => continue,
            Err(error) => panic!("{error}"),
        };
        fought += 1;
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| check(encounter)));
        faults.extend(outcome.unwrap_or(Err("a panic".into())).err().map(|why| format!("{number}: {why} in\n{text}")));
    }
    assert!(faults.is_empty(), "{} faults, with --seed 1:\n{}", faults.len(), faults.join("\n"));
    assert!(4 * fought > 3 * count || only.is_some(), "only {fought} of {count} had room on their maps");
}

fn one_of<'a>(dice: &mut Roller, choices: &[&'a str]) -> &'a str {
    choices[dice.pick(choices.len())]
}

fn members(dice: &mut Roller) -> String {
    let mut members = std::collections::BTreeMap::new();
    for _ in 0..dice.die(3) {
        let id = match dice.pick(3) {
            0 => format!("{}-{}", one_of(dice, &Shelf::Classes.ids()), dice.die(20)),
            _ => one_of(dice, &Shelf::Creatures.ids()).into(),
        };
        members.insert(id, if dice.pick(25) == 0 { 20 } else { dice.die(3) });
    }
    members.iter().map(|(id, count)| format!("{id} = {count}")).collect::<Vec<_>>().join(", ")
}

fn map(dice: &mut Roller, sides: usize) -> String {
    let (width, height, walls) = (10 + dice.pick(12), 8 + dice.pick(10), dice.pick(20));
    let square = |roll| {
        if roll < walls {
            '#'
        } else if roll >= 90 {
            '~'
        } else {
            '.'
        }
    };
    let mut squares: Vec<char> = (0..width * height).map(|_| square(dice.pick(100))).collect();
    let kinds = if dice.pick(2) == 0 { 0 } else { dice.die(4) };
    for _ in 0..kinds {
        let (kind, left, top) = (b"oOLPHWfb"[dice.pick(8)], dice.pick(width - 3), dice.pick(height - 3));
        let patch = (top..top + 1 + dice.pick(3)).flat_map(|y| (left..left + 3).map(move |x| y * width + x));
        patch.for_each(|index| squares[index] = kind.into());
    }
    let share = squares.len() / sides;
    for (side, digit) in ('1'..='9').take(sides).enumerate() {
        squares[side * share + dice.pick(share)] = digit;
    }
    squares.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

fn scenario(dice: &mut Roller, orders: &[&str]) -> String {
    let sides = 2 + usize::from(dice.pick(3) == 0);
    let is_a_day = sides == 3 && dice.pick(2) == 0;
    let mut text = match dice.pick(7) {
        0 => "field.grid = false".into(),
        1..=3 => format!("field.distance = {}", 5 * dice.die(24)),
        _ => format!("field.map = '''\n{}'''\nfield.legend = {LEGEND}", map(dice, sides - usize::from(is_a_day))),
    };
    text += "\nmax_rounds = 20\n";
    text += one_of(
        dice,
        &["", "", "", "", "", "", "field.light = 'dark'\n", "field.underwater = true\n", "field.ceiling = 10\n"],
    );
    for side in ["party", "foes", "others"].iter().take(sides) {
        writeln!(text, "[side.{side}]\nmembers = {{ {} }}\n{}", members(dice), one_of(dice, orders)).unwrap();
        if dice.pick(5) == 0 {
            writeln!(text, "reinforcements = [{{ round = {}, members = {{ {} }} }}]", 1 + dice.die(3), members(dice))
                .unwrap();
        }
    }
    if is_a_day {
        let pause = one_of(dice, &["rest = 'short'", "rest = 'long'", "hours = 2", "drink = { party = 9 }"]);
        write!(
            text,
            "[[stage]]\nfight = ['party', 'foes']\n[[stage]]\n{pause}\n[[stage]]\nfight = ['party', 'others']"
        )
        .unwrap();
    }
    text
}
