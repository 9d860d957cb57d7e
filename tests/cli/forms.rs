//! A file as people type and save it gives the same results as the clean one.

use std::sync::LazyLock;

use super::{DUEL, Folder, assert_says, duel_with};

const RUN: &str = "run s.toml --trials 20 --json";

#[track_caller]
fn assert_reads_as_clean(folder: Folder) {
    static CLEAN: LazyLock<String> = LazyLock::new(|| Folder::with(DUEL).prints(RUN));
    assert!(folder.exits(0, RUN) == (CLEAN.clone(), String::new()));
}

#[track_caller]
fn assert_same(clean: &str, forms: &[&str]) {
    forms.iter().for_each(|form| assert_reads_as_clean(Folder::with(duel_with(clean, form))));
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_real_change_would_show() {
    assert_ne!(Folder::with(DUEL).prints(RUN), Folder::with(duel_with("1d8+4", "1d8+5")).prints(RUN));
}

#[test]
fn a_byte_order_mark_and_utf_16() {
    assert_reads_as_clean(Folder::with(format!("\u{feff}{DUEL}")));
    assert_reads_as_clean(Folder::with(utf16(&DUEL.replace('\n', "\r\n"), u16::to_le_bytes)));
    assert_reads_as_clean(Folder::with(utf16(DUEL, u16::to_be_bytes)));
}

#[test]
fn any_line_ending() {
    for ending in ["\r\n", "\r"] {
        assert_reads_as_clean(Folder::with(DUEL.replace('\n', ending)));
    }
}

#[test]
fn a_code_fence_copied_along() {
    assert_reads_as_clean(Folder::with(format!("```toml\n{DUEL}```\n")));
}

#[test]
fn any_letter_case_in_keys_names_and_values() {
    let shouted = DUEL.to_uppercase().replace("DUEL", "Duel").replace("SWORD", "Sword").replace("CLUB", "Club");
    assert_reads_as_clean(Folder::with(shouted));
    assert_same("{ knight = 1 }", &["{ Knight = 1 }"]);
    assert_same("[[creature.knight.action]]", &["[[Creature.KNIGHT.Action]]"]);
}

#[test]
fn dice_with_no_count_capitals_spaces_or_two_signs() {
    assert_same("1d8+4", &["d8+4", "1D8 + 4", "4 + 1d8", "1d8 + 5 + -1", "1d8+5-1", " 1 d 8 +4"]);
}

#[test]
fn a_unicode_minus_or_no_break_space() {
    assert_same(
        "1d8+4 slashing",
        &["1d8+5\u{2212}1 slashing", "1d8 + 5 \u{2013} 1 slashing", "1d8\u{a0}+\u{a0}4\u{a0}slashing"],
    );
    assert_same("ac = 16", &["ac\u{a0}=\u{a0}16"]);
    let with_bonus = |bonus| Folder::with(duel_with("attack = 7", &format!("attack = {bonus}"))).prints(RUN);
    assert!(with_bonus("\u{2212}1") == with_bonus("-1") && with_bonus("\"\u{2212}1\"") == with_bonus("-1"));
}

#[test]
fn numbers_quoted_signed_or_with_a_unit() {
    assert_same("attack = 7", &["attack = \"+7\"", "attack = +7", "attack = \"7\"", "attack = 7.0"]);
    assert_same("speed = 30", &["speed = \"30 ft.\"", "speed = \"30ft\"", "speed = \"30 Feet\""]);
}

#[test]
fn damage_copied_from_a_book() {
    let book = "13 (2d8 + 4) Bludgeoning damage plus 3 (1d6) Fire damage";
    assert_same("2d8+4 bludgeoning + 1d6 fire", &[book, &format!("Hit: {book}."), &book.replace(" plus", ", plus")]);
}

#[test]
fn one_value_in_place_of_a_list() {
    assert_same("[\"cold\"]", &["\"cold\""]);
}

#[test]
fn an_included_file_is_read_the_same_way_and_relative_to_its_includer() {
    let (start, end) = (DUEL.find("[creature.brute]").unwrap(), DUEL.find("[side.party]").unwrap());
    let folder = Folder::with(format!("include = ['lib\\all.toml']\n{}{}", &DUEL[..start], &DUEL[end..]))
        .and("lib/all.toml", "include = ['brute.toml']")
        .and("lib/brute.toml", utf16(&DUEL[start..end].replace('\n', "\r\n"), u16::to_le_bytes));
    assert_reads_as_clean(folder);
}

#[test]
fn another_encoding_is_refused_by_name() {
    assert_says(&Folder::with(b"name = \"Caf\xe9\"").refuses("check s.toml"), &["s.toml", "UTF-8"]);
}

#[test]
fn an_accent_saved_apart_from_its_letter() {
    let fight = |defined: &str, listed: &str| {
        let sides = format!("side.party.members.'{listed}' = 1\nside.foes.members.rat = 1");
        Folder::with(format!("creature.'{defined}'.extends = 'guard'\n{sides}")).prints(RUN)
    };
    let (joined, apart) = ("Ren\u{e9}e", "Rene\u{301}e");
    assert!(fight(apart, joined) == fight(joined, joined) && fight(joined, apart) == fight(joined, joined));
}
