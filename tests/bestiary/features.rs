//! The complicated monsters use their features, in seeded fights.

use bloodied::combat::Life;

use super::support::{Trial, scripted, seeded};

const PARTY: &str = "fighter-7 = 1, cleric-7 = 1, wizard-7 = 1, rogue-7 = 1";

fn fight(foes: &str, party: &str, trial: u64) -> Trial {
    seeded(
        &format!("max_rounds = 12\n[side.party]\nmembers = {{ {party} }}\n[side.foes]\nmembers = {{ {foes} }}"),
        trial,
    )
}

/// Each of the phrases turns up in the story of some trial.
#[track_caller]
fn assert_seen(foes: &str, party: &str, phrases: &[&str]) {
    let mut unseen = phrases.to_vec();
    let is_done = (0..20).any(|number| {
        let trial = fight(foes, party, number);
        unseen.retain(|phrase| trial.count(phrase) == 0);
        unseen.is_empty()
    });
    assert!(is_done, "{foes} never showed {unseen:?}");
}

#[test]
fn signature_actions_are_used() {
    for (foes, phrases) in [
        ("aboleth = 1", &["Dominate Mind", "Psychic Drain"][..]),
        ("barbed-devil = 3", &["Barbed Hide"]),
        ("bearded-devil = 4", &["Infernal Wound"]),
        ("clay-golem = 1", &["Multiattack (Hasten)"]),
        ("fire-elemental = 2", &["Fire Form", "burning"]),
        ("frost-giant = 2", &["War Cry"]),
        ("phase-spider = 4", &["Ethereal Jaunt"]),
        ("pirate-captain = 2", &["Riposte"]),
        ("pit-fiend = 1", &["Hellfire Spellcasting", "Fireball"]),
        ("shambling-mound = 2", &["Engulf"]),
        ("water-elemental = 2", &["Whelm"]),
        ("will-o-wisp = 4", &["Vanish"]),
    ] {
        assert_seen(foes, PARTY, phrases);
    }
}

#[test]
fn webs_are_spun_reeled_in_and_cut() {
    assert_seen(
        "giant-spider = 4",
        "fighter-3 = 3",
        &["is webbed", "tries to stop being webbed", "is no longer webbed"],
    );
    assert_seen("ettercap = 4", "ogre = 3", &["Web Strand", "Reel"]);
}

#[test]
fn a_lich_harms_those_whom_it_teleports_away_from() {
    assert_seen("lich = 1", "fighter-15 = 2, ranger-15 = 2", &["Deathly Teleport", "lich teleports"]);
}

/// The monster begins beside a foe that goes first and does nothing, and has this one action to answer with.
fn teleport_from_beside_a_foe(monster: &str, others: &[&str], conditions: &str) -> Trial {
    let removed: Vec<_> = others.iter().map(|name| format!("{{ name = '{name}', remove = true }}")).collect();
    let text = format!(
        "max_rounds = 1\nfield.distance = 5
        [creature.boss]\nextends = '{monster}'\nfixed_initiative = 1\nstart = {{ conditions = [{conditions}] }}
        action = [{}]
        [creature.post]\nhp = 9000\nspeed = 0\nfixed_initiative = 30
        [side.party]\nmembers = {{ post = 1 }}\ntactics = 'listed'
        [side.foes]\nmembers = {{ boss = 1 }}\ntactics = 'listed'",
        removed.join(", ")
    );
    seeded(&text, 0)
}

#[test]
fn a_teleport_that_harms_always_moves_its_user_and_is_of_no_use_to_the_anchored() {
    let monsters = [
        ("lich", "Deathly Teleport", &["Disrupt Life", "Frightening Gaze"][..]),
        ("solar", "Radiant Teleport", &["Blinding Gaze"]),
    ];
    for (monster, action, others) in monsters {
        for (conditions, times) in [("", 1), ("'anchored'", 0)] {
            let trial = teleport_from_beside_a_foe(monster, others, conditions);
            assert_eq!((trial.count(action), trial.count("boss teleports")), (times, times), "{monster}");
        }
    }
}

#[test]
fn a_sphinx_of_valor_roars_in_order() {
    let mut thirds = 0;
    for number in 0..5 {
        let story = fight("sphinx-of-valor = 1", "hill-giant = 8", number).story;
        let heard: Vec<_> = story.lines().filter_map(|line| line.strip_suffix(" Roar")?.rsplit(' ').next()).collect();
        assert_eq!(heard, ["First", "Second", "Third"][..heard.len()]);
        thirds += usize::from(heard.len() == 3);
    }
    assert!(thirds > 0);
}

#[test]
fn a_phase_spider_leaves_its_victim_stable_and_paralyzed() {
    let trial = fight("phase-spider = 1", "commoner = 1", 0);
    let victim = &trial["commoner"];
    assert_eq!((victim.life, victim.has("paralyzed")), (Life::Stable, true));
}

#[test]
fn a_stirge_that_has_attached_drains_instead_of_attacking() {
    let text = "max_rounds = 3\n[field]\ngrid = false\n\
        [creature.cow]\nhp = 100\nfixed_initiative = 0\ntrait = [{ deny = ['action'] }]\n\
        [creature.stirge]\nextends = 'stirge'\nfixed_initiative = 20\n\
        [side.a]\nmembers = { stirge = 1 }\n[side.b]\nmembers = { cow = 1 }";
    // One hit for 1d6 + 3, then 2d4 in each of the next two rounds.
    assert_eq!(scripted(text, &[10, 2, 1, 1, 4, 4])["cow"].taken, 5 + 2 + 8);
}

#[test]
fn a_siege_monster_rolls_its_damage_twice_against_an_object() {
    let text = "max_rounds = 1\n[field]\ngrid = false\n\
        [creature.gate]\nkind = 'object'\nhp = 100\nfixed_initiative = 0\n\
        [creature.treant]\nextends = 'treant'\nfixed_initiative = 20\n\
        [side.a]\nmembers = { treant = 1 }\ntactics = 'listed'\n[side.b]\nmembers = { gate = 1 }";
    // One Slam hits for 3d6 + 6 twice over, and the other misses.
    assert_eq!(scripted(text, &[10, 1, 1, 1, 1, 1, 1, 1])["gate"].taken, 18);
}
