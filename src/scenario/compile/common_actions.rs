//! The actions that every creature has without saying so: Help, and the Unarmed Strike's Grapple and Shove.

use super::{Compiler, Owner, action::Role};
use crate::{
    rules::{Ability, Kind, Size, Tests},
    scenario::{
        model::{ActionId, CreatureId, Cue, Guard, State, Subject, *},
        source::Outcome,
        spec::{ActionSpec, At, ConditionSpec, InflictSpec, Number, PayloadSpec, SaveSpec, Until},
    },
};

impl Compiler<'_> {
    pub(super) fn add_common_actions(&mut self) -> Outcome<()> {
        if !self.out.has_a_grid() {
            return Ok(());
        }
        for id in (0..self.out.creatures.len() as u32).map(CreatureId) {
            let Creature { kind, size, ref choices, .. } = self.out[id];
            if kind != Some(Kind::Object) && !choices.is_empty() {
                let specs = specs(self.grip_dcs[id.index()]).map(At::from);
                let common = self.actions_of(&mut Owner { id: Some(id), ..Owner::default() }, &specs, Role::Own)?;
                common.iter().for_each(|&action| self.make_it_a_grip(action, size));
                self.out.creatures[id.index()].common = common;
            }
        }
        Ok(())
    }

    /// Its target may save with Dexterity instead, and is at most one size larger.
    fn make_it_a_grip(&mut self, id: ActionId, size: Size) {
        let Some(action) = &mut self.actions[id.index()].0 else { return };
        if let Some(save) = action.payload.and_then(|id| self.out.payloads[id.index()].save.as_mut()) {
            let largest = <Size as strum::VariantArray>::VARIANTS.get(size as usize + 1).unwrap_or(&Size::Gargantuan);
            save.or = Some(Ability::Dex);
            action.when = Some(Guard::Is(Subject::Target, State::Size(Size::Tiny..=*largest)));
        }
    }
}

fn specs(dc: i32) -> [ActionSpec; 4] {
    let action = |name: &str, payload| ActionSpec { name: Some(name.into()), payload, ..ActionSpec::default() };
    let grip = PayloadSpec {
        save: Some(SaveSpec { ability: Ability::Str, dc: Number(dc), against: None }),
        ..PayloadSpec::default()
    };
    let condition = |name: &str| InflictSpec { condition: Some(name.to_owned().into()), ..InflictSpec::default() };
    let distracted = InflictSpec {
        name: Some("distracted".into()),
        until: Some(Until::SourceTurnStart),
        ends_on: vec![Cue::Attacked],
        body: ConditionSpec {
            when: Some("not target source".to_owned().into()),
            advantage: vec![Tests::ATTACKED],
            ..ConditionSpec::default()
        },
        ..InflictSpec::default()
    };
    let grappled = InflictSpec { escape: Some(Number(dc)), ..condition("grappled") };
    [
        action("Help", PayloadSpec { inflict: vec![distracted.into()], ..PayloadSpec::default() }),
        action("Grapple", PayloadSpec { inflict: vec![grappled.into()], ..grip.clone() }),
        action("Shove Down", PayloadSpec { inflict: vec![condition("prone").into()], ..grip.clone() }),
        action("Shove Away", PayloadSpec { push: Some(Number(FEET)), ..grip }),
    ]
}
