//! Each stated limit is allowed, and one past it is refused briefly.

use super::{DUEL, Folder, assert_says, duel_with};

#[track_caller]
fn assert_limit(limit: u64, text: impl Fn(u64) -> String) {
    Folder::with(text(limit)).prints("check s.toml");
    assert_says(&Folder::with(text(limit + 1)).refuses("run s.toml"), &[&limit.to_string()]);
}

#[test]
fn each_number_has_its_limit() {
    let numbers = [
        ("hp = 30", "hp = N", 1_000_000),
        ("ac = 16", "ac = N", 1_000),
        ("speed = 30", "speed = N", 10_000),
        ("speed = 30", "start.exhaustion = N", 6),
        ("speed = 30", "reactions = N", 100),
        ("speed = 30", "legendary_actions = N", 100),
        ("attack = 7", "attack = N", 1_000),
        ("attack = 7", "times = N", 100),
        ("attack = 7", "targets = N", 100),
        ("attack = 7", "uses = N", 10_000),
        ("attack = 7", "inflict = [{ condition = 'muted', rounds = N }]", 10_000),
        ("1d8+4", "Nd8", 1_000),
        ("1d8+4", "1dN", 1_000),
        ("1d8+4", "N", 1_000_000),
        ("name = \"Duel\"", "max_rounds = N", 10_000),
        ("grid = false", "distance = N", 2_000),
    ];
    for (old, new, limit) in numbers {
        assert_limit(limit, |number| duel_with(old, &new.replace('N', &number.to_string())));
        for huge in ["9223372036854775807", "99999999999999999999999"] {
            Folder::with(duel_with(old, &new.replace('N', huge))).refuses("run s.toml");
        }
    }
}

#[test]
fn a_million_combatants_in_all() {
    assert_limit(1_000_000, |count| duel_with("brute = 1", &format!("brute = {}", count - 1)));
}

#[test]
fn dice_are_counted_over_the_whole_roll() {
    assert_limit(1_000, |count| duel_with("1d8+4", &vec!["1d4"; count as usize].join("+")));
}

fn repeated(count: u64, piece: impl Fn(u64) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn sides_stages_and_actions() {
    assert_limit(64, |count| DUEL.to_owned() + &repeated(count - 2, |n| format!("[side.s{n}]\nmembers.brute = 1\n")));
    assert_limit(100, |count| DUEL.to_owned() + &repeated(count, |_| "[[stage]]\nhours = 1\n".into()));
    let action = |_| "[[creature.brute.action]]\ndamage = '1 fire'\n".into();
    assert_limit(500, |count| DUEL.to_owned() + &repeated(count - 1, action));
}

#[test]
fn different_creatures_and_entries_in_members() {
    let creatures = |count| repeated(count, |n| format!("[creature.c{n}]\nhp = 1\n"));
    assert_limit(5_000, |count| DUEL.to_owned() + &creatures(count - 2));
    let side = |side, count| format!("[side.s{side}.members]\n{}", repeated(count, |n| format!("c{n} = 1\n")));
    assert_limit(2_000, |count| creatures(51) + &repeated(39, |n| side(n, 50)) + &side(39, count - 39 * 50));
}

#[test]
fn the_depth_of_extends() {
    assert_limit(32, |depth| {
        let links = repeated(depth, |n| format!("[creature.c{n}]\nextends = 'c{}'\n", n + 1));
        format!("{DUEL}{links}[creature.c{depth}]\nhp = 1")
    });
}

#[test]
fn the_depth_of_include() {
    let nested = |depth: u32| {
        let link = |folder: Folder, n| folder.and(&format!("{n}.toml"), format!("include = ['{}.toml']", n + 1));
        let folder = (1..depth).fold(Folder::with(format!("include = ['1.toml']\n{DUEL}")), link);
        folder.and(&format!("{depth}.toml"), "creature.cat.hp = 1")
    };
    nested(16).prints("check s.toml");
    assert_says(&nested(17).refuses("check s.toml"), &["limit of 16"]);
}

#[test]
fn the_size_of_a_file() {
    let padded = |size: usize| Folder::with(format!("{DUEL}#{}", "x".repeat(size - DUEL.len() - 1)));
    padded(8 << 20).prints("check s.toml");
    assert_says(&padded((8 << 20) + 1).refuses("check s.toml"), &["8 MiB"]);
}

#[test]
fn deep_nesting_and_long_text_are_refused_briefly() {
    let deep =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(20_000), close.repeat(20_000));
    let lines = [
        format!("inflict = {}", deep("[", "", "]")),
        format!("rider = {}", deep("{ rider = ", "{}", "}")),
        format!("{} = 1", deep("rider.", "x", "")),
        format!("when = '{}'", deep("(", "bloodied", ")")),
        format!("when = '{}'", deep("not ", "bloodied", "")),
        format!("attack = '{{{}}}'", deep("(", "1", ")")),
        format!("{} = 1", deep("long", "", "")),
        format!("heal = '{}'", deep("9", "", "")),
    ];
    lines.iter().for_each(|line| drop(Folder::with(duel_with("attack = 7", line)).refuses("check s.toml")));
}
