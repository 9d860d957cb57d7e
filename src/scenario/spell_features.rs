//! Features that change every spell of a kind, such as a bonus to all healing spells.

use std::cell::OnceCell;

use super::{
    formula::Variables,
    source::{Node, Outcome},
    spec::{
        ActionSpec, At, Lessened, Number, On, OrDefault, PayloadSpec, Per, Range, RiderSpec, SpellFeatureSpec, ZoneEdge,
    },
};
use crate::{
    dice::{Dice, Pick},
    rules::{DamageRoll, DamageType},
    text::{Word, slug, unknown, words},
};

/// The least range that `range_bonus` adds to.
const SHORTEST_RANGE: i32 = 10;
/// What `double_range` makes of touch.
const DISTANT_TOUCH: i32 = 30;

words! {
    /// What a spell can be, besides its school and damage types.
    pub enum Label { Cantrip, Slot, Healing, Damaging, Area }
}

words! {
    /// The schools of magic, which spells carry as tags.
    pub enum School { Abjuration, Conjuration, Divination, Enchantment, Evocation, Illusion, Necromancy, Transmutation }
}

/// A creature's features. Their formulas wait for each spell's `slot`.
pub(super) struct SpellFeatures {
    written: Vec<Node>,
    /// Worked out once for each spell level.
    by_level: [OnceCell<Outcome<Vec<SpellFeatureSpec>>>; 10],
}

impl SpellFeatures {
    /// Takes them out of a creature's definition, and checks them.
    pub fn take(creature: &mut Node, variables: &Variables) -> Outcome<Self> {
        let list = creature.table_mut()?.remove("spell_feature");
        let features =
            Self { written: list.map(|list| list.items().to_vec()).unwrap_or_default(), by_level: Default::default() };
        for feature in features.at_level(1, variables)? {
            feature.labels.iter().try_for_each(|label| fits(&ActionSpec::default(), label).map(drop))?;
        }
        Ok(features)
    }

    fn at_level(&self, level: i32, variables: &Variables) -> Outcome<&[SpellFeatureSpec]> {
        let read = |node: &Node| {
            let (mut node, mut variables) = (node.clone(), variables.clone());
            variables.set("slot", level);
            variables.fill(&mut node)?;
            node.read()
        };
        self.by_level[level as usize]
            .get_or_init(|| self.written.iter().map(read).collect())
            .as_deref()
            .map_err(Clone::clone)
    }

    /// Changes an action if it is a spell. `written` holds the keys that the creature itself gives it.
    pub fn apply(&self, spell: &mut ActionSpec, written: &Node, variables: &Variables) -> Outcome<()> {
        if !spell.spell && !spell.slot {
            return Ok(());
        }
        // A change of type comes first, since other features ask what type a spell deals.
        let all = self.at_level(spell.level.or_default_to(0), variables)?;
        let changing_type = |changes: bool| all.iter().filter(move |feature| feature.damage_type.is_some() == changes);
        for feature in changing_type(true).chain(changing_type(false)) {
            let fitting = feature.labels.iter().map(|label| fits(spell, label)).collect::<Outcome<Vec<_>>>()?;
            let is_named = |name: &String| {
                let name = slug(name);
                spell.name.as_deref().is_some_and(|own| slug(own) == name)
                    || written.get("cast").is_some_and(|it| it.is_text(&name))
            };
            let is_meant = (feature.spells.is_empty() || feature.spells.iter().any(is_named))
                && (feature.levels.is_empty() || spell.level.is_some_and(|level| feature.levels.contains(&level)));
            if !feature.remove && is_meant && !fitting.contains(&false) {
                change_dice(spell, feature).map_err(|why| written.origin.problem(why))?;
                change_casting(spell, feature);
                change(spell, feature, |key| written.get(key).is_none_or(Node::awaits_a_value));
            }
        }
        Ok(())
    }
}

fn fits(spell: &ActionSpec, label: &At<String>) -> Outcome<bool> {
    let payload = &spell.payload;
    if let Some(kind) = DamageType::from_word(label) {
        return Ok(deals(payload, &|each| each == Some(kind)));
    }
    if let Some(school) = School::from_word(label) {
        return Ok(spell.tags.iter().any(|tag| slug(tag) == school.word()));
    }
    let known = || Label::words().chain(School::words()).chain(DamageType::words());
    Ok(match Label::from_word(label).ok_or_else(|| label.origin.problem(unknown("kind of spell", label, known())))? {
        Label::Cantrip => spell.level.or_default_to(0) == 0,
        Label::Slot => spell.slot,
        Label::Healing => payload.heal.is_some() && !payload.revive,
        Label::Damaging => deals(payload, &|_| true),
        Label::Area => spell.area.is_some(),
    })
}

fn deals(payload: &PayloadSpec, wanted: &dyn Fn(Option<DamageType>) -> bool) -> bool {
    let mut granted = payload.inflict.iter().flat_map(|effect| &effect.body.actions);
    payload.damage.iter().flat_map(|damage| &damage.parts).any(|(kind, _)| wanted(*kind))
        || payload.riders.iter().any(|rider| deals(&rider.payload, wanted))
        || granted.any(|action| deals(&action.payload, wanted))
}

fn change_dice(spell: &mut ActionSpec, feature: &SpellFeatureSpec) -> Result<(), String> {
    if feature.damage_type.is_none() && !feature.damage_type_from.is_empty() {
        return Err("`damage_type_from` needs `damage_type`".into());
    }
    if feature.die.is_some() || feature.damage_type.is_some() {
        each_damage(&mut spell.payload, &mut |kind, dice| {
            let changes =
                |kind: &DamageType| feature.damage_type_from.is_empty() || feature.damage_type_from.contains(kind);
            *kind = kind.filter(changes).and(feature.damage_type).or(*kind);
            dice.terms.iter_mut().for_each(|term| {
                term.sides = feature.die.or_default_to(term.sides.into()).max(term.least.into()) as u16
            });
        });
    }
    let mut own = spell.payload.damage.iter_mut().flat_map(|damage| &mut damage.parts).map(|(_, dice)| dice);
    if feature.maximum_damage {
        own.for_each(|dice| *dice = Dice::flat(dice.most()));
    } else if let Some((most, term)) = feature.reroll_lowest.zip(own.find_map(|dice| dice.terms.first_mut())) {
        *term = term.picking(Pick::RerollLowest(most.0 as u16))?;
    }
    Ok(())
}

fn each_damage(payload: &mut PayloadSpec, change: &mut dyn FnMut(&mut Option<DamageType>, &mut Dice)) {
    payload.damage.iter_mut().flat_map(|damage| &mut damage.parts).for_each(|(kind, dice)| change(kind, dice));
    payload.riders.iter_mut().for_each(|rider| each_damage(&mut rider.payload, change));
    let granted = payload.inflict.iter_mut().flat_map(|effect| &mut effect.body.actions);
    granted.for_each(|action| each_damage(&mut action.payload, change));
}

fn change_casting(spell: &mut ActionSpec, feature: &SpellFeatureSpec) {
    spell.tags.extend(feature.tags.iter().cloned());
    match (&mut spell.when, &feature.when) {
        (Some(own), Some(more)) => own.value = format!("({}) and self ({})", own.value, more.value),
        (own, more) => *own = own.take().or(more.clone()),
    }
    if let Some(more) = feature.extra_targets {
        spell.targets = Some(Number(spell.targets.or_default_to(1) + more.0));
    }
    if feature.double_range && spell.on != Some(On::User) && (spell.range.is_some() || spell.area.is_none()) {
        let doubled = spell.range.map(|range| Range { normal: 2 * range.normal, long: 2 * range.long });
        spell.range = doubled.or(Some(Range { normal: DISTANT_TOUCH, long: DISTANT_TOUCH }));
    }
}

/// A number that the creature gives a spell is whole, so only those that are `inherited` from the spell change.
fn change(spell: &mut ActionSpec, feature: &SpellFeatureSpec, inherited: impl Fn(&str) -> bool) {
    if let Some(bonus) = feature.damage_bonus.filter(|_| inherited("damage")) {
        add_damage(spell, feature, bonus.0);
    }
    if let Some(heal) = spell.payload.heal.as_mut().filter(|_| inherited("heal")) {
        heal.flat += feature.heal_bonus.or_default_to(0);
        if feature.maximum_healing {
            *heal = Dice::flat(heal.most());
        }
    }
    if let Some(range) = spell.range.as_mut().filter(|range| inherited("range") && range.normal >= SHORTEST_RANGE) {
        range.normal += feature.range_bonus.or_default_to(0);
        range.long += feature.range_bonus.or_default_to(0);
    }
    if feature.half_if_avoided && spell.attack.is_some() {
        spell.on_miss.get_or_insert(Lessened::Half);
    } else if feature.half_if_avoided && spell.payload.save.is_some() {
        spell.payload.on_success.get_or_insert(Lessened::Half);
    }
    if spell.area.is_some() && spell.affects.is_none() {
        spell.spare = spell.spare.or(feature.spare);
    }
    spell.payload.riders.extend(feature.riders.iter().cloned());
}

/// Adds to the first roll of the feature's damage type, or of any.
fn add_damage(spell: &mut ActionSpec, feature: &SpellFeatureSpec, bonus: i32) {
    let wanted = feature.labels.iter().find_map(|label| DamageType::from_word(label));
    let strikes_later = spell
        .zone
        .as_ref()
        .is_some_and(|zone| zone.at != Some(ZoneEdge::Never) || zone.on_entry != Some(false) || zone.each_step);
    let mut parts = spell.payload.damage.iter_mut().flat_map(|damage| &mut damage.parts);
    let rolls_again = spell.times.or_default_to(1) > 1 || (spell.attack.is_some() && spell.targets.is_some());
    match parts.find(|(kind, _)| wanted.is_none() || *kind == wanted).filter(|_| !strikes_later) {
        Some(&mut (kind, _)) if rolls_again && !feature.every_roll => {
            let damage = Some(DamageRoll { parts: vec![(kind, Dice::flat(bonus))] });
            let payload = PayloadSpec { damage, ..PayloadSpec::default() };
            spell.payload.riders.push(RiderSpec { once: true, payload, ..RiderSpec::default() }.into());
        }
        Some((_, dice)) => dice.flat += bonus,
        None => {
            if strikes_later || !add_to_a_later_use(spell, wanted, bonus) {
                spell.unmodelled.extend(feature.name.clone());
            }
        }
    }
}

/// Where all of a spell's damage comes from an action that it grants, one use of that in a fight has the bonus.
fn add_to_a_later_use(spell: &mut ActionSpec, wanted: Option<DamageType>, bonus: i32) -> bool {
    for actions in spell.payload.inflict.iter_mut().map(|effect| &mut effect.value.body.actions) {
        let Some(mut once) =
            actions.first().filter(|action| action.trigger.is_none() && action.uses.is_none()).cloned()
        else {
            continue;
        };
        let mut parts = once.payload.damage.iter_mut().flat_map(|damage| &mut damage.parts);
        if let Some((_, dice)) = parts.find(|(kind, _)| wanted.is_none() || *kind == wanted) {
            dice.flat += bonus;
            (once.uses, once.per) = (Some(Number(1)), Some(Per::Fight));
            actions.insert(0, once);
            return true;
        }
    }
    false
}
