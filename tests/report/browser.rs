//! The pages in a real browser. One test runs every check, so that Chromium starts once.

use serde_json::{Value, json};

use super::{COMMANDS, DUEL, MARKUP, chromium::Chromium, duel_with_markup, page, rating_page, suite_page};

const PHONE: u32 = 360;
/// Just too wide for tables to become cards.
const TABLET: u32 = 850;
const DESKTOP: u32 = 1200;

#[test]
fn the_pages_work_offline_in_chromium() {
    let Some(mut browser) = Chromium::start() else { return };
    a_faulty_page_is_caught(&mut browser);
    every_page_is_quiet_and_fits_its_window(&mut browser);
    the_replay_steps_through_the_fight(&mut browser);
    a_blow_is_drawn_from_whoever_dealt_it(&mut browser);
    the_map_draws_each_turns_deeds(&mut browser);
    the_turn_is_in_view_on_a_phone(&mut browser);
    the_scenario_can_be_saved_as_it_was(&mut browser);
    each_fight_of_a_day_has_its_own_field(&mut browser);
    the_log_can_be_read_without_the_script(&mut browser);
}

#[track_caller]
fn assert_quiet(browser: &Chromium) {
    assert_eq!((browser.requests(), browser.complaints()), (vec![], vec![]));
}

/// Shows that the other checks can fail.
fn a_faulty_page_is_caught(browser: &mut Chromium) {
    browser.open("<img src=missing.png><script>misspelt()</script>", DESKTOP);
    assert!(matches!(browser.requests()[..], [url] if url.ends_with("/missing.png")));
    assert!(browser.complaints().iter().any(|complaint| complaint.contains("misspelt")));
}

fn every_page_is_quiet_and_fits_its_window(browser: &mut Chromium) {
    let pages = COMMANDS.map(|arguments| (arguments, page(&duel_with_markup(), arguments)));
    for (arguments, page) in pages.into_iter().chain([(&["rate"][..], rating_page()), (&["suite"], suite_page())]) {
        for width in [PHONE, TABLET, DESKTOP] {
            browser.open(&page, width);
            browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)");
            browser.evaluate(
                "document.querySelectorAll('[data-go=round]').forEach(each => { each.click(); each.click() })",
            );
            let title = browser.evaluate("document.querySelector('h1').textContent");
            assert!(title == MARKUP || arguments == ["suite"], "{title}");
            assert_eq!(browser.evaluate("document.querySelectorAll('img, #broken').length"), 0);
            let overflow =
                browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
            assert_eq!(overflow, 0, "{arguments:?} at {width} pixels");
            assert_quiet(browser);
        }
    }
}

/// The text of each element that can be seen.
fn visible(browser: &mut Chromium, selector: &str) -> Value {
    browser.evaluate(&format!("[...document.querySelectorAll('{selector}')].filter(each => each.checkVisibility()).map(each => each.textContent)"))
}

fn press(browser: &mut Chromium, button: &str) {
    browser.evaluate(&format!("document.querySelector('[data-go={button}]').click()"));
}

fn slide_to_the_end(browser: &mut Chromium) {
    browser.evaluate("{ const slider = document.querySelector('[type=range]'); slider.value = slider.max; slider.dispatchEvent(new Event('input')) }");
}

fn the_replay_steps_through_the_fight(browser: &mut Chromium) {
    let knight = "document.querySelector('.token').style.transform";
    browser.open(&page(&DUEL.replace("field.grid = false", "field.map = '1...2'"), &["run"]), DESKTOP);
    assert_eq!(visible(browser, ".hp"), json!(["30/30", "20/20"]));
    assert_eq!(browser.evaluate(knight), "translate(0px, 0px) scale(1)");

    press(browser, "next");
    assert_eq!(visible(browser, ".is-turn"), json!(["knight (30/30 hp)"]));
    assert_eq!(visible(browser, ".hp"), json!(["30/30", "13/20"]));
    assert_eq!(visible(browser, ".held"), json!(["", "poisoned"]));
    assert_eq!(browser.evaluate(knight), "translate(3px, 0px) scale(1)");

    press(browser, "round");
    assert_eq!(visible(browser, ".is-round"), json!(["Round 2"]));
    assert_eq!(visible(browser, ".hp"), json!(["26/30", "6/20"]));

    press(browser, "back");
    assert_eq!(visible(browser, ".hp"), json!(["26/30", "13/20"]));

    slide_to_the_end(browser);
    press(browser, "next");
    assert_eq!(visible(browser, ".hp"), json!(["22/30", "dead"]));
    assert_eq!(visible(browser, ".is-end"), json!(["The end: party wins, after 3 rounds."]));

    // Play starts over, and then moves on by itself.
    press(browser, "play");
    let next_change = "new Promise(done => new MutationObserver(() => done()).observe(document.querySelector('output'), { childList: true }))";
    browser.evaluate(next_change);
    assert_eq!(visible(browser, ".is-end"), json!([]));
    assert_ne!(visible(browser, ".hp")[1], "20/20");
    assert_quiet(browser);
}

fn a_blow_is_drawn_from_whoever_dealt_it(browser: &mut Chromium) {
    let shafts = "[...document.querySelectorAll('.map .arrow.harm')].filter(each => !each.closest('[hidden]')).map(each => each.getPointAtLength(0).x < 1 ? 'knight' : 'brute')";
    let on_a_map = DUEL.replace("field.grid = false", "field.map = '12'");
    let riposte = "action = [{ name = 'Riposte', trigger = 'damaged', damage = '1 cold' }, { name = \"Bite\"";
    browser.open(&page(&on_a_map.replace("action = [{ name = \"Bite\"", riposte), &["run"]), DESKTOP);
    press(browser, "next");
    // On the knight's turn, each hurts the other.
    assert_eq!(browser.evaluate(shafts), json!(["knight", "brute"]));

    // The brute bleeds as its turn begins, which is nobody's blow.
    browser.open(&page(&on_a_map.replace("4 slashing", "4 bleed"), &["run"]), DESKTOP);
    (0..2).for_each(|_| press(browser, "next"));
    assert!(visible(browser, ".is-damage").to_string().contains("bleeds"));
    assert_eq!(browser.evaluate(shafts), json!(["brute"]));
    assert_quiet(browser);
}

/// Something of each part of the map that this step shows.
fn drawn(browser: &mut Chromium, selector: &str, what: &str) -> Value {
    browser.evaluate(&format!("[...document.querySelectorAll('.map {selector}')].filter(each => !each.closest('[hidden]')).map(each => each.{what})"))
}

fn the_map_draws_each_turns_deeds(browser: &mut Chromium) {
    let extras = "action = [{ name = 'Mend', cost = 'bonus', on = 'self', heal = '3' }, \
        { name = 'Fumes', cost = 'free', uses = 1, area.emanation = 5, zone.rounds = 1, damage = '1 acid' }, { name = \"Bite\"";
    let scenario = DUEL
        .replace("field.grid = false", r#"field.map = "1#2\n.#.\n...""#)
        .replace("action = [{ name = \"Bite\"", extras);
    browser.open(&page(&scenario, &["run"]), DESKTOP);
    assert_eq!(drawn(browser, ".ruler", "textContent"), json!(["1", "2", "3", "1", "2", "3"]));
    press(browser, "next");
    assert_eq!(
        drawn(browser, ".trail", "getAttribute('d')"),
        json!(["M0.5 0.5L0.5 1.5L0.5 2.5L1.5 2.5L2.5 2.5L2.5 1.5"])
    );
    assert_eq!(
        (drawn(browser, ".tag", "textContent"), drawn(browser, ".zone-name", "textContent")),
        (json!(["−7"]), json!([]))
    );
    press(browser, "next");
    assert_eq!(drawn(browser, ".tag.heal", "textContent"), json!(["+3"]));
    assert_eq!(
        (drawn(browser, ".zone-name", "textContent"), drawn(browser, ".trail", "id")),
        (json!(["Fumes"]), json!([]))
    );
    assert_quiet(browser);
}

fn the_turn_is_in_view_on_a_phone(browser: &mut Chromium) {
    let crowd = DUEL.replace("field.grid = false", "").replace("brute = 1", "brute = 30");
    browser.open(&page(&crowd, &["run"]), PHONE);
    press(browser, "next");
    browser.evaluate("document.querySelector('.controls').scrollIntoView()");
    let is_in_view = "document.querySelector('[aria-current] .is-turn').getBoundingClientRect().bottom < innerHeight";
    assert_eq!(browser.evaluate(is_in_view), true);
}

fn the_scenario_can_be_saved_as_it_was(browser: &mut Chromium) {
    browser.open(&page(&duel_with_markup(), &["run"]), DESKTOP);
    assert_eq!(browser.evaluate("document.querySelector('.file').textContent"), duel_with_markup());
    assert_eq!(
        browser.evaluate("(link => [link.download, link.protocol])(document.querySelector('[download]'))"),
        json!(["fight.toml", "blob:"])
    );
}

fn each_fight_of_a_day_has_its_own_field(browser: &mut Chromium) {
    let day = "
        [side.more]
        members = { brute = 1 }
        [[stage]]
        fight = ['party', 'foes']
        [[stage]]
        fight = ['party', 'more']
        field = { grid = true, map = '12' }
    ";
    browser.open(&page(&format!("{DUEL}{day}"), &["run"]), DESKTOP);
    assert_eq!((visible(browser, ".map"), visible(browser, ".hp")), (json!([]), json!(["30/30", "20/20"])));
    slide_to_the_end(browser);
    assert_eq!(visible(browser, ".map").as_array().unwrap().len(), 1);
    assert_eq!(visible(browser, ".hp"), json!(["14/30", "dead"]));
    assert!(visible(browser, "output")[0].as_str().unwrap().starts_with("party vs more · Round 3"));
    assert_quiet(browser);
}

fn the_log_can_be_read_without_the_script(browser: &mut Chromium) {
    browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    browser.open(&page(DUEL, &["run"]), DESKTOP);
    assert_eq!(visible(browser, ".is-round"), json!(["Round 1", "Round 2", "Round 3"]));
    assert_eq!(visible(browser, "button"), json!([]));
}
