//! Under `best`, each monster takes each of its actions in some fight that suits it, but for those listed.

use std::collections::BTreeSet;

use bloodied::{
    combat::{Event, Plan},
    rules::DamageType,
    scenario::{Cost, CreatureId, Encounter, library::Shelf},
    simulation::replay,
};

use super::support::plan;

/// What none of these fights brings out.
const UNSHOWN: &[(&str, &str)] = &[
    ("balor", "Teleport (Ally)"),
    ("drider", "Darkness"),
    ("giant-frog", "Swallow"),
    ("guardian-naga", "True Seeing"),
    ("ice-mephit", "Fog Cloud"),
    ("kraken", "Toxic Ink"),
    ("lich", "Dimension Door"),
    ("lich", "Dispel Magic"),
    ("oni", "Darkness"),
    ("priest-acolyte", "Sanctuary"),
    ("seahorse", "Bubble Dash"),
    ("sphinx-of-valor", "Greater Restoration"),
    ("spirit-naga", "Dimension Door"),
    ("sprite", "Needle Sword"),
    ("succubus", "Draining Kiss"),
    ("succubus", "Draining Kiss (Thrall)"),
    ("unicorn", "Calm Emotions"),
    ("unicorn", "Cure Wounds"),
    ("werebear", "Rend"),
    ("wraith", "Create Specter"),
];

const BLOW: &str = "action = [{ attack = 8, damage = '20 true' }]";
const SHOT: &str = "{ range = 200, attack = 8, damage = '5 true' }";
const MIGHT: &str =
    "{ on = 'self', spell = true, level = 1, uses = 1, inflict = [{ name = 'might', damage_bonus = 50 }] }";
const PALSY: &str =
    "{ range = 200, uses = 1, spell = true, when = 'target hp > 299 and not undead', inflict = ['paralyzed'] }";
const PROOF: &str = "immune = ['all']";

/// A monster and a strong friend against three dummies.
fn fight(monster: &str, scenario: &str, dummy: &str) -> String {
    format!(
        "max_rounds = 5\n{scenario}\n\
         side.party = {{ tactics = 'listed', members.dummy = 3 }}\n\
         side.foes = {{ finish_downed = true, members = {{ {monster} = 1, friend = 1 }} }}\n\
         creature.friend = {{ hp = 300, action = [{{ attack = 5, damage = '20 true' }}] }}\n\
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
    for (scenario, dummy) in fights() {
        let plan = plan(&fight(monster, scenario, &dummy));
        let choices = plan.encounter[id_of(&plan.encounter, monster)].choices.iter().map(|&id| &plan.encounter[id]);
        let left = left.get_or_insert_with(|| {
            choices
                .filter(|action| action.cost != Cost::Part && !UNSHOWN.contains(&(monster, &action.name)))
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
