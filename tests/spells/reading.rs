//! Reads a trial's events in the terms that spells are written in.

use bloodied::{
    combat::{Event, Test},
    rules::{Ability, Edge},
};

use super::support::Trial;

impl Trial {
    /// Each roll of damage, healing or temporary hit points, as in `2d8+4 healing`, with what it came to.
    fn amounts(&self) -> Vec<(String, i32)> {
        let (mut amounts, mut dice) = (Vec::new(), Vec::new());
        for event in &self.events {
            let (what, amount) = match *event {
                Event::Die { sides, face } => {
                    dice.push((sides, i32::from(face)));
                    continue;
                }
                Event::Rolled { kind, amount } => (format!("{kind:?}").to_lowercase(), amount),
                Event::Healed { amount: amount @ 1.., .. } => ("healing".into(), amount),
                Event::TempHp { offered, .. } => ("temporary".into(), offered),
                _ => {
                    dice.clear();
                    continue;
                }
            };
            let flat = amount - dice.iter().map(|(_, face)| face).sum::<i32>();
            let groups = dice.chunk_by(|a, b| a.0 == b.0).map(|alike| format!("{}d{}", alike.len(), alike[0].0));
            let terms: Vec<_> = groups.chain((flat != 0).then(|| flat.to_string())).collect();
            let text = format!("{} {what}", terms.join("+"));
            amounts.push((text, amount));
            dice.clear();
        }
        amounts
    }

    /// All that was rolled, as in `5d6 fire, 5d6 radiant`.
    pub fn dice(&self) -> String {
        self.amounts().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(", ")
    }

    /// What each of those rolls came to.
    pub fn totals(&self) -> Vec<i32> {
        self.amounts().into_iter().map(|(_, amount)| amount).collect()
    }

    pub fn lost(&self, name: &str) -> i32 {
        self[name].taken as i32
    }

    /// The ability and DC of each save that someone made, repeated ones included.
    pub fn saves(&self, name: &str) -> Vec<(Ability, i32)> {
        let save = |event: &Event| match *event {
            Event::Judged { who, test: Test::Save(ability) | Test::RepeatSave(ability, _), against, .. } => {
                (who == self[name].id).then_some((ability, against))
            }
            _ => None,
        };
        self.events.iter().filter_map(save).collect()
    }

    /// The edge and the total bonus of each attack roll that someone made.
    pub fn attacks(&self, name: &str) -> Vec<(Edge, i32)> {
        self.d20s(name, |test| matches!(test, Test::Attack(_)))
    }

    pub fn attack_edges(&self, name: &str) -> Vec<Edge> {
        self.attacks(name).into_iter().map(|(edge, _)| edge).collect()
    }

    pub fn save_edges(&self, name: &str) -> Vec<Edge> {
        self.d20s(name, |test| matches!(test, Test::Save(_))).into_iter().map(|(edge, _)| edge).collect()
    }

    pub fn d20s(&self, name: &str, is_wanted: impl Fn(Test) -> bool) -> Vec<(Edge, i32)> {
        let roll = |event: &Event| match *event {
            Event::D20 { who, test, face, edge, total, .. } if who == self[name].id && is_wanted(test) => {
                Some((edge, total - i32::from(face)))
            }
            _ => None,
        };
        self.events.iter().filter_map(roll).collect()
    }

    /// The round, and whose turn it was, when an effect on someone first ended.
    pub fn first_release(&self, name: &str) -> Option<(u16, &str)> {
        let (mut round, mut actor) = (0, "");
        for event in &self.events {
            match *event {
                Event::Round { number } => round = number,
                Event::Turn { who } => actor = &self.combatants.iter().find(|each| each.id == who)?.name,
                Event::Lost { who, .. } if who == self[name].id => return Some((round, actor)),
                _ => {}
            }
        }
        None
    }
}
