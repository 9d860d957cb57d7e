//! Who casts with what, and the slots that its levels come to.

use super::{choices::Choices, part::Part};
use crate::{
    rules::Ability,
    scenario::{
        source::{Node, Outcome},
        spec::Caster,
    },
};

/// For each slot level, the caster levels that bring one more slot.
const SLOTS_GAINED_AT: [&[i32]; 9] =
    [&[1, 1, 2, 3], &[3, 3, 4], &[5, 5, 6], &[7, 8, 9], &[9, 10, 18], &[11, 19], &[13, 20], &[15], &[17]];
const PACT_SLOTS_GAINED_AT: [i32; 4] = [1, 2, 11, 17];
const HIGHEST_PACT_SLOT: i32 = 5;

/// One class's spellcasting, which may come from its subclass.
pub(super) struct ClassCaster {
    pub class: usize,
    pub kind: Caster,
    pub ability: Ability,
    pub list: Option<String>,
    /// How many spells it prepares, if its class says.
    pub prepares: Option<i32>,
    /// The highest level of spell that this class could cast by itself.
    pub highest: i32,
}

#[derive(Default)]
pub(super) struct Casting {
    pub casters: Vec<ClassCaster>,
    /// From the first level up, without Pact Magic.
    pub slots: Vec<i32>,
    /// The level of its Pact Magic slots, and how many there are.
    pub pact: Option<(i32, i32)>,
}

impl Casting {
    /// Takes each caster's ability out of its part.
    pub fn of(parts: &mut [Part], choices: &Choices) -> Outcome<Self> {
        let mut casting = Self::default();
        for part in parts {
            let (Some(kind), Some(class)) = (part.spec.caster, part.class) else { continue };
            let ability = part.body.get_mut("spellcasting").and_then(|it| it.table_mut().ok()?.remove("ability"));
            let missing = || part.body.origin.problem("a `caster` needs `spellcasting.ability`");
            let (ability, level) = (Node::read_into(ability.ok_or_else(missing)?)?, choices.classes[class].level);
            let highest = match kind {
                Caster::Pact => ((level + 1) / 2).min(HIGHEST_PACT_SLOT),
                _ => slots_at(caster_level(kind, level, true)).len() as i32,
            };
            if kind == Caster::Pact {
                casting.pact =
                    Some((highest, PACT_SLOTS_GAINED_AT.iter().filter(|&&gained| gained <= level).count() as i32));
            }
            let (list, prepares) =
                (part.spec.spell_list.take(), part.spec.prepares.get(level as usize - 1).map(|it| it.0));
            casting.casters.push(ClassCaster { class, kind, ability, list, prepares, highest });
        }
        let sharing: Vec<_> = casting.casters.iter().filter(|caster| caster.kind != Caster::Pact).collect();
        let levels =
            sharing.iter().map(|it| caster_level(it.kind, choices.classes[it.class].level, sharing.len() == 1));
        casting.slots = choices.slots.clone().unwrap_or(slots_at(levels.sum()));
        casting.slots.truncate(casting.slots.iter().rposition(|count| *count > 0).map_or(0, |last| last + 1));
        Ok(casting)
    }

    /// Slots of each level, with those of Pact Magic.
    pub fn all_slots(&self) -> Vec<i32> {
        let mut slots = self.slots.clone();
        if let Some((level, count)) = self.pact {
            slots.resize(slots.len().max(level as usize), 0);
            slots[level as usize - 1] += count;
        }
        slots
    }

    /// The ability of its first class that casts.
    pub fn ability(&self) -> Option<Ability> {
        self.casters.first().map(|caster| caster.ability)
    }

    pub fn of_class(&self, class: Option<usize>) -> Option<&ClassCaster> {
        self.casters.iter().find(|caster| Some(caster.class) == class)
    }
}

/// A third of a level is rounded up only for a character's one class that casts.
fn caster_level(kind: Caster, level: i32, is_alone: bool) -> i32 {
    match kind {
        Caster::Full => level,
        Caster::Half => (level + 1) / 2,
        Caster::Third if is_alone => (level + 2) / 3,
        Caster::Third => level / 3,
        Caster::Pact => 0,
    }
}

fn slots_at(caster_level: i32) -> Vec<i32> {
    let count = |gains: &&[i32]| gains.iter().filter(|&&gained| gained <= caster_level).count() as i32;
    SLOTS_GAINED_AT.iter().map(count).take_while(|count| *count > 0).collect()
}
