//! The figures on a character's sheet: hit points, Armor Class, Speed, senses, saves, skills and spellcasting.

use enumset::EnumSet;
use strum::VariantArray;

use super::{Character, training::UNBURDENED};
use crate::{
    rules::{Ability, Gait, Skill, Tests},
    scenario::{
        defaults,
        library::Shelf,
        source::{Node, Outcome},
        spec::{ArmorKind, BenefitSpec, Bonus, Feet, OrDefault},
    },
    text::Word,
};

/// What armor that is too heavy takes off Speed.
const BURDEN: i32 = 10;
/// The radius of the torch that a character without Darkvision carries.
const TORCH: i32 = 20;
/// Of these, the longest that any part gives counts.
const RANGES: [&str; 9] =
    ["darkvision", "blindsight", "truesight", "tremorsense", "light", "fly", "swim", "climb", "burrow"];

pub(super) struct Figures<'a> {
    pub character: &'a Character,
    pub benefits: &'a [BenefitSpec],
}

impl Figures<'_> {
    fn sum(&self, figure: fn(&BenefitSpec) -> Option<Bonus>) -> i32 {
        self.benefits.iter().map(|benefit| figure(benefit).or_default_to(0)).sum()
    }

    /// What a shield and everything else adds to the base Armor Class.
    pub fn ac_bonus(&self) -> i32 {
        self.character.shield_ac().unwrap_or(0) + self.sum(|it| it.ac)
    }

    pub fn ac(&self) -> i32 {
        let dex = self.character.modifier(Ability::Dex);
        let worn = self.character.worn(false).map(|(part, armor)| {
            let dex = match armor.kind {
                ArmorKind::Heavy => 0,
                ArmorKind::Medium => dex.min(2),
                _ => dex,
            };
            armor.ac.0 + dex + armor.bonus.or_default_to(0) + part.reference.plus.unwrap_or(0)
        });
        let others = self.benefits.iter().filter_map(|benefit| benefit.base_ac).map(|base| base.0);
        others.fold(worn.unwrap_or(10 + dex), i32::max) + self.ac_bonus()
    }

    /// The highest face at the first level, and the fixed value at each after it.
    fn hit_points(&self) -> (i32, String) {
        let Character { choices, .. } = self.character;
        let (con, mut total, mut dice) = (self.character.modifier(Ability::Con), self.sum(|it| it.hp), Vec::new());
        for (index, part) in self.character.parts_on(Shelf::Classes).enumerate() {
            let levels = if choices.classes.len() == 1 { choices.level } else { choices.classes[index].level };
            let die = part.spec.hit_die.or_default_to(0);
            total +=
                (levels - 1) * (die / 2 + 1 + con).max(1) + (if index == 0 { die } else { die / 2 + 1 } + con).max(1);
            dice.push(format!("{levels}d{die}"));
        }
        (total.max(1), format!("{}{:+}", dice.join("+"), choices.level * con))
    }

    fn speed(&self) -> Outcome<i32> {
        let character = self.character;
        let own = character.parts_on(Shelf::Species).find_map(|species| species.body.get("speed"));
        let is_burdened = character
            .worn(false)
            .is_some_and(|(_, armor)| character.scores[Ability::Str] < armor.strength.or_default_to(0));
        let burden = if is_burdened && !character.training.has(UNBURDENED) { BURDEN } else { 0 };
        Ok((own.map(Node::read::<Feet>).transpose()?.or_default_to(defaults::SPEED) + self.sum(|it| it.speed) - burden)
            .max(0))
    }

    fn ranges(&self, speed: i32) -> Outcome<Vec<(&'static str, i32)>> {
        let gaits: EnumSet<Gait> = self.benefits.iter().flat_map(|benefit| benefit.gaits.iter().copied()).collect();
        let mut ranges = Vec::new();
        for key in RANGES {
            let given = self.character.parts.iter().filter_map(|part| part.body.get(key));
            let given = given.map(|feet| Ok(feet.read::<Feet>()?.0)).collect::<Outcome<Vec<_>>>()?;
            let longest = given.into_iter().max().unwrap_or(0);
            ranges.push((
                key,
                match key {
                    "darkvision" => {
                        longest + self.benefits.iter().map(|it| it.darkvision.or_default_to(0)).sum::<i32>()
                    }
                    "light" if longest == 0 && ranges.first().is_some_and(|(_, darkvision)| *darkvision == 0) => TORCH,
                    _ if gaits.iter().any(|gait| gait.word() == key) => longest.max(speed),
                    _ => longest,
                },
            ));
        }
        ranges.retain(|(_, feet)| *feet > 0);
        Ok(ranges)
    }

    /// The saves and skills that are more than the modifier.
    fn bonuses(&self) -> [Vec<(&'static str, i32)>; 2] {
        let (character, checks) = (self.character, self.sum(|it| it.checks));
        let save = |&ability: &Ability| {
            let more = i32::from(character.training.saves[ability]) * character.proficiency() + self.sum(|it| it.saves);
            (more != 0).then(|| (ability.word(), character.modifier(ability) + more))
        };
        let skill = |&skill: &Skill| {
            let more = match character.training.skills[skill] {
                0 if Tests::SKILLS.contains(&skill) => checks + self.sum(|it| it.untrained_skills),
                0 => 0,
                times => checks + times * character.proficiency(),
            };
            (more != 0).then(|| (skill.word(), character.modifier(skill.ability()) + more))
        };
        [Ability::VARIANTS.iter().filter_map(save).collect(), Skill::VARIANTS.iter().filter_map(skill).collect()]
    }

    fn spellcasting(&self) -> Option<Node> {
        let (character, here) = (self.character, self.character.parts[0].body.origin);
        let (casting, ability) = (&character.casting, character.casting.ability()?);
        let list = |slots: &[i32]| Node::list_of(slots.iter().map(|&count| Node::whole(count, here)).collect(), here);
        let mut keys = vec![("ability", Node::text(ability.word(), here))];
        match casting.pact {
            Some(_) if casting.slots.is_empty() => {
                keys.extend([("slots", list(&casting.all_slots())), ("slots_per", Node::text("short-rest", here))])
            }
            Some((level, count)) => {
                let pact = [("level", level), ("slots", count)].map(|(key, number)| (key, Node::whole(number, here)));
                keys.extend([("slots", list(&casting.slots)), ("pact", Node::table_of(pact, here))])
            }
            None => keys.push(("slots", list(&casting.slots))),
        }
        let (attack, dc) = (self.sum(|it| it.spell_attack), self.sum(|it| it.spell_dc));
        if (attack, dc) != (0, 0) {
            let usual = character.proficiency() + character.modifier(ability);
            keys.extend([("attack", Node::whole(usual + attack, here)), ("dc", Node::whole(8 + usual + dc, here))]);
        }
        Some(Node::table_of(keys, here))
    }

    /// All of them, as creature keys.
    pub fn keys(&self) -> Outcome<Node> {
        let (character, here) = (self.character, self.character.parts[0].body.origin);
        let numbers = |numbers: Vec<(&str, i32)>| {
            Node::table_of(numbers.into_iter().map(|(key, number)| (key, Node::whole(number, here))), here)
        };
        let ((hp, hit_dice), speed, [saves, skills]) = (self.hit_points(), self.speed()?, self.bonuses());
        let initiative = character.modifier(Ability::Dex) + self.sum(|it| it.initiative) + self.sum(|it| it.checks);
        let mut whole = vec![
            ("level", character.choices.level),
            ("ac", self.ac()),
            ("hp", hp),
            ("speed", speed),
            ("initiative", initiative),
        ];
        whole.extend(self.ranges(speed)?);
        let mut keys = numbers(whole);
        let table = keys.table_mut()?;
        table.set("hit_dice", Node::text(hit_dice, here));
        table.set(
            "abilities",
            numbers(character.scores.iter().map(|(ability, score)| (ability.word(), *score)).collect()),
        );
        table.set("saves", numbers(saves));
        table.set("skills", numbers(skills));
        self.spellcasting().into_iter().for_each(|casting| table.set("spellcasting", casting));
        let bonus = self.sum(|it| it.saves);
        if bonus != 0 {
            let keys =
                [("name", Node::text("Death Save Bonus", here)), ("bonus", numbers(vec![("death-save", bonus)]))];
            table.set("trait", Node::list_of(vec![Node::table_of(keys, here)], here));
        }
        Ok(keys)
    }

    /// Takes out of a part what [`keys`](Self::keys) has counted.
    pub fn take_counted(part: &mut super::part::Part) -> Outcome<()> {
        let (is_a_species, table) = (part.shelf == Shelf::Species, part.body.table_mut()?);
        RANGES.into_iter().chain(is_a_species.then_some("speed")).for_each(|key| drop(table.remove(key)));
        Ok(())
    }
}
