use serde_json::Value;

use super::{duel::Duel, shell::Shell};

const PARTY: &str = "--party '2 fighter-1'";

fn suggested(shell: &Shell, arguments: &str) -> Vec<Value> {
    shell.json(&format!("suggest {arguments}")).as_array().unwrap().clone()
}

fn foes(answer: &Value) -> Vec<(&str, u64)> {
    answer["foes"].as_object().unwrap().iter().map(|(id, count)| (id.as_str(), count.as_u64().unwrap())).collect()
}

#[test]
fn each_answer_has_the_danger_and_is_what_run_gives() {
    let shell = Shell::new();
    let answers = suggested(&shell, &format!("{PARTY} --danger deadly --only undead --count 2 --trials 200"));
    assert_eq!(answers.len(), 2);
    assert_ne!(answers[0]["foes"], answers[1]["foes"]);
    for answer in &answers {
        assert_eq!(answer["result"]["verdict"]["danger"], "deadly");
        assert!(foes(answer).iter().all(|(id, _)| shell.json(&format!("show {id}"))["type"] == "undead"));
        let lineup: Vec<_> = foes(answer).iter().map(|(id, count)| format!("{count} {id}")).collect();
        assert_eq!(answer["result"], shell.json(&format!("run {PARTY} --foes '{}' --trials 200", lineup.join(","))));
    }
}

#[test]
fn it_finds_the_one_of_the_users_monsters_whose_exact_odds_fit() {
    // A deadly fight is lost between a tenth and half of the time.
    let duel = |brute_hp| Duel { hero_hp: 2, hero_attack: 0, brute_hp };
    assert!((0.1..0.5).contains(&(1.0 - duel(2).win())) && 1.0 - duel(4).win() > 0.8);
    let shell = Shell::new();
    let kinds = [2, 4, 9].map(|hp| format!("[creature.lout-{hp}]\nextends = 'brute'\nhp = {hp}\n")).concat();
    shell.write("louts.toml", &format!("{}\n{kinds}", duel(2).text()));
    let answers = suggested(&shell, "louts.toml --danger deadly --only lout --shape solo --trials 1000");
    assert_eq!(answers.iter().map(foes).collect::<Vec<_>>(), [[("lout-2", 1)]]);
}

#[test]
fn shapes_are_kept_to_and_followers_belong_with_their_leader() {
    let shell = Shell::new();
    let search = |more: &str| suggested(&shell, &format!("{PARTY} --danger overwhelming --count 2 --trials 20 {more}"));
    let (elites, hordes) = (search("--around goblin-boss --shape elite"), search("--shape horde"));
    assert_eq!((elites.len(), hordes.len()), (2, 2));
    for foes in elites.iter().map(foes) {
        assert!(matches!(foes[..], [("goblin-boss", 1), (_, 2..)]), "{foes:?}");
        assert!(foes[1].0.contains("goblin") || foes[1].0 == "worg", "{foes:?}");
    }
    assert!(hordes.iter().all(|horde| matches!(foes(horde)[..], [(_, 6..)])));
}

#[test]
fn no_two_answers_differ_only_in_number() {
    // One, a pack and a horde of them are all overwhelming.
    let arguments = format!("{PARTY} --danger overwhelming --only fire-giant --count 3 --trials 20");
    assert_eq!(suggested(&Shell::new(), &arguments).len(), 1);
}

#[test]
fn a_monster_can_be_left_out() {
    let arguments = format!("{PARTY} --danger overwhelming --only 'giant cr 9' --shape solo --trials 20");
    let answers = suggested(&Shell::new(), &format!("{arguments} --except 'Fire Giant'"));
    assert_eq!(answers.iter().map(foes).collect::<Vec<_>>(), [[("cloud-giant", 1)]]);
}

#[test]
fn sharks_are_suggested_under_water_and_wolves_on_land() {
    let shell = Shell::new();
    let search = |more: &str| suggested(&shell, &format!("{PARTY} --danger overwhelming --count 1 --trials 20 {more}"));
    let sea = "--set field.underwater=true";
    assert_eq!([search("--only shark").len(), search(&format!("--only shark {sea}")).len()], [0, 1]);
    assert_eq!([search("--only wolf").len(), search(&format!("--only wolf {sea}")).len()], [1, 0]);
}

#[test]
fn no_more_are_suggested_than_the_map_has_room_for() {
    let shell = Shell::new();
    shell.write("cell.toml", "field.map = '1.22'\nside.party.members = { fighter-1 = 1 }");
    let answers = suggested(&shell, "cell.toml --danger overwhelming --count 3 --trials 20");
    assert_eq!(answers.len(), 3);
    assert!(answers.iter().all(|answer| foes(answer).iter().map(|(_, count)| count).sum::<u64>() <= 3));
}

#[test]
fn it_says_so_when_nothing_fits() {
    let text = Shell::new().text(&format!("suggest {PARTY} --danger easy --only tarrasque --trials 100"));
    assert!(text.contains("Nothing fits") && text.contains("tarrasque, which seemed overwhelming"), "{text}");
}

#[test]
fn bad_wishes_are_refused() {
    let shell = Shell::new();
    for (more, words) in [
        ("--danger tough", "unknown danger"),
        ("--danger stalemate", "unknown danger"),
        ("--danger hard --shape blob", "unknown shape"),
        ("--danger hard --only xyzzy", "no monster matches"),
        ("--danger hard --around ogr", "ogre"),
        ("--danger hard --except ogr", "ogre"),
        ("--danger hard --count 0", "from 1 to 20"),
    ] {
        shell.refuses(&format!("suggest {PARTY} {more}"), words);
    }
    shell.refuses("suggest duel.toml --danger hard --side party", "a side that fights it");
}
