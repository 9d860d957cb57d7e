//! What the pages say, read from their source.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use regex_lite::Regex;
use tempfile::TempDir;

use super::{COMMANDS, DUEL, MARKUP, bloodied, duel_with_markup, folder, page, rating_page, suite_page};

/// A page's words, with one space wherever there were tags.
fn words(page: &str) -> String {
    let main = page.split_once("<body>").unwrap().1.split_once("<script").unwrap().0;
    Regex::new(r"(\s*<[^>]*>\s*)+").unwrap().replace_all(main, " ").into()
}

#[track_caller]
pub(super) fn assert_says_in_order(page: &str, phrases: &[&str]) {
    let words = words(page);
    phrases.iter().fold(words.as_str(), |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in {rest}")).1
    });
}

#[test]
fn a_run_goes_from_the_verdict_to_the_small_print() {
    let scenario = DUEL.replace("hp = 20", "hp = 20\nunmodelled = ['Roar']") + "[[stage]]\nfight = ['party', 'foes']";
    let phrases = [
        "The duel",
        "20 days, house rules with npc_death",
        "seed 9.",
        "for party",
        "To run it again",
        "The day, stage by stage",
        // Wilson's interval for 20 of 20 starts at 20 / (20 + 1.96²).
        "How it ends",
        "Wins 100% 83.9–100",
        "Every fight ends in round 3.",
        "after round 3: party 73%, foes 0%.",
        "Who is at risk",
        "Bite brute 100% 8.0 hp",
        "slashing 57.1% 12.0 hp fire 42.9% 9.0 hp",
        "knight deafened 66.7% brute poisoned 100%",
        "Not simulated: Roar.",
        "The typical and best and worst Trial 0: party wins after 3 rounds",
        "bloodied replay fight.toml --seed 9 --trial 0",
        env!("CARGO_PKG_VERSION"),
    ];
    assert_says_in_order(&page(&scenario, &["run", "--seed", "9"]), &phrases);
}

#[test]
fn the_wipe_of_the_verdict_has_a_bar_of_its_own() {
    // The knight drops in round 2, and is left to its death saves.
    let scenario = DUEL.replace("4 piercing", "15 piercing").replace("instant", "saves");
    assert_says_in_order(&page(&scenario, &["run"]), &["100% end in a wipe", "party", "Beaten (a wipe) 100%", "foes"]);
}

/// What `run` prints in the row of a stage, with one space between cells.
fn printed_row(scenario: &str, stage: &str) -> String {
    let printed = bloodied(&folder(scenario), &["run"]).output().unwrap().stdout;
    let row = String::from_utf8(printed).unwrap().lines().find(|line| line.starts_with(stage)).unwrap().to_owned();
    row.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_stage_leaves_those_with_no_resources_and_objects_out_of_its_averages() {
    // The knight spends 3 of 4 smites. With the squire's, the party has 32 of 40 hit points.
    let others = "[creature.squire]\nhp = 10\n[creature.cart]\nkind = 'object'\nhp = 500\n";
    let scenario =
        DUEL.replace("\"Smite\",", "\"Smite\", uses = 4,").replace("knight = 1", "knight = 1, squire = 1, cart = 1")
            + others
            + "[[stage]]\nname = 'Ford'\nfight = ['party', 'foes']";
    assert!(printed_row(&scenario, "Ford").ends_with("80% 25% 0.00 0.00"), "{}", printed_row(&scenario, "Ford"));
    assert_says_in_order(&page(&scenario, &["run"]), &["stage by stage", "Ford", "80% 25% 0.00"]);
}

#[test]
fn a_stage_is_won_only_if_the_leading_side_wins_it() {
    // The knight has 22 hit points left for two brutes, who deal 8 a round for three rounds.
    let day = "[side.more]\nmembers = { brute = 2 }\n[[stage]]\nfight = ['party', 'foes']\n\
               [[stage]]\nname = 'Revenge'\nfight = ['more', 'party']";
    let scenario = format!("{DUEL}{day}");
    assert!(printed_row(&scenario, "Revenge").starts_with("Revenge 100% (83.9-100) 0% (0-16.1)"));
    assert_says_in_order(&page(&scenario, &["run"]), &["Revenge 100% 83.9–100 0% 0–16.1"]);
}

/// The arguments of each command on a page.
fn commands_on(page: &str) -> Vec<Vec<String>> {
    let lines = page.split("<pre class=\"command\">bloodied ").skip(1).map(|rest| rest.split_once("</pre>").unwrap().0);
    lines.map(|line| shlex::split(&line.replace("&quot;", "\"")).unwrap()).collect()
}

/// The page that these arguments write in a folder.
fn written(folder: &TempDir, arguments: &[String]) -> String {
    cargo_bin_cmd!("bloodied").current_dir(folder).args(arguments).args(["--html", "page.html"]).assert().success();
    fs::read_to_string(folder.path().join("page.html")).unwrap()
}

#[test]
fn every_page_has_the_command_that_writes_it_again() {
    let folder = folder(DUEL);
    fs::write(folder.path().join("own file.toml"), "[creature.brute]\nextends = 'wolf'").unwrap();
    for line in [
        "run --party '2 guard' --foes wolf --set creature.wolf.hp=30 --precision 0.3",
        "compare fight.toml fight.toml --set rules.preset=srd --by-rule --trials 3",
        "compare --party guard --foes wolf --other-party '2 guard' --other-foes ogre --trials 3",
        "sweep --party guard --foes wolf --set creature.wolf.ac=3 --vary max_rounds=1..4 --figure draw --shard 2/2 --trials 3",
        "tune fight.toml --set creature.brute.hp=50 --vary creature.knight.hp=4..40:12 --goal rounds=4 --trials 3",
        "rate brute --from 'own file.toml' --trials 2",
        "suite --level 1 --shape solo --budget low --hero rogue=brute --from 'own file.toml' --set max_rounds=2 --trials 2",
    ] {
        let page = written(&folder, &shlex::split(&format!("{line} --seed 5")).unwrap());
        assert!(written(&folder, commands_on(&page).last().unwrap()) == page, "{line}");
    }
}

#[test]
fn a_sweep_names_its_lineup_and_gives_the_command_of_a_row() {
    let folder = folder(DUEL);
    let changes = "--set side.party.members.knight=2 --set creature.knight.hp=99 --trials 2";
    let line = format!("sweep fight.toml {changes} --vary creature.brute.hp=14,70");
    let page = written(&folder, &shlex::split(&line).unwrap());
    assert_says_in_order(&page, &["party: knight x2 · foes: brute"]);
    cargo_bin_cmd!("bloodied").current_dir(&folder).args(&commands_on(&page)[0]).assert().success();
    // Two knights deal 14 a round.
    let row = fs::read_to_string(folder.path().join("row.html")).unwrap();
    assert_says_in_order(&row, &["Every fight ends in round 5."]);
}

#[test]
fn a_stalemate_does_not_hide_a_sweeps_worst_verdict() {
    // Bites of 15 drop the knight in round 2.
    let page = page(&DUEL.replace("4 piercing", "15 piercing"), &["sweep", "--vary", "max_rounds=1..2"]);
    assert_says_in_order(&page, &["overwhelming for party throughout, but for a stalemate in 1 row"]);
}

#[test]
fn a_comparison_is_not_called_noise_over_a_table_with_a_real_change() {
    let page = page(DUEL, &["compare", "--set", "creature.brute.action.bite.damage=5 piercing"]);
    assert_says_in_order(&page, &["No clear change in the chances of party, but one elsewhere", "knight", "-2.00"]);
}

#[test]
fn warnings_reach_every_kind_of_page() {
    let slip = "\n[creature.sloth]\nhp = 5\naction = [{ name = 'Yawn' }]";
    let folder = folder(&(DUEL.replace("brute = 1", "brute = 1, sloth = 1") + slip));
    fs::write(folder.path().join("sloth.toml"), slip).unwrap();
    let fights = COMMANDS.map(|arguments| format!("{} fight.toml {}", arguments[0], arguments[1..].join(" ")));
    let others = ["rate sloth --from sloth.toml", "suite --level 1 --shape solo --hero rogue=sloth --from sloth.toml"];
    for line in fights.into_iter().chain(others.map(String::from)) {
        let page = written(&folder, &shlex::split(&format!("{line} --trials 2")).unwrap());
        assert_says_in_order(&page, &["warning: `Yawn` does nothing", "Behind these figures"]);
    }
}

#[test]
fn every_figure_that_is_printed_is_on_the_page() {
    let day = "[side.more]\nmembers = { brute = 2 }\n[[stage]]\nfight = ['party', 'foes']\n[[stage]]\nfight = ['party', 'more']";
    let folder = folder(&(DUEL.replace("4 piercing", "2d8 piercing") + day));
    let number = Regex::new(r"[+-]?\d+\.\d+").unwrap();
    for arguments in COMMANDS {
        let printed = bloodied(&folder, arguments).args(["--html", "page.html"]).output().unwrap().stdout;
        // The text joins the ends of an interval with a hyphen, and the page with a dash.
        let printed = Regex::new(r"(\d)-").unwrap().replace_all(str::from_utf8(&printed).unwrap(), "$1 ").into_owned();
        let page = words(&fs::read_to_string(folder.path().join("page.html")).unwrap());
        let shown: Vec<_> = number.find_iter(&page).map(|found| found.as_str()).collect();
        assert!(number.find_iter(&printed).count() > 5, "{printed}");
        for figure in number.find_iter(&printed) {
            assert!(shown.contains(&figure.as_str()), "{arguments:?}: {} of {printed}", figure.as_str());
        }
    }
}

#[test]
fn with_too_few_trials_no_change_is_marked_as_real() {
    let page =
        page(DUEL, &["compare", "--set", "creature.brute.hp=21", "--set", "creature.knight.hp=31", "--trials", "3"]);
    assert_says_in_order(&page, &["too few trials", "Creature by creature", "knight", "~ +1.00"]);
}

#[test]
fn the_line_of_hit_points_is_drawn_to_scale() {
    // 20, 13, 6 and 0 of 20, in a square of 1,000 whose top is 0.
    assert!(page(DUEL, &["run"]).contains(r#"class="line" points="0.0,0.0 333.3,350.0 666.7,700.0 1000.0,1000.0""#));
}

#[test]
fn the_charts_say_when_they_rest_on_fewer_trials_than_the_run() {
    assert_says_in_order(&page(DUEL, &["run", "--trials", "2500"]), &["2,500 fights", "the run's first 2,000 trials"]);
}

#[test]
fn a_comparison_gives_the_change_and_then_each_encounter_with_its_own_replay() {
    // Bites of 15 drop the knight in round 2.
    let change = "creature.brute.action.bite.damage=15 piercing";
    let phrases = [
        "to overwhelming for party",
        "Wins 100% → 0% -100.0",
        "replay fight.toml --trial 0",
        "foes win after 2 rounds",
        &format!("--set '{change}' --trial 0"),
    ];
    assert_says_in_order(&page(DUEL, &["compare", "--set", change]), &phrases);
}

#[test]
fn a_change_that_does_nothing_is_within_noise() {
    assert_says_in_order(
        &page(DUEL, &["compare", "--set", "creature.brute.ac=12"]),
        &["The difference is within noise", "Wins 100% → 100% ~ 0"],
    );
}

#[test]
fn a_heat_map_has_each_figure_in_its_row_and_column() {
    // Smite deals 7 against resistance and 10 without.
    let grid =
        ["--vary", "creature.brute.resist=['fire'],[]", "--vary", "creature.brute.hp=10,20,30", "--figure", "rounds"];
    let cells = "10 20 30 resist = ['fire'] 2.00 3.00 5.00 resist = [] 1.00 2.00 3.00";
    assert_says_in_order(&page(DUEL, &[&["sweep"][..], &grid].concat()), &["The grid", cells]);
}

#[test]
fn a_shard_says_that_it_is_one_even_with_no_rows() {
    let page = page(DUEL, &["sweep", "--vary", "max_rounds=1..2", "--shard", "3/3"]);
    assert_says_in_order(&page, &["This shard has 0 of the 2 rows."]);
}

#[test]
fn a_tuning_gives_its_answer_and_replays_the_tuned_encounter_on_fresh_trials() {
    let page = page(DUEL, &["tune", "--vary", "creature.brute.hp=7..42:7", "--goal", "rounds=4"]);
    let phrases = [
        "Set creature.brute.hp to 28",
        "21 3.00",
        "28 chosen 4.00",
        "Every fight ends in round 4.",
        "hp=28' --trial 1000000000",
    ];
    assert_says_in_order(&page, &phrases);
}

#[test]
fn a_suite_says_what_moved_under_each_preset_before_its_table() {
    let phrases = [
        "Base: srd rules. Variant: the same with",
        "Wins: up in 1 and down in 0 of 1",
        "Level: 1 · Shape: horde · Budget: High",
        "Base: house rules. Variant: the same with",
        "Level: 1 · Shape: horde · Budget: High",
        "Trials of each encounter: 30",
        "doom",
    ];
    assert_says_in_order(&suite_page(), &phrases);
}

#[test]
fn a_rating_gives_its_answer_its_place_in_the_bestiary_and_its_fights() {
    let page = rating_page();
    let phrases = [
        "fights like CR",
        "less dangerous than it says",
        "Printed CR 20",
        "Among the bestiary",
        "The fights behind it",
        "Not simulated: &lt;/title&gt;",
    ];
    assert_says_in_order(&page, &phrases);
    assert!(!page.contains("<img") && !page.contains("NaN"));
}

#[test]
fn markup_in_names_stays_text_on_every_kind_of_page() {
    let in_a_value = format!("name='{MARKUP}',plain");
    for arguments in COMMANDS.into_iter().chain([&["sweep", "--vary", &in_a_value][..]]) {
        let page = page(&duel_with_markup(), arguments);
        assert!(
            page.contains("&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;&quot;&gt;&lt;b id=broken&gt;&amp;amp;")
        );
        assert!(!page.contains("<img") && !page.contains("<b id"), "{arguments:?}");
        assert_eq!(page.matches("</script>").count(), 1, "{arguments:?}");
    }
}

#[test]
fn a_page_depends_on_the_seed_and_not_on_the_threads() {
    let scenario = DUEL.replace("4 piercing", "3d8 piercing");
    let figures =
        |page: &str| page.split("bloodied r").next().unwrap().split("<h2>Behind these").next().unwrap().to_owned();
    for arguments in COMMANDS {
        let with = |more: &[&str]| page(&scenario, &[arguments, more].concat());
        let [one, three] = ["1", "3"].map(|threads| with(&["--threads", threads]));
        assert!(one == three, "{arguments:?}");
        assert!(figures(&one) != figures(&with(&["--seed", "2"]).replace("seed 2", "seed 1")), "{arguments:?}");
    }
}

#[test]
fn odd_scenarios_draw_no_impossible_numbers() {
    let stalemate = "creature.wall.hp = 5\nside.party.members.wall = 1\nside.foes.members.wall = 1";
    let no_fight = format!("{DUEL}[[stage]]\nrest = 'short'");
    let already_down = DUEL.replace("hp = 30", "hp = 30\nstart.hp = 0");
    for scenario in [stalemate, &no_fight, &already_down] {
        for arguments in COMMANDS {
            let page = page(scenario, &[arguments, &["--trials", "1"]].concat());
            let impossible = Regex::new(r#"NaN|\binf\b|(width|height)="-"#).unwrap().find(&page);
            assert_eq!(impossible, None, "{arguments:?} on {scenario}");
        }
    }
}

#[test]
fn a_large_battle_keeps_its_charts_and_says_that_its_replays_are_left_out() {
    let armies = DUEL.replace("knight = 1", "knight = 500").replace("brute = 1", "brute = 500");
    let page = page(&armies, &["run", "--trials", "2"]);
    assert_says_in_order(
        &page,
        &["Round by round", "bloodied replay fight.toml", "Replays and maps are left out for size"],
    );
    assert!(page.len() < 60_000, "{} bytes", page.len());
}

#[test]
fn a_long_replay_and_a_wide_map_say_what_is_left_out() {
    let long = format!("max_rounds = 2000\n{}", DUEL.replace("hp = 30", "hp = 9000").replace("hp = 20", "hp = 9000"));
    assert_says_in_order(&page(&long, &["run", "--trials", "1"]), &["The replay is cut short for size"]);
    let wide = DUEL.replace("field.grid = false", "field.distance = 600");
    assert_says_in_order(&page(&wide, &["run"]), &["The map is left out"]);
}

#[test]
fn a_page_is_refused_before_the_run_if_it_would_replace_the_scenario_or_the_csv() {
    let folder = folder(DUEL);
    for arguments in COMMANDS {
        for outputs in
            [&["--html", "fight.toml"][..], &["--html", "missing/page.html"], &["--html", "out", "--csv", "./out"]]
        {
            bloodied(&folder, arguments).args(outputs).assert().code(2).stdout("");
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("fight.toml")).unwrap(), DUEL);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn asking_for_a_page_changes_nothing_that_is_printed() {
    let folder = folder(DUEL);
    for arguments in COMMANDS {
        let plain = bloodied(&folder, arguments).output().unwrap().stdout;
        bloodied(&folder, arguments).args(["--html", "page.html"]).assert().success().stdout(plain);
    }
}

#[test]
fn a_day_names_the_fight_that_stops_the_party_and_links_to_each() {
    // The knight has 22 hit points left for two brutes, who deal 8 a round for three rounds.
    let day = "[side.more]\nmembers = { brute = 2 }\n[[stage]]\nfight = ['party', 'foes']\n\
               [[stage]]\nname = 'Revenge'\nfight = ['party', 'more']";
    let page = page(&format!("{DUEL}{day}"), &["run"]);
    let answer = "The fight that stops party most often is stage 2, Revenge: 100% of days end there. The stage before leaves 73% of hit points.";
    assert_says_in_order(&page, &[answer]);
    let link = Regex::new(r##"href="#([^"]+)">Revenge<"##).unwrap().captures(&page).unwrap();
    assert!(page.contains(&format!("<h3 id=\"{}\">Revenge", &link[1])));
    assert!(!page.contains("-0.00"));
}

#[test]
fn a_comparison_leads_with_the_rule_that_matters_most() {
    // The knight outlasts two bites of 10, but not two of 15 or 20.
    let scenario = DUEL.replace("4 piercing", "10 piercing").replace("hp = 30", "hp = 35\nvulnerable = ['piercing']");
    let changes = ["compare", "--by-rule", "--set", "rules.npc_death=saves", "--set", "rules.vulnerability=double"];
    let phrases = [
        "What matters most is rules.vulnerability=double",
        "wins -100.0",
        "by rule",
        "rules.vulnerability",
        "rules.npc_death",
    ];
    assert_says_in_order(&page(&scenario, &changes), &phrases);
}

#[test]
fn a_page_holds_its_scenario_and_the_files_that_it_includes() {
    let folder = folder(&format!("include = ['more.toml'] # <kept>\n{DUEL}"));
    fs::write(folder.path().join("more.toml"), "[creature.extra]\nhp = 7").unwrap();
    for arguments in COMMANDS {
        bloodied(&folder, arguments).args(["--html", "page.html"]).assert().success();
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        assert_eq!(page.matches("# &lt;kept&gt;").count(), 1, "{arguments:?}");
        assert!(page.contains("[creature.extra]\nhp = 7</pre>"), "{arguments:?}");
    }
}

#[test]
fn long_lists_of_what_is_not_simulated_are_whole_only_on_the_page() {
    let scenario = DUEL
        .replace("hp = 30", "hp = 30\nlevel = 3\nunmodelled = ['Song', 'Dance']")
        .replace("hp = 20", "hp = 20\nunmodelled = ['A', 'B', 'C', 'Delta', 'E']");
    let printed = String::from_utf8(bloodied(&folder(&scenario), &["run"]).output().unwrap().stdout).unwrap();
    assert!(
        printed.contains("A; B; C; and 2 more.") && printed.contains("2 of knight") && !printed.contains("Song"),
        "{printed}"
    );
    assert_says_in_order(&page(&scenario, &["run"]), &["All that is not simulated", "Song; Dance.", "C; Delta; E."]);
}

#[test]
fn with_no_grid_the_notes_say_who_could_have_flown() {
    let page = page(&DUEL.replace("hp = 20", "hp = 20\nfly = 60"), &["run"]);
    assert_says_in_order(&page, &["With no grid", "Nor did flying or burrowing out of reach (brute)."]);
}
