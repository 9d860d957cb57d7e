//! Mirror matches: no side gains from its place in the file or on the field, and better tactics win.

use super::support::{mean, run};

/// A front line, a Large creature, archers, and areas of three shapes. Few hit points keep the fights short.
const TROOPS: &str = "
    rules.npc_death = 'instant'
    creature.guard = { hp = 12, action = [{ attack = 4, damage = '1d8+2 slashing' }] }
    creature.archer = { hp = 9, action = [{ attack = 4, range = [40, 160], damage = '1d6+2 piercing' }] }
    [creature.drake]
    hp = 22
    size = 'large'
    action = [{ attack = 4, reach = 10, damage = '2d6 piercing', push = 5 }, { uses = 1, area.cone = 15, damage = '2d6 fire' }]
    [creature.mage]
    hp = 9
    stance = 'ranged'
    action = [
        { uses = 1, range = 60, area.sphere = 10, damage = '2d6 fire' },
        { uses = 1, range = 60, area.cube = 10, damage = '2d4 cold' },
        { attack = 4, range = 60, damage = '1d6 cold' },
    ]";

/// Each side's share of the wins must be within 3.5 standard errors of even.
fn assert_even(field: &str, sides: usize, trials: u32) {
    let members = "members = { guard = 2, drake = 1, archer = 1, mage = 1 }";
    let listed: String = (0..sides).map(|side| format!("[side.s{side}]\n{members}\n")).collect();
    let results = run(&format!("{TROOPS}\n[field]\n{field}\n{listed}"), trials.into());
    let decided = 1.0 - mean(&results, "draw");
    let shares: Vec<_> = (0..sides).map(|side| mean(&results, &format!("sides.s{side}.win")) / decided).collect();
    let even = 1.0 / sides as f64;
    let tolerance = 3.5 * (even * (1.0 - even) / f64::from(trials)).sqrt();
    assert!(decided > 0.98, "only {decided} were decided");
    assert!(shares.iter().all(|share| (share - even).abs() < tolerance), "{shares:?} on {field}");
}

#[test]
fn a_mirror_match_on_open_ground_is_even() {
    assert_even("distance = 30", 2, 1500);
}

#[test]
fn a_mirror_match_on_a_mirrored_map_is_even() {
    assert_even(
        "map = '''\n.1...##...2.\n11..~..~..22\n.1........2.\n.1.#....#.2.\n............\n............'''",
        2,
        1000,
    );
}

#[test]
fn a_mirror_match_on_a_rotated_map_is_even() {
    assert_even(
        "map = '''\n111.......\n11...#....\n......~...\n..........\n...~......\n....#...22\n.......222'''",
        2,
        1000,
    );
}

#[test]
fn a_mirror_match_of_three_sides_is_even() {
    assert_even("distance = 30", 3, 700);
}

#[test]
fn best_beats_listed_and_random_with_the_same_party() {
    for party in ["fighter-5 = 1, cleric-5 = 1, rogue-5 = 1, wizard-5 = 1", "ogre = 1, priest = 1, scout = 2, wolf = 2"]
    {
        for tactics in ["tactics = 'listed'", "tactics = 'random'", "skill = 0.3"] {
            let sides =
                format!("side.other = {{ members = {{ {party} }}, {tactics} }}\nside.best.members = {{ {party} }}");
            let wins = mean(&run(&sides, 80), "sides.best.win");
            // An even match would pass this less than once in 300 seeds.
            assert!(wins > 0.65, "best wins {wins} against {tactics} with {party}");
        }
    }
}
