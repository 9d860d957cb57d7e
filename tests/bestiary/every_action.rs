//! Under `best`, each monster takes each of its actions in some fight that suits it, but for those listed.

use std::collections::BTreeSet;

use bloodied::{
    combat::{Event, Plan},
    rules::DamageType,
    scenario::{Cost, CreatureId, Encounter, library::Shelf},
    simulation::replay,
};

use super::support::plan;

/// What no fight suits. A werebear's Handaxe does all that its Rend does, and more. A succubus charms only by taking
/// control, and a kiss would hurt one who fights for it and might free it.
const NEVER_WISE: &[(&str, &str)] =
    &[("werebear", "Rend"), ("succubus", "Draining Kiss"), ("succubus", "Draining Kiss (Thrall)")];

/// Fights that one monster needs: its id, the field, the dummies and its friend.
#[rustfmt::skip]
const SUITED: &[(&str, &str, &str, &str)] = &[
    ("archmage", "field.distance = 150", "immune = ['all'], speed = 0", "immune = ['invisible'], action = [{ name = 'Maul', attack = 9, damage = '200 true' }]"),
    ("balor", "field.distance = 5", "immune = ['all'], action = [{ when = 'target demon and target medium', reach = 20, inflict = [{ condition = 'grappled', includes = ['restrained'] }] }]", "trait = [{ name = 'demon' }]"),
    ("drider", "field.distance = 50", "immune = ['all'], speed = 0, stance = 'ranged', action = [{ spell = true, sight = true, range = 200, damage = '30 true' }]", ""),
    ("oni", "field.distance = 50", "immune = ['all', 'charmed', 'incapacitated', 'frightened'], speed = 0, stance = 'ranged', action = [{ spell = true, sight = true, range = 200, damage = '30 true' }]", ""),
    ("ice-mephit", "field.distance = 50", "immune = ['all'], speed = 0, stance = 'ranged', action = [{ spell = true, sight = true, range = 200, damage = '3 true' }]", ""),
    ("giant-frog", "field.distance = 5", "immune = ['all'], ac = 1, size = 'small', action = [{ attack = 8, damage = '2 true' }]", ""),
    ("guardian-naga", "", "action = [{ attack = 8, damage = '20 true' }], immune = ['all', 'blinded', 'poisoned'], start.conditions = ['invisible']", ""),
    ("kraken", "field = { distance = 5, underwater = true }", "action = [{ attack = 8, damage = '20 true' }], immune = ['all'], swim = 30, size = 'huge'", ""),
    ("lich", "field.distance = 400", "speed = 0, action = [{ range = 600, uses = 1, inflict = [{ features = ['no-speed'] }] }]", ""),
    ("spirit-naga", "field.distance = 400", "speed = 0, action = [{ range = 600, uses = 1, inflict = [{ features = ['no-speed'] }] }]", ""),
    ("lich", "field.distance = 40", "immune = ['all'], speed = 0, action = [{ on = 'self', uses = 1, spell = true, level = 1, verbal = false, trigger = 'fight-start', inflict = [{ name = 'might', damage_bonus = 50 }] }, { range = 200, attack = 8, damage = '5 true' }]", ""),
    ("planetar", "field.distance = 5", FIENDS, "start.hp = 10"),
    ("solar", "field.distance = 5", FIENDS, ""),
    ("unicorn", "field.distance = 5", FIENDS, ""),
    ("priest-acolyte", "field.distance = 100", "immune = ['all'], action = [{ attack = 8, damage = '60 true' }]", ""),
    ("rust-monster", "field.distance = 5", "action = [{ name = 'Longsword', attack = 8, damage = '2 true' }]", ""),
    ("seahorse", "field = { distance = 150, underwater = true }", "action = [{ attack = 8, damage = '20 true' }]", ""),
    ("sphinx-of-valor", "field.distance = 20", "immune = ['all', 'frightened', 'paralyzed', 'prone'], speed = 0, ", "start.conditions = ['cursed', 'petrified']"),
    ("sprite", "field = { distance = 5, ceiling = 5 }", "immune = ['charmed'], speed = 0, ac = 1", ""),
    ("unicorn", "field.distance = 60", "immune = ['all', 'restrained'], speed = 0, fly = 5, hover = true, start.height = 25", "start.conditions = ['frightened']"),
    ("unicorn", "field.distance = 20", "immune = ['all'], speed = 0", "start.hp = 10"),
    ("wraith", "field.distance = 5\nrules.npc_death = 'instant'", "immune = ['all'], ac = 40, action = [{ range = 30, when = 'target humanoid', kill = true }]", ""),
];

const BLOW: &str = "action = [{ attack = 8, damage = '20 true' }]";
const FIENDS: &str = "type = 'fiend', immune = ['all', 'restrained'], action = [{ attack = 8, damage = '20 true' }]";
const SHOT: &str = "{ range = 200, attack = 8, damage = '5 true' }";
const MIGHT: &str =
    "{ on = 'self', spell = true, level = 1, uses = 1, inflict = [{ name = 'might', damage_bonus = 50 }] }";
const PALSY: &str =
    "{ range = 200, uses = 1, spell = true, when = 'target hp > 299 and not undead', inflict = ['paralyzed'] }";
const PROOF: &str = "immune = ['all']";

/// A monster and a strong friend against three dummies.
fn fight(monster: &str, scenario: &str, dummy: &str, friend: &str) -> String {
    format!(
        "max_rounds = 5\n{scenario}\n\
         side.party = {{ tactics = 'listed', members.dummy = 3 }}\n\
         side.foes = {{ finish_downed = true, members = {{ {monster} = 1, friend = 1 }} }}\n\
         creature.pal = {{ hp = 300, action = [{{ attack = 5, damage = '20 true' }}] }}\n\
         creature.friend = {{ extends = 'pal', {friend} }}\n\
         creature.base = {{ hp = 500, spellcasting = {{ ability = 'int', dc = 25 }} }}\n\
         creature.dummy = {{ extends = 'base', {dummy} }}"
    )
}

/// The field and the dummies of each fight, the likeliest to be of use first.
fn fights() -> Vec<(&'static str, String)> {
    let mut fights = vec![
        ("field.ceiling = 5", BLOW.into()),
        ("field.distance = 150", BLOW.into()),
        ("field.distance = 5", format!("{BLOW}, {PROOF}")),
        ("field.distance = 5", format!("{BLOW}, size = 'small', type = 'beast'")),
        ("field.light = 'dark'", BLOW.into()),
        ("", format!("{BLOW}, speed = 0, fly = 5, hover = true, start.height = 25")),
        ("field.distance = 5", format!("{BLOW}, hp = 5, death_saves = true")),
        ("field.distance = 400", format!("{BLOW}, {PROOF}, type = 'beast'")),
        ("", format!("{BLOW}, {PROOF}, start.conditions = ['invisible']")),
        ("field.distance = 5", format!("{BLOW}, start.conditions = ['paralyzed']")),
        ("", format!("{PROOF}, action = [{{ cast = 'bless', uses = 1 }}, {{ cast = 'ray-of-frost' }}]")),
        ("field.distance = 40", "ac = 40, speed = 0, action = [{ range = 200, damage = '5 true' }]".into()),
        ("field.distance = 40", format!("{PROOF}, ac = 40, action = [{{ attack = 8, damage = '60 true' }}]")),
        ("field = { distance = 60, underwater = true }", BLOW.into()),
        (
            "field.distance = 20",
            format!(
                "{PROOF}, speed = 0, action = [{{ cast = 'hold-monster', uses = 3 }}, {{ range = 200, damage = '5 true' }}]"
            ),
        ),
        ("field.distance = 20", format!("{PROOF}, speed = 0, action = [{MIGHT}, {SHOT}]")),
        ("", format!("{PROOF}, ac = 40, action = [{PALSY}, {SHOT}]")),
    ];
    let curses = ["poisoned", "paralyzed", "petrified", "charmed", "cursed"].map(|condition| {
        let effect = format!("{{ condition = '{condition}', includes = ['restrained'] }}");
        ("", format!("{PROOF}, action = [{{ range = 200, uses = 1, spell = true, when = 'target hp > 299', inflict = [{effect}] }}]"))
    });
    let weaknesses = enumset::EnumSet::<DamageType>::all() - DamageType::True - DamageType::Bleed;
    let others = |kind| (weaknesses - kind).iter().map(|other| other.to_string()).collect::<Vec<_>>();
    fights.extend(
        curses
            .into_iter()
            .chain(weaknesses.iter().map(|kind| ("field.ceiling = 5", format!("{BLOW}, immune = {:?}", others(kind))))),
    );
    fights
}

fn id_of(encounter: &Encounter, monster: &str) -> CreatureId {
    encounter.members.iter().find(|member| member.name == monster).unwrap().creature
}

fn taken(plan: &std::sync::Arc<Plan>, monster: &str, trial: u64) -> Vec<String> {
    let (encounter, owner) = (&plan.encounter, Some(id_of(&plan.encounter, monster)));
    let used = replay(plan, 1, trial).events.into_iter().filter_map(|event| match event {
        Event::Used { action, .. } => Some(&encounter[action]),
        _ => None,
    });
    used.filter(|action| action.owner == owner).map(|action| action.name.clone()).collect()
}

fn untaken(monster: &str) -> BTreeSet<String> {
    let mut left: Option<BTreeSet<String>> = None;
    let suited =
        SUITED.iter().filter(|each| each.0 == monster).map(|&(_, field, dummy, friend)| (field, dummy.into(), friend));
    for (scenario, dummy, friend) in suited.chain(fights().into_iter().map(|(field, dummy)| (field, dummy, ""))) {
        let plan = plan(&fight(monster, scenario, &dummy, friend));
        let choices = plan.encounter[id_of(&plan.encounter, monster)].choices.iter().map(|&id| &plan.encounter[id]);
        let left = left.get_or_insert_with(|| {
            choices
                .filter(|action| action.cost != Cost::Part && !NEVER_WISE.contains(&(monster, &action.name)))
                .map(|action| action.name.clone())
                .collect()
        });
        for trial in 0..3 {
            taken(&plan, monster, trial).iter().for_each(|name| _ = left.remove(name));
            if left.is_empty() {
                return BTreeSet::new();
            }
        }
    }
    left.unwrap()
}

fn check(half: usize) {
    let monsters = Shelf::Creatures.ids().into_iter().skip(half).step_by(2);
    let left: Vec<_> =
        monsters.flat_map(|monster| untaken(monster).into_iter().map(move |action| (monster, action))).collect();
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn half_of_the_monsters_take_every_action() {
    check(0);
}

#[test]
fn so_do_the_others() {
    check(1);
}
