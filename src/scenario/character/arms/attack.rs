//! One weapon's attack, with all that its wielder's features add.

use super::{Arms, Feature, Weapon};
use crate::{
    dice::{Dice, Pick},
    rules::{Ability, DamageRoll},
    scenario::{
        character::{
            Character, facts,
            words::{Fitting, Words},
        },
        source::{Node, Origin, Outcome},
        spec::{At, OrDefault, WeaponFeatureSpec},
    },
    text::{Word, slug},
};

/// The score that a Heavy weapon needs.
const HEAVY_SCORE: i32 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    OneHand,
    BothHands,
    OffHand,
}

#[derive(Clone, Copy)]
pub(super) struct Wielded<'a> {
    pub character: &'a Character,
    pub weapon: &'a Weapon,
    pub features: &'a [Feature],
    pub grip: Grip,
    pub is_first: bool,
    pub is_in_hand: bool,
    /// Nobody throws its only melee weapon.
    pub may_be_thrown: bool,
}

impl<'a> Wielded<'a> {
    fn features(self) -> impl Iterator<Item = &'a Feature> {
        let weapon = self.weapon;
        let is = move |name: &str| match name {
            "melee" => weapon.is_melee(),
            "magical" => weapon.is_magical,
            "both-hands" => self.grip == Grip::BothHands,
            "off-hand" => self.grip == Grip::OffHand,
            "first" => self.is_first && self.grip != Grip::OffHand,
            "in-hand" => self.is_in_hand && self.grip != Grip::OffHand,
            _ => weapon.is(name) || weapon.kind == name,
        };
        let fits = move |label: &str| facts::holds(label, |name| is(name).into());
        self.features.iter().filter(move |feature| feature.spec.labels.iter().all(|label| fits(label)))
    }

    fn specs(self) -> impl Iterator<Item = &'a WeaponFeatureSpec> {
        self.features().map(|feature| &feature.spec)
    }

    fn ability(self) -> Ability {
        let own = if self.weapon.is_melee() { Ability::Str } else { Ability::Dex };
        let finesse = [Ability::Str, Ability::Dex].into_iter().filter(|_| self.weapon.is("finesse"));
        let others = finesse.chain(self.specs().filter_map(|feature| feature.ability));
        [own].into_iter().chain(others).max_by_key(|&ability| self.character.scores[ability]).unwrap_or(own)
    }

    fn bonus(self) -> i32 {
        self.weapon.spec.bonus.or_default_to(0) + self.weapon.reference.plus.unwrap_or(0)
    }

    /// Its damage, but for the ability modifier.
    fn damage(self) -> Outcome<DamageRoll> {
        let (spec, fail) = (&self.weapon.spec, |why: String| self.weapon.reference.origin.problem(why));
        let mut damage = spec.damage.clone().unwrap_or_default();
        let (kind, dice) = &mut damage.parts[0];

        if let Some(both) = spec.versatile.clone().filter(|_| self.grip == Grip::BothHands) {
            *dice = both;
        }
        for sides in self.specs().filter_map(|feature| feature.least_die) {
            let die: Dice = format!("1d{}", sides.0).parse().map_err(fail)?;
            *dice = if die.mean() > dice.mean() { die } else { dice.clone() };
        }
        for feature in self.specs() {
            *kind = feature.damage_type.filter(|_| feature.damage_type_when.is_none()).or(*kind);
            for term in &mut dice.terms {
                term.least = term.least.max(feature.least_face.or_default_to(1) as u16).min(term.sides);
                if let Some(face) = feature.reroll_up_to {
                    if term.pick.is_some_and(|pick| !matches!(pick, Pick::RerollUpTo(_))) {
                        return Err(fail(
                            "dice that are kept or rerolled already cannot take `reroll_up_to` too".into(),
                        ));
                    }
                    *term = term.picking(Pick::RerollUpTo(term.sides.min(face.0 as u16))).map_err(fail)?;
                }
            }
        }
        dice.flat += self.bonus();
        self.specs()
            .filter_map(|feature| feature.damage_bonus.clone())
            .try_for_each(|more| dice.add(more))
            .map_err(fail)?;
        Ok(damage)
    }

    fn whole_damage(self, adds_modifier: bool) -> Outcome<DamageRoll> {
        let (mut damage, modifier) = (self.damage()?, self.character.modifier(self.ability()));
        let dice = &mut damage.parts[0].1;
        // A fixed amount, such as a blowgun's, takes no modifier. That of an Unarmed Strike does by its own rule.
        if !dice.terms.is_empty() || self.weapon.is("unarmed") {
            dice.flat += if adds_modifier { modifier } else { modifier.min(0) };
        }
        Ok(damage)
    }

    /// A weapon that is swung in both hands is thrown with one.
    fn thrown_damage(self, adds_modifier: bool) -> Outcome<Option<Node>> {
        if !self.is_thrown() || self.grip != Grip::BothHands || !self.weapon.is("versatile") {
            return Ok(None);
        }
        let thrown = Self { grip: Grip::OneHand, ..self }.whole_damage(adds_modifier)?;
        Ok((thrown != self.whole_damage(adds_modifier)?)
            .then(|| damage_instead("ranged", &thrown, self.weapon.more.origin)))
    }

    /// The riders that give its damage another type while a guard holds.
    fn other_types(self, damage: &DamageRoll) -> Outcome<Vec<Node>> {
        let guarded =
            self.specs().filter_map(|feature| Some((feature.damage_type_when.as_ref()?, feature.damage_type)));
        let rider = |(when, kind): (&At<String>, _)| {
            let mut damage = damage.clone();
            damage.parts[0].0 = kind;
            when.origin.require(kind.is_some(), "`damage_type_when` needs `damage_type`")?;
            Ok(damage_instead(when, &damage, when.origin))
        };
        guarded.map(rider).collect()
    }

    fn is_thrown(self) -> bool {
        self.weapon.is("thrown") && self.may_be_thrown && self.grip != Grip::OffHand
    }

    /// The attack, and the one that follows it on another creature if any does.
    pub fn actions(self, name: &str, is_a_part: bool) -> Outcome<Vec<Node>> {
        let here = self.weapon.more.origin;
        let adds_modifier = self.grip != Grip::OffHand || self.specs().any(|feature| feature.adds_modifier);
        let mut attack = self.attack(name, is_a_part, adds_modifier)?;
        let cleaves = self.weapon.mastery.as_ref().is_some_and(|mastery| mastery.spec.another_target);
        let follow_ups = [
            ("cleave", cleaves, "landed", false),
            ("second target", self.specs().any(|feature| feature.another_target), "either", true),
        ];
        let mut others = Vec::new();
        for (title, _, after, adds_modifier) in follow_ups.into_iter().filter(|(_, applies, ..)| *applies) {
            let (name, text) = (format!("{name} ({title})"), |it: &str| Node::text(it, here));
            let guard = text(if adds_modifier { "own-turn" } else { "melee" });
            let rider =
                [("when", guard), ("after", text(after)), ("once", Node::flag(true, here)), ("use", text(&name))];
            attack
                .table_mut()?
                .get_or("rider", Node::list_of(Vec::new(), here))
                .items_mut()
                .push(Node::table_of(rider, here));
            let mut second = self.attack(&name, true, adds_modifier)?;
            let near = self
                .weapon
                .spec
                .range
                .filter(|_| !self.weapon.is_melee())
                .map_or(self.weapon.spec.reach.or_default_to(5), |it| it.long);
            second.table_mut()?.set("when", text(&format!("target within {near} and near-the-last 5")));
            second.table_mut()?.set("per", text("turn"));
            others.push(second);
        }
        Ok([attack].into_iter().chain(others).collect())
    }

    fn attack(self, name: &str, is_a_part: bool, adds_modifier: bool) -> Outcome<Node> {
        let (weapon, ability, here) = (self.weapon, self.ability(), self.weapon.more.origin);
        let (text, whole) = (|text: &str| Node::text(text, here), |number: i32| Node::whole(number, here));
        let is_proficient =
            Arms::is_proficient(self.character, weapon) || self.specs().any(|feature| feature.proficient);
        let bonus = self.bonus() + self.specs().map(|feature| feature.attack_bonus.or_default_to(0)).sum::<i32>();
        let damage = self.whole_damage(adds_modifier)?;

        let mut keys = vec![("name", text(name))];
        keys.extend(is_a_part.then(|| ("cost", text("part"))));
        // The formula names the ability, so that one of the user's own changes that too.
        keys.push(("attack", text(&format!("{{{ability}{}{bonus:+}}}", if is_proficient { "+prof" } else { "" }))));
        keys.push(("damage", text(&damage.to_string())));
        if let Some(range) = weapon.spec.range.filter(|_| !weapon.is_melee() || self.is_thrown()) {
            keys.push(("range", Node::list_of(vec![whole(range.normal), whole(range.long)], here)));
            keys.extend(weapon.is_melee().then(|| ("reach", whole(weapon.spec.reach.or_default_to(5)))));
            keys.extend((weapon.is("thrown") && !weapon.is("returning")).then(|| ("supply", whole(weapon.count()))));
        } else {
            keys.extend(weapon.spec.reach.map(|feet| ("reach", whole(feet.0))));
        }
        let is_slow = weapon.is("loading") && self.character.facts.number("attacks") > 1;
        keys.extend(is_slow.then(|| ("per", text("turn"))));
        keys.extend(
            (weapon.is_magical || self.specs().any(|it| it.magical)).then(|| ("magical", Node::flag(true, here))),
        );
        let needed = if weapon.is_melee() { Ability::Str } else { Ability::Dex };
        let is_too_heavy = weapon.is("heavy") && self.character.scores[needed] < HEAVY_SCORE;
        keys.extend(is_too_heavy.then(|| ("disadvantage", text("always"))));
        let own_names = [weapon.kind.clone(), slug(&weapon.name)].into_iter().filter(|tag| *tag != slug(name));
        let tags =
            weapon.spec.tags.iter().chain(self.specs().flat_map(|feature| &feature.tags)).cloned().chain(own_names);
        let tags: indexmap::IndexSet<_> = tags.collect();
        keys.push(("tags", Node::list_of(tags.iter().map(|tag| text(tag)).collect(), here)));

        let mut riders = Vec::from_iter(self.thrown_damage(adds_modifier)?);
        riders.extend(weapon.more.list("rider").iter().cloned());
        riders.extend(weapon.mastery.iter().flat_map(|mastery| mastery.riders.iter().cloned()));
        riders.extend(self.features().flat_map(|feature| feature.riders.iter().cloned()));
        riders.extend(self.other_types(&damage)?);
        riders.extend(self.lowered_shield());
        let mut effects = weapon.more.list("inflict").to_vec();
        effects.extend(weapon.mastery.iter().flat_map(|mastery| mastery.effects.iter().cloned()));
        let (mut attack, mut words) = (Node::table_of(keys, here), Words::default());
        attack.merge(weapon.more.clone());
        words.set_formula("ability", ability);
        words.set("damage_type", damage.parts[0].0.map_or("same", Word::word));
        for (key, list) in [("inflict", effects), ("rider", riders)].into_iter().filter(|(_, list)| !list.is_empty()) {
            let mut list = Node::list_of(list, here);
            Fitting { words: &[&words], facts: &|_| 0 }.apply(&mut list)?;
            attack.table_mut()?.set(key, list);
        }
        Ok(attack)
    }

    /// Attacking with both hands leaves the shield slung until the next turn.
    fn lowered_shield(self) -> Option<Node> {
        let ac = self.character.shield_ac().filter(|_| self.grip == Grip::BothHands)?;
        let here = self.weapon.more.origin;
        let text = |text: &str| Node::text(text, here);
        let effect =
            [("name", text("shield-slung")), ("ac", Node::whole(-ac, here)), ("until", text("source-turn-start"))];
        Some(Node::table_of(
            [("after", text("either")), ("on", text("self")), ("inflict", Node::table_of(effect, here))],
            here,
        ))
    }
}

fn damage_instead(when: &str, damage: &DamageRoll, here: Origin) -> Node {
    let keys = [
        ("when", Node::text(when, here)),
        ("instead", Node::flag(true, here)),
        ("damage", Node::text(damage.to_string(), here)),
    ];
    Node::table_of(keys, here)
}
