//! A character's weapons as attacks: which hand holds what, masteries, and fighting with two.

mod attack;

use self::attack::{Grip, Wielded};
use super::{Character, part::Part, reference::Reference, training::TACTICAL_MASTER};
use crate::{
    scenario::{
        catalog::Catalog,
        library::Shelf,
        source::{Node, Outcome},
        spec::{MasterySpec, WeaponFeatureSpec, WeaponSpec},
    },
    text::{quoted, slug, title_case},
};

pub(super) const UNARMED_STRIKE: &str = "unarmed-strike";
/// The keys of a `weapon` that are not simply those of its attack.
const OWN_KEYS: [&str; 8] = ["kind", "damage", "versatile", "tags", "reach", "range", "mastery", "bonus"];

pub(super) struct Weapon {
    pub name: String,
    pub kind: String,
    pub reference: Reference,
    spec: WeaponSpec,
    /// Further keys of its attack.
    more: Node,
    is_magical: bool,
    mastery: Option<Mastery>,
}

struct Mastery {
    name: String,
    spec: MasterySpec,
    effects: Vec<Node>,
    riders: Vec<Node>,
}

/// A weapon feature. Its riders keep their formulas.
pub(super) struct Feature {
    pub spec: WeaponFeatureSpec,
    pub riders: Vec<Node>,
}

impl Weapon {
    /// `keys` is the part's `weapon`.
    pub fn new(part: &Part, mut keys: Node) -> Outcome<Self> {
        let mut own = Node::empty_table(keys.origin);
        for key in OWN_KEYS {
            own.table_mut()?.take_from(keys.table_mut()?, key);
        }
        let mut spec: WeaponSpec = own.read_into()?;
        let is_typed = spec.damage.as_ref().is_some_and(|damage| damage.parts[0].0.is_some());
        keys.origin.require(is_typed, "a weapon needs `damage`, such as `1d8 slashing`")?;
        spec.tags.iter_mut().for_each(|tag| *tag = slug(tag));
        Ok(Self {
            name: part.name.clone(),
            kind: spec.kind.as_deref().map_or(part.id.clone(), slug),
            reference: part.reference.clone(),
            is_magical: part.spec.base.is_some() || part.reference.plus.is_some() || spec.bonus.is_some(),
            spec,
            more: keys,
            mastery: None,
        })
    }

    pub fn is(&self, tag: &str) -> bool {
        self.spec.tags.iter().any(|each| each == tag)
    }

    pub fn is_melee(&self) -> bool {
        !self.is("ranged-weapon") && (self.spec.range.is_none() || self.is("thrown"))
    }

    fn is_held(&self, grip: &str) -> bool {
        self.reference.choices.iter().any(|choice| choice == grip)
    }

    fn frees_the_off_hand(&self) -> bool {
        self.mastery.as_ref().is_some_and(|mastery| mastery.spec.frees_the_off_hand)
    }

    fn count(&self) -> i32 {
        self.reference.count.unwrap_or(1)
    }
}

pub(super) struct Arms {
    pub weapons: Vec<Weapon>,
    /// The first melee weapon that is not kept for the off hand.
    in_hand: Option<usize>,
    off_hand: Option<usize>,
}

impl Arms {
    pub fn new(catalog: &mut Catalog, character: &Character, weapons: Vec<Weapon>) -> Outcome<Self> {
        let in_hand = weapons.iter().position(|weapon| weapon.is_melee() && !weapon.is_held("off-hand"));
        let mut arms =
            Self { off_hand: weapons.iter().position(|weapon| weapon.is_held("off-hand")), weapons, in_hand };
        if let Some(first) = in_hand.filter(|&first| arms.weapons[first].is("light") && character.worn(true).is_none())
        {
            let is_another = |(index, weapon): &(usize, &Weapon)| *index != first || weapon.count() > 1;
            let light =
                arms.weapons.iter().enumerate().filter(is_another).filter(|(_, it)| it.is("light") && it.is_melee());
            arms.off_hand = arms.off_hand.or(light.map(|(index, _)| index).min_by_key(|index| *index == first));
        }
        arms.master(catalog, character)?;
        if arms
            .off_hand
            .is_some_and(|index| !arms.weapons[index].is_held("off-hand") && !arms.weapons[index].frees_the_off_hand())
            && in_hand.is_some_and(|first| arms.weapons[first].frees_the_off_hand())
        {
            (arms.in_hand, arms.off_hand) = (arms.off_hand, arms.in_hand);
        }
        Ok(arms)
    }

    pub fn in_hand(&self) -> Option<&Weapon> {
        self.in_hand.map(|index| &self.weapons[index])
    }

    pub fn is_proficient(character: &Character, weapon: &Weapon) -> bool {
        weapon.is("unarmed") || weapon.spec.tags.iter().chain([&weapon.kind]).any(|name| character.training.has(name))
    }

    /// Gives each weapon that the character has mastered its property.
    fn master(&mut self, catalog: &mut Catalog, character: &Character) -> Outcome<()> {
        let (of_any, of_melee) = (character.allowance("mastery"), character.allowance("melee-mastery"));
        let mut chosen = Vec::new();
        match &character.choices.masteries {
            Some(names) => {
                for name in names {
                    let mut reference = Reference::read(catalog, Shelf::Items, name)?;
                    let other = reference.choices.pop();
                    if other.is_some() && !character.training.has(TACTICAL_MASTER) {
                        catalog
                            .warn(name.origin.problem("by the rules, only Tactical Master changes a mastery property"));
                    }
                    chosen.push((reference.id, other.map(|id| (id, name.origin))));
                }
                if let Some(extra) = names.get((of_any + of_melee) as usize) {
                    catalog.warn(extra.origin.problem(format!("the rules allow {} masteries here", of_any + of_melee)));
                }
            }
            None => {
                let first_two = (0..self.weapons.len().min(1)).chain(self.off_hand);
                for weapon in first_two.chain(0..self.weapons.len()).map(|index| &self.weapons[index]) {
                    let may = weapon.spec.mastery.is_some() && (of_any > 0 || weapon.is_melee());
                    if may
                        && Self::is_proficient(character, weapon)
                        && chosen.iter().all(|(kind, _)| *kind != weapon.kind)
                    {
                        chosen.push((weapon.kind.clone(), None));
                    }
                }
                chosen.truncate((of_any + of_melee) as usize);
            }
        }
        for weapon in &mut self.weapons {
            let Some((_, other)) = chosen.iter().find(|(kind, _)| *kind == weapon.kind) else { continue };
            let own = weapon.spec.mastery.as_ref().map(|id| (id.value.clone(), id.origin));
            let Some((id, asked)) = other.clone().or(own) else { continue };
            let mut keys = catalog.find(Shelf::Masteries, &id, asked)?;
            let (effects, riders) = (keys.take_list("inflict")?, keys.take_list("rider")?);
            let spec: MasterySpec = keys.read_into()?;
            weapon.mastery =
                Some(Mastery { name: spec.name.clone().unwrap_or(title_case(&id)), spec, effects, riders });
        }
        Ok(())
    }

    /// Each mastered weapon with its property, for the sheet.
    pub fn masteries(&self) -> Vec<String> {
        let named = |weapon: &Weapon| Some(format!("{} ({})", title_case(&weapon.kind), weapon.mastery.as_ref()?.name));
        self.weapons.iter().filter_map(named).collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// Its attacks. With an Attack action to use them, they are parts of that.
    pub fn actions(
        &self,
        catalog: &mut Catalog,
        character: &Character,
        features: &[Feature],
        are_parts: bool,
    ) -> Outcome<Vec<Node>> {
        let mut actions = Vec::new();
        let wielded = |index: usize, grip| Wielded {
            character,
            weapon: &self.weapons[index],
            features,
            grip,
            is_first: index == 0,
            is_in_hand: Some(index) == self.in_hand,
            may_be_thrown: self.weapons[index].reference.count.is_some()
                || self.weapons[index].is("returning")
                || self.weapons.iter().filter(|other| other.is_melee()).count() > 1,
        };
        let pair = self.in_hand.zip(self.off_hand);
        for (index, weapon) in self.weapons.iter().enumerate() {
            let has_a_free_hand = character.worn(true).is_none() && pair.is_none_or(|(first, _)| first != index);
            let grip = match () {
                () if weapon.is_held("off-hand") && Some(index) == self.off_hand && pair.is_some() => continue,
                () if weapon.is("two-handed") => Grip::BothHands,
                () if weapon.is("versatile") && has_a_free_hand && !weapon.is_held("one-handed") => Grip::BothHands,
                () => Grip::OneHand,
            };
            let is_paired =
                pair.is_some_and(|(first, second)| first == index && self.weapons[second].frees_the_off_hand());
            actions.extend(wielded(index, grip).actions(&weapon.name, are_parts || (is_paired && index > 0))?);
        }
        if let Some((first, second)) = pair {
            let (main, other) = (&self.weapons[first], &self.weapons[second]);
            if !(main.is("light") && other.is("light")) || character.worn(true).is_some() {
                let rule = "by the rules, fighting with two weapons takes two Light ones and no shield";
                catalog.warn(
                    other.reference.origin.problem(format!("{rule}; {} is used all the same", quoted(&other.name))),
                );
            }
            let name = if other.is_held("off-hand") && other.name != main.name {
                other.name.clone()
            } else {
                format!("{} (off hand)", other.name)
            };
            actions.push(two_weapon_routine(character, main, other, &name));
            actions.extend(wielded(second, Grip::OffHand).actions(&name, true)?);
        }
        Ok(actions)
    }
}

/// The extra attack of the Light property: part of the Attack action, or a bonus action after it.
fn two_weapon_routine(character: &Character, main: &Weapon, other: &Weapon, off_hand: &str) -> Node {
    let here = other.more.origin;
    let text = |text: &str| Node::text(text, here);
    let keys = if other.frees_the_off_hand() {
        let count = if character.facts.number("attacks") > 1 { "{attacks} " } else { "" };
        let steps = vec![text(&format!("{count}{}", main.name)), text(off_hand)];
        vec![("name", text("Two Blades")), ("when", text("target within 5")), ("use", Node::list_of(steps, here))]
    } else {
        let guard = text(&format!("used {}", slug(&main.name)));
        vec![("name", text("Off-Hand Attack")), ("cost", text("bonus")), ("when", guard), ("use", text(off_hand))]
    };
    Node::table_of(keys, here)
}
